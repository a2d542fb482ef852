"""The layout of a girder's studs, against hand calculations and the sources that the tests name."""

import math
import random

import pandas
import pytest

from shearsheet import InputError, verify_stud, verify_stud_layout
from shearsheet.calculation.units import size_of
from shearsheet.design.stud_layout.entries import ROW_INPUTS, layout_methods, page_inputs
from support.girders import FIXTURES
from support.layouts import AASHTO_BRIDGE, AISC_BEAM, EUROCODE_BEAM, EUROCODE_BRIDGE, GIRDERS, Girder, varied_girders

PIER = 10


def by_hand(value):
    return pytest.approx(value, rel=3e-4)


def with_zones(girder, ends, pitches):
    typed = {f"end{number}": end for number, end in enumerate(ends, 1)}
    return girder.but(**typed, **{f"pitch{number}": pitch for number, pitch in enumerate(pitches, 1)})


def test_two_spans_under_aashto():
    result = AASHTO_BRIDGE.result()
    assert result.verdict == "PASS"
    # Zr = (1040e8/N)^0.2 x 0.60132 is 2.7217 kip for N = 54.75 million, and 2.5097 for 1.5 times that at the pier.
    assert result.stations[0].required == by_hand(3 * 2.7217 / (0.8 * 52 * 0.0172))
    assert result.stations[PIER].required == by_hand(3 * 2.5097 / (0.8 * 54 * 0.0172))
    assert result.stations[PIER - 1].required == by_hand(3 * 2.5097 / (0.8 * 48 * 0.0172))
    assert result.stations[PIER - 2].required == by_hand(3 * 2.7217 / (0.8 * 45 * 0.0172))
    assert [(zone.end, zone.proposed, zone.rule) for zone in result.zones[:3]] == [
        (27 * 11 / 12, 11, "fatigue"), (by_hand(120 - 29 * 10 / 12), 13, "fatigue"), (by_hand(144.167), 10, "fatigue"),
    ]  # fmt: skip
    assert [zone.callout for zone in result.zones[:2]] == [
        "27 spaces at 11 in, 3 a row",
        "66 spaces at 12.92 in, 3 a row",
    ]
    assert result.studs == 3 * (2 * (27 + 66 + 29) + 1)
    # Pp = 50 x 50, and Pn = 0.45 x 4 x 108 x 8, on studs of 25.2555 kip.
    to_the_peak, to_the_pier = result.shear_spans[:2]
    assert (to_the_peak.force, to_the_peak.needed, to_the_peak.provided) == (by_hand(2500), 99, 3 * 48)
    assert (to_the_pier.force, to_the_pier.needed) == (by_hand(2500 + 1555.2), 161)


def test_the_pitch_of_another_program():
    """GirderDetail's check case: three 7/8 in studs under a factored flow of 1.141 kip/in."""
    girder = AASHTO_BRIDGE.but(code="AASHTO LRFD 9th").at(0, shear_range=None, flow_range=1.141 / 1.75)
    assert girder.result().stations[0].required == pytest.approx(11.07, rel=1e-3)


def test_two_spans_under_eurocode():
    """PRd = 109.478 kN and As = 380.133 mm2."""
    result = EUROCODE_BRIDGE.result()
    assert result.verdict == "PASS"
    at = result.stations
    assert (at[0].required, at[0].rule) == (by_hand(3 * 90 * 0.380133 / (1.55 * 281 * 0.0006)), "fatigue")
    assert (at[PIER].required, at[PIER].rule) == (by_hand(272.87), "fatigue interaction")  # 343.80 x (1.3 - 0.50625)
    in_service = EUROCODE_BRIDGE.at(0, shear_sls=-2000).result().stations[0]
    assert (in_service.required, in_service.rule) == (by_hand(3 * 0.75 * 109.478 / 1.2), "serviceability")
    by_flow = EUROCODE_BRIDGE.at(0, shear=None, flow=2000).result().stations[0]
    assert (by_flow.required, by_flow.rule) == (by_hand(3 * 109.478 / 2), "shear strength")
    assert result.shear_spans[1].force == by_hand(0.85 * 35 / 1.5 * 750 + 4500 / 1.15)


