"""What holds for every code: unit slips are caught, and the working agrees with the value."""

import pytest

from shearsheet.calculation.inputs import signature
from shearsheet.calculation.units import size_of
from shearsheet.codes import CODES
from shearsheet.design.member.methods import Method
from support.code_cases import INCH, KSI, Case

SECTION = {"b": 120, "d": 460}
CHINESE = {**SECTION, "h": 520, "a_d": 2.2, "fcd": 19.1, "ftd": 1.71, "rho_sv": 0.004, "fyd": 300}
STIRRUPS = {**SECTION, "fck": 165, "rho_sv": 0.004, "fyk": 500}
SHANK = {"d": 19, "hsc": 110, "fu": 400}
STUD_CODES = [
    Case("stud_ec4", **SHANK, fck=30, Ecm=33000),
    Case("stud_aisc", **SHANK, fc=30, Ec=26000),
    Case("stud_aashto", **SHANK, fc=30, Ec=26000, edition=9),
    Case("stud_gb50017", **SHANK, fcd=14.3, Ec=30000),
]
CASES = [
    Case("uhpc_nfp18710", **STIRRUPS, h=520, sigma_f=7.5, rho_l=0.03, sigma_p=9),
    Case("uhpc_sia2052", **STIRRUPS, fute=7, futu=9.5),
    Case("uhpc_jsce", **SECTION, fck=165, sigma_f=7.5, sigma_p=9, Vp=8),
    Case("uhpc_gb50010", **CHINESE, sigma_p=3),
    Case("uhpc_cecs38", **CHINESE, vf=0.012),
    Case(
        "uhpc_aashto", **STIRRUPS, h=520, ft_cr=7, ft_loc=8, et_loc=0.004, Mu=210, Vu=300, rho_l=0.02,
        rho_p=0.015, fpo=1300, Vp=8, Ec=49000, dv=410, Act=52000,
    ),
    *STUD_CODES,
    Case("stud_ollgaard", d=19, fcm=24, Ecm=21000),
    Case("stud_collar", d=19, fu=450, fck=150),
]  # fmt: skip


def from_first_example(code):
    example, arguments = code.examples[0], signature(code.member.inputs, code.inputs)
    inputs = {each.name: (example.inputs.get(each.key), size_of(each.input.unit, example.units)) for each in arguments}
    in_si = {name: value if isinstance(value, str) else value * size for name, (value, size) in inputs.items() if value}
    return Case(code.name.lower(), **in_si)


# A code with no case above must have a worked example.
CASES += [from_first_example(code) for code in CODES if code.name.lower() not in {case.function for case in CASES}]

STRESSES = "fck fc fcm fcd ftd fu fyk fyd fpo sigma_f sigma_p fute futu ft_cr ft_loc Ec Ecm"
# The inputs that each slip affects, and the factors by which it changes them.
SLIPS = [
    (STRESSES, [1 / KSI, 1000 / KSI, 1e-3, 1000]),  # ksi, psi, GPa, kPa
    ("b h d dv hsc", [1 / INCH, 1e-3]),  # inches, metres
    ("Act", [1 / INCH**2, 0.01]),  # square inches, square centimetres
    ("Vp Vu Mu", [1000]),  # N and N m
    ("rho_l rho_sv rho_p vf et_loc", [100]),  # percentages
]

every_code = pytest.mark.parametrize("case", CASES, ids=lambda case: case.function)
stud_codes = pytest.mark.parametrize("case", STUD_CODES, ids=lambda case: case.function)


@every_code
def test_working_is_short_and_ends_with_the_value(case):
    table = case.table()
    assert len(table) <= 22
    assert table[0][1] == case.check()
    assert table[-1][3:5] == [case(), "kN"]


@every_code
def test_no_unit_slip_raises_the_resistance_under_an_ok(case):
    assert case.is_ok()
    for names, factors in SLIPS:
        taken = [name for name in names.split() if name in case.inputs]
        for factor in factors:
            for slipped in [*([name] for name in taken), taken]:
                change = {name: case.inputs[name] * factor for name in slipped}
                assert not case.is_ok(**change) or case(**change) <= case(), change


# Each can make a member weaker than a code's plain formula says.
NEVER_PASSED_OVER = {"uhpc": {"N_Ed", "Vp", "face", "deck", "h_deck"}, "stud": {"concrete", "deck"}}


@pytest.mark.parametrize("code", [each for each in CODES if each.is_design_rule], ids=lambda code: code.name)
def test_a_code_reads_every_input_that_can_weaken_a_member(code):
    assert NEVER_PASSED_OVER[code.member.name] <= set(Method(code.member, code).sheet_keys)


@stud_codes
@pytest.mark.parametrize("concrete", ["UHPC", "SFRC", "CG", "CRC", "ECC"])
def test_stud_codes_cover_ordinary_concrete_only(case, concrete):
    assert case.error(concrete=concrete).startswith("#N/A OUT OF SCOPE: the code covers ordinary and lightweight")


@stud_codes
def test_stud_codes_say_what_they_assume(case):
    assert "Assumed normal-weight concrete" in case.check()
    assert "Assumed sl of at least" in case.check()
    assert case.is_ok(concrete="HSC")


@stud_codes
def test_lightweight_concrete_needs_its_modulus(case):
    modulus = "Ecm" if "Ecm" in case.inputs else "Ec"
    assert case.error(concrete="LWC", **{modulus: None}).startswith(f"#VALUE! INVALID: {modulus} is")


