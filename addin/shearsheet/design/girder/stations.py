"""The typed rows of forces: their order within each case, and the side of its station on which each stands."""

from functools import cached_property
from typing import NamedTuple

from shearsheet.design.girder.ends import End
from shearsheet.design.girder.meaning import Meaning
from shearsheet.design.girder.stretch import NO_SIGN, RISE
from shearsheet.design.girder.supports import FAR, Supports
from shearsheet.design.zones import LEFT, RIGHT, WIDEST_GAP, near, number_or, position, steps
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, argument, where
from shearsheet.expr.rows import as_typed, row_input

# Rows are put in order by whole numbers, each made of several that do not overlap.
A_CASE = 10 * FAR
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
        is_never_blank = (rows.count(is_placed() & x.is_blank(meaning.axial)) == 0) & (rows.count(is_placed()) > 0)
        self.overrule_the_axial_force = is_never_blank & (number_or(argument("N_Ed")) != 0)
        self.actions = Actions(meaning.shear, meaning.moment, axial)
        self.shear, self.moment = number_or(meaning.shear), number_or(meaning.moment)
        self.greatest_shear = rows.greatest(abs(self.shear))
        self._greatest_moment = rows.greatest(abs(self.moment))
        self.case_number = _if_placed(rows.first_with(x.key(row_input("case"))))
        self.cases = rows.without_repeats(self.case_number)

        support = supports.support_near(x.number(typed_place()))
        self.is_at_support = x.is_number(support)
        self.place = number_or(support, x.number(typed_place()))
        is_first, is_last = (self.is_at_support & (self.place == end.support) & ~end.is_free for end in ends)
        self._is_between_spans = self.is_at_support & ~is_first & ~is_last
        self._usual_side = where(is_first | (self.place <= supports.left_end), RIGHT, LEFT)
        self.reach = supports.reach_at(position(self.place, self._usual_side))
        self.gravity = where(self._is_between_spans, 0, self.reach.gravity(self.place))

        # Programs differ on the sign of shear, and a table made by hand may have none.
        least = x.minimum(rows.greatest(self.shear), -rows.least(self.shear))
        self.are_signed = least > NO_SIGN * self.greatest_shear
        usual_sign = where(rows.total(self.shear * self.gravity, is_placed()) < 0, -1, 1)
        self.rising = where(self.are_signed, usual_sign * self.shear, abs(self.shear) * self.gravity)

    @cached_property
    def _station(self) -> Expr:
        return _if_placed(x.number(self.case_number) * A_CASE + position(self.place, LEFT))

    @cached_property
    def _order(self) -> Expr:
        """Of two rows at one station, the left comes first: the shear jumps up at a support, and down under a load."""

        def share(value: Expr, greatest: Expr, count: float) -> Expr:
            return x.round_down((1 + value / x.maximum(greatest, 1e-9)) * count)

        has_no_side = ~self.are_signed & (self.gravity == 0)  # but each needs its own place in the order
        rising = where(has_no_side, abs(self.shear), self.rising)
        jump = share(where(self.is_at_support, rising, -rising), self.greatest_shear, _SHEAR_STEPS)
        tie_break = share(self.moment, self._greatest_moment, _MOMENT_STEPS)
        return _if_placed(x.number(rows.rank(self._station)) * _A_STATION + jump * _A_SHEAR + tie_break)

    @cached_property
    def row_after(self) -> Expr:
        return rows.position_of(rows.rank(self._order), rows.next_rank(self._order))

    @cached_property
    def row_before(self) -> Expr:
        return rows.position_of(rows.next_rank(self._order), rows.rank(self._order))

    def next_of(self, value: Expr, otherwise: Value) -> Expr:
        return where(x.is_number(self.row_after), number_or(rows.at(value, self.row_after)), otherwise)

    @cached_property
    def steps_to_next(self) -> Expr:
        """Far more than any girder's length, at the last row of a case."""
        return (self.next_of(self._station, x.number(self._station) + A_CASE) - x.number(self._station)) / 2

    @cached_property
    def follows_another(self) -> Expr:
        return x.number(rows.rank(self._order)) > x.number(rows.rank(self._station))

    @cached_property
    def position(self) -> Expr:
        """Or empty text. A lone row at an inner support is on the side that its sign says."""
        options = [
            (self.follows_another, RIGHT),
            (self.steps_to_next == 0, LEFT),
            (self._is_between_spans & (self.rising > 0), RIGHT),
        ]
        return _if_placed(position(self.place, x.cases(options, self._usual_side)))

    @cached_property
    def _key(self) -> Expr:
        return _if_placed(x.number(self.case_number) * A_CASE + x.number(self.position))

    @property
    def is_before_a_gap(self) -> Expr:
        """Whether the next station of this row's case is too far away."""
        length, (left, right) = self.steps_to_next, self._ends
        reach = self._supports.reach_at(position(self.place + x.round_down(length / 2), LEFT))
        is_checked = (self.place + length > left.critical) & (self.place < right.critical)
        return where(
            is_placed() & (length < FAR), is_checked & (length > WIDEST_GAP * reach.length + self._near), False
        )

    @property
    def is_of_two_cases(self) -> Expr:
        """Whether this row and another at its station cannot be the two sides of a load or a support."""
        is_paired, in_span = self.steps_to_next == 0, ~self.is_at_support
        moment_jumps = abs(self.next_of(self.actions.M_Ed, 0) - self.moment) > _COUPLE * self._greatest_moment
        then_rises = self.next_of(self.rising, 0) - self.rising > RISE * self.greatest_shear
        doubts = [
            is_paired & in_span & moment_jumps,
            self.follows_another & in_span & (self.steps_to_next < FAR) & then_rises,
        ]
        return where(is_placed(), x.any_of(doubts), False)

    def around(self, case: Expr, at: Expr, when: Expr) -> tuple["Found", "Found"]:
        """The rows before and after a position. The search is slow, so it is made only `when` it is wanted."""
        start = case * A_CASE
        count_before = where(when, rows.count_below(self._station, start + at), 0)

        def found(number: Expr) -> Found:
            row = rows.position_of(self._order, where(when, rows.nth_least(self._order, number), ""))
            return Found(row, where(x.is_number(row), number_or(rows.at(self._key, row)) - start, -A_CASE))

        return found(count_before), found(count_before + 1)


class Found(NamedTuple):
    row: Expr  # for `rows.at`, or an error value
    position: Expr  # far off the girder, unless the row is of the case that was asked for
