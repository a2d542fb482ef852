"""Puts what was entered on a sheet through today's rules, and holds the workbook's own results against them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from shearsheet.calculation.inputs import Input
from shearsheet.calculation.verdicts import FAIL, INCOMPLETE, NOT_EVALUATED, PASS
from shearsheet.design.girder.description import key_in_zone
from shearsheet.design.member.assessment import NOT_MET
from shearsheet.design.member.methods import CHOSEN, TEST_BASED
from shearsheet.design.member.verification import WITHIN_TESTS
from shearsheet.design.ranking import rank_of
from shearsheet.design.result import Result, label_in, number_in
from shearsheet.expr.cells import Cell
from shearsheet.members.prediction import COMPANION_MARGIN, FLAGGED
from shearsheet.members.store import origin, shipped_model
from shearsheet_workbook.check.findings.design import Design
from shearsheet_workbook.check.findings.report import KIND_OF_VERDICT, Kind, Report
from shearsheet_workbook.check.findings.results import RESULT_NAMES, note_change, same_result
from shearsheet_workbook.check.findings.wording import contrast, counted, first_few
from shearsheet_workbook.check.slips import demand_slip, unit_slips
from shearsheet_workbook.read.description import SheetDescription
from shearsheet_workbook.read.filled import NAME, TITLE_BLOCK, Located
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import BLANK, Place
from shearsheet_workbook.sheets import SHEETS
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.kind import UNCHECKED
from shearsheet_workbook.sheets.layout import Filled, Slot
from shearsheet_workbook.write.book import plan_for

_THE_BETTER_WAY = {"resistance": 1, "design": 1, "lower": 1, "mean": 1, "utilisation": -1}
_SAME = 1e-6  # relative


def _typed(inputs: Mapping[str, Cell]) -> dict[str, Cell]:
    return {key: cell for key, cell in inputs.items() if key not in (NAME, *TITLE_BLOCK) and cell not in (None, "")}


def _why(result: Result) -> str:
    """The failing checks alone, if there are any: an old member also lacks inputs for many others."""
    sentences = []
    for check in (check for check in result.worst_of_each_check() if check.status == "fail"):
        amounts = "demand {} against capacity {}".format(*contrast(check.demand, check.capacity))
        sentences.append(
            f"Fails {check.name} ({check.clause or check.standing}): {amounts} {check.unit}".rstrip() + "."
        )
    return " ".join(sentences) if sentences and not result.parts else result.reason


class SheetReview:
    """`values` are the sheet's results by its own formulas, and `described` says where they lie."""

    def __init__(
        self, report: Report, sheet: Located, described: SheetDescription, values: Mapping[Place, Cell],
        filled: Filled, setting: Setting,
    ) -> None:  # fmt: skip
        self.report, self.sheet, self.described, self.values = report, sheet, described, values
        self.setting, self.kind = setting, SHEETS[sheet.role]
        # One sheet of an earlier release may be several today. The gravest of them stands for it.
        self.filled, *others = self.kind.migrate(filled, report.release, setting)
        if others:
            self.filled = max(self.filled, *others, key=lambda each: self.kind.judge(each, setting)[0].rank)
        self.remarks: dict[str, list[str]] = defaultdict(list)  # each note, and the members that it is about
        self.designs = list(map(self._design, self._judged(setting)))

    @cached_property
    def items(self) -> dict[str, Input]:
        boxes = plan_for(self.sheet.role, self.setting).sheet.boxes.values()
        return {box.input_key: box.input for box in boxes if box.input and box.input_key}

    def run(self) -> None:
        self.report.members += self.designs
        for design in self.designs:
            self._look_for_slips(design)
            self._review_verdict(design)
            self._review_opinion(design)
        self._review_superseded_model()
        for remark, names in self.remarks.items():
            about = ", ".join(filter(None, (self.sheet.saved.title, first_few(names))))
            self.report.notes.append(f"{about}: {remark}")

    def note_changes(self, other: Setting) -> dict[Place, Cell]:
        """Records what the models of `other` would change, and returns the main results that they would give."""
        values: dict[Place, Cell] = {}
        for design, result in zip(self.designs, self._judged(other), strict=True):
            now, then = design.result.figures, result.figures
            for key in (key for key in RESULT_NAMES if key in now and key in then):
                what = f"{design.name}: " * bool(design.name) + RESULT_NAMES[key]
                note_change(self.report, self.sheet.saved, self._place(design, key), what, now[key], then[key])
            values |= {at: then[key] for key, at in self._result_places(result).items() if then.get(key) is not None}
        return values

    def _judged(self, setting: Setting) -> list[Result]:
        results = self.kind.judge(self.filled, setting)
        return [each for each in results if self._row_of(each) not in self.sheet.memberless_rows]

    # Where things stand on the sheet

    def _row_of(self, result: Result) -> int | None:
        is_on_sheet = result.row is not None and result.row < len(self.sheet.member_rows)
        return self.sheet.member_rows[result.row or 0] if is_on_sheet else None

    def _result_places(self, result: Result) -> dict[str, Place]:
        row = self._row_of(result)
        slots = self.described.row_results if row else self.described.results
        return {key: place for key, slot in slots.items() if (place := self.sheet.place_of(Slot.of(slot), row))}

    def _place(self, design: Design, key: str, part: Result | None = None) -> Place:
        """Of an input or a result of the design, or of one of its parts. Failing that, of its verdict."""
        of = design.result if part is None or part.row is None else part
        row, results = self._row_of(of), self._result_places(of)
        if row and key in self.sheet.member_inputs:
            return row, self.sheet.member_inputs[key]
        typed = key_in_zone(self.filled.inputs, None if part is None else part.place.zone, key)
        return self.sheet.inputs.get(typed) or results.get(key) or results.get("verdict", design.home)

    def _design(self, result: Result) -> Design:
        places, today = self._result_places(result), result.figures
        inputs = self.filled.inputs if result.row is None else self.filled.members[result.row]
        rows = self.filled.members if result.row is None else []
        written: dict[str, Cell] = {}
        for key, place in places.items():
            # What has been typed over a formula is no result of the workbook's.
            if key in today and place in self.values and self.sheet.saved.cells.get(place, BLANK).formula:
                cell = self.values[place] if isinstance(today[key], str) else number_in(self.values[place])
                written |= {} if same_result(cell, today[key]) else {key: cell}
        return Design(
            role=self.sheet.role,
            name=label_in(inputs.get(NAME)),
            sheet=self.sheet.saved.title,
            home=places.get("verdict", (self._row_of(result) or 1, 1)),
            model=self.setting.models[self.kind.member],
            result=result,
            entered=Filled(self.sheet.role, inputs=_typed(inputs), members=list(filter(None, map(_typed, rows)))),
            items=self.items,
            written=written,
            is_girder=bool(self.kind.results and self.kind.row_results),
            has_own_sheet=result.row is None,
        )

    def _find(self, design: Design, kind: Kind, key: str, message: str, part: Result | None = None) -> None:
        label = f"{design.name}: " if design.name else ""
        self.report.add(kind, design.sheet, self._place(design, key, part), label + message)

    def _remark(self, design: Design, remark: str) -> None:
        self.remarks[remark] += [] if design.is_girder else [design.name or cell_name(design.home)]

    # The findings

    def _look_for_slips(self, design: Design) -> None:
        units, parts = self.setting.units, [part for part in design.result.parts if part.row is not None]
        first_of_each = {key: (why, design.result) for key, why in unit_slips(self.items, design.entered.inputs, units)}
        for part in parts:
            for key, why in unit_slips(self.items, self.filled.members[part.row or 0], units):
                first_of_each.setdefault(key, (why, part))
        for key, (why, part) in first_of_each.items():
            self._find(design, Kind.UNIT_SLIP, key, why, part)

        # Somewhere along every span the shear is nearly nothing, so only the greatest can show a slip.
        def share(each: Result) -> float:
            return abs(number_in(each.inputs.get("V_Ed")) or 0) / each.resistance if each.resistance else 0

        greatest = max(parts or [design.result], key=share)
        if why := demand_slip(share(greatest), self.setting.unit_label("kN")):
            self._find(design, Kind.UNIT_SLIP, "V_Ed", why, greatest)

    def _review_verdict(self, design: Design) -> None:
        result = design.result
        if unchecked := design.entered.inputs.get(UNCHECKED):
            self._remark(design, f"NOT CHECKED: {unchecked}")
        wants_verdict = design.is_girder or result.inputs.keys() & {CHOSEN, "V_Ed"} or result.at_fault != (CHOSEN,)
        if not wants_verdict:
            self._remark(design, "There is no V_Ed and no chosen code, and so no verdict.")
            return
        for key, message in self._better_than_today(design):
            self._find(design, Kind.CHANGED, key, message)
        if design.verdict == result.verdict:
            self._report_verdicts(design)
        elif design.verdict in KIND_OF_VERDICT:
            message = f"It is {design.verdict} in the workbook, and {result.verdict} now. {_why(result)}"
            self._find(design, KIND_OF_VERDICT[design.verdict], "verdict", message.strip())

    def _report_verdicts(self, design: Design) -> None:
        """A girder gets one finding for each verdict, so a failing row is never hidden behind a graver one."""
        result = design.result
        counts = Counter(part.verdict for part in result.parts)
        for verdict, kind in KIND_OF_VERDICT.items():
            worst = max(
                (part for part in result.parts if part.verdict == verdict), key=lambda part: part.rank, default=None
            )
            among = f"{counts[verdict]:,} of {counted(counts.total(), 'row')}"
            share = "" if worst is None else f" The verdict is {verdict} in {among}."
            if verdict == result.verdict:
                at_fault = result if result.at_fault or worst is None else worst
                key = next((key for key in at_fault.at_fault if key in self.items), "verdict")
                self._find(design, kind, key, result.reason + share, at_fault if key != "verdict" else None)
            elif worst is not None:
                self._find(design, kind, "verdict", worst.reason + share, worst)
        for reason in dict.fromkeys(each.reason for each in result.parts or [result] if each.verdict == PASS):
            if reason:  # a PASS that rests on checks made elsewhere
                self._remark(design, reason)

    def _better_than_today(self, design: Design) -> Iterator[tuple[str, str]]:
        """Whatever the cause: another release's rules, or formulas that were altered and sealed again."""
        today, written, release = design.result, design.written, self.report.release
        if design.verdict != today.verdict:
            is_graver = today.verdict == FAIL or rank_of(today.verdict, 0) > rank_of(design.verdict, 0)
            if design.verdict == PASS or (is_graver and (today.verdict, design.verdict) != (NOT_EVALUATED, FAIL)):
                yield "verdict", f"{design.verdict} in {release}, {today.verdict} now. {_why(today)}"
                if today.verdict != INCOMPLETE:
                    return
        for key, sign in _THE_BETTER_WAY.items():
            then, now = number_in(written.get(key)), number_in(today.figures.get(key))
            if then and now and sign * (then - now) > _SAME * now:
                was, is_now = contrast(then, now)
                yield key, f"Its {RESULT_NAMES[key]} was {was} in {release} and is {is_now} now."
                return

    def _review_superseded_model(self) -> None:
        """A test-based design value, from a model that an earlier release shipped, against that of today's."""
        member = self.kind.member
        is_test_based = any(design.result.code == TEST_BASED for design in self.designs)
        if not (is_test_based and origin(self.setting.models[member]).startswith("shipped with")):
            return
        renewed = self._judged(self.setting.with_models({member: shipped_model(member)}))
        for design, today in zip(self.designs, renewed, strict=True):
            then, now = design.result.resistance or 0, today.resistance or 0
            if design.result.code == TEST_BASED and then > now * (1 + _SAME):
                message = "Its design value is {} by its own model, and {} by today's.".format(*contrast(then, now))
                self._find(design, Kind.CHANGED, "resistance", f"{message} It is {today.verdict} by that.")

    def _review_opinion(self, design: Design) -> None:
        """The model is a second opinion on a design to a code. It is a finding only where the tests can speak."""
        judged = design.result.parts or [design.result]

        def among(some: Sequence[Result]) -> str:
            return f" So it is in {len(some):,} of {counted(len(judged), 'row')}." * design.is_girder

        def is_doubted(each: Result) -> bool:
            opinion = (each.opinion.flag, each.opinion.companion) if each.opinion else ()
            return opinion == (WITHIN_TESTS, NOT_MET) and each.verdict in (PASS, INCOMPLETE)

        outside = [each for each in judged if each.opinion and each.opinion.flag == FLAGGED]
        if outside and outside[0].opinion and design.result.code == TEST_BASED:
            self._find(design, Kind.OUT_OF_DOMAIN, "flag", outside[0].opinion.note + among(outside), outside[0])
        elif outside:
            self._remark(design, "Outside the tests, so the model's opinion says less. A code's verdict stands.")
        if (doubted := list(filter(is_doubted, judged))) and (first := doubted[0]).opinion:
            unit = self.setting.unit_label("kN")
            bound = f"{COMPANION_MARGIN} times the model's lower bound of {first.opinion.lower:.1f} {unit}"
            message = f"No check of its code fails, but V_Ed = {first.inputs['V_Ed']:g} {unit} exceeds {bound}."
            self._find(design, Kind.COMPANION, "companion", message + among(doubted), first)
