"""Every code and research formula on the tests, by the definitions that cells use, but in any material."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from shearsheet.codes import CODES
from shearsheet.codes.code import Code
from shearsheet.expr.vector import Floats
from shearsheet.functions.code_functions import in_any_material
from shearsheet.functions.ranges import evaluate_arrays
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members.function import Function
from shearsheet_trainer.data.beams import LOCALISATION_STRAIN
from shearsheet_trainer.data.dataset import Dataset, Flags
from shearsheet_trainer.data.variables import variables

_CRACKING = "0.556 sqrt(fc) (Graybeal)"
_RESIDUAL = "0.3 vf lf/df sqrt(fc) (Voo and Foster)"
# Said of each formula that takes the argument.
_ESTIMATES = {
    "sigma_f": f"sigma_f = {_RESIDUAL}",
    "fute": f"fute = {_CRACKING}",
    "futu": f"futu = {_RESIDUAL}",
    "ft_cr": f"ft_cr = {_CRACKING}",
    "ft_loc": f"ft_loc = {_RESIDUAL}",
    "ftd": "ftd = 0.88 x 0.395 fc^0.55 (GB 50010)",
    "theta": "theta = 45 deg",
    "beta_u": "beta_u = 40 deg, or 45 with prestress",
    "et_loc": f"et_loc = {LOCALISATION_STRAIN}",
    "fpo": "fpo = sigma_p Ac / Ap",
    "Mu": "solved for the shear that equals its own resistance, with Mu = V max(a - d, a/2)",
    "gamma_v": "but gamma_v = 1",
    "region": "sagging",
    "rp": "Rg = 1, Rp = 0.75",
    "eta": "eta = 1.5, or 2.5 above 100 MPa",
}
_VARIANTS = {"STUD_AASHTO": {", 9th edition": {"edition": "9"}, ", 10th edition": {"edition": "10"}}}
_HALVINGS = 40


class Formula(NamedTuple):
    """One formula's results for the tests."""

    predicted: Floats  # kN; NaN where the function gives an error value
    in_scope: Flags | None  # None for a formula that states no scope
    basis: str  # how it was run, and each estimate that it needed


def _arguments(tests: Dataset) -> dict[str, Any]:
    """By argument name: measured strengths wherever a code asks for specified ones."""
    cells = tests.profile.for_codes(tests.cells)
    return {**cells, "basis": "test", **tests.profile.paper.code_arguments(variables(tests))}


def _call(function: Function, arguments: Mapping[str, Any]) -> Any:
    return evaluate_arrays(function, [arguments.get(each) for each in function.names], None)


def _at_its_own_resistance(function: Function, arguments: Mapping[str, Any]) -> tuple[Floats, dict[str, Floats]]:
    """For a resistance that falls as the demand rises. The tested load as demand would give the answer away."""
    b, d, a_d, fc = (np.asarray(arguments[each], dtype=np.float64) for each in ("b", "d", "a_d", "fc"))
    lever = np.maximum(a_d - 1, a_d / 2) * d / 1000
    low, high = np.zeros_like(b), fc * b * d / 1000
    for _ in range(_HALVINGS):
        shear = (low + high) / 2
        carried = _call(function, {**arguments, "Vu": shear, "Mu": shear * lever}) >= shear
        low, high = np.where(carried, shear, low), np.where(carried, high, shear)
    return np.where(low > 0, low, np.nan), {"Vu": low, "Mu": low * lever}


def _run(code: Code, arguments: Mapping[str, Any]) -> Formula:
    function, check = in_any_material(code), FUNCTIONS[f"{code.name}_CHECK"]
    names = function.names
    if "Mu" in names:
        predicted, demands = _at_its_own_resistance(function, arguments)
    else:
        predicted, demands = _call(function, arguments), {}
    predicted = np.where(predicted > 0, predicted, np.nan)
    in_scope = np.char.startswith(_call(check, {**arguments, **demands}).astype(str), "OK")
    kept = "a mean value" if not code.is_design_rule else "the code's own factors and strength limits kept"
    parts = [
        'basis = "test"' if "basis" in names else kept,
        *(_ESTIMATES[each] for each in _ESTIMATES if each in names),
    ]
    return Formula(predicted, in_scope & np.isfinite(predicted), "; ".join(parts))


def run_formulas(tests: Dataset) -> dict[str, Formula]:
    """By title: the formula to beat, and then each code of the member."""
    arguments = _arguments(tests)
    formulas = {tests.profile.reference.name: Formula(tests.reference, None, "a mean value")}
    for code in CODES:
        if code.member.name != tests.member.name:
            continue
        for suffix, choices in _VARIANTS.get(code.name, {"": {}}).items():
            formulas[code.title + suffix] = _run(code, arguments | choices)
    return formulas


def common_rows(formulas: Mapping[str, Formula]) -> tuple[Flags, list[str]]:
    """The rows that all of these formulas answer. One that answers under half the tests would leave too few."""
    answered = {name: np.isfinite(formula.predicted) for name, formula in formulas.items()}
    names = [name for name, rows in answered.items() if rows.mean() >= 0.5]
    return np.all([answered[name] for name in names], axis=0), names
