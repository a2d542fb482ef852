"""What the beam codes say of strands, the ends of a girder and its place in a span. In kip, in and ksi unless said."""

import pytest

from shearsheet import uhpc_aashto_us, uhpc_nfp18710, verify_beam
from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.units import US
from shearsheet.codes.beam.aashto_uhpc_2024.strands import strand_stress
from shearsheet.codes.girder_rules import Strand, vertical_force
from shearsheet.design.member.methods import method_named, selectable
from shearsheet.design.member.results import assess
from shearsheet.design.member.verification import Verification
from shearsheet.expr.cells import to_cell
from shearsheet.expr.nodes import lift
from shearsheet.expr.scalar import compile_scalar, constant_value
from shearsheet.members.store import resolve_model
from support.code_cases import INCH, KSI, by_hand, cot
from support.members import GIRDER

# FHWA's girder with its deck. T01 to T03 below are PGSuper's rules, coded apart from ours.
FHWA = {
    "code": "AASHTO", "units": "us", "b": 3.5, "h": 64, "d": 56.5, "dv": 50.88, "h_deck": 10, "deck": "concrete",
    "Act": 362.61, "A_ps": 10, "fpo": 189, "fps": 240, "A_v": 0.2, "s": 6, "fyk": 60, "fck": 22, "ft_cr": 1.2,
    "ft_loc": 1.2, "et_loc": 0.004, "Ec": 6933, "phi_f": 0.84, "gamma_u": 1, "V_Ed": 377.3, "M_Ed": 1402.3,
    "elsewhere": "interface shear",
}  # fmt: skip
SHALLOWER = FHWA | {"h": 63, "h_deck": 9, "ft_cr": 1.02, "fps": 270}
AT_AN_END = {"steel": "described", "region": "end", "V_end": 400, "T_end": 1000, "P_end": 2000, "A_v_end": 1.2}
AT_AN_END |= {"b_end": 3.5, "h_end": 54}
# In kN, mm and MPa.
NF = {
    "code": "NF", "V_Ed": 900, "M_Ed": 1200, "b": 120, "h": 900, "d": 800, "A_ps": 2100, "fps": 1600, "sigma_p": 12,
    "A_v": 100, "s": 200, "fyk": 500, "fck": 150, "sigma_f": 9, "theta": 30, "deck": "none",
}  # fmt: skip


def by_name(result):
    return {each.name: each for each in result.checks}


def in_girder(section, **place):
    inputs = {key: to_cell(value) for key, value in (section | place).items()}
    method = method_named("uhpc", section["code"]).in_girder
    return assess(inputs | {"code": method.label}, section.get("units", "si"), [method], resolve_model("uhpc", None))


def developed(code, bonded, db=0.6, **section):
    method = method_named("uhpc", code).in_girder
    cells = {key: lift(value) for key, value in ({"h": 64, "et_loc": 0.0045, "gamma_u": 1} | section).items()}
    strand = Strand(*map(lift, (166.2 * KSI, 270 * KSI, db * INCH, 5.37 * INCH, bonded * INCH)))
    found = method.girder_rules.develop(Calculation(method.arguments, cells, US), strand)
    return type(found)(*map(constant_value, found))


# Strands


def test_the_strand_curve():
    assert constant_value(strand_stress(lift(0.00764))) / KSI == by_hand(209.805)  # WBFL's TestPSPowerFormulaModel
    assert constant_value(strand_stress(lift(0.05))) / KSI == by_hand(270)


def test_fps_is_limited_to_a_little_below_what_a_flexural_analysis_gives():
    # FHWA's girder reaches 240.6. The curve at 166.2/28,500 + 0.0045 (1 - 2 x 5.37/64) = 0.009576 gives 239.3.
    assert developed("AASHTO", 500, fps=270).fps / KSI == pytest.approx(239.3, abs=0.05)
    assert developed("AASHTO", 500, fps=230).fps / KSI == by_hand(230)


@pytest.mark.parametrize(
    ("bonded", "usable", "transferred"),
    [(-5, 0, 0), (0, 0, 0), (7.2, 83.1, 0.5), (14.4, 166.2, 1), (20.142, 198.1, 1), (25.884, 230, 1), (90, 230, 1)],
)
def test_a_strand_develops_in_two_straight_lines(bonded, usable, transferred):
    strand = developed("AASHTO", bonded, fps=230)
    assert (strand.lt / INCH, strand.ld / INCH) == (by_hand(24 * 0.6), by_hand(14.4 + 0.3 * 63.8 * 0.6))
    assert (strand.area_share * 230, strand.fpo / KSI) == (by_hand(usable), by_hand(189 * transferred))
    assert strand.release / KSI == by_hand(202.5)


