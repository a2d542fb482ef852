"""A whole girder: its description, a row for each section and case that is checked, and what governs among them.

The Span sheet and `verify_span` both evaluate these expressions. Results are in the user's units.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from shearsheet.calculation.inputs import Input
from shearsheet.calculation.units import size_of
from shearsheet.calculation.verdicts import FAIL, INCOMPLETE, NOT_COVERED, NOT_EVALUATED, PASS
from shearsheet.codes.girder_rules import GirderRules
from shearsheet.design.girder.between import Between
from shearsheet.design.girder.description import Room
from shearsheet.design.girder.ends import End
from shearsheet.design.girder.envelope import Envelope, envelope_of
from shearsheet.design.girder.faults import Fault, faults_of
from shearsheet.design.girder.inputs import WithSteel
from shearsheet.design.girder.meaning import Meaning
from shearsheet.design.girder.section import Cells, Section
from shearsheet.design.girder.sections import Sections, located
from shearsheet.design.girder.stations import Actions, Stations, is_placed, typed_place
from shearsheet.design.girder.steel import Steel
from shearsheet.design.girder.supports import Supports
from shearsheet.design.member.assessment import NOT_MET, Assessment, chosen_number
from shearsheet.design.member.methods import CHOSEN, Method, sheet_inputs
from shearsheet.design.member.verification import WITHIN_TESTS
from shearsheet.design.ranking import rank
from shearsheet.design.zones import STEPS, number_or, place_of
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, argument, join, where
from shearsheet.expr.rows import in_any_row, row_input
from shearsheet.members import BEAM
from shearsheet.members.beam.girder import PLACE
from shearsheet.models.model import Model

X = Input("x", "m", "Station along the girder", -1e5, 1e5)
CASE = Input("case", "", "Load case or combination", omitted="none", is_text=True)
ACTIONS = ("V_Ed", "M_Ed")  # these belong to a station, and never to the section
ROW_KEYS = (X.name, CASE.name, *Actions._fields)

NO_STATIONS = "There are no stations. Enter x, V_Ed and M_Ed in a row for each station and load case."
NO_FORMULAS = "A row of stations has entries but no formulas. Copy a whole row over it, then enter them again."
NO_PLACE = "x is blank or not a number."
A_MARGIN = "These forces allow for a point load between two stations, so more stations there may lower them."
TWO_AXIAL_FORCES = "Every row has its own N_Ed, so the section's would play no part. Add it to them, and clear it."
OFF_THE_GIRDER = "This station lies beyond the girder's ends."

_LOAD_NEAR_THE_END = 0.1  # of the shear at the support, beyond twice what an even load would take off. Our limit


def section_inputs(shown: Sequence[Method]) -> dict[str, Input]:
    """What is entered once. A zone may change any of it but the code."""
    items = sheet_inputs(BEAM.name, [each.in_girder for each in shown])
    return {key: item for key, item in items.items() if key not in (*ACTIONS, *PLACE)}


def _chosen_rules(offered: Sequence[Method]) -> GirderRules:
    """The rules of whichever code is chosen. Without a choice no row is evaluated, so any will do."""
    number = x.maximum(chosen_number(argument(CHOSEN), offered), 1)

    def chosen(rule: str) -> Callable[..., Expr]:
        def apply(*given: Any, **named: Any) -> Expr:
            return x.choose(number, [getattr(each.girder_rules, rule)(*given, **named) for each in offered])

        return apply

    return GirderRules(
        critical_distance=chosen("critical_distance"),
        transfer_length=chosen("transfer_length"),
        development_length=chosen("development_length"),
        most_stress=chosen("most_stress"),
    )


class Governing(NamedTuple):
    """The row with the worst verdict or, among those that do not fail, with the highest utilisation."""

    x: Expr
    case: Expr
    check: Expr
    utilisation: Expr


class Span:
    """`page_fault` and `row_fault` are text for a fault in the sheet itself."""

    def __init__(
        self,
        model: Model,
        system: str,
        shown: Sequence[Method],
        room: Room,
        page_fault: Value = "",
        row_fault: Value = "",
    ) -> None:
        self.model, self.system, self.shown = model, system, [each.in_girder for each in shown]
        self.items = section_inputs(shown)
        rules = _chosen_rules([each for each in shown if each.gives_verdict])
        self.supports, self.section = Supports(room, system), Section(self.items, room)
        self.steel = Steel(room, system, rules, self.supports, self.section)
        self.meaning = Meaning(self.supports.cells)
        left, right = (
            End(inwards, self.supports, self.section, self.steel, rules, typed_place(), self.meaning.moment)
            for inwards in (1, -1)
        )
        self.ends = left, right
        self.stations = Stations(self.meaning, self.supports, self.ends, system)

        self._faults = faults_of(self.supports, self.section, self.steel, self.ends)
        self._faults.append(Fault(self.stations.overrule_the_axial_force, TWO_AXIAL_FORCES, "N_Ed"))
        self._page_fault = _first_of([x.lift(page_fault), self._of_first_fault("words"), self.meaning.question])
        changes = list(self.steel.positions())
        is_sound = self._page_fault == ""
        self.between = between = Between(self.stations, self.meaning, self.supports, self.ends, system)
        self.sections = Sections(
            self.stations, between, self.supports, self.ends, self.section.zones, changes, is_sound, system
        )

        in_row = self._section_at(self.sections.position, self.sections.actions, self.sections.may_be_reversed)
        self.cells = in_row.cells
        unusable = where(
            is_sound, _first_of([in_any_row(self._typed_row_fault(row_fault)), in_row.fault]), self._page_fault
        )
        self.row = Assessment(model, self.cells, system, self.shown, unusable)
        self._score = rank(self.row.summary.verdict, self.row.summary.utilisation)

    def _of_first_fault(self, field: str) -> Expr:
        return x.cases([(each.test, getattr(each, field)) for each in self._faults], "")

    @property
    def at_fault(self) -> Expr:
        """The key of the description's cell that is at fault, or of the question that is open."""
        return _first_of([self._of_first_fault("key"), self.meaning.asked])

    def _typed_row_fault(self, row_fault: Value) -> Expr:
        is_off = self.supports.is_off_the_girder(x.number(typed_place()))
        return _first_of([x.lift(row_fault), where(is_placed(), where(is_off, OFF_THE_GIRDER, ""), NO_PLACE)])

    # One section

    def _at_either_end(self, at: Expr, of_end: Callable[[End], Value], otherwise: Value) -> Expr:
        return x.cases([(end.is_reached_by(at), of_end(end)) for end in self.ends], otherwise)

    def _shear_beyond(self, end: End) -> Expr:
        """The greatest between an end and its critical section, under any case."""
        is_beyond = where(is_placed(), end.is_reached_by(x.number(self.stations.position)), False)
        return rows.greatest(abs(number_or(self.meaning.shear)), is_beyond)

    def _end_shear_factor(self, end: End) -> Expr:
        """Where a load may stand between the support and the critical section, the support's shear is checked."""
        at_critical = rows.greatest(
            abs(number_or(self.sections.actions.V_Ed)), end.is_reached_by(self.sections.position)
        )
        from_support = where(end.is_simple, abs(end.critical - end.support), 0)
        evenly = 2 * from_support / x.maximum(self.supports.reach_at(end.edge).length, 1)
        is_loaded = self._shear_beyond(end) * (1 - 2 * evenly - _LOAD_NEAR_THE_END) > at_critical
        may_be_loaded = rows.greatest(self.sections.has_a_margin, end.is_reached_by(self.sections.position)) > 0
        is_greater = (at_critical > 0) & (self._shear_beyond(end) > at_critical)
        return where((is_loaded | may_be_loaded) & is_greater, self._shear_beyond(end) / at_critical, 1)

    def _section_at(self, at: Expr, actions: Actions, may_be_reversed: Expr) -> "_Checked":
        left, right = self.ends
        stands_at = where(self.supports.are_given, x.clamp(at, left.edge, right.edge), at)
        place, reach = place_of(stands_at), self.supports.reach_at(stands_at)
        shear, moment = number_or(actions.V_Ed), number_or(actions.M_Ed)
        by_simple_end = x.any_of(end.is_simple & (abs(place - end.support) <= end.depth) for end in self.ends)
        hogging = where(moment == 0, self.supports.are_given & reach.is_overhang, (moment < 0) & ~by_simple_end)

        even_load = where(self.supports.are_given, reach.gravity(place), 0)
        by_sign = self.between.sign * x.cases([(shear > 0, 1), (shear < 0, -1)], 0)
        direction = x.cases([(self.stations.are_signed, by_sign), (may_be_reversed == 1, 0)], even_load)
        # A typed Vp resists the shear of an even load. At midspan that turns, so on one side Vp adds to any shear.
        is_at_midspan = self.supports.are_given & (even_load == 0)
        is_reversed = (even_load != 0) & (direction != even_load)
        vp_may_add = is_reversed | (is_at_midspan & (shear != 0))
        typed = self.section.at(at)
        steel = WithSteel(self.steel, typed, stands_at, hogging, direction, vp_may_add)

        depth = number_or(typed["h"]) * (size_of("mm", self.system) / size_of("m", self.system) * STEPS / 1000)
        spans_end = [
            where(end.is_simple & (edge == end.support), False, abs(edge - place) <= depth)
            for edge, end in ((reach.start, left), (reach.stop, right))
        ]
        inner = where(x.any_of(spans_end), "pier", "span")
        placed: Cells = {
            "region": self._at_either_end(at, lambda end: where(end.is_simple, "end", inner), inner),
            "L_span": reach.length * where(reach.is_overhang, 2, 1) / STEPS,
            "M_max": self.sections.greatest_moment_in(reach.number, hogging),
            "V_end": self._at_either_end(at, lambda end: x.maximum(self._shear_beyond(end), abs(shear)), ""),
        }
        placed |= {key: self._at_either_end(at, partial(_fact, key), "") for key in left.facts}
        factor = self._at_either_end(at, self._end_shear_factor, 1)
        cells = steel.cells | {key: where(self.supports.are_given, cell, "") for key, cell in placed.items()}
        cells |= {
            "V_Ed": where(x.is_number(actions.V_Ed), shear * factor, actions.V_Ed),
            "M_Ed": where(by_simple_end & (moment < 0), -moment, actions.M_Ed),
            "N_Ed": actions.N_Ed,
            CHOSEN: argument(CHOSEN),
        }
        return _Checked(cells, _first_of([steel.fault, self._at_either_end(at, lambda end: end.at_bearing.fault, "")]))

    # The whole span

    def count(self, verdict: str) -> Expr:
        return rows.count_text(self.row.summary.verdict, verdict)

    @cached_property
    def row_count(self) -> Expr:
        return rows.count_numbers(self.sections.task)

    @cached_property
    def _fault(self) -> Expr:
        lacks_formulas = rows.entries_without_formulas(list(map(row_input, ROW_KEYS))) != 0
        options = [(lacks_formulas, NO_FORMULAS), (rows.count(True) == 0, NO_STATIONS)]
        return x.cases(options, self._page_fault)

    @cached_property
    def verdict(self) -> Expr:
        """PASS only if every row says so, even where a row's verdict has been deleted or has become an error value."""
        found = [(self.count(word) > 0, word) for word in (NOT_EVALUATED, FAIL, NOT_COVERED, INCOMPLETE)]
        all_pass = self.count(PASS) == self.row_count
        options = [(self._fault != "", NOT_EVALUATED), *found, (self.sections.gap != "", INCOMPLETE), (all_pass, PASS)]
        return x.cases(options, NOT_EVALUATED)

    def in_governing_row(self, value: Expr) -> Expr:
        return where(self._fault == "", rows.look_up(value, self._score, rows.greatest(self._score)), "")

    @cached_property
    def governing(self) -> Governing:
        sections, summary = self.sections, self.row.summary
        values = (sections.station, sections.case, summary.governing, summary.utilisation)
        return Governing(*map(self.in_governing_row, values))

    def _from_explaining_row(self, value: Expr) -> Expr:
        """The governing row says why the span is not PASS, unless it passes while another lacks a check."""
        incomplete = where(self.row.summary.verdict == INCOMPLETE, self._score, "")
        of_incomplete = rows.look_up(value, incomplete, rows.greatest(incomplete))
        is_lacking = (self.verdict == INCOMPLETE) & (self.count(INCOMPLETE) > 0)
        return where(is_lacking, of_incomplete, self.in_governing_row(value))

    @cached_property
    def row_reason(self) -> Expr:
        """The reason of the row that explains the verdict."""
        return self._from_explaining_row(self.row.summary.reason)

    @cached_property
    def reason(self) -> Expr:
        """Why the verdict is not PASS, and where; and each check that is declared made elsewhere at that place."""
        station, case = map(self._from_explaining_row, (self.sections.station, self.sections.case))
        of_row = where(
            self.row_reason == "", "", join("At ", located(station, case, self.system), ": ", self.row_reason)
        )
        margin = where((self.verdict == FAIL) & (self.in_governing_row(self.sections.has_a_margin) == 1), A_MARGIN, "")
        gap = where(self.verdict == NOT_EVALUATED, "", self.sections.gap)
        return where(self._fault == "", x.trim(join(of_row, " ", margin, " ", gap)), self._fault)

    @cached_property
    def at_governing(self) -> Assessment:
        """The governing row once more, for the checks and remarks that are not worth spelling out in every row."""
        at = number_or(self.in_governing_row(self.sections.position))
        actions = Actions(*map(self.in_governing_row, self.sections.actions))
        cells = self._section_at(at, actions, self.in_governing_row(self.sections.may_be_reversed)).cells
        unusable = where((self.verdict == NOT_EVALUATED) | (self.row_count == 0), NOT_EVALUATED, "")
        return Assessment(self.model, cells, self.system, self.shown, unusable)

    @cached_property
    def is_doubted(self) -> Expr:
        """In one row: no check of the code fails, but the tests, which cover this row, say that it may be too weak."""
        verdict = self.row.summary.verdict
        accepted = (verdict == PASS) | (verdict == INCOMPLETE)
        return accepted & (self.row.opinion.flag == WITHIN_TESTS) & (self.row.companion == NOT_MET)

    @cached_property
    def envelope(self) -> Envelope:
        return envelope_of(self.sections, self.row)


class _Checked(NamedTuple):
    cells: Cells
    fault: Expr


def _fact(key: str, end: End) -> Expr:
    return end.facts[key]


def _first_of(texts: Sequence[Expr]) -> Expr:
    """The first that is not empty."""
    return x.cases([(text != "", text) for text in texts[:-1]], texts[-1])
