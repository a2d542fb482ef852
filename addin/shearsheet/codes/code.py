"""What every design code states, and the steps that most of them share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import Check, Rule
from shearsheet.calculation.units import quantity
from shearsheet.codes.example import Example
from shearsheet.codes.girder_rules import OUR_GIRDER_RULES, GirderRules
from shearsheet.codes.stud.connection import Connection
from shearsheet.expr.nodes import FALSE, Expr, Value, join, minimum, named, where
from shearsheet.members.member import Member

OUT_OF_SCOPE = "OUT OF SCOPE"
MATCHES = "matches independent values"
UNCOMPARED = "not compared with the standard's text"
OUR_LIMIT = "Our limit"


def no_further_checks(calc: Calculation) -> list[Check]:
    return []


@dataclass(frozen=True, eq=False)
class Code:
    """A design code or research formula. Lists of inputs are written as for `signature`."""

    member: Member
    name: str  # of its cell function
    title: str
    returns: str  # what the result is, and which strengths it takes
    inputs: str  # the cell function's arguments
    resistance: Callable[[Calculation], Expr]  # in kN
    strength_rule: Rule  # of the check of V_Ed against that resistance
    confirmation: str  # completes the sentence "This function ..."
    checks: Callable[[Calculation], list[Check]] = no_further_checks  # called after `resistance`
    further_inputs: str = ""  # what else it reads on a sheet. The cell function sees these as blank
    requires: tuple[
        str, ...
    ] = ()  # what else the code asks for. Each is outside the product unless a check has its name
    girder: GirderRules = OUR_GIRDER_RULES  # a beam code's rules for a whole girder
    connection: Connection | None = None  # a stud code's rules for a whole girder, with which it can be laid out
    short_names: tuple[str, ...] = ()  # other names by which a designer may choose it
    us_inputs: str = ""  # the arguments of its twin in US units, if it has one
    examples: tuple[Example, ...] = ()
    covers_uhpc: bool = False
    is_design_rule: bool = True


def left_outside(required: Iterable[str], checked: Iterable[str]) -> str:
    """What is required and not checked, in words. `checked` has the names and families of the checks."""
    names = set(checked)
    *others, last = [topic for topic in dict.fromkeys(required) if topic not in names] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def for_design(calc: Calculation) -> Expr:
    """Whether factors, clamps and limits are on."""
    design = calc.chose("basis", "design")
    calc.note(~design, "Unfactored, for comparison with tests: not a design value")
    return design


def factor(symbol: str, design: Expr, value: Value) -> Expr:
    """A safety factor under its symbol. It is 1 for comparison with tests."""
    return named(symbol, where(design, value, 1))


def changeable_factor(calc: Calculation, key: str, symbol: str, design: Value = True) -> Expr:
    """A safety factor that is an input, with the code's value as its default. A changed one is printed."""
    usual = float(calc.arguments[key].input.default)
    calc.note(design & (calc[key] != usual), calc.stated(key), f" replaces the code's {usual:g}")
    return named(symbol, where(design, calc[key], 1))


def _beyond(calc: Calculation, key: str, side: str, limit: float) -> Expr:
    limit_text = calc.units.either(quantity(limit, calc.unit(key)), quantity(limit, calc.unit(key), "us"))
    return join(calc.stated(key), f" is {side} ", limit_text)


def in_scope(calc: Calculation, key: str, low: float | None, high: float | None, when: Value = True) -> None:
    """Flags an input outside the code's range."""
    if low is not None:
        calc.flag((calc[key] < low) & when, _beyond(calc, key, "below", low))
    if high is not None:
        calc.flag((calc[key] > high) & when, _beyond(calc, key, "above", high))


def in_material(calc: Calculation, key: str, least: float, when: Value = True) -> None:
    """Below this, the material is not one that the code describes."""
    calc.other_material((calc[key] < least) & when, _beyond(calc, key, "below", least))


def credited(
    calc: Calculation, key: str, limit: Value, clause: Value, unless: Expr = FALSE, when: Value = True
) -> Expr:
    """A strength, with no credit above a limit. `when` is whether it is used at all."""
    name, unit = calc.name(key), calc.unit(key)
    calc.note(~unless & (calc[key] > limit) & when, join(f"{name} is taken as ", calc.shown(limit, unit)))
    value = where(unless, calc[key], minimum(calc[key], limit))
    return calc.term(
        f"{name}_used" if "'" in name else f"{name}'",
        value,
        unit,
        f"{name} credited",
        where(unless, "As given", clause),
        when=when,
    )
