"""Whether a workbook needs the long tables of zones."""

from collections.abc import Iterable

from shearsheet.design.girder.description import ON_A_SHEET, room_taken
from shearsheet.design.stud_layout.entries import MOST_ROOM, room_for
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import Filled
from shearsheet_workbook.sheets.span import SPAN
from shearsheet_workbook.sheets.stud_layout import STUD_LAYOUT


def _is_long(filled: Filled) -> bool:
    if filled.role == SPAN:
        taken = room_taken(filled.inputs)
        return taken.zones > ON_A_SHEET.zones or taken.others > ON_A_SHEET.others
    return filled.role == STUD_LAYOUT and room_for(filled.inputs, filled.members) == MOST_ROOM


def with_room_for(contents: Iterable[Filled], setting: Setting) -> Setting:
    return setting.with_long_tables() if any(map(_is_long, contents)) else setting
