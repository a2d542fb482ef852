"""Checks one file, whichever release wrote it: was it altered, is it stale, and does it hold by today's rules?"""

import hashlib
import re
from collections import Counter
from collections.abc import Container, Mapping
from pathlib import Path

from shearsheet import __version__
from shearsheet.errors import InputError
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.models.model import Model
from shearsheet_workbook.check.designs import SheetReview
from shearsheet_workbook.check.findings.number_formats import check_formats
from shearsheet_workbook.check.findings.report import Kind, Report
from shearsheet_workbook.check.findings.wording import counted
from shearsheet_workbook.check.formulas.calls import check_calls
from shearsheet_workbook.check.formulas.engine import Engine
from shearsheet_workbook.check.formulas.fills import check_fills
from shearsheet_workbook.check.formulas.references import Address
from shearsheet_workbook.check.formulas.scan import formulas_to_check
from shearsheet_workbook.check.push_tests import hold_designs_to_the_tests, review_sheet_of_tests
from shearsheet_workbook.check.sheets.altered import SheetComparison
from shearsheet_workbook.check.sheets.appearance import check_appearance
from shearsheet_workbook.check.sheets.definitions import check_coefficients, check_macros, check_names, recorded_models
from shearsheet_workbook.check.sheets.stale import StaleCheck
from shearsheet_workbook.read.choices import Choices
from shearsheet_workbook.read.description import SEAL_ROLE, Description, description_in
from shearsheet_workbook.read.digests import BookDigests
from shearsheet_workbook.read.filled import MODEL_ROLE, Located, model_sheet_of, our_sheets, title_block_of
from shearsheet_workbook.read.manifest import UNSEALED_RELEASES, described_by_manifest
from shearsheet_workbook.read.saved import Place, SavedBook, SavedSheet, read_saved
from shearsheet_workbook.sheets import SHEETS, roles_in
from shearsheet_workbook.sheets.layout import MARK
from shearsheet_workbook.sheets.push_tests import PUSH_TESTS
from shearsheet_workbook.write.seal import describe

Models = Mapping[str, Model]  # by member

_MOST_OF_A_KIND = 3  # findings in the rows of one girder
# What only our hidden first row and first column hold.
_OUR_KEY = re.compile(rf"{MARK}(?:{'|'.join(SHEETS)})|in:name|symbol1|\w+(?: \w+@\w+)+")


def check_file(path: Path, other_models: Models | None = None) -> Report:
    """Everything that can be found in a workbook. `other_models` adds what those models would change."""
    return check_book(path, read_saved(path), other_models)


def check_book(path: Path, book: SavedBook, other_models: Models | None = None) -> Report:
    """As `check_file`, for a workbook that has been read already."""
    with path.open("rb") as file:
        report = Report(str(path), hashlib.file_digest(file, "sha256").hexdigest())
    try:
        check = _Check(path, book, report)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    check.run(other_models or {})
    if not report.our_cells and not check.own_formulas:
        raise InputError(f"{path} holds no shearsheet sheet, and no formula that calls a shearsheet function.")
    return report


