"""What statics says of the length between two stations of one case. The limits are our own.

Shear is the slope of the moment. Both have the signs of loads that act downwards, so the moment is concave.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from shearsheet.design.girder.meaning import ROUND_OFF
from shearsheet.design.zones import steps
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, where

NO_SIGN, RISE, _LARGE_LOAD = 0.01, 0.02, 0.2  # of the greatest shear


class Neighbour(NamedTuple):
    """The stretch before or after, within the span. Its figures mean nothing unless it `exists`."""

    exists: Expr
    length: Expr
    chord: Expr


class Slopes(NamedTuple):
    """Of the moment, at the two ends of a stretch."""

    first: Expr
    second: Expr


@dataclass(frozen=True)
class Stretch:
    length: Expr  # in m or ft
    chord: Expr  # the mean slope of the moment
    extra_load: Expr  # beyond what the stretches near it carry on such a length
    shears: Slopes  # their sizes alone, unless they `are_signed`
    before: Neighbour
    after: Neighbour
    are_signed: Expr
    greatest_shear: Expr  # of the whole girder
    cannot_peak: Expr  # since it is part of an overhang, or ends where the moment is level at midspan
    holds_in_its_case: Callable[[Expr], Expr]  # whether a test is true of every stretch of this one's case

    @property
    def _no_slope(self) -> Expr:
        return NO_SIGN * self.greatest_shear

    @property
    def _slack(self) -> Expr:
        return RISE * self.greatest_shear

    @cached_property
    def has_more_load(self) -> Expr:
        """That may stand at one point, anywhere between the stations."""
        return self.extra_load > self._slack

    def _fit_an_even_load(self, slopes: Slopes) -> Expr:
        return abs(self.chord - (slopes.first + slopes.second) / 2) <= self._slack

    @property
    def _shears_along_the_chord(self) -> Slopes:
        way = where(self.chord < -ROUND_OFF, -1, 1)
        return Slopes(way * abs(self.shears.first), way * abs(self.shears.second))

    @cached_property
    def may_hide_a_peak(self) -> Expr:
        """For shears with no signs: the moment rises before the stretch and falls after it."""
        rises = where(self.before.exists, self.before.chord > self._no_slope, True)
        falls = where(self.after.exists, self.after.chord < -self._no_slope, True)
        is_even = ~self.has_more_load & self._fit_an_even_load(self._shears_along_the_chord)
        return where(self.are_signed, False, rises & falls & ~self.cannot_peak & ~is_even)

    @cached_property
    def _signed_shears(self) -> Slopes:
        around_a_peak = Slopes(abs(self.shears.first), -abs(self.shears.second))
        return Slopes(*(
            x.cases([(self.are_signed, as_typed), (self.may_hide_a_peak, at_a_peak)], along)
            for as_typed, at_a_peak, along in zip(self.shears, around_a_peak, self._shears_along_the_chord, strict=True)
        ))  # fmt: skip

    @cached_property
    def _shears_are_slopes(self) -> Expr:
        """Those of an envelope are not, since they do not act with its moments."""
        first, second = self._signed_shears
        misfit = abs(self.chord - (first + second) / 2)
        return self.holds_in_its_case(misfit <= abs(first - second) / 2 + self._no_slope)

    @cached_property
    def _slopes_from_the_moments(self) -> Slopes:
        """The moment's bend at a station is shared with the stretch beside it, but for what a point load may cause."""

        def bend(beside: Neighbour, shear: Expr, way: int) -> Expr:
            whole = x.maximum(way * (where(beside.exists, beside.chord, shear) - self.chord), 0)
            share = whole * self.length / (self.length + beside.length) + where(self.has_more_load, self.extra_load, 0)
            return where(beside.exists & ~self.may_hide_a_peak, x.minimum(share, whole), whole)

        first, second = self._signed_shears
        return Slopes(self.chord + bend(self.before, first, 1), self.chord - bend(self.after, second, -1))

    @cached_property
    def slopes(self) -> Slopes:
        pairs = zip(self._signed_shears, self._slopes_from_the_moments, strict=True)
        return Slopes(*(where(self._shears_are_slopes, *pair) for pair in pairs))

    @property
    def _load(self) -> Expr:
        return self.slopes.first - self.slopes.second

    @cached_property
    def _is_evenly_loaded(self) -> Expr:
        return self._shears_are_slopes & ~self.has_more_load & self._fit_an_even_load(self.slopes)

    @cached_property
    def _has_a_peak(self) -> Expr:
        first, second = self.slopes
        return (first * second < 0) & (x.minimum(abs(first), abs(second)) > self._no_slope)

    @cached_property
    def _steps_to_the_meeting(self) -> Expr:
        return steps((self.chord - self.slopes.second) * self.length / self._load)

    @cached_property
    def kink(self) -> Expr:
        """The steps to where the two slopes meet, or empty text. No spread load gives a greater moment than one there.

        At a peak it is assumed even where an even load fits too.
        """
        distance = self._steps_to_the_meeting
        is_within = (distance > 1) & (distance < steps(self.length) - 1)
        is_possible = (abs(self._load) > self._no_slope) & (self._has_a_peak | ~self._is_evenly_loaded)
        return where(is_possible, where(is_within, distance, ""), "")

    @cached_property
    def has_a_point_load(self) -> Expr:
        """Or may have. Equal loads in each stretch show only in moments that do not fit an even load."""
        is_uneven = self._shears_are_slopes & ~self._is_evenly_loaded
        return self.has_more_load | is_uneven

    @property
    def _place_their_load(self) -> Expr:
        """Shears with no signs may be an envelope's even where they pass for slopes."""
        return self.are_signed & self._shears_are_slopes

    @property
    def reaches(self) -> tuple[Expr, Expr]:
        """The steps for which each station's shear may hold in full, or empty text where there is no point load.

        Farther on, a greater shear would not leave room for the change of the moment.
        """
        whole = steps(self.length)
        to_the_load = x.clamp(self._steps_to_the_meeting, 0, whole)
        first, second = (
            where(self.has_a_point_load, where(self._place_their_load, each, whole), "")
            for each in (to_the_load, whole - to_the_load)
        )
        return first, second

    @property
    def spread_share(self) -> Expr:
        """Of the change in the shear, the part that is no point load's. 0 where the `reaches` are enough."""
        is_known = self.has_more_load & ~self._place_their_load & ~self.may_hide_a_peak
        return where(is_known, 1 - self.extra_load / abs(self.shears.first - self.shears.second), 0)

    @property
    def needs_a_section(self) -> Expr:
        """At its kink."""
        is_large = self.has_a_point_load & (abs(self._load) > _LARGE_LOAD * self.greatest_shear)
        return x.is_number(self.kink) & (self._has_a_peak | self.has_more_load | is_large)

    @property
    def bow(self) -> Expr:
        """Four times the rise of an even load's parabola above its chord."""
        by_the_moments = self._slopes_from_the_moments.first - self._slopes_from_the_moments.second
        spread = x.maximum(abs(self.shears.first - self.shears.second) - self.extra_load, 0)
        load = x.cases([(self._is_evenly_loaded, self._load), (self.has_more_load, spread)], by_the_moments)
        return load * self.length / 2
