"""Expression graphs. Equal expressions are one object, so shared work is found by identity."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeAlias

from shearsheet.expr.cells import CellError
from shearsheet.expr.ops import OPS


class Expr:
    """An operation of `OPS` on `args`, or one of these:

    const: `data` is the value. arg: the raw cell named `data`. param: a model coefficient, (name, value).
    named: `args[0]` under the symbol `data`, in `unit`. table: a learner's output, (correction, part).
    call: one result of a cell function on the cells `args`; `data` says which (members/function.py).
    row_input, row_number and column: see expr/rows.py. For calls that give several results, see expr/records.py.

    Arithmetic and comparisons give new expressions. Combine conditions with &, | and ~.
    """

    __slots__ = ("args", "data", "op", "unit")

    def __init__(self, op: str, args: tuple[Expr, ...], data: Any, unit: str) -> None:
        self.op = op
        self.args = args
        self.data = data
        self.unit = unit

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError("An expression has no truth value yet: use where(), & and |.")

    def __add__(self, other: Value) -> Expr:
        return apply("add", self, other)

    def __radd__(self, other: Value) -> Expr:
        return apply("add", other, self)

    def __sub__(self, other: Value) -> Expr:
        return apply("sub", self, other)

    def __rsub__(self, other: Value) -> Expr:
        return apply("sub", other, self)

    def __mul__(self, other: Value) -> Expr:
        return apply("mul", self, other)

    def __rmul__(self, other: Value) -> Expr:
        return apply("mul", other, self)

    def __truediv__(self, other: Value) -> Expr:
        return apply("div", self, other)

    def __rtruediv__(self, other: Value) -> Expr:
        return apply("div", other, self)

    def __pow__(self, other: Value) -> Expr:
        return apply("pow", self, other)

    def __rpow__(self, other: Value) -> Expr:
        return apply("pow", other, self)

    def __neg__(self) -> Expr:
        return apply("neg", self)

    def __abs__(self) -> Expr:
        return apply("abs", self)

    def __eq__(self, other: Value) -> Expr:  # type: ignore[override]
        return apply("eq", self, other)

    def __ne__(self, other: Value) -> Expr:  # type: ignore[override]
        return ~apply("eq", self, other)

    def __ge__(self, other: Value) -> Expr:
        return apply("ge", self, other)

    def __le__(self, other: Value) -> Expr:
        return apply("le", self, other)

    def __gt__(self, other: Value) -> Expr:
        return apply("gt", self, other)

    def __lt__(self, other: Value) -> Expr:
        return apply("lt", self, other)

    def __and__(self, other: Value) -> Expr:
        return all_of([self, other])

    def __or__(self, other: Value) -> Expr:
        return any_of([self, other])

    def __rand__(self, other: Value) -> Expr:
        return all_of([other, self])

    def __ror__(self, other: Value) -> Expr:
        return any_of([other, self])

    def __invert__(self) -> Expr:
        return self.args[0] if self.op == "not" else apply("not", condition(self))


Value: TypeAlias = Expr | float | str | bool


_interned: dict[Hashable, Expr] = {}
_NOT_NUMBERS = (str, bool, CellError)
_COMPARISONS = frozenset(("gt", "lt", "ge", "le", "eq"))
_NEVER_CONDITIONS = frozenset(("add", "sub", "mul", "div", "pow", "neg", "min", "max", "abs", "sqrt", "named", "join"))


def _intern(op: str, operands: Sequence[Expr], data: Hashable = None, unit: str = "") -> Expr:
    # A dictionary compares the parts of a key by identity first, and only where the whole hash is the same.
    key = (op, *operands) if data is None else (op, type(data), data, unit, *operands)
    found = _interned.get(key)
    if found is None:
        found = _interned[key] = Expr(op, tuple(operands), data, unit)
    return found


def node(op: str, args: Iterable[Value] = (), data: Hashable = None, unit: str = "") -> Expr:
    return _intern(op, [each if type(each) is Expr else lift(each) for each in args], data, unit)


def lift(value: Value) -> Expr:
    if type(value) is Expr:
        return value
    return _intern("const", (), value if isinstance(value, _NOT_NUMBERS) else float(value))  # type: ignore[arg-type]


TRUE, FALSE, EMPTY = lift(True), lift(False), lift("")
_ONE = lift(1)


def apply(op: str, *args: Value) -> Expr:
    """An operation of `OPS`. It is carried out at once where its operands are known."""
    operands = [each if type(each) is Expr else lift(each) for each in args]
    known = []
    for operand in operands:
        # Arithmetic keeps a named constant, so that the working shows its symbol. A comparison shows nothing.
        value = operand.args[0] if operand.op == "named" and op in _COMPARISONS else operand
        if value.op != "const":
            break
        known.append(value.data)
    else:
        return lift(OPS[op].scalar(*known))
    if op in ("mul", "div") and operands[1] is _ONE:
        return operands[0]
    return _intern(op, operands)


def condition(value: Value) -> Expr:
    """`value` as a condition. A number is refused: it comes of ``a < b & c``, or of ~ on Python's own True."""
    test = lift(value)
    if test.op in _NEVER_CONDITIONS or (test.op == "const" and not isinstance(test.data, bool)):
        raise TypeError("A condition is needed here, not a number or text. Bracket each comparison: (a < b) & (c < d).")
    return test


