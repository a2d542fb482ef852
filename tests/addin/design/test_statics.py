"""What lies between two stations, and forces that statics rules out. Expected values are by hand."""

import random

import pytest
from numpy import linspace

from support.girders import check_at, envelope, forces, part_at, simple_span, span_of, without_signs

# The tie resists 10,500 x 500 / 1.15 = 4565.2 kN, at a lever arm of 0.9 x 1100 mm.
GIRDER = {
    "code": "NF", "b": 160, "h": 1200, "fck": 150, "sigma_f": 8, "deck": "none", "A_v": 200, "fyk": 500, "s": 150,
    "supports": [0, 16], "bars": [{"A_s": 10500, "y": 100, "fyl": 500, "start": 0, "end": 16}],
}  # fmt: skip
CONTINUOUS = GIRDER | {
    "supports": [0, 12, 32],
    "bars": [{"A_s": 12000, "y": y, "fyl": 500, "start": 0, "end": 32} for y in (100, 1100)],
}
AASHTO = {"code": "AASHTO", "sigma_f": None, "ft_cr": 7, "ft_loc": 7, "et_loc": 0.004}
NO_MIDDLE = (0, 2, 6, 10, 14, 16)
CONFIRMED = {"column_units": {"V_Ed": "kN", "M_Ed": "kN m"}}


def scaled(rows, **factors):
    return [row | {key: row[key] * factor for key, factor in factors.items()} for row in rows]


def test_the_peak_between_two_stations_is_checked():
    # The stations have 4500 kN m, which passes. The real peak is 4800, and the slopes meet at 4500 + 300 x 2.
    span = span_of(forces(NO_MIDDLE, even=150), GIRDER)
    assert (span.verdict, span.governing.x) == ("FAIL", 8)
    assert check_at(span, "tension tie", 8).demand == pytest.approx(5100 / 0.99)


def test_a_station_at_the_peak_takes_away_the_margin():
    assert span_of(forces(NO_MIDDLE, even=140), GIRDER).verdict == "FAIL"
    assert span_of(forces((*NO_MIDDLE, 8), even=140), GIRDER).verdict == "PASS"  # 4480 / 0.99 = 4525 kN


@pytest.mark.parametrize(("at", "shear"), [(7, 562.5), (9, -562.5)])
@pytest.mark.parametrize("sign_of_shear", [1, -1])
def test_a_point_load_between_stations_is_found_with_its_greater_shear(at, shear, sign_of_shear):
    rows = scaled(forces((0, 4, 6, 10, 12, 16), point=1000, at=at), V_Ed=sign_of_shear)
    found = part_at(span_of(rows, GIRDER), at).inputs
    assert (found["V_Ed"], found["M_Ed"]) == pytest.approx((shear * sign_of_shear, 1000 * 7 * 9 / 16), rel=2e-4)


def test_a_zone_before_a_point_load_takes_the_whole_shear():
    # The left reaction is 80 x 8 + 1000 x 12.5 / 16 = 1421.25 kN, and the shear stays positive to the next station.
    rows = forces((0, 4, 8, 12, 16), even=80, point=1000, at=3.5)
    span = span_of(rows, GIRDER | {"zones": [{"to": 3}, {"to": 16, "s": 300}]})
    # At 3 m it is 1181 kN, where a straight line gives 431. The slopes meet at (1000 x 3.5 + 320 x 2) / 1320 = 3.136 m.
    assert [part_at(span, x).inputs["V_Ed"] for x in (3, 3.136)] == [1421.25, 1421.25]


def ending_at(*places):
    return GIRDER | {"zones": [{"to": place} for place in (*places, 16)]}


def test_past_the_meeting_of_the_slopes_the_shear_is_the_most_that_the_moments_allow():
    # The real shear at 3.3 m is 1157 kN. It is at least 101.25 up to 4 m, and the moment there is 4545 kN m.
    span = span_of(forces((0, 4, 8, 12, 16), even=80, point=1000, at=3.5), ending_at(3.3))
    assert part_at(span, 3.3).inputs["V_Ed"] == pytest.approx((4545 - 101.25 * 0.7) / 3.3, rel=1e-3)


def test_a_point_load_midway_between_stations_is_no_even_load():
    span = span_of(forces((0, 4, 8, 12, 16), point=1000, at=6), ending_at(5.9))
    found = part_at(span, 5.9).inputs
    assert (found["V_Ed"], found["M_Ed"]) == pytest.approx((625, 625 * 5.9))


