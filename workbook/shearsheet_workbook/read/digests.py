"""Digests of a saved workbook's formulas, text, names and macros, of which a seal is made.

A digest does not change when rows or columns are inserted, rows sorted or sheets renamed, since each reference is
spelled by the keys of its row and column. A reference to a hidden step is spelled by that step's own digest, so
it does not matter how the steps are numbered, and a changed step changes the digest of every result that needs it.

Stored workbooks and the frozen manifests hold these digests, so the way in which they are made must never change.
"""

import hashlib
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shearsheet.expr.cells import is_number
from shearsheet.expr.formula import literal
from shearsheet.models.model import Model
from shearsheet_workbook.read.description import SEAL_ROLE
from shearsheet_workbook.read.filled import MODEL_ROLE, Located
from shearsheet_workbook.read.formula_text import (
    REFERENCE,
    corners_of,
    rounded,
    sealed_form,
    title_in,
)
from shearsheet_workbook.read.saved import BLANK, Place, SavedCell
from shearsheet_workbook.sheets.layout import MEMBER, Slot

# The first character of a cell's digest says what the cell holds.
FORMULA, SPILLED, NUMBER, TEXT, EMPTY = "=", "~", "#", "'", "-"
KEYS_COLUMN = ""  # stands for the hidden first column, which has no key of its own
_DIGITS = 10


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]


class CellDigest(NamedTuple):
    digest: str
    steps: tuple[int, ...] = ()  # in a member's row, the columns of the hidden steps that the formula reads
    step_rows: tuple[int, ...] = ()  # elsewhere, their rows as well

    def steps_read(self, row: int) -> list[Place]:
        """The hidden steps that this formula reads, when it stands in `row`."""
        return list(zip(self.step_rows or [row] * len(self.steps), self.steps, strict=True))


class BookDigests:
    """The digests of one workbook's defined names, and of its sheets but those that hold only data."""

    def __init__(self, sheets: Sequence[Located], names: Mapping[str, str], models: Mapping[str, Model]) -> None:
        self._by_title = {sheet.saved.title.upper(): sheet for sheet in sheets}
        self.descriptions = [model.description for model in models.values()]
        self._quoted_descriptions = list(map(literal, self.descriptions))
        self.sheets = [SheetDigests(sheet, self) for sheet in sheets if sheet.role not in (MODEL_ROLE, SEAL_ROLE)]
        self.names = {name.upper(): self.of_name(formula) for name, formula in names.items()}

    def of_name(self, formula: str) -> str:
        names_a_sheet = "!" in formula
        return self.of_formula(REFERENCE.sub(self.spell_on_other_sheet, formula) if names_a_sheet else formula)

    def of_formula(self, spelled: str) -> str:
        for description in self._quoted_descriptions:
            spelled = spelled.replace(description, '"model"')
        return digest_of(sealed_form(spelled))

    def spell_on_other_sheet(self, found: re.Match[str]) -> str:
        sheet = self._by_title.get(title_in(found))
        if sheet is None:
            return found[0]
        keys = [" ".join(sheet.slot_at(corner) or ["elsewhere"]) for corner in corners_of(found)]
        return f'"{sheet.role} {" ".join(keys)}"'


