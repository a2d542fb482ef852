"""6.6.3 and 6.6.4: the resistance of one stud."""

from shearsheet.calculation.calculation import Calculation
from shearsheet.codes.code import credited, in_material, in_scope
from shearsheet.codes.stud import rules
from shearsheet.codes.stud.en1994_2004 import fatigue
from shearsheet.expr.nodes import Expr, cases, minimum, sqrt, where
from shearsheet.members.stud.geometry import secant_modulus
from shearsheet.members.stud.push_tests import MOST_OVER_THE_SHANK, design_resistance
from shearsheet.members.stud.sheet import has_low_ec

LEAST_HEIGHT = 3.0  # diameters, 6.6.5.7


# The standard's clauses


def shank_resistance(fu: Expr, As: Expr, gamma_v: Expr) -> Expr:
    """6.6.3.1, Eq. 6.18: the stud shears off. Confirmed."""
    return 0.8 * fu * As / gamma_v / 1000


def concrete_resistance(alpha: Expr, d: Expr, fck: Expr, Ecm: Expr, gamma_v: Expr) -> Expr:
    """6.6.3.1, Eq. 6.19: the concrete crushes. Confirmed."""
    return 0.29 * alpha * d**2 * sqrt(fck * Ecm) / gamma_v / 1000


def height_factor(hsc: Expr, d: Expr) -> Expr:
    """6.6.3.1: α. Confirmed."""
    return minimum(0.2 * (hsc / d + 1), 1)


def parallel_rib_factor(b0: Expr, hp: Expr, hsc: Expr) -> Expr:
    """6.6.4.1: kl. Confirmed."""
    return minimum(0.6 * rules.rib_shape(b0=b0, hp=hp, hsc=hsc), 1)


def transverse_rib_factor(b0: Expr, hp: Expr, hsc: Expr, nr: Expr, kt_max: Expr) -> Expr:
    """6.6.4.2: kt. Confirmed."""
    return minimum(0.7 / sqrt(minimum(nr, 2)) * rules.rib_shape(b0=b0, hp=hp, hsc=hsc), kt_max)


def transverse_rib_limit(nr: Expr, t: Expr, holes: Expr) -> Expr:
    """6.6.4.2: kt,max, by the studs in a rib, the sheet's thickness and the way of welding. Confirmed."""
    for_one = cases([(holes, 0.75), (t > 1, 1.0)], 0.85)
    for_two = cases([(holes, 0.6), (t > 1, 0.8)], 0.7)
    return where(nr > 1, for_two, for_one)


# Our own limit

STIFFEST_AGGREGATE = 1.2  # on the modulus that the strength class gives


# The method


def _check_scope(calc: Calculation, ribs: rules.Ribs) -> None:
    d, across, holes = calc["d"], ribs.across, calc.chose("welding", "holes")
    in_scope(calc, "d", *fatigue.DIAMETERS, when=~calc.given("P_Rk"))
    in_material(calc, "fck", 20, when=~calc.given("P_Rk"))
    in_scope(calc, "fck", None, 60, when=~calc.given("P_Rk"))
    calc.flag(across & (calc["hp"] > 85), calc.stated("hp"), " is above ", calc.shown(85, "mm"))
    calc.flag(across & (calc["b_rib"] < calc["hp"]), calc.stated("b_rib"), " is less than hp")
    calc.flag(across & (calc["nr"] > 2), "the code covers one or two studs in a rib")
    calc.flag(across & ~holes & (d > 20), "studs welded through the deck are at most ", calc.shown(20, "mm"))
    is_19_or_22 = ((d >= 19) & (d <= 19.1)) | ((d >= 22) & (d <= 22.3))
    calc.flag(across & holes & ~is_19_or_22, "studs in holed sheeting are 19 or 22 mm (3/4 or 7/8 in)")
    calc.flag(ribs.present & fatigue.is_cyclic(calc), "studs in deck ribs have no rule for bridges or fatigue")


