"""Which section each row checks: its own station or, in a row that is empty, a place where the girder changes."""

from functools import cached_property

from shearsheet.calculation.units import label_of
from shearsheet.design.girder.between import Between, case_and_position
from shearsheet.design.girder.ends import End
from shearsheet.design.girder.interpolation import Interpolation
from shearsheet.design.girder.stations import Actions, Stations, is_placed
from shearsheet.design.girder.supports import Supports
from shearsheet.design.zones import LEFT, RIGHT, STEPS, WIDEST_GAP, Zones, number_or, place_of, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, Value, join, where
from shearsheet.expr.rows import ROW_NUMBER, Listed, in_any_row, row_input

NO_SUPPORTS = "Missing coverage: needs supports."
_A_SLIP = (
    "Missing coverage: the shears and the moments cannot belong together, since the slope of the moment is far from "
    "the shear. Check their columns and units, and those of the stations."
)
_A_SPAN, _MOMENT_DIGITS = 4e9, 1e3  # a span and a moment make one whole number


def case_label(cell: Expr) -> Expr:
    """As text, whatever was typed."""
    return where(
        x.is_error(cell) | x.is_logical(cell), "", where(x.is_number(cell), x.trim(x.show(x.number(cell))), cell)
    )


def located(station: Expr, case: Expr, system: str) -> Expr:
    """Such as "x = 12 ft, case Strength I"."""
    place = where(
        x.is_number(station), join("x = ", x.show(x.number(station)), f" {label_of('m', system)}"), "a station"
    )
    return join(place, where(case == "", "", join(", case ", case)))