def test_aisc_design_example():
    """Example I.2 has 1,840 kip for the slab, 1,120 for the steel and 560 transferred. It has 26 studs."""
    result = AISC_BEAM.result()
    assert (result.verdict, len(result.zones)) == ("PASS", 1)
    assert (result.shear_spans[0].force, result.shear_spans[0].needed) == (by_hand(560), 26)
    assert result.zones[0].proposed == 6  # 180/26, rounded down
    assert AISC_BEAM.but(A_a=100, degree=None).result().shear_spans[0].force == pytest.approx(1840, rel=3e-3)


@pytest.mark.parametrize(
    ("span", "changes", "least"),
    [
        (10, {"fy": 235}, 0.4),  # this and the next are in PMXMoteur2's tests
        (10, {"fy": 275, "flange_ratio": 3}, 0.8064),
        (8, {}, 0.49),  # semio's tests
        (8, {"flange_ratio": 2}, (0.49 + 0.82) / 2),
        (8, {"flange_ratio": 3.1}, 1),
        (26, {}, 1),
    ],
)
def test_least_degree_of_connection(span, changes, least):
    result = EUROCODE_BEAM.but(**changes).at(1, x=span / 2).at(2, x=span).result()
    assert result.shear_spans[0].least_degree == by_hand(least)


def test_too_few_studs_for_the_least_degree_fail():
    result = EUROCODE_BEAM.but(degree=0.3, sl=300).result()  # 13 x 52.92 of 1,909.9 kN is 0.36
    assert (result.verdict, result.shear_spans[0].degree) == ("FAIL", by_hand(0.3602))
    assert "Fails degree of connection from 0 to 4 m: it needs 18 studs. It has 13." in result.reason


def test_a_peaks_force_that_is_reduced_already_is_not_reduced_again():
    # Full connection is 22.4 x 50 = 1120 kip, and the example's degree is 0.5.
    assert "seems reduced already" in EXAMPLE_I2.at(2, force=560).result().reason
    assert EXAMPLE_I2.at(2, force=1000).result().shear_spans[0].force == 500


def test_a_typed_force_or_section_replaces_the_calculated_one():
    assert AASHTO_BRIDGE.at(4, force=1000).result().shear_spans[0].force == 1000
    assert AASHTO_BRIDGE.at(PIER, A_a=20).result().shear_spans[1].force == by_hand(2500 + 1000)


@pytest.mark.parametrize(
    ("ends", "pitches", "reason"),
    [
        ([], [12], "Station 1, x = 0 ft: Fails fatigue"),
        ([], [3], "Fails least pitch from 0 to 24 ft: the pitch is below 3.5 in"),
        ([None, 100], [None, 13], "x = 108 ft: Fails fatigue"),  # the zone ends between two stations
    ],
)
def test_the_verdict_is_on_the_pitch_provided(ends, pitches, reason):
    result = with_zones(AASHTO_BRIDGE, ends, pitches).result()
    assert result.verdict == "FAIL"
    assert reason in result.reason


def test_ending_the_last_zone_early_opens_another():
    result = with_zones(AISC_BEAM, [10, 20], [5, 12]).result()
    assert [(zone.end, zone.provided) for zone in result.zones] == [(10, 5), (20, 12), (30, 5)]
    assert [span.provided for span in result.shear_spans] == [29, 29]  # at 6 in, the last would leave it 25


def test_no_pitch_is_proposed_where_none_would_pass():
    result = AASHTO_BRIDGE.at(0, shear_range=200).result()
    assert (result.verdict, result.zones[0].proposed, result.studs) == ("FAIL", None, None)
    assert "put more studs in a row" in result.reason