def test_a_code_with_no_rule_of_its_own_takes_the_lengths_of_ordinary_concrete():
    strand = developed("NF", 18, fps=230)
    assert (strand.lt / INCH, strand.ld / INCH, strand.transferred) == (by_hand(36), by_hand(74.28), by_hand(0.5))


@pytest.mark.parametrize("code", [each.label for each in selectable("uhpc")])
def test_a_post_tensioned_tendon_is_anchored_at_its_end(code):
    assert [developed(code, bonded, db=0).area_share for bonded in (-1, 0)] == [0, by_hand(1)]


def test_the_vertical_force_of_a_tendon():
    assert constant_value(vertical_force(A_ps=lift(1000), fpe=lift(1100), slope=lift(0.75))) == by_hand(1100 * 0.6)


# One section


@pytest.mark.parametrize(
    ("change", "resistance", "tie", "crushing", "spacing"),
    [
        ({}, 442.2605, 973.188, 805.613, 19.8145),
        ({"gamma_u": 0.85, "Vp": 40}, 419.7851, 892.326, 841.613, 19.1471),
        ({"gamma_u": 0.85, "V_Ed": 300, "M_Ed": 9000, "Vp": -30, "N_Ed": 100}, 286.1422, 3001.55, 778.613, 16.1867),
    ],
    ids=["T01", "T02", "T03"],
)
def test_aashto_against_pgsupers_rules(change, resistance, tie, crushing, spacing):
    result = verify_beam(**FHWA | change)
    checks = by_name(result)
    assert (result.resistance, checks["tension tie"].demand) == (by_hand(resistance), by_hand(tie))
    assert (checks["web crushing"].capacity, checks["stirrup spacing"].capacity) == (
        by_hand(crushing),
        by_hand(spacing),
    )


def test_the_tie_takes_neither_the_strands_strength_nor_a_ductile_sections_factor():
    midspan = FHWA | {"d": 58.63, "dv": None, "Act": 361.2, "A_ps": 15.876, "et_loc": 0.0045, "s": 12}
    midspan |= {"V_Ed": 100, "M_Ed": 17000}
    assert by_name(verify_beam(**midspan | {"fps": 240.6}))["tension tie"].utilisation == pytest.approx(1.109, abs=1e-3)
    guessed = verify_beam(**midspan | {"fps": 270, "phi_f": None})
    assert (guessed.verdict, "Assumed phi_f = 0.75" in guessed.assumed) == ("FAIL", True)
    limited = by_name(verify_beam(**midspan | {"fps": 270, "fpe": 166.2}))["tension tie"]
    assert limited.capacity == pytest.approx(15.876 * 239.3 + 361.2 * 1.2, abs=1)
    assert verify_beam(**midspan | {"phi_f": 1}).utilisation == verify_beam(**midspan | {"phi_f": 0.9}).utilisation


def test_strands_that_are_not_developed_count_in_part():
    loaded = SHALLOWER | {"V_Ed": 440}
    assert verify_beam(**loaded | {"A_ps": 4.1667, "fps": 240}).resistance == by_hand(428.93)
    result = verify_beam(**loaded | {"fps": 100})
    assert (result.verdict, result.resistance) == ("FAIL", pytest.approx(428.93, abs=0.2))


def test_fpo_earns_no_credit_above_fps():
    section = SHALLOWER | {"deck": "none", "h_deck": None, "V_Ed": 475, "M_Ed": 700, "fps": 95}
    both, fps_only = verify_beam(**section | {"fpo": 95}), verify_beam(**section)
    assert (both.verdict, both.resistance) == ("FAIL", pytest.approx(461.4, abs=0.05))
    assert (fps_only.verdict, fps_only.resistance < both.resistance) == ("FAIL", True)
    unknown = ("code", "units", "deck", "phi_f", "elsewhere", "V_Ed", "M_Ed")
    arguments = {key: value for key, value in section.items() if key not in unknown}
    assert uhpc_aashto_us(**arguments, Vu=475, Mu=700, A_s=0) == pytest.approx(fps_only.resistance)


def test_a_shear_stress_above_018_fc_is_not_covered_where_a_support_may_be_near():
    # 520 / (0.9 x 3.5 x 47.5) = 3.4754 ksi, which is 0.199 f'c.
    section = SHALLOWER | {"fck": 17.5, "Ec": None, "ft_cr": 1.2, "et_loc": 0.006, "A_v": 0.4, "s": 4, "A_ps": 14}
    section |= {"fps": 220, "V_Ed": 520, "M_Ed": 2000}
    result = verify_beam(**section)
    assert (result.verdict, "3.4754 ksi" in result.reason) == ("not covered", True)
    assert verify_beam(**section | {"V_Ed": 471}).verdict == "PASS"
    verdicts = [in_girder(section, steel="described", region=each).verdict for each in ("span", "pier", None)]
    assert verdicts == ["PASS", "not covered", "not covered"]


