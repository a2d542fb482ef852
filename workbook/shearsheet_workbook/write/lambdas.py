"""The cell functions as named LAMBDAs, for the `excel` form.

A public name fills in omitted arguments and spreads over ranges. The arithmetic is in a chain of
``ss_`` names, each short enough for Excel, that hand their live variables on.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce

from shearsheet.design.member.verify import UNKNOWN_SYMBOL, WRONG_SHAPE, spill_formula, symbols
from shearsheet.expr.formula import FormulaWriter, literal
from shearsheet.expr.nodes import Expr, argument, choose, in_order, node, where
from shearsheet.expr.records import OneCallEach
from shearsheet.functions.push_tests import TOO_MANY
from shearsheet.functions.ranges import UNEQUAL_RANGES
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members.function import ALL_PARTS, PART, Function
from shearsheet.models.model import Model

_LONGEST_NAME = 7900  # Excel's limits are 8,192 characters and 126 variables in a LET
_MOST_VARIABLES = 120
_LONG_STEP = 500  # characters
_SIDE = "side"  # which end of a pair


def _variables(names: Iterable[str]) -> list[str]:
    return [f"_xlpm.{name}" for name in names]


def _lambda(parameters: Sequence[str], body: str) -> str:
    return f"_xlfn.LAMBDA({','.join([*parameters, body])})"


def _let(bindings: Sequence[str], body: str) -> str:
    return f"_xlfn.LET({','.join(bindings)},{body})" if bindings else body


def _with_few_alive(steps: Sequence[Expr]) -> list[Expr]:
    """In their order, but a step that is the last to read a variable goes first, so that a link has few to hand on."""
    places = {step: place for place, step in enumerate(steps)}

    def read_by(step: Expr) -> set[Expr]:
        reached = in_order(step.args, lambda expr: () if expr in places else expr.args)
        return {expr for expr in reached if expr in places or expr.op == "arg"}

    reads = {step: read_by(step) for step in steps}
    readers = Counter(expr for step in steps for expr in reads[step])
    waiting, ordered = dict.fromkeys(steps), []
    while waiting:
        ready = [step for step in waiting if waiting.keys().isdisjoint(reads[step])]
        chosen = next((step for step in ready if any(readers[expr] == 1 for expr in reads[step])), ready[0])
        readers.subtract(reads[chosen])
        ordered.append(chosen)
        del waiting[chosen]
    return ordered


def _chain(name: str, arguments: Sequence[str], result: Expr, *, is_for_rows: bool = False) -> dict[str, str]:
    """Where every row makes the call, a long step gets a name of its own. The links are then fewer, and quicker."""
    writer = FormulaWriter()
    steps = _with_few_alive([*(step for step in writer.steps([result]) if step is not result), result])[:-1]
    variable = dict(zip(map(argument, arguments), _variables(arguments), strict=True))
    last_use: dict[Expr, int] = {}
    texts: list[str] = []

    def refer(expr: Expr) -> str | None:
        if expr in variable:
            last_use[expr] = len(texts)
        return variable.get(expr)

    apart: dict[str, str] = {}
    for position, step in enumerate([*steps, result]):
        text = writer.write(step, refer)
        read = [variable[each] for each, used in last_use.items() if used == position]
        call = f"{name}_step{position}({','.join(read)})"
        if is_for_rows and len(text) > max(_LONG_STEP, 2 * len(call)):
            apart[f"{name}_step{position}"], text = _lambda(read, text), call
        texts.append(text)
        symbol = step.data if step.op == "named" and re.fullmatch("[A-Za-z_]+", step.data) else "v"
        variable[step] = f"_xlpm.{symbol}_{position}"

    def live_before(position: int) -> list[str]:
        defined = [*map(argument, arguments), *steps[:position]]
        return [variable[each] for each in defined if last_use.get(each, -1) >= position]

    def link(number: int, start: int, stop: int) -> str:
        """Steps `start` to `stop`, then the result or a call of the next link."""
        bindings = [f"{variable[steps[at]]},{texts[at]}" for at in range(start, min(stop, len(steps)))]
        body = texts[-1] if stop > len(steps) else f"{name}_{number + 1}({','.join(live_before(stop))})"
        return _lambda(live_before(start) if start else _variables(arguments), _let(bindings, body))

    links: dict[str, str] = {}
    start = 0
    while start <= len(steps):
        number, stop = len(links) + 1, min(start + _MOST_VARIABLES, len(steps) + 1)
        while (excess := len(text := link(number, start, stop)) - _LONGEST_NAME) > 0:
            stop -= 1 + excess // 2500
        assert stop > start, f"a step of {name} is too long for a defined name"
        links[f"{name}_{number}"], start = text, stop
    return links | apart


def _spreader(count: int) -> str:
    """Applies a function of single cells to `count` arguments, any of which may be a range."""
    cells = _variables(f"x_{number}" for number in range(count))

    def each(template: str) -> str:
        return ",".join(template.format(cell) for cell in cells)

    picked = _lambda(["_xlpm.i", "_xlpm.j"], f"_xlpm.f({each('ss_pick({},_xlpm.i,_xlpm.j)')})")
    over_ranges = _let(
        [f"_xlpm.m,MAX({each('ss_rows({})')})", f"_xlpm.n,MAX({each('ss_columns({})')})"],
        f"IF(AND({each('ss_fits({},_xlpm.m,_xlpm.n)')}),_xlfn.MAKEARRAY(_xlpm.m,_xlpm.n,{picked}),_xlpm.unequal)",
    )
    body = f"IF(MAX({each('TYPE({})')})<64,_xlpm.f({each('{}')}),{over_ranges})"
    return _lambda(["_xlpm.f", "_xlpm.unequal", *cells], body)


_RANGE_HELPERS = {
    name: re.sub(r"\b([xijmn])\b", r"_xlpm.\1", f"_xlfn.LAMBDA({text})")
    for name, text in {
        "ss_rows": "x,IF(TYPE(x)=64,ROWS(x),1)",
        "ss_columns": "x,IF(TYPE(x)=64,COLUMNS(x),1)",
        "ss_size": "x,ss_rows(x)*ss_columns(x)",
        "ss_fits": "x,m,n,AND(OR(ss_rows(x)=1,ss_rows(x)=m),OR(ss_columns(x)=1,ss_columns(x)=n))",
        "ss_pick": "x,i,j,IF(TYPE(x)=64,INDEX(x,MIN(i,ROWS(x)),MIN(j,COLUMNS(x))),x)",
    }.items()
}


def _stacked(grid: Sequence[Sequence[Expr]]) -> Expr:
    return reduce(lambda above, row: node("vstack", [above, row]), (node("hstack", row) for row in grid))


def _record(grid: Sequence[Sequence[Expr]]) -> Expr:
    """The result that PART picks, all of them, or the table below them."""
    part, (results, *table) = argument(PART.name), grid
    several = node("record", results)
    if table:
        several = where(part == ALL_PARTS, several, _stacked(table))
    result = where(part > 0, choose(part, results), several)
    return OneCallEach(in_order([result]))(result)


# For a range of symbols and values, t: a symbol in capitals, a column of them all, the value beside one of them,
# the first row whose symbol is unknown, repeated or absent, and an error value with its reason beside it.
_PAIR_HELPERS = {
    name: re.sub(r"(?<![\w.#])([tijkxsn])\b", r"_xlpm.\1", f"_xlfn.LAMBDA({text})")
    for name, text in {
        "ss_symbol": 'x,IF(ISERROR(x),"#",UPPER(TRIM(x&"")))',
        "ss_symbols": "t,_xlfn.MAKEARRAY(ROWS(t),1,_xlfn.LAMBDA(i,j,ss_symbol(INDEX(t,i,1))))",
        "ss_refusal": "s,_xlfn.MAKEARRAY(1,2,_xlfn.LAMBDA(i,j,IF(j=1,#VALUE!,s)))",
        "ss_cell": 'x,IF(ISBLANK(x),"",x)',
        "ss_value": 't,k,s,_xlfn.LET(n,SUM(IF(k=s,_xlfn.SEQUENCE(ROWS(t)),0)),IF(n=0,"",ss_cell(INDEX(t,n,2))))',
        "ss_is_stray": 't,k,s,i,_xlfn.LET(x,ss_symbol(INDEX(t,i,1)),IF(x="",ss_symbol(INDEX(t,i,2))<>"",'
        'OR(ISERROR(FIND("|"&x&"|",s)),ISNUMBER(FIND("|",x)),SUM(IF(k=x,1,0))>1)))',
        "ss_first_stray": "t,k,s,MIN(_xlfn.MAKEARRAY(ROWS(t),1,"
        "_xlfn.LAMBDA(i,j,IF(ss_is_stray(t,k,s,i),i,ROWS(t)+1))))",
    }.items()
}


def _verify_definitions(function: Function, model: Model) -> dict[str, str]:
    """UHPC_VERIFY or STUD_VERIFY: what `read_pairs` does in Python, and then the table of the code that is named."""
    names, core = symbols(function.member), f"ss_{function.name}"
    (table,), (keys, stray) = _variables(function.names), _variables(["keys", "stray"])
    known = literal(f"|{'|'.join(names).upper()}|")
    values = ",".join(f"ss_value({table},{keys},{literal(name.upper())})" for name in names)
    refusal = f'ss_refusal({literal(UNKNOWN_SYMBOL)}&{stray}&".")'
    read = _let(
        [f"{keys},ss_symbols({table})", f"{stray},ss_first_stray({table},{keys},{known})"],
        f"IF({stray}>ROWS({table}),{core}_1({values}),{refusal})",
    )
    body = f"IF(ss_columns({table})=2,{read},ss_refusal({literal(WRONG_SHAPE)}))"
    result = spill_formula(function.member, model)
    return {function.name: _lambda([table], body), **_chain(core, names, result), **_PAIR_HELPERS}


# The nth cell of a range or a single value, row by row, or empty text past its end.
_NTH = _lambda(
    ["_xlpm.t", "_xlpm.n"],
    'IF(_xlpm.n>ss_size(_xlpm.t),"",ss_cell(ss_pick(_xlpm.t,'
    "INT((_xlpm.n-1)/ss_columns(_xlpm.t))+1,MOD(_xlpm.n-1,ss_columns(_xlpm.t))+1)))",
)


def _range_definitions(function: Function, of_cells: Function) -> dict[str, str]:
    """What `loads_in` does in Python, and then the function of those cells."""
    (cells,), core, grid = _variables(function.names), f"ss_{function.name}", of_cells.grid(None)
    count = len(of_cells.names)
    values = ",".join(f"ss_nth({cells},{number})" for number in range(1, count + 1))
    too_many = literal(TOO_MANY) if function.returns == "text" else "#VALUE!"
    body = f"IF(ss_size({cells})>{count},{too_many},{core}_1({values}))"
    chain = _chain(core, of_cells.names, _stacked(grid) if function.returns == "table" else grid[0][0])
    return {function.name: _lambda([cells], body), "ss_nth": _NTH, **chain}


@lru_cache(maxsize=256)
def _definitions(function: Function, model: Model | None) -> dict[str, str]:
    if function.of_cells:
        return _range_definitions(function, function.of_cells)
    if function.returns == "checks":
        assert model is not None
        return _verify_definitions(function, model)
    grid, names, core = function.grid(model), function.names, f"ss_{function.name}"
    if not names:
        return {function.name: _lambda([], literal(grid[0][0].data))}
    declared = [f"_xl{'pm' if each.required else 'op'}.{each.name}" for each in function.arguments]
    passed = [
        cell if each.required else f'IF(_xlfn.ISOMITTED({cell}),"",{cell})'
        for each, cell in zip(function.arguments, _variables(names), strict=True)
    ]
    if function.returns == "record":
        chain = _chain(core, names, _record(grid), is_for_rows=True)
        return {function.name: _lambda(declared, f"{core}_1({','.join(passed)})"), **chain}
    if function.returns == "table":
        result = _stacked(grid)
        # Many of Excel's functions return a single value as a 1 x 1 array.
        sizes = ",".join(f"ss_size({cell})" for cell in passed)
        single_values = ",".join(f"ss_pick({cell},1,1)" for cell in passed)
        body = f"IF(MAX({sizes})=1,{core}_1({single_values}),#VALUE!)"
        return {function.name: _lambda(declared, body), **_chain(core, names, result)}

    result, guard = grid[0][0], "{}"
    if function.returns == "pair":
        guard = f"IF(MAX({','.join(f'ss_columns({cell})' for cell in passed)})>1,#VALUE!,{{}})"
        result, names, passed = choose(argument(_SIDE), grid[0]), [*names, _SIDE], [*passed, "{1,2}"]
    unequal = literal(UNEQUAL_RANGES) if function.returns == "text" else "#VALUE!"
    body = guard.format(f"ss_each_{len(names)}({core}_1,{unequal},{','.join(passed)})")
    spreader = {f"ss_each_{len(names)}": _spreader(len(names))}
    return {function.name: _lambda(declared, body), **_chain(core, names, result), **spreader}


def lambda_names(models: Mapping[str, Model], called: Iterable[Function] = ()) -> dict[str, str]:
    """Each defined name and its formula, with no leading "=": those of the manual, and of what else is `called`."""
    names = dict(_RANGE_HELPERS)
    internal = [each for each in FUNCTIONS.values() if each.internal]
    pending = [*(each for each in FUNCTIONS.values() if not each.internal), *called]
    for function in pending:
        if function.name not in names:
            definitions = _definitions(function, models[function.member] if function.uses_model else None)
            names |= definitions
            text = "".join(definitions.values())
            pending += [each for each in internal if f"{each.name}(" in text]
    return names