class _Check:
    def __init__(self, path: Path, book: SavedBook, report: Report) -> None:
        self.path, self.book, self.report = path, book, report
        self.sheets = our_sheets(book)
        self.model_sheet = model_sheet_of(self.sheets)
        report.release = str(self.model_sheet.record("release") or "") if self.model_sheet else ""
        self.models = recorded_models(report, self.model_sheet)
        self.choices = Choices.of(self.sheets)
        self.setting = (self.choices if self.choices.are_known else Choices()).setting(self.models)
        self.digests = BookDigests(self.sheets, book.names, self.models)
        self.engine = Engine(book, self.models)
        self.own_formulas: list[Address] = []

    def run(self, other_models: Models) -> None:
        report = self.report
        report.models = {member: model.description for member, model in self.models.items()}
        report.models_in_use = self.models
        report.other_models = {member: model.description for member, model in other_models.items()}
        report.title_block = title_block_of(self.sheets)
        report.units = self.setting.units
        report.precision_as_displayed = self.book.precision_as_displayed
        report.our_cells = _unmarked_sheets(report, self.book, self.sheets)

        is_whole = any(sheet.role != MODEL_ROLE for sheet in self.sheets)  # and not the output of `add`
        may_be_todays = self.sheets and report.release not in UNSEALED_RELEASES
        todays = describe(self.setting, only_functions=not is_whole) if may_be_todays else None
        description = self._description(todays)
        sheets = self._compare(description)
        self.own_formulas = formulas_to_check(self.engine.references, report.our_cells)
        stale, as_written = StaleCheck(report, self.engine, sheets), {}
        if description and todays and description._replace(release=todays.release) == todays:
            stale.in_python(description, self.setting)
        elif description:
            as_written = stale.in_ironcalc(description, self.own_formulas)

        other = self.setting.with_models(other_models) if other_models else None
        other_engine = Engine(self.book, other.models) if other else None
        for sheet in sheets:
            title, values = sheet.saved.title, self.engine.known[sheet.saved.title]
            if sheet.member and sheet.role in roles_in(self.setting):
                described = description or describe(self.setting)
                filled = stale.entered_on(sheet)
                review = SheetReview(report, sheet, described.sheets[sheet.role], values, filled, self.setting)
                review.run()
                values = {**values, **review.note_changes(other)} if other else values
            if sheet.role == PUSH_TESTS:
                review_sheet_of_tests(report, sheet, stale.entered_on(sheet))
            if other_engine:
                other_engine.known[title] = values
        check_calls(report, self.engine, self.own_formulas, other_engine, as_written)
        hold_designs_to_the_tests(report)
        check_fills(report, self.engine, self.own_formulas)
        self._check_appearance()
        _finish(report, self.engine, self.sheets)

    def _description(self, todays: Description | None) -> Description | None:
        """What the workbook should hold. Anyone can renew a seal, so that of this release is not taken on trust."""
        release, found = self.report.release, description_in(self.sheets)
        if release in UNSEALED_RELEASES:
            found = described_by_manifest(release, self.choices, self.models, self.digests)
        elif release == __version__ and self.choices.are_known:
            return todays
        if self.sheets and (found is None or found.release != release):
            lost = "its seal" if self.model_sheet else "its Model sheet"
            advice = "so its members were judged but its formulas were not compared. `workbook --from` renews them"
            self.report.add(Kind.NOT_CHECKED, "", "", f"The workbook has lost {lost}, {advice}.")
            return None
        return found

    def _compare(self, description: Description | None) -> list[Located]:
        """Was it altered? Returns the sheets that have results, each after any that it follows."""
        report, known = self.report, description.sheets if description else dict.fromkeys(roles_in(self.setting))
        for sheet in self.sheets:
            report.our_cells[sheet.saved.title] = sheet.saved.cells
            if sheet.role == MODEL_ROLE:
                report.our_cells[sheet.saved.title] = set(filter(sheet.slot_at, sheet.saved.cells))
            elif sheet.role not in (*known, SEAL_ROLE):
                report.add(
                    Kind.NOT_CHECKED, sheet.saved.title, "", "Its workbook was written with no sheet of this kind."
                )
        compared = [each for each in self.digests.sheets if each.sheet.role in known]
        if description and self.model_sheet:
            for digests in compared:
                comparison = SheetComparison(digests, description)
                comparison.report_to(report)
                report.our_cells[digests.sheet.saved.title] = comparison.our_cells()
            check_names(report, self.book, description, self.digests)
            check_coefficients(report, self.book, self.model_sheet, self.models)
            for member in description.gaps.retrained:
                report.notes.append(
                    f"Its {member} model was not shipped with its release, so the formulas that depend on that model "
                    "were checked by their results, against the model file inside, and not by their text."
                )
        elif not self.sheets and any(name in FUNCTIONS for name in self.book.names):
            report.add(Kind.NOT_CHECKED, "", "", "It defines our functions, but has no Model sheet for them to read.")
        if self.book.has_macros:
            check_macros(report, self.path, description.macros if description else {})
        return sorted((each.sheet for each in compared), key=lambda sheet: sheet.member is None)

    def _check_appearance(self) -> None:
        report = self.report
        for sheet in self.sheets:
            check_appearance(report, sheet, report.our_cells[sheet.saved.title], report.units)
        for saved in self.book.sheets:
            ours = report.our_cells.get(saved.title, ())
            inputs = {place for sheet in self.sheets if sheet.saved is saved for place in sheet.input_places}
            others = self.engine.cells_used[saved.title] - inputs
            check_formats(report, saved, sorted(place for place in others if place not in ours))
        if self.book.precision_as_displayed:
            report.notes.append(
                'It is set to "precision as displayed", so each result is stored, and passed on, as its format '
                "rounds it. Its results were compared to the digits shown."
            )