def argument(name: str) -> Expr:
    return node("arg", data=name)


def param(name: str, value: float) -> Expr:
    return node("param", data=(name, float(value)))


def named(symbol: str, value: Value, unit: str = "") -> Expr:
    """`value`, which the working shows as `symbol`. Give the unit of anything that has one."""
    return node("named", [value], symbol, unit)


def where(test: Value, yes: Value, no: Value) -> Expr:
    test, yes, no = condition(test), lift(yes), lift(no)
    if test.op == "const" or yes is no:
        return no if test is FALSE else yes
    if test.op == "not":
        test, yes, no = test.args[0], no, yes
    is_asked_again = yes.op == "if" and yes.args[0] is test
    return _intern("if", (test, yes.args[1] if is_asked_again else yes, no))


def cases(options: Sequence[tuple[Value, Value]], otherwise: Value) -> Expr:
    """The value of the first option whose test holds."""
    return reduce(lambda rest, option: where(option[0], option[1], rest), reversed(options), lift(otherwise))


def choose(index: Expr, options: Sequence[Value]) -> Expr:
    """`options[index - 1]`."""
    lifted = [lift(option) for option in options]
    if index.op == "const" or len(set(lifted)) == 1:
        return lifted[int(index.data) - 1 if index.op == "const" else 0]
    return node("choose", [index, *lifted])


def _connect(op: str, flags: Iterable[Value], neutral: Expr, decisive: Expr) -> Expr:
    operands = [flag for flag in dict.fromkeys(map(condition, flags)) if flag is not neutral]
    if any(flag is decisive for flag in operands):
        return decisive
    return node(op, operands) if len(operands) > 1 else operands[0] if operands else neutral


def all_of(flags: Iterable[Value]) -> Expr:
    return _connect("and", flags, TRUE, FALSE)


def any_of(flags: Iterable[Value]) -> Expr:
    return _connect("or", flags, FALSE, TRUE)


def join(*pieces: Value) -> Expr:
    """Text pieces end to end. Numbers go through `show` first."""
    merged: list[Expr] = []
    for piece in map(lift, pieces):
        if merged and piece.op == merged[-1].op == "const":
            merged[-1] = lift(merged[-1].data + piece.data)
        elif piece is not EMPTY:
            merged.append(piece)
    return reduce(lambda left, right: _intern("join", (left, right)), merged) if merged else EMPTY


def show(value: Value) -> Expr:
    return apply("show", value)


def minimum(*values: Value) -> Expr:
    return apply("min", *values) if len(values) > 1 else lift(values[0])


def maximum(*values: Value) -> Expr:
    return apply("max", *values) if len(values) > 1 else lift(values[0])


def clamp(value: Value, low: Value, high: Value) -> Expr:
    return minimum(maximum(value, low), high)


def equal(left: Value, right: Value) -> Expr:
    return apply("eq", left, right)


def total(values: Iterable[Value]) -> Expr:
    return reduce(Expr.__add__, map(lift, values))


def starts_with(text: Value, prefix: Value) -> Expr:
    return equal(apply("left", text, apply("length", prefix)), prefix)


def replace(text: Value, old: Value, new: Value) -> Expr:
    return apply("replace", text, old, new)


def contains(text: Value, part: str) -> Expr:
    return apply("contains", text, part)


def _unary(op: str) -> Callable[[Value], Expr]:
    return lambda value: apply(op, value)


absolute, sqrt, ln, exp, round_up, round_down = map(_unary, ("abs", "sqrt", "ln", "exp", "round_up", "round_down"))
tan, sin, atan = map(_unary, ("tan", "sin", "atan"))  # in degrees
trim, key, number = map(_unary, ("trim", "key", "number"))
is_number, is_error, is_logical, is_blank = map(_unary, ("is_number", "is_error", "is_logical", "is_blank"))


def operands_of(expr: Expr) -> tuple[Expr, ...]:
    return expr.args


def in_order(roots: Iterable[Expr], children: Callable[[Expr], Sequence[Expr]] = operands_of) -> list[Expr]:
    """Every node under `roots` once, each after the nodes it depends on."""
    ordered: list[Expr] = []
    seen: set[Expr] = set()
    parents: list[Expr] = []
    remaining = [iter(list(roots))]  # the roots still to be visited, and then the children of each parent
    while remaining:
        for expr in remaining[-1]:
            if expr in seen:
                continue
            seen.add(expr)
            if expr.args:
                parents.append(expr)
                remaining.append(iter(children(expr)))
                break
            ordered.append(expr)
        else:
            remaining.pop()
            if parents:
                ordered.append(parents.pop())
    return ordered
