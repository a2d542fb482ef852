"""Two rows of one case at one station, which are the two sides of a support or a load.

They are put in order as for gravity. Where the other stations do not bear that out, both take the greater shear.
"""

from shearsheet.design.girder.chords import Chords
from shearsheet.design.girder.meaning import ROUND_OFF
from shearsheet.design.girder.stations import Actions, Stations, is_placed
from shearsheet.design.girder.stretch import NO_SIGN
from shearsheet.design.zones import number_or
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where


def with_sure_sides(stations: Stations, chords: Chords) -> Actions:
    """The actions with which each typed row is checked."""
    twin = where(stations.follows_another, stations.row_before, stations.row_after)

    def of_twin(value: Expr) -> Expr:
        return x.number(rows.at(value, twin))

    # The shear at the next station on this row's own side, if its case has one.
    outer = where(stations.follows_another, stations.row_after, stations.row_before)
    is_of_its_case = number_or(rows.at(stations.case_number, outer)) == stations.case_number
    outer_shear = where(is_of_its_case, x.number(rows.at(stations.shear, outer)), stations.shear)

    jump, outer_jump = stations.shear - of_twin(stations.shear), outer_shear - of_twin(outer_shear)
    is_crossed = (abs(jump) > NO_SIGN * stations.greatest_shear) & (jump * outer_jump < -ROUND_OFF)
    may_be_reversed = chords.may_be_reversed + of_twin(chords.may_be_reversed) > 0
    is_in_doubt = where(stations.are_signed, is_crossed, (stations.gravity == 0) | may_be_reversed)

    has_a_twin = (stations.follows_another | (stations.steps_to_next == 0)) & x.is_number(stations.actions.V_Ed)
    takes_the_greater = where(is_placed(), where(has_a_twin, is_in_doubt, False), False)
    greater = x.maximum(abs(stations.shear), abs(of_twin(stations.shear))) * where(outer_shear < 0, -1, 1)
    return stations.actions._replace(V_Ed=where(takes_the_greater, greater, stations.actions.V_Ed))
