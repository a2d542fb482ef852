"""The studs as they are drawn: zones, each a whole number of spaces with one number of studs in a row."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from shearsheet.design.stud_layout.entries import ZONE_FIELDS, Entries, first_text, is_overruled
from shearsheet.design.stud_layout.girder import SAME_PLACE, Girder
from shearsheet.design.zones import LEFT, Zones, number_or, position, steps
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, Value, join, where
from shearsheet.expr.rows import Listed

ROUNDING = 1e-9
_END_ZONE = 0.2  # of the span


class Setting(NamedTuple):
    """What every zone is set out by, in the unit of a pitch."""

    step: Expr  # of a proposed pitch. With ribs across, it is their spacing
    has_ribs: Expr
    least_pitch: Expr
    closest: Expr  # the least pitch, rounded up to whole ribs or else to a size that can be set out


class Zone:
    """One that is not needed has no length. Where it has no pitch it takes the closest, so that what must fail does."""

    def __init__(self, entries: Entries, setting: Setting, number: int, start: Expr, end: Expr) -> None:
        self.number, self.start, self.end, self.exists = number, start, end, end > start
        self.typed = {field: entries.page[f"{field}{number}"] for field in ZONE_FIELDS}
        self.length = entries.along(end - start)
        self.per_row = where(self.exists, number_or(self.typed["n_row"], number_or(entries.page["n_row"], 1)), 0)
        self.has_studs = self.per_row > 0
        typed_pitch = number_or(self.typed["pitch"], number_or(entries.page["sl"]))
        self.lacks_pitch = self.has_studs & (typed_pitch <= 0)
        self.pitch = where(typed_pitch > 0, typed_pitch, setting.closest)

        slack = entries.along(x.lift(SAME_PLACE))
        within = x.round_down((self.length + slack) / self.pitch)
        covering = x.maximum(x.round_up((self.length - slack) / self.pitch), 1)
        # Spaces are made equal and closer, unless that would break the least pitch. Then some length is left over.
        is_crowded = self.length / covering * (1 + ROUNDING) < setting.least_pitch
        in_ribs = x.round_up(x.round_down((self.length + slack) / setting.step) * setting.step / self.pitch)
        self.ribless = setting.has_ribs & (in_ribs < 1)
        self.spaces = x.maximum(x.cases([(setting.has_ribs, in_ribs), (is_crowded, within)], covering), 1)
        is_whole = abs(self.spaces * self.pitch - self.length) <= slack
        self.share = where(is_whole, self.pitch, self.length / self.spaces)  # the length that a row stands for
        self.spacing = where(setting.has_ribs, self.pitch, x.minimum(self.pitch, self.share))  # as it is called out

    @property
    def gap(self) -> Expr:
        return where(self.has_studs, 0, self.length)


def _proposed_ends(girder: Girder, pitch_varies: Expr, count: int) -> Iterator[Expr]:
    """Three zones to a span where the shear sets the pitch, and otherwise one."""
    in_threes = [
        end
        for span in girder.spans
        for end in (span.start + _END_ZONE * span.length, span.end - _END_ZONE * span.length, span.end)
    ]
    singly = [span.end for span in girder.spans]
    for place in range(count):
        yield where(pitch_varies, *(ends[place] if place < len(ends) else girder.end for ends in (in_threes, singly)))


def _first_number(tests: Iterable[Expr], before: str, after: Value) -> Expr:
    """A sentence about the first zone whose test holds, or empty text."""
    numbers = Listed(where(test, number, "") for number, test in enumerate(tests, 1))
    return where(numbers.count > 0, join(before, x.show(x.number(numbers.nth_least(1))), after), "")


class Tally:
    """Something that each row adds to, such as the number of studs or their strength."""

    def __init__(self, drawn: "Drawn", in_a_row: Callable[[Zone], Expr]) -> None:
        self._drawn, zones = drawn, drawn.zones
        self._in_a_row = Listed(map(in_a_row, zones))
        self.up_to_ends = list(accumulate(in_a_row(zone) * zone.spaces for zone in zones))
        self._up_to_starts = Listed([0, *self.up_to_ends])

    def _of(self, number: Expr) -> tuple[Expr, Expr]:
        return x.number(self._up_to_starts.at(number)), x.number(self._in_a_row.at(number))

    def up_to(self, place: Expr) -> Expr:
        """From the girder's start, counting part of a space."""
        number = self._drawn.number_at(place)
        before, in_a_row = self._of(number)
        return before + in_a_row * self._drawn.spaces_before(place, number)

    def between(self, start: Expr, end: Expr) -> Expr:
        """Counting a row for each whole space."""
        drawn = self._drawn
        first, last = drawn.number_at(start + SAME_PLACE), drawn.number_at(end - SAME_PLACE)
        passed, reached = drawn.spaces_before(start, first), drawn.spaces_before(end, last)
        (before_first, in_first), (before_last, in_last) = self._of(first), self._of(last)
        across_zones = (before_last + in_last * x.round_down(reached)) - (before_first + in_first * x.round_up(passed))
        return where(first < last, across_zones, in_first * x.round_down(reached - passed))


