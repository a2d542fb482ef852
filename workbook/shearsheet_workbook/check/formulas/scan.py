"""Finds a user's own formulas that call our functions, and those that go on from their results."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping
from contextlib import suppress

from openpyxl.formula.tokenizer import Token

from shearsheet.functions.registry import FUNCTIONS
from shearsheet_workbook.check.formulas.references import Address, Area, References, filled_by
from shearsheet_workbook.check.formulas.syntax import UncheckableError, called_name, tokens_of, words
from shearsheet_workbook.read.saved import Place, SavedBook, SavedSheet

_MODEL_NAME = re.compile("SS_(UHPC|STUD)_")  # a coefficient, or a step inside a function
_SMALL_RANGE = 64


def _names_that_call(book: SavedBook) -> set[str]:
    """Our functions, and every defined name that leads to one."""
    definitions = [*book.names.items(), *(pair for sheet in book.sheets for pair in sheet.names.items())]
    callers = {*FUNCTIONS, *(name for name, _ in definitions if _MODEL_NAME.match(name))}
    uses = [(name, words(text)) for name, text in definitions if name not in callers]
    while more := {name for name, used in uses if name not in callers and not used.isdisjoint(callers)}:
        callers |= more
    return callers


def _areas_read(references: References, sheet: SavedSheet, place: Place) -> Iterator[Area]:
    """Those that can be told without evaluating the formula."""
    followed = set()
    with suppress(UncheckableError):
        pending = list(tokens_of(sheet.cells[place].formula))
        while pending:
            token = pending.pop()
            text = token.value.removeprefix("@") if token.subtype == Token.RANGE else called_name(token)
            if text and text not in followed and (token.type != Token.FUNC or references.definition(text, sheet)):
                followed.add(text)
                with suppress(UncheckableError):
                    target = references.resolve(text, sheet, place)
                    if isinstance(target, Area):
                        yield target
                    else:
                        pending += target


def formulas_to_check(references: References, ours: Mapping[str, Container[Place]]) -> list[Address]:
    """`ours` holds, by sheet, the cells of our own sheets. They are left out, but what reads them is not."""
    calling = _names_that_call(references.book)
    found: dict[Address, bool] = {
        (sheet.title, place): not calling.isdisjoint(words(cell.formula))
        for sheet in references.book.sheets
        for accounted in [ours.get(sheet.title, ())]
        for place in sheet.cells
        if place not in accounted and (cell := sheet.cells[place]).formula
    }
    results = [address for address, calls in found.items() if calls]
    if not results and not ours:
        return []

    readers: dict[Address, list[Address]] = defaultdict(list)
    range_readers: dict[str, dict[Area, list[Address]]] = defaultdict(lambda: defaultdict(list))
    for address in [address for address, calls in found.items() if not calls]:
        for area in _areas_read(references, references.sheets[address[0]], address[1]):
            if area.size > _SMALL_RANGE:
                range_readers[area.title][area].append(address)
                continue
            for place in area.places():
                readers[area.title, place].append(address)

    def reach(title: str, places: Collection[Place]) -> None:
        ranges = range_readers[title]
        reached = [reader for place in places for reader in readers.get((title, place), ())]
        for area in [area for area in ranges if any(map(area.holds, places))]:
            reached += ranges.pop(area)
        for reader in reached:
            if not found[reader]:
                found[reader] = True
                results.append(reader)

    for title, places in ours.items() if readers or range_readers else ():
        reach(title, [place for place in references.sheets[title].cells if place in places])
    while results:
        title, place = results.pop()
        reach(title, list(filled_by(references.sheets[title], place).places()))
    return [address for address, is_reached in found.items() if is_reached]
