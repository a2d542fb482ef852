"""What statics says of the length between two stations. Shear is the slope of the moment. The limits are our own."""

from typing import NamedTuple

from shearsheet.design.zones import STEPS, steps
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where

# The least slip of a unit, feet for metres, puts the slope and the shear 3.3 times apart.
# An envelope, coarse stations, applied couples and an eccentric axial force all leave them closer than this.
STEEPEST, FLATTEST = 2.0, 0.4
_ABOVE_THE_LESSER = 1.5  # the most that a stretch's mean shear counts for, as a load may stand just past a station
NO_SIGN, RISE, _LARGE_LOAD = 0.01, 0.02, 0.2  # of the greatest shear


class Stretch(NamedTuple):
    """From one station to the next of its case. The slopes are the shears, positive as the moment rises."""

    length: Expr  # in m or ft
    change: Expr  # of the moment
    first_slope: Expr
    second_slope: Expr
    greatest_shear: Expr  # of the whole girder

    @property
    def _fits_an_even_load(self) -> Expr:
        misfit = self.change - (self.first_slope + self.second_slope) / 2 * self.length
        return abs(misfit) <= RISE * self.greatest_shear * self.length

    @property
    def _has_a_peak(self) -> Expr:
        first, second = self.first_slope, self.second_slope
        return (first * second < 0) & (x.minimum(abs(first), abs(second)) > NO_SIGN * self.greatest_shear)

    @property
    def _load(self) -> Expr:
        return self.first_slope - self.second_slope

    @property
    def point_load(self) -> Expr:
        """The steps to where one would fit the forces, or empty text. That is where the two slopes meet.

        At a peak it is assumed even where an even load fits too, since no load that is spread gives a greater moment.
        """
        distance = steps((self.change - self.second_slope * self.length) / self._load)
        is_within = (distance > 1) & (distance < steps(self.length) - 1)
        is_possible = (abs(self._load) > NO_SIGN * self.greatest_shear) & (self._has_a_peak | ~self._fits_an_even_load)
        return where(is_possible, where(is_within, distance, ""), "")

    @property
    def needs_a_section(self) -> Expr:
        """At its point load."""
        is_large = abs(self._load) > _LARGE_LOAD * self.greatest_shear
        return x.is_number(self.point_load) & (self._has_a_peak | is_large)

    @property
    def bow(self) -> Expr:
        """Four times the rise of an even load's parabola above its chord, where that fits, and otherwise 0."""
        return where(self._fits_an_even_load, self._load * self.length / 2, 0)

    def is_before_the_load(self, behind: Expr) -> Expr:
        return behind <= x.number(self.point_load)

    def rise_along_the_slopes(self, behind: Expr) -> Expr:
        """Of the moment under the point load, so many steps from the first station."""
        distance = behind / STEPS
        from_second = self.change - self.second_slope * (self.length - distance)
        return where(self.is_before_the_load(behind), self.first_slope * distance, from_second)


def cannot_belong_together(length: Expr, change: Expr, shears: tuple[Expr, Expr], when: Expr) -> Expr:
    """Whether the moments of the whole girder are far too steep or too flat for its shears. Each row gives a stretch.

    Totals pass over one odd row. The flat test takes the extremes, since half of an envelope may have no moment at all.
    """
    first, second = map(abs, shears)
    is_steep = rows.total(abs(change) - STEEPEST * length * x.maximum(first, second), when) > 0
    mean_shear = x.minimum((first + second) / 2, _ABOVE_THE_LESSER * x.minimum(first, second))
    keeps_its_sign = shears[0] * shears[1] > 0
    steepest_slope = rows.greatest(abs(change) / length, when)
    is_flat = steepest_slope < FLATTEST * rows.greatest(mean_shear, when & keeps_its_sign)
    return is_steep | is_flat
