"""Workbooks for tests, and where their cells stand."""

import random
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from shearsheet.design.member.methods import selectable, sheet_inputs
from shearsheet.members.store import shipped_model
from shearsheet_workbook.check.findings.results import same_result
from shearsheet_workbook.read.filled import our_sheets
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import read_saved
from shearsheet_workbook.sheets import SHEETS, roles_in
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import INPUT, MEMBER, Positions, Slot
from shearsheet_workbook.sheets.page import RESULTS
from shearsheet_workbook.write.book import calculate, plan_for
from shearsheet_workbook.write.writer import SUFFIXES, write_workbook
from support.cases import BAD_CELLS
from support.checking import Copy, Original
from support.members import PASSING, examples

EVERY_SHEET = dict(SHEETS)
WITHOUT_GIRDERS = [role for role in SHEETS if role not in ("uhpc span", "stud layout")]


def keep_sheets(roles):
    for role, kind in EVERY_SHEET.items():
        SHEETS[role] = kind if role in (*roles, "model") else kind._replace(belongs=lambda _setting: False)


@contextmanager
def with_sheets(*roles):
    before = dict(SHEETS)
    keep_sheets(roles)
    try:
        yield
    finally:
        SHEETS.update({role: before[role] for role in EVERY_SHEET})


def setting_for(form, units="si", codes=(), **models):
    return Setting(form, units, codes, **{member: shipped_model(member) for member in ("uhpc", "stud")} | models)


def write(folder, form="excel", contents=None, **setting):
    path = folder / f"{form}{SUFFIXES[form]}"
    if contents is None and not setting:
        path.write_bytes(_with_examples(form, tuple(roles_in(setting_for(form)))))
    else:
        write_workbook(path, setting_for(form, **setting), examples() if contents is None else contents)
    return path


@cache
def _with_examples(form, _roles):
    """Many tests start from this one, which takes seconds to write."""
    with tempfile.TemporaryDirectory() as folder:
        return write(Path(folder), form, examples()).read_bytes()


def place(role, key, form="excel", member=0, codes=()):
    """The row and column of an input or result on a page, or in a schedule's row for `member`."""
    sheet = plan_for(role, setting_for(form, codes=codes)).sheet
    if MEMBER in sheet.heights:
        slot = Slot(MEMBER, key if key in sheet.widths else INPUT + key)
    else:
        slot = RESULTS.get(key) or next(slot for slot, box in sheet.boxes.items() if box.input_key == key)
    row, column = Positions.planned(sheet).of(slot)
    return row + member, column


def address(*where, **options):
    return cell_name(place(*where, **options))


def entered(path):
    """What was typed on each sheet, leaving out blanks."""

    def typed(inputs):
        return {key: value for key, value in inputs.items() if value is not None}

    sheets = (each.filled(each.saved.value) for each in our_sheets(read_saved(path)))
    return {each.title: (typed(each.inputs), [typed(row) for row in each.members if typed(row)]) for each in sheets}


def varied_members(member, count, seed=0):
    """The examples under every resistance, with inputs scaled, left out or spoiled."""
    rng = random.Random(seed)
    bases = PASSING[member]
    rows = []
    for number in range(count):
        row = rng.choice(bases) | {"name": f"M{number}"}
        if rng.random() < 0.6:
            row["code"] = rng.choice(selectable(member)).label
        row["V_Ed"] *= rng.choice([0.3, 0.7, 1, -1, 2])
        numeric = [key for key, value in row.items() if not isinstance(value, str) and key != "nr"]
        for key in rng.sample(numeric, rng.randint(0, 3)):
            row[key] = float(f"{row[key] * rng.uniform(0.6, 1.5):.4g}")
        if rng.random() < 0.3:
            row[rng.choice(list(sheet_inputs(member)))] = rng.choice(BAD_CELLS[:-2])
        if rng.random() < 0.3:
            row[rng.choice([key for key in row if key != "name"])] = None
        rows.append(row)
    return rows


def disagreements(engine, setting, contents):
    """Every visible result in which a spreadsheet engine differs from Python, and how many were compared."""
    found, compared, earlier = [], 0, []
    for filled in contents:
        sheet = plan_for(filled.role, setting).sheet
        results = calculate(filled, setting, earlier)
        earlier.append((filled, results))
        positions = Positions.planned(sheet)
        for below, values in [(0, results.page), *enumerate(results.members)]:
            for slot, expected in values.items():
                row, column = positions.of(slot)
                if sheet.widths[slot.column]:
                    compared += 1
                    shown = engine.value(filled.title or sheet.title, row + below, column)
                    if not same_result(shown, expected):
                        found.append((sheet.title, slot, below, shown, expected))
    return found, compared


def with_edits(path, role, inputs):
    """A copy in which these inputs of the first sheet with this role are typed over. Nothing is recalculated."""
    original = Original(path)
    original.sheets[role] = next(sheet for sheet in our_sheets(original.book) if sheet.role == role)
    copy = Copy(original, path.parent)
    for key, value in inputs.items():
        copy.put_at(role, original.sheets[role].inputs[key], value)
    return copy.save()
