"""Recomputes any cell of a saved workbook from its inputs, trusting no stored result that it can avoid."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from shearsheet.expr.cells import NA, Cell
from shearsheet.models.model import Model
from shearsheet_workbook.check.formulas.evaluation import Call, Evaluation
from shearsheet_workbook.check.formulas.references import Address, Area, References, filled_by
from shearsheet_workbook.check.formulas.scratch import Rows, Scratch, element
from shearsheet_workbook.check.formulas.syntax import UncheckableError
from shearsheet_workbook.read.places import stored_value
from shearsheet_workbook.read.saved import BLANK, Place, SavedBook, SavedSheet

_WORTH_KEEPING, _MOST_KEPT = 64, 32  # cells in a range, and ranges


class _PendingError(Exception):
    """These cells must be computed first."""

    def __init__(self, addresses: list[Address]) -> None:
        self.addresses = addresses


class Outcome(NamedTuple):
    rows: Rows | None  # None if it cannot be recomputed
    calls: list[Call]
    reason: str = ""


class Engine:
    """Gives any cell's value. Our functions are computed with `models`, and each formula only once."""

    def __init__(self, book: SavedBook, models: Mapping[str, Model]) -> None:
        self.references, self.models, self.scratch = References(book), models, Scratch()
        self.known: dict[str, Mapping[Place, Cell]] = {}  # by sheet, the results that were computed elsewhere
        self.outcomes: dict[Address, Outcome] = {}
        self.cells_used: dict[str, set[Place]] = defaultdict(set)  # by sheet, those that were read or recomputed
        self._anchors: dict[str, dict[Place, Place]] = {}
        self._kept: dict[Area, Rows] = {}

    def outcome(self, sheet: SavedSheet, place: Place) -> Outcome:
        """Recomputes a formula cell, after the formula cells that it reads. No recursion: chains can be long."""
        pending, waiting = [(sheet.title, place)], set()
        while pending:
            address = title, at = pending[-1]
            if address not in self.outcomes:
                evaluation = Evaluation(self, self.references.sheets[title], at)
                try:
                    self.outcomes[address] = Outcome(evaluation.result(), evaluation.calls)
                except _PendingError as needs:
                    waiting.add(address)
                    if waiting.isdisjoint(needs.addresses):
                        pending += needs.addresses
                        continue
                    self.outcomes[address] = Outcome(None, [], "it is part of a circular reference")
                except RecursionError:
                    self.outcomes[address] = Outcome(None, [], "its names refer to each other too deeply")
                except UncheckableError as error:
                    self.outcomes[address] = Outcome(None, [], str(error))
            waiting.discard(pending.pop())
        return self.outcomes[sheet.title, place]

    def cell(self, sheet: SavedSheet, place: Place) -> Cell:
        """A cell's value: recomputed where possible, else as stored."""
        needed: list[Address] = []
        value = self._cell(sheet, place, needed)
        if not needed:
            return value
        self.outcome(sheet, needed[0][1])
        return self._cell(sheet, place, [])

    def values(self, area: Area) -> Rows:
        """For an evaluation, which is begun again once the formulas in `area` have been computed."""
        if area in self._kept:
            return self._kept[area]
        sheet, columns = self.references.sheets[area.title], range(area.left, area.right + 1)
        needed: list[Address] = []
        rows = [[self._cell(sheet, (row, at), needed) for at in columns] for row in range(area.top, area.bottom + 1)]
        if needed:
            raise _PendingError(list(dict.fromkeys(reversed(needed))))
        if area.size >= _WORTH_KEEPING:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[area] = rows
        return rows

    def anchor(self, sheet: SavedSheet, place: Place) -> Place:
        """The cell whose array formula fills `place`, else `place`."""
        if sheet.title not in self._anchors:
            arrays = (first for first, cell in sheet.cells.single.items() if cell.last and cell.last != first)
            self._anchors[sheet.title] = {at: first for first in arrays for at in filled_by(sheet, first).places()}
        return self._anchors[sheet.title].get(place, place)

    def _cell(self, sheet: SavedSheet, place: Place, needed: list[Address]) -> Cell:
        if place in sheet.cells:
            self.cells_used[sheet.title].add(place)
        if place in (known := self.known.get(sheet.title, {})):
            return known[place]
        anchor, stored = self.anchor(sheet, place), stored_value(sheet, place)
        if not sheet.cells.get(anchor, BLANK).formula:
            return stored
        outcome = self.outcomes.get((sheet.title, anchor))
        if outcome is None:
            needed.append((sheet.title, anchor))
        elif outcome.rows:
            value = element(outcome.rows, place[0] - anchor[0], place[1] - anchor[1])
            return 0.0 if value is None else value
        return NA if stored is None else stored  # an unknown value must not pass for a blank
