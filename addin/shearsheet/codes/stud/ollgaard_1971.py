"""Ollgaard, Slutter and Fisher (1971): the mean strength of a stud in a solid slab."""

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import UNCONFIRMED, Rule
from shearsheet.calculation.units import KSI
from shearsheet.codes.code import Code, in_material, in_scope
from shearsheet.codes.stud import rules
from shearsheet.expr.nodes import Expr, minimum
from shearsheet.members.stud import STUD

# The published 1.106 is for kips, square inches and ksi. With SI inputs it would be 39 % low.
SI_CONSTANT = 1.106 * KSI**0.26


def resistance(calc: Calculation) -> Expr:
    area = rules.start(calc)
    in_scope(calc, "d", 15.8, 19.1)
    in_material(calc, "fcm", 18)
    in_scope(calc, "fcm", None, 35)
    calc.note(True, "A mean strength: not a design value")
    concrete = SI_CONSTANT * area * calc["fcm"] ** 0.3 * calc["Ecm"] ** 0.44 / 1000
    concrete = calc.term("Qc", concrete, "kN", "Concrete", "1.106 in kips and inches")
    plateau = calc.term("Qmax", 65 * KSI * area / 1000, "kN", "Plateau", "65 ksi on the shank")
    return calc.term("Qu", minimum(concrete, plateau), "kN", "Mean strength", "Not a design value")


CODE = Code(
    member=STUD,
    name="STUD_OLLGAARD",
    title="Ollgaard 1971",
    returns="mean strength of one stud, kN, from mean strengths. A research formula, not a design value.",
    inputs="d, fcm, Ecm",
    resistance=resistance,
    strength_rule=Rule("Ollgaard, Slutter and Fisher", UNCONFIRMED),
    confirmation="is a research formula, not compared with the original paper",
    requires=("fatigue", "detailing"),
    is_design_rule=False,
)
