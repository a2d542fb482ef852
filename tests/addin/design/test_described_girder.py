"""Girders that are described by their strands, tendons and bars, against hand calculations."""

import math

import pytest

from support.girders import CONTINUOUS, STRAND, WORKED, check_at, part_at, simple_span, span_of, two_spans

LOAD = 5.6  # kip/ft
FORCES = simple_span(140, LOAD)


def worked(*stations, **changes):
    extra = [{"x": x, "case": "ULS", "V_Ed": LOAD * (70 - x), "M_Ed": LOAD * x * (140 - x) / 2} for x in stations]
    return span_of([*FORCES, *extra], WORKED | changes)


# The worked girder by hand, in kip and in, with the guide's own iteration.


def limit_on_fps(y, fpe=165):
    strain = fpe / 28500 + 0.85 * 0.004 * (1 - 2 * y / 70)
    return strain * (887 + 27613 / (1 + (112.4 * strain) ** 7.36) ** (1 / 7.36))


def by_hand(x, is_sloping=True):
    from_end, shear, moment = 12 * (x + 0.75), LOAD * (70 - x), 12 * LOAD * x * (140 - x) / 2
    harped = 6 + 48 * max(1 - from_end / 672, 0)
    Aps = force = depth = locked_in = 0
    for area, y, lowest, bonded in (
        (9.548, 4, 4, from_end),
        (1.736, 2, 2, from_end - 120),
        (2.17, harped, 6, from_end),
    ):
        fps, lt = limit_on_fps(lowest), 24 * 0.6
        ld = lt + 0.3 * (fps - 165) * 0.6
        usable = 165 * bonded / lt if bonded < lt else min(165 + (fps - 165) * (bonded - lt) / (ld - lt), fps)
        if y < 35 and bonded > 0:
            Aps += area * usable / fps
            force += area * usable
            depth += area * usable * (70 - y)
            locked_in += area * usable / fps * 189 * min(bonded / lt, 1)
    d = depth / force
    Vp = 2.17 * 165 * math.sin(math.atan(48 / 672)) * is_sloping
    dv, Act, Ec = 0.9 * d, 5 * 35 + 23 * 8, 2500 * 22**0.33
    tension = max(moment / dv, shear - Vp) + shear - Vp - locked_in
    strain = (tension - 0.85 * Act) / (28500 * Aps)
    strain = strain if strain >= 1 / Ec else tension / (28500 * Aps + Ec * Act)
    rho, fv = 0.4 / 5 / 6, 60
    for _ in range(100):
        low, high = 0.5, 4
        for _ in range(60):
            cot = (low + high) / 2
            principal = strain / 2 * (1 + cot**2) + 2.2 / Ec * cot**4 + 2 * rho * fv / Ec * cot**2 * (1 + cot**2)
            low, high = (cot, high) if principal < 0.0034 else (low, cot)
        fv = min(29000 * (0.0034 - strain / 2 - 2.2 / Ec * cot**2 - 2 * rho * fv / Ec * (1 + cot**2)), 60)
    in_uhpc = min(dv, d - 10)
    Vs = 0.4 / 6 * fv * in_uhpc * cot
    Vr = 0.9 * (0.85 * 1.1 * 5 * in_uhpc * cot + Vs + Vp)
    tie = moment / dv / 0.9 + (shear / 0.9 - Vp - 0.5 * min(Vs, shear / 0.9)) * cot
    capacity = min(force, Aps * limit_on_fps(70 - d)) + 0.85 * Act
    return {"d": d, "A_ps": Aps, "Vp": Vp, "Vr": Vr, "tie": tie / capacity}


@pytest.mark.parametrize(
    ("x", "side"),
    [(7, ""), (9.85, ""), (55.25, "left"), (55.25, "right")],
    ids=["in the debonded length", "half way along a transfer length", "harp point", "past the harp point"],
)
def test_three_stations_by_hand(x, side):
    span, hand = worked(x), by_hand(x, is_sloping=side != "right")
    part = part_at(span, x, side)
    found = {key: part.inputs[key] for key in ("d", "A_ps", "Vp")}
    found |= {"Vr": part.resistance, "tie": check_at(span, "tension tie", x, side).utilisation}
    assert found == pytest.approx(hand, rel=1e-4, abs=1e-9)


def test_each_place_where_the_girder_changes_is_checked():
    span = worked()
    added = {(part.place.x, part.place.side) for part in span.parts if part.row is None and part.place.x < 70}
    # dv = 0.9 x 66 in from a face at 6 in; the ends of debonding, transfer and development; the harp point.
    assert added >= {(5.45, ""), (9.25, ""), (10.45, ""), (11.467, ""), (55.25, "left"), (55.25, "right")}
    assert span.verdict == "PASS"
    assert span.table["verdict"][0] == "not applicable"


