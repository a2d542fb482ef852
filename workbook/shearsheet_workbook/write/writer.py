"""Writes a workbook with XlsxWriter, every formula with its result stored."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import xlsxwriter

from shearsheet.errors import InputError
from shearsheet.files import atomic_path
from shearsheet_workbook.sheets import SHEETS, member_of, roles_in
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.formulas import FORMULAS
from shearsheet_workbook.sheets.layout import MEMBER, Filled, Positions
from shearsheet_workbook.sheets.push_tests import PUSH_TESTS
from shearsheet_workbook.sheets.span import SPAN
from shearsheet_workbook.write.book import Results, calculate, defined_names, is_internal, plan_for
from shearsheet_workbook.write.pages import leave_unprinted
from shearsheet_workbook.write.seal import add_seal
from shearsheet_workbook.write.worksheet import SheetWriter

MOST_MEMBERS = {"excel": 10_000, "xlwings": 10_000, "plain": 1_000}
# On all Span sheets, with the rows that they add. `check` could not read a file with many more.
MOST_ROWS_OF_SPANS = {"excel": 6_500, "xlwings": 6_500, "plain": 2_000}
_NO_PART_OF_A_DESIGN = ("start", FORMULAS, "model")
_IS_HIDDEN = 3  # its place in XlsxWriter's record of a name
SUFFIXES = {"excel": ".xlsx", "xlwings": ".xlsm", "plain": ".xlsx"}


def check_suffix(path: Path, form: str) -> None:
    if path.suffix.lower() != SUFFIXES[form]:
        raise InputError(f"A workbook for {form} must end in {SUFFIXES[form]}: try {path.stem}{SUFFIXES[form]}.")


def _complete(contents: Sequence[Filled], setting: Setting) -> Iterator[Filled]:
    """At least one sheet of every role, in order, each with a title of its own and with spare rows."""
    titles = {filled.title.lower() for filled in contents}
    for role in roles_in(setting):
        sheet = plan_for(role, setting).sheet
        for filled in [each for each in contents if each.role == role] or [Filled(role)]:
            if len(filled.members) > MOST_MEMBERS[setting.form]:
                limit = f"the {setting.form} form takes {MOST_MEMBERS[setting.form]:,} in a schedule"
                raise InputError(f"{len(filled.members):,} members are too many: {limit}.")
            title = filled.title or sheet.title + " (new)" * (sheet.title.lower() in titles)
            count = (
                sheet.spare_rows + SHEETS[role].rows_added(filled, setting) if filled.members else sheet.rows_when_empty
            )
            spare: list[dict[str, Any]] = [{}] * count if MEMBER in sheet.heights else []
            yield replace(filled, title=title, members=[*filled.members, *spare])


def _refuse_too_many_rows(contents: Sequence[Filled], form: str) -> None:
    count = sum(len(each.members) for each in contents if each.role == SPAN)
    if count > MOST_ROWS_OF_SPANS[form]:
        raise InputError(
            f"The spans need {count:,} rows, to check each case wherever its girder changes, and the {form} form takes "
            f"{MOST_ROWS_OF_SPANS[form]:,}. Split the girders or the cases, or use verify_span in Python."
        )


def _is_entered(filled: Filled) -> bool:
    return any(value not in (None, "") for inputs in (filled.inputs, *filled.members) for value in inputs.values())


def _entered(contents: Sequence[Filled]) -> list[Filled]:
    return [each for each in contents if member_of(each.role) and _is_entered(each)]


def _unused(contents: Sequence[Filled]) -> list[Filled]:
    """The sheets that a filled job does without. They are hidden, so that it prints no empty ones."""
    used = [each.role for each in _entered(contents)]

    def is_unused(filled: Filled) -> bool:
        if filled.role == "explore":
            return not any(role.endswith(" page") for role in used)
        takes_inputs = filled.role == PUSH_TESTS or member_of(filled.role) is not None
        return filled.role == "examples" or (takes_inputs and not _is_entered(filled))

    return list(filter(is_unused, contents)) if used else []


def write_workbook(path: Path, setting: Setting, contents: Sequence[Filled], *, force: bool = False) -> list[str]:
    """Writes `contents`, and an empty sheet of every other role. Returns the titles of the sheets that it hid."""
    check_suffix(path, setting.form)
    complete = list(_complete(contents, setting))
    _refuse_too_many_rows(complete, setting.form)
    calculated: list[tuple[Filled, Results]] = []
    for filled in complete:
        calculated.append((filled, calculate(filled, setting, calculated)))
    titles = {filled.role: filled.title for filled, _ in reversed(calculated)}

    book = xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True})
    book.set_properties({"title": "shearsheet calculation workbook"})
    formats: dict[tuple[str, str], Any] = {}
    for filled, results in calculated:
        SheetWriter(book, formats, setting, titles, filled, results).write()
    add_seal(book, setting)
    hidden = [filled.title for filled in _unused([filled for filled, _ in calculated])]
    for title in hidden:
        worksheet = book.get_worksheet_by_name(title)
        worksheet.hide()
        if setting.form == "plain":  # LibreOffice prints a hidden sheet if it has a print area
            worksheet.print_area_range = ""
    if design := _entered([filled for filled, _ in calculated]):
        book.get_worksheet_by_name(design[0].title).activate()
        for role in titles.keys() & _NO_PART_OF_A_DESIGN:
            leave_unprinted(book.get_worksheet_by_name(titles[role]))
    model_positions = Positions.planned(plan_for("model", setting).sheet)
    for name, formula in defined_names(setting, titles["model"], model_positions, roles_in(setting)).items():
        book.define_name(name, f"={formula}")
    for entry in book.defined_names:  # XlsxWriter has no call that hides a name
        entry[_IS_HIDDEN] = is_internal(entry[0])
    if setting.form == "xlwings":
        from shearsheet.excel.project import workbook_vba_project

        book.add_vba_project(io.BytesIO(workbook_vba_project(len(book.worksheets()))), is_stream=True)
    book.close()
    with atomic_path(path, force=force) as scratch:
        scratch.write_bytes(buffer.getvalue())
    return hidden
