"""Whether a table's stations, shears and moments can belong together. The limits here are our own."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from shearsheet.design.girder.statics import FLATTEST, STEEPEST
from shearsheet.tables.forces.rows import Entry, grouped

_GROSS = 8  # a factor that is a slip even where it is not the same along the girder
_SCATTER, _AGREEING = 1.5, 0.6  # most lengths must be within this factor of the median, as a slip would have them
_TELLING_SHEAR = 0.25  # of the greatest. Where there is less, the shear may change sign between stations
# With one station there is only M / V, a length, which means nothing where either is close to zero.
_LONGEST_ARM, _LEAST_SHEAR = 500, 20


def slip_in(rows: Sequence[Entry]) -> str:
    """What is wrong with the rows of one girder, or nothing. Its cases are taken together, by their extremes."""
    numeric = (row for row in rows if all(type(row.get(key)) is float for key in ("x", "V_Ed", "M_Ed")))
    stations = grouped(numeric, "x")
    shears = {x: max(abs(row["V_Ed"]) for row in here) for x, here in stations.items()}
    sagging = {x: max(row["M_Ed"] for row in here) for x, here in stations.items()}
    hogging = {x: min(row["M_Ed"] for row in here) for x, here in stations.items()}
    greatest_shear = max(shears.values(), default=0)
    greatest_moment = max(map(abs, (*sagging.values(), *hogging.values())), default=0)
    if len(stations) == 1 and greatest_shear > _LEAST_SHEAR and greatest_moment > _LONGEST_ARM * greatest_shear:
        return f"the moment is the shear at an arm of {greatest_moment / greatest_shear:,.0f}"

    # The extremes of stations that have different cases cannot be compared.
    cases = {x: {row.get("case") for row in here} for x, here in stations.items()}
    ratios = []
    for left, right in (pair for pair in pairwise(sorted(stations)) if cases[pair[0]] == cases[pair[1]]):
        shear = (shears[left] + shears[right]) / 2
        change = max(abs(moments[right] - moments[left]) for moments in (sagging, hogging))
        if change and shear > _TELLING_SHEAR * greatest_shear:
            ratios.append(change / (right - left) / shear)
    if not ratios:
        return ""
    usual = median(ratios)
    agreeing = sum(usual / _SCATTER <= ratio <= usual * _SCATTER for ratio in ratios)
    is_steady = agreeing > max(1, _AGREEING * len(ratios))
    # Rough figures typed by hand can have too flat a moment, but not one that is also too small for the girder.
    is_small = greatest_moment < greatest_shear * (max(stations) - min(stations)) / 4
    too_steep = usual > (STEEPEST if is_steady else _GROSS)
    too_flat = is_small and usual < (FLATTEST if is_steady else 1 / _GROSS)
    return f"the slope of the moment is {usual:.3g} times the shear" if too_steep or too_flat else ""