@pytest.mark.parametrize(
    ("girder", "verdict", "words"),
    [
        (AASHTO_BRIDGE.but(d=None), "not evaluated", "Needs d"),
        (AASHTO_BRIDGE.but(fck=4000), "not evaluated", "fck must be a number"),
        (AASHTO_BRIDGE.but(n_row=None), "not evaluated", "n_row is needed"),
        (AASHTO_BRIDGE.but(b_eff=None), "not evaluated", "x = 48 ft: The force in the slab needs b_eff"),
        (AASHTO_BRIDGE.but(b_eff=9), "not evaluated", "b_eff = 9 in is less than b_f"),
        (AASHTO_BRIDGE.but(end1=300), "not evaluated", "end1 must lie"),
        (AASHTO_BRIDGE.but(pitch7=9), "not evaluated", "Zone 7 has a pitch or studs, but no length"),
        (AASHTO_BRIDGE.at(3, x=None), "not evaluated", "Station 4: x is needed"),
        (AASHTO_BRIDGE.at(3, Q_I=None), "not evaluated", "x = 36 ft: Q_I is needed"),
        (AASHTO_BRIDGE.at(3, Q_I=0.0007), "not evaluated", "Q_I must be a number"),  # in 1/mm
        (AASHTO_BRIDGE.at(3, shear_range="n/a"), "not evaluated", "shear_range must be a number"),
        (AASHTO_BRIDGE.at(3, flow_range=1), "not evaluated", "not both"),
        (AASHTO_BRIDGE.at(3, force=900), "not evaluated", "force belongs at a peak"),
        (AASHTO_BRIDGE.at(20, point=None), "not evaluated", "point must be support"),
        (AASHTO_BRIDGE.at(PIER, point=None), "not evaluated", "point must be peak"),
        (AASHTO_BRIDGE.at(1, x=0).at(2, x=0), "not evaluated", "add stations"),
        (AASHTO_BRIDGE.at(3, shear_range=None), "INCOMPLETE", "x = 36 ft: Missing fatigue: needs shear_range"),
        (AASHTO_BRIDGE.but(ADTT_SL=None), "INCOMPLETE", "needs ADTT_SL"),
        (AASHTO_BRIDGE.at(3, b_f=11), "FAIL", "x = 36 ft: Fails edge distance"),
        (AASHTO_BRIDGE.but(hsc=4), "FAIL", "Fails stud height"),
        (AASHTO_BRIDGE.but(concrete="UHPC"), "not covered", "ordinary and lightweight concrete only"),
        (AASHTO_BRIDGE.but(code="AISC 360-22", t_f=1), "not covered", "single spans only"),
        (EUROCODE_BRIDGE.at(2, shear=None), "not evaluated", "shear, or flow, is needed"),
        (EUROCODE_BRIDGE.at(PIER, region="sagging"), "not evaluated", "region cannot be sagging"),
        (EUROCODE_BRIDGE.at(2, shear_sls=None), "INCOMPLETE", "needs shear_sls"),
        (EUROCODE_BRIDGE.at(2, region=None), "INCOMPLETE", "needs sigma_range"),
        (EUROCODE_BEAM.but(structure=None), "INCOMPLETE", "needs structure"),
        (EUROCODE_BEAM.but(flange_ratio=None), "not evaluated", "flange_ratio is needed"),
        (EUROCODE_BEAM.but(step=None), "not evaluated", "step is needed"),
        (EUROCODE_BEAM.but(step=25), "not evaluated", "more than b_rib"),
        (EUROCODE_BEAM.but(fy=690), "not covered", "above S460"),
        (EUROCODE_BEAM.but(n_row1=1.5), "not evaluated", "n_row is needed, as a whole number, for zone 1"),
        (AASHTO_BRIDGE.but(n_row1=0, n_row2=0), "not evaluated", "are one gap"),
        (AASHTO_BRIDGE.but(plate1_to=240), "not evaluated", "In the plates: Zone 1 needs each of"),
        (EUROCODE_BEAM.but(pitch1=200), "not evaluated", "whole number of rib spacings"),
    ],
)
def test_a_missing_or_impossible_input_is_named_and_yields_no_pitch(girder, verdict, words):
    result = girder.result()
    assert (result.verdict, result.studs) == (verdict, None)
    assert words in result.reason
    assert not any(zone.proposed for zone in result.zones)
    assert not any(station.provided for station in result.stations)


