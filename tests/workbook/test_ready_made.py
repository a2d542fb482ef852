"""The workbooks that can be downloaded are those that this code writes."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from shearsheet_workbook.commands.ready_made import READY_MADE

COMMITTED = Path(__file__).parents[2] / "workbook"


def to_nine_digits(xml):
    # Maths libraries differ in the last digit from one platform to another.
    return re.sub(rb"\d+\.\d{11,}", lambda number: b"%.9g" % float(number[0]), xml)


def parts(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist() if "docProps" not in name}


def test_the_ready_made_workbooks_are_current(tmp_path):
    """To renew them: python -m shearsheet_workbook.commands.ready_made workbook"""
    # By another process, whose hashes differ from those of the one that wrote the committed files.
    command = [sys.executable, "-m", "shearsheet_workbook.commands.ready_made", tmp_path]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "random"})
    for name in READY_MADE:
        committed, fresh = parts(COMMITTED / name), parts(tmp_path / name)
        assert committed.keys() == fresh.keys(), name
        unequal = [part for part in fresh if committed[part] != fresh[part]]
        assert [part for part in unequal if to_nine_digits(committed[part]) != to_nine_digits(fresh[part])] == [], name
        assert (tmp_path / name).stat().st_size < 1_500_000
