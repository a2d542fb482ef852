"""How sheets print: one page wide whatever the font, on A4 and on Letter alike."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from xlsxwriter.utility import quote_sheetname, xl_range_abs

from shearsheet.expr.cells import Cell, is_error
from shearsheet_workbook.sheets.layout import HEADER, MEMBER, Positions, Sheet, Slot


class _Room(NamedTuple):
    """Between the margins of the paper that holds fewer rows, less a little for printers that round."""

    width: float  # in units of column width
    height: float  # in points


_PORTRAIT, _LANDSCAPE = _Room(92, 715), _Room(131, 520)
_PAPERS = {"si": 9, "us": 1}  # A4 and Letter
_LEAST_UNDER_A_HEADING = 75
_USUAL_HEIGHT = 15


def _columns_between(sheet: Sheet, first: str, last: str) -> list[str]:
    columns = list(sheet.widths)
    return columns[columns.index(first) : columns.index(last) + 1]


def _page_height(sheet: Sheet) -> float:
    """In the sheet's own points, which are smaller on paper if it is shrunk to fit."""
    room = _LANDSCAPE if sheet.landscape else _PORTRAIT
    width = sum(sheet.widths[column] for column in _columns_between(sheet, *sheet.printed_columns))
    return room.height * max(1, width / room.width)


def _printed_heights(sheet: Sheet, last: str, unused: Container[str]) -> dict[str, float]:
    """Of each row down to `last`."""
    heights: dict[str, float] = {}
    for key, height in sheet.heights.items():
        heights[key] = 0 if key in unused else _USUAL_HEIGHT if height is None else height
        if key == last:
            break
    return heights


def _first_rows_of_pages(sheet: Sheet, heights: Mapping[str, float]) -> list[str]:
    """No section's heading is left behind at the foot of a page."""
    headings = {slot.row for slot, box in sheet.boxes.items() if box.style == "section"}
    firsts, left = [], (room := _page_height(sheet))
    for key, height in heights.items():
        # A page that has only just begun, because the one before ran over, is not ended again.
        is_asked_for = key in sheet.page_starts and left < room / 2
        if is_asked_for or (_LEAST_UNDER_A_HEADING if key in headings else height) > left:
            firsts.append(key)
            left = room
        left -= height
    return firsts


def _rows_in_use(members: Sequence[Mapping[Slot, Cell]], columns: Sequence[str]) -> int:
    """As far as the last that shows anything in these columns."""

    def shows_something(member: Mapping[Slot, Cell]) -> bool:
        cells = (member.get(Slot(MEMBER, column)) for column in columns)
        return any(cell is not None and not is_error(cell) and str(cell).strip() for cell in cells)

    return next((count for count in range(len(members), 0, -1) if shows_something(members[count - 1])), 0)


def set_up_printing(
    worksheet: Any, sheet: Sheet, members: Sequence[Mapping[Slot, Cell]], unused: Container[str]
) -> None:
    """`members` holds what each member row shows. Spare rows print only while no row is filled."""
    assert sheet.last_printed is not None
    rows, columns = Positions.planned(sheet)

    def area(first_row: int, last_row: int, first: str, last: str) -> str:
        corners = (first_row - 1, columns[first] - 1, last_row - 1, columns[last] - 1)
        return f"{quote_sheetname(worksheet.name)}!{xl_range_abs(*corners)}"

    def in_use(first: str, last: str) -> int:
        return _rows_in_use(members, [each for each in _columns_between(sheet, first, last) if sheet.widths[each]])

    if MEMBER in sheet.heights:
        filled = in_use(*sheet.printed_columns)
        areas = [area(2, rows[HEADER] + (filled or len(members)), *sheet.printed_columns)]
        if sheet.side_table and (beside := in_use(*sheet.side_table) if filled else len(members)):
            areas.append(area(rows[HEADER] - 1, rows[HEADER] + beside, *sheet.side_table))
        worksheet.repeat_rows(rows[HEADER] - 1)
    else:
        areas = [area(2, rows[sheet.last_printed.row], *sheet.printed_columns)]
    worksheet.print_area_range = ",".join(areas)  # XlsxWriter's own call takes one area only
    last_row = HEADER if MEMBER in sheet.heights else sheet.last_printed.row
    heights = _printed_heights(sheet, last_row, unused)
    height = sum(heights.values()) + _USUAL_HEIGHT * (in_use(*sheet.printed_columns) or len(members))
    if sheet.least_scale < 1 and height * sheet.least_scale <= _page_height(sheet):
        worksheet.fit_to_pages(1, 1)
    else:
        worksheet.set_h_pagebreaks([rows[key] - 1 for key in _first_rows_of_pages(sheet, heights)])
        worksheet.fit_to_pages(1, 0)
    if sheet.landscape:
        worksheet.set_landscape()
    worksheet.set_paper(_PAPERS[sheet.units])
    worksheet.set_margins(left=0.5, right=0.35, top=0.35, bottom=0.5)
    worksheet.set_footer("&L&8&F, &A&R&8Page &P of &N", {"margin": 0.25})


def leave_unprinted(worksheet: Any) -> None:
    """A sheet with no print area is printed whole, so it is given one of its hidden first cell alone."""
    worksheet.print_area(0, 0, 0, 0)
    worksheet.set_footer("")
