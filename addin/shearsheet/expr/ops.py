"""The operations of the expression language, and what each means in Python and in a spreadsheet."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from shearsheet.expr import cells
from shearsheet.expr.columns import ColumnValues

# Spreadsheets compare at 15 digits: there 57.15 / 19.05 is 3, and it must be here too.
COMPARISON_NOISE = 4e-15
SHOWN_DIGITS = 5

# How tightly an operator binds in a spreadsheet formula.
COMPARISON, JOIN, SUM, PRODUCT, POWER, ATOM = range(6)


class Op(NamedTuple):
    scalar: Callable[..., Any]
    formula: str  # {0}, {1}: operands. {all}: every operand, with commas between.
    working: str = ""
    binding: int = ATOM


def _total(function: Callable[..., float]) -> Callable[..., float]:
    """Shared steps are computed even when an input is refused, so they must not raise."""

    def guarded(*operands: float) -> float:
        try:
            return function(*operands)
        except (ArithmeticError, ValueError):
            return math.nan

    return guarded


def _greater(left: Any, right: Any) -> Any:
    return left - right > COMPARISON_NOISE * abs(right)


def _less(left: Any, right: Any) -> Any:
    return right - left > COMPARISON_NOISE * abs(right)


def _at_least(left: Any, right: Any) -> Any:
    return right - left <= COMPARISON_NOISE * abs(right)


def _at_most(left: Any, right: Any) -> Any:
    return left - right <= COMPARISON_NOISE * abs(right)


def _round_down(value: float) -> float:
    return float(math.floor(round(value, 9)))


def _round_up(value: float) -> float:
    return float(math.ceil(round(value, 9)))


def show_number(value: float) -> str:
    """Five significant digits, halves away from zero, as the formula of `show` gives."""
    if not abs(value) < 1e15:
        return f"{value:.5G}"
    places = max(0, SHOWN_DIGITS - 1 - math.floor(math.log10(abs(value) + 1e-6)))
    rounded = math.floor(abs(value) * 10**places + 0.5 + 1e-9) / 10**places
    text = f"{rounded:.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return f"-{text}" if value < 0 and rounded else text


def _trim(text: str) -> str:
    return " ".join(filter(None, text.split(" ")))


def _key(cell: cells.Cell) -> str:
    if cells.is_error(cell):
        return "#"
    text = "" if cell is None else f"{cell:.15g}" if type(cell) is float else str(cell)
    return _trim(text).upper()


OPS: dict[str, Op] = {
    "add": Op(operator.add, "{0}+{1}", "{0} + {1}", SUM),
    "sub": Op(operator.sub, "{0}-{1}", "{0} - {1}", SUM),
    "mul": Op(operator.mul, "{0}*{1}", "{0} × {1}", PRODUCT),
    "div": Op(_total(operator.truediv), "{0}/{1}", "{0} / {1}", PRODUCT),
    "pow": Op(_total(math.pow), "{0}^{1}", "{0}^{1}", POWER),
    "neg": Op(operator.neg, "-{0}", "-{0}", SUM),
    "min": Op(min, "MIN({all})", "min({all})"),
    "max": Op(max, "MAX({all})", "max({all})"),
    "abs": Op(abs, "ABS({0})", "abs({0})"),
    "sqrt": Op(_total(math.sqrt), "SQRT({0})", "sqrt({0})"),
    "ln": Op(_total(math.log), "LN({0})", "ln({0})"),
    "exp": Op(_total(math.exp), "EXP({0})", "exp({0})"),
    "tan": Op(_total(lambda x: math.tan(math.radians(x))), "TAN(RADIANS({0}))", "tan({0}°)"),
    "sin": Op(_total(lambda x: math.sin(math.radians(x))), "SIN(RADIANS({0}))", "sin({0}°)"),
    "atan": Op(lambda x: math.degrees(math.atan(x)), "DEGREES(ATAN({0}))", "atan({0})"),
    "round_up": Op(_total(_round_up), "ROUNDUP(ROUND({0},9),0)", "ceil({0})"),
    "round_down": Op(_total(_round_down), "INT(ROUND({0},9))", "floor({0})"),
    "ge": Op(_at_least, "{0}>={1}", binding=COMPARISON),
    "le": Op(_at_most, "{0}<={1}", binding=COMPARISON),
    "gt": Op(_greater, "{0}>{1}", binding=COMPARISON),
    "lt": Op(_less, "{0}<{1}", binding=COMPARISON),
    "eq": Op(operator.eq, "{0}={1}", binding=COMPARISON),
    "not": Op(operator.not_, "NOT({0})"),
    "and": Op(lambda *flags: all(flags), "AND({all})"),
    "or": Op(lambda *flags: any(flags), "OR({all})"),
    "if": Op(lambda test, yes, no: yes if test else no, "IF({all})"),
    "choose": Op(lambda index, *options: options[int(index) - 1], "CHOOSE({all})"),
    "join": Op(operator.add, "{0}&{1}", binding=JOIN),
    "length": Op(lambda text: float(len(text)), "LEN({0})"),
    "trim": Op(_trim, "TRIM({0})"),
    "left": Op(lambda text, length: text[: int(length)], "LEFT({all})"),
    "replace": Op(lambda text, old, new: text.replace(old, new), "SUBSTITUTE({all})"),
    "contains": Op(operator.contains, "ISNUMBER(FIND({1},{0}))"),
    "show": Op(show_number, f"ROUND({{0}},MAX(0,{SHOWN_DIGITS - 1}-INT(LOG10(ABS({{0}})+0.000001))))"),
    "part": Op(lambda record, number: record[int(number) - 1], "INDEX({0},1,{1})"),  # see expr/records.py
    # Whether a sheet's input cells are where they were written. The sheet's plan supplies the formula.
    "in_place": Op(lambda: True, "TRUE"),
    "in_any_row": Op(lambda value: value, "{0}"),
    "taken": Op(lambda value, _task: value, "({0})"),
    "list": Op(lambda *values: ColumnValues(values, first_position=1), ""),  # the sheet's plan supplies the range
    # These take a whole column of a table first. See expr/rows.py.
    "column_max": Op(ColumnValues.greatest, "MAX({0})"),
    "column_min": Op(ColumnValues.least, "MIN({0})"),
    "column_sum": Op(ColumnValues.total, "SUM({0})"),
    "column_count": Op(ColumnValues.count_numbers, "COUNT({0})"),
    "column_count_text": Op(ColumnValues.count_text, "COUNTIF({all})"),
    # Not COUNTIF, for which IronCalc goes through every cell of the sheet.
    "column_count_below": Op(ColumnValues.count_below, 'SUMPRODUCT(({0}<>"")*({0}<{1}))'),
    "column_entered": Op(ColumnValues.count_entered, "(COUNTA({0})-1)"),
    "column_small": Op(ColumnValues.nth_least, "SMALL({all})"),
    "column_rank": Op(ColumnValues.rank, "RANK({1},{0},1)"),
    "column_match": Op(ColumnValues.position_of, "MATCH({1},{0},0)"),
    "column_index": Op(ColumnValues.at, "INDEX({all})"),
    # The rest take a raw cell, which may hold anything.
    "count": Op(lambda *items: float(sum(item is not None for item in items)), "COUNTA({all})"),
    "is_number": Op(cells.is_number, "ISNUMBER({0})"),
    "is_error": Op(cells.is_error, "ISERROR({0})"),
    "is_logical": Op(lambda cell: type(cell) is bool, "ISLOGICAL({0})"),
    "is_blank": Op(lambda cell: cell is None or cell == "", 'IFERROR({0}="",FALSE)'),
    "number": Op(lambda cell: cell if isinstance(cell, float) else math.nan, "{0}", binding=COMPARISON),
    "key": Op(_key, 'IFERROR(UPPER(TRIM({0}&"")),"#")'),
}
