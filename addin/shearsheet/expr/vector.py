"""Evaluates numeric expressions on whole columns with numpy. Every error value becomes NaN."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shearsheet.expr.cells import Cell, to_cell
from shearsheet.expr.nodes import Expr, in_order, operands_of
from shearsheet.expr.ops import OPS

Floats: TypeAlias = NDArray[np.float64]

_CELL_OPS = ("is_number", "is_error", "is_logical", "is_blank", "number", "key")
_ARRAY_OPS: dict[str, Callable[..., Any]] = {
    **{name: OPS[name].scalar for name in ("add", "sub", "mul", "neg", "abs", "gt", "lt", "ge", "le", "eq")},
    "named": lambda value: value,
    "div": np.divide,
    "pow": np.power,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "sqrt": np.sqrt,
    "ln": np.log,
    "exp": np.exp,
    "tan": lambda angle: np.tan(np.radians(angle)),
    "sin": lambda angle: np.sin(np.radians(angle)),
    "atan": lambda slope: np.degrees(np.arctan(slope)),
    "round_up": lambda value: np.ceil(np.round(value, 9)),
    "round_down": lambda value: np.floor(np.round(value, 9)),
    "not": np.logical_not,
    "and": lambda *flags: reduce(np.logical_and, flags),
    "or": lambda *flags: reduce(np.logical_or, flags),
    "if": np.where,
    "choose": lambda index, *options: np.choose(np.asarray(index, dtype=np.intp) - 1, options),
}


class Column:
    """Raw cells, ready to be asked what each one holds."""

    def __init__(self, values: Any) -> None:
        array = as_cells(values)
        self.numbers: Floats | None = None
        if array.dtype.kind == "f":
            self.numbers = np.where(np.isfinite(array), array, np.nan)
            return
        # Columns of text and blanks repeat a few values. The type keeps TRUE apart from 1.
        distinct: dict[tuple[type, Any], int] = {}
        places = [distinct.setdefault((type(item), item), len(distinct)) for item in array.ravel().tolist()]
        self.places = np.array(places, dtype=np.intp).reshape(array.shape)
        self.cells: list[Cell] = [to_cell(item) for _, item in distinct]

    def ask(self, op: str) -> Any:
        if self.numbers is None:
            return np.array([OPS[op].scalar(cell) for cell in self.cells])[self.places]
        if op == "key":
            return np.vectorize(OPS[op].scalar, otypes=[str])(self.numbers)
        if op == "number":
            return self.numbers
        failed = np.isnan(self.numbers)
        return {"is_number": ~failed, "is_error": failed}.get(op, np.False_)


def as_cells(values: Any) -> NDArray[Any]:
    """A float array where that loses nothing, else an array of the objects themselves.

    A masked or missing element becomes NaN, which is an error value and never a blank with a default.
    """
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, as_cells(values.data))
    if getattr(getattr(values, "dtype", None), "kind", "O") in "iuf":
        return np.asarray(values, dtype=np.float64)
    array = np.asarray(values, dtype=object)
    return array.astype(np.float64) if set(map(type, array.ravel().tolist())) <= {float} else array


def evaluate_columns(outputs: Sequence[Expr], columns: Mapping[str, Any]) -> list[Floats]:
    """Each output for every row of `columns`, which broadcast. An argument that is absent is blank."""
    shape = np.broadcast_shapes(*(np.shape(column) for column in columns.values()))
    ordered = in_order(outputs)
    uses = Counter(operand for expr in ordered for operand in operands_of(expr))
    uses.update(outputs)
    values: dict[Expr, Any] = {}
    with np.errstate(all="ignore"):
        for expr in ordered:
            values[expr] = _evaluate(expr, [values[operand] for operand in operands_of(expr)], columns)
            for operand in operands_of(expr):
                uses[operand] -= 1
                if not uses[operand]:
                    del values[operand]
    return [np.broadcast_to(values[output], shape).astype(np.float64) for output in outputs]


def _evaluate(expr: Expr, operands: list[Any], columns: Mapping[str, Any]) -> Any:
    if expr.op == "const":
        return expr.data if isinstance(expr.data, str | bool) else np.float64(expr.data)
    if expr.op == "param":
        return np.float64(expr.data[1])
    if expr.op == "arg":
        return Column(columns.get(expr.data))
    if expr.op == "table":
        features = np.broadcast_arrays(*operands)
        flat = [feature.ravel() for feature in features]
        return expr.data[0].vector(expr.data[1], flat).reshape(features[0].shape)
    if expr.op in _CELL_OPS:
        return operands[0].ask(expr.op)
    return _ARRAY_OPS[expr.op](*operands)
