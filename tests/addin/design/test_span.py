"""`verify_span` with typed steel: what governs, what a zone changes, and whether the whole girder was checked."""

import pandas as pd
import pytest

from shearsheet import InputError, verify_beam, verify_span
from support.girders import FIXTURES, TYPED, part_at, section_in, simple_span, span_of, two_spans

GIRDER = TYPED | {"code": "NF", "supports": [0, 8]}
RATIO = {"A_v": None, "rho_sv": 100 / 120 / 200}
WITHOUT_STIRRUPS, STIRRUPS = 209.9 + 828.8, 271.1
FORCES = simple_span(8, 100, steps=4)


def span(*extra, **changes):
    return span_of([*FORCES, *extra], GIRDER | changes)


def case(name, **at_6):
    return [row | {"case": name} | (at_6 if row["x"] == 6 else {}) for row in FORCES]


def test_the_envelope_has_the_greatest_shear_even_where_another_case_governs():
    result = span(*case("Shear", V_Ed=-1100, M_Ed=500), *case("Moment", V_Ed=-40, M_Ed=2000))
    tie = 2000 / 0.72 / 2921.7  # capped at the span's greatest moment
    assert result.verdict == "PASS"
    assert (result.governing.x, result.governing.case, result.governing.check) == (6, "Moment", "tension tie")
    assert result.governing.utilisation == pytest.approx(tie, rel=1e-4)
    station = result.envelope.set_index("x").loc[6]
    assert (station["case"], station["shear_case"], station["V_Ed"]) == ("Moment", "Shear", 1100)
    assert station["V_Rd"] == pytest.approx(WITHOUT_STIRRUPS + STIRRUPS, rel=1e-4)


FAILING, UNCOVERED, LACKING, IMPOSSIBLE = {"V_Ed": -1400}, {"N_Ed": 10}, {"M_Ed": None}, {"N_Ed": 1e6}


@pytest.mark.parametrize(
    ("cases", "verdict", "reason"),
    [
        ([FAILING, IMPOSSIBLE, UNCOVERED], "not evaluated", "At x = 6 m, case C1: N_Ed must be"),
        ([UNCOVERED, LACKING, FAILING], "FAIL", "At x = 6 m, case C2: Fails shear strength"),
        ([LACKING, UNCOVERED], "not covered", "At x = 6 m, case C1: Outside the scope"),
        ([LACKING, {"V_Ed": -1200}], "INCOMPLETE", "At x = 7.775 m, case C0: Missing tension tie"),
    ],
)
def test_the_worst_verdict_stands(cases, verdict, reason):
    result = span(*(row for number, at_6 in enumerate(cases) for row in case(f"C{number}", **at_6)))
    assert (result.verdict, result.reason[: len(reason)]) == (verdict, reason)
    assert result.envelope.set_index("x")["verdict"][6] == verdict


def test_no_rows_no_code_and_no_stations_are_not_evaluated():
    empty = verify_span(pd.DataFrame(columns=["x", "V_Ed"]), **GIRDER)
    assert (empty.verdict, empty.governing, len(empty.table)) == ("not evaluated", None, 0)
    assert span(code="Eurocode 9").verdict == "not evaluated"
    unplaced = verify_span(pd.DataFrame({"V_Ed": [500], "M_Ed": [600]}), **GIRDER)
    assert (unplaced.verdict, unplaced.reason) == ("not evaluated", "At a station: x is blank or not a number.")
    assert "beyond the girder's ends" in span(supports=[0, 6]).reason
    with pytest.raises(TypeError, match="sigma_F"):
        span(sigma_F=9)


def test_each_row_is_the_section_of_its_zone():
    zones = [{"to": 1, "s": 80}, {"to": 5, "d": 700, "fck": 170}, {"to": 8, "theta": 40}]
    result = span(zones=zones)
    for x, side, zone in ((0, "", 0), (1, "left", 0), (1, "right", 1), (2, "", 1), (5, "right", 2), (8, "", 2)):
        part = part_at(result, x, side)
        alone = verify_beam(**TYPED | {key: zones[zone][key] for key in zones[zone] if key != "to"}, code="NF", V_Ed=1)
        assert (part.resistance, part.place.zone) == (pytest.approx(alone.resistance), zone + 1)


def test_the_forces_at_a_zones_end_are_interpolated_and_marked():
    table = span(zones=[{"to": 1, "s": 100}, {"to": 8}]).table
    added = table[table["interpolated"] & (table["x"] == 1)]
    assert added[["x", "side", "V_Ed", "M_Ed", "s"]].to_numpy().tolist() == [
        [1, "left", 300, 350, 100],
        [1, "right", 300, 350, 200],
    ]


