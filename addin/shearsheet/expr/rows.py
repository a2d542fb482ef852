"""Expressions over a table of rows: a page's totals of its rows, and what one row looks up in the others.

A row's expression may read the page's, and a page's may read whole columns, to any depth. `expr/staged.py`
evaluates them in Python. On a sheet each column is a range, and none of this needs an array formula.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from shearsheet.expr import nodes as x
from shearsheet.expr.cells import NA
from shearsheet.expr.nodes import Expr, Value, apply, in_order, node, where

ROW_NUMBER = node("row_number")  # counts from 1 down the rows that have formulas, filled in or not
_LONGEST_LABEL = 250  # a spreadsheet looks up no more than 255 characters
_WILDCARDS = {"*": "∗", "?": "¿", "~": "∼"}


class Level(IntEnum):
    """What an expression varies with."""

    FIXED = 0  # nothing that a user types
    PAGE = 1  # the page's inputs, or whole columns
    NUMBERED = 2  # ROW_NUMBER too, but no input of its own row. It is calculated in empty rows as well
    ROW = 3  # its own row's inputs. It is empty text in an empty row
    TAKEN = 4  # something `taken`. It is calculated in the rows that are taken, empty or not, and in no others


def levels(roots: Iterable[Expr]) -> dict[Expr, Level]:
    """The level of every node under `roots`, each after the nodes that it depends on."""
    own = {
        **dict.fromkeys(("arg", "column", "list"), Level.PAGE),
        **dict.fromkeys(("row_number", "in_any_row"), Level.NUMBERED),
        "row_input": Level.ROW,
        "taken": Level.TAKEN,
    }
    found: dict[Expr, Level] = {}
    for expr in in_order(roots):
        if expr.op == "in_place":
            found[expr] = Level.ROW if expr.data else Level.PAGE
        elif expr.op in own:
            found[expr] = own[expr.op]
        else:
            found[expr] = max(map(found.__getitem__, expr.args)) if expr.args else Level.FIXED
    return found


def row_input(key: str) -> Expr:
    """The raw cell of this row. It is not `argument(key)`, which is the page's."""
    return node("row_input", data=key)


def as_typed(cell: Expr) -> Expr:
    """A raw cell, or empty text for a blank one. A formula that passes on a blank cell would turn it into 0."""
    return where(x.is_blank(cell), "", cell) if cell.op in ("arg", "row_input") else cell


def in_any_row(value: Expr) -> Expr:
    """An expression of a row's inputs, in a form that an empty row may read too. There it is empty text."""
    return node("in_any_row", [as_typed(value)])


def taken(value: Value, task: Expr) -> Expr:
    """`value`, in the rows that have a task: a number, where the others have empty text. A sheet has one such column.

    This puts empty rows to work. What follows from it reads the row's inputs through `in_any_row` alone.
    """
    return node("taken", [value, task])


def task_in(found: Iterable[Expr]) -> Expr | None:
    """The one `task` that these nodes name, if any."""
    tasks = {expr.args[1] for expr in found if expr.op == "taken"}
    assert len(tasks) <= 1
    return next(iter(tasks), None)


def _count_below(cells: Expr, limit: Value) -> Expr:
    """`cells` must hold no error value."""
    return where(x.is_number(limit), apply("column_count_below", cells, limit), 0)


class Listed:
    """Expressions of the page, side by side in a hidden range, so that one short formula can look among them.

    Each is a number or, to be passed over, text. Places count from 1.
    """

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = [as_typed(x.lift(value)) for value in values]
        self._range = node("list", self.values)

    def at(self, place: Value) -> Expr:
        return apply("column_index", self._range, place)

    @property
    def count(self) -> Expr:
        return apply("column_count", self._range)

    def count_below(self, whole_number: Value) -> Expr:
        return where(self.count == 0, 0, _count_below(self._range, whole_number))  # most lists are empty

    def nth_least(self, place: Value) -> Expr:
        """An error value past the end."""
        return apply("column_small", self._range, place)

    def place_of(self, number: Value) -> Expr:
        """Of the first that equals it. An error value if none does."""
        return apply("column_match", self._range, number)

    def without_repeats(self) -> "Listed":
        """Each number in the first place that has it, and empty text in later ones."""

        def if_first(place: int, value: Expr) -> Expr:
            return where(x.is_number(value), where(self.place_of(value) == place, value, ""), "")

        return Listed(if_first(place, value) for place, value in enumerate(self.values, 1))


def _column(value: Value) -> Expr:
    return node("column", [value])


