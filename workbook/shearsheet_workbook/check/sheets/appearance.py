"""Whether one of our sheets, of any release, shows what it computes with."""

from collections.abc import Container

from shearsheet_workbook.check.findings.number_formats import UNITS_OF, check_formats
from shearsheet_workbook.check.findings.report import Kind, Report
from shearsheet_workbook.check.findings.wording import brief, counted, first_few
from shearsheet_workbook.check.sheets.rows import label_of
from shearsheet_workbook.read.filled import NAME, TITLE_BLOCK, Located
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import Place


def check_appearance(report: Report, sheet: Located, our_cells: Container[Place], units: str) -> None:
    """Number formats, merged cells, members out of place and headings. `our_cells` are those that we wrote."""
    inputs = {place: key for place, key in sheet.input_places.items() if key not in (NAME, *TITLE_BLOCK)}
    inputs = {place: key for place, key in inputs.items() if place[0] not in sheet.memberless_rows}
    shown = sheet.saved.in_shown_columns
    ours = [place for place in shown if place in our_cells and sheet.slot_at(place) and place not in sheet.input_places]
    check_formats(report, sheet.saved, sorted([*inputs, *ours]), UNITS_OF.get(units))
    results = {place: "its result" for place in ours if sheet.saved.value(*place) not in (None, "")}
    _check_merges(report, sheet, results | inputs)

    for row in sheet.rows_above_header:
        message = "This member stands above the header row, so the counts on the sheet leave it out. Move it back."
        place = row, sheet.positions.columns.get("verdict", 1)
        report.add(Kind.OUT_OF_PLACE, sheet.saved.title, place, label_of(sheet, row) + message)
    names = (label_of(sheet, row).removesuffix(": ") for row in sorted(sheet.memberless_rows))
    if headings := list(filter(None, names)):
        rows = f"{counted(len(headings), 'row')} with a name and no inputs"
        report.notes.append(f"{sheet.saved.title} has {rows}, taken for a heading or a total: {first_few(headings)}.")


def _check_merges(report: Report, sheet: Located, meanings: dict[Place, str]) -> None:
    """A merged range shows its first cell in all of them, while a formula reads each one's own content."""
    for place, first in sheet.covered.items():
        shown, held = sheet.saved.value(*first), sheet.saved.value(*place)
        if place in meanings and shown != held:
            used = "is computed as blank" if held is None else f"is {brief(held)}"
            message = f"It is merged with {cell_name(first)} and so shows {brief(shown)}, but {meanings[place]} {used}."
            advice = " Unmerge the cells and fill each one."
            report.add(Kind.MERGED, sheet.saved.title, place, label_of(sheet, place[0]) + message + advice)
