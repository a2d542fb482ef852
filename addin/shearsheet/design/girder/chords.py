"""The straight lines between the moments of one case, and what they show without the help of its shears."""

from functools import cached_property

from shearsheet.design.girder.stations import Stations, is_placed
from shearsheet.design.girder.stretch import NO_SIGN, Neighbour
from shearsheet.design.girder.supports import FAR
from shearsheet.design.zones import STEPS, near
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where


class Chords:
    """A row's chord runs to the next. It `is_telling` if the row has its forces, and the next is not too close."""

    def __init__(self, stations: Stations, system: str) -> None:
        self._stations, self._steps = stations, stations.steps_to_next
        self.next_moment = stations.next_of(stations.actions.M_Ed, 0)
        self.change = self.next_moment - stations.moment
        has_forces = x.is_number(stations.actions.V_Ed) & x.is_number(stations.actions.M_Ed)
        self.is_telling = where(is_placed(), has_forces & (self._steps > near(system)) & (self._steps < FAR), False)

    def if_telling(self, value: Expr) -> Expr:
        return where(self.is_telling, value, "")

    @cached_property
    def slope(self) -> Expr:
        return self.if_telling(self.change / self._steps * STEPS)

    @cached_property
    def neighbours(self) -> tuple[Neighbour, Neighbour]:
        stations = self._stations

        def neighbour(row: Expr, is_in_the_span: Expr) -> Neighbour:
            chord, length = rows.at(self.slope, row), x.number(rows.at(self._steps, row)) / STEPS
            return Neighbour(where(is_in_the_span, x.is_number(chord), False), length, x.number(chord))

        goes_on = stations.next_of(where(stations.is_at_support, 1, 0), 1) == 0
        return neighbour(stations.row_before, ~stations.is_at_support), neighbour(stations.row_after, goes_on)

    @cached_property
    def downwards(self) -> Expr:
        """1, or -1 where the moment's slope grows, as it does under loads that act upwards."""
        first, last = (where(each.exists, each.chord, x.number(self.slope)) for each in self.neighbours)
        return where(last - first > NO_SIGN * self._stations.greatest_shear, -1, 1)

    def runs_against(self, chord: Expr, gravity: Expr) -> Expr:
        return chord * gravity < -NO_SIGN * self._stations.greatest_shear

    @property
    def may_be_reversed(self) -> Expr:
        """1 or 0: whether this row's shear has no sign, and the moments do not bear out that of an even load."""
        (behind, _), gravity = self.neighbours, self._stations.gravity
        before = where(behind.exists, self.runs_against(behind.chord, gravity), False)
        after = where(self.is_telling, self.runs_against(x.number(self.slope), gravity), False)
        return where(self._stations.are_signed, 0, where(before | after, 1, 0))

    @property
    def is_outermost(self) -> Expr:
        """Whether the moment rises from a support, or falls to one."""
        (before, after), chord = self.neighbours, x.number(self.slope)
        return where(chord > 0, ~before.exists, ~after.exists)