def _is_number_or_empty(expr: Expr) -> bool:
    """Whether that can be seen from its form alone, which saves each row a cell."""
    if expr.op in ("in_any_row", "taken"):
        return _is_number_or_empty(expr.args[0])
    if expr.op == "if":
        test, yes, no = expr.args
        return (test is x.is_number(yes) or _is_number_or_empty(yes)) and _is_number_or_empty(no)
    return expr.op in ("count", "row_number") or expr is x.EMPTY or x.is_number(expr) is x.TRUE


def _only_numbers(value: Value, when: Value = True) -> Expr:
    """Empty text stands in for anything else, since a spreadsheet's totals pass over text."""
    cell = x.lift(value)
    if _is_number_or_empty(cell):
        return where(when, cell, "")
    is_number = x.is_number(cell) & ~x.is_logical(cell) if cell.op == "row_input" else x.is_number(cell)
    return where(when, where(is_number, cell, ""), "")


# One value for the page. Rows in which `value` is not a number, or `when` is false, are left out.


def greatest(value: Value, when: Value = True) -> Expr:
    """0 if there is no such row."""
    return apply("column_max", _column(_only_numbers(value, when)))


def least(value: Value, when: Value = True) -> Expr:
    """0 if there is no such row."""
    return apply("column_min", _column(_only_numbers(value, when)))


def total(value: Value, when: Value = True) -> Expr:
    return apply("column_sum", _column(_only_numbers(value, when)))


def count_numbers(value: Value, when: Value = True) -> Expr:
    return apply("column_count", _column(_only_numbers(value, when)))


def count(when: Value) -> Expr:
    """How many filled rows meet the condition."""
    return total(where(when, 1, 0))


def count_text(value: Expr, text: str) -> Expr:
    """How many rows give this text, which must be plain words."""
    return apply("column_count_text", _column(value), text)


def count_entered(cell: Expr) -> Expr:
    """How many cells of a `row_input` hold anything, even in rows that have no formulas."""
    return apply("column_entered", _column(cell))


def entries_without_formulas(cells: Sequence[Expr]) -> Expr:
    """How many of these `row_input` cells are filled in rows with no formulas, which every other total misses."""
    return x.total(map(count_entered, cells)) - total(apply("count", *cells))


def first(value: Value, when: Value, otherwise: Value = "") -> Expr:
    """`value` in the first row that meets the condition."""
    return look_up(value, where(when, 1, 0), 1, otherwise)


# One value for the page or, if `place` or `wanted` is a row's, one for each row.


def nth_least(value: Value, place: Value) -> Expr:
    """The number at this place from the least, counting from 1 and counting repeats. An error value past the end."""
    return apply("column_small", _column(_only_numbers(value)), place)


def count_below(value: Value, whole_number: Value) -> Expr:
    return _count_below(_column(_only_numbers(value)), whole_number)


def first_with(label: Expr) -> Expr:
    """The same number for all rows that have this `label`, which is text in capitals, and another for each other."""
    plain = x.apply("left", label, _LONGEST_LABEL)
    for wildcard, stand_in in _WILDCARDS.items():
        plain = x.replace(plain, wildcard, stand_in)
    text = x.join("K", plain)  # never empty, and never taken for a number
    return apply("column_match", _column(text), text)


def position_of(key: Value, wanted: Value) -> Expr:
    """For `at`: where the first row stands whose `key` is the number `wanted`. An error value if there is none."""
    # Asked for empty text, Excel would find the first row that has no key.
    return where(x.is_number(wanted), apply("column_match", _column(_only_numbers(key)), wanted), NA)


def at(value: Value, position: Value) -> Expr:
    return apply("column_index", _column(as_typed(x.lift(value))), position)


def any_has(key: Value, wanted: Value) -> Expr:
    """Whether some row's `key` is the number `wanted`."""
    return x.is_number(position_of(key, wanted))


def look_up(value: Value, key: Value, wanted: Value, otherwise: Value = "") -> Expr:
    """`value` in the first row whose `key` is the number `wanted`. Prefer whole numbers: programs round differently."""
    position = position_of(key, wanted)
    return where(x.is_number(position), at(value, position), otherwise)


# One value for each row. It is an error value where `value` is not a number.


def rank(value: Value) -> Expr:
    """1 more than the number of rows whose value is less than this row's."""
    own = _only_numbers(value)
    return apply("column_rank", _column(own), own)


def next_rank(value: Value) -> Expr:
    """1 more than the number of rows whose value is at most this row's, which is the `rank` of the next greater."""
    return count_numbers(value) - rank(-x.number(value)) + 2


def next_above(value: Value) -> Expr:
    """The least value in any row that is greater than this row's. An error value if there is none."""
    return nth_least(value, next_rank(value))


def without_repeats(value: Value) -> Expr:
    """`value` in the first row that has it, and empty text in later ones."""
    return where(look_up(ROW_NUMBER, value, _only_numbers(value), 0) == ROW_NUMBER, value, "")
