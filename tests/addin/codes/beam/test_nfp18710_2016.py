"""No independent worked example is known, so these are hand calculations from the provisions.

For BEAM: z = 0.9 x 460 = 414, b z = 49,680, cot 35 = 1.428148, sqrt(165) = 12.845233.
"""

import pytest

from support.code_cases import UNCOMPARED, Case, by_hand, cot

BEAM = Case(
    "uhpc_nfp18710", b=120, h=520, d=460, fck=165, sigma_f=7.5, rho_l=0.03, rho_sv=0.004, fyk=500, theta=35, K=1.4
)
NO_STIRRUPS = BEAM.but(rho_sv=None, fyk=None)


def test_reinforced_beam():
    assert BEAM.term("VRd_c") == by_hand(99.268)  # 0.21/1.5 x 12.845233 x 120 x 460
    assert BEAM.term("VRd_s") == by_hand(123.392)  # 0.004 x 49,680 x 500/1.15 x 1.428148
    assert BEAM.term("VRd_f") == by_hand(292.378)  # 49,680 x 7.5/(1.4 x 1.3) x 1.428148
    assert BEAM() == by_hand(515.038)
    assert BEAM.is_ok()


def test_prestressed_beam_uses_the_lever_arm_and_k():
    # k = 1 + 3 x 11/165 = 1.2; 0.24/1.5 x 1.2 x 12.845233 x 49,680 = 122.525
    assert BEAM(sigma_p=11) == by_hand(122.525 + 123.392 + 292.378)


def test_prestress_counts_up_to_four_tenths_of_fck():
    assert BEAM.term("k", sigma_p=80) == by_hand(1 + 3 * 0.4)


def test_beam_without_bars_uses_the_overall_depth():
    # 0.18/1.5 x 12.845233 x 120 x 520 = 96.185
    assert NO_STIRRUPS(rho_l=0) == by_hand(96.185 + 292.378)


def test_magnitude_and_defaults():
    # 0.14 x sqrt(150) x 100 x 300 = 51.4; 100 x 270 x 8/(1.25 x 1.3) = 132.9 at 45 degrees, 230.2 at 30
    beam = Case("uhpc_nfp18710", b=100, h=350, d=300, fck=150, sigma_f=8, rho_l=0.02)
    assert beam() == pytest.approx(184.4, abs=0.05)
    assert beam(theta=30) == pytest.approx(281.7, abs=0.05)
    assert beam.term("VRd_max", theta=30) == pytest.approx(573.6, abs=0.05)
    assert beam(basis="test") == pytest.approx(293.2, abs=0.05)
    assert "Assumed theta = 45 deg. Assumed K = 1.25" in beam.check()


def test_strut_is_no_flatter_than_30_degrees():
    assert BEAM(theta=22) == BEAM(theta=30) > BEAM(theta=31)
    assert "theta is taken as 30 deg" in BEAM.check(theta=22)


def test_crushing_governs_without_stirrups():
    assert NO_STIRRUPS(fck=150, sigma_f=15, K=1, theta=30) == by_hand(
        2.3 * 0.85 / 1.5 * 49.68 * 150 ** (2 / 3) / cot(30)
    )


def test_crushing_governs_with_stirrups():
    steel, fibres = 0.045 * 49.68 * 500 / 1.15 * cot(35), 292.378
    strut = (steel * cot(35) / (1 + cot(35) ** 2) + fibres / cot(35)) / (steel + fibres)
    assert BEAM(rho_sv=0.045) == by_hand(2.3 * 0.85 / 1.5 * 49.68 * 165 ** (2 / 3) * strut)


def test_basis_test_is_the_beam_papers_equation_7():
    # 0.21 x 12.845233 x 55,200 = 148.902; 49,680 x (0.004 x 500 + 7.5) x 1.428148 = 674.029
    assert BEAM(basis="test") == by_hand(148.902 + 674.029)
    assert BEAM(basis="test", sigma_p=11) == by_hand(1.2 * 148.902 + 674.029)
    assert "not a design value" in BEAM.check(basis="test")


def test_basis_test_has_no_clamp_or_cap():
    expected = 0.21 * 280**0.5 * 55.2 + 49.68 * (0.045 * 900 + 7.5) * cot(22)
    assert BEAM(basis="test", fck=280, rho_sv=0.045, fyk=900, theta=22) == by_hand(expected)


@pytest.mark.parametrize(("name", "limit", "beyond"), [("fck", 250, 290), ("fyk", 600, 1500)])
def test_no_credit_above_a_limit(name, limit, beyond):
    assert BEAM(**{name: beyond}) == BEAM(**{name: limit}) > BEAM(**{name: limit - 1})
    assert f"{name} is taken as {limit} MPa" in BEAM.check(**{name: beyond})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"fck": 149}, "fck = 149 MPa is below 150 MPa"),
        ({"fck": 251}, "fck = 251 MPa is above 250 MPa"),
        ({"sigma_f": 0}, "needs steel fibres"),
        ({"sigma_f": 25}, "not flexural strength"),
        ({"rho_l": 0}, "stirrups need bars or tendons"),
    ],
)
def test_out_of_scope(change, reason):
    assert reason in BEAM.flags(**change)


def test_edges_of_the_scope_are_inside_it():
    assert BEAM.is_ok(fck=150) and BEAM.is_ok(fck=250) and BEAM.is_ok(rho_l=0, sigma_p=9)


def test_refusals():
    assert BEAM.error(fyk=None).startswith("#VALUE! INVALID: fyk is needed")
    assert BEAM.error(d=530).startswith("#NUM! INVALID: d = 530 mm exceeds h")


def test_confirmation():
    assert BEAM.check().endswith(f"This function is {UNCOMPARED}.")