def test_a_proposal_entered_as_the_layout_passes_every_check():
    proposals = [(girder, girder.result()) for girder in varied_girders(40, spoiled=0.2)]
    complete = [(girder, result) for girder, result in proposals if result.studs]
    assert len(complete) > 12
    assert all(result.verdict != "PASS" for _, result in proposals if not result.studs)
    for girder, proposal in complete:
        zones = proposal.zones
        result = girder.judge(girder.zoned(*((zone.end, zone.provided, zone.per_row) for zone in zones)).page)
        if result.verdict == "INCOMPLETE":  # some ribs were doubled, and the beam has no st
            assert ("needs st" in result.reason, max(zone.per_row for zone in zones)) == (True, 2)
            continue
        assert (result.verdict, result.studs) == ("PASS", proposal.studs)
        assert all(span.provided >= span.needed for span in result.shear_spans)
        assert {verify_stud(**inputs).verdict for inputs in result.stud_inputs[::4]} == {"PASS"}


def _fitting(girder, pitch, rounding):
    """The nearest pitch that divides every zone, of which the shortest is a fifth of a span."""
    length = girder.stations[2]["x"] * (1000 if girder.units == "si" else 12)
    return length / rounding(length / pitch)


def test_the_pitch_required_is_the_widest_that_passes():
    for girder in (AASHTO_BRIDGE, EUROCODE_BRIDGE):
        for place, station in list(enumerate(girder.result().stations))[:11:2]:
            results = (
                girder.but(sl=_fitting(girder, station.required, way)).result() for way in (math.ceil, math.floor)
            )
            assert [each.stations[place].verdict for each in results] == ["PASS", "FAIL"]


@pytest.mark.parametrize("girder", GIRDERS[:2], ids=["SI", "US"])
def test_neither_the_units_nor_the_order_of_the_stations_matter(girder):
    items = page_inputs(layout_methods()) | ROW_INPUTS
    other = "us" if girder.units == "si" else "si"

    def converted(cells):
        sizes = {key: size_of(item.unit, girder.units) / size_of(item.unit, other) for key, item in items.items()}
        return {key: cell if isinstance(cell, str | None) else cell * sizes[key] for key, cell in cells.items()}

    stations = random.Random(0).sample(girder.stations, len(girder.stations))
    page = girder.page | {"step": 25 if girder.units == "si" else 1}
    there = girder._replace(page=converted(page), stations=list(map(converted, stations)), units=other).result()
    here = girder.result()
    assert (there.verdict, there.studs, there.utilisation) == (here.verdict, here.studs, by_hand(here.utilisation))


def test_from_python_with_a_table():
    table = pandas.DataFrame(AASHTO_BRIDGE.stations)
    page = AASHTO_BRIDGE.page | {"units": "us", "code": "AASHTO", "edition": 10}
    result = verify_stud_layout(table, **page, pitches=[None, 12])
    assert (result.verdict, list(result.table.provided[:4])) == ("PASS", pytest.approx([288 / 27] * 2 + [12] * 2))
    assert verify_stud_layout(table, **page | {"code": "GB"}).verdict == "not evaluated"
    with pytest.raises(TypeError, match="b_eff"):
        verify_stud_layout(table, **page, beff=100)
    with pytest.raises(InputError, match="n_row varies"):
        verify_stud_layout(table.assign(n_row=[2] + [3] * 20), **page)
    with pytest.raises(InputError, match="n_cycles varies"):  # one station's value must not spread to the others
        verify_stud_layout(table.assign(n_cycles=[1] + [None] * 20), **page)


def test_a_table_may_give_the_force_in_the_slab():
    table = pandas.DataFrame(AASHTO_BRIDGE.at(4, force=900).stations)
    page = AASHTO_BRIDGE.page | {"units": "us", "code": "AASHTO", "edition": 10}
    assert verify_stud_layout(table, **page).shear_spans[0].force == 900


def test_the_step_of_the_pitch_in_a_table_is_not_taken_for_an_analysis_step():
    page = AASHTO_BRIDGE.page | {"units": "us", "code": "AASHTO", "edition": 10}
    result = verify_stud_layout(pandas.DataFrame(AASHTO_BRIDGE.stations).assign(step=3), **page)
    assert result.zones[0].proposed == 9  # the widest multiple of 3 in within 11 in


