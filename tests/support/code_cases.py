"""A design code applied to one member, whose inputs each call can vary."""

import math

import pytest

import shearsheet

# US customary units in MPa, mm and kN.
KSI, INCH, KIP = 4448.2216152605 / 645.16, 25.4, 4.4482216152605
UNCOMPARED = "not compared with the standard's text"


def cot(degrees):
    return 1 / math.tan(math.radians(degrees))


def by_hand(value):
    """A hand value written to five or six digits."""
    return pytest.approx(value, rel=5e-5)


class Case:
    def __init__(self, function, **inputs):
        self.function, self.inputs = function, inputs

    def but(self, **changes):
        return Case(self.function, **self.inputs | changes)

    def _call(self, suffix, changes):
        return getattr(shearsheet, self.function + suffix)(**self.inputs | changes)

    def __call__(self, **changes):
        return self._call("", changes)

    def check(self, **changes):
        return self._call("_check", changes)

    def table(self, **changes):
        return self._call("_explain", changes)

    def rows(self, **changes):
        """The visible rows of the working, by symbol."""
        return {row[1].split(" = ")[0]: row for row in self.table(**changes)[2:] if row[1]}

    def term(self, symbol, **changes):
        return self.rows(**changes)[symbol][3]

    def is_ok(self, **changes):
        return self.check(**changes).startswith("OK.")

    def flags(self, **changes):
        """Why the member is out of scope, or nothing if it is not."""
        text = self.check(**changes)
        return text if text.startswith("OUT OF SCOPE: ") else ""

    def error(self, **changes):
        """The error value and its reason."""
        with pytest.raises(shearsheet.CalculationError) as raised:
            self(**changes)
        return str(raised.value)