def _modulus(calc: Calculation, fck: Expr, when: Expr) -> Expr:
    rules.need_modulus_if_light(calc, "Ecm", when | fatigue.is_cyclic(calc))
    calc.need("Ecm", has_low_ec(calc, fck) & when, "because Ec is low for this strength")
    usual = secant_modulus(fck + 8)
    calc.assume("Ecm", usual, when=when)
    return credited(calc, "Ecm", STIFFEST_AGGREGATE * usual, "Our limit: 20 % above the class's modulus", when=when)


def _deck_factor(calc: Calculation, ribs: rules.Ribs) -> Expr:
    calc.need("t_sheet", ribs.across, "with ribs across")
    calc.need("welding", ribs.across, "with ribs across")
    kt_max = transverse_rib_limit(nr=calc["nr"], t=calc["t_sheet"], holes=calc.chose("welding", "holes"))
    kt_max = calc.term("kt_max", kt_max, "", "Limit for ribs across", "6.6.4.2", when=ribs.across)
    kl = parallel_rib_factor(b0=calc["b_rib"], hp=calc["hp"], hsc=calc["hsc"])
    kt = transverse_rib_factor(b0=calc["b_rib"], hp=calc["hp"], hsc=calc["hsc"], nr=calc["nr"], kt_max=kt_max)
    clause = cases([(ribs.parallel, "6.6.4.1"), (ribs.across, "6.6.4.2")], "Solid slab")
    return calc.term("k", cases([(ribs.parallel, kl), (ribs.across, kt)], 1), "", "Deck factor", clause)


def _by_formula(calc: Calculation, ribs: rules.Ribs, As: Expr, gamma_v: Expr, when: Expr) -> Expr:
    source = where(ribs.across, "With ribs across", "6.6.3.1")
    fu = credited(calc, "fuk", where(ribs.across, 450, 500), source, when=when)
    fck = credited(calc, "fck", 60, "Classes stop at C60/75", when=when)
    Ecm = _modulus(calc, fck, when)
    alpha = calc.term("α", height_factor(hsc=calc["hsc"], d=calc["d"]), "", "Height factor", "6.6.3.1", when=when)
    shank = calc.term("PRd_s", shank_resistance(fu=fu, As=As, gamma_v=gamma_v), "kN", "Shank", "6.6.3.1", when=when)
    concrete = concrete_resistance(alpha=alpha, d=calc["d"], fck=fck, Ecm=Ecm, gamma_v=gamma_v)
    return minimum(shank, calc.term("PRd_c", concrete, "kN", "Concrete", "6.6.3.1", when=when))


def _by_tests(calc: Calculation, As: Expr, gamma_v: Expr, when: Expr) -> Expr:
    calc.need("fut", when, "with P_Rk")
    too_strong = when & calc.given("fut") & (calc["P_Rk"] > MOST_OVER_THE_SHANK * calc["fut"] * As / 1000)
    calc.refuse(too_strong, calc.stated("P_Rk"), " is more than one stud can carry. Is it that of a whole specimen")
    calc.note(when, "The resistance rests on push-out tests, which replace the limits on concrete, diameter and height")
    return design_resistance(P_Rk=calc["P_Rk"], fu=calc["fuk"], fut=calc["fut"], gamma_v=gamma_v)


def resistance(calc: Calculation) -> Expr:
    """We cannot know that the specimens had the deck, so its factor applies to a tested stud too."""
    is_tested = calc.given("P_Rk")
    As = rules.start(calc, is_tested)
    ribs = rules.described_ribs(calc)
    rules.no_rule_if_shorter(calc, LEAST_HEIGHT, when=~is_tested)
    _check_scope(calc, ribs)
    gamma_v = calc.assume("gamma_v")
    by_formula, by_tests = _by_formula(calc, ribs, As, gamma_v, ~is_tested), _by_tests(calc, As, gamma_v, is_tested)
    clause = where(is_tested, "B.2.5(1)", "6.6.3.1")
    solid = calc.term("PRd_0", where(is_tested, by_tests, by_formula), "kN", "In a solid slab", clause)
    return calc.term("PRd", _deck_factor(calc, ribs) * solid, "kN", "Resistance")