# Studs as they are drawn and built

EXAMPLE_I2 = AISC_BEAM.marked((0, "support"), (10, "load"), (15, "peak"), (20, "load"), (30, "support"))
SOLID_SLAB = Girder(
    {
        "code": "EN 1994-1-1:2004", "structure": "building", "d": 19, "hsc": 100, "fuk": 450, "n_row": 2, "st": 80,
        "fck": 25, "h_slab": 130, "b_f": 200, "t_f": 12, "h_bars": 30, "b_eff": 2250, "A_a": 6490, "fy": 355,
    },
    [],
).marked((0, "support"), (4.5, "peak"), (9, "support"))  # fmt: skip


def test_aisc_example_i1_doubles_one_rib_at_each_end():
    """It has 23 studs a half span: two of 14.6 kip and 21 of 17.2, for 386 kip."""
    beam = AISC_BEAM.but(deck="across", step=12, b_eff=120, A_a=14.7, degree=386 / 735, st=3, b_f=6.53, t_f=0.535)
    result = beam.marked((0, "support"), (22.5, "peak"), (45, "support")).result()
    assert (result.verdict, result.studs, [span.provided for span in result.shear_spans]) == ("PASS", 46, [23, 23])
    assert [zone.callout for zone in result.zones[:2]] == ["1 rib at 12 in, 2 a row", "21 ribs at 12 in, 1 a row"]
    assert result.shear_spans[0].strength == pytest.approx(2 * 14.6 + 21 * 17.2, rel=3e-3)


def test_aisc_example_i2_has_26_studs_up_to_each_load():
    result = EXAMPLE_I2.result()
    assert (result.verdict, [load.provided for load in result.point_loads]) == ("PASS", [26, 26])
    assert result.zones[0].callout == "26 spaces at 4.5 in, 1 a row"
    at_6_inches = EXAMPLE_I2.but(sl=6).result()
    assert at_6_inches.reason == "Fails point load from 0 to 10 ft: it needs 26 studs. It has 20."
    assert (at_6_inches.governing.name, at_6_inches.governing.place.shear_span) == ("point load", (0, 10))
    assert EXAMPLE_I2.at(1, force=400).at(3, force=400).but(sl=6).result().verdict == "PASS"  # 18.6 studs


def test_studs_bunched_at_midspan_do_not_count_in_full():
    """PRd is 74.29 kN. Of the 31.01 studs needed, an even spacing has 21 within 3.1 m, and these have 8."""
    bunched = SOLID_SLAB.zoned((3.1, 775), (5.9, 100), (9, 775)).result()
    assert [span.verdict for span in bunched.shear_spans] == ["PASS", "PASS"]
    assert (bunched.verdict, bunched.governing.name, bunched.utilisation) == ("FAIL", "distribution", by_hand(21 / 8))


def test_studs_that_follow_the_elastic_flow_need_not_be_even():
    beam = SOLID_SLAB.zoned((3, 775), (6, 100), (9, 775))
    places = [0, 1.5, 3, 4.5, 6, 7.5, 9]
    points = {0: "support", 4.5: "peak", 9: "support"}

    def with_flow(flow):  # 2 x 74.29 kN at 750 mm carry 198 kN/m
        return beam._replace(stations=[{"x": at, "point": points.get(at), "flow": flow} for at in places]).result()

    assert [with_flow(flow).verdict for flow in (190, 205)] == ["PASS", "FAIL"]


def test_16_kips_a_foot_along_each_shear_span():
    beam = AISC_BEAM.but(b_eff=120, degree=0.25).marked((0, "support"), (12, "peak"), (45, "support"))
    result = beam.zoned((12, 8), (45, 23)).result()
    assert (result.verdict, [span.force for span in result.shear_spans]) == ("FAIL", by_hand([280, 16 * 33]))