@pytest.mark.parametrize(("point", "at", "peak"), [(1400, 5, 4812.5), (1200, 7, 4725), (1400, 11, 4812.5)])
def test_a_peak_is_found_where_the_shears_have_no_signs(point, at, peak):
    span = span_of(without_signs(forces((0, 4, 8, 12, 16), point=point, at=at)), GIRDER)
    assert span.verdict == "FAIL"
    assert part_at(span, at).inputs["M_Ed"] == pytest.approx(peak)


@pytest.mark.parametrize("steel", ["typed", "described"])
def test_a_tendon_is_not_credited_where_a_shear_with_no_sign_is_reversed(steel):
    # Past the load at 5 m the shear is negative, so the 1000 x 1100 x 50 / 1000 = 55 kN of the tendon add to it.
    tendon = {"A_ps": 1000, "fpu": 1860, "fpe": 1100, "duct": 0, "profile": [(0, 500), (8, 100), (16, 500)]}
    prestress = {"tendons": [tendon]} if steel == "described" else {"Vp": 55}
    rows = without_signs(forces(range(0, 17, 2), point=1000, at=5))
    span = span_of(rows, ending_at(7) | prestress | {"fps": 1600})
    assert [part_at(span, x).inputs["Vp"] for x in (2, 6, 7, 12)] == pytest.approx([55, -55, -55, 55], rel=2e-3)


@pytest.mark.parametrize("has_signs", [True, False])
def test_a_typed_vp_is_not_credited_at_midspan_where_it_changes_its_direction(has_signs):
    # The moving load gives 200 kN of either sign there, and on one side of midspan the tendon adds to each.
    rows = envelope(range(0, 17, 2), moving=400, even=10)
    span = span_of(rows if has_signs else without_signs(rows), GIRDER | {"Vp": 55, "fps": 1600})
    assert {(abs(part.inputs["V_Ed"]), part.inputs["Vp"]) for part in span.parts if part.place.x == 8} == {(200, -55)}


def test_the_peak_of_an_envelope_is_checked_though_its_shears_keep_their_signs():
    # The stations have 1150 x 3.84 = 4416 kN m, which passes. At midspan it is 1150 x 4.
    span = span_of(envelope((0, 3.2, 6.4, 9.6, 12.8, 16), moving=1150), GIRDER)
    assert (span.verdict, span.governing.x) == ("FAIL", 8)


@pytest.mark.parametrize("has_signs", [True, False])
def test_a_smooth_envelope_with_a_station_at_its_peak_gains_no_margin(has_signs):
    rows = envelope([step * 1.6 for step in range(11)], moving=500, even=60)
    if not has_signs:
        rows = [
            high | {"V_Ed": max(high["V_Ed"], -low["V_Ed"])} for high, low in zip(rows[:11], rows[11:], strict=True)
        ]
    span = span_of(rows, ending_at(2))
    assert max(part.inputs["M_Ed"] for part in span.parts) == pytest.approx(500 * 4 + 60 * 32)
    assert max(part.inputs["V_Ed"] for part in span.parts if part.place.x == 2) == pytest.approx(500 * 7 / 8 + 360)


def unequal_spans(first, second, steps):
    """Each span is its length and its load. The moment over the pier is by the three-moment equation."""
    (a, left_load), (b, right_load) = first, second
    pier = -(left_load * a**3 + right_load * b**3) / (8 * (a + b))
    left = [
        (x, left_load * (a / 2 - x) + pier / a, left_load * x * (a - x) / 2 + pier * x / a)
        for x in linspace(0, a, steps + 1)
    ]
    right = [
        (a + x, right_load * (b / 2 - x) - pier / b, right_load * x * (b - x) / 2 + pier * (1 - x / b))
        for x in linspace(0, b, steps + 1)
    ]
    return [dict(zip(("x", "V_Ed", "M_Ed"), row, strict=True)) for row in (*left, *right)]


@pytest.mark.parametrize("is_reversed", [False, True])
def test_both_sides_of_a_pier_take_the_greater_of_two_shears_with_no_signs(is_reversed):
    # The pier has 600 + 3800 / 12 = 916.7 kN on its left, and 1000 + 3800 / 20 = 1190 kN on its right.
    rows = without_signs(unequal_spans((12, 100), (20, 100), steps=10))[:: -1 if is_reversed else 1]
    span = span_of(rows, CONTINUOUS | {"zones": [{"to": 12.6}, {"to": 32}]})
    found = [part_at(span, *place).inputs["V_Ed"] for place in ((12, "left"), (12, "right"), (12.6, "left"))]
    assert found == pytest.approx([1190, 1190, 1130])


