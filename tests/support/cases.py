"""Seeded arguments for any cell function: good, marginal and bad, chosen to take both sides of each branch."""

import math
import random
from functools import cache

from shearsheet.calculation.units import size_of
from shearsheet.expr.cells import NA, NUM, CellError, is_error
from shearsheet.expr.nodes import in_order
from shearsheet.expr.scalar import compile_scalar
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members.store import shipped_model

# Those that take single inputs one by one. The others are tested through `verify` and the sheets.
ORDINARY_FUNCTIONS = [each for each in FUNCTIONS.values() if each.returns != "record" and not each.of_range]

BEAM = {"b": 180, "h": 500, "d": 410, "a_d": 2.7, "fc": 153.2, "vf": 0.02, "rho_l": 0.0666}
STUD = {"d": 19, "hsc": 100, "fu": 480, "fcm": 38}
GIRDER = {
    "b": 100, "h": 1400, "d": 1250, "a_d": 2.4, "fc": 170, "vf": 0.02, "rho_l": 0, "rho_sv": 0.005, "fsv": 540,
    "sigma_p": 15, "rho_p": 0.03, "bf_top": 700, "tf_top": 110, "bf_bot": 600, "tf_bot": 180,
}  # fmt: skip
BAD_CELLS = (None, "", "text", "12", " ", True, False, NA, CellError("#DIV/0!"), -1.0, 0.0, 1e9, 1e300, 1e-9)

_LAST_RESULT = -3  # in a table of working
_USUAL = {
    "uhpc": {
        "b": (40, 260), "h": (300, 1200), "a_d": (0.5, 5), "fc": (75, 230), "vf": (0.004, 0.052),
        "rho_l": (0.002, 0.1), "rho_sv": (0.001, 0.024), "fsv": (350, 760), "lf": (6, 30), "df": (0.15, 0.5),
        "sigma_p": (1, 30), "rho_p": (0.002, 0.08), "fsy": (400, 1200), "s": (50, 550), "bf_top": (270, 800),
        "tf_top": (40, 200), "bf_bot": (270, 800), "tf_bot": (40, 240), "fck": (110, 260), "fyk": (300, 750),
        "sigma_f": (4, 17), "fute": (5, 12), "futu": (6, 17), "fcd": (12, 40), "ftd": (1.1, 2.4), "fyd": (250, 450),
        "ft_cr": (4.5, 9), "ft_loc": (6, 17), "et_loc": (0.002, 0.008), "N_Ed": (10, 500), "h_deck": (60, 250),
        "A_s": (500, 9000), "A_ps": (500, 6000), "A_v": (50, 500),
        "fpo": (1000, 1600), "Ec": (30000, 70000), "Act": (2e4, 3e5), "Vp": (10, 400), "V_Ed": (50, 2000),
        "M_Ed": (50, 4000),
    },
    "stud": {
        "d": (9, 30), "hsc": (50, 220), "fu": (380, 720), "fuk": (380, 560), "fcm": (15, 200), "fck": (16, 120),
        "Ecm": (15000, 55000), "Ec": (15000, 50000), "sl": (45, 1100), "st": (40, 1100), "dw": (20, 45),
        "hw": (2, 9), "fcd": (9, 42), "hp": (35, 95), "b_rib": (40, 200), "t_sheet": (0.7, 1.5),
        "V_Ed": (10, 120), "force": (10, 9000), "resistance": (20, 200), "cycles": (1e5, 1e9),
        "h_slab": (110, 300), "h_haunch": (20, 120), "h_bars": (25, 90), "c_bars": (15, 60), "b_f": (120, 700),
        "t_f": (7, 40), "h_web": (400, 2000), "V_range": (2, 30), "V_sls": (10, 90), "ADTT_SL": (100, 15000),
        "n_cycles": (1, 2), "lambda_v": (1, 2.2), "sigma_range": (10, 80), "gamma_Mfs": (1, 1.25),
    },
}  # fmt: skip
_TOGETHER = (
    ("rho_sv", "A_v", "fsv", "fyk", "fyd"), ("bf_top", "tf_top"), ("bf_bot", "tf_bot"),
    ("rho_p", "A_ps", "fpo", "sigma_p", "Vp"),
    ("deck", "hp", "b_rib", "nr", "t_sheet", "welding"),
)  # fmt: skip


