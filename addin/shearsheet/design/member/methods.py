"""What a member can be designed to: each design code, each edition of one, and the test-based route."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import Check
from shearsheet.calculation.inputs import ELSEWHERE, Argument, Input, signature
from shearsheet.codes import CODES
from shearsheet.codes.code import Code, left_outside
from shearsheet.codes.girder_rules import OUR_GIRDER_RULES, GirderRules
from shearsheet.errors import InputError
from shearsheet.expr import nodes as x
from shearsheet.expr.cells import Cell
from shearsheet.expr.nodes import Expr
from shearsheet.expr.scalar import compile_scalar
from shearsheet.members import BEAM, MEMBERS
from shearsheet.members.beam import girder
from shearsheet.members.member import Member

TEST_BASED = "test-based"
CHOSEN = "code"  # the input that names the method
EDITION = "edition"
_NOT_ON_SHEETS = ("basis", EDITION, girder.DESCRIPTION.key)


@dataclass(frozen=True)
class Method:
    member: Member
    code: Code | None  # None for the test-based design value
    edition: str = ""
    is_in_girder: bool = False

    @property
    def in_girder(self) -> "Method":
        """The same for a section of a girder, which is told its place and has further checks."""
        return replace(self, is_in_girder=True)

    def placed_by(self, inputs: Iterable[str]) -> "Method":
        """In a girder, if these inputs include a section's place in one."""
        return self.in_girder if self.member is BEAM and girder.PLACE.keys() & set(inputs) else self

    @property
    def girder_rules(self) -> GirderRules:
        return self.code.girder if self.code else OUR_GIRDER_RULES

    @property
    def label(self) -> str:
        if self.code is None:
            return TEST_BASED
        return f"{self.code.title} {self.edition}th" if self.edition else self.code.title

    @property
    def short_name(self) -> str:
        """As in the names of functions: NFP18710, AASHTO10, TESTS."""
        return self.code.name.partition("_")[2] + self.edition if self.code else "TESTS"

    @property
    def gives_verdict(self) -> bool:
        """A research formula is shown for comparison only."""
        return self.code is None or self.code.is_design_rule

    @property
    def outside(self) -> str:
        """What a design also needs, and this product does not check."""
        return self.outside_of()

    def outside_of(self, required: Sequence[str] = (), checked: Sequence[str] = ()) -> str:
        """As `outside`, for a larger design that requires and checks more."""
        of_section = self.code.requires if self.code else self.member.outside_the_tests
        of_girder = self.girder_rules.requires if self.is_in_girder else ()
        return left_outside([*of_section, *of_girder, *required], [*_check_names(self), *checked])

    def checks(self, calc: Calculation) -> list[Check]:
        """All but that of the strength. `calc` has been through the resistance."""
        of_code = self.code.checks(calc) if self.code else self.member.checks_without_a_code(calc)
        of_girder = self.girder_rules.checks(calc) if self.is_in_girder else []
        return [*of_code, *self.member.checks(calc), *of_girder]

    @property
    def resistance_arguments(self) -> tuple[Argument, ...]:
        return signature(self.member.inputs, self.code.inputs) if self.code else self.member.arguments

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """Every input that it reads, under its symbol on a sheet. None is required of the cell itself."""
        member = self.member
        keys = {"V_Ed", ELSEWHERE.name, *(each.key for each in self.resistance_arguments)}
        if self.code:
            keys |= {each.key for each in signature(member.inputs, self.code.further_inputs)}
        if self.code and not self.code.covers_uhpc:
            keys.add(member.mean_strength)
        if not (self.code and self.code.is_design_rule):
            keys |= set(member.exclusion_inputs)
        if self.is_in_girder:
            keys |= set(girder.READ_BY_ITS_RULES)
        keys |= {source for key in keys for source in member.derived_from.get(key, ())}
        return optional_arguments(member, keys) + (girder.ARGUMENTS if self.is_in_girder else ())

    @property
    def sheet_keys(self) -> list[str]:
        return [each.key for each in self.arguments if each.key not in _NOT_ON_SHEETS]


@lru_cache
def _check_names(method: Method) -> frozenset[str]:
    calc = Calculation(method.arguments)
    if method.code:
        method.code.resistance(calc)
    return frozenset(name for check in method.checks(calc) for name in (check.name, check.family))


