"""The formulas with which a sheet notices that one of its input cells has been cut and pasted elsewhere.

They compare rows and columns only. The functions that tell a reference's sheet are volatile, so every result would
be recalculated after every edit. A cell that is moved to the same address on another sheet is left for `check`.
"""

from collections.abc import Callable, Sequence

from shearsheet.expr.nodes import TRUE, lift
from shearsheet.tables.files.xlsx.records import column_letters
from shearsheet_workbook.sheets.layout import HEADER, IN_PLACE, MEMBER, Positions, Sheet, Slot

# Above the member rows stands the sum that each of them should find, so that their own formulas can be short.
_COLUMN_SUM = Slot(HEADER, IN_PLACE)
_MOST_IN_A_TEST = 100  # inputs of a page. A formula may have 8,192 characters, and a function 255 arguments


def _inputs(sheet: Sheet, *, member_row: bool) -> list[Slot]:
    return [slot for slot, box in sheet.boxes.items() if box.input and (slot.row == MEMBER) == member_row]


def _page_test_slot(sheet: Sheet) -> Slot | None:
    return next((slot for slot in sheet.boxes if slot.column == IN_PLACE and slot.row not in (HEADER, MEMBER)), None)


def _page_groups(sheet: Sheet, test: Slot) -> dict[Slot, list[Slot]]:
    """The cells that each watch some of the page's inputs, on behalf of `test`."""
    inputs = _inputs(sheet, member_row=False)
    starts = range(0, len(inputs), _MOST_IN_A_TEST)
    return {Slot(test.row, f"{IN_PLACE}{start}"): inputs[start : start + _MOST_IN_A_TEST] for start in starts}


def add_helpers(sheet: Sheet) -> None:
    """The hidden cells that the tests of `Sheet.inputs_in_place` read, with their values while nothing has moved."""
    if Slot(MEMBER, IN_PLACE) in sheet.boxes:
        columns = Positions.planned(sheet).columns
        inputs = _inputs(sheet, member_row=True)
        total = sum(weight * columns[slot.column] for weight, slot in enumerate(inputs, 1))
        sheet.put(*_COLUMN_SUM, lift(total), "helper")
    if test := _page_test_slot(sheet):
        for slot in _page_groups(sheet, test):
            sheet.put(slot.row, sheet.hidden_column(slot.column), TRUE, "helper")


def _all_hold(tests: Sequence[str]) -> str:
    return f"IFERROR(AND({','.join(tests)}),FALSE)"


def _weighted_columns(addresses: Sequence[str]) -> str:
    """The weights tell two inputs apart that have changed places."""
    return "+".join(f"{weight}*COLUMN({address})" for weight, address in enumerate(addresses, 1))


def _nothing_above_the_header(sheet: Sheet, positions: Positions) -> list[str]:
    """A station that is typed into a row inserted just above the header would be in no total."""
    if HEADER not in sheet.heights:
        return []
    first, last = (column_letters(positions.columns[slot.column]) for slot in _inputs(sheet, member_row=True)[:3:2])
    return [f"COUNT({first}{positions.rows[HEADER] - 2}:{last}{positions.rows[HEADER]})=0"]


def formulas(sheet: Sheet, positions: Positions, address: Callable[[Slot], str]) -> dict[Slot, str]:
    """Each input must stand below its key in the first row, and beside its key or in its own member row."""

    def key_above(slot: Slot) -> str:
        return f"{column_letters(positions.columns[slot.column])}1"

    def stands_by_its_keys(slot: Slot) -> str:
        cell = address(slot)
        return f"ROW({cell})=ROW(A{positions.rows[slot.row]}),COLUMN({cell})=COLUMN({key_above(slot)})"

    found = {}
    if Slot(MEMBER, IN_PLACE) in sheet.boxes:
        inputs = _inputs(sheet, member_row=True)
        cells = [address(slot) for slot in inputs]
        row, column = positions.of(_COLUMN_SUM)
        in_this_row = f"{'+'.join(f'ROW({cell})' for cell in cells)}={len(cells)}*ROW()"
        in_their_columns = f"{_weighted_columns(cells)}=${column_letters(column)}${row}"
        found[_COLUMN_SUM] = _weighted_columns([key_above(slot) for slot in inputs])
        found[Slot(MEMBER, IN_PLACE)] = _all_hold([in_this_row, in_their_columns])
    if test := _page_test_slot(sheet):
        groups = _page_groups(sheet, test)
        found |= {slot: _all_hold([stands_by_its_keys(each) for each in inputs]) for slot, inputs in groups.items()}
        found[test] = _all_hold([*(address(slot) for slot in groups), *_nothing_above_the_header(sheet, positions)])
    return found
