"""The cells of a saved sheet. Hidden columns of filled formulas, which are most of a long sheet, are kept compactly."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

from shearsheet.tables.files.xlsx.filled import FilledFormula
from shearsheet.tables.files.xlsx.records import Place, SavedCell
from shearsheet.tables.files.xlsx.styles import Style


class FilledColumn(NamedTuple):
    place: int  # among a row's results
    formula: FilledFormula
    style: Style


@dataclass(eq=False)
class Fill:
    """The hidden cells that some rows have in common: each continues a formula that is stored further up."""

    columns: dict[int, FilledColumn]
    formula_text: int  # characters in one row


class FilledRow(NamedTuple):
    fill: Fill
    results: list[Any]


class Cells(Mapping[Place, SavedCell]):
    """Those with a value or a formula. All that can be seen, and every array formula, are among the `single` ones."""

    def __init__(self, single: dict[Place, SavedCell]) -> None:
        self.single = single
        self.filled: dict[int, FilledRow] = {}

    def fill_in(self, row: int) -> Fill:
        return self.filled[row].fill if row in self.filled else _NO_FILL

    @cached_property
    def single_columns(self) -> dict[int, list[int]]:
        """For each row that has any cell."""
        columns: dict[int, list[int]] = {row: [] for row in self.filled}
        for row, column in self.single:
            columns.setdefault(row, []).append(column)
        return columns

    def in_rows(self, rows: Iterable[int]) -> Iterator[Place]:
        for row in rows:
            yield from zip(repeat(row), [*self.single_columns.get(row, ()), *self.fill_in(row).columns])

    def get(self, place: Place, default: Any = None) -> Any:
        if cell := self.single.get(place):
            return cell
        row, column = place
        if not (filled := self.fill_in(row).columns.get(column)):
            return default
        result, style = self.filled[row].results[filled.place], filled.style
        return SavedCell(result, filled.formula.at(row, column), None, style.number_format, style.struck)

    def __getitem__(self, place: Place) -> SavedCell:
        cell: SavedCell | None = self.get(place)
        if cell is None:
            raise KeyError(place)
        return cell

    def __contains__(self, place: Any) -> bool:
        return place in self.single or place[1] in self.fill_in(place[0]).columns

    def __iter__(self) -> Iterator[Place]:
        in_fills = (zip(repeat(row), each.fill.columns) for row, each in self.filled.items())
        return chain(self.single, chain.from_iterable(in_fills))

    def __len__(self) -> int:
        return len(self.single) + sum(len(each.results) for each in self.filled.values())

    def __repr__(self) -> str:
        return repr(dict(self))


_NO_FILL = Fill({}, 0)
