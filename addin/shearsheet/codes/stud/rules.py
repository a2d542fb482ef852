"""Steps that the stud codes share on the way to a resistance."""

from typing import NamedTuple

from shearsheet.calculation.calculation import Calculation
from shearsheet.codes.code import credited
from shearsheet.expr.nodes import FALSE, Expr, Value, any_of, minimum, round_up, show
from shearsheet.members.stud.geometry import check_stud, shank_area
from shearsheet.members.stud.sheet import DECK_SIZES


class Ribs(NamedTuple):
    """How the ribs of a steel deck lie to the beam."""

    parallel: Expr
    across: Expr

    @property
    def present(self) -> Expr:
        return self.parallel | self.across


def ribs_of(calc: Calculation) -> Ribs:
    return Ribs(calc.chose("deck", "parallel"), calc.chose("deck", "across"))


def start(calc: Calculation, is_tested: Expr = FALSE) -> Expr:
    """Refuses an impossible stud, flags a special concrete, and returns the shank's area."""
    check_stud(calc)
    if calc.takes("concrete"):
        special = calc.given("concrete") & ~calc.chose("concrete", "NSC", "HSC", "LWC")
        calc.assume_that("concrete", "normal-weight concrete", when=~is_tested)
        calc.other_material(special & ~is_tested, "the code covers ordinary and lightweight concrete only")
    return calc.term("As", shank_area(calc["d"]), "mm2", "Shank area")


def need_modulus_if_light(calc: Calculation, key: str, when: Value = True) -> None:
    calc.need(key, calc.chose("concrete", "LWC") & when, "for lightweight concrete")


def credited_strength(calc: Calculation, *, least: float, most: Value, clause: str, when: Value = True) -> Expr:
    """f'c, which has no rule below the range and earns nothing above it."""
    outside = (calc.stated("fck"), " is outside ", calc.shown(least, "MPa"), " to ", calc.shown(most, "MPa"))
    calc.other_material(calc["fck"] < least, *outside)
    calc.flag(calc["fck"] > most, *outside)
    return credited(calc, "fck", most, clause, when=when)


def credited_modulus(calc: Calculation, *, usual: Expr, densest: Expr, when: Value = True) -> Expr:
    """Ec, or `usual` where it is blank. Eurocode's Ecm, typed in its place, would be up to a third too high."""
    need_modulus_if_light(calc, "Ec")
    calc.need("Ec", calc.given("Ecm") & (calc["Ecm"] < usual) & when, "because Ecm is low for this strength")
    calc.assume("Ec", usual, when=when)
    return credited(calc, "Ec", densest, "Our limit: the densest concrete", when=when)


def for_buildings_only(calc: Calculation) -> None:
    calc.flag(calc.chose("structure", "bridge"), "the code covers buildings, not bridges")


def no_rule_if_shorter(calc: Calculation, diameters: Value, when: Value = True) -> None:
    ratio = calc["hsc"] / calc["d"]
    calc.no_rule(
        (ratio < diameters) & when, "hsc/d = ", show(ratio), " is below ", show(diameters), ", where there is no rule"
    )


def need_deck_direction(calc: Calculation) -> None:
    """Deck sizes with no direction are a deck that was meant, and must not get a solid slab's resistance."""
    calc.need("deck", any_of(map(calc.given, DECK_SIZES)), f"with any of {', '.join(DECK_SIZES)}")
    calc.assume_that("deck", "a solid slab")


def described_ribs(calc: Calculation) -> Ribs:
    """The ribs, once a deck that is impossible or only partly described has been refused."""
    ribs = ribs_of(calc)
    calc.need("hp", ribs.present, "with a deck")
    calc.need("b_rib", ribs.present, "with a deck")
    calc.need("nr", ribs.across, "with ribs across")
    calc.refuse(round_up(calc["nr"]) > calc["nr"], calc.stated("nr"), " is not a whole number")
    calc.refuse(ribs.present & (calc["hsc"] <= calc["hp"]), "the stud does not reach above the deck")
    calc.refuse(ribs.present & (calc["h_haunch"] > 0), "h_haunch contradicts deck: give a haunch as a parallel rib")
    need_deck_direction(calc)
    return ribs


def rib_shape(b0: Expr, hp: Expr, hsc: Expr) -> Expr:
    """(b0/hp)(hsc/hp - 1), with no credit for more than 75 mm of stud above the deck."""
    return (b0 / hp) * (minimum(hsc, hp + 75) / hp - 1)
