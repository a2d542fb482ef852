"""The strength of the connection: the studs of each shear span, up to each point load, and how evenly they stand."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from shearsheet.codes.stud.connection import Connection
from shearsheet.design.stud_layout.entries import Entries
from shearsheet.design.stud_layout.girder import SAME_PLACE, Girder
from shearsheet.design.stud_layout.zones import ROUNDING, Drawn, Tally, Zone
from shearsheet.design.zones import STEPS, number_or, steps
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where
from shearsheet.expr.rows import Listed

CONNECTION, DEGREE, POINT_LOAD, DISTRIBUTION = "shear connection", "degree of connection", "point load", "distribution"
AS_PUBLISHED = 1 - 1e-4  # of a force. Examples count studs from rounded strengths, so 26.002 are 26


def force_to_transfer(*, degree: Expr, least_degree: Expr, sagging: Expr, hogging: Expr) -> Expr:
    """By the studs between a support and the peak."""
    return x.maximum(degree, least_degree) * sagging + hogging


class ShearSpan(NamedTuple):
    """From a support to the peak of its span, or to a point load."""

    support: Expr
    section: Expr
    force: Expr
    sagging: Expr  # in the slab at the peak, under full connection
    hogging: Expr  # at its support, and 0 at an end of the girder
    least_degree: Expr

    @property
    def start(self) -> Expr:
        return x.minimum(self.support, self.section)

    @property
    def end(self) -> Expr:
        return x.maximum(self.support, self.section)


class Count(NamedTuple):
    strength: Expr
    provided: Expr
    needed: Expr  # of studs like those provided


class Unevenness(NamedTuple):
    """Between a zone's end and the support of its shear span."""

    support: Expr
    place: Expr
    demand: Expr  # the strength that an even spacing of the studs needed would give
    strength: Expr


class Strength:
    """`slab_force` is a row's, and `resistances` are those of one stud in a row of one, of two and of more."""

    def __init__(self, entries: Entries, girder: Girder, drawn: Drawn, slab_force: Expr, resistances: list[Expr]):
        self._entries, self._girder, self._drawn, self._resistances = entries, girder, drawn, resistances
        self.shear_spans = list(self._shear_spans(slab_force))
        self._studs = Tally(drawn, lambda zone: zone.per_row)
        self._strength = Tally(drawn, lambda zone: zone.per_row * self.resistance(zone.per_row))

    def resistance(self, per_row: Expr) -> Expr:
        single, double, more = self._resistances
        return x.cases([(per_row > 2, more), (per_row > 1, double)], single)

    def _least_degree(self, code: Connection, span: Expr, shear_span: Expr, sagging: Expr) -> Expr:
        if code.least_degree is None:
            return x.lift(1)
        entering = self._entries.units.entering
        sizes = {"span": entering(span, "m"), "shear_span": entering(shear_span, "m")}
        return code.least_degree.value(self._entries.calc, **sizes, full_force=x.maximum(entering(sagging, "kN"), 1))

    def _shear_span(self, support: Expr, peak: Expr, span: Expr, slab_force: Expr) -> ShearSpan:
        girder = self._girder
        sagging = rows.greatest(slab_force, girder.is_peak & (girder.x == peak))
        hogging = rows.greatest(slab_force, girder.is_interior_support & (girder.x == support))
        least = self._entries.by_code(lambda code: self._least_degree(code, span, abs(peak - support), sagging))
        degree = self._entries.calc["degree"]
        force = force_to_transfer(degree=degree, least_degree=least, sagging=sagging, hogging=hogging)
        return ShearSpan(support, peak, force, sagging, hogging, least)

    def _shear_spans(self, slab_force: Expr) -> Iterator[ShearSpan]:
        for span in self._girder.spans:
            for support in (span.start, span.end):
                yield self._shear_span(support, where(span.exists, span.peak, span.end), span.length, slab_force)

    def _number_at(self, place: Expr) -> Expr:
        ends = Listed(number_or(steps(each.end), "") for each in self.shear_spans)
        return x.minimum(ends.count_below(steps(place)) + 1, len(self.shear_spans))

    def _shear_span_at(self, place: Expr) -> ShearSpan:
        by_field = zip(*self.shear_spans, strict=True)
        return ShearSpan(*(x.number(Listed(values).at(self._number_at(place))) for values in by_field))

    def count(self, span: ShearSpan) -> Count:
        strength, provided = (tally.between(span.start, span.end) for tally in (self._strength, self._studs))
        of_one = where(provided > 0, strength / provided, self._resistances[0])
        return Count(strength, provided, x.round_up(span.force * AS_PUBLISHED / of_one))

    @cached_property
    def to_load(self) -> ShearSpan:
        """For a row that is a point load. Unless its force is typed, the moment there is taken as the peak's."""
        whole, typed = self._shear_span_at(self._girder.x), self._entries.row["force"]
        force = where(x.is_number(typed), x.number(typed) + whole.hogging, whole.force)
        return whole._replace(section=self._girder.x, force=force)

    def _required_around(self, place: Expr) -> tuple[Expr, Expr, Expr, Expr]:
        """The marked stations on either side of a place, each with the share of the force that is due by then."""
        girder = self._girder
        marks = where(girder.is_support | girder.is_peak | girder.is_load, steps(girder.x), "")
        at_load = x.minimum(self.to_load.force / x.maximum(self._shear_span_at(girder.x).force, ROUNDING), 1)
        share = x.cases([(girder.is_support, 0), (girder.is_peak, 1)], at_load)
        before = x.clamp(rows.count_below(marks, steps(place)), 1, x.maximum(rows.count_numbers(marks) - 1, 1))
        left, right = (number_or(rows.nth_least(marks, number)) for number in (before, before + 1))
        at_left, at_right = (number_or(rows.look_up(share, marks, each)) for each in (left, right))
        return left / STEPS, at_left, x.maximum(right, left + 1) / STEPS, at_right

    def even_pitch(self, per_row: Expr) -> Expr:
        """The widest that gives the studs needed from a row's station to the next. 0 where none are."""
        place = self._girder.x + SAME_PLACE
        left, at_left, right, at_right = self._required_around(place)
        force = abs(at_right - at_left) * self._shear_span_at(place).force * AS_PUBLISHED
        row_count = x.round_up(force / (per_row * self.resistance(per_row)))
        return where(row_count > 0, self._entries.along(right - left) / row_count, 0)

    def unevenness(self, zone: Zone) -> Unevenness:
        """Studs and their demand are both straight between the ends of zones, so those are the places to look."""
        left, at_left, right, at_right = self._required_around(zone.end)
        span, single = self._shear_span_at(zone.end), self._resistances[0]
        due = (at_left + (at_right - at_left) * (zone.end - left) / (right - left)) * span.force * AS_PUBLISHED
        at_supports = Listed(self._strength.up_to(each.support) for each in self.shear_spans)
        strength = self._strength.up_to_ends[zone.number - 1] - x.number(at_supports.at(self._number_at(zone.end)))
        return Unevenness(span.support, zone.end, x.round_down(due / single) * single, abs(strength))
