"""Recalculates a workbook from scratch in IronCalc, formulon or LibreOffice. No stored result survives."""

import atexit
import io
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape

import formulon
import ironcalc
import pytest

from shearsheet.expr.cells import CellError
from shearsheet.expr.formula import literal
from shearsheet_workbook.check.sheets.recalculation import names_used
from shearsheet_workbook.read.saved import read_saved

_DEFINED_NAME = re.compile(r'<definedName name="([^"]+)"[^>]*>([^<]*)</definedName>')
_ALWAYS_RECALCULATE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
</oor:items>"""
_MODULE = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic">{}</script:module>"""
_MACRO = """
Function Setting(key, value)
    Dim pair As New com.sun.star.beans.PropertyValue
    pair.Name = key
    pair.Value = value
    Setting = pair
End Function

Sub Main
    book = StarDesktop.loadComponentFromURL("{url}", "_blank", 0, Array(Setting("Hidden", True)))
    {statements}
    book.close(True)
End Sub
"""


def rewrite_parts(source, target, edit):
    """Copies a workbook, passing the name and text of each XML part through `edit`."""
    with (
        zipfile.ZipFile(io.BytesIO(source.read_bytes())) as old,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, edit(name, data.decode()).encode() if name.endswith(".xml") else data)
    return target


def without_results(source, target):
    """Every stored result becomes -12345, so that one which is not recalculated cannot pass for right."""

    def spoil(cell):
        attributes = re.sub(r' t="\w+"', "", cell[1])
        return f"<c{attributes}>{cell[2]}<v>-12345</v></c>"

    pattern = re.compile(r'<c( [^>]*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>|(?<=t="str">))<v>[^<]*</v></c>')
    return rewrite_parts(source, target, lambda name, text: pattern.sub(spoil, text) if "worksheets/" in name else text)


def _without_unused_names(path, also):
    with zipfile.ZipFile(path) as file:
        sheets = "".join(file.read(name).decode() for name in file.namelist() if "worksheets/" in name)
    formulas = re.findall(r"<f[^>]*>([^<]+)", sheets)

    def edit(part, text):
        if part != "xl/workbook.xml":
            return text
        used = names_used(dict(_DEFINED_NAME.findall(text)), [*formulas, *also])
        return _DEFINED_NAME.sub(lambda found: found[0] if found[1] in used else "", text)

    rewrite_parts(path, path, edit)


class IronCalc:
    """It takes seconds to load the functions that no cell calls, so they are left out, but for those in `also`."""

    def __init__(self, path, also=()):
        spoiled = without_results(path, path.with_name(f"spoiled {path.name}"))
        _without_unused_names(spoiled, also)
        self.model = ironcalc.load_from_xlsx(str(spoiled), "en", "UTC")
        self.sheets = {sheet["name"]: at for at, sheet in enumerate(self.model.get_worksheets_properties())}

    def enter(self, title, row, column, value):
        at = (self.sheets[title], row, column)
        if value is None:
            self.model.clear_cell_contents(*at)
        elif isinstance(value, str) and value:
            self.model.update_cell_with_text(*at, value)
        else:
            self.model.update_cell_with_formula(
                *at, f"={literal(value if isinstance(value, str | float | bool) else float(value))}"
            )

    def recalculate(self):
        self.model.evaluate()
        return self

    def value(self, title, row, column):
        at = (self.sheets[title], row, column)
        value = self.model.get_cell_value(*at)
        return CellError(value) if self.model.get_cell_type(*at) == ironcalc.CellType.ErrorValue else value


def _with_bracketed_options(name, text):
    """formulon reads an optional parameter only as it is typed, [x], and not as Excel saves it, _xlop.x."""
    return re.sub(r"_xlop\.(\w+)", r"[_xlpm.\1]", text) if name == "xl/workbook.xml" else text


class Formulon:
    """Entering a formula costs formulon a tenth of a second, so write what it should calculate into the file."""

    def __init__(self, path):
        spoiled = without_results(path, path.with_name(f"formulon {path.name}"))
        self.book = formulon.Workbook.load(rewrite_parts(spoiled, spoiled, _with_bracketed_options).read_bytes())
        self.sheets = {self.book.sheet_name(at): at for at in range(self.book.sheet_count())}

    def recalculate(self):
        self.book.recalc()
        return self

    def value(self, title, row, column):
        value = self.book.get_value(self.sheets[title], row - 1, column - 1)
        if value.kind is formulon.ValueKind.ERROR:
            return CellError(formulon.error_display_name(value.error_code))
        return value.to_python()


@cache
def _profile():
    """LibreOffice takes seconds to make its settings, so a process has one set for all its tests."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (folder / "user").mkdir()
    (folder / "user" / "registrymodifications.xcu").write_text(_ALWAYS_RECALCULATE, encoding="utf-8")
    return folder


def _soffice(*arguments):
    program = shutil.which("soffice")
    if program is None:
        assert not os.environ.get("SHEARSHEET_NEEDS_LIBREOFFICE"), "LibreOffice is not installed"
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={_profile().as_uri()}"
    subprocess.run([program, profile, "--headless", *arguments], check=True, capture_output=True, timeout=600)


def libreoffice(paths, folder, convert_to="xlsx"):
    """Opens each file in headless LibreOffice, recalculates it and saves it in `folder`."""
    _soffice("--convert-to", convert_to, "--outdir", folder, *paths)
    return [folder / f"{path.stem}.{convert_to}" for path in paths]


def in_libreoffice(path, statements):
    """Runs Basic statements with the file open as `book`."""
    module = _profile() / "user" / "basic" / "Standard" / "Module1.xba"
    if not module.exists():
        _soffice("--terminate_after_init")
    source = _MACRO.format(url=path.as_uri(), statements=statements)
    module.write_text(_MODULE.format(escape(source)), encoding="utf-8")
    _soffice("macro:///Standard.Module1.Main")


class LibreOffice:
    def __init__(self, path):
        spoiled = without_results(path, path.with_name(f"spoiled {path.name}"))
        (self.path,) = libreoffice([spoiled], path.parent / "recalculated")
        self.sheets = {sheet.title: sheet for sheet in read_saved(self.path).sheets}

    def value(self, title, row, column):
        return self.sheets[title].value(row, column)
