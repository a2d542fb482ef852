"""The forces at a position that has no row. They never reach across a support, or past the last station."""

from shearsheet.design.girder.between import Between
from shearsheet.design.girder.meaning import ROUND_OFF
from shearsheet.design.girder.stations import Actions, Stations
from shearsheet.design.girder.supports import Reach
from shearsheet.design.zones import STEPS, near, number_or, place_of, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, where


class Interpolation:
    """In the case with this number, and only `when` it is wanted. `reach` holds the position."""

    def __init__(
        self, stations: Stations, between: Between, system: str, *, case: Expr, at: Expr, reach: Reach, when: Expr
    ) -> None:
        self._between, self._are_signed = between, stations.are_signed
        lower, upper = stations.around(case, at, when)
        self._rows = lower.row, upper.row
        self.is_typed = (lower.position == at) | (upper.position == at)

        own_side = where(stations.are_signed, 1, 0)  # without signs, a row at a support stands for both its sides
        has_lower = lower.position >= position(reach.start, own_side)
        has_upper = (upper.position >= at) & (upper.position <= position(reach.stop, 1 - own_side))
        self._has_both = has_lower & has_upper
        self._behind = place_of(at) - place_of(lower.position)
        self._ahead = place_of(upper.position) - place_of(at)
        options = [
            (self._has_both, self._behind / (self._behind + self._ahead)),
            (has_lower & (self._behind <= near(system)), x.lift(0)),
            (has_upper & (self._ahead <= near(system)), x.lift(1)),
        ]
        self._share = x.cases(options, "")
        self.is_reached = x.is_number(self._share)

        self._shears, self._moments = self._at_both(between.actions.V_Ed), self._at_both(between.actions.M_Ed)
        is_within = self._has_both & (self._behind > 0) & (self._ahead > 0)
        self._has_a_stretch = is_within & x.all_of(map(x.is_number, (*self._shears, *self._moments)))

    def _at_both(self, value: Expr, blank: Value = "") -> tuple[Expr, Expr]:
        first, second = (where(x.is_number(row), number_or(rows.at(value, row), blank), "") for row in self._rows)
        return first, second

    def _of_stretch(self, value: Expr) -> Expr:
        """Or empty text."""
        return where(self._has_a_stretch, rows.at(self._between.chords.if_telling(value), self._rows[0]), "")

    def _along(self, first: Expr, second: Expr, bow: Value = 0) -> Expr:
        """A straight line or, with a bow, a parabola."""
        share = x.number(self._share)
        within = x.number(first) + share * (x.number(second) - x.number(first) + (1 - share) * bow)
        within = where(x.is_number(first) & x.is_number(second), within, "")
        return x.cases([(self._share == 0, first), (self._share == 1, second)], within)

    @property
    def has_a_margin(self) -> Expr:
        """For a point load."""
        return x.is_number(self._of_stretch(self._between.stretch.reaches[0]))

    @property
    def _shear(self) -> Expr:
        stretch, (first, second) = self._between.stretch, map(x.number, self._shears)
        first_reach, second_reach = (x.number(self._of_stretch(each)) for each in stretch.reaches)
        spread_share = x.number(self._of_stretch(stretch.spread_share))

        def still_to_come(reach: Expr, distance: Expr) -> Expr:
            """The greatest share of the shear's change that can be, at this distance from a station."""
            return x.minimum(reach / distance, 1 - spread_share * distance / (self._behind + self._ahead))

        from_first = second + (first - second) * still_to_come(first_reach, self._behind)
        from_second = first + (second - first) * still_to_come(second_reach, self._ahead)
        straight = self._along(*self._shears)
        return where(self.has_a_margin, _the_greatest(x.number(straight), from_first, from_second), straight)

    @property
    def _moment(self) -> Expr:
        between, (first, second) = self._between, map(x.number, self._moments)
        first_slope, second_slope = (x.number(self._of_stretch(each)) for each in between.slopes)
        kink = self._of_stretch(between.stretch.kink)
        from_first = first + first_slope * self._behind / STEPS
        from_second = second - second_slope * self._ahead / STEPS
        peaked = where(self._behind <= x.number(kink), from_first, from_second)
        spread = self._along(*self._moments, bow=number_or(self._of_stretch(between.bow)))
        straight = x.number(self._along(*self._moments))
        return where(x.is_number(kink), _the_greatest(straight, x.number(spread), peaked), spread)

    @property
    def _axial(self) -> Expr:
        """It may change at one point, so the greater tension counts all the way."""
        first, second = self._at_both(self._between.actions.N_Ed, blank=0)
        return where(self._has_both, x.maximum(x.number(first), x.number(second)), self._along(first, second))

    @property
    def actions(self) -> Actions:
        return Actions(self._shear, self._moment, self._axial)

    @property
    def may_be_reversed(self) -> Expr:
        """As in `Chords`."""
        ahead = self._between.chords.if_telling(self._between.may_be_reversed_ahead)
        return where(self._are_signed, 0, number_or(rows.at(ahead, self._rows[0])))


def _the_greatest(*values: Expr) -> Expr:
    """In size. All programs break a tie alike."""
    most, least = x.maximum(*values), x.minimum(*values)
    return where(most + least < -ROUND_OFF, least, most)
