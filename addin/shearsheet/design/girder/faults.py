"""What can be wrong with a girder's description. Each fault has its test, its words and the cell at fault."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from shearsheet.calculation import guards
from shearsheet.calculation.inputs import Input, allowed
from shearsheet.calculation.units import Units, size_of
from shearsheet.design.girder import description
from shearsheet.design.girder.description import OTHER, TO, key_of
from shearsheet.design.girder.ends import End
from shearsheet.design.girder.section import Section
from shearsheet.design.girder.steel import Steel
from shearsheet.design.girder.supports import Supports
from shearsheet.design.zones import STEPS, number_or, steps
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, Value, where

_MOST_PRESTRESS = 0.8  # of fpu, after losses. Our limit
_STEEPEST_HARP = 30  # degrees. Our limit
_FROM_TENDONS = ("A_ps", "rho_p", "fpo", "fpe", "Vp", "sigma_p", "duct")


class Fault(NamedTuple):
    test: Expr
    words: Value
    key: str


def _is_used(record: Mapping[str, Expr]) -> Expr:
    return x.any_of(~x.is_blank(cell) for cell in record.values())


class _Faults:
    def __init__(self, supports: Supports, section: Section, steel: Steel, ends: tuple[End, End]) -> None:
        self.least_depth = x.minimum(*(end.own_depth for end in ends))
        self.supports, self.section, self.steel, self.system = supports, section, steel, steel.system

    def of_cells(
        self, label: str, record: Mapping[str, Expr], items: Mapping[str, Input], used: Value
    ) -> Iterator[Fault]:
        units = Units.named_in(self.system)
        for key, cell in record.items():
            item = items[key]
            is_wrong = guards.is_impossible(item, cell, units)
            is_lacking = x.FALSE if item.omitted else x.is_blank(cell) & used
            yield Fault(is_wrong | is_lacking, f"{label}: {key} must be {allowed(item, self.system)}.", cell.data)

    def is_off_the_girder(self, cell: Expr) -> Expr:
        return x.is_number(cell) & self.supports.is_off_the_girder(steps(number_or(cell)))

    def of_supports(self) -> Iterator[Fault]:
        supports = self.supports
        for cells, item in ((supports.cells, description.SUPPORT), (supports.end_cells, description.END)):
            for number, cell in enumerate(cells, 1):
                yield from self.of_cells(f"{item.name.capitalize()} {number}", {"x": cell}, {"x": item}, False)
        first = key_of("support", 1)
        yield Fault(supports.have_repeats, "Two supports stand at one station.", first)
        is_beyond = supports.are_given & ((supports.first < supports.left_end) | (supports.last > supports.right_end))
        yield Fault(is_beyond, "A support lies beyond the girder's ends.", first)
        advice = "The girder has no length. Give two supports or, for a cantilever, one support and both ends."
        yield Fault(supports.right_end <= supports.left_end, advice, first)

    def of_prestress(self, label: str, record: Mapping[str, Expr]) -> Fault:
        is_too_high = number_or(record["fpe"]) > _MOST_PRESTRESS * number_or(record["fpu"])
        return Fault(is_too_high, f"{label}: fpe is above {_MOST_PRESTRESS:g} fpu.", record["fpe"].data)

    def of_strands(self) -> Iterator[Fault]:
        half = (self.supports.right_end - self.supports.left_end) / 2 / STEPS
        to_height = 1000 * size_of("m", self.system) / size_of("mm", self.system)
        for number, record in enumerate(self.steel.strands, 1):
            label, harp = f"Strand group {number}", record["harp"]
            yield from self.of_cells(label, record, description.STRAND_INPUTS, _is_used(record))
            yield self.of_prestress(label, record)
            yield Fault(
                x.is_number(harp) != x.is_number(record["y_end"]), f"{label}: give both y_end and harp.", harp.data
            )
            for cell, key in ((harp, "harp"), (record["debond"], "debond")):
                yield Fault(
                    number_or(cell) > half + 1 / STEPS, f"{label}: {key} is more than half the girder.", cell.data
                )
            rise, most = (
                abs(number_or(record["y_end"]) - number_or(record["y"])),
                math.tan(math.radians(_STEEPEST_HARP)),
            )
            is_steep = x.is_number(harp) & (rise > most * to_height * number_or(harp))
            yield Fault(is_steep, f"{label} is harped at more than {_STEEPEST_HARP} degrees.", harp.data)
            at_an_end = number_or(record["y_end"], number_or(record["y"]))
            is_outside = (self.least_depth > 0) & (at_an_end > self.least_depth)
            yield Fault(is_outside, f"{label} lies above the girder's own top at an end.", record["y"].data)

    def of_tendons(self) -> Iterator[Fault]:
        for number, (record, points) in enumerate(zip(self.steel.tendons, self.steel.profiles, strict=True), 1):
            label, is_used = f"Tendon {number}", _is_used(record) | _is_used(points[0])
            yield from self.of_cells(label, record, description.POST_TENSIONED_INPUTS, is_used)
            yield self.of_prestress(label, record)
            yield Fault(
                is_used & ~x.is_number(points[1]["x"]), f"{label} needs two points or more.", points[1]["x"].data
            )
            items = {axis: item._replace(omitted="") for axis, item in description.POINT_INPUTS.items()}
            for place, point in enumerate(points, 1):
                yield from self.of_cells(f"{label}, point {place}", point, items, _is_used(point))
                yield Fault(
                    self.is_off_the_girder(point["x"]),
                    f"{label}, point {place}, lies beyond the girder's ends.",
                    point["x"].data,
                )
            for place, (before, own) in enumerate(pairwise(each["x"] for each in points), 2):
                is_in_order = x.is_number(before) & (steps(number_or(own)) > steps(number_or(before)))
                yield Fault(x.is_number(own) & ~is_in_order, f"{label}, point {place}, is out of order.", own.data)

    def of_bars(self) -> Iterator[Fault]:
        for number, record in enumerate(self.steel.bars, 1):
            label, start, end = f"Bar group {number}", record["start"], record["end"]
            yield from self.of_cells(label, record, description.BAR_INPUTS, _is_used(record))
            yield Fault(
                x.is_number(end) & (number_or(end) <= number_or(start)), f"{label} must end past its start.", end.data
            )
            is_off = self.is_off_the_girder(start) | self.is_off_the_girder(end)
            yield Fault(is_off, f"{label} runs beyond the girder's ends.", start.data)

    def of_zones(self) -> Iterator[Fault]:
        section, supports, first = self.section, self.supports, key_of("zone", 1, TO.name)
        for number, record in enumerate(section.records, 1):
            yield from self.of_cells(f"Zone {number}", {TO.name: record[TO.name]}, {TO.name: TO}, _is_used(record))
        order = section.zones.order_fault(supports.left_end, TO.name)
        reach = where(supports.are_given, section.zones.reach_fault(supports.right_end, self.system), "")
        yield from (Fault(words != "", words, first) for words in (order, reach))
        for number, heading in enumerate(section.headings, 1):
            key = key_of(OTHER, number)
            is_filled = x.any_of(~x.is_blank(record[key]) for record in section.records)
            is_known = x.any_of(column == number for column in section.column_of.values())
            advice = " is not the symbol of an input that may vary, or heads two columns."
            words = where(
                heading == "", "A column of the zones has no heading.", x.join("The zones' heading ", heading, advice)
            )
            yield Fault((is_filled | (heading != "")) & ~is_known, words, key)

    def of_typed_steel(self) -> Iterator[Fault]:
        typed = self.section.is_typed
        for key in _FROM_TENDONS:
            yield Fault(self.steel.has_tendons & typed(key), f"{key} follows from the tendons. Leave it blank.", key)
        has_typed_steel = x.any_of(map(typed, ("A_s", "rho_l", "A_ps", "rho_p")))
        is_idle = self.steel.is_described & typed("d") & ~has_typed_steel
        yield Fault(is_idle, "d follows from the tendons and bars. Leave it blank.", "d")


def faults_of(supports: Supports, section: Section, steel: Steel, ends: tuple[End, End]) -> list[Fault]:
    """The first that applies is the one to report."""
    faults = _Faults(supports, section, steel, ends)
    kinds = (
        faults.of_supports,
        faults.of_strands,
        faults.of_tendons,
        faults.of_bars,
        faults.of_zones,
        faults.of_typed_steel,
    )
    return [fault for kind in kinds for fault in kind()]
