"""The working that is displayed, evaluated here, gives the result that is displayed."""

import math
import re

import pytest

import shearsheet as ss
from shearsheet.calculation.units import size_of
from shearsheet.design.member.methods import selectable, sheet_inputs
from shearsheet.design.member.verify import working
from shearsheet.expr.cells import is_number
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members import MEMBERS
from support.books import varied_members
from support.cases import BEAM, ORDINARY_FUNCTIONS, STUD, covering_cases, model_for
from support.models import beam_ensemble, stud_equation, stud_network

CALCULATOR = {
    "min": min, "max": max, "abs": abs, "sqrt": math.sqrt, "exp": math.exp,
    "tan": lambda angle: math.tan(math.radians(angle)),
    "sin": lambda angle: math.sin(math.radians(angle)),
    "atan": lambda slope: math.degrees(math.atan(slope)),
}  # fmt: skip
CASES = [(function, model_for(function)) for function in ORDINARY_FUNCTIONS if function.returns == "table"]
CASES += [
    (FUNCTIONS[f"{model.member.upper()}_EXPLAIN"], model)
    for model in (beam_ensemble(), stud_network(), stud_equation())
]


def by_calculator(text):
    return eval(text.replace("×", "*").replace("^", "**").replace("°", ""), dict(CALCULATOR))


def rounding_allowance(text):
    """How far five-digit operands can move the result: the sum of the effect of each one's last digit."""
    exact, allowance = by_calculator(text), 1e-12
    for number in re.finditer(r"\d+\.?\d*", text):
        nudged = (
            f"{text[: number.start()]}{float(number[0]) * (1 + by)}{text[number.end() :]}" for by in (5e-5, -5e-5)
        )
        allowance += max(abs(by_calculator(each) - exact) for each in nudged)
    return allowance


@pytest.mark.parametrize(
    ("function", "model"), CASES, ids=lambda each: getattr(each, "name", getattr(each, "kind", ""))
)
def test_each_line_gives_its_result_and_the_last_is_the_function_s(function, model):
    value = FUNCTIONS[function.name.replace("_EXPLAIN", "_VD" if function.uses_model else "")]
    lines = 0
    for cells in covering_cases(function, model, least=30, tries=800)[0]:
        flat = function.evaluate(cells, model)
        rows = [flat[at : at + 6] for at in range(12, len(flat), 6)]
        for meaning, symbols, numbers, result, _, _ in rows:
            assert max(len(symbols), len(numbers)) <= 255, "the xlwings form would cut this"
            if numbers:
                lines += 1
                text = numbers.removeprefix("= ")
                assert by_calculator(text) == pytest.approx(result, abs=rounding_allowance(text)), (meaning, numbers)
        (expected,) = value.evaluate(cells, model)
        assert rows[-1][3] == (expected if is_number(expected) else "")
    assert lines > 20


@pytest.mark.parametrize("member", MEMBERS)
def test_in_us_units_each_line_gives_its_result_too(member):
    """Under every code, so that empirical formulas in MPa are among them."""
    items, codes = sheet_inputs(member), set()
    for inputs in varied_members(member, 200, seed=4):
        numbers = {key: value for key, value in inputs.items() if type(value) in (int, float) and key in items}
        in_us = inputs | {key: value / size_of(items[key].unit, "us") for key, value in numbers.items()}
        for meaning, _, shown, result, unit, _ in working(member, in_us | {"units": "us"}):
            codes.add(inputs["code"])
            assert unit not in ("mm", "mm2", "MPa", "kN")
            if text := shown.removeprefix("= "):
                assert by_calculator(text) == pytest.approx(result, abs=rounding_allowance(text)), (meaning, shown)
    assert len(codes) == len(selectable(member))


def test_a_formula_in_consistent_units_needs_no_factor_in_kips_and_inches():
    rows = ss.uhpc_aashto_us_explain(3.5, 54, 50, 22, 1.02, 1.2, 0.004, 1400, 370, 0, A_ps=10, fpo=189)
    assert "= 0.25 × 22 × 3.5 × 45" in [row[2] for row in rows]


def test_the_working_names_the_clamp_and_the_branch_that_governs():
    notes = {row[1].partition(" = ")[0]: row[5] for row in ss.stud_ec4_explain(19, 100, 550, 25)[2:]}
    assert notes["fu'"].startswith("500 governs")
    assert notes["PRd_0"].startswith("PRd_c governs")
    assert any("a_d is raised to 1.5" in row[5] for row in ss.uhpc_explain(**BEAM | {"a_d": 1}))


@pytest.mark.parametrize("loads", [[70, 73, 68], [70, 73, 68, 71, 69, 55]])
def test_each_line_of_a_push_test_evaluation_gives_its_result(loads):
    worked = [row for row in ss.stud_prk_explain(loads)[2:] if row[2]]
    for _, _, numbers, result, _, _ in worked:
        text = numbers.removeprefix("= ")
        assert by_calculator(text) == pytest.approx(result, abs=rounding_allowance(text))
    assert worked[-1][3] == ss.stud_prk(loads)


def test_the_stud_model_shows_a_few_steps_that_can_be_followed_by_hand():
    rows = [row for row in ss.stud_explain(**STUD)[2:] if row[1]]
    assert {"V0", "c", "V_lower", "φ"} <= {row[1].partition(" = ")[0] for row in rows}
    assert [row[0] for row in rows if not row[2] and "tree" in row[1] + row[5]] == []
    assert len(rows) < 25
