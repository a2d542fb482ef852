"""Evaluates expressions on single cells: compiled to a Python function or, for one use, directly."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse
from typing import Any

from shearsheet.expr.cells import Cell
from shearsheet.expr.nodes import Expr, Value, argument, in_order, lift, operands_of
from shearsheet.expr.ops import OPS

_DEEPEST_NESTING = 150  # keeps brackets well inside the parser's nesting limit
_PICKING_ONE = frozenset(("if", "choose", "and", "or", "named"))
_INLINE = {
    "add": "({0}+{1})",
    "sub": "({0}-{1})",
    "mul": "({0}*{1})",
    "join": "({0}+{1})",
    "eq": "({0}=={1})",
    "not": "(not {0})",
    "if": "({1} if {0} else {2})",
    "is_error": "({0}!={0})",
    "named": "{0}",
}


def _constant(expr: Expr) -> Any:
    return expr.data if expr.op == "const" else expr.data[1]


def _operation(expr: Expr) -> Callable[..., Any]:
    if expr.op == "table":
        return expr.data[0].scalar(expr.data[1])  # type: ignore[no-any-return]
    return expr.data.scalar() if expr.op == "call" else OPS[expr.op].scalar


def compile_scalar(outputs: Sequence[Expr], arguments: Sequence[str | Expr]) -> Callable[..., list[Cell]]:
    """A function that takes one cell for each of `arguments` and returns the value of each output.

    An argument is a name, or an expression whose value is known already.
    Only generated names reach the source text; every constant is passed in as an object.
    """
    source = {argument(each) if isinstance(each, str) else each: f"a{at}" for at, each in enumerate(arguments)}
    depth = dict.fromkeys(source, 0)
    needed = in_order(outputs, lambda expr: () if expr in source else expr.args)
    ordered = [expr for expr in needed if expr not in source]
    uses = Counter(operand for expr in ordered for operand in operands_of(expr))
    uses.update(outputs)
    scope: dict[str, Any] = {f"op_{name}": op.scalar for name, op in OPS.items()}
    lines = [f"def compiled({', '.join(f'a{index}' for index in range(len(arguments)))}):"]
    for position, expr in enumerate(ordered):
        name = f"v{position}"
        depth[expr] = 0
        if expr.op == "arg":
            raise ValueError(f"{expr.data} is not among the arguments.")
        if expr.op in ("const", "param"):
            scope[name] = _constant(expr)
            source[expr] = name
        else:
            if expr.op in ("table", "call"):
                scope[f"function_{name}"] = _operation(expr)
            text = _source(expr, [source[operand] for operand in operands_of(expr)], f"function_{name}")
            nesting = len(expr.args) + max((depth[operand] for operand in expr.args), default=0)
            if uses[expr] > 1 or nesting > _DEEPEST_NESTING:
                lines.append(f" {name} = {text}")
                text, nesting = name, 0
            source[expr], depth[expr] = text, nesting
    lines.append(f" return [{', '.join(source[output] for output in outputs)}]")
    exec("\n".join(lines), scope)
    return scope["compiled"]  # type: ignore[no-any-return]


def _source(expr: Expr, operands: list[str], function: str) -> str:
    if expr.op in _INLINE:
        return _INLINE[expr.op].format(*operands)
    if expr.op in ("and", "or"):
        return "(" + f" {expr.op} ".join(operands) + ")"
    if expr.op == "choose":
        index, *options, last = operands
        branches = (f"{option} if {index}=={number} else " for number, option in enumerate(options, 1))
        return f"({''.join(branches)}{last})"
    return f"{function if expr.op in ('table', 'call') else f'op_{expr.op}'}({','.join(operands)})"


def _operand_picked(expr: Expr, known: Mapping[Expr, Any]) -> Expr:
    """For a choice, an AND or an OR: the operand that it must read next or, if that is known, its result."""
    operands = expr.args
    first = operands[0]
    if first not in known or expr.op == "named":
        return first
    if expr.op == "if":
        return operands[1] if known[first] else operands[2]
    if expr.op == "choose":
        return operands[int(known[first])] if known[first] in range(1, len(operands)) else operands[-1]
    goes_on = expr.op == "and"
    return next((each for each in operands if each not in known or bool(known[each]) != goes_on), operands[-1])


def evaluate_once(outputs: Sequence[Expr], known: dict[Expr, Any]) -> list[Cell]:
    """What `compile_scalar` would give, in far less time than it takes to compile. It adds its steps to `known`."""
    pending = list(outputs)
    while pending:
        expr = pending[-1]
        if expr in known:
            pending.pop()
        elif expr.op in _PICKING_ONE:
            if (picked := _operand_picked(expr, known)) in known:
                known[pending.pop()] = known[picked]
            else:
                pending.append(picked)
        elif expr.op in ("const", "param"):
            known[pending.pop()] = _constant(expr)
        elif lacking := [*filterfalse(known.__contains__, expr.args)]:
            pending += lacking
        else:
            known[pending.pop()] = _operation(expr)(*map(known.__getitem__, expr.args))
    return [known[each] for each in outputs]


def constant_value(expr: Value) -> float:
    """The number that an expression with no arguments stands for."""
    (value,) = evaluate_once([lift(expr)], {})
    assert isinstance(value, float)
    return value
