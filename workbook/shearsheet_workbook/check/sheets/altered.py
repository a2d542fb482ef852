"""Was a sheet altered? Compares its formulas and text with the digests in the workbook's description."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from shearsheet_workbook.check.findings.cells import Fault, report_faults, without_formula
from shearsheet_workbook.check.findings.report import Kind, Report
from shearsheet_workbook.check.findings.wording import brief
from shearsheet_workbook.check.sheets.rows import check_memberless_or_bare, label_of
from shearsheet_workbook.read.description import Description
from shearsheet_workbook.read.digests import EMPTY, FORMULA, KEYS_COLUMN, SPILLED, TEXT, CellDigest, SheetDigests
from shearsheet_workbook.read.saved import BLANK, Place
from shearsheet_workbook.sheets.layout import MEMBER, Slot


@dataclass(frozen=True)
class OurCells:
    """The cells that a release wrote. Whatever else is on the sheet is an input, or the user's own."""

    on_page: frozenset[Place]
    rows: frozenset[int] = frozenset()  # of members, in each of `columns`
    columns: frozenset[int] = frozenset()
    totals: frozenset[Place] = frozenset()  # the user's own, in those rows

    def __contains__(self, place: object) -> bool:
        assert isinstance(place, tuple)
        return place in self.on_page or (
            place[0] in self.rows and place[1] in self.columns and place not in self.totals
        )


