"""The internal functions that a row of our own sheets calls. Each takes the row's cells by their symbols."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from shearsheet.calculation.calculation import Cells, Grid
from shearsheet.calculation.inputs import Argument, choice
from shearsheet.calculation.units import SYSTEMS, Units
from shearsheet.codes.beam.figures import Figures
from shearsheet.design.member.methods import Method, methods, optional_arguments, selectable, sheet_inputs
from shearsheet.design.member.verification import Summary, Verification, input_faults, opinion
from shearsheet.expr.nodes import where
from shearsheet.members import BEAM, MEMBERS
from shearsheet.members.function import PART, Function
from shearsheet.members.member import Member
from shearsheet.models.model import Model

UNITS = Argument("units", choice("units", "System of units", SYSTEMS, "si"), required=False)
# The parts of a girder's function, after those of the Summary.
FIGURES_FROM = len(Summary._fields)
FAULT_PART = FIGURES_FROM + len(Figures._fields)


def _record(
    member: Member, suffix: str, keys: Iterable[str], define: Callable[[Cells, Units, Model], Grid],
    *, uses_model: bool, system: str = "",
) -> Function:  # fmt: skip
    """One that is for a single `system` of units has no argument for them, and is far shorter."""
    return Function(
        name=f"{member.name.upper()}_SHEET_{suffix}{'_US' * (system == 'us')}",
        summary="For shearsheet's own sheets.",
        arguments=(PART, *([] if system else [UNITS]), *optional_arguments(member, keys)),
        returns="record",
        define=lambda cells, model: define(cells, Units.named_in(system or cells[UNITS.name]), model),
        uses_model=uses_model,
        internal=True,
    )


def _faults(member: Member, suffix: str, keys: Iterable[str], system: str = "") -> Function:
    def define(cells: Cells, units: Units, _model: Model) -> Grid:
        return [[input_faults(member, cells, units)]]

    return _record(member, suffix, keys, define, uses_model=False, system=system)


@lru_cache
def faults_function(member_name: str) -> Function:
    return _faults(MEMBERS[member_name], "FAULTS", sheet_inputs(member_name))


@lru_cache
def _girder_faults_function(system: str) -> Function:
    return _faults(BEAM, "FAULTS_GIRDER", sheet_inputs(BEAM.name, _girder_methods()), system)


def _girder_methods() -> list[Method]:
    return [each.in_girder for each in selectable(BEAM.name)]


@lru_cache
def opinion_function(member_name: str, system: str) -> Function:
    """Its parts are the fields of an Opinion."""
    member = MEMBERS[member_name]

    def define(cells: Cells, units: Units, model: Model) -> Grid:
        return [list(opinion(member, cells, units, model))]

    return _record(member, "OPINION", Method(member, None).sheet_keys, define, uses_model=True, system=system)


@lru_cache
def method_function(method: Method) -> Function:
    """Its parts are the fields of a Summary, and its table is that of the checks."""

    def define(cells: Cells, units: Units, model: Model) -> Grid:
        verification = Verification(method, cells, units, model)
        return [list(verification.summary), *(verification.table() if method.gives_verdict else [])]

    return _record(method.member, method.short_name, method.sheet_keys, define, uses_model=method.code is None)


@lru_cache
def girder_function(method: Method, system: str) -> Function:
    """All that a girder's row needs: the fields of a Summary, those of Figures, and the faults of the inputs."""

    def define(cells: Cells, units: Units, model: Model) -> Grid:
        verification = Verification(method, cells, units, model)
        fault = _girder_faults_function(system).call(cells)
        return [[*(where(fault == "", each, "") for each in (*verification.summary, *verification.figures)), fault]]

    keys = sheet_inputs(BEAM.name, [method])
    return _record(BEAM, f"{method.short_name}_GIRDER", keys, define, uses_model=method.code is None, system=system)


def sheet_functions() -> Iterator[Function]:
    for member in MEMBERS:
        yield from (faults_function(member), *map(method_function, methods(member)))
    for system in SYSTEMS:
        yield from (opinion_function(member, system) for member in MEMBERS)
        yield _girder_faults_function(system)
        yield from (girder_function(method, system) for method in _girder_methods())