def _unmarked_sheets(report: Report, book: SavedBook, marked: list[Located]) -> dict[str, Container[Place]]:
    """Sheets of ours that cannot be read as such. In the plain form nothing else would give them away."""

    def looks_like_ours(sheet: SavedSheet) -> bool:
        edges = (cell.value for place, cell in sheet.cells.single.items() if min(place) <= 10)
        return any(isinstance(value, str) and _OUR_KEY.fullmatch(value) for value in edges)

    titles = {located.saved.title for located in marked}
    unmarked = [sheet for sheet in book.sheets if sheet.title not in titles and looks_like_ours(sheet)]
    for sheet in unmarked:
        message = "This is one of our sheets, but its hidden first row or first column has been moved or deleted."
        report.add(Kind.NOT_CHECKED, sheet.title, "", message)
    return {sheet.title: sheet.cells for sheet in unmarked}


def _condense(report: Report, sheet: Located) -> None:
    """On a girder, one stale input or one paste past the last row would be reported hundreds of times."""
    title, rows = sheet.saved.title, set(sheet.member_rows)
    counts: Counter[Kind] = Counter()
    kept = []
    for finding in report.findings:
        is_in_row = finding.sheet == title and not isinstance(finding.at, str) and finding.at[0] in rows
        is_repetitive = is_in_row and finding.kind in (Kind.WRONG_RESULT, Kind.NOT_EVALUATED)
        counts[finding.kind] += is_repetitive
        if not is_repetitive or counts[finding.kind] <= _MOST_OF_A_KIND:
            kept.append(finding)
    report.findings = kept
    for kind, count in counts.items():
        if count > _MOST_OF_A_KIND:
            report.add(kind, title, "", f"Its rows have {count - _MOST_OF_A_KIND:,} more of this kind.")


def _finish(report: Report, engine: Engine, sheets: list[Located]) -> None:
    girders = {design.sheet for design in report.members if design.is_girder}
    for sheet in (sheet for sheet in sheets if sheet.saved.title in girders):
        _condense(report, sheet)
    for (title, place), outcome in engine.outcomes.items():
        if outcome.rows is None:
            report.add(Kind.NOT_CHECKED, title, place, f"This formula cannot be recomputed: {outcome.reason}.")
    if report.results_not_stored:
        missing = counted(report.results_not_stored, "formula")
        report.notes.append(f"No result is stored for {missing}. They were recomputed, with nothing to compare.")
    order = {kind: rank for rank, kind in enumerate(Kind)}
    report.findings = sorted(dict.fromkeys(report.findings), key=lambda finding: order[finding.kind])
    _flag_hidden(report, engine.references.sheets)
    report.findings.sort(key=lambda finding: order[finding.kind])
    report.changes.sort(key=lambda change: not change.is_verdict)


def _flag_hidden(report: Report, sheets: Mapping[str, SavedSheet]) -> None:
    """Once for each row, at its gravest finding. Our steps and model files are in hidden columns and rows anyway."""
    flagged = set()
    for kind, title, at, _ in list(report.findings):
        if isinstance(at, str) or (title, at[0]) in flagged or kind is Kind.ALTERED_MODEL:
            continue
        sheet = sheets[title]
        in_hidden_column = kind is Kind.FAILS and at[1] in sheet.hidden_columns
        if sheet.is_hidden or at[0] in sheet.hidden_rows or in_hidden_column:
            flagged.add((title, at[0]))
            what = "sheet" if sheet.is_hidden else "row" if at[0] in sheet.hidden_rows else "column"
            report.add(Kind.HIDDEN, title, at, f"Its {what} is hidden, and it has a finding: {kind}.")
