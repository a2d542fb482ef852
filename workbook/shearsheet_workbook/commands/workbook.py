"""`shearsheet workbook OUT`."""

import argparse
from pathlib import Path
from typing import Any

from shearsheet.calculation.units import SYSTEMS
from shearsheet.design.girder.description import refuse_too_many
from shearsheet.design.member.methods import CHOSEN, method_named, methods_named
from shearsheet.design.result import label_in
from shearsheet.errors import InputError
from shearsheet.files import refuse_existing
from shearsheet.members import BEAM, MEMBERS, STUD
from shearsheet.members.store import resolve_model, resolve_models
from shearsheet.members.stud.girder import GIRDER_INPUTS
from shearsheet.tables import add_table_options, read_table
from shearsheet.tables.reading.options import Choices, choices_for_tables
from shearsheet_workbook.commands import spans, stud_forces
from shearsheet_workbook.commands.girders import tell
from shearsheet_workbook.commands.renewal import Renewal
from shearsheet_workbook.commands.room import with_room_for
from shearsheet_workbook.read.choices import Choices as Recorded
from shearsheet_workbook.report.output import printable
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import FORMS, Filled
from shearsheet_workbook.sheets.span import SPAN, room_in
from shearsheet_workbook.write.writer import check_suffix, write_workbook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="the new .xlsx, or .xlsm for xlwings")
    parser.add_argument(
        "--for", dest="form", choices=FORMS,
        help="excel (default): Excel 365 or 2024. xlwings: Windows Excel with the add-in. "
        "plain: Excel 2016 or LibreOffice. With --from, the default is the old workbook's form",
    )  # fmt: skip
    parser.add_argument(
        "--code", action="append", default=[], metavar="NAME",
        help='offer this code only, with only its inputs. Repeat it for others, as in --code NF --code "EN 1994"',
    )  # fmt: skip
    parser.add_argument("--units", choices=SYSTEMS, help="si (default): mm, MPa and kN. us: in, ksi, kip and kip-ft")
    parser.add_argument("--beams", type=Path, metavar="TABLE", help="fill the beam schedule from a CSV or xlsx table")
    parser.add_argument("--studs", type=Path, metavar="TABLE", help="fill the stud schedule likewise")
    parser.add_argument(
        "--from", dest="old", type=Path, metavar="OLD",
        help="carry over a filled workbook's inputs, and its models, units and codes unless you give others",
    )  # fmt: skip
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="use the models in this folder")
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")
    spans.add_options(parser)
    stud_forces.add_options(parser)
    add_table_options(parser)


def _full_label(member: str, typed: Any) -> Any:
    """The code that a table's text names, such as "EC4" or "NF P18-710". Unclear text stays as it is."""
    method = method_named(member, typed) if isinstance(typed, str) else None
    return method.label if method else typed


def _members(path: Path, member: str, setting: Setting, choices: Choices) -> list[dict[str, Any]]:
    if not setting.shown(member):
        raise InputError(f"--code names no code for the members in {path}. Add one, as in --code test-based.")
    table = read_table(
        path,
        member,
        choices,
        purpose="schedule",
        extra_text=(CHOSEN,),
        known=setting.inputs(member),
        units=setting.units,
        more=spans.IN_BEAMS if member == BEAM.name else GIRDER_INPUTS,
        lists=spans.LISTS,
    )
    tell(path, table.notes)
    columns = table.columns
    if CHOSEN in columns:
        columns[CHOSEN] = [_full_label(member, typed) for typed in columns[CHOSEN]]
    return table.rows()


def _add_to_schedule(member: str, rows: list[dict[str, Any]], contents: list[Filled]) -> None:
    """A member takes the place of the one that has its name, if there is just one."""
    role = f"{member} schedule"
    schedule = next((filled for filled in contents if filled.role == role), None)
    if schedule is None:
        contents.append(schedule := Filled(role))
    names = [label_in(each.get("name")) for each in schedule.members]
    for row in rows:
        name = label_in(row.get("name"))
        if name and names.count(name) == 1:
            schedule.members[names.index(name)], names[names.index(name)] = row, ""
        else:
            schedule.members.append(row)


def run(options: argparse.Namespace) -> int:
    refuse_existing(options.out, force=options.force)
    tables = {member: path for member, path in (("uhpc", options.beams), ("stud", options.studs)) if path}
    of_girders = {label: getattr(options, label.replace("-", "_")) for label in (*spans.TABLES, *stud_forces.TABLES)}
    for source in filter(None, [options.old, *of_girders.values(), *tables.values()]):
        if source.resolve() == options.out.resolve():
            raise InputError(f"{options.out} is also an input. Give the new workbook a name of its own.")
    renewal = Renewal(options.old) if options.old else None
    earlier = renewal.old.choices if renewal else Recorded()
    form = options.form or earlier.form
    check_suffix(options.out, form)
    codes = tuple(dict.fromkeys(method.label for name in options.code for method in methods_named(name)))
    models = renewal.models(options.model) if renewal else resolve_models(options.model)
    setting = Setting(form, options.units or earlier.units, codes or earlier.codes, **models)

    contents = renewal.old.contents(setting) if renewal else []
    labels = {member: f"{MEMBERS[member].title.lower()}s" for member in tables}  # as in --beams and --studs
    with choices_for_tables(
        options, [*labels.values(), *(label for label, path in of_girders.items() if path)]
    ) as choices:
        members = {member: _members(path, member, setting, choices[labels[member]]) for member, path in tables.items()}
        spans.add_spans(options, setting, choices, members.get(BEAM.name), contents)
        if options.push_tests:
            stud_forces.add_push_tests(options.push_tests, setting, members.get(STUD.name, []), contents)
        stud_forces.add_layouts(options, setting, choices, members.get(STUD.name), contents)
    for member, rows in members.items():
        _add_to_schedule(member, rows, contents)

    setting = with_room_for(contents, setting)
    for span in (each for each in contents if each.role == SPAN):
        refuse_too_many(span.inputs, room_in(setting))
    hidden = write_workbook(options.out, setting, contents, force=options.force)

    print(f"Wrote {options.out}, in the {form} form.")
    if hidden:
        print(f"  Unused sheets are hidden: {', '.join(hidden)}. To use one, right-click any tab and choose Unhide.")
    for member, model in setting.models.items():
        print(f"  {member} model: {model.description}")
    if form == "xlwings" and any(model.id != resolve_model(member).id for member, model in setting.models.items()):
        folder = options.model or "FOLDER, with the folder that holds these"
        print(f"  Its cells use the installed models. To match them, run: shearsheet model use {folder}")
    for line in renewal.account(options.out, setting) if renewal else ():
        print(printable(line))
    return 0
