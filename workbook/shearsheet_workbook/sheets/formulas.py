"""Formulas: the cell functions, live on examples, with room for the designer's own and a list of them all."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from shearsheet.calculation.inputs import Argument
from shearsheet.calculation.units import RATIO, label_of
from shearsheet.codes.code import Code
from shearsheet.expr.cells import to_cell
from shearsheet.expr.formula import FormulaWriter
from shearsheet.expr.nodes import Expr
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members.function import Function
from shearsheet.tables.files.xlsx.records import column_letters
from shearsheet_workbook.sheets.common import FORCE, Setting, heading
from shearsheet_workbook.sheets.layout import LINE, Positions, Sheet, Slot

FORMULAS = "formulas"

_INPUT_WIDTH, _LEAST_INPUTS = 10.5, 7
_WIDTHS = {"name": 23.0, "result": 8.0, "flag": 42.0, "formula": 40.0}
_SMALL_LETTERS = 1.2  # to a unit of column width
_FLAG_LINES, _FREE_ROWS = 4, 12

# A value for each argument that a function cannot do without. A code's own worked example supplies any other.
_EXAMPLES: dict[tuple[str, str], dict[str, float | str]] = {
    ("uhpc", "si"): {
        "b": 180, "h": 500, "d": 410, "a_d": 2.7, "fc": 153.2, "vf": 0.02, "rho_l": 0.0666, "V_Ed": 400, "M_Ed": 440,
        "fck": 150, "sigma_f": 8, "fute": 7, "futu": 7.7, "ft_cr": 7, "ft_loc": 8, "et_loc": 0.004,
        "fcd": 19.1, "ftd": 1.71,
    },
    ("uhpc", "us"): {
        "b": 7, "h": 20, "d": 16, "A_s": 7.6, "V_Ed": 90, "M_Ed": 325, "fck": 22, "ft_cr": 1, "ft_loc": 1.2,
        "et_loc": 0.004,
    },
    ("stud", "si"): {
        "d": 19, "hsc": 100, "fu": 480, "fcm": 38, "fuk": 450, "fck": 30, "fcd": 19.1, "Ec": 32500, "Ecm": 33000,
        "edition": "10",
    },
    ("stud", "us"): {"d": 0.75, "hsc": 4, "fuk": 60, "fck": 4, "edition": "10"},
}  # fmt: skip
_OTHER_MATERIALS: dict[str, dict[str, float | str]] = {"STUD_COLLAR": {"fck": 150}}

_ABOUT = "This sheet is not locked. Change the yellow cells, or type a formula anywhere. Type a ratio as 2%."
_ABOUT_PLAIN = (
    "Change the yellow cells. This form gives the same results from ordinary cells, and has no functions. "
    "To type the formulas that are shown, write the workbook with --for excel."
)


class _Example(NamedTuple):
    title: str
    functions: Sequence[Function]  # with the same arguments
    flag: Function
    values: Mapping[str, float | str]


def _of_model(title: str, member: str, *suffixes: str) -> _Example:
    *functions, flag = (FUNCTIONS[f"{member.upper()}_{suffix}"] for suffix in (*suffixes, "CHECK"))
    return _Example(title, functions, flag, _EXAMPLES[member, "si"])


def _of_code(code: Code, units: str) -> _Example:
    function = FUNCTIONS[f"{code.name}_US" if units == "us" and code.us_inputs else code.name]
    worked = next((each.inputs for each in code.examples if each.units == function.system), {})
    values = {**worked, **_EXAMPLES[code.member.name, function.system], **_OTHER_MATERIALS.get(code.name, {})}
    return _Example(function.summary, [function], FUNCTIONS[f"{function.name}_CHECK"], values)


def _required(function: Function) -> list[Argument]:
    return [each for each in function.arguments if each.required]


def _with_unit(argument: Argument, system: str) -> str:
    unit = argument.input.unit
    return argument.name if unit in ("", RATIO) else f"{argument.name} ({label_of(unit, system)})"


def _lines(text: str, width: float) -> int:
    return sum(len(textwrap.wrap(line, int(width * _SMALL_LETTERS))) for line in text.splitlines())


def _as_typed(sheet: Sheet, call: Expr, places: Mapping[Expr, Slot]) -> str:
    positions = Positions.planned(sheet)
    addresses = {}
    for cell, slot in places.items():
        row, column = positions.of(slot)
        addresses[cell] = f"{column_letters(column)}{row}"
    return f"={FormulaWriter().write(call, addresses.get)}"


def _show(sheet: Sheet, setting: Setting, example: _Example) -> None:
    """A row of labels, then a row for each function. The inputs stand in the first of those."""
    first = example.functions[0]
    labels = [f"{each.input.meaning}\n{_with_unit(each, first.system)}" for each in _required(first)]
    head = sheet.row(f"{first.name}_head", 3 + LINE * max(_lines(label, _INPUT_WIDTH) for label in labels))
    sheet.put(head, "name", example.title, "example", "formula")
    rows = [sheet.row(function.name) for function in example.functions]

    cells: dict[str, Expr] = {}
    places: dict[Expr, Slot] = {}
    for number, (argument, label) in enumerate(zip(_required(first), labels, strict=True)):
        slot, key = Slot(rows[0], f"input{number}"), f"{first.name}.{argument.name}"
        sheet.put(head, slot.column, label, "meaning")
        cell = cells[argument.name] = sheet.ask(*slot, key, argument.input)
        sheet.boxes[slot].input = None  # so that an impossible value can be tried, and the function's answer seen
        places[cell] = slot
        sheet.defaults[key] = to_cell(example.values.get(argument.key))

    model = setting.models[first.member]
    flag = example.flag.call(cells, model)
    for row, function in zip(rows, example.functions, strict=True):
        result = function.call(cells, model)
        sheet.put(row, "name", function.name, "label")
        sheet.put(row, "result", result, "answer", number_format=FORCE)
        sheet.put(row, "flag", flag, "standing")
        typed = "\n".join(_as_typed(sheet, each, places) for each in (result, flag))
        sheet.put(row, "formula", typed, "note")
        lines = max(_FLAG_LINES, _lines(typed, _WIDTHS["formula"]))
        sheet.heights[row] = 3 + LINE * lines


def _arguments_in_words(functions: Sequence[Function]) -> Iterator[str]:
    leader = None
    for function in functions:
        if leader and function.arguments and function.arguments == leader.arguments:
            yield f"As for {leader.name}."
            continue
        leader = function
        named = ((_with_unit(each, function.system), each.required) for each in function.arguments)
        yield ", ".join(name if required else f"[{name}]" for name, required in named) or "None."


def _list_functions(sheet: Sheet) -> None:
    sheet.line("section_list", "Every function. An argument in square brackets may be left out", "section", 15)
    last = sheet.printed_columns[1]
    head = sheet.row("list_head", 14)
    sheet.put(head, "name", "Function", "group")
    sheet.put(head, "result", "It returns", "group", "flag")
    sheet.put(head, "formula", "Its arguments, with their units", "group", last)
    functions = [each for each in FUNCTIONS.values() if not each.internal]
    room = _WIDTHS["formula"] + _INPUT_WIDTH * _LEAST_INPUTS
    for function, arguments in zip(functions, _arguments_in_words(functions), strict=True):
        lines = max(_lines(function.summary, _WIDTHS["result"] + _WIDTHS["flag"]), _lines(arguments, room))
        row = sheet.row(f"listed_{function.name}", 2 + LINE * lines)
        sheet.put(row, "name", function.name, "flag")
        sheet.put(row, "result", function.summary, "flag", "flag")
        sheet.put(row, "formula", arguments, "flag", last)


def formulas_sheet(setting: Setting) -> Sheet:
    of_models = [
        _of_model("A UHPC beam: its mean capacity and 95 % lower bound, kN.", "uhpc", "VU", "VU_LOWER"),
        _of_model("A headed stud: its mean capacity, kN.", "stud", "VU"),
    ]
    codes = {each.code.name: each.code for member in setting.models for each in setting.shown(member) if each.code}
    of_codes = [_of_code(code, setting.units) for code in codes.values()]
    most_inputs = max(len(_required(each.functions[0])) for each in (*of_models, *of_codes))
    widths = _WIDTHS | {f"input{number}": _INPUT_WIDTH for number in range(most_inputs)}
    sheet = Sheet(FORMULAS, "Formulas", widths, landscape=True, is_locked=False)
    heading(sheet, setting, "Formulas")
    sheet.line("about", _ABOUT_PLAIN if setting.form == "plain" else _ABOUT, "text", 15)
    row = sheet.row("heads", 14)
    for column, title in zip(_WIDTHS, ("Function", "Result", "Flag", "The formulas of the two"), strict=True):
        sheet.put(row, column, title, "head")
    sheet.put(row, "input0", "Inputs", "head", sheet.printed_columns[1])

    sections = {"From laboratory tests. These take mean strengths, and are not design values": of_models}
    sections["From the design codes. Each gives one resistance, and makes no other check"] = of_codes
    for number, (title, examples) in enumerate(sections.items()):
        if examples:
            sheet.line(f"section{number}", title, "section", 15)
        for example in examples:
            _show(sheet, setting, example)
    sheet.line("section_own", "Room for your own", "section", 15)
    for number in range(_FREE_ROWS):
        sheet.row(f"free{number}", None)
    _list_functions(sheet)
    sheet.end_print_area()
    return sheet
