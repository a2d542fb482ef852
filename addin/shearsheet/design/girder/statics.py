"""Whether a girder's shears can be the slopes of its moments. The limits are our own."""

from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr

# The least slip of a unit, feet for metres, puts the slope and the shear 3.3 times apart.
# An envelope, coarse stations, applied couples and an eccentric axial force all leave them closer than this.
STEEPEST, FLATTEST = 2.0, 0.4
_ABOVE_THE_LESSER = 1.5  # the most that a stretch's mean shear counts for, as a load may stand just past a station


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