def test_tendons_must_carry_more_than_the_bars_in_sagging():
    share = by_name(verify_beam(**FHWA | {"A_ps": 1, "A_s": 5, "fyl": 60}))["tendon share"]
    assert (share.status, share.capacity, share.demand) == ("fail", by_hand(240), by_hand(300))


def test_the_tension_area_and_the_interface_follow_from_the_shape():
    shaped = FHWA | {"Act": None, "bf_top": 21, "tf_top": 4, "bf_bot": 27, "tf_bot": 7.5, "elsewhere": None}
    shaped |= {"surface": "roughened", "A_vf": 0.8, "s_vf": 12}
    checks = by_name(verify_beam(**shaped))
    assert checks["tension tie"].capacity == by_hand(2400 + (3.5 * 32 + 23.5 * 7.5) * 1.2)
    assert checks["interface shear"].capacity == by_hand(0.9 * (0.24 * 21 + 0.8 / 12 * 60))
    hogging = by_name(verify_beam(**shaped | {"M_Ed": -1000, "face": "top"}))
    assert hogging["tension tie"].capacity == by_hand(2400 + (3.5 * 22 + 17.5 * 4) * 1.2)
    typed = verify_beam(**shaped | {"Act": 362.61, "b_vi": 18}).assumed
    assert "Act = 362.61 in2 replaces 288.25 in2" in typed
    assert "b_vi = 18 in replaces 21 in" in typed


@pytest.mark.parametrize("code", [each.label for each in selectable("uhpc")])
def test_every_method_asks_about_the_deck(code):
    result = verify_beam(**GIRDER | {"code": code, "deck": None, "elsewhere": "interface shear"})
    assert (by_name(result)["composite deck"].status, result.verdict != "PASS") == ("missing", True)


@pytest.mark.parametrize("code", [each.label for each in selectable("uhpc")])
@pytest.mark.parametrize("action", ["V_Ed", "M_Ed", "N_Ed", "Vp"])
def test_round_off_is_zero_for_every_action(code, action):
    zero, *noisy = (verify_beam(**GIRDER | {"code": code, action: each}) for each in (0, 2.3e-13, -2.3e-13))
    assert [(each.verdict, each.checks) for each in noisy] == [(zero.verdict, zero.checks)] * 2


def test_nf_counts_the_girder_alone_under_a_deck():
    whole = NF | {"V_Ed": 2100, "M_Ed": 4000, "h": 1700, "d": 1550, "A_ps": 6000, "sigma_f": 8}
    decked = verify_beam(**whole | {"deck": "concrete", "h_deck": 250})
    assert (decked.verdict, decked.utilisation) == ("FAIL", pytest.approx(1.06, abs=0.005))
    assert decked.resistance == pytest.approx(verify_beam(**whole | {"h": 1450, "d": 1300}).resistance)
    assert "interface shear" in decked.outside
    hogging = verify_beam(**whole | {"deck": "concrete", "h_deck": 250, "M_Ed": -4000, "face": "top"})
    assert hogging.resistance == pytest.approx(verify_beam(**whole | {"h": 1450, "d": 1450}).resistance)


@pytest.mark.parametrize("Vp", [150, -150])
def test_nf_adds_the_tendons_shear_and_ties_what_the_web_carries(Vp):
    result = verify_beam(**NF, Vp=Vp)
    assert result.resistance == by_hand(1309.87 + Vp)  # the three terms are in codes/beam/examples.py
    assert by_name(result)["tension tie"].demand == by_hand(1200 / 0.72 + (900 - Vp) / 2 * cot(30))


def test_a_duct_narrows_the_web():
    assert verify_beam(**NF, duct=40).resistance == by_hand((209.94 + 828.83) * 80 / 120 + 271.10)
    # With no stirrups, VRd,max = 2.3 x 0.85/1.5 x (120 - 1.2 x 90) x 720 x 150^(2/3) x tan 30.
    web = {"b": 120, "h": 900, "d": 800, "fck": 150, "sigma_f": 9, "rho_l": 0.02, "theta": 30}
    assert uhpc_nfp18710(**web, duct=90) == by_hand(183.542)
    narrow, ducted = verify_beam(**FHWA | {"b": 2.5}), verify_beam(**FHWA | {"duct": 1})
    assert ducted.resistance == pytest.approx(narrow.resistance)
    assert verify_beam(**GIRDER | {"code": "JSCE", "V_Ed": 100, "duct": 30}).verdict == "not covered"


