"""A release's formulas never change: `check` takes its own for those of any workbook that names its version."""

import pytest

from shearsheet import __version__
from shearsheet_workbook.read.digests import digest_of
from shearsheet_workbook.write.seal import describe
from support import books

# The digest of each form's seal. Add a line for a new version, and never change that of a released one.
SEALS = {
    "0.3.0": {"excel": "93d12e88c2", "xlwings": "bd0d674f70", "plain": "ccc0ae192d"},
}


@pytest.mark.parametrize("form", ["excel", "xlwings", "plain"])
def test_the_formulas_have_not_changed_under_a_released_version(form, every_sheet):
    description = describe(books.setting_for(form))._replace(functions={})  # those are the excel form's names
    assert digest_of(description.as_text()) == SEALS[__version__][form]
