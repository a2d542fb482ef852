"""The weld-collar formula for studs in high-strength concrete (Döinghaus) and UHPC (Hegger)."""

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import UNCONFIRMED, Rule
from shearsheet.codes.code import OUR_LIMIT, Code, credited, factor, for_design, in_material, in_scope
from shearsheet.codes.stud import rules
from shearsheet.expr.nodes import Expr, minimum, named, where
from shearsheet.members.member import UHPC_ABOVE
from shearsheet.members.stud import STUD
from shearsheet.members.stud.geometry import assume_collar, standard_collar


def resistance(calc: Calculation) -> Expr:
    area = rules.start(calc)
    design = for_design(calc)
    in_material(calc, "fck", 55)
    in_scope(calc, "fck", None, 200)
    in_scope(calc, "d", 10, 25.4)
    calc.note(True, "Assumed a solid slab and a stud tall enough to fail in its shank")
    assume_collar(calc)
    usual_eta = where(calc["fck"] > UHPC_ABOVE, 2.5, 1.5)
    calc.assume("eta", usual_eta)
    eta = credited(calc, "eta", usual_eta, "Our limit: 2.5 only above 100 MPa", unless=~design)
    fu = credited(calc, "fuk", 500, "Our limit, as in EN 1994-1-1", unless=~design)
    fck = credited(calc, "fck", 200, OUR_LIMIT, unless=~design)
    iso_diameter, iso_height = standard_collar(calc["d"])
    given, standard = calc["dw"] * calc["hw"], named("dw_ISO", iso_diameter) * named("hw_ISO", iso_height)
    calc.note(design & (given > standard), "A collar larger than ISO 13918's earns no more")
    bearing = where(design, minimum(given, standard), given)
    bearing = calc.term("Aw", bearing, "mm2", "Collar area", where(design, "Our limit: ISO 13918's size", ""))
    shank = calc.term("Ps", area * fu / 1000, "kN", "Shank")
    collar = calc.term("Pw", eta * fck * bearing / 1000, "kN", "Weld collar")
    return calc.term("P", (shank + collar) / factor("γv", design, 1.25), "kN", "Resistance", "Not a code rule")


CODE = Code(
    member=STUD,
    name="STUD_COLLAR",
    title="Weld-collar formula",
    returns="resistance of one stud over 1.25, kN, from specified strengths. A research formula, not a code rule.",
    inputs="d, fuk as fu, fck, [dw], [hw], [eta], [basis]",
    resistance=resistance,
    strength_rule=Rule("Döinghaus; Hegger", UNCONFIRMED),
    confirmation="is a research formula, not compared with the original papers",
    requires=("fatigue", "detailing"),
    covers_uhpc=True,
    is_design_rule=False,
)