def optional_arguments(member: Member, keys: Iterable[str]) -> tuple[Argument, ...]:
    wanted, known = set(keys), {**member.inputs, **(girder.INPUTS if member is BEAM else {})}
    return tuple(Argument(key, item, required=False) for key, item in known.items() if key in wanted)


@lru_cache
def methods(member_name: str) -> tuple[Method, ...]:
    """Everything that a page shows side by side, research formulas included. The test-based route is last."""
    member = MEMBERS[member_name]
    found = []
    for code in (each for each in CODES if each.member is member):
        has_editions = any(each.key == EDITION for each in signature(member.inputs, code.inputs))
        editions = member.inputs[EDITION].choices if has_editions else ("",)
        found += [Method(member, code, edition) for edition in editions]
    return (*found, Method(member, None))


def selectable(member_name: str) -> tuple[Method, ...]:
    return tuple(each for each in methods(member_name) if each.gives_verdict)


def sheet_inputs(member_name: str, shown: Sequence[Method] = ()) -> dict[str, Input]:
    """The inputs of a page or schedule row that shows these methods (by default, all) beside the model's opinion."""
    shown = shown or methods(member_name)
    member = MEMBERS[member_name]
    keys = {key for method in [*shown, Method(member, None)] for key in method.sheet_keys}
    labels = tuple(each.label for each in shown if each.gives_verdict)
    chosen = Input(CHOSEN, "", "Design to", choices=labels, default=labels[0] if len(labels) == 1 else "")
    return {CHOSEN: chosen} | {each.key: each.input for each in optional_arguments(member, keys)}


_PUNCTUATION = " -:._"


def _squeezed(text: x.Value) -> Expr:
    squeezed = x.key(text)
    for mark in _PUNCTUATION:
        squeezed = x.replace(squeezed, mark, "")
    return squeezed


def number_named(member_name: str, code: Expr, edition: Expr) -> Expr:
    """Which of `selectable` the text names, from 1. It may be shortened, and gives 0 if it fits none or several."""
    typed = _squeezed(code)
    matches = []
    for method in selectable(member_name):
        others = (method.code.name, *method.code.short_names) if method.code else ()
        spellings = (method.label, method.short_name + "th" * bool(method.edition), *others)
        fits = x.any_of(x.starts_with(_squeezed(each), typed) for each in spellings)
        if method.edition:
            fits &= (x.key(edition) == "") | (x.key(edition) == method.edition)
        matches.append(fits)
    is_clear = (x.total(x.where(each, 1, 0) for each in matches) == 1) & (x.apply("length", typed) > 1)
    return x.where(is_clear, x.cases([(each, number) for number, each in enumerate(matches, 1)], 0), 0)


def unclear_choice(member_name: str) -> str:
    return f"{CHOSEN} must name one of: {', '.join(each.label for each in selectable(member_name))}."


@lru_cache
def _name_reader(member_name: str) -> Callable[..., list[Cell]]:
    return compile_scalar([number_named(member_name, x.argument(CHOSEN), x.argument(EDITION))], [CHOSEN, EDITION])


def method_named(member_name: str, code: Cell, edition: Cell = None) -> Method | None:
    """The method that text such as "EC4" or "NF P18-710" names, or None if it is unclear."""
    (number,) = _name_reader(member_name)(code, edition)
    return selectable(member_name)[int(number) - 1] if number else None


def methods_named(name: str) -> list[Method]:
    """The methods of any member that a `--code` names. "AASHTO" is the UHPC guide and both editions for studs."""
    attempts = [(member, edition) for member in MEMBERS for edition in (None, *_editions(member))]
    found = [method_named(member, name, edition) for member, edition in attempts]
    distinct = {(each.member.name, each.label): each for each in found if each}
    if not distinct:
        known = dict.fromkeys(each.label for member in MEMBERS for each in selectable(member))
        raise InputError(f"--code {name} names no code, or more than one. Choose from: {', '.join(known)}.")
    return list(distinct.values())


def _editions(member_name: str) -> list[str]:
    return [each.edition for each in selectable(member_name) if each.edition]