def test_a_zone_that_ends_at_a_point_load_is_checked_with_the_shear_on_each_side():
    loaded = [(0, 1250, 0), (2, 1250, 2000), (2, -400, 2000), (4, -400, 1400), (6, -400, 700), (8, -400, 0)]
    rows = [{"x": x, "V_Ed": shear, "M_Ed": moment} for x, shear, moment in loaded]
    for order in (rows, rows[::-1]):
        assert span_of(order, GIRDER | {"zones": [{"to": 2}, {"to": 8, "s": 0}]}).verdict == "PASS"
        assert span_of(order, GIRDER | {"zones": [{"to": 1.99}, {"to": 8, "s": 0}]}).verdict == "FAIL"


@pytest.mark.parametrize("section", [{}, RATIO, RATIO | {"A_v": 100}], ids=["area", "ratio", "both"])
def test_stirrups_vary_alike_however_the_section_gives_them(section):
    changes = [{}, {"s": 400}, {"A_v": 200}, {"rho_sv": 0.00625}, {"s": 0}, {"b": 240, "sigma_p": 12}]
    result = span(zones=[{"to": 8 * (at + 1) / 6, **each} for at, each in enumerate(changes)], **section)
    expected = [WITHOUT_STIRRUPS + STIRRUPS * share for share in (1, 0.5, 2, 1.5, 0)] + [
        2 * WITHOUT_STIRRUPS + STIRRUPS
    ]
    assert result.verdict == "PASS"
    found = {part.place.zone: part.resistance for part in result.parts}
    assert [found[zone] for zone in range(1, 7)] == pytest.approx(expected, rel=1e-3)


def test_a_contradiction_within_the_section_or_a_zone_is_still_refused():
    assert "contradicts" in span(zones=[{"to": 8, "s": 300}], rho_sv=0.01).reason
    assert "contradicts" in span(zones=[{"to": 8, "A_v": 100, "rho_sv": 0.01}]).reason


def test_a_spacing_needs_its_bars():
    forces = FIXTURES / "girders/wide-stirrups.csv"
    assert verify_span(forces, code="NF", **section_in("girders/nf-ratio-section.csv")).verdict == "not evaluated"
    by_area = verify_span(forces, code="NF", **section_in("girders/nf-section.csv"))
    assert (by_area.verdict, by_area.utilisation) == (
        "FAIL",
        pytest.approx(1200 / (WITHOUT_STIRRUPS + STIRRUPS / 3), rel=1e-3),
    )


def test_what_depends_on_a_zones_input_follows_it():
    section = section_in("girders/transfer-section.csv") | {"code": "AASHTO", "units": "us"}
    shallow, forces = {"d": 46, "h": 52}, {"V_Ed": 400, "M_Ed": 1400}
    followed = verify_beam(**section | shallow | forces | {"dv": None, "Act": None})
    result = span_of([{"x": 5, **forces, **shallow}], section)
    assert (result.verdict, result.parts[0].resistance) == ("FAIL", pytest.approx(followed.resistance))
    # Half the tendons, in a web that is twice as wide.
    assert part_at(span(zones=[{"to": 8, "A_ps": 1050, "b": 240}]), 2).inputs["sigma_p"] == pytest.approx(3)


@pytest.mark.parametrize("name", ["transfer-fps-only.csv", "transfer-fps-and-fpo.csv"])
def test_strands_within_their_transfer_length_fail(name):
    section = section_in("girders/transfer-section.csv") | {"code": "AASHTO", "units": "us"}
    assert verify_span(FIXTURES / "girders" / name, **section).verdict == "FAIL"


def test_the_steel_of_one_face_is_not_inherited_by_the_other():
    rows, girder = two_spans(8, 75), GIRDER | {"supports": [0, 8, 16]}
    assert span_of(rows, girder).verdict == "FAIL"

    def with_top(**steel):
        return span_of(rows, girder | {"zones": [{"to": 6}, {"to": 10, "face": "top", **steel}, {"to": 16}]})

    assert with_top().verdict == with_top(d=850).verdict == "not evaluated"
    # The tie is capped at 600 / 0.765 = 784.3 kN, and these bars give 1000 x 500 / 1.15 = 434.8 kN.
    tie = next(each for each in part_at(with_top(d=850, A_s=1000, fyl=500), 8).checks if each.name == "tension tie")
    assert tie.utilisation == pytest.approx(784.3 / 434.8, rel=1e-3)


def test_a_typed_vp_adds_to_a_shear_that_is_reversed():
    result = span(*case("Reversed", V_Ed=50), Vp=60)
    assert [part.inputs["Vp"] for part in result.parts if part.place.x == 6] == [60, -60]


def test_a_column_of_zeros_does_not_overrule_the_sections_axial_force_unseen():
    assert span(N_Ed=500).verdict == "not covered"
    overruled = span_of([row | {"P": 0} for row in FORCES], GIRDER | {"N_Ed": 500})
    assert (overruled.verdict, "would play no part" in overruled.reason) == ("not evaluated", True)