def test_a_sheet_passes_only_typed_pitches_and_they_do_not_follow_the_loads():
    untyped = AASHTO_BRIDGE.judge(AASHTO_BRIDGE.page)
    assert (untyped.verdict, untyped.zones[0].proposed) == ("INCOMPLETE", 11)
    typed = AASHTO_BRIDGE.proposed()
    raised = typed._replace(stations=[row | {"shear_range": 1.5 * row["shear_range"]} for row in typed.stations])
    assert (raised.result().verdict, raised.result().zones[0].proposed) == ("FAIL", 7)


def test_a_gap_has_no_studs_and_its_neighbours_carry_its_flow():
    drawn = [(24, 8), (88, 8), (91, None, 0), (94, 9), (240, 8)]
    result = AASHTO_BRIDGE.zoned(*drawn).result()
    assert [(zone.callout, zone.studs) for zone in result.zones[2:4]] == [
        ("no studs", 0),
        ("4 spaces at 9 in, 3 a row", 15),
    ]
    assert result.stud_inputs[8]["V_range"] == by_hand(45 * 0.0172 * (36 + 18) / 12)
    assert result.verdict == "FAIL"
    assert AASHTO_BRIDGE.proposed(gaps=[(88, 91)]).result().verdict == "PASS"
    assert "Fails greatest pitch" in AASHTO_BRIDGE.proposed(gaps=[(86, 91)]).result().reason


def test_q_over_i_and_the_area_from_plates():
    plates = {"to": 240, "b_f": 14, "t_f": 0.625, "h_web": 54, "t_w": 0.5, "b_fb": 14, "t_fb": 0.875}
    page = AASHTO_BRIDGE.page | {"units": "us", "b_eff": 103, "n_mod": 8, "h_haunch": 2.875, "A_a": None}
    table = pandas.DataFrame(AASHTO_BRIDGE.stations).drop(columns="Q_I")
    result = verify_stud_layout(table, **page, plates=[plates])
    # By hand: the steel's centroid is at 25.852 in and the slab's at 62.375, so the section's is at 50.765.
    inertia = 22114.8 + 48 * 24.913**2 + 549.3 + 103 * 11.610**2
    assert (result.verdict, result.stations[0].Q_I) == ("PASS", by_hand(103 * 11.610 / inertia))
    assert (result.shear_spans[0].force, result.shear_spans[1].hogging) == (by_hand(2400), by_hand(0.45 * 4 * 824))
    thin = verify_stud_layout(table, **page, sl=8, plates=[plates | {"to": 30, "b_f": 11}, plates])
    assert [station.verdict for station in thin.stations[2:5]] == ["FAIL", "FAIL", "PASS"]  # 36 ft bounds the first


def test_an_elastic_bridge_takes_its_studs_from_the_flow():
    stud = pandas.read_csv(FIXTURES / "studs/bridge-stud.csv").iloc[0].to_dict()
    stations = FIXTURES / "studs/bridge-stations.csv"
    elastic = verify_stud_layout(stations, **stud, design="elastic")
    assert (elastic.verdict, elastic.code, elastic.shear_spans) == ("PASS", "EN 1994-2:2005", [])
    assert all(words in elastic.outside for words in ("shrinkage and temperature", "transverse bars"))
    # 0.75 PRd = 82.11 kN against 2,066 x 0.3392 kN/m allows 469 mm, and 109.48 against 946.0 allows 463.
    assert (elastic.stations[0].required, elastic.zones[0].proposed) == (by_hand(462.9), 450)
    inelastic = verify_stud_layout(stations, **stud, b_eff=6000, fy=355, A_bars=19000, fy_bars=500)
    assert inelastic.studs > 1.3 * elastic.studs


@pytest.mark.parametrize(("spans", "verdict"), [(8, "PASS"), (12, "PASS"), (13, "not evaluated")])
def test_many_spans(spans, verdict):
    points = {0: "support", 2: "peak"}
    rows = [
        {"x": 30 * at, "point": points.get(at % 4), "shear_range": 45, "Q_I": 0.0172} for at in range(4 * spans + 1)
    ]
    assert AASHTO_BRIDGE._replace(stations=rows).result().verdict == verdict


