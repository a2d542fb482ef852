"""Whole workbooks, with their inputs changed, recalculated by other programs: every visible cell equals Python."""

import pytest

from shearsheet.design.member.methods import selectable, sheet_inputs
from shearsheet_workbook.sheets import SHEETS
from shearsheet_workbook.sheets.layout import Filled, Slot
from shearsheet_workbook.write.book import calculate
from support import books
from support.engines import IronCalc, LibreOffice, libreoffice
from support.members import examples
from support.models import beam_ensemble, stud_network

MEMBERS = 50
TITLES = {"uhpc": "Beam", "stud": "Stud"}
MODELS = {"shipped": {}, "retrained": {"uhpc": beam_ensemble(), "stud": stud_network()}}


def before_and_after(models):
    """A page for each resistance and a long schedule, first holding the examples and then other members.

    Other models change only the test-based pages, so those stand for all.
    """
    before, after = [], []
    for member, title in TITLES.items():
        example = next(each.inputs for each in examples() if each.role == f"{member} page")
        for number, (resistance, row) in enumerate(
            zip(selectable(member), books.varied_members(member, 9, seed=5), strict=False)
        ):
            if MODELS[models] and resistance.label != "test-based":
                continue
            before.append(Filled(f"{member} page", f"{title} {number}", example))
            changed = example | {"V_Ed": row["V_Ed"]} if number % 2 == 0 else row
            after.append(
                Filled(
                    f"{member} page",
                    f"{title} {number}",
                    changed | {"code": resistance.label, "force": example.get("force")},
                )
            )
        before.append(Filled(f"{member} schedule", f"{title} schedule", members=[example] * MEMBERS))
        after.append(
            Filled(f"{member} schedule", f"{title} schedule", members=[*books.varied_members(member, MEMBERS - 1), {}])
        )
    before.append(Filled("explore", "Explore"))
    after.append(Filled("explore", "Explore", {"uhpc_swept": "h", "stud_swept": "sl"}))
    return before, after


def changes(form, after):
    for filled in after:
        keys = ["name", *sheet_inputs(filled.role.split()[0])] if " " in filled.role else filled.inputs
        for number, inputs in enumerate(filled.members or [filled.inputs]):
            for key in keys:
                yield filled.title, *books.place(filled.role, key, form, number), inputs.get(key)


def assert_equals_python(engine, setting, after):
    fixed = [Filled(role) for role in SHEETS if role in ("start", "self-test")]
    found, compared = books.disagreements(engine, setting, [*after, *fixed])
    assert found[:3] == []
    assert compared > (3000 if setting.models == books.setting_for(setting.form).models else 1500)
    schedules = (calculate(each, setting) for each in after if each.members)
    verdicts = {row[Slot("member", "verdict")] for schedule in schedules for row in schedule.members}
    assert verdicts == {"PASS", "FAIL", "not covered", "not evaluated", "INCOMPLETE", ""}


@pytest.mark.parametrize(("form", "models"), [("excel", "shipped"), ("plain", "retrained")])
def test_in_ironcalc(tmp_path, form, models):
    before, after = before_and_after(models)
    engine = IronCalc(books.write(tmp_path, form, before, **MODELS[models]))
    for change in changes(form, after):
        engine.enter(*change)
    assert_equals_python(engine.recalculate(), books.setting_for(form, **MODELS[models]), after)


def test_the_excel_form_says_so_in_a_program_that_cannot_run_it(tmp_path):
    (page,) = libreoffice([books.write(tmp_path)], tmp_path / "shown", "csv")
    assert b"WARNING: this form needs Excel 365" in page.read_bytes()


@pytest.mark.parametrize("models", MODELS)
def test_the_plain_form_in_libreoffice(tmp_path, models):
    """It starts from spoiled results. That the formulas follow a changed input is shown in IronCalc."""
    _, contents = before_and_after(models)
    path = books.write(tmp_path, "plain", contents, **MODELS[models])
    assert_equals_python(LibreOffice(path), books.setting_for("plain", **MODELS[models]), contents)