@pytest.mark.parametrize(
    ("at", "even", "shears"),
    [(2, 100, [1300, 500]), (7, 0, [450, 450]), (13, 0, [650, 650])],
)
def test_the_two_sides_of_a_load_share_the_greater_shear_where_it_may_change_its_sign(at, even, shears):
    rows = forces(sorted({0, 4, 8, 12, 16, at}), even=even, point=800, at=at)
    (left,) = (row for row in rows if row["x"] == at)
    span = span_of(without_signs([*rows, left | {"V_Ed": left["V_Ed"] - 800}]), GIRDER)
    assert [part_at(span, at, side).inputs["V_Ed"] for side in ("left", "right")] == pytest.approx(shears)


@pytest.mark.parametrize("steps", [4, 8, 10])
def test_an_end_that_is_held_down_is_no_simple_end(steps):
    # The left reaction is 40 - 2944.8 / 10 = -254.48 kN, and the main top bars begin at 1.1 m.
    bars = [
        {"A_s": area, "y": y, "fyl": 500, "start": start, "end": 31}
        for area, y, start in ((9000, 80, 0), (9000, 1120, 1.1), (400, 1120, 0))
    ]
    span = span_of(unequal_spans((10, 8), (21, 78), steps), GIRDER | {"supports": [0, 10, 31], "bars": bars})
    assert (span.verdict, span.governing.x) == ("FAIL", 1.1)
    assert part_at(span, 1.1).inputs["M_Ed"] == pytest.approx(-254.48 * 1.1 - 4 * 1.1**2, rel=1e-4)


def test_a_load_that_may_stand_before_the_critical_section_is_not_passed_over():
    # The reaction is 160 + 500 x 15.4 / 16 = 641.25 kN, and the critical section lies 0.99 m from the support.
    span = span_of(forces(range(0, 17, 2), even=20, point=500, at=0.6), GIRDER | AASHTO | CONFIRMED)
    assert part_at(span, 0.99).inputs["V_Ed"] == pytest.approx(641.25)


def test_a_load_near_a_free_end_is_not_lost_to_the_zero_shear_at_its_tip():
    # 400 kN stand 0.5 m from the tip, and the critical section lies 0.864 m from it.
    rows = [{"x": x, "V_Ed": -400 * (x > 0), "M_Ed": -400 * max(x - 0.5, 0)} for x in range(5)]
    cantilever = {"supports": [4], "ends": [0, 4], "bars": [{"A_s": 9000, "y": 1100, "fyl": 500, "start": 0, "end": 4}]}
    assert part_at(span_of(rows, GIRDER | AASHTO | cantilever), 0.864).inputs["V_Ed"] == pytest.approx(-400)


def test_a_case_of_uplift_keeps_its_greater_shear_on_the_right_side_of_a_pier():
    down, up = (unequal_spans((12, load), (20, load), steps=10) for load in (150, -100))
    rows = [*(row | {"case": "down"} for row in down), *(row | {"case": "up"} for row in up)]
    span = span_of(rows, CONTINUOUS | {"moments": "sagging positive"})
    found = {part.place.x: part.inputs["V_Ed"] for part in span.parts if part.place.case == "up"}
    assert (found[12.6], found[11.4] >= 916.7 - 60) == (pytest.approx(-1130), True)


def test_both_faces_are_checked_beside_the_real_point_of_contraflexure():
    # The left reaction is 600 - 3800 / 12, so the moment is zero at 5.667 m. A straight line gives 5.5 m.
    span = span_of(unequal_spans((12, 100), (20, 100), steps=4), CONTINUOUS)
    assert [part_at(span, x).inputs["face"] for x in (5.667 - 0.15, 5.667 + 0.15)] == ["bottom", "top"]


@pytest.mark.parametrize("case", ["Max", None])
def test_an_envelopes_greatest_shears_alone_do_not_cover_the_far_end(case):
    stations = range(0, 17, 2)
    rows = [row | {"case": case} for row in envelope(stations, moving=400, even=40)[: len(stations)]]
    span = span_of(rows, GIRDER)
    assert (span.verdict, "give its least too" in span.reason) == ("INCOMPLETE", True)
    assert span_of(rows, GIRDER | {"concurrent": True}).verdict == "PASS"


@pytest.mark.parametrize("sign_of_shear", [1, -1])
def test_a_case_with_no_signs_among_cases_that_have_them_is_named(sign_of_shear):
    rows = [*without_signs(simple_span(16, 100, case="A")), *scaled(simple_span(16, 50, case="B"), V_Ed=sign_of_shear)]
    span = span_of(rows, GIRDER)
    assert (span.verdict, "case A, seem to have no signs" in span.reason) == ("INCOMPLETE", True)


