"""What lies between the typed rows of forces, and the places there that need a check of their own."""

from functools import cached_property

from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import ROUND_OFF, Meaning
from shearsheet.design.girder.statics import cannot_belong_together
from shearsheet.design.girder.stations import A_CASE, Actions, Stations, is_placed
from shearsheet.design.girder.stretch import NO_SIGN, Neighbour, Slopes, Stretch
from shearsheet.design.girder.supports import FAR, Supports
from shearsheet.design.zones import LEFT, STEPS, near, number_or, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where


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
        self.downwards = meaning.gravity
        self._steps = stations.steps_to_next
        self._next_moment = stations.next_of(stations.actions.M_Ed, 0)
        has_forces = x.is_number(stations.actions.V_Ed) & x.is_number(stations.actions.M_Ed)
        self._is_telling = where(is_placed(), has_forces & (self._steps > near(system)) & (self._steps < FAR), False)

    def if_telling(self, value: Expr) -> Expr:
        """Empty text, unless this row has its forces, and the next is far enough away to show the moment's slope."""
        return where(self._is_telling, value, "")

    @property
    def _twin(self) -> Expr:
        """The other row at this one's station, if it has two."""
        return where(self._stations.follows_another, self._stations.row_before, self._stations.row_after)

    @cached_property
    def takes_the_other_shear(self) -> Expr:
        """Of two rows at a station whose shears have no signs, both take the greater unless their sides are sure."""
        stations, twin = self._stations, self._twin
        is_in_doubt = (stations.gravity == 0) | (self.may_be_reversed + rows.at(self.may_be_reversed, twin) > 0)
        is_greater = abs(x.number(rows.at(stations.shear, twin))) - abs(stations.shear) > ROUND_OFF
        is_paired = (stations.follows_another | (self._steps == 0)) & x.is_number(stations.actions.V_Ed)
        return where(stations.are_signed | ~is_placed(), False, where(is_paired, is_in_doubt & is_greater, False))

    @cached_property
    def actions(self) -> Actions:
        """With which each typed row is checked."""
        typed, other = self._stations.actions, rows.at(self._stations.shear, self._twin)
        return typed._replace(V_Ed=where(self.takes_the_other_shear, other, typed.V_Ed))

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
        change = (self._next_moment - self._stations.moment) * self.downwards
        return self.if_telling(change / self._steps * STEPS)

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
                where(neighbour.exists, x.number(rows.at(self.if_telling(rate), row)), rate)
                for neighbour, row in ((before, stations.row_before), (after, stations.row_after))
            )
            return x.minimum(rate, *beside)

        own = abs(self._shears[1] - self._shears[0]) / self._steps
        least = where(before.exists & after.exists, least_around(own), least_around(least_around(own)))
        return (own - least) * self._steps

    @cached_property
    def stretch(self) -> Stretch:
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
    def may_be_reversed_ahead(self) -> Expr:
        """Likewise, anywhere before the next station."""
        stretch = self.stretch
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
        place = stations.place + x.number(self.stretch.kink)
        is_falling = stations.next_of(stations.rising, 0) < stations.rising
        is_no_reaction = is_falling | (stations.place + self._steps < stations.reach.stop)
        is_within = is_no_reaction & (place > left.critical) & (place < right.critical)
        has_one = where(self._is_telling, self.stretch.needs_a_section, False)
        return where(has_one, self._with_its_case(place, is_within), "")
