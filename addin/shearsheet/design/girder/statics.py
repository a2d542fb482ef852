"""What statics says of the length between two stations. Shear is the slope of the moment. The limits are our own."""

from typing import NamedTuple

from shearsheet.design.zones import STEPS, steps
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where

# The least slip of a unit, feet for metres, puts the slope and the shear 3.3 times apart.
# An envelope, coarse stations, applied couples and an eccentric axial force all leave them closer than this.
STEEPEST, FLATTEST = 2.0, 0.4
NO_SIGN, RISE = 0.01, 0.02  # of the greatest shear


class Stretch(NamedTuple):
    """From one station to the next of its case. The slopes are the shears, positive as the moment rises."""

    length: Expr  # in m or ft
    change: Expr  # of the moment
    first_slope: Expr
    second_slope: Expr
    greatest_shear: Expr  # of the whole girder

    @property
    def peak(self) -> Expr:
        """Where the shear changes its sign, the steps to the point at which the two slopes meet. Or empty text.

        A point load there fits the forces, and no load that is spread more widely gives a greater moment.
        """
        first, second = self.first_slope, self.second_slope
        turns = (first * second < 0) & (x.minimum(abs(first), abs(second)) > NO_SIGN * self.greatest_shear)
        distance = steps((self.change - second * self.length) / (first - second))
        return where(turns, where((distance > 1) & (distance < steps(self.length) - 1), distance, ""), "")

    @property
    def bow(self) -> Expr:
        """Four times the rise of the parabola above its chord, where the shears fit one, and otherwise 0."""
        misfit = self.change - (self.first_slope + self.second_slope) / 2 * self.length
        is_curve = abs(misfit) <= RISE * self.greatest_shear * self.length
        return where(is_curve, (self.first_slope - self.second_slope) * self.length / 2, 0)

    def rise_along_the_slopes(self, behind: Expr) -> Expr:
        """Of the moment, so many steps from the first station, where the stretch has a peak."""
        distance = behind / STEPS
        from_second = self.change - self.second_slope * (self.length - distance)
        return where(behind <= x.number(self.peak), self.first_slope * distance, from_second)


def cannot_belong_together(length: Expr, change: Expr, shears: tuple[Expr, Expr], when: Expr) -> Expr:
    """Whether the moments of the whole girder are far too steep or too flat for its shears. Each row gives a stretch.

    Totals pass over one odd row. The flat test takes the extremes, since half of an envelope may have no moment at all.
    """
    first, second = map(abs, shears)
    is_steep = rows.total(abs(change) - STEEPEST * length * x.maximum(first, second), when) > 0
    steady_shear = rows.greatest(x.minimum(first, second), when & (shears[0] * shears[1] > 0))
    return is_steep | (rows.greatest(abs(change) / length, when) < FLATTEST * steady_shear)