@pytest.mark.parametrize("is_reversed", [False, True])
def test_an_axial_force_that_jumps_at_a_station_is_not_spread_beyond_it(is_reversed):
    rows = [row | {"N_Ed": 900 * (row["x"] > 8)} for row in forces(range(0, 17, 4), even=50)]
    rows.insert(3, rows[2] | {"N_Ed": 900})
    assert part_at(span_of(rows[:: -1 if is_reversed else 1], ending_at(9)), 9).inputs["N_Ed"] == 900


def test_cases_with_different_stations_are_no_slip():
    assert span_of([*simple_span(16, 100, 4, "A"), *simple_span(16, 1, 40, "B")], GIRDER).verdict == "PASS"


def test_a_failure_that_rests_on_a_margin_says_so():
    weak = GIRDER | {"zones": [{"to": 6.5}, {"to": 16, "s": 0, "b": 60}]}
    assert "more stations there may lower them" in span_of(forces((0, 4, 8, 12, 16), point=1000, at=6), weak).reason
    assert "more stations" not in span_of(forces((0, 4, 8, 12, 16), even=200), weak).reason


def test_an_even_load_keeps_its_shear_beside_the_peak():
    # The slopes meet at 9 m, where the shear has long been negative.
    span = span_of(forces((0, 4, 7.5, 10.5, 14, 16), even=100), GIRDER | {"zones": [{"to": 8.9}, {"to": 16, "s": 300}]})
    assert part_at(span, 8.9, "left").inputs["V_Ed"] == pytest.approx(-90)


def test_the_peak_of_loads_that_act_upwards():
    rows = scaled(forces(NO_MIDDLE, point=1000), V_Ed=-1, M_Ed=-1)
    span = span_of(rows, GIRDER | {"moments": "sagging positive"})
    assert part_at(span, 8).inputs["M_Ed"] == pytest.approx(-4000)


@pytest.mark.parametrize("kind", ["with signs", "without signs", "envelope"])
def test_the_forces_checked_between_stations_are_at_most_2_percent_of_the_greatest_below_the_real_ones(kind):
    rng = random.Random(1)
    for _ in range(25):
        steps, moving = rng.choice([4, 5, 10]), rng.uniform(100, 600) * (kind == "envelope")
        at = rng.choice([rng.uniform(2, 14), 16 * (rng.randrange(1, steps - 1) + 0.5) / steps])
        loads = {"even": rng.uniform(0, 100), "point": rng.uniform(0, 1000), "at": at}
        stations, ends = [16 * step / steps for step in range(steps + 1)], sorted(rng.sample(range(2, 15), 6))
        rows = envelope(stations, moving, **loads) if moving else forces(stations, **loads)
        span = span_of(without_signs(rows) if kind == "without signs" else rows, ending_at(*ends))
        real = envelope([step / 20 for step in range(321)], moving, **loads)
        for key in ("V_Ed", "M_Ed"):
            greatest = max(abs(row[key]) for row in real)
            assert max(abs(part.inputs[key]) for part in span.parts) >= 0.995 * greatest, loads
            for end in set(ends) - {at}:
                checked = max(abs(part.inputs[key]) for part in span.parts if part.place.x == end)
                assert checked >= max(abs(row[key]) for row in real if row["x"] == end) - 0.02 * greatest, (loads, end)


@pytest.mark.parametrize(
    "slip", [{"V_Ed": 0}, {"M_Ed": 0}, {"V_Ed": 0.1}, {"M_Ed": 0.1}, {"M_Ed": 1 / 3.28}, {"V_Ed": 1 / 3.28}]
)
@pytest.mark.parametrize("steps", [4, 5, 8])
def test_forces_that_cannot_belong_together_never_pass(slip, steps):
    rows = simple_span(16, 100, steps)
    assert span_of(rows, GIRDER).verdict == "PASS"
    span = span_of(scaled(rows, **slip), GIRDER | CONFIRMED)
    assert (span.verdict, "cannot belong together" in span.reason) == ("INCOMPLETE", True)


def test_the_envelope_of_a_moving_load_is_no_slip():
    stations = range(0, 17, 2)
    greatest = [{"x": x, "case": "Max", "V_Ed": 500 * (1 - x / 16), "M_Ed": 500 * x * (1 - x / 16)} for x in stations]
    least = [{"x": x, "case": "Min", "V_Ed": -500 * x / 16, "M_Ed": 0} for x in stations]
    assert span_of([*greatest, *least], GIRDER).verdict == "PASS"


def test_a_heavy_load_just_past_a_station_is_no_slip():
    assert span_of(forces((0, 4, 8, 12, 16), even=10, point=900, at=0.2), GIRDER | CONFIRMED).verdict == "PASS"
