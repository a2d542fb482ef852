"""One station of a layout. Its stud goes through the same verification as a stud on a page of its own."""

from collections.abc import Callable
from typing import NamedTuple

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.verdicts import PASS, Verdict, listed_blanks
from shearsheet.codes.stud.connection import Force
from shearsheet.codes.stud.detailing import GREATEST_PITCH
from shearsheet.design.member.methods import Method
from shearsheet.design.member.verification import Verification
from shearsheet.design.stud_layout.entries import (
    ROW_INPUTS,
    Entries,
    connection_of,
    first_text,
    impossible_cells,
)
from shearsheet.design.stud_layout.girder import SAME_PLACE, Girder
from shearsheet.design.stud_layout.plates import Plates, Section
from shearsheet.design.zones import WIDEST_GAP, number_or
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, join, where

_UNLOADED, _TOO_WIDE = 1e-6, 2000.0  # mm: a pitch that gives a stud next to no force, and one that no code allows
_OVERRIDDEN = ("b_f", "t_f", "h_web", "h_haunch", "sigma_range")
SET_BY_A_STATION = ("V_Ed", "V_sls", "V_range", "sl", "n_row", "nr", "region", "n_cycles", *_OVERRIDDEN)


class Action(NamedTuple):
    """The input of one stud, and the two columns that may give it."""

    on_a_stud: str
    shear: str
    flow: str


DESIGN = Action("V_Ed", "shear", "flow")
SERVICE = Action("V_sls", "shear_sls", "flow_sls")
RANGE = Action("V_range", "shear_range", "flow_range")


class Requirement(NamedTuple):
    """Each is empty text unless every check that no pitch can mend passes."""

    reach: Expr  # the greatest length whose shear flow one stud can carry
    rule: Expr  # the check that sets it
    greatest_pitch: Expr


class Spacing(NamedTuple):
    """Of the studs at a station."""

    pitch: Expr
    per_row: Expr
    reach: Expr  # the length whose shear flow one stud carries


class Verified(NamedTuple):
    """The fields of a Verdict that a layout shows."""

    verdict: Expr
    utilisation: Expr
    governing: Expr
    reason: Expr
    notes: Expr


def page_stud(entries: Entries, per_row: Value) -> dict[str, Expr]:
    """The cells of a stud as the page alone describes it, in a row of so many."""
    is_decked = entries.calc.chose("deck", "parallel", "across")
    return {**entries.page, "V_Ed": x.lift(0), "n_row": x.lift(per_row), "nr": where(is_decked, per_row, "")}


def _in_layout_words(reason: Expr) -> Expr:
    for action in (SERVICE, RANGE):
        reason = x.replace(reason, action.on_a_stud, action.shear)
    return x.replace(reason, "sl = ", "pitch = ")