class Drawn:
    def __init__(self, entries: Entries, girder: Girder, setting: Setting, pitch_varies: Expr) -> None:
        self._entries, self._girder, self._setting = entries, girder, setting
        self.zones: list[Zone] = []
        start = girder.start
        for number, proposed in enumerate(_proposed_ends(girder, pitch_varies, entries.room.zones), 1):
            end = number_or(entries.page[f"end{number}"], proposed)
            end = where(end > girder.end - SAME_PLACE, girder.end, where(end > start + SAME_PLACE, end, start))
            self.zones.append(Zone(entries, setting, number, start, end))
            start = end
        self._by_end = Zones([zone.end for zone in self.zones])
        self._first, self._last = girder.zones_bounded(self._by_end)

    def number_at(self, place: Expr) -> Expr:
        return self._by_end.number_at(position(steps(place), LEFT))

    def spaces_before(self, place: Expr, number: Expr) -> Expr:
        """Within the zone that has this number."""
        starts = Listed(zone.start for zone in self.zones)
        density = Listed(where(zone.exists, zone.spaces / (zone.end - zone.start), 0) for zone in self.zones)
        return (place - x.number(starts.at(number))) * x.number(density.at(number))

    def _beside(self, zone: Zone) -> list[Zone]:
        return [each for each in self.zones if abs(each.number - zone.number) == 1]

    def loading(self, zone: Zone) -> Expr:
        """The length whose shear flow a zone carries, over its own. Our rule: it takes half of a gap beside it."""
        ends = (self._girder.start, self._girder.end)
        gaps = (where((each.start > ends[0]) & (each.end < ends[1]), 0.5, 1) * each.gap for each in self._beside(zone))
        return where(zone.exists, 1 + x.total(gaps) / zone.length, 1)

    def studs_in(self, zone: Zone) -> Expr:
        """A row ends each space, and one begins the first. Where two zones share a row, it is the fuller."""
        before = self.zones[zone.number - 2].per_row if zone.number > 1 else 0
        return zone.per_row * zone.spaces + where(self._setting.has_ribs, 0, x.maximum(zone.per_row - before, 0))

    def bounds(self, zone: Zone) -> Expr:
        """Whether a row's station is checked with this zone."""
        return (self._first <= zone.number) & (self._last >= zone.number)

    def worst_at_station(self, value: Callable[[Zone], Value]) -> Expr:
        """The greatest among the zones that a row's station bounds."""
        return x.maximum(*(where(self.bounds(zone), value(zone), 0) for zone in self.zones))

    def lacks_pitch(self, first: Expr, last: Expr) -> Expr:
        """Whether any zone between these two numbers does."""
        counts = Listed([0, *accumulate(where(zone.lacks_pitch, 1, 0) for zone in self.zones)])
        return x.number(counts.at(last + 1)) > x.number(counts.at(first))

    @property
    def station_lacks_pitch(self) -> Expr:
        return self.lacks_pitch(self._first, self._last)

    @property
    def fault(self) -> Expr:
        """What is wrong with the zones that the designer has typed."""
        girder, setting, page = self._girder, self._setting, self._entries.page

        def is_misplaced(zone: Zone) -> Expr:
            is_beyond = number_or(zone.typed["end"], girder.end) > girder.end + SAME_PLACE
            return x.is_number(zone.typed["end"]) & (~zone.exists | is_beyond)

        def is_idle(zone: Zone) -> Expr:
            return ~zone.exists & (x.is_number(zone.typed["pitch"]) | x.is_number(zone.typed["n_row"]))

        def lacks_count(zone: Zone) -> Expr:
            is_blank = ~x.is_number(zone.typed["n_row"]) & ~x.is_number(page["n_row"])
            return zone.exists & (is_blank | (x.round_up(zone.per_row) > zone.per_row))

        def misses_ribs(zone: Zone) -> Expr:
            ribs = zone.pitch / setting.step
            return zone.has_studs & setting.has_ribs & ((abs(ribs - x.round_down(ribs + 0.5)) > 0.001) | zone.ribless)

        def is_split_gap(zone: Zone) -> Expr:
            return x.any_of(x.minimum(zone.gap, each.gap) > 0 for each in self._beside(zone)[-1:])

        lacks_sl = is_overruled(page["sl"], (where(zone.has_studs, zone.pitch, "") for zone in self.zones))
        return first_text(
            where(lacks_sl, "sl is one pitch throughout, but each zone has another. Clear sl, or the zones.", ""),
            _first_number(map(is_misplaced, self.zones), "end", " must lie past the zone's start, within the girder."),
            where(self.zones[-1].end < girder.end, "The last zone stops short of the girder's end.", ""),
            _first_number(map(is_idle, self.zones), "Zone ", " has a pitch or studs, but no length."),
            _first_number(map(lacks_count, self.zones), "n_row is needed, as a whole number, for zone ", "."),
            _first_number(
                map(misses_ribs, self.zones), "Zone ",
                " must hold a rib, and its pitch must be a whole number of rib spacings, which step gives.",
            ),
            _first_number(map(is_split_gap, self.zones), "Zone ", " and the next are one gap. Enter it as one zone."),
        )  # fmt: skip
