"""Writes expressions as spreadsheet formulas."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import repeat

from shearsheet.expr.cells import CellError
from shearsheet.expr.nodes import EMPTY, Expr, in_order, lift
from shearsheet.expr.ops import ATOM, COMPARISON, JOIN, OPS, SUM
from shearsheet.expr.records import is_record

# Excel allows 8,192 characters, 64 levels of functions, 255 arguments and 255 characters in a string.
_LONGEST_STEP = 1800
_DEEPEST_STEP = 24
_MOST_ARGUMENTS = 250
_LONGEST_STRING = 250
_ADDRESS = 12  # characters that are allowed for one
_FURTHER_USES_OF_FIRST = {name: op.formula.count("{0}") - 1 for name, op in OPS.items() if "{0}" in op.formula}
_CHEAP = ("show", "number", "is_number", "is_error", "is_logical", "is_blank", "not", "in_any_row", "taken")
# Never repeated: these are slow, and IronCalc misjudges the kind of a cell that CHOOSE hands on.
_SLOW = ("call", "table", "choose", *(name for name in OPS if name.startswith("column_") and name != "column_index"))
_WORTH_REPEATING = 200  # characters in all the copies of a formula, which then cost less than a cell of its own
_HUNDRED = lift(100)
_ARRAYS = {
    "hstack": "_xlfn.HSTACK({all})",
    "vstack": "_xlfn.VSTACK({all})",
    # As hstack, but an error value spoils only its own cell in every program.
    "record": "_xlfn.MAKEARRAY(1,{count},_xlfn.LAMBDA(_xlpm.down,_xlpm.across,CHOOSE(_xlpm.across,{all})))",
}


def _number(value: float) -> str:
    """Excel keeps 15 digits of a number in a formula. A limit that needs more is a sum, so that it stays exact."""
    text = f"{value:.15G}"
    rest = value - float(text)
    is_round = f"{value:.12G}" == text  # as 48 × 25.4, which differs from 1219.2 only by round-off
    return text if is_round or not rest else f"({text}{rest:+.2G})"


def literal(value: float | str | bool) -> str:
    if isinstance(value, str):
        if len(value) > _LONGEST_STRING:
            return "&".join(literal(value[at : at + _LONGEST_STRING]) for at in range(0, len(value), _LONGEST_STRING))
        return '"' + value.replace('"', '""') + '"'
    if isinstance(value, CellError):
        return "NA()" if value.code == "#N/A" else value.code
    return str(value).upper() if isinstance(value, bool) else _number(value)


def bracket(text: str, binding: int, needed: int) -> str:
    return f"({text})" if binding < needed else text


def operand_bindings(expr: Expr) -> list[int]:
    """How tightly each operand must bind to need no brackets."""
    binding = OPS[expr.op].binding if expr.op in OPS else ATOM
    if binding == ATOM:
        return [JOIN if expr.op in ("key", "is_blank", "table") else COMPARISON] * len(expr.args)
    if expr.op == "neg":
        return [ATOM]
    if expr.op == "pow" or binding == COMPARISON:
        return [binding + 1] * len(expr.args)
    return [binding, binding + (expr.op != "join")]


def _is_cheap(expr: Expr, cheap: Container[Expr]) -> bool:
    """It costs less to repeat, in the branches that are taken, than a cell or a variable of its own does.

    That includes a phrase such as "d = 800 mm", a percentage and a comparison with a constant.
    `cheap` holds the earlier nodes that were found so, because a long text is joined too deeply for recursion.
    """
    if expr.op == "join":
        return all(each.op in ("const", "show") or (each.op == "join" and each in cheap) for each in expr.args)
    if expr.op == "mul":
        return expr.args[1] is _HUNDRED
    return expr.op in _CHEAP or (expr.op in OPS and OPS[expr.op].binding == COMPARISON and expr.args[-1].op == "const")


class FormulaWriter:
    """Calls of our functions stay calls. To have ordinary formulas only, write them out first (expr/rewrite.py)."""

    def steps(self, roots: Iterable[Expr], placed: Container[Expr] = (), given: Container[Expr] = ()) -> list[Expr]:
        """The nodes that need a cell or variable of their own, being shared or long, in working order.

        Nodes in `placed` have a cell already. Those in `given` are calculated elsewhere, with all their steps.
        """
        roots = list(roots)
        needed = in_order(roots, lambda expr: () if expr in given else expr.args)
        ordered = [expr for expr in needed if (expr.args or expr.op == "call") and expr not in given]
        cheap: set[Expr] = set()
        for expr in ordered:
            if _is_cheap(expr, cheap):
                cheap.add(expr)
        uses = dict.fromkeys(needed, 0) | Counter(roots)
        for expr in reversed(ordered):
            copies = uses[expr] if expr in cheap and expr not in placed else 1
            for child in expr.args:
                uses[child] += copies
            for first in expr.args[:1]:
                uses[first] += copies * _FURTHER_USES_OF_FIRST.get(expr.op, 0)

        # The characters and the depth of each node, as seen from a parent.
        lengths, depths = dict.fromkeys(needed, _ADDRESS), dict.fromkeys(needed, 0)
        lengths |= {expr: len(literal(expr.data)) for expr in needed if expr.op == "const" and expr not in given}
        steps, slow = set(), set[Expr]()
        for expr in ordered:
            children = expr.args
            length = _ADDRESS + sum(map(lengths.__getitem__, children)) + len(children)
            length += 40 * (expr.op in ("show", "table"))
            if length > _LONGEST_STEP and not is_record(expr):
                for child in sorted(children, key=lengths.__getitem__, reverse=True):
                    if length > _LONGEST_STEP and depths[child]:
                        length -= lengths[child] - _ADDRESS
                        steps.add(child)
                        lengths[child], depths[child] = _ADDRESS, 0
            depth = max(map(depths.__getitem__, children), default=0) + (expr.op != "join")
            only_renames = expr.op == "named" and depth == 1
            is_slow = expr.op in _SLOW or any(child in slow for child in children)
            is_short = not is_slow and length * (uses[expr] - 1) <= _WORTH_REPEATING
            is_shared = uses[expr] > 1 and not (only_renames or is_short or expr in cheap)
            if is_slow and not (is_shared or expr in placed):
                slow.add(expr)
            if expr in placed or depth > _DEEPEST_STEP or is_shared:
                steps.add(expr)
            elif only_renames:
                lengths[expr] = lengths[children[0]]
            else:
                lengths[expr], depths[expr] = length, depth or 1
        return [expr for expr in ordered if expr in steps and expr not in placed]

    def write(self, expr: Expr, refer: Callable[[Expr], str | None]) -> str:
        """The formula for `expr`, with no leading "=". `refer` gives the address of whatever has one."""
        return self._define(expr, refer)[0]

    def call(self, name: str, arguments: Sequence[Expr], refer: Callable[[Expr], str | None]) -> str:
        texts = ["" if cell is EMPTY else self._use(cell, refer) for cell in arguments]
        return f"{name}({','.join(texts).rstrip(',')})"

    def _use(self, expr: Expr, refer: Callable[[Expr], str | None], needed: int = COMPARISON) -> str:
        """As an operand that must bind at least as tightly as `needed`."""
        return refer(expr) or bracket(*self._define(expr, refer), needed)

    def _define(self, expr: Expr, refer: Callable[[Expr], str | None]) -> tuple[str, int]:
        op, args = expr.op, expr.args
        if op == "const":
            text = literal(expr.data)
            # -2^2 is 4 in a spreadsheet, so a negative number never stands bare in a product or power.
            return text, SUM if text[0] == "-" else JOIN if len(text) > _LONGEST_STRING else ATOM
        if op == "param":
            return expr.data[0], ATOM
        if op == "call":
            return self.call(expr.data.name, args, refer), ATOM
        if op in ("named", "number"):
            address = refer(args[0])
            return (address, ATOM) if address else self._define(args[0], refer)
        if op == "not" and args[0].op == "eq" and not refer(args[0]):
            return "<>".join(self._use(side, refer, JOIN) for side in args[0].args), COMPARISON
        operands = list(map(self._use, args, repeat(refer), operand_bindings(expr)))
        if op == "choose":
            # A chosen name would stay a reference, which IronCalc then treats as an array.
            operands = [f"N({text})" if arg.op == "param" else text for arg, text in zip(args, operands, strict=True)]
        if op == "table":
            return expr.data[0].formula(expr.data[1], operands), ATOM
        while op in ("and", "or", "min", "max") and len(operands) > _MOST_ARGUMENTS:
            first, rest = operands[:_MOST_ARGUMENTS], operands[_MOST_ARGUMENTS:]
            operands = [OPS[op].formula.format(all=",".join(first)), *rest]
        if op in _ARRAYS:
            return _ARRAYS[op].format(all=",".join(operands), count=len(operands)), ATOM
        return OPS[op].formula.format(*operands, all=",".join(operands)), OPS[op].binding