# A section of a girder


def test_typed_steel_is_not_known_to_be_developed():
    typed = in_girder(NF, region="span")
    assert (typed.verdict, by_name(typed)["development"].status) == ("INCOMPLETE", "missing")
    assert in_girder(NF, region="span", steel="mixed").verdict == "INCOMPLETE"
    assert in_girder(NF, region="span", elsewhere="development").verdict == "PASS"
    assert in_girder(NF, region="span", steel="described").verdict == "PASS"


def test_what_follows_from_described_strands_is_not_taken_for_a_slip():
    within_transfer = {"A_ps": 0.02, "fpo": 9, "Vp": 20, "V_Ed": 30, "M_Ed": 10}
    assert in_girder(FHWA | within_transfer, region="span").verdict == "not evaluated"
    assert in_girder(FHWA | within_transfer, region="span", steel="described").verdict == "PASS"


def test_the_tie_at_the_bearing():
    # T01's tie less its moment term, 16,827.6 / (50.88 x 0.84) = 393.728.
    tie = by_name(in_girder(FHWA, **AT_AN_END, A_s_end=2, fyl=60))["tie at the bearing"]
    assert (tie.demand, tie.capacity) == (by_hand(973.188 - 393.728), by_hand(1000 + 120 + 362.61 * 1.2))
    assert by_name(in_girder(FHWA, **AT_AN_END | {"T_end": 100}))["tie at the bearing"].status == "fail"
    assert by_name(in_girder(FHWA, region="end"))["tie at the bearing"].status == "missing"


def test_splitting():
    def splitting(**change):
        return by_name(in_girder(FHWA, **AT_AN_END | change))["splitting"]

    assert (splitting().status, splitting().needs) == ("missing", ("ft_cri",))
    assert (splitting(ft_cri=0.75).demand, splitting(ft_cri=0.75).status) == (by_hand(80), "fail")
    assert splitting(ft_cri=0.75, A_split=2).capacity == by_hand(20 * 3.2 + 0.75 * 3.5 * 54 / 4)
    assert (splitting(A_split=3).status, splitting(P_end=0).status) == ("pass", "not applicable")
    assert splitting(P_end=None).status == "missing"


def test_the_web_may_not_crush_at_the_support():
    check = by_name(in_girder(FHWA, **AT_AN_END | {"V_end": 810}))["crushing at the support"]
    assert (check.status, check.capacity) == ("fail", by_hand(805.613))


def test_a_short_span_is_not_covered():
    verdicts = [in_girder(FHWA, steel="described", region="span", L_span=feet).verdict for feet in (21.3, 21.4)]
    assert verdicts == ["not covered", "PASS"]  # four depths are 21.33 ft


def test_a_girder_checks_the_bearing_and_leaves_confinement_outside():
    section = method_named("uhpc", "AASHTO")
    assert ("tie at the bearing" in section.outside, "confinement" in section.outside) == (True, False)
    assert ("tie at the bearing" in section.in_girder.outside, "confinement" in section.in_girder.outside) == (
        False,
        True,
    )


@pytest.mark.parametrize(("M_max", "force"), [(None, 2446.09), (2000, 2446.09), (1500, 2083.33), (1000, 1666.67)])
def test_nfs_tie_is_capped_at_the_spans_greatest_moment(M_max, force):
    assert by_name(in_girder(NF, region="span", M_max=M_max))["tension tie"].demand == by_hand(force)


def test_the_steel_that_is_required():
    section = FHWA | {"surface": "roughened", "b_vi": 21, "A_vf": 0.8, "s_vf": 12}
    cells = {key: lift(value) for key, value in section.items()}
    figures = Verification(method_named("uhpc", "AASHTO").in_girder, cells, US, None).figures
    found = type(figures)(*compile_scalar(figures, [])())
    # T01's Vr = 0.9 (1.2 x 3.5 + 0.2/6 x 60) x 46.5 cot θ, so cot θ = 1.70448.
    assert (found.dv, found.V_concrete, found.V_stirrups) == (by_hand(46.5), by_hand(332.885), by_hand(158.517))
    assert found.Av_s_required == by_hand((377.3 / 0.9 - 332.885) / (60 * 46.5 * 1.70448))
    assert found.Avf_s_required == by_hand((377.3 / 46.5 / 0.9 - 0.24 * 21) / 60)
    assert (found.Av_s_provided, found.Avf_s_provided) == (by_hand(0.2 / 6), by_hand(0.8 / 12))