def test_the_ends():
    span = worked()
    critical = part_at(span, 5.45).inputs
    # At the bearing's inner edge 15 in are bonded: 0.6 in past the transfer length.
    fps = limit_on_fps(4)
    assert critical["T_end"] == pytest.approx(9.548 * (165 + 0.6 / (0.3 * 0.6)), rel=1e-4)
    assert fps < 240
    splitting = check_at(span, "splitting", 134.55)
    assert splitting.demand == pytest.approx(0.04 * (9.548 + 2.17) * 0.75 * 270)
    assert splitting.capacity == pytest.approx(20 * (1.76 + 2 * 0.4) + 0.85 * 0.75 * 5 * 60 / 4)
    assert "confinement steel" in span.outside
    assert worked(ends=[], l_bearing=None, tendons=WORKED["tendons"][:1], ft_cr=0.75).verdict == "FAIL"


def test_a_zone_between_the_bearing_and_the_critical_section_takes_that_sections_forces():
    span = worked(zones=[{"to": 1}, {"to": 3, "s": 0, "b": 2.5}, {"to": 140.75}])
    assert (span.verdict, span.governing.place.zone) == ("FAIL", 2)
    assert part_at(span, 3, "left").inputs["V_Ed"] == pytest.approx(LOAD * (70 - 5.45))


def test_a_load_within_the_critical_section_is_not_passed_over():
    near_the_end = [{"x": 2, "case": "ULS", "V_Ed": LOAD * 68 + extra, "M_Ed": 1500} for extra in (400, 0)]
    span = span_of([FORCES[0] | {"V_Ed": LOAD * 70 + 400}, *near_the_end, *FORCES[1:]], WORKED)
    assert (span.verdict, part_at(span, 5.45).inputs["V_Ed"]) == ("FAIL", pytest.approx(LOAD * 70 + 400))


@pytest.mark.parametrize("sign", [1, -1, abs], ids=["as the moment rises", "the other way", "without signs"])
def test_harped_strands_resist_whichever_sign_the_shear_is_given(sign):
    rows = [row | {"V_Ed": sign(row["V_Ed"]) if callable(sign) else sign * row["V_Ed"]} for row in FORCES]
    span = span_of(rows, WORKED)
    assert [part_at(span, x).inputs["Vp"] for x in (14, 126)] == pytest.approx([by_hand(14)["Vp"]] * 2)


def test_harped_strands_add_to_a_shear_that_is_reversed():
    reversed_case = [row | {"case": "Other", "V_Ed": -20 if row["x"] == 42 else row["V_Ed"]} for row in FORCES]
    span = span_of([*FORCES, *reversed_case], WORKED)
    assert [part.inputs["Vp"] for part in span.parts if part.place.x == 42] == pytest.approx([25.51, -25.51], abs=0.01)


def test_a_slight_hogging_moment_at_a_bearing_needs_no_top_steel():
    girder = CONTINUOUS | {"supports": [0, 20], "tendons": [], "bars": [{"A_s": 14000, "y": 60, "start": 0, "end": 20}]}
    first, *others = simple_span(20, 108.2)  # 5,410 kN m at midspan
    assert span_of([first | {"M_Ed": -61}, *others], girder).verdict == "PASS"
    assert span_of([first | {"M_Ed": -610}, *others], girder).verdict == "FAIL"


def test_a_short_span_is_not_covered():
    girder = WORKED | {"supports": [0, 20], "ends": [-0.75, 20.75], "tendons": WORKED["tendons"][:1]}
    assert "strut-and-tie" in span_of(simple_span(20, 5), girder).reason


def test_a_continuous_post_tensioned_girder():
    span = span_of(two_spans(20, 90), CONTINUOUS)
    pier = part_at(span, 20, "left")
    # The tendon rises 350 in 3,000, and shares the tension with the top bars.
    forces = {1050: 2850 * 1600, 1140: 4000 * 500}
    d = sum(y * force for y, force in forces.items()) / sum(forces.values())
    Vp = 2850 * 1.1 * math.sin(math.atan(350 / 3000))
    sigma = 2850 * 1100 / (200 * 1200 + 700 * 150 + 400 * 200)
    z, cot = 0.9 * d, 3**0.5
    matrix = 0.24 / 1.5 * (1 + 3 * sigma / 150) * 150**0.5 * 110 * z
    fibres, stirrups = 110 * z * 9 / 1.25 / 1.3 * cot, 157 / 250 * z * 500 / 1.15 * cot
    assert (pier.inputs["face"], pier.inputs["d"], pier.inputs["Vp"]) == ("top", pytest.approx(d), pytest.approx(Vp))
    assert pier.resistance == pytest.approx((matrix + fibres + stirrups) / 1000 + Vp)
    assert part_at(span, 20, "right").resistance == pytest.approx(pier.resistance)
    assert check_at(span, "tension tie", 20, "left").demand == pytest.approx(90 * 20**2 / 8 / z * 1000)
    assert span.verdict == "PASS"


def test_bars_count_only_where_they_are_developed():
    short = [CONTINUOUS["bars"][0], CONTINUOUS["bars"][1] | {"start": 19}]
    span = span_of(two_spans(20, 90), CONTINUOUS | {"bars": short})
    assert [part_at(span, 19, side).inputs["A_s"] for side in ("left", "right")] == [0, 4000]