class Station:
    def __init__(self, entries: Entries, girder: Girder, plates: Plates) -> None:
        self.entries, self.girder, self.plates, self.row = entries, girder, plates, entries.row
        follows_shear = entries.by_code(lambda code: code.follows_shear(entries.calc))
        self.stays_elastic = entries.by_code(lambda code: code.stays_elastic(entries.calc))
        reads_range = entries.of_chosen([RANGE.on_a_stud in each.sheet_keys for each in entries.offered])
        reads_service = entries.of_chosen([SERVICE.on_a_stud in each.sheet_keys for each in entries.offered])
        self._is_read = {DESIGN: follows_shear, SERVICE: reads_service, RANGE: reads_range}

    def _is_given(self, action: Action) -> Expr:
        return x.is_number(self.row[action.shear]) | x.is_number(self.row[action.flow])

    def _counts(self, action: Action) -> Expr:
        return self._is_read[action] & self._is_given(action)

    @property
    def has_forces(self) -> Expr:
        """Whether the pitch that this station needs depends on its own shear."""
        return self._counts(DESIGN) | self._counts(RANGE)

    @property
    def follows_shear(self) -> Expr:
        """Whether each station must carry its elastic shear flow. It is the same for all."""
        return self._is_read[DESIGN]

    def _flow(self, action: Action) -> Expr:
        """In the unit of force over that of the pitch."""
        from_shear = number_or(self.row[action.shear], 0) * number_or(self.overridden("Q_I"))
        return abs(from_shear + number_or(self.row[action.flow], 0) * self.entries.units.either(0.001, 1))

    def _own(self, key: str) -> Expr:
        return number_or(self.row.get(key, x.EMPTY), self.plates.at_station(key) if key in Section._fields else "")

    def overridden(self, key: str) -> Expr:
        """The station's own value, or else that of the plates, or else the page's."""
        return number_or(self._own(key), number_or(self.entries.page.get(key, x.EMPTY), ""))

    def carries_its_flow(self, spacing: Spacing, resistance: Expr) -> Expr:
        """Whether the studs here are shown to follow the elastic shear flow."""
        for_fatigue = self.entries.by_code(lambda code: code.is_spaced_for_fatigue) & self._counts(RANGE)
        has_flow = self._is_given(DESIGN) & ~(x.is_number(self.row[DESIGN.shear]) & self._lacks_section)
        return for_fatigue | (has_flow & ~self._is_far_from_next & (self._flow(DESIGN) * spacing.reach <= resistance))

    @property
    def _is_far_from_next(self) -> Expr:
        return self.girder.after - self.girder.x > WIDEST_GAP * self.girder.own_span + SAME_PLACE

    @property
    def _lacks_section(self) -> Expr:
        return ~x.is_number(self.overridden("Q_I"))

    def stud(self, spacing: Spacing) -> dict[str, Expr]:
        """The cells of this station's stud."""
        entries, girder = self.entries, self.girder
        forces = {
            action.on_a_stud: where(self._counts(action), self._flow(action) * spacing.reach, otherwise)
            for action, otherwise in ((DESIGN, x.lift(0)), (SERVICE, x.EMPTY), (RANGE, x.EMPTY))
        }
        region = x.key(self.row["region"])
        cycles = where(girder.is_near_interior_support, 1.5, 1)
        return {
            **page_stud(entries, spacing.per_row),
            **forces,
            **{key: self.overridden(key) for key in _OVERRIDDEN},
            "sl": spacing.pitch,
            "region": where((region == "") & ~girder.is_continuous, "sagging", region),
            "n_cycles": number_or(entries.page.get("n_cycles", x.EMPTY), cycles),
        }

    def _verdict(self, method: Method, spacing: Spacing) -> Verdict:
        return Verification(method, self.stud(spacing), self.entries.units, None).verdict

    def _requirement(self, method: Method, least_pitch: Expr, per_row: Expr) -> Requirement:
        """Each demand is a straight line in the reach, so two trials show where it meets its capacity."""
        units = self.entries.units
        short, long = units.leaving(_UNLOADED, "mm"), units.leaving(_TOO_WIDE, "mm")
        unloaded, loaded = (self._verdict(method, Spacing(least_pitch, per_row, each)) for each in (short, long))
        limits, greatest_pitch = {}, long
        for low, high in zip(unloaded.outcomes, loaded.outcomes, strict=True):
            check = low.check
            if check.name == GREATEST_PITCH:
                greatest_pitch = units.leaving(check.capacity, "mm")
            elif not check.is_detailing and check.demand is not high.check.demand:
                share = (check.capacity - check.demand) / (high.check.demand - check.demand)
                limits[check.name] = where(high.fails, short + share * (long - short), long)
        reach = x.minimum(*limits.values(), long)
        rule = x.cases([(limit <= reach, name) for name, limit in limits.items()], "")
        return Requirement(*(where(unloaded.verdict == PASS, each, "") for each in (reach, rule, greatest_pitch)))

    def requirement(self, least_pitch: Expr, per_row: Expr) -> Requirement:
        by_method = [self._requirement(each, least_pitch, per_row) for each in self.entries.offered]
        return Requirement(*map(self.entries.of_chosen, zip(*by_method, strict=True)))

    def verified(self, spacing: Spacing) -> Verified:
        verdicts = [self._verdict(each, spacing) for each in self.entries.offered]
        by_field = ([getattr(each, field) for each in verdicts] for field in Verified._fields)
        chosen = Verified(*map(self.entries.of_chosen, by_field))
        return chosen._replace(reason=_in_layout_words(chosen.reason), notes=_in_layout_words(chosen.notes))

    # The force in the slab, at a peak or an interior support

    @property
    def steel_area(self) -> Expr:
        """The page's steel section is that at the peaks, so a support counts only its own."""
        return where(self.girder.is_support, self._own("A_a"), self.overridden("A_a"))

    def _by_moment(self, of_force: Callable[[Force, Calculation], Expr], without_a_rule: Value) -> Expr:
        calc = self.entries.calculation({"A_a": self.steel_area})
        connections = [connection_of(each) for each in self.entries.offered]
        sagging = [of_force(each.sagging, calc) for each in connections]
        hogging = [of_force(each.hogging, calc) if each.hogging else without_a_rule for each in connections]
        return where(self.girder.is_peak, self.entries.of_chosen(sagging), self.entries.of_chosen(hogging))

    @property
    def _calculated_force(self) -> Expr:
        return self.entries.units.leaving(self._by_moment(lambda force, calc: force.value(calc), 0), "kN")

    @property
    def slab_force(self) -> Expr:
        return number_or(self.row["force"], self._calculated_force)

    @property
    def _seems_reduced_already(self) -> Expr:
        """A peak's typed force is nearer to its `degree` of the calculated one than to the whole of it."""
        degree = self.entries.calc["degree"]
        midway = number_or(self._calculated_force) * (1 + degree) / 2
        return self.girder.is_peak & (degree < 1) & (number_or(self.row["force"]) < midway)

    def _force_fault(self) -> Expr:
        def lacking(force: Force, calc: Calculation) -> Expr:
            blanks = {key: ~calc.given(key) for key in force.needs}
            text = join("The force in the slab needs ", listed_blanks(calc, blanks), ", or type it under force. ")
            return where(x.any_of(blanks.values()), text, "")

        has_one, is_typed = self.girder.is_peak | self.girder.is_interior_support, x.is_number(self.row["force"])
        misplaced = where(
            is_typed & ~self.girder.is_load, "force belongs at a peak, a load or an interior support. ", ""
        )
        advice = "force at a peak is that of full connection, which degree then reduces. This seems reduced already. "
        if_typed = where(self._seems_reduced_already, advice, "")
        if_blank = where(self.stays_elastic, "", self._by_moment(lacking, ""))
        return where(has_one, where(is_typed, if_typed, if_blank), misplaced)

    # What is wrong with the row

    @property
    def cell_fault(self) -> Expr:
        unplaced = where(x.is_number(self.row["x"]), "", "x is needed. ")
        return first_text(impossible_cells(ROW_INPUTS, self.row, self.entries.units), unplaced)

    def _action_faults(self) -> list[Expr]:
        is_number = {key: x.is_number(cell) for key, cell in self.row.items()}
        has_shear = x.any_of(is_number[each.shear] & is_read for each, is_read in self._is_read.items())
        # A bridge's checks name a blank range by themselves. A building's would take it for no fatigue loading.
        range_elsewhere = self.entries.calc.chose("structure", "building") & (rows.count(self._counts(RANGE)) > 0)
        faults = [
            (is_number[each.shear] & is_number[each.flow], f"Give {each.shear} or {each.flow}, not both")
            for each in self._is_read
        ]
        faults += [
            (has_shear & self._lacks_section, "Q_I is needed with a shear, or else the plates, b_eff and n_mod"),
            (self._is_read[DESIGN] & ~self._is_given(DESIGN), "shear, or flow, is needed"),
            (range_elsewhere & ~self._is_given(RANGE), "shear_range is needed, as at other stations"),
        ]
        return [where(test, f"{text}. ", "") for test, text in faults]

    @property
    def fault(self) -> Expr:
        """What else keeps it from being checked, once the page, the cells and the spans are sound."""
        girder = self.girder
        too_far = self.has_forces & self._is_far_from_next
        gap = where(too_far, "The next x is more than a quarter of the span away: add stations. ", "")
        sags = girder.is_interior_support & (x.key(self.row["region"]) == "SAGGING")
        region = where(sags, "region cannot be sagging at an interior support. ", "")
        return join(*self._action_faults(), gap, region, self._force_fault(), self.plates.station_fault)