class Sections:
    """`changes` are the positions at which the steel changes, of which any may be empty text."""

    def __init__(
        self, stations: Stations, between: Between, supports: Supports, ends: tuple[End, End], zones: Zones,
        changes: list[Expr], is_sound: Expr, system: str,
    ) -> None:  # fmt: skip
        self._stations, self._supports, self._ends, self._system = stations, supports, ends, system
        self._between = between
        left, right = ends

        def if_within(at: Expr, first: Expr, last: Expr) -> Expr:
            return where(x.is_number(at), where((x.number(at) >= first) & (x.number(at) <= last), at, ""), "")

        # Without supports the checks reach as far as the stations do.
        first = where(supports.are_given, left.edge, rows.least(stations.position))
        last = where(supports.are_given, right.edge, rows.greatest(stations.position))
        # A zone that ends between a bearing and its critical section is checked with that section's forces.
        first_zoned = where(left.is_simple, position(left.support, RIGHT), first)
        last_zoned = where(right.is_simple, position(right.support, LEFT), last)
        of_zones = (
            where(x.is_number(end), position(x.number(end), side), "") for end in zones.ends for side in (LEFT, RIGHT)
        )
        wanted = Listed([
            *(where(supports.are_given, edge, "") for edge in (first, last)),
            *(if_within(at, first, last) for at in (*supports.positions(x.maximum(left.depth, right.depth)), *changes)),
            *(if_within(at, first_zoned, last_zoned) for at in of_zones),
        ]).without_repeats()  # fmt: skip
        case_count = rows.count_numbers(stations.cases)
        for_every_case = wanted.count * case_count
        # Where a case's moment changes its sign, the other face is in tension. An eighth of a depth away, it has.
        turns = where(supports.are_given, rows.count_numbers(between.contraflexure), 0)
        loads = where(supports.are_given, rows.count_numbers(between.point_load), 0)
        self.rows_wanted = where(is_sound, for_every_case + 2 * turns + loads, 0)

        self.is_typed = in_any_row(where(is_placed(), 1, 0)) != ""
        spare = where(self.is_typed, "", ROW_NUMBER)
        self._rows_spare = rows.count_numbers(spare)
        turn = where(self.is_typed, -1, rows.count_below(spare, ROW_NUMBER))
        self._has_turn = (turn >= 0) & (turn < self.rows_wanted)
        lap = x.round_down(turn / x.maximum(case_count, 1))
        # Past the places that every case has come two rows for each contraflexure, and then one for each point load.
        further = turn - for_every_case
        load_number = further - 2 * turns + 1
        of_turn = rows.nth_least(between.contraflexure, x.round_down(further / 2) + 1)
        key = x.number(where(load_number > 0, rows.nth_least(between.point_load, load_number), of_turn))
        its_case, its_position = case_and_position(key)
        way = x.cases([(load_number > 0, 0), (further > 2 * x.round_down(further / 2), 1)], -1)
        beside = position(x.round_down(left.depth / 8) * way, LEFT)
        listed_case = x.number(rows.nth_least(stations.cases, turn - lap * case_count + 1))
        self._wanted = where(
            self._has_turn, where(further < 0, x.number(wanted.nth_least(lap + 1)), its_position + beside), 0
        )
        self._case = where(self._has_turn, where(further < 0, listed_case, its_case), 0)
        at = x.clamp(self._wanted, first, last)
        self._found = Interpolation(
            stations, between, system, case=self._case, at=at, reach=supports.reach_at(at), when=self._has_turn
        )
        self._limits = first, last

    @cached_property
    def is_left_out(self) -> Expr:
        """In a typed row: whether it lies beyond a critical section, which stands for it."""
        at, (left, right) = x.number(self._stations.position), self._ends
        is_sound = x.all_of(x.is_number(cell) | x.is_blank(cell) for cell in self._stations.actions)
        is_beyond = ((at < left.edge) | (at > right.edge)) & ~self._supports.is_off_the_girder(place_of(at))
        has_shear = x.is_number(self._stations.actions.V_Ed)
        return where(is_placed(), self._supports.are_given & is_beyond & is_sound & has_shear, False)

    @cached_property
    def task(self) -> Expr:
        """The position that this row checks, or empty text."""
        own = in_any_row(where(self.is_left_out, "", number_or(self._stations.position)))
        first, last = self._limits
        is_checked_already = self._found.is_typed & (self._wanted >= first) & (self._wanted <= last)
        added = where(self._has_turn, where(self._found.is_reached & ~is_checked_already, self._wanted, ""), "")
        return where(self.is_typed, own, added)

    def _either(self, typed: Expr, added: Value) -> Expr:
        return rows.taken(where(self.is_typed, in_any_row(typed), added), self.task)

    @cached_property
    def position(self) -> Expr:
        return x.number(rows.taken(self.task, self.task))

    @cached_property
    def station(self) -> Expr:
        """As typed, if it was."""
        return self._either(row_input("x"), place_of(self._wanted) / STEPS)

    @cached_property
    def _case_added(self) -> Expr:
        return where(self._has_turn, rows.at(case_label(rows.as_typed(row_input("case"))), self._case), "")

    @cached_property
    def case(self) -> Expr:
        return self._either(case_label(rows.as_typed(row_input("case"))), self._case_added)

    @cached_property
    def actions(self) -> Actions:
        return Actions(*map(self._either, self._between.actions, self._found.actions))

    @cached_property
    def may_be_reversed(self) -> Expr:
        return self._either(self._between.chords.may_be_reversed, self._found.may_be_reversed)

    @cached_property
    def has_a_margin(self) -> Expr:
        """1 or 0: whether the forces allow for a point load between two stations."""
        return self._either(x.lift(0), where(self._found.has_a_margin, 1, 0))

    def greatest_moment_in(self, span: Expr, hogging: Expr) -> Expr:
        """Of that sign, among the sections that are checked in the span with this number."""
        own_moment = x.round_up(x.clamp(number_or(self.actions.M_Ed), -1e6, 1e6) * _MOMENT_DIGITS)
        key = self._supports.reach_at(self.position).number * _A_SPAN + own_moment

        def greatest(number: int, is_hogging: bool) -> Expr:
            before = rows.count_below(key, (number + (-0.5 if is_hogging else 0.5)) * _A_SPAN)
            found = rows.nth_least(key, before + is_hogging)
            moment = abs(x.number(found) - number * _A_SPAN) / _MOMENT_DIGITS
            return where(x.is_number(found), where(moment <= 1e6, moment, ""), "")

        numbers = range(len(self._supports.cells) + 1)
        of_each = Listed(greatest(number, is_hogging) for number in numbers for is_hogging in (False, True))
        return of_each.at(2 * span + where(hogging, 2, 1))

    @cached_property
    def side(self) -> Expr:
        """ "left" or "right" where both sides of the place are checked, and otherwise empty text."""
        is_right = self.position > 2 * place_of(self.position)
        has_twin = rows.any_has(self.task, self.position + where(is_right, -1, 1))
        return where(has_twin, where(is_right, "right", "left"), "")

    @property
    def what(self) -> Expr:
        """In any row: words for a section that is interpolated, and for a station that is left out."""
        side = in_any_row(self.side)
        added = join(
            where(self._found.has_a_margin, "Upper bound", "Interpolated"),
            where(self._case_added == "", "", join(": ", self._case_added)),
        )
        if_checked = where(self._between.takes_the_other_shear, "The greater shear", "As typed")
        typed = in_any_row(where(self.is_left_out, "See the critical section", if_checked))
        return join(
            where(self.is_typed, typed, where(x.is_number(self.task), added, "")),
            where(side == "", "", join(", ", side)),
        )

    @cached_property
    def _missed(self) -> Expr:
        return where(self._has_turn, where(self._found.is_reached, "", self._wanted), "")

    @cached_property
    def _gaps(self) -> list[tuple[Expr, Expr, Expr]]:
        """Each kind of gap in the coverage: whether there is one, its station, and the words for it."""
        stations = self._stations

        def typed(when: Expr, before: str, after: str) -> tuple[Expr, Expr, Expr]:
            place = where(when, stations.place, "")
            station = rows.least(place) / STEPS
            case = rows.look_up(case_label(rows.as_typed(row_input("case"))), place, rows.least(place))
            return rows.count_numbers(place) > 0, station, join(before, located(station, case, self._system), after)

        first_missed = where(
            rows.least(self._missed) <= self._limits[0], rows.least(self._missed), rows.greatest(self._missed)
        )
        missed = place_of(first_missed) / STEPS
        where_missed = located(missed, rows.look_up(self._case_added, self._missed, first_missed), self._system)
        lacking = self.rows_wanted - self._rows_spare
        return [
            (~self._supports.are_given, x.EMPTY, x.lift(NO_SUPPORTS)),
            (
                lacking > 0,
                x.EMPTY,
                join(
                    "Missing coverage: the sheet needs ",
                    x.show(lacking),
                    " more empty rows, to check each place where the girder changes.",
                ),
            ),
            (
                rows.count_numbers(self._missed) > 0,
                missed,
                join(
                    "Missing coverage: the stations do not reach ",
                    where_missed,
                    ", which must be checked. Give forces at or on both sides of it, within its span. "
                    "An inner support needs a row for each side.",
                ),
            ),
            typed(
                stations.is_before_a_gap,
                "Missing coverage: after ",
                f", the next station is more than {WIDEST_GAP:g} of the span away.",
            ),
            typed(
                stations.is_of_two_cases,
                "Missing coverage: the rows at ",
                ", are not the two sides of one load. Give each case its own name, and shears their signs.",
            ),
            (self._between.has_a_slip, x.EMPTY, x.lift(_A_SLIP)),
            typed(
                self._between.lacks_signs,
                "Missing coverage: the shears at ",
                ", seem to have no signs, while other cases have them. Give signs to all, or to none.",
            ),
            typed(
                self._between.lacks_shear,
                "Missing coverage: after ",
                ", the shears are too small for the moments. If they are an envelope's greatest, give its least too. "
                "If they act with the moments, set concurrent to yes.",
            ),
        ]

    @cached_property
    def gap(self) -> Expr:
        """Why the rows do not cover the whole girder, or empty text."""
        return x.cases([(is_open, words) for is_open, _, words in self._gaps], "")

    @property
    def gap_station(self) -> Expr:
        return x.cases([(is_open, station) for is_open, station, _ in self._gaps], "")