def test_typed_bars_beside_described_strands_are_not_known_to_be_developed():
    span = worked(A_s=2, fyl=60, d=67)
    assert (span.verdict, part_at(span, 70).inputs["A_s"], "development" in span.reason) == ("INCOMPLETE", 2, True)


@pytest.mark.parametrize(("key", "slip"), [("fps", 2400), ("fyl", 420), ("dv", 1500), ("d_vi", 1500)])
def test_an_impossible_input_is_refused_even_where_the_described_steel_would_cap_it(key, slip):
    span = worked(**{key: slip}, bars=[{"A_s": 2, "y": 3, "fyl": 60, "start": 0, "end": 140}])
    assert (span.verdict, f"{key} must be" in span.reason) == ("not evaluated", True)


@pytest.mark.parametrize(("length", "web"), [(3, 12), (0, 5)])
def test_splitting_counts_the_web_that_lies_within_a_quarter_of_the_depth(length, web):
    span = worked(zones=[{"to": length, "b": 12}, {"to": 140.75}])
    splitting = next(each for each in span.checks if each.name == "splitting" and each.x < 10)
    assert splitting.capacity == pytest.approx(20 * (1.76 + 0.4 * (2 if length else 1)) + 0.85 * 0.75 * web * 60 / 4)


@pytest.mark.parametrize("sign_of_shear", [1, -1])
@pytest.mark.parametrize("uplift", [-0.3, -9])
def test_a_case_of_uplift_reverses_vp_in_itself_alone(uplift, sign_of_shear):
    rows = [*simple_span(140, 5, case="gravity"), *simple_span(140, uplift, case="uplift")]
    rows = [row | {"V_Ed": row["V_Ed"] * sign_of_shear} for row in rows]
    span = span_of(rows, WORKED | {"moments": "sagging positive"})
    found = {part.place.case: part.inputs["Vp"] for part in span.parts if part.place.x == 14}
    lift = 2.17 * 165 * math.sin(math.atan(48 / (56 * 12)))
    assert found == pytest.approx({"gravity": lift, "uplift": -lift})


def test_flanges_that_are_left_out_do_not_raise_the_prestress():
    drawn = part_at(span_of(two_spans(20, 90), CONTINUOUS), 8).inputs["sigma_p"]
    blank = dict.fromkeys(("bf_top", "tf_top", "bf_bot", "tf_bot"))
    assert part_at(span_of(two_spans(20, 90), CONTINUOUS | blank), 8).inputs["sigma_p"] < drawn


GROUP = STRAND | {"A_ps": 9, "y": 4}
DUCTED = {"A_ps": 9, "fpu": 270, "fpe": 165, "duct": 3}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"zones": [{"to": 20}, {"to": 10}, {"to": 140.75}]}, "Zone 2 is out of order"),
        ({"zones": [{"to": 10}, {"to": 130}]}, "stops short of the girder's end, at 140.75"),
        ({"zones": [{"to": 150}]}, "runs past"),
        ({"zones": [{"s": 4}]}, "Zone 1: to must be"),
        ({"zones": [{"to": 140.75, "spacing": 4}]}, "heading SPACING is not"),
        ({"zones": [{"to": 140.75, "s": "4 in"}]}, "s must be a number"),
        ({"tendons": [GROUP | {"y": 75}]}, "above the girder's own top"),
        ({"tendons": [GROUP | {"y": 75, "y_end": 50, "harp": 50}]}, "above the top of the section"),
        ({"tendons": [GROUP | {"y_end": 65, "harp": 50}]}, "above the girder's own top"),
        ({"tendons": [GROUP | {"fpe": None}]}, "Strand group 1: fpe must be"),
        ({"tendons": [GROUP | {"fpe": 240}]}, "fpe is above 0.8 fpu"),
        ({"tendons": [GROUP | {"harp": 50}]}, "give both y_end and harp"),
        ({"tendons": [GROUP | {"y_end": 50, "harp": 100}]}, "more than half the girder"),
        ({"tendons": [DUCTED | {"profile": [(0, 20), (90, 5), (70, 20)]}]}, "point 3, is out of order"),
        ({"tendons": [DUCTED]}, "two points"),
        ({"bars": [{"A_s": 2, "y": 60, "start": 50, "end": 40}]}, "must end past its start"),
        ({"supports": [-2, 140]}, "A support lies beyond"),
        ({"supports": [0, 0, 140]}, "Two supports"),
        ({"supports": [0], "ends": []}, "no length"),
        ({"supports": [0, "140"]}, "Support 2"),
        ({"Vp": 30}, "Vp follows from the tendons"),
        ({"d": 66}, "d follows from"),
    ],
)
def test_a_bad_description_is_not_evaluated(changes, words):
    span = worked(**changes)
    assert (span.verdict, words in span.reason) == ("not evaluated", True), span.reason


def test_what_a_check_needs_is_named_in_whole_phrases():
    typed = {key: value for key, value in WORKED.items() if key != "tendons"} | {"d": 60, "A_ps": 9, "fpo": 189}
    needs = {each.name: each.needs for each in span_of(simple_span(120, 3), typed).checks if each.status == "missing"}
    assert needs["splitting"] == needs["development"] == ("tendons or bars in place of typed steel",)
