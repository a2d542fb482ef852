"""A whole workbook: its plans, its defined names and the results of what was entered."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from xlsxwriter.utility import quote_sheetname

from shearsheet.expr.cells import Cell
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.tables.files.xlsx.records import column_letters
from shearsheet_workbook.sheets import SHEETS
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import Filled, Link, Positions, Slot
from shearsheet_workbook.write.lambdas import lambda_names
from shearsheet_workbook.write.plan import Plan


@lru_cache(maxsize=256)
def plan_for(role: str, setting: Setting) -> Plan:
    return Plan(SHEETS[role].define(setting), setting.form)


def absolute_address(title: str, positions: Positions, *slots: Slot) -> str:
    corners = (f"${column_letters(column)}${row}" for row, column in map(positions.of, dict.fromkeys(slots)))
    return f"{quote_sheetname(title)}!{':'.join(corners)}"


def link_formula(link: Link, title: str, setting: Setting) -> str:
    cell = absolute_address(title, Positions.planned(plan_for(link.role, setting).sheet), link.slot)
    return f'=IF(ISBLANK({cell}),"",{cell})'


def lambdas_for(setting: Setting, roles: Iterable[str]) -> dict[str, str]:
    """The functions of the manual, and those that sheets of these roles call."""
    return lambda_names(setting.models, [function for role in roles for function in plan_for(role, setting).called])


def defined_names(
    setting: Setting, model_title: str, positions: Positions, roles: Iterable[str] = ()
) -> dict[str, str]:
    """Each name and its formula, given where the Model sheet's cells stand and which other sheets there are."""
    ranges = plan_for("model", setting).sheet.names
    names = {name: absolute_address(model_title, positions, *slots) for name, slots in ranges.items()}
    return names | (lambdas_for(setting, roles) if setting.form == "excel" else {})


def is_internal(name: str) -> bool:
    """Whether a defined name of ours is hidden, so that Excel offers its user only the functions of the manual."""
    return name not in FUNCTIONS or FUNCTIONS[name].internal


class Results(NamedTuple):
    inputs: dict[str, Any]
    page: dict[Slot, Cell]
    members: list[dict[Slot, Cell]]


def calculate(filled: Filled, setting: Setting, earlier: Sequence[tuple[Filled, Results]] = ()) -> Results:
    """Every result on one sheet. Linked inputs that `filled` lacks come from the `earlier` sheets."""
    plan = plan_for(filled.role, setting)
    inputs = plan.sheet.defaults | filled.inputs
    for box in plan.sheet.boxes.values():
        if box.link and box.input_key and box.input_key not in inputs:
            source, results = next(pair for pair in earlier if pair[0].role == box.link.role)
            key = plan_for(source.role, setting).sheet.boxes[box.link.slot].input_key
            value = results.inputs.get(key) if key else results.page[box.link.slot]
            inputs[box.input_key] = "" if value is None else value
    return Results(inputs, *plan.values(inputs, filled.members, filled.bare))
