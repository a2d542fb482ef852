"""From a list of checks: the status of each, the one that governs, and the verdict."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import Check
from shearsheet.calculation.inputs import ELSEWHERE
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, Value, join, where
from shearsheet.expr.working import in_numbers, in_symbols

NOT_EVALUATED, FAIL, NOT_COVERED, INCOMPLETE, PASS = "not evaluated", "FAIL", "not covered", "INCOMPLETE", "PASS"
VERDICTS = (NOT_EVALUATED, FAIL, NOT_COVERED, INCOMPLETE, PASS)  # the first that applies is given

STATUSES = ("pass", "fail", "missing", "elsewhere", "not applicable")
_PASSED, _FAILED, _MISSING, _ELSEWHERE, _NOT_APPLICABLE = range(1, 6)

GREATEST_UTILISATION = 999.0  # stands for any more, as where there is no capacity at all
_LEAST_CAPACITY = 1e-12


class Outcome(NamedTuple):
    """What became of one check. The numbers mean something only where it `was_made`."""

    check: Check
    state: Expr  # its place in STATUSES, from 1
    utilisation: Expr
    needs: Expr  # the blank inputs that keep it from being made, with commas between
    failure: Expr  # a sentence if it fails
    omission: Expr  # a sentence if it is missing, or made elsewhere

    @property
    def status(self) -> Expr:
        return x.choose(self.state, STATUSES)

    @property
    def was_made(self) -> Expr:
        return self.state <= _FAILED

    @property
    def fails(self) -> Expr:
        return self.state == _FAILED


def _listed(name: str) -> str:
    return f",{name.upper().replace(' ', '')},"


class Verdict:
    """The verdict on one member under one code. Every cell of `calc` must hold a possible value or be blank.

    `lacking` names the blank inputs without which there is no resistance.
    """

    def __init__(self, calc: Calculation, checks: Sequence[Check], lacking: Expr) -> None:
        self.calc = calc
        self._lacking = lacking
        typed = x.key(calc.cells[ELSEWHERE.name])
        self._declared = join(",", x.replace(x.replace(typed, " ", ""), ";", ","), ",")
        self.outcomes = [self._outcome(check) for check in checks]

    def _outcome(self, check: Check) -> Outcome:
        blanks = {key: when & ~self.calc.given(key) for key, when in check.needs.items()}
        declared = x.any_of(x.contains(self._declared, _listed(name)) for name in (check.name, check.family))
        state = x.cases(
            [
                (~check.applies, _NOT_APPLICABLE),
                (x.any_of(blanks.values()), where(declared, _ELSEWHERE, _MISSING)),
                (check.exceeded, _FAILED),
            ],
            _PASSED,
        )
        ratio = check.demand / x.maximum(check.capacity, _LEAST_CAPACITY)
        needs = listed_blanks(self.calc, blanks)
        omissions: list[Value] = [
            "",
            "",
            join(f"Missing {check.name}: needs ", needs, ". "),
            f"Declared made elsewhere: {check.name}. ",
            "",
        ]
        return Outcome(
            check=check,
            state=state,
            utilisation=x.minimum(ratio, GREATEST_UTILISATION),
            needs=x.choose(state, ["", "", needs, needs, ""]),
            failure=where(state == _FAILED, join(f"Fails {check.name}: ", breach(self.calc, check), ". "), ""),
            omission=x.choose(state, omissions),
        )

    @cached_property
    def evaluated(self) -> Expr:
        # Nested, because a rule between inputs may itself fail on one that is lacking.
        return where(self._lacking == "", ~self.calc.is_refused, False)

    def _any(self, state: int) -> Expr:
        return x.any_of(each.state == state for each in self.outcomes)

    @cached_property
    def verdict(self) -> Expr:
        options = [
            (~self.evaluated, NOT_EVALUATED),
            (self._any(_FAILED), FAIL),
            (self.calc.is_flagged, NOT_COVERED),
            (self._any(_MISSING), INCOMPLETE),
        ]
        return x.cases(options, PASS)

    @cached_property
    def _scores(self) -> list[Expr]:
        """Each check's claim to govern. A pitch that is just wide enough says nothing of how hard a stud works."""
        counts = (each.fails if each.check.is_detailing else each.was_made for each in self.outcomes)
        return [where(counted, each.utilisation, -1) for counted, each in zip(counts, self.outcomes, strict=True)]

    def _if_governed(self, value: Expr) -> Expr:
        """Outside the code's scope a low utilisation would be false comfort."""
        stands = x.any_of(self.verdict == each for each in (PASS, FAIL, INCOMPLETE))
        return where(stands, value, "")

    @cached_property
    def utilisation(self) -> Expr:
        """That of the governing check, or empty text."""
        return self._if_governed(x.maximum(*self._scores))

    @cached_property
    def governing(self) -> Expr:
        """The name of the governing check, or empty text."""
        highest = x.maximum(*self._scores) * (1 - 1e-9)
        names = [(score >= highest, each.check.name) for score, each in zip(self._scores, self.outcomes, strict=True)]
        return self._if_governed(x.cases(names[:-1], names[-1][1]))

    @cached_property
    def reason(self) -> Expr:
        """Why the verdict is not PASS, and each check that is declared made elsewhere."""
        scope = where(self.calc.is_flagged, join("Outside the scope: ", self.calc.flags), "")
        judged = join(*(each.failure for each in self.outcomes), scope, *(each.omission for each in self.outcomes))
        unjudged = where(self._lacking == "", self.calc.refusals, join("Needs ", self._lacking, "."))
        return x.trim(where(self.evaluated, judged, unjudged))

    @property
    def at_fault(self) -> Expr:
        """The inputs that keep it from being evaluated or put it outside the scope, with spaces between."""
        unjudged = where(self._lacking == "", self.calc.refused_inputs, x.replace(self._lacking, ",", ""))
        return where(self.evaluated, self.calc.flagged_inputs, unjudged)

    @cached_property
    def notes(self) -> Expr:
        """What was assumed, limited or changed."""
        unknown = self._declared
        for name in dict.fromkeys(name for each in self.outcomes for name in (each.check.name, each.check.family)):
            unknown = x.replace(unknown, _listed(name), ",")
        stray = where(x.replace(unknown, ",", "") == "", "", "A name under elsewhere is not a check of this code. ")
        return where(self.evaluated, x.trim(join(self.calc.notes, stray)), "")

    def working(self, outcome: Outcome) -> Expr:
        """A check in symbols and then in numbers. Empty unless it was made."""
        check = outcome.check
        sides = [self.calc.units.restated(side, check.unit) for side in (check.demand, check.capacity)]
        left, right = reversed(sides) if check.is_minimum else sides
        sign = " ≥ " if check.is_minimum else " ≤ "
        text = join(in_symbols(left), sign, in_symbols(right), ":  ", in_numbers(left), sign, in_numbers(right))
        return where(outcome.was_made, text, "")


def listed_blanks(calc: Calculation, blanks: dict[str, Expr]) -> Expr:
    """The names of the inputs whose condition holds, with commas between."""
    if len(blanks) == 1:
        return x.lift(calc.name(*blanks))
    # Between bars, since a name may be several words.
    names = join(*(where(is_blank, f"|{calc.name(key)}|", "") for key, is_blank in blanks.items()))
    return x.replace(x.replace(names, "||", ", "), "|", "")


def breach(calc: Calculation, check: Check) -> Expr:
    """A failing check in words, such as "sl = 1000 mm is above 800 mm"."""
    provided, limit = (check.capacity, check.demand) if check.is_minimum else (check.demand, check.capacity)
    symbol = f"{provided.data} = " if provided.op == "named" else ""
    relation = " is below " if check.is_minimum else " is above "
    return join(symbol, calc.shown(provided, check.unit), relation, calc.shown(limit, check.unit))