def model_for(function):
    return shipped_model(function.member) if function.uses_model else None


def _draw(rng, member, argument, *, wild):
    item = argument.input
    if item.choices:
        choice = rng.choice(item.choices)
        return float(choice) if choice.isdigit() else rng.choice([choice, choice.lower(), f" {choice.upper()} "])
    if argument.key in ("nr", "n_row"):
        return rng.choice([1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 1.5])
    low, high = (item.low, item.high) if wild else _USUAL[member].get(argument.key, (item.low, item.high))
    if wild and rng.random() < 0.2:
        return float(rng.choice([low, high, 0]))
    value = math.exp(rng.uniform(math.log(low if low > 0 else high * 1e-4), math.log(high)))
    return float(f"{value:.3g}") * (rng.choice([1, 1, -1]) if item.low < 0 else 1)


def random_cells(rng, member, arguments, bad_share=0.25, system="si"):
    """One cell for each argument."""
    wildness = rng.choice([0, 0, 0.1, 0.3])
    cells = {each.name: _draw(rng, member, each, wild=rng.random() < wildness) for each in arguments}
    if member == "uhpc" and "d" in cells:
        for name, share in (("d", (0.6, 0.97)), ("dv", (0.5, 0.6))):
            if name in cells and rng.random() > wildness:
                cells[name] = float(round(cells.get("h", 700) * rng.uniform(*share)))
    for each in arguments:
        if system != "si" and each.input.is_number:
            cells[each.name] /= size_of(each.input.unit, system)
    groups = {name: group for group in _TOGETHER for name in group}
    omitted = {}
    for each in arguments:
        group = groups.get(each.name, each.name) if rng.random() > 0.04 else each.name
        if not each.required and omitted.setdefault(group, rng.random() < 0.5):
            cells[each.name] = None
    while cells and rng.random() < bad_share:
        cells[rng.choice(list(cells))] = rng.choice(BAD_CELLS)
    return list(cells.values())


def _is_constant(expr):
    return (expr.args[0] if expr.op == "named" else expr).op == "const"


def _branches(function, model):
    """The name of every branch, and a function that says which of some branches some cells take."""
    nodes = in_order(cell for row in function.grid(model) for cell in row)
    forks = [expr for expr in nodes if expr.op in ("if", "min", "max")]
    # The greater of some constants, such as inputs that a function never has, is no choice.
    forks = [expr for expr in forks if expr.op == "if" or not all(map(_is_constant, expr.args))]
    probes = list(dict.fromkeys(arg for expr in forks for arg in (expr.args[:1] if expr.op == "if" else expr.args)))
    compiled, places = compile_scalar(probes, function.names), {probe: at for at, probe in enumerate(probes)}

    def is_taken(expr, side, values):
        if isinstance(side, bool):
            return bool(values[places[expr]]) == side
        sides = [values[places[arg]] for arg in expr.args]
        return sides[side] == (min(sides) if expr.op == "min" else max(sides))

    def taken(cells, branches):
        values = compiled(*cells)
        return {branch for branch in branches if is_taken(*branch, values)}

    every = {(expr.args[0], side) for expr in forks if expr.op == "if" for side in (True, False)}
    return every | {(expr, at) for expr in forks if expr.op != "if" for at in range(len(expr.args))}, taken


@cache
def covering_cases(function, model, least=0, tries=2500):
    """Cases that between them take every branch that can be found, and the branches left untaken."""
    rng = random.Random(function.name)
    untaken, taken = _branches(function, model)
    answered_untaken = set(untaken)
    chosen = []
    for number in range(tries if function.names else 1):
        cells = random_cells(rng, function.member, function.arguments, system=function.system)
        if number < 3 * len(cells):
            cells[number // 3] = (NUM, True, 1e9)[number % 3]
        # A branch taken by a refused case proves little, so look for one with an answer as well.
        results = function.evaluate(cells, model)
        result = results[_LAST_RESULT if function.returns == "table" else 0]
        answered = not is_error(result) and result != "" and not str(result).startswith("INVALID")
        branches = taken(cells, answered_untaken if answered else untaken)
        if branches or len(chosen) < least or not cells:
            chosen.append(cells)
            untaken -= branches
            answered_untaken -= branches if answered else set()
        if len(chosen) >= least and not answered_untaken:
            break
    return chosen, untaken