class SheetComparison:
    def __init__(self, digests: SheetDigests, description: Description) -> None:
        self.sheet, self.digests, self.description = digests.sheet, digests, description
        self.described = description.sheets[self.sheet.role]
        self.expected = {Slot.of(key): digest for key, digest in self.described.digests.items()}
        self.by_model = set(map(Slot.of, description.gaps.slots.get(self.sheet.role, ())))
        self.known_steps = set(description.steps)

    def our_cells(self) -> OurCells:
        known_rows = {slot.row for slot in self.expected}

        def is_ours(place: Place) -> bool:
            slot = self.digests.slot_at(place)
            if place[1] in self.sheet.step_columns or (self.by_model and slot.row not in known_rows):
                return True
            is_as_written = self.digests.page[place].digest == self.expected.get(slot)
            return slot in self.expected and (self.described.is_locked or is_as_written)

        on_page, sheet = frozenset(filter(is_ours, self.digests.page)), self.sheet
        return OurCells(on_page, frozenset(sheet.live_rows), frozenset(sheet.result_columns), frozenset(sheet.totals))

    def report_to(self, report: Report) -> None:
        if not self.described.is_locked:
            return
        title = self.sheet.saved.title
        missing = [slot for slot in self.expected if slot not in self.by_model and not self._is_on_sheet(slot)]
        faults = {"": list(self._page_faults())}  # by what begins their messages
        usual = self._usual_row()
        sound: Mapping[int, CellDigest] = {}
        for row in self.sheet.live_rows:
            if (digests := self.digests.member_row(row)) is not sound:  # copies of a row share their digests
                in_row = list(self._row_faults(row, digests, usual))
                faults.setdefault(label_of(self.sheet, row), []).extend(in_row)
                sound = sound if in_row or self.sheet.totals else digests
        if self.description.gaps.is_nearest and (missing or any(faults.values())):
            message = "Its formulas cannot be compared: no record was kept for its codes, units and model."
            if self.sheet.member:
                report.add(Kind.NOT_CHECKED, title, "", message)
            else:
                report.notes.append(f"{title}, on which no verdict depends: {message}")
        elif any(self.expected[slot][0] in (FORMULA, SPILLED) for slot in missing):
            message = "Rows or columns of this sheet have been deleted, so its formulas cannot be compared."
            report.add(Kind.NOT_CHECKED, title, "", message)
        else:
            if missing:
                report.add(Kind.ALTERED_LABEL, title, "", "A row or column of this sheet's text has been deleted.")
            for about, found in faults.items():
                report_faults(report, title, list(dict.fromkeys(found)), about)
        check_memberless_or_bare(report, self.sheet)

    def _is_on_sheet(self, slot: Slot) -> bool:
        return slot.row in self.sheet.positions.rows if slot.column == KEYS_COLUMN else self.sheet.has(slot)

    def _page_faults(self) -> Iterator[Fault]:
        cells = self.digests.page
        rows, columns = self.sheet.positions
        for slot, expected in self.expected.items():
            if slot.row != MEMBER and self._is_on_sheet(slot):
                place = rows[slot.row], columns.get(slot.column, 1)
                yield from self._faults(place, cells, expected, by_kind_only=slot in self.by_model)

    def _usual_row(self) -> dict[int, str]:
        """The digest that each column should have. Where a manifest cannot know it, the one that most rows have."""
        usual = {}
        rows = [self.digests.member_row(row) for row in self.sheet.live_rows] if self.by_model else []
        for column in self.sheet.result_columns:
            slot = Slot(MEMBER, self.sheet.column_keys[column])
            if slot in self.by_model or (self.by_model and column in self.sheet.step_columns):
                digests = (row[column].digest for row in rows)
                formulas = Counter(digest for digest in digests if digest.startswith(FORMULA))
                usual[column] = formulas.most_common(1)[0][0] if formulas else self.expected.get(slot, EMPTY)
            elif slot in self.expected:
                usual[column] = self.expected[slot]
        return usual

    def _row_faults(self, row: int, found: Mapping[int, CellDigest], usual: Mapping[int, str]) -> Iterator[Fault]:
        differing = [column for column, digest in usual.items() if digest not in (found[column].digest, EMPTY)]
        cells = {(row, column): cell for column, cell in found.items()} if differing else {}
        for column in differing:
            if column in self.sheet.step_columns:
                continue  # it is found through the results that read it
            if (row, column) not in self.sheet.totals:
                yield from self._faults((row, column), cells, usual[column], also_known=set(usual.values()))

    def _faults(
        self,
        place: Place,
        cells: Mapping[Place, CellDigest],
        expected: str,
        *,
        by_kind_only: bool = False,
        also_known: set[str] | None = None,
    ) -> Iterator[Fault]:
        """`by_kind_only`: the model decides what the cell holds, so only a missing formula can be told."""
        found = cells.get(place, CellDigest(EMPTY)).digest
        if found == expected or (by_kind_only and expected[0] != FORMULA):
            return
        if expected[0] != FORMULA or found[0] != FORMULA:
            if not (by_kind_only and found[0] in (SPILLED, EMPTY)):
                yield self._fault(place, expected[0])
            return

        def is_sound(step: Place) -> bool:
            digest = cells[step].digest if step in cells else EMPTY
            return digest in self.known_steps or digest in (also_known or ())

        for cause in _deepest_unsound(place, cells, is_sound):
            if not by_kind_only or not self.sheet.saved.cells.get(cause, BLANK).formula:
                yield self._fault(cause, FORMULA)

    def _fault(self, place: Place, should_hold: str) -> Fault:
        cell = self.sheet.saved.cells.get(place, BLANK)
        slot = self.digests.slot_at(place)
        is_step = place[1] in self.sheet.step_columns or slot.column in self.described.hidden_columns
        if should_hold in (FORMULA, SPILLED) and not cell.formula:
            return Fault(place, *without_formula(cell.value), is_step)
        release = self.description.release
        message = f"It holds {brief(cell.formula or cell.value)}, which is not what shearsheet {release} wrote."
        if should_hold in (FORMULA, SPILLED):
            return Fault(place, Kind.ALTERED_FORMULA, message, is_step)
        return Fault(place, Kind.ALTERED_LABEL if should_hold == TEXT else Kind.TYPED_OVER, message, is_step=False)


def _deepest_unsound(
    result: Place, cells: Mapping[Place, CellDigest], is_sound: Callable[[Place], bool]
) -> Iterator[Place]:
    """Where a result's difference begins: the unsound cells behind it that read only sound steps."""
    pending, seen = [result], {result}
    while pending:
        place = pending.pop()
        steps = cells[place].steps_read(place[0]) if place in cells else []
        unsound = [step for step in steps if not is_sound(step) and step != place]
        if not unsound:
            yield place
        pending += [step for step in dict.fromkeys(unsound) if step not in seen]
        seen.update(unsound)
