"""A 200-stud schedule in LibreOffice and IronCalc, against 200 cells that each walk 2,000 trees of depth 5."""

import random
import shutil
import tempfile
from pathlib import Path

import ironcalc
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from benchmarks.figures import Figure, best_of
from shearsheet.design.member.methods import selectable
from shearsheet_workbook.sheets.layout import Filled
from support import books
from support.engines import in_libreoffice
from support.simulated import simulated_studs

_STUDS, _TREES, _DEPTH, _FEATURES = 200, 2000, 5, 10
_MEGABYTE = 1_000_000

# Timed inside LibreOffice, so that starting it and loading the file are left out.
_TIMING = """
    Open "{out}" For Output As #1
    For turn = 1 To 3
        start = GetSystemTicks()
        book.calculateAll()
        Print #1, GetSystemTicks() - start
    Next
    Close #1
"""


def _tree_walk(path: Path) -> Path:
    """One row a tree, padded to full depth, and in each cell the sum of nested IFs over whole columns."""
    rng, splits = random.Random(0), 2**_DEPTH - 1
    with xlsxwriter.Workbook(path) as book:
        cells, trees = book.add_worksheet("Cells"), book.add_worksheet("T")
        for row in range(_TREES):
            features = [rng.randint(1, _FEATURES) for _ in range(splits)]
            trees.write_row(row, 0, [*features, *(rng.random() for _ in range(2 * splits + 1))])

        def column(number: int) -> str:
            return f"T!${xl_col_to_name(number)}$1:${xl_col_to_name(number)}${_TREES}"

        def walk(node: int, inputs: str) -> str:
            if node >= splits:
                return column(splits + node)
            test = f"CHOOSE({column(node)},{inputs})<={column(splits + node)}"
            return f"IF({test},{walk(2 * node + 1, inputs)},{walk(2 * node + 2, inputs)})"

        for row in range(_STUDS):
            cells.write_row(row, 0, [rng.random() for _ in range(_FEATURES)])
            inputs = ",".join(f"{xl_col_to_name(at)}{row + 1}" for at in range(_FEATURES))
            cells.write_array_formula(row, _FEATURES, row, _FEATURES, f"=SUM({walk(0, inputs)})")
    return path


def _schedule(folder: Path, form: str) -> Path:
    studs = simulated_studs(_STUDS).drop(columns=["series", "Vu"]).to_dict("records")
    labels = [each.label for each in selectable("stud")]
    members = [
        stud | {"name": f"S{at}", "code": labels[at % len(labels)], "V_Ed": 40, "fuk": 400, "fck": 20, "fcd": 11.9}
        for at, stud in enumerate(studs)
    ]
    written: Path = books.write(folder, form, [Filled("stud schedule", members=members)])
    return written


def seconds_in_libreoffice(path: Path) -> float:
    out = path.with_suffix(".ticks")
    in_libreoffice(path, _TIMING.format(out=out.as_uri()))
    return min(map(float, out.read_text(encoding="utf-8").split())) / 1000


def _against_trees(name: str, ours: float, trees: float) -> Figure:
    detail = f"{trees:.1f} s against {ours:.2f} s for the whole workbook"
    return Figure(f"Tree walk / 200-stud schedule, {name}", trees / ours, "times", ">= 10", trees >= 10 * ours, detail)


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [_schedule(folder, "plain"), _schedule(folder, "excel"), _tree_walk(folder / "trees.xlsx")]
        plain, excel, trees = best_of(2, *(ironcalc.load_from_xlsx(str(path), "en", "UTC").evaluate for path in paths))
        figures = [
            _against_trees("IronCalc, excel form", excel, trees),
            _against_trees("IronCalc, plain", plain, trees),
        ]
        if shutil.which("soffice"):
            figures.append(_against_trees("LibreOffice, plain", *map(seconds_in_libreoffice, paths[::2])))
        else:
            figures.append(Figure("LibreOffice", float("nan"), "", ">= 10", False, "not measured: it is not installed"))
        (folder / "default").mkdir()
        size = books.write(folder / "default").stat().st_size / _MEGABYTE
    return [*figures, Figure("Default workbook", size, "MB", "< 1", size < 1, "the excel form, with its examples")]
