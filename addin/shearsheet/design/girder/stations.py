"""The typed rows of forces: their order within each case, their sides, and what lies between two of them."""

from functools import cached_property
from typing import NamedTuple

from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import Meaning
from shearsheet.design.girder.supports import FAR, Supports
from shearsheet.design.zones import LEFT, RIGHT, STEPS, WIDEST_GAP, near, number_or, place_of, position, steps
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, argument, where
from shearsheet.expr.rows import as_typed, row_input

# Rows are put in order by whole numbers, each made of several that do not overlap.
_A_CASE = 10 * FAR
_A_STATION, _A_SHEAR = 1e10, 1e4
_SHEAR_STEPS, _MOMENT_STEPS = 1e5, 1e3
_A_SPAN, _MOMENT_DIGITS = 4e9, 1e3
# Our limits, as shares of the greatest shear or moment.
_NO_SIGN, _RISE, _COUPLE = 0.01, 0.02, 0.1


class Actions(NamedTuple):
    """Raw cells, with sagging positive."""

    V_Ed: Expr
    M_Ed: Expr
    N_Ed: Expr


def is_placed() -> Expr:
    cell = row_input("x")
    return where(x.is_number(cell) & ~x.is_logical(cell), abs(x.number(cell)) < FAR / 2000, False)


def typed_place() -> Expr:
    """In steps, or empty text."""
    return where(is_placed(), steps(x.number(row_input("x"))), "")


def _if_placed(value: Value) -> Expr:
    return where(is_placed(), value, "")


