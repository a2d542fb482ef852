"""The forces between the typed rows, and the places there that need a check of their own."""

from functools import cached_property
from typing import NamedTuple

from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import ROUND_OFF, Meaning
from shearsheet.design.girder.statics import cannot_belong_together
from shearsheet.design.girder.stations import A_CASE, Actions, Found, Stations, is_placed
from shearsheet.design.girder.stretch import NO_SIGN, Neighbour, Slopes, Stretch, rise_to_a_kink
from shearsheet.design.girder.supports import FAR, Supports
from shearsheet.design.zones import LEFT, STEPS, near, number_or, place_of, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, where


class Interpolation(NamedTuple):
    is_reached: Expr
    is_typed: Expr  # a typed row stands at that very position
    actions: Actions
    may_be_reversed: Expr  # as in `Between`
    has_a_margin: Expr  # for a point load


def case_and_position(key: Expr) -> tuple[Expr, Expr]:
    """Of a point of contraflexure or a point load."""
    case = x.round_down(key / A_CASE + 0.5)
    return case, key - case * A_CASE


class Between:
    """Each typed row speaks for the stretch from its station to the next of its case."""

    def __init__(
        self, stations: Stations, meaning: Meaning, supports: Supports, ends: tuple[End, End], system: str
    ) -> None:
        self._stations, self._supports, self._ends = stations, supports, ends
        self._downwards, self._near = meaning.gravity, near(system)
        self._steps = stations.steps_to_next
        self._next_moment = stations.next_of(stations.actions.M_Ed, 0)
        has_forces = x.is_number(stations.actions.V_Ed) & x.is_number(stations.actions.M_Ed)
        self._is_telling = where(is_placed(), has_forces & (self._steps > self._near) & (self._steps < FAR), False)

    def _if_telling(self, value: Expr) -> Expr:
        return where(self._is_telling, value, "")

    @cached_property
    def takes_the_other_shear(self) -> Expr:
        """Of two rows at a station whose shears have no signs, both take the greater unless their sides are sure."""
        stations = self._stations
        twin = where(stations.follows_another, stations.row_before, stations.row_after)
        is_in_doubt = (stations.gravity == 0) | (self.may_be_reversed + rows.at(self.may_be_reversed, twin) > 0)
        is_greater = abs(x.number(rows.at(stations.shear, twin))) - abs(stations.shear) > ROUND_OFF
        is_paired = (stations.follows_another | (self._steps == 0)) & x.is_number(stations.actions.V_Ed)
        return where(stations.are_signed | ~is_placed(), False, where(is_paired, is_in_doubt & is_greater, False))

    @cached_property
    def actions(self) -> Actions:
        """With which each typed row is checked."""
        stations = self._stations
        other = rows.at(stations.shear, where(stations.follows_another, stations.row_before, stations.row_after))
        return stations.actions._replace(V_Ed=where(self.takes_the_other_shear, other, stations.actions.V_Ed))

    @property
    def _shears(self) -> tuple[Expr, Expr]:
        """Of this row and the next."""
        return number_or(self.actions.V_Ed), self._stations.next_of(self.actions.V_Ed, 0)

    @property
    def has_a_slip(self) -> Expr:
        """Of the whole girder: whether its stations, shears and moments cannot belong together."""
        change = self._next_moment - self._stations.moment
        return cannot_belong_together(self._steps / STEPS, change, self._shears, self._is_telling)

    @cached_property
    def _chord(self) -> Expr:
        change = (self._next_moment - self._stations.moment) * self._downwards
        return self._if_telling(change / self._steps * STEPS)

    @cached_property
    def _neighbours(self) -> tuple[Neighbour, Neighbour]:
        stations = self._stations

        def neighbour(row: Expr, is_in_the_span: Expr) -> Neighbour:
            chord, length = rows.at(self._chord, row), x.number(rows.at(self._steps, row)) / STEPS
            return Neighbour(where(is_in_the_span, x.is_number(chord), False), length, x.number(chord))

        goes_on = stations.next_of(where(stations.is_at_support, 1, 0), 1) == 0
        return neighbour(stations.row_before, ~stations.is_at_support), neighbour(stations.row_after, goes_on)

    @property
    def _extra_load(self) -> Expr:
        """The first and last stretches of a span have one neighbour, so the one beyond it counts too."""
        stations, (before, after) = self._stations, self._neighbours

        def least_around(rate: Expr) -> Expr:
            beside = (
                where(neighbour.exists, x.number(rows.at(self._if_telling(rate), row)), rate)
                for neighbour, row in ((before, stations.row_before), (after, stations.row_after))
            )
            return x.minimum(rate, *beside)

        own = abs(self._shears[1] - self._shears[0]) / self._steps
        least = where(before.exists & after.exists, least_around(own), least_around(least_around(own)))
        return (own - least) * self._steps

    @cached_property
    def _stretch(self) -> Stretch:
        stations, (before, after), chord = self._stations, self._neighbours, x.number(self._chord)

        def is_level_at_midspan(beside: Neighbour, gravity: Expr) -> Expr:
            is_mirrored = abs(beside.chord + chord) <= NO_SIGN * stations.greatest_shear
            return where(beside.exists, (gravity == 0) & is_mirrored, False)

        is_overhang = (stations.place < self._supports.first) | (stations.place >= self._supports.last)
        is_level = is_level_at_midspan(before, stations.gravity) | is_level_at_midspan(after, self._next_gravity)
        return Stretch(
            length=self._steps / STEPS,
            chord=chord,
            extra_load=self._extra_load,
            shears=Slopes(*(stations.sign * shear for shear in self._shears)),
            before=before,
            after=after,
            are_signed=stations.are_signed,
            greatest_shear=stations.greatest_shear,
            cannot_peak=is_overhang | is_level,
            holds_in_its_case=self._holds_in_its_case,
        )

    @property
    def _next_gravity(self) -> Expr:
        return self._stations.next_of(self._stations.gravity, 0)

    def _holds_in_its_case(self, test: Expr) -> Expr:
        case = self._stations.case_number
        exceptions = where(self._is_telling, where(test, "", case), "")
        return where(rows.count_numbers(exceptions) == 0, True, ~rows.any_has(exceptions, case))

    def _runs_against(self, chord: Expr, gravity: Expr) -> Expr:
        return chord * gravity < -NO_SIGN * self._stations.greatest_shear

    @property
    def may_be_reversed(self) -> Expr:
        """1 or 0: whether this row's shear has no sign, and the moments do not bear out that of an even load."""
        (behind, _), gravity = self._neighbours, self._stations.gravity
        before = where(behind.exists, self._runs_against(behind.chord, gravity), False)
        after = where(self._is_telling, self._runs_against(x.number(self._chord), gravity), False)
        return where(self._stations.are_signed, 0, where(before | after, 1, 0))

    @property
    def _may_be_reversed_ahead(self) -> Expr:
        stretch = self._stretch
        against = (self._runs_against(stretch.chord, each) for each in (self._stations.gravity, self._next_gravity))
        return where(self._stations.are_signed, 0, where(x.any_of([stretch.may_hide_a_peak, *against]), 1, 0))

    def _with_its_case(self, place: Expr, is_wanted: Expr) -> Expr:
        return where(is_wanted, x.number(self._stations.case_number) * A_CASE + position(place, LEFT), "")

    @cached_property
    def contraflexure(self) -> Expr:
        """Where this row's moment changes its sign before the next station, with its case, or empty text."""
        moment, (left, right) = self._stations.moment, self._ends
        place = self._stations.place + x.round_down(self._steps * moment / (moment - self._next_moment))
        is_within = (place > left.critical + left.depth) & (place < right.critical - right.depth)
        turns = where(is_placed() & (self._steps < FAR), moment * self._next_moment < 0, False)
        return where(turns, self._with_its_case(place, is_within), "")

    @cached_property
    def point_load(self) -> Expr:
        """Where a load or a peak lies before the next station, with its case, or empty text."""
        stations, (left, right) = self._stations, self._ends
        place = stations.place + x.number(self._stretch.kink)
        is_falling = stations.next_of(stations.rising, 0) < stations.rising
        is_no_reaction = is_falling | (stations.place + self._steps < stations.reach.stop)
        is_within = is_no_reaction & (place > left.critical) & (place < right.critical)
        has_one = where(self._is_telling, self._stretch.needs_a_section, False)
        return where(has_one, self._with_its_case(place, is_within), "")

    def at(self, case: Expr, at: Expr, when: Expr) -> Interpolation:
        """At a position, in the case with this number. It never reaches across a support, or past the last station."""
        stations, reach = self._stations, self._supports.reach_at(at)
        lower, upper = stations.around(case, at, when)
        own_side = where(stations.are_signed, 1, 0)  # without signs, a row at a support stands for both its sides
        has_lower = lower.position >= position(reach.start, own_side)
        has_upper = (upper.position >= at) & (upper.position <= position(reach.stop, 1 - own_side))
        behind, ahead = place_of(at) - place_of(lower.position), place_of(upper.position) - place_of(at)
        options = [
            (has_lower & has_upper, behind / (behind + ahead)),
            (has_lower & (behind <= self._near), x.lift(0)),
            (has_upper & (ahead <= self._near), x.lift(1)),
        ]
        share = x.cases(options, "")

        def interpolated(first: Expr, second: Expr, bow: Value = 0) -> Expr:
            along = x.number(share)
            within = x.number(first) + along * (x.number(second) - x.number(first) + (1 - along) * bow)
            within = where(x.is_number(first) & x.is_number(second), within, "")
            return x.cases([(share == 0, first), (share == 1, second)], within)

        shears, moments = (_at_both(each, lower, upper) for each in (self.actions.V_Ed, self.actions.M_Ed))
        is_within = has_lower & has_upper & (behind > 0) & (ahead > 0)
        has_forces = is_within & x.all_of(map(x.is_number, (*shears, *moments)))

        def of_stretch(value: Expr) -> Expr:
            return where(has_forces, rows.at(self._if_telling(value), lower.row), "")

        stretch = self._stretch
        first_reach, second_reach = map(of_stretch, stretch.reaches)
        first_shear, second_shear = map(x.number, shears)
        spread_share = x.number(of_stretch(stretch.spread_share))

        def held(reach: Expr, distance: Expr) -> Expr:
            """The share of the shear's change that may be still to come, at this distance from a station."""
            return x.minimum(x.number(reach) / distance, 1 - spread_share * distance / (behind + ahead))

        from_first = second_shear + (first_shear - second_shear) * held(first_reach, behind)
        from_second = first_shear + (second_shear - first_shear) * held(second_reach, ahead)
        straight = interpolated(*shears)
        shear = where(x.is_number(first_reach), _the_greatest(x.number(straight), from_first, from_second), straight)

        kink, (first_moment, second_moment) = of_stretch(stretch.kink), map(x.number, moments)
        slopes = Slopes(*(x.number(of_stretch(each)) * self._downwards for each in stretch.slopes))
        peaked = first_moment + rise_to_a_kink(slopes, second_moment - first_moment, x.number(kink), behind, ahead)
        spread = interpolated(*moments, bow=number_or(of_stretch(stretch.bow)) * self._downwards)
        moment = where(
            x.is_number(kink), _the_greatest(x.number(interpolated(*moments)), x.number(spread), peaked), spread
        )

        return Interpolation(
            is_reached=x.is_number(share),
            has_a_margin=x.is_number(first_reach),
            is_typed=(lower.position == at) | (upper.position == at),
            actions=Actions(shear, moment, interpolated(*_at_both(self.actions.N_Ed, lower, upper, blank=0))),
            may_be_reversed=where(
                stations.are_signed, 0, number_or(rows.at(self._if_telling(self._may_be_reversed_ahead), lower.row))
            ),
        )


def _at_both(value: Expr, lower: Found, upper: Found, blank: Value = "") -> tuple[Expr, Expr]:
    first, second = (where(x.is_number(row), number_or(rows.at(value, row), blank), "") for row, _ in (lower, upper))
    return first, second


def _the_greatest(*values: Expr) -> Expr:
    """In size. All programs break a tie alike."""
    most, least = x.maximum(*values), x.minimum(*values)
    return where(most + least < -ROUND_OFF, least, most)
