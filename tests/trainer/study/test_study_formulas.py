import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import shearsheet
from shearsheet.codes import CODES
from shearsheet_trainer.study.formulas import Formula, common_rows, run_formulas
from support.simulated import as_tests, simulated_tests

BEAM = {"b": 100, "h": 400, "d": 350, "a_d": 3, "fc": 144, "vf": 0.03, "rho_l": 0.08}
RESIDUAL = 7.02  # MPa: 0.3 x 0.03 x 65 x sqrt(144)


def formulas_of(member, **columns):
    return run_formulas(as_tests(member, pd.DataFrame(columns | {"Vu": 100.0, "series": ["A", "B"]})))


def test_stud_codes_by_hand():
    found = formulas_of("stud", d=19, hsc=[100, 70], fu=440, fcm=50, Ecm=35000)
    shank = math.pi * 19**2 / 4 * 440 / 1000
    assert found["EN 1994-1-1:2004"].predicted == pytest.approx([0.8 * shank] * 2)  # with no partial factor
    assert found["AISC 360-22"].predicted[0] == pytest.approx(0.75 * shank)
    assert np.isnan(found["AISC 360-22"].predicted[1])  # under 4 d high
    assert found["AISC 360-22"].in_scope.tolist() == [True, False]
    assert found["Ollgaard 1971"].in_scope.tolist() == [False, False]  # tested to 35 MPa


def test_a_lone_stud_is_within_a_codes_scope_and_a_crowded_one_is_not():
    found = formulas_of("stud", d=19, hsc=100, fu=440, fcm=50, Ecm=35000, sl=[1000, 60])
    assert found["EN 1994-1-1:2004"].in_scope.tolist() == [True, False]


def test_a_code_is_compared_in_a_concrete_for_which_its_function_gives_no_number():
    found = formulas_of("stud", d=19, hsc=100, fu=440, fcm=50, Ecm=35000, concrete=["NSC", "SFRC"])["EN 1994-1-1:2004"]
    assert found.predicted == pytest.approx([0.8 * math.pi * 19**2 / 4 * 0.44] * 2)
    assert found.in_scope.tolist() == [True, False]


def test_a_beam_code_gets_the_estimate_that_is_stated():
    found = formulas_of("uhpc", **BEAM)["NF P18-710:2016"]
    # The beam paper's Eq. 7 at 45 degrees: 0.21 sqrt(fc) b d + sigma_f b 0.9 d.
    assert found.predicted == pytest.approx([(0.21 * 12 + 0.9 * RESIDUAL) * 100 * 350 / 1000] * 2)
    assert "0.3 vf lf/df sqrt(fc)" in found.basis


def test_aashto_is_solved_for_the_shear_that_it_can_just_carry():
    shear = float(formulas_of("uhpc", **BEAM)["AASHTO UHPC guide"].predicted[0])
    resistance = shearsheet.uhpc_aashto(
        b=100, h=400, d=350, fck=144, rho_l=0.08, ft_cr=0.556 * 12, ft_loc=RESIDUAL, et_loc=0.004,
        Vu=shear, Mu=shear * 2 * 0.35, basis="test",
    )  # fmt: skip
    assert resistance == pytest.approx(shear)


@pytest.mark.parametrize("member", ["uhpc", "stud"])
def test_every_code_is_run_and_none_sees_the_tested_capacity(member):
    tests = simulated_tests(member, 30, 6)
    found, blind = run_formulas(tests), run_formulas(replace(tests, capacity=tests.capacity * 2))
    titles = {code.title for code in CODES if code.member.name == member}
    assert len(titles) >= 6
    assert {name.split(",")[0] for name in found} > titles
    for name, formula in found.items():
        assert np.isfinite(formula.predicted).any(), name
        np.testing.assert_array_equal(formula.predicted, blind[name].predicted)


def test_a_formula_that_seldom_answers_does_not_empty_the_common_rows():
    answers = {"all": [1, 1, 1, 1], "most": [1, np.nan, 1, 1], "few": [np.nan, 1, np.nan, np.nan]}
    rows, names = common_rows({name: Formula(np.array(each), None, "") for name, each in answers.items()})
    assert (rows.tolist(), names) == ([True, False, True, True], ["all", "most"])