class Stations:
    def __init__(self, meaning: Meaning, supports: Supports, ends: tuple[End, End], system: str) -> None:
        self._supports, self._ends, self._near = supports, ends, near(system)
        axial = where(x.is_blank(meaning.axial), as_typed(argument("N_Ed")), meaning.axial)
        self.actions = Actions(meaning.shear, meaning.moment, axial)
        self._shear, self._moment = number_or(meaning.shear), number_or(meaning.moment)
        self.greatest_shear = rows.greatest(abs(self._shear))
        self._greatest_moment = rows.greatest(abs(self._moment))
        self.case_number = _if_placed(rows.first_with(x.key(row_input("case"))))
        self.cases = rows.without_repeats(self.case_number)

        support = supports.support_near(x.number(typed_place()))
        self._is_at_support = x.is_number(support)
        self.place = number_or(support, x.number(typed_place()))
        is_first, is_last = (self._is_at_support & (self.place == end.support) & ~end.is_free for end in ends)
        self._is_between_spans = self._is_at_support & ~is_first & ~is_last
        self._usual_side = where(is_first | (self.place <= supports.left_end), RIGHT, LEFT)
        self._gravity = where(
            self._is_between_spans, 0, supports.reach_at(position(self.place, self._usual_side)).gravity(self.place)
        )

        # Programs differ on the sign of shear, and a table made by hand may have none.
        least = x.minimum(rows.greatest(self._shear), -rows.least(self._shear))
        self.are_signed = least > _NO_SIGN * self.greatest_shear
        self.sign = where(rows.total(self._shear * self._gravity, is_placed()) < 0, -1, 1)
        self._rising = where(self.are_signed, self.sign * self._shear, abs(self._shear) * self._gravity)

    @cached_property
    def _station(self) -> Expr:
        return _if_placed(x.number(self.case_number) * _A_CASE + position(self.place, LEFT))

    @cached_property
    def _order(self) -> Expr:
        """Of two rows at one station, the left comes first: the shear jumps up at a support, and down under a load."""

        def share(value: Expr, greatest: Expr, count: float) -> Expr:
            return x.round_down((1 + value / x.maximum(greatest, 1e-9)) * count)

        jump = share(where(self._is_at_support, self._rising, -self._rising), self.greatest_shear, _SHEAR_STEPS)
        tie_break = share(self._moment, self._greatest_moment, _MOMENT_STEPS)
        return _if_placed(x.number(rows.rank(self._station)) * _A_STATION + jump * _A_SHEAR + tie_break)

    @cached_property
    def _next_row(self) -> Expr:
        return rows.position_of(self._order, rows.next_above(self._order))

    def _next(self, value: Expr, otherwise: Value) -> Expr:
        return where(x.is_number(self._next_row), number_or(rows.at(value, self._next_row)), otherwise)

    @cached_property
    def _steps_to_next(self) -> Expr:
        """Far more than any girder's length, at the last row of a case."""
        return (self._next(self._station, x.number(self._station) + _A_CASE) - x.number(self._station)) / 2

    @cached_property
    def _follows_another(self) -> Expr:
        return x.number(rows.rank(self._order)) > x.number(rows.rank(self._station))

    @cached_property
    def position(self) -> Expr:
        """Or empty text. A lone row at an inner support is on the side that its sign says."""
        options = [
            (self._follows_another, RIGHT),
            (self._steps_to_next == 0, LEFT),
            (self._is_between_spans & (self._rising > 0), RIGHT),
        ]
        return _if_placed(position(self.place, x.cases(options, self._usual_side)))

    @cached_property
    def _key(self) -> Expr:
        return _if_placed(x.number(self.case_number) * _A_CASE + x.number(self.position))

    @property
    def is_before_a_gap(self) -> Expr:
        """Whether the next station of this row's case is too far away."""
        length, (left, right) = self._steps_to_next, self._ends
        reach = self._supports.reach_at(position(self.place + x.round_down(length / 2), LEFT))
        is_checked = (self.place + length > left.critical) & (self.place < right.critical)
        return where(
            is_placed() & (length < FAR), is_checked & (length > WIDEST_GAP * reach.length + self._near), False
        )

    @property
    def is_of_two_cases(self) -> Expr:
        """Whether this row and another at its station cannot be the two sides of a load or a support."""
        is_paired, in_span = self._steps_to_next == 0, ~self._is_at_support
        moment_jumps = abs(self._next(self.actions.M_Ed, 0) - self._moment) > _COUPLE * self._greatest_moment
        shear_jumps = abs(self._next(self.actions.V_Ed, 0) - self._shear) > _RISE * self.greatest_shear
        then_rises = self._next(self._rising, 0) - self._rising > _RISE * self.greatest_shear
        doubts = [
            is_paired & in_span & moment_jumps,
            is_paired & self._is_between_spans & ~self.are_signed & shear_jumps,
            self._follows_another & in_span & (self._steps_to_next < FAR) & then_rises,
        ]
        return where(is_placed(), x.any_of(doubts), False)

    @cached_property
    def contraflexure(self) -> Expr:
        """Where this row's moment changes its sign before the next station, with its case, or empty text."""
        following, (left, right) = self._next(self.actions.M_Ed, 0), self._ends
        place = self.place + x.round_down(self._steps_to_next * self._moment / (self._moment - following))
        is_within = (place > left.critical + left.depth) & (place < right.critical - right.depth)
        turns = where(is_placed() & (self._steps_to_next < FAR), self._moment * following < 0, False)
        return where(turns, where(is_within, x.number(self.case_number) * _A_CASE + position(place, LEFT), ""), "")

    def nth_contraflexure(self, number: Expr) -> tuple[Expr, Expr]:
        """The number of its case, and its position."""
        key = x.number(rows.nth_least(self.contraflexure, number))
        case = x.round_down(key / _A_CASE + 0.5)
        return case, key - case * _A_CASE

    def greatest_moment_in(self, span: Expr, hogging: Expr) -> Expr:
        """Of that sign, in the span with this number."""
        own_span = self._supports.reach_at(x.number(self.position)).number
        key = _if_placed(own_span * _A_SPAN + x.round_up(x.clamp(self._moment, -1e6, 1e6) * _MOMENT_DIGITS))
        before = rows.count_below(key, (span + where(hogging, -0.5, 0.5)) * _A_SPAN)
        found = rows.nth_least(key, before + where(hogging, 1, 0))
        moment = abs(x.number(found) - span * _A_SPAN) / _MOMENT_DIGITS
        return where(x.is_number(found), where(moment <= 1e6, moment, ""), "")

    def between(self, case: Expr, at: Expr, when: Expr) -> "Interpolation":
        """At a position, in the case with this number. It never reaches across a support, or past the last station.

        The search through the rows is slow, so it is made only `when` it is wanted.
        """
        wanted, reach = case * _A_CASE + at, self._supports.reach_at(at)
        before = where(when, rows.count_below(self._station, wanted), 0)
        orders = (where(when, rows.nth_least(self._order, before + step), "") for step in (0, 1))
        neighbours = [rows.position_of(self._order, order) for order in orders]
        lower, upper = (
            where(x.is_number(row), number_or(rows.at(self._key, row)) - case * _A_CASE, -_A_CASE) for row in neighbours
        )
        own_side = where(self.are_signed, 1, 0)  # without signs, a row at a support stands for both its sides
        has_lower = lower >= position(reach.start, own_side)
        has_upper = (upper >= at) & (upper <= position(reach.stop, 1 - own_side))
        behind, ahead = place_of(at) - place_of(lower), place_of(upper) - place_of(at)
        options = [
            (has_lower & has_upper, behind / (behind + ahead)),
            (has_lower & (behind <= self._near), x.lift(0)),
            (has_upper & (ahead <= self._near), x.lift(1)),
        ]
        share = x.cases(options, "")

        def beside(value: Expr, blank: Value = "") -> tuple[Expr, Expr]:
            first, second = (where(x.is_number(row), number_or(rows.at(value, row), blank), "") for row in neighbours)
            return first, second

        def interpolated(first: Expr, second: Expr, bow: Value = 0) -> Expr:
            along = x.number(share)
            within = x.number(first) + along * (x.number(second) - x.number(first) + (1 - along) * bow)
            within = where(x.is_number(first) & x.is_number(second), within, "")
            return x.cases([(share == 0, first), (share == 1, second)], within)

        # Where the shears are the slope of the moment, it follows their curve. A straight line would miss its crest.
        moments, length = beside(self.actions.M_Ed), (behind + ahead) / STEPS
        first_slope, second_slope = map(x.number, beside(self._rising, 0))
        misfit = x.number(moments[1]) - x.number(moments[0]) - (first_slope + second_slope) / 2 * length
        is_curve = abs(misfit) <= _RISE * self.greatest_shear * length
        return Interpolation(
            is_reached=x.is_number(share),
            is_typed=(lower == at) | (upper == at),
            actions=Actions(
                V_Ed=interpolated(*beside(self.actions.V_Ed)),
                M_Ed=interpolated(*moments, bow=where(is_curve, (first_slope - second_slope) * length / 2, 0)),
                N_Ed=interpolated(*beside(self.actions.N_Ed, 0)),
            ),
        )


class Interpolation(NamedTuple):
    is_reached: Expr
    is_typed: Expr  # a typed row stands at that very position
    actions: Actions
