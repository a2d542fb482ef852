"""The text of a formula, without the differences that spreadsheet programs make when they save it."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from shearsheet.tables.files.xlsx.records import Place, column_number

_CONSTANT_TOLERANCE = 1e-13  # a program may keep only 15 digits of a number in a formula

_TEXT = r'"[^"]*(?:""[^"]*)*"'
_QUOTED = re.compile(f"({_TEXT})")
_ADDIN_PREFIX = re.compile(
    r"(?:_XLUDF\.|(?:'(?:[^']|'')*\.XLAM?'|\b[\w.]+\.XLAM?|\[\d+\])!)(?=UHPC_|STUD_|SS_)", re.IGNORECASE
)
_NOISE = ("_XLFN.", "_XLUDF.", "_XLPM.", "[0]!", "$", "'")
_NUMBER = re.compile(r"(?<![\w.])(\d+(?:\.\d*)?(?:E[-+]?\d+)?)")
# Any but a whole number of up to ten digits, which rounding leaves as it is.
_NUMBER_TO_ROUND = re.compile(r"\d(?<![\w.]\d)(?:\d*\.\d*(?:E[-+]?\d+)?|\d*E[-+]?\d+|\d{10,}|(?<=0)\d+)")
_BETWEEN_PIECES = "\0"

# Matches quoted text too, with no group set, so that a reference is never found inside it.
REFERENCE = re.compile(
    rf"{_TEXT}|(?<![\w.$])(?:(?P<sheet>'(?:[^']|'')*'|[\w.]+)!)?"
    r"\$?(?P<column>[A-Z]{1,3})\$?(?P<row>\d{1,7})"
    r"(?::\$?(?P<last_column>[A-Z]{1,3})\$?(?P<last_row>\d{1,7}))?(?![\w(!])"
)


def corners_of(found: re.Match[str]) -> list[Place]:
    """The cell, or the two corners of the range, that a match of REFERENCE names."""
    first = (int(found["row"]), column_number(found["column"]))
    return [first, (int(found["last_row"]), column_number(found["last_column"]))] if found["last_row"] else [first]


def title_in(found: re.Match[str]) -> str:
    """The sheet that a match of REFERENCE names, in upper case. "" if it names none."""
    title = (found["sheet"] or "").upper()
    return title[1:-1].replace("''", "'") if title.startswith("'") else title


def without_addin_path(formula: str) -> str:
    """Excel writes the add-in's path, or a mark for an unknown function, before each call of ours."""
    may_have_one = "!" in formula or "_XLUDF." in formula.upper()
    return _outside_quotes(formula, lambda code: _ADDIN_PREFIX.sub("", code)) if may_have_one else formula


def _outside_quotes(formula: str, change: Callable[[str], str]) -> str:
    """All the pieces are changed in one call, with a mark between them that no formula holds."""
    pieces = formula.split('"')
    pieces[::2] = change(_BETWEEN_PIECES.join(pieces[::2])).split(_BETWEEN_PIECES)
    return '"'.join(pieces)


def _without_noise(code: str) -> str:
    code = code.upper()
    code = _ADDIN_PREFIX.sub("", code) if "!" in code else code
    code = code.replace("TRUE()", "TRUE").replace("FALSE()", "FALSE")
    for noise in _NOISE:
        code = code.replace(noise, "")
    return "".join(code.split())


def canonical(formula: str) -> str:
    """Without what may change on saving: case, spaces, prefixes and dollar signs. Text in quotes is kept."""
    return _outside_quotes(formula.removeprefix("="), _without_noise)


def rounded(number: float) -> str:
    """Ten digits, by way of the fifteen that every program keeps, so that saving cannot change the last one."""
    return f"{float(f'{number:.15g}'):.10g}"


def _in_sealed_form(code: str) -> str:
    return _NUMBER_TO_ROUND.sub(lambda number: rounded(float(number[0])), _without_noise(code))


def sealed_form(formula: str) -> str:
    """As `canonical`, with its numbers rounded."""
    return _outside_quotes(formula.removeprefix("="), _in_sealed_form)


def _with_numbers_apart(formula: str) -> tuple[list[str], list[float]]:
    rest: list[str] = []
    numbers: list[float] = []
    for at, piece in enumerate(_QUOTED.split(canonical(formula))):
        parts = [piece] if at % 2 else _NUMBER.split(piece)
        rest += parts[::2]
        numbers += map(float, parts[1::2])
    return rest, numbers


@lru_cache(maxsize=8192)
def same_formula(found: str, expected: str) -> bool:
    """Whether two formulas differ only in how they were saved."""
    if found == expected:
        return True
    (rest, numbers), (our_rest, our_numbers) = _with_numbers_apart(found), _with_numbers_apart(expected)
    pairs = zip(numbers, our_numbers, strict=False)
    return rest == our_rest and all(math.isclose(*pair, rel_tol=_CONSTANT_TOLERANCE) for pair in pairs)


def columns_totalled(formula: str) -> set[int]:
    """The columns of its own sheet of which a formula reads a range, as a MAX or a SUM under a table does."""
    columns: set[int] = set()
    for found in REFERENCE.finditer(formula):
        if found["last_row"] and not found["sheet"]:
            columns.update(range(column_number(found["column"]), column_number(found["last_column"]) + 1))
    return columns
