"""Explore: live charts for the members on the Beam and Stud pages."""

from shearsheet.calculation.calculation import Cells
from shearsheet.calculation.inputs import RATIO, Input
from shearsheet.expr import nodes as x
from shearsheet.expr.cells import NA
from shearsheet.expr.nodes import Expr, argument, where
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members import BEAM, MEMBERS
from shearsheet.models.model import ALL, Model
from shearsheet_workbook.sheets.blocks import PAGE_WIDTHS, input_block
from shearsheet_workbook.sheets.common import FORCE, Setting, heading
from shearsheet_workbook.sheets.layout import Chart, Link, Sheet, Slot
from shearsheet_workbook.sheets.page import derived_slot, page_inputs

_POINTS = 9
_CHART_SIZE = (340, 285)
_CURVES = {"mean": "Mean", "low": "Band from", "high": "Band to", "lower": "Lower bound", "design": "Design value"}


def _follow_page(sheet: Sheet, member: str, setting: Setting) -> dict[str, Expr]:
    """Hidden cells that repeat the page's inputs, so that this sheet computes from its own cells."""
    page = Sheet(f"{member} page", "", dict(PAGE_WIDTHS))
    input_block(page, setting, page_inputs(member, setting))
    homes = {box.input_key: slot for slot, box in page.boxes.items()}
    homes |= {key: derived_slot(key) for key in MEMBERS[member].derived_from}
    cells = {}
    for number, key in enumerate(["V_Ed", *(each.key for each in MEMBERS[member].arguments)]):
        cells[key] = argument(f"{member}.{key}")
        column = sheet.hidden_column(f"{member}{number}")
        sheet.put("title", column, cells[key], "helper", link=Link(page.role, homes[key]))
    return cells


def _plotted(sheet: Sheet, row: str, column: str, value: Expr, number_format: str) -> None:
    """A visible cell that reads "none" for an error, and a hidden one that leaves a gap in the chart."""
    sheet.put(row, column, where(x.is_number(value), value, "none"), "number", number_format=number_format)
    sheet.put(row, sheet.hidden_column(f"plot_{column}"), where(x.is_number(value), value, NA), "plotted")


def _typed(cells: Cells, key: str) -> Expr:
    return where(x.is_number(cells[key]), x.number(cells[key]), 0)


def _points(model: Model, cells: Cells, share: float) -> dict[str, Expr]:
    """Each input that can be varied, at this share of the way along its span."""
    points = {}
    for key, sweep in MEMBERS[model.member].sweeps.items():
        low, high = sweep.span or model.domain[ALL][key]
        point = x.lift(round(low + (high - low) * share, 6))
        points[key] = point * _typed(cells, sweep.in_multiples_of) if sweep.in_multiples_of else point
    return points


def _varied(member: str, cells: Cells, points: Cells, index: Expr) -> Cells:
    """The member, with the input that `index` chooses at its point."""
    varied = dict(cells)
    for place, (key, sweep) in enumerate(MEMBERS[member].sweeps.items(), 1):
        varied[key] = where(index == place, points[key], cells[key])
        if sweep.follower:
            follower, leader = _typed(cells, sweep.follower), _typed(cells, key)
            varied[sweep.follower] = where((index == place) & (leader > 1), follower * points[key] / leader, follower)
    return varied