def _random_beam(rng):
    span = rng.choice([6, 8, 9, 12])
    peak = round(span * rng.uniform(0.35, 0.65), 1)
    loads = [(round(peak * rng.uniform(0.5, 0.9), 1), "load")] * (rng.random() < 0.3)
    beam = SOLID_SLAB.marked((0, "support"), *loads, (peak, "peak"), (span, "support"))
    ends = [*sorted(rng.sample([at / 2 for at in range(1, 2 * span)], rng.randint(0, 3))), span]
    return beam, [(end, rng.choice([125, 150, 200, 250, 400]), rng.choice([1, 2, 2])) for end in ends]


def test_mirroring_changes_no_verdict_and_fewer_studs_never_help():
    rng, verdicts = random.Random(5), []
    for _ in range(40):
        beam, zones = _random_beam(rng)
        span, result = zones[-1][0], beam.zoned(*zones).result()
        starts = [0, *(zone[0] for zone in zones)]
        mirror = beam.marked(*((span - row["x"], row["point"]) for row in beam.stations))
        mirrored = mirror.zoned(
            *reversed([(span - start, *zone[1:]) for start, zone in zip(starts, zones, strict=False)])
        )
        mirrored = mirrored.result()
        assert (mirrored.verdict, mirrored.studs) == (result.verdict, result.studs)
        verdicts.append(result.verdict)
        at = rng.randrange(len(zones))
        end, pitch, count = zones[at]
        fewer = [*zones[:at], rng.choice([(end, pitch + 50, count), (end, pitch, 1)]), *zones[at + 1 :]]
        assert result.verdict == "PASS" or beam.zoned(*fewer).result().verdict == "FAIL"
    assert min(verdicts.count("PASS"), verdicts.count("FAIL")) > 5


def test_moving_studs_towards_the_peak_never_helps():
    rng = random.Random(6)
    for _ in range(6):
        total = rng.randint(12, 20)
        beams = (
            SOLID_SLAB.zoned((2.25, 2250 / outer), (4.5, 2250 / (total - outer)), (9, 200))
            for outer in range(total - 3, 2, -2)
        )
        verdicts = [beam.result().verdict for beam in beams]
        assert verdicts == sorted(verdicts, reverse=True), "PASS comes only before FAIL"
        assert verdicts[-1] == "FAIL"


PLATES = [{"to": 240, "b_f": 14, "t_f": 0.625, "h_web": 54, "t_w": 0.5, "b_fb": 14, "t_fb": 0.875}]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"sl": 30, "zone_ends": [240], "pitches": [8]}, "sl is one pitch throughout, but each zone has another"),
        ({"b_f": 8}, "b_f differs from that under Inputs"),
        ({"t_f": 0.25}, "t_f differs from that under Inputs"),
        ({"A_a": 80}, "A_a differs from that under Inputs"),
        ({"b_eff": 9}, "b_f is more than b_eff"),
    ],
)
def test_an_input_that_the_zones_or_plates_contradict_is_not_passed_over(typed, words):
    from_plates = dict.fromkeys(("A_a", "b_f", "t_f", "h_web"))
    page = AASHTO_BRIDGE.page | from_plates | {"units": "us", "b_eff": 103, "n_mod": 8, "plates": PLATES}
    table = pandas.DataFrame(AASHTO_BRIDGE.stations).drop(columns="Q_I")
    assert verify_stud_layout(table, **page).verdict == "PASS"
    result = verify_stud_layout(table, **page | typed)
    assert (result.verdict, words in result.reason) == ("not evaluated", True), result.reason


def test_an_area_that_agrees_with_the_plates_is_no_contradiction():
    plates = [PLATES[0] | {"b_f": 14.1, "t_f": 0.7, "t_w": 0.55, "b_fb": 14.3, "t_fb": 0.9}]
    page = AASHTO_BRIDGE.page | {"units": "us", "b_f": None, "n_mod": 8, "plates": plates}
    table = pandas.DataFrame(AASHTO_BRIDGE.stations).drop(columns="Q_I")
    assert verify_stud_layout(table, **page | {"A_a": 52.44}).verdict == "PASS"  # 9.87 + 29.7 + 12.87
    assert verify_stud_layout(table, **page | {"A_a": 52.45}).verdict == "not evaluated"
