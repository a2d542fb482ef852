"""Finds our sheets and their inputs in a saved workbook of any release, wherever its user has moved them."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from shearsheet.design.result import label_in
from shearsheet.errors import InputError
from shearsheet.members import MEMBERS
from shearsheet.members.store import parse_model
from shearsheet.models.model import Model
from shearsheet_workbook.read.formula_text import columns_totalled
from shearsheet_workbook.read.saved import BLANK, Place, SavedBook, SavedSheet
from shearsheet_workbook.sheets.layout import FORMAT_VERSION, HEADER, INPUT, MARK, MEMBER, Filled, Positions, Slot
from shearsheet_workbook.sheets.model import VALUE_COLUMN

MODEL_ROLE = "model"
NAME = "name"  # the input that labels a member
TITLE_BLOCK = ("project", "job", "revision", "by", "checked", "approved", "date")  # no result depends on these
_STEP = re.compile(r"step(\d+)")


@dataclass(frozen=True, eq=False)
class Located:
    """One of our sheets, found by the keys in its hidden first row and first column."""

    role: str
    saved: SavedSheet
    positions: Positions
    inputs: dict[str, Place]  # those above a header, or on a sheet that has none
    member_rows: list[int]  # every row under the header that holds anything, and any member's row above it

    @property
    def member(self) -> str | None:
        """The kind of member that the sheet is for, if its role names one."""
        first_word = self.role.split()[0]
        return first_word if first_word in MEMBERS else None

    @cached_property
    def member_inputs(self) -> dict[str, int]:
        """The column of each input of a schedule."""
        return {key.removeprefix(INPUT): at for key, at in self.positions.columns.items() if key.startswith(INPUT)}

    @cached_property
    def input_places(self) -> dict[Place, str]:
        """The key of every input cell on the sheet."""
        in_rows = {(row, column): key for row in self.member_rows for key, column in self.member_inputs.items()}
        return {place: key for key, place in self.inputs.items()} | in_rows

    @cached_property
    def row_keys(self) -> dict[int, str]:
        return {row: key for key, row in self.positions.rows.items()} | dict.fromkeys(self.member_rows, MEMBER)

    @cached_property
    def column_keys(self) -> dict[int, str]:
        return {column: key for key, column in self.positions.columns.items()}

    @cached_property
    def step_columns(self) -> dict[int, int]:
        """The hidden columns of intermediate steps, each with its number in the order of working."""
        return {column: int(step[1]) for column, key in self.column_keys.items() if (step := _STEP.fullmatch(key))}

    def slot_at(self, place: Place) -> Slot | None:
        """None in a row or column that the user has added."""
        row, column = self.row_keys.get(place[0]), self.column_keys.get(place[1])
        return Slot(row, column) if row and column else None

    def has(self, slot: Slot) -> bool:
        return slot.row in self.positions.rows and slot.column in self.positions.columns

    def formulas_in_row(self, row: int) -> int:
        """How many of the row's cells hold a formula, in the columns where a member has results and steps."""
        cells = self.saved.cells
        filled = len(self._result_set.intersection(cells.fill_in(row).columns))
        return filled + sum(bool(cells.single[row, column].formula) for column in self.single_results(row))

    def single_results(self, row: int) -> list[int]:
        """Those of `result_columns` in which the row has a cell that is stored by itself."""
        return sorted(self._result_set.intersection(self.saved.cells.single_columns.get(row, ())))

    @cached_property
    def _result_set(self) -> set[int]:
        return set(self.result_columns)

    @cached_property
    def result_columns(self) -> list[int]:
        return sorted(column for column, key in self.column_keys.items() if not key.startswith(INPUT))

    @cached_property
    def bare_rows(self) -> set[int]:
        """Rows under the header that have lost our formulas or never had them, as an inserted row has not."""
        counts = {row: self.formulas_in_row(row) for row in self.member_rows}
        # Many hidden columns may serve only the page above the rows, so their number is no measure of a whole row.
        header = self.positions.rows.get(HEADER, 0)
        headed = sum((header, column) in self.saved.cells for column in self.result_columns)
        in_a_whole_row = max([headed, 1, *counts.values()])
        return {row for row, count in counts.items() if 4 * count < in_a_whole_row}

    @cached_property
    def live_rows(self) -> list[int]:
        return [row for row in self.member_rows if row not in self.bare_rows]

    @cached_property
    def memberless_rows(self) -> set[int]:
        """Rows under the header that describe no member: spare rows, headings, and totals of the columns."""

        def describes_a_member(row: int, column: int) -> bool:
            cell = self.saved.cells.get((row, column), BLANK)
            if cell.formula:
                return column not in columns_totalled(cell.formula)
            is_remark = isinstance(cell.value, str) and row in self.bare_rows
            return cell.value is not None and not is_remark

        columns = [column for key, column in self.member_inputs.items() if key != NAME]
        return {row for row in self.member_rows if not any(describes_a_member(row, column) for column in columns)}

    @cached_property
    def totals(self) -> set[Place]:
        """The user's own formulas over the columns, such as a MAX or a SUM, in rows that describe no member."""
        rows = (row for row in self.memberless_rows if not self._is_calculated_when_empty(row))
        places = ((row, column) for row in rows for column in self.column_keys)
        formulas = ((place, self.saved.cells.get(place, BLANK).formula) for place in places)
        return {place for place, formula in formulas if ":" in formula and columns_totalled(formula)}

    def _is_calculated_when_empty(self, row: int) -> bool:
        """Whether it holds our own formulas over whole columns, as a row of a span's envelope does."""
        from_header = f"${self.positions.rows[HEADER]}:$"
        formulas = (self.saved.cells.get((row, column), BLANK).formula for column in self.step_columns)
        return row not in self.bare_rows and any(from_header in formula for formula in formulas)

    @property
    def rows_above_header(self) -> list[int]:
        """Members that have been moved to where the sheet's own counts do not reach."""
        return [row for row in self.member_rows if row < self.positions.rows[HEADER]]

    @cached_property
    def covered(self) -> dict[Place, Place]:
        """Each of our rows' and columns' cells that a merged range hides, and the cell that is shown in its place."""
        rows, columns = sorted(self.row_keys), sorted(self.column_keys)
        covered = {}
        for top, left, bottom, right in self.saved.merged:
            for row in rows[bisect_left(rows, top) : bisect_right(rows, bottom)]:
                for column in columns[bisect_left(columns, left) : bisect_right(columns, right)]:
                    covered[row, column] = (top, left)
            covered.pop((top, left), None)
        return covered

    def place_of(self, slot: Slot, row: int | None = None) -> Place | None:
        """None if it has been deleted. `row` is the member's, for a slot of the member row."""
        return (row or self.positions.rows[slot.row], self.positions.columns[slot.column]) if self.has(slot) else None

    def filled(self, value: Callable[[int, int], Any]) -> Filled:
        """What was entered, with a member for each of `member_rows`. `value` reads an input cell."""
        inputs = {key: value(*place) for key, place in self.inputs.items()}
        columns = self.member_inputs
        members = [{key: value(row, column) for key, column in columns.items()} for row in self.member_rows]
        bare = frozenset(number for number, row in enumerate(self.member_rows) if row in self.bare_rows)
        return Filled(self.role, self.saved.title, inputs, members, bare, shown=self.shown)

    @property
    def shown(self) -> dict[Slot, Any]:
        """What is stored in each cell above the member rows."""
        above = self.saved.cells.in_rows(self.row_keys.keys() - self.member_rows)
        return {slot: self.saved.value(*place) for place in above if (slot := self.slot_at(place))}

    def record(self, key: str) -> Any:
        """A value on the Model sheet."""
        return self.saved.value(self.positions.rows.get(key, 0), self.positions.columns.get(VALUE_COLUMN, 0))

    def long_record(self, key: str) -> str:
        """Text that `in_pieces` has spread over several rows."""
        pieces = takewhile(bool, (self.record(f"{key}{number}") for number in count()))
        return "".join(str(piece)[1:-1] for piece in pieces)

    def model(self, member: str) -> Model:
        """The model whose file the Model sheet holds. A damaged one raises InputError."""
        source = f"The {member} model inside the workbook"
        model = parse_model(self.long_record(f"{member}_file"), source)
        if model.member != member:
            raise InputError(f"{source} is for another member.")
        return model


