"""What lies between the typed rows of forces, and the places there that need a check of their own."""

from functools import cached_property

from shearsheet.design.girder.chords import Chords
from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import ROUND_OFF, Meaning
from shearsheet.design.girder.statics import cannot_belong_together
from shearsheet.design.girder.stations import A_CASE, Stations, is_placed
from shearsheet.design.girder.stretch import NO_SIGN, RISE, Neighbour, Slopes, Stretch
from shearsheet.design.girder.supports import FAR, Supports
from shearsheet.design.girder.twins import with_sure_sides
from shearsheet.design.zones import LEFT, STEPS, number_or, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where

_ABOVE_THE_SHEAR = 1.1  # the most that a moment's slope may be, beside a support. Our limit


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
        self._meaning = meaning
        self._steps = stations.steps_to_next
        self.chords = Chords(stations, system)
        self.actions = with_sure_sides(stations, self.chords)

    @property
    def takes_the_other_shear(self) -> Expr:
        return abs(number_or(self.actions.V_Ed) - self._stations.shear) > ROUND_OFF

    @property
    def _shears(self) -> tuple[Expr, Expr]:
        """Of this row and the next."""
        return number_or(self.actions.V_Ed), self._stations.next_of(self.actions.V_Ed, 0)

    @property
    def has_a_slip(self) -> Expr:
        """Of the whole girder: whether its stations, shears and moments cannot belong together."""
        return cannot_belong_together(self._steps / STEPS, self.chords.change, self._shears, self.chords.is_telling)

    @cached_property
    def sign(self) -> Expr:
        """1 if the shear is positive where the moment rises, and -1 if the table has it the other way."""
        agreement = (self._shears[0] + self._shears[1]) * self.chords.change
        return where(rows.total(agreement, self.chords.is_telling) < 0, -1, 1)

    @property
    def slopes(self) -> Slopes:
        """Of the moment, at this row and at the next."""
        return Slopes(*(each * self.chords.downwards for each in self.stretch.slopes))

    @property
    def bow(self) -> Expr:
        return self.stretch.bow * self.chords.downwards

    @property
    def _extra_load(self) -> Expr:
        """The first and last stretches of a span have one neighbour, so the one beyond it counts too."""
        stations, (before, after) = self._stations, self.chords.neighbours

        def least_around(rate: Expr) -> Expr:
            beside = (
                where(neighbour.exists, x.number(rows.at(self.chords.if_telling(rate), row)), rate)
                for neighbour, row in ((before, stations.row_before), (after, stations.row_after))
            )
            return x.minimum(rate, *beside)

        own = abs(self._shears[1] - self._shears[0]) / self._steps
        least = where(before.exists & after.exists, least_around(own), least_around(least_around(own)))
        return (own - least) * self._steps

    @cached_property
    def stretch(self) -> Stretch:
        stations, (before, after), chord = self._stations, self.chords.neighbours, x.number(self.chords.slope)

        def is_level_at_midspan(beside: Neighbour, gravity: Expr) -> Expr:
            is_mirrored = abs(beside.chord + chord) <= NO_SIGN * stations.greatest_shear
            return where(beside.exists, (gravity == 0) & is_mirrored, False)

        is_overhang = (stations.place < self._supports.first) | (stations.place >= self._supports.last)
        is_level = is_level_at_midspan(before, stations.gravity) | is_level_at_midspan(after, self._next_gravity)
        return Stretch(
            length=self._steps / STEPS,
            chord=chord * self.chords.downwards,
            extra_load=self._extra_load,
            shears=Slopes(*(self.sign * self.chords.downwards * shear for shear in self._shears)),
            before=before._replace(chord=before.chord * self.chords.downwards),
            after=after._replace(chord=after.chord * self.chords.downwards),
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
        exceptions = where(self.chords.is_telling, where(test, "", case), "")
        return where(rows.count_numbers(exceptions) == 0, True, ~rows.any_has(exceptions, case))

    @property
    def may_be_reversed_ahead(self) -> Expr:
        """As `Chords.may_be_reversed`, but anywhere before the next station."""
        stretch, chord = self.stretch, x.number(self.chords.slope)
        against = (self.chords.runs_against(chord, each) for each in (self._stations.gravity, self._next_gravity))
        return where(self._stations.are_signed, 0, where(x.any_of([stretch.may_hide_a_peak, *against]), 1, 0))

    @property
    def lacks_shear(self) -> Expr:
        """Whether this row's shears are too small for its moments, as an envelope's greatest are at the far end."""
        greater = x.maximum(*map(abs, self._shears)) + RISE * self._stations.greatest_shear
        is_too_small = self.chords.is_outermost & (abs(x.number(self.chords.slope)) > _ABOVE_THE_SHEAR * greater)
        return where(self.chords.is_telling & self._meaning.may_lack_the_least_shears, is_too_small, False)

    @property
    def lacks_signs(self) -> Expr:
        """Whether this row's shears are sizes alone, in a table whose other cases have signs."""
        chord, (first, second) = x.number(self.chords.slope), self._shears
        against = x.minimum(*(-self.sign * shear * where(chord < 0, -1, 1) for shear in (first, second)))
        is_opposed = self.chords.is_outermost & (
            against > x.maximum(abs(chord) / 2, RISE * self._stations.greatest_shear)
        )
        is_never_negative = self._holds_in_its_case(x.minimum(first, second) >= 0)
        return where(
            self.chords.is_telling & self._stations.are_signed, where(is_opposed, is_never_negative, False), False
        )

    def _with_its_case(self, place: Expr, is_wanted: Expr) -> Expr:
        return where(is_wanted, x.number(self._stations.case_number) * A_CASE + position(place, LEFT), "")

    @cached_property
    def contraflexure(self) -> Expr:
        """Where this row's moment changes its sign before the next station, with its case, or empty text."""
        moment, (left, right) = self._stations.moment, self._ends
        change, bow = self.chords.change, where(self.chords.is_telling, self.bow, 0)
        # The root of the parabola, from its slopes at this row and at the root.
        first_slope = change + bow
        last_slope = where(change > 0, 1, -1) * x.sqrt(x.maximum(first_slope**2 + 4 * bow * moment, 0))
        place = self._stations.place + x.round_down(self._steps * -2 * moment / (first_slope + last_slope))
        is_within = (place > left.critical + left.depth) & (place < right.critical - right.depth)
        turns = where(is_placed() & (self._steps < FAR), moment * self.chords.next_moment < 0, False)
        return where(turns, self._with_its_case(place, is_within), "")

    @cached_property
    def point_load(self) -> Expr:
        """Where a load or a peak lies before the next station, with its case, or empty text."""
        stations, (left, right) = self._stations, self._ends
        place = stations.place + x.number(self.stretch.kink)
        is_falling = stations.next_of(stations.rising, 0) < stations.rising
        is_no_reaction = is_falling | (stations.place + self._steps < stations.reach.stop)
        is_within = is_no_reaction & (place > left.critical) & (place < right.critical)
        has_one = where(self.chords.is_telling, self.stretch.needs_a_section, False)
        return where(has_one, self._with_its_case(place, is_within), "")
