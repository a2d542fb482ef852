"""The typed rows of forces: their order within each case, their sides, and what lies between two of them."""

from functools import cached_property
from typing import NamedTuple

from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import ROUND_OFF, Meaning
from shearsheet.design.girder.statics import NO_SIGN, RISE, Stretch, cannot_belong_together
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
_COUPLE = 0.1  # of the greatest moment. Our limit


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
        self._reach = supports.reach_at(position(self.place, self._usual_side))
        self._gravity = where(self._is_between_spans, 0, self._reach.gravity(self.place))

        # Programs differ on the sign of shear, and a table made by hand may have none.
        least = x.minimum(rows.greatest(self._shear), -rows.least(self._shear))
        self.are_signed = least > NO_SIGN * self.greatest_shear
        self.sign = where(rows.total(self._shear * self._gravity, is_placed()) < 0, -1, 1)
        self._rising = where(self.are_signed, self.sign * self._shear, abs(self._shear) * self._gravity)
        self._downwards = meaning.gravity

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
        shear_jumps = abs(self._next(self.actions.V_Ed, 0) - self._shear) > RISE * self.greatest_shear
        then_rises = self._next(self._rising, 0) - self._rising > RISE * self.greatest_shear
        doubts = [
            is_paired & in_span & moment_jumps,
            is_paired & self._is_between_spans & ~self.are_signed & shear_jumps,
            self._follows_another & in_span & (self._steps_to_next < FAR) & then_rises,
        ]
        return where(is_placed(), x.any_of(doubts), False)

    @property
    def has_a_slip(self) -> Expr:
        """Of the whole girder: whether its stations, shears and moments cannot belong together."""
        length, following = self._steps_to_next, self._next(self.actions.V_Ed, 0)
        has_both = x.is_number(self.actions.V_Ed) & x.is_number(self.actions.M_Ed)
        is_telling = where(is_placed(), has_both & (length > self._near) & (length < FAR), False)
        return cannot_belong_together(length / STEPS, self._moment_change, (self._shear, following), is_telling)

    @cached_property
    def _moment_change(self) -> Expr:
        return self._next(self.actions.M_Ed, 0) - self._moment

    def _with_its_case(self, place: Expr, is_wanted: Expr) -> Expr:
        return where(is_wanted, x.number(self.case_number) * _A_CASE + position(place, LEFT), "")

    @cached_property
    def contraflexure(self) -> Expr:
        """Where this row's moment changes its sign before the next station, with its case, or empty text."""
        following, (left, right) = self._next(self.actions.M_Ed, 0), self._ends
        place = self.place + x.round_down(self._steps_to_next * self._moment / (self._moment - following))
        is_within = (place > left.critical + left.depth) & (place < right.critical - right.depth)
        turns = where(is_placed() & (self._steps_to_next < FAR), self._moment * following < 0, False)
        return where(turns, self._with_its_case(place, is_within), "")

    def _stretch(self, length: Expr, change: Expr, first_rising: Expr, second_rising: Expr) -> Stretch:
        slopes = (first_rising * self._downwards, second_rising * self._downwards)
        return Stretch(length / STEPS, change, *slopes, self.greatest_shear)

    @cached_property
    def point_load(self) -> Expr:
        """Where a load or a peak lies before the next station, with its case, on the side with the greater shear."""
        length, following, (left, right) = self._steps_to_next, self._next(self._rising, 0), self._ends
        stretch = self._stretch(length, self._moment_change, self._rising, following)
        is_greater_after = abs(following) - abs(self._rising) > ROUND_OFF  # so that all programs break a tie alike
        place = self.place + x.number(stretch.point_load) + where(is_greater_after, 1, 0)
        is_no_reaction = (following < self._rising) | (self.place + length < self._reach.stop)
        is_within = is_no_reaction & (place > left.critical) & (place < right.critical)
        has_one = where(is_placed() & (length > 0) & (length < FAR), stretch.needs_a_section, False)
        return where(has_one, self._with_its_case(place, is_within), "")

    @staticmethod
    def case_and_position(key: Expr) -> tuple[Expr, Expr]:
        """Of a point of contraflexure or a point load."""
        case = x.round_down(key / _A_CASE + 0.5)
        return case, key - case * _A_CASE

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

        shears, moments = beside(self.actions.V_Ed), beside(self.actions.M_Ed)
        change = x.number(moments[1]) - x.number(moments[0])
        stretch = self._stretch(behind + ahead, change, *map(x.number, beside(self._rising, 0)))
        has_forces = has_lower & has_upper & x.all_of(map(x.is_number, (*shears, *moments)))
        has_a_load = where(has_forces, x.is_number(stretch.point_load), False)

        def the_greater(if_spread: Expr, under_the_load: Expr) -> Expr:
            is_greater = where(has_a_load, abs(under_the_load) > abs(x.number(if_spread)), False)
            return where(is_greater, under_the_load, if_spread)

        stepped_shear = x.number(where(stretch.is_before_the_load(behind), *shears))
        peaked_moment = x.number(moments[0]) + stretch.rise_along_the_slopes(behind)
        return Interpolation(
            is_reached=x.is_number(share),
            is_typed=(lower == at) | (upper == at),
            actions=Actions(
                V_Ed=the_greater(interpolated(*shears), stepped_shear),
                M_Ed=the_greater(interpolated(*moments, bow=stretch.bow), peaked_moment),
                N_Ed=interpolated(*beside(self.actions.N_Ed, 0)),
            ),
        )


class Interpolation(NamedTuple):
    is_reached: Expr
    is_typed: Expr  # a typed row stands at that very position
    actions: Actions