def _looks_like_a_member(saved: SavedSheet, row: int, columns: Mapping[str, int]) -> bool:
    """Whether a row holds numbers for two or more inputs. One alone may be a remark, such as a revision's number."""
    cells = {at: saved.cells.get((row, at), BLANK) for key, at in columns.items() if key.startswith(INPUT)}
    own = [cell for column, cell in cells.items() if column not in columns_totalled(cell.formula)]
    return sum(isinstance(cell.value, float) for cell in own) >= 2


def locate(role: str, saved: SavedSheet) -> Located:
    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    labelled_inputs: list[tuple[str, int]] = []  # "symbol@column key", and its row
    edges = sorted(place for place in saved.cells.single if (place[0] == 1) != (place[1] == 1))
    for row, column in edges:
        key, *inputs = str(saved.value(row, column)).split() or [""]
        if row == 1:
            columns.setdefault(key, column)
        elif rows.setdefault(key, row) == row:
            labelled_inputs += [(label, row) for label in inputs]
    places = {}
    for label, row in labelled_inputs:
        symbol, _, column_key = label.partition("@")
        if column_key in columns:
            places[symbol] = (row, columns[column_key])
    member_rows = []
    if HEADER in rows:
        rows[MEMBER] = rows[HEADER] + 1
        added_above = set(range(2, rows[HEADER])) - set(rows.values())
        moved_above = {row for row in added_above if _looks_like_a_member(saved, row, columns)}
        member_rows = sorted({row for row in saved.cells.single_columns if row > rows[HEADER]} | moved_above)
    return Located(role, saved, Positions(rows, columns), places, member_rows)


def model_sheet_of(sheets: Sequence[Located]) -> Located | None:
    return next((sheet for sheet in sheets if sheet.role == MODEL_ROLE), None)


def title_block_of(sheets: Sequence[Located]) -> dict[str, str]:
    """Each field that is filled in. Where sheets disagree, it holds what each of them says."""

    def as_text(value: object) -> str:
        return value.date().isoformat() if isinstance(value, datetime.datetime) else label_in(value).strip()

    block = {}
    for key in TITLE_BLOCK:
        typed = (as_text(sheet.saved.value(*sheet.inputs[key])) for sheet in sheets if key in sheet.inputs)
        block[key] = " / ".join(dict.fromkeys(filter(None, typed)))
    return {key: text for key, text in block.items() if text}


def our_sheets(book: SavedBook) -> list[Located]:
    """The sheets that carry our mark, in the workbook's order. A workbook in a newer format is refused."""
    found = []
    for saved in book.sheets:
        mark = str(saved.value(1, 1))
        role = mark.removeprefix(MARK)
        if mark.startswith(MARK) and role[:1].isalpha():
            found.append(locate(role, saved))
    for version in (sheet.record("version") for sheet in found if sheet.role == MODEL_ROLE):
        if isinstance(version, float) and version > FORMAT_VERSION:
            raise InputError(f"The workbook is in a newer format ({version:g}). Upgrade shearsheet to read it.")
    return found