BY_NAME = {case.function: case for case in CASES}
RIBS = {"deck": "across", "hp": 50, "b_rib": 120, "nr": 1}
SHEET = {**RIBS, "t_sheet": 0.9, "welding": "holes"}


@pytest.mark.parametrize(
    ("function", "setting", "name", "inside", "outside"),
    [
        ("uhpc_aashto", {}, "Vp", 538, 539),  # half of 0.015 x 120 x 460 x 1300
        ("uhpc_aashto", {}, "fpo", 1500, 1501),
        ("uhpc_aashto", {}, "Ec", 34450, 34350),  # 2500 x 23.931^0.33 ksi = 49,150 MPa
        ("uhpc_aashto", {}, "Ec", 63850, 63950),
        ("uhpc_aashto", {}, "dv", 460, 461),
        ("uhpc_aashto", {"h": 700}, "dv", 504, 505),
        ("uhpc_aashto", {}, "Act", 24960, 24950),
        ("uhpc_gb50010", {"fcd": 16}, "ftd", 1.6, 1.61),
        ("stud_ec4", {}, "d", 25.4, 25.5),
        ("stud_ec4", {**SHEET, "welding": "through"}, "d", 20, 20.1),
        ("stud_ec4", SHEET, "d", 19, 18.9),
        ("stud_ec4", SHEET, "d", 22.225, 22.5),
        ("stud_aisc", {}, "d", 25.4, 25.5),
        ("stud_aisc", RIBS, "d", 19.05, 19.1),
        ("stud_aisc", RIBS, "b_rib", 50, 49),
        ("stud_aashto", {}, "fc", 2.4 * KSI, 16.4),
        ("stud_gb50017", RIBS, "d", 19.05, 19.1),
        ("stud_ollgaard", {}, "d", 15.875, 15.7),
        ("stud_ollgaard", {}, "d", 19.05, 19.2),
        ("stud_ollgaard", {}, "fcm", 18, 17.9),
        ("stud_ollgaard", {}, "fcm", 35, 35.1),
        ("stud_collar", {}, "fck", 55, 54),
        ("stud_collar", {}, "d", 10, 9.9),
        ("stud_collar", {}, "d", 25.4, 25.5),
    ],
)
def test_either_side_of_an_edge(function, setting, name, inside, outside):
    case = BY_NAME[function].but(**setting)
    assert case.is_ok(**{name: inside})
    assert not case.is_ok(**{name: outside})


OTHER_MATERIALS = [
    ("uhpc_nfp18710", "fck", 150, 40),
    ("uhpc_nfp18710", "sigma_f", 1.5, 0),
    ("uhpc_nfp18710", "sigma_f", 15, 15.1),
    ("uhpc_sia2052", "fck", 120, 119),
    ("uhpc_sia2052", "futu", 15, 30),
    ("uhpc_jsce", "fck", 150, 149),
    ("uhpc_jsce", "sigma_f", 1.5, 0),
    ("uhpc_aashto", "fck", 17.5 * KSI, 120),
    ("uhpc_aashto", "ft_cr", 0.75 * KSI, 5.1),
    ("uhpc_aashto", "ft_loc", 7, 6.9),
    ("uhpc_aashto", "et_loc", 0.0025, 0.0024),
    ("stud_ec4", "fck", 20, 19),
    ("stud_aisc", "fc", 3 * KSI, 20),
    ("stud_aashto", "fc", 2.4 * KSI, 16),
    ("stud_ollgaard", "fcm", 18, 17),
    ("stud_collar", "fck", 55, 54),
]


@pytest.mark.parametrize(("function", "name", "described", "other"), OTHER_MATERIALS)
def test_there_is_no_number_for_a_material_that_the_code_does_not_describe(function, name, described, other):
    case = BY_NAME[function]
    assert case(**{name: described}) > 0
    assert case.error(**{name: other}).startswith("#N/A OUT OF SCOPE: ")
    assert name in case.flags(**{name: other})
    assert case.rows(**{name: other}) == {}


def test_nor_is_there_one_in_us_units_but_a_comparison_with_tests_has_one():
    stud = Case("stud_aisc_us", d=0.75, hsc=4, fu=65, fc=2.5)
    assert stud.error().startswith("#N/A OUT OF SCOPE: fc = 2.5 ksi")
    # The beam paper's Eq. 7 at 45 degrees: 0.21 sqrt(fc) b d + sigma_f b 0.9 d.
    beam = Case("uhpc_nfp18710", b=100, h=400, d=350, fck=36, sigma_f=2, rho_l=0.02, basis="test")
    assert beam() == pytest.approx((0.21 * 6 + 0.9 * 2) * 35)


@pytest.mark.parametrize(
    ("function", "name", "cap"),
    [
        ("uhpc_nfp18710", "fck", 250),
        ("uhpc_gb50010", "fcd", 35.9),
        ("uhpc_cecs38", "fcd", 35.9),
        ("stud_ec4", "fck", 60),
        ("stud_aisc", "fc", 69),
        ("stud_aashto", "fc", 69),
        ("stud_gb50017", "fcd", 35.9),
        ("stud_collar", "fck", 200),
    ],
)
def test_a_strength_above_the_scope_is_flagged_and_keeps_the_number_of_its_cap(function, name, cap):
    case = BY_NAME[function]
    assert name in case.flags(**{name: 1.1 * cap})
    assert case(**{name: 1.1 * cap}) == case(**{name: cap}) > 0