def test_a_rows_axial_force_of_zero_replaces_that_of_the_section():
    found = span_of([row | {"P": 0 if row["x"] == 0 else None} for row in FORCES], GIRDER | {"N_Ed": 500})
    assert {part.inputs["N_Ed"] for part in found.parts if part.place.x == 0} == {0}


# Coverage


@pytest.mark.parametrize(
    ("rows", "changes", "words"),
    [
        (FORCES, {"supports": []}, "needs supports"),
        (FORCES[1:], {}, "do not reach x = 0 m"),
        (FORCES[2:3], {}, "do not reach x = 0 m"),
        ([*FORCES[:1], *FORCES[2:]], {}, "after x = 0 m, case ULS, the next station is more than 0.25"),
        ([*FORCES, *case("Other")[:-1]], {}, "do not reach x = 8 m, case Other"),
        (FORCES, {"elsewhere": None}, "Missing development"),
        ([*FORCES, *simple_span(8, 60, 4)], {"concurrent": True}, "not the two sides of one load"),
    ],
)
def test_a_girder_that_is_not_wholly_checked_is_incomplete(rows, changes, words):
    result = span_of(rows, GIRDER | changes)
    assert (result.verdict, words in result.reason) == ("INCOMPLETE", True), result.reason
    assert any(check.status == "missing" for check in result.checks)


def test_stations_that_miss_the_supports_are_incomplete():
    forces, section = FIXTURES / "girders/no-support.csv", section_in("girders/nf-section.csv") | {"deck": "none"}
    for supports in ([], [0, 7]):
        assert (
            verify_span(forces, code="NF", supports=supports, elsewhere="development", **section).verdict
            == "INCOMPLETE"
        )


def test_no_shear_is_interpolated_across_a_support():
    top = {"face": "top", "d": 850, "A_s": 3000, "fyl": 500}
    girder = GIRDER | {"supports": [0, 8, 16], "zones": [{"to": 6}, {"to": 10, **top}, {"to": 16}], "A_ps": 2100}
    rows = [row for row in two_spans(8, 75, steps=8) if row["x"] not in (6, 10)]
    left_of_the_pier = next(row for row in rows if row["x"] == 8)
    assert "coverage" not in span_of(rows, girder).reason
    assert "do not reach x = 8 m" in span_of([row for row in rows if row is not left_of_the_pier], girder).reason


def test_forces_for_one_half_stand_for_both():
    zones = [{"to": 7}, {"to": 8, "s": 0}]
    heavy = simple_span(8, 260, steps=8)
    whole, half = (
        span_of(heavy, GIRDER | {"zones": zones}),
        span_of(heavy[:5], GIRDER | {"zones": zones, "symmetric": True}),
    )
    assert (half.verdict, half.governing.x, half.utilisation) == ("FAIL", 8, pytest.approx(whole.utilisation))
    with pytest.raises(InputError, match="to the middle"):
        span_of(heavy[:4], GIRDER | {"symmetric": True})


# Steel in the table of forces


def test_columns_of_steel_become_zones_whose_ends_are_named():
    result = span_of([row | {"s": 400 if row["x"] == 4 else None} for row in FORCES], GIRDER)
    assert result.girder.description.zones == [{"to": 3}, {"to": 5, "s": 400}, {"to": 8}]
    assert any("end at x = 3, 5, 8" in note for note in result.notes)
    with pytest.raises(InputError, match="has its zones"):
        span_of([row | {"s": 400} for row in FORCES], GIRDER | {"zones": [{"to": 8, "s": 100}]})


def test_one_station_has_one_spacing():
    with pytest.raises(InputError, match="At x = 14 the cases disagree on s"):
        verify_span(
            FIXTURES / "girders/two-spacings.csv", code="AASHTO", units="us", **section_in("girders/us-section.csv")
        )


def test_what_is_not_used_is_named_or_refused():
    assert any(
        note.startswith("NOT CHECKED") for note in span_of([row | {"Torsion": 30} for row in FORCES], GIRDER).notes
    )
    assert any("member's V_Ed" in note for note in span(V_Ed=10).notes)
    with pytest.raises(InputError, match="code"):
        span_of([row | {"code": "AASHTO"} for row in FORCES], GIRDER)
    girders = [row | {"name": name} for name, load in (("G1", 100), ("G2", 400)) for row in simple_span(8, load)]
    with pytest.raises(InputError, match="G1, G2"):
        span_of(girders, GIRDER)
    assert [span_of(girders, GIRDER | {"name": name}).verdict for name in ("G1", "G2")] == ["PASS", "FAIL"]


def test_too_many_rows_and_zones_are_refused():
    with pytest.raises(InputError, match="50,000"):
        verify_span(pd.DataFrame({"x": range(50_001), "V_Ed": 1.0}), **GIRDER)
    with pytest.raises(InputError, match="5,001 zones"):
        span(zones=[{"to": at} for at in range(5001)])