class SheetDigests:
    """The digest of any cell on one of our sheets."""

    def __init__(self, sheet: Located, book: BookDigests) -> None:
        self.sheet, self._book = sheet, book
        self._spellings: dict[Hashable, str] = {}
        self._rows_seen: dict[str, Mapping[int, CellDigest]] = {}

    @cached_property
    def page(self) -> dict[Place, CellDigest]:
        """Every cell that holds something, in the keyed rows and columns that are not a member's."""
        sheet = self.sheet
        rows = {row for row, key in sheet.row_keys.items() if key != MEMBER}
        keyed = [place for place in sheet.saved.cells.in_rows(rows) if place[1] in sheet.column_keys]
        spilled = self._spilled_from(keyed)
        places = {*keyed, *spilled} - set(sheet.inputs.values())
        return self._in_working_order([*places, *((row, 1) for row in rows if self._lists_inputs(row))], spilled)

    @cached_property
    def _specimen(self) -> dict[Place, CellDigest]:
        """The page, and the first member's row that has formulas."""
        cells = dict(self.page)
        for row in self.sheet.live_rows[:1]:
            cells |= {(row, column): cell for column, cell in self.member_row(row).items()}
        return dict(sorted(cells.items()))

    @cached_property
    def by_slot(self) -> dict[str, str]:
        """As a description holds them."""
        cells = self._specimen.items()
        return {self.slot_at(at).key: cell.digest for at, cell in cells if at[1] not in self.sheet.step_columns}

    @property
    def of_steps(self) -> set[str]:
        return {cell.digest for place, cell in self._specimen.items() if place[1] in self.sheet.step_columns}

    def _spilled_from(self, places: Iterable[Place]) -> set[Place]:
        """The cells that the array formulas at `places` fill, besides their own."""
        spilled: set[Place] = set()
        for top, left in places:
            if (last := self.sheet.saved.cells.get((top, left), BLANK).last) and last != (top, left):
                rows = (row for row in self.sheet.row_keys if top <= row <= last[0])
                columns = [column for column in self.sheet.column_keys if left <= column <= last[1]]
                spilled.update((row, column) for row in rows for column in columns if (row, column) != (top, left))
        return spilled

    def slot_at(self, place: Place) -> Slot:
        return Slot(self.sheet.row_keys[place[0]], self.sheet.column_keys.get(place[1], KEYS_COLUMN))

    def member_row(self, row: int) -> Mapping[int, CellDigest]:
        """By column. Rows that are copies of one another are digested once."""
        single = self.sheet.single_results(row)
        in_short = (self.sheet.saved.cells.fill_in(row), *single, self._spelling(row, single))
        if in_short not in self._spellings:
            self._spellings[in_short] = self._spelling(row, self.sheet.result_columns)
        spelling = self._spellings[in_short]
        if spelling not in self._rows_seen:
            places = [(row, column) for column in self.sheet.result_columns]
            digests = self._in_working_order(places, self._spilled_from(places))
            self._rows_seen[spelling] = {place[1]: digest for place, digest in digests.items()}
        return self._rows_seen[spelling]

    def _spelling(self, row: int, columns: Iterable[int]) -> str:
        """All that a row's digests depend on, without the row's own number."""
        cells, contents, filled_to = self.sheet.saved.cells, [], 0
        for column in columns:
            cell = cells.get((row, column), BLANK)
            if cell.last:
                filled_to = cell.last[1]
                contents.append(repr((cell.last[0] - row, cell.last[1])))
            contents.append(cell.formula or (SPILLED if column <= filled_to else repr(cell.value)))
        return re.sub(rf"{row}(?<=[A-Z$]{row})(?!\d)", "#", "\n".join(contents))

    def _lists_inputs(self, row: int) -> bool:
        return "@" in str(self.sheet.saved.value(row, 1))

    def _in_working_order(self, places: Iterable[Place], spilled: set[Place]) -> dict[Place, CellDigest]:
        """Steps first, each of which reads only those before it."""
        steps = self.sheet.step_columns
        digests: dict[Place, CellDigest] = {}
        for place in sorted(places, key=lambda place: (place[1] not in steps, place[0], steps.get(place[1], place[1]))):
            cell = self.sheet.saved.cells.get(place, BLANK)
            if cell.formula:
                digests[place] = self._formula(place, cell, digests)
            else:
                digests[place] = CellDigest(SPILLED if place in spilled else self._constant(cell.value))
        return digests

    def _constant(self, value: object) -> str:
        if value is None or value == "":
            return EMPTY
        if isinstance(value, float) and is_number(value):
            return NUMBER + digest_of(rounded(value))
        text = str(value).replace("_x000D_", "")  # Excel may save a line break as CR LF
        for description in self._book.descriptions:
            text = text.replace(description, "model")
        return TEXT + digest_of(" ".join(text.split()))

    def _formula(self, place: Place, cell: SavedCell, earlier: Mapping[Place, CellDigest]) -> CellDigest:
        steps: list[Place] = []

        def spell(found: re.Match[str]) -> str:
            if not found["row"] or found["sheet"]:
                return self._book.spell_on_other_sheet(found)
            first, *last = corners_of(found)
            if not last and first[1] in self.sheet.step_columns and self._is_in_reach(first[0], place[0]):
                steps.append(first)
                return f'"{earlier[first].digest if first in earlier else EMPTY}"'
            keys = [self._keys(first, place[0]), *(self._keys(corner, place[0], is_end=True) for corner in last)]
            return f'"{" ".join(keys)}"'

        spelled = REFERENCE.sub(spell, cell.formula)
        if cell.last and cell.last != place:
            spelled += f'&"fills {cell.last[0] - place[0]} {cell.last[1] - place[1]}"'
        in_member_row = self.sheet.row_keys.get(place[0]) == MEMBER
        step_rows = () if in_member_row else tuple(row for row, _ in steps)
        return CellDigest(FORMULA + self._book.of_formula(spelled), tuple(column for _, column in steps), step_rows)

    def _is_in_reach(self, row: int, own_row: int) -> bool:
        """A member's steps are in its own row, and the other steps in rows that are no member's."""
        keys = self.sheet.row_keys
        return row == own_row or MEMBER not in (keys.get(row, MEMBER), keys.get(own_row))

    def _keys(self, target: Place, own_row: int, *, is_end: bool = False) -> str:
        row_key = self.sheet.row_keys.get(target[0])
        if is_end and target[0] != own_row and self.sheet.member_rows and target[0] >= self.sheet.member_rows[-1]:
            row_key = "every member"  # inserting or deleting rows moves the far end of a count's range
        elif row_key == MEMBER and target[0] != own_row:
            row_key = "another member"
        return f"{row_key} {self.sheet.column_keys.get(target[1])}"


def vba_digest(source: str) -> str:
    """Of a module without what its editor may change: case, spacing and the lines it keeps. "" if it is empty."""
    lines = ("".join(line.lower().split()) for line in source.splitlines() if not line.startswith("Attribute "))
    statements = [line for line in lines if line and line != "optionexplicit"]
    return digest_of("\n".join(statements)) if statements else ""


def vba_digests(path: Path) -> dict[str, str]:
    """Of each module in a workbook that holds any code. The macros are read as text, and never run."""
    from pyopenvba import ExcelFile

    with ExcelFile(path) as file:
        return {name: digest for name in file.module_names() if (digest := vba_digest(file.get_module(name)))}
