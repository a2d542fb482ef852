"""The cell functions of a design code: its resistance, its _CHECK and its _EXPLAIN, in SI and perhaps in US units."""

from functools import lru_cache

from shearsheet.calculation.calculation import Calculation, Cells, Grid
from shearsheet.calculation.checks import Check
from shearsheet.calculation.inputs import signature
from shearsheet.calculation.units import SI, US
from shearsheet.calculation.verdicts import breach
from shearsheet.codes.code import OUT_OF_SCOPE, Code
from shearsheet.design.member.methods import Method
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr
from shearsheet.members.function import Function


def _report_detailing(calc: Calculation, check: Check, own_keys: set[str]) -> None:
    """A function makes no verdict, but it flags a detailing limit that its own arguments break."""
    blanks = {key: when & ~calc.given(key) for key, when in check.needs.items()}
    lacking = x.any_of(blanks.values())
    broken = x.where(check.applies & ~lacking, check.exceeded, False)
    calc.flag(broken, breach(calc, check), f" ({check.name})")
    provided, limit = (check.capacity, check.demand) if check.is_minimum else (check.demand, check.capacity)
    for key in own_keys & blanks.keys():
        if provided is calc.values.get(key):
            bound = "least" if check.is_minimum else "most"
            calc.note(
                check.applies & blanks[key], f"Assumed {provided.data} of at {bound} ", calc.shown(limit, check.unit)
            )


def _family(code: Code, name: str, inputs: str, system: str, *, in_any_material: bool = False) -> list[Function]:
    own = signature(code.member.inputs, inputs)
    own_keys = {each.key for each in own}
    units = US if system == "us" else SI

    @lru_cache(maxsize=1)
    def calculate(*cells: Expr) -> tuple[Calculation, Expr, Expr]:
        """The calculation, the resistance and the status. Inputs that only a sheet has are blank."""
        blank = [each for each in Method(code.member, code).arguments if each.key not in own_keys]
        typed = {each.key: cell for each, cell in zip(own, cells, strict=True)}
        calc = Calculation([*own, *blank], typed, units)
        if system == "us":
            code.member.derive_inputs(calc)
        resistance = code.resistance(calc)
        if not in_any_material:
            calc.decline_other_materials(when=calc.chose("basis", "design") if calc.takes("basis") else True)
        for check in code.checks(calc.aside()):
            if check.is_detailing:
                _report_detailing(calc, check, own_keys)
        return calc, resistance, calc.status(OUT_OF_SCOPE, f"This function {code.confirmation}.")

    def value(cells: Cells, _model: None) -> Grid:
        calc, resistance, _ = calculate(*cells.values())
        return [[calc.guarded(units.leaving(resistance, "kN"))]]

    def status(cells: Cells, _model: None) -> Expr:
        return calculate(*cells.values())[2]

    def explain(cells: Cells, _model: None) -> Grid:
        calc, _, text = calculate(*cells.values())
        return calc.working(code.title, text)

    returns = code.returns.replace("kN", "kip") + " Inches, ksi and kip-ft." if system == "us" else code.returns
    about_check = f"OK, {OUT_OF_SCOPE} or INVALID for {name}, with the reasons and how far it is confirmed."
    return [
        Function(name, f"{code.title}: {returns}", own, "number", value, why=status, system=system),
        Function(f"{name}_CHECK", about_check, own, "text", lambda *given: [[status(*given)]], system=system),
        Function(
            f"{name}_EXPLAIN", f"The working of {name}, as a table.", own, "table", explain,
            system=system, calculation=lambda cells, _model: calculate(*cells.values())[0],
        ),
    ]  # fmt: skip


def code_functions(code: Code) -> list[Function]:
    return _family(code, code.name, code.inputs, "si")


@lru_cache
def in_any_material(code: Code) -> Function:
    """The resistance even in a material that the code does not describe. It is for a study, and no cell can call it."""
    return _family(code, code.name, code.inputs, "si", in_any_material=True)[0]


def us_functions(code: Code) -> list[Function]:
    """The same three in US customary units, with steel as areas, for a code that has them."""
    return _family(code, f"{code.name}_US", code.us_inputs, "us") if code.us_inputs else []