def _sweep(sheet: Sheet, model: Model, cells: Cells) -> None:
    member, record = model.member, MEMBERS[model.member]
    swept = tuple(record.sweeps)
    title = f"{record.title}{record.tested_as}: capacity in kN against one input"
    sheet.line(f"{member}_section", title, "section", 15)
    row = sheet.row(f"{member}_choice", 14)
    sheet.put(row, "x", "Vary", "label")
    choice = sheet.ask(row, "mean", f"{member}_swept", Input("input", "", "The input to vary", choices=swept))
    sheet.defaults[f"{member}_swept"] = swept[0]
    index = x.cases([(x.equal(x.key(choice), key.upper()), number) for number, key in enumerate(swept, 1)], 1)
    units = ["%" if (unit := MEMBERS[member].inputs[key].unit) == RATIO else unit for key in swept]
    labels = [f"{key} {unit}".strip() for key, unit in zip(swept, units, strict=True)]

    head = sheet.row(f"{member}_head", 26)
    x_title = sheet.put(head, "x", x.choose(index, labels), "head")
    for column, title in _CURVES.items():
        sheet.put(head, column, title, "head")
    rows = [sheet.row(f"{member}_point{number}", 17) for number in range(_POINTS)]
    for number, row in enumerate(rows):
        points = _points(model, cells, number / (_POINTS - 1))
        varied = _varied(member, cells, points, index)
        shown = [points[key] * (100 if unit == "%" else 1) for key, unit in zip(swept, units, strict=True)]
        sheet.put(row, "x", x.choose(index, shown), "number", number_format="0.0#")
        call = {
            suffix: FUNCTIONS[f"{member.upper()}_{suffix}"].call_grid(varied, model)
            for suffix in ("VU", "VU_INTERVAL", "VU_LOWER", "VD")
        }
        sheet.spill([row], [sheet.hidden_column("band0"), sheet.hidden_column("band1")], call["VU_INTERVAL"])
        for column, value in zip(_CURVES, (cell for grid in call.values() for cell in grid[0]), strict=True):
            _plotted(sheet, row, column, value, FORCE)
    series = {title: f"plot_{column}" for column, title in _CURVES.items()}
    sheet.charts.append(
        Chart(Slot(f"{member}_choice", "chart"), x_title, "kN", (rows[0], rows[-1]), "x", series, _CHART_SIZE)
    )
    sheet.row(f"{member}_gap", 30)


def _trade_off(sheet: Sheet, model: Model, cells: Cells) -> None:
    sheet.line("trade_section", "Beam: the least stirrups for V_Ed at each fibre content, in %", "section", 15)
    head = sheet.row("trade_head", 40)
    curves = {"mean": ("Design value", "design"), "low": ("0.9 × lower bound", "companion")}
    sheet.put(head, "x", "vf %", "head")
    for column, (title, _) in curves.items():
        sheet.put(head, column, title, "head")
    low, high = model.domain[ALL]["vf"]
    rows = [sheet.row(f"trade_point{number}", 25.5) for number in range(6)]
    for number, row in enumerate(rows):
        vf = round(low + (min(high, max(low, 0.03)) - low) * number / (len(rows) - 1), 6)
        sheet.put(row, "x", vf * 100, "number", number_format="0.0#")
        for column, (_, against) in curves.items():
            least = FUNCTIONS["UHPC_RHO_SV_REQ"].call({**cells, "vf": x.lift(vf), "against": x.lift(against)}, model)
            _plotted(sheet, row, column, x.number(least) * 100, "0.000")
    series = {title: f"plot_{column}" for column, (title, _) in curves.items()}
    sheet.charts.append(Chart(Slot(head, "chart"), "vf %", "rho_sv %", (rows[0], rows[-1]), "x", series, _CHART_SIZE))
    sheet.row("trade_gap", 30)


def explore_sheet(setting: Setting) -> Sheet:
    sheet = Sheet("explore", "Explore", {"x": 6.5, **dict.fromkeys(_CURVES, 7.5), "gap": 0.5, "chart": 48})
    heading(sheet, setting, "Explore")
    about = (
        'The members on the Beam and Stud pages, by the models of tests. "none" means that the model gives no bound '
        "there, or lacks an input, such as the mean strengths. When h varies, d keeps its proportion."
    )
    sheet.line("about", about, "note", 23)
    cells = {member: _follow_page(sheet, member, setting) for member in MEMBERS}
    for member, model in setting.models.items():
        _sweep(sheet, model, cells[member])
        if model.member == BEAM.name:
            _trade_off(sheet, model, cells[member])
    sheet.end_print_area()
    sheet.least_scale = 0.8  # so that no chart is torn
    return sheet
