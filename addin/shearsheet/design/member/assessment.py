"""One member as a sheet shows it: the verdict under the chosen method, beside the model's second opinion."""

from collections.abc import Sequence
from functools import cached_property

from shearsheet.calculation.calculation import Cells
from shearsheet.calculation.verdicts import NOT_EVALUATED
from shearsheet.codes.beam.figures import Figures
from shearsheet.design.member.methods import CHOSEN, Method, methods
from shearsheet.design.member.sheet_functions import (
    FAULT_PART,
    FIGURES_FROM,
    UNITS,
    faults_function,
    girder_function,
    method_function,
    opinion_function,
)
from shearsheet.design.member.verification import NEEDS_INPUTS, NOT_APPLICABLE, WITHIN_TESTS, Opinion, Summary
from shearsheet.expr import nodes as x
from shearsheet.expr.cells import NA
from shearsheet.expr.nodes import Expr, Value, where
from shearsheet.members.function import Function
from shearsheet.members.prediction import COMPANION_MARGIN
from shearsheet.models.model import Model

MET, NOT_MET = "met", "not met"

_NO_CHOICE = f"Choose a {CHOSEN} from the list."
_MODEL_DOUBTS = (
    "The code governs the verdict, but this member lies within the tests, and they say that it may be too weak: "
    f"V_Ed is above {COMPANION_MARGIN:g} times the model's lower bound."
)
_BEYOND_THE_TESTS = (
    "The code governs the verdict: the model's bound is lower, but this member lies beyond the tests, "
    "where the model gives no further credit."
)
_MODEL_IS_KINDER = "The code governs the verdict: the model's bound is higher, but it is not a design value."


def chosen_number(cell: Expr, offered: Sequence[Method]) -> Expr:
    """Which of the methods a cell names, from 1, or 0. Where only one is offered, a blank names it."""
    numbered = [(x.key(cell) == each.label.upper(), number) for number, each in enumerate(offered, 1)]
    return x.cases([*numbered, *[(x.key(cell) == "", 1)] * (len(offered) == 1)], 0)


class Assessment:
    """Expressions over one raw cell for each of `sheet_inputs`, in the units of `system`.

    `shown` are the methods on the sheet, all by default. `sheet_fault` is text for a fault in the sheet itself.
    """

    def __init__(
        self, model: Model, cells: Cells, system: str = "si", shown: Sequence[Method] = (), sheet_fault: Value = ""
    ) -> None:
        self.model, self._system = model, system
        self.cells = {**cells, UNITS.name: x.lift(system)}
        self.shown = tuple(shown or methods(model.member))
        self.offered = [each for each in self.shown if each.gives_verdict]

        self._number = chosen_number(cells[CHOSEN], self.offered)
        self.has_choice = self._number > 0

        # A girder has many rows, so its function finds the faults too, and a row makes one call.
        in_girder = any(each.is_in_girder for each in self.shown)
        faults = (
            self._chosen_part(FAULT_PART, _NO_CHOICE) if in_girder else faults_function(model.member).call(self.cells)
        )
        self.fault = where(x.lift(sheet_fault) == "", faults, sheet_fault)
        self.usable = self.fault == ""

    def of_chosen(self, values: Sequence[Value], otherwise: Value = "") -> Expr:
        """From one value for each of `offered`: the chosen one's."""
        return where(self.has_choice, x.choose(self._number, values), otherwise)

    def _function(self, method: Method) -> Function:
        return girder_function(method, self._system) if method.is_in_girder else method_function(method)

    def _chosen_part(self, part: int, otherwise: Value = "") -> Expr:
        calls = [self._function(each).call(self.cells, self.model, part) for each in self.offered]
        return self.of_chosen(calls, otherwise)

    @cached_property
    def figures(self) -> Figures:
        """Under the chosen method, which must be that of a girder."""
        return Figures(*(where(self.usable, self._chosen_part(part), "") for part in range(FIGURES_FROM, FAULT_PART)))

    def _calls(self, method: Method, changes: Cells) -> Summary:
        function, cells = self._function(method), {**self.cells, **changes}
        return Summary(*(function.call(cells, self.model, part) for part in range(len(Summary._fields))))

    def _if_usable(self, summary: Summary) -> Summary:
        refused: tuple[Value, ...] = (NOT_EVALUATED, "", "", NA, self.fault, "")
        return Summary(*(where(self.usable, *pair) for pair in zip(summary, refused, strict=True)))

    def under(self, method: Method) -> Summary:
        return self._if_usable(self._calls(method, {}))

    @cached_property
    def summary(self) -> Summary:
        """Under the chosen method."""
        return self._if_usable(self.changed({}))

    def changed(self, changes: Cells) -> Summary:
        """Under the chosen method, with other values for some inputs. It means nothing unless `usable`."""
        unchosen: tuple[Value, ...] = (NOT_EVALUATED, "", "", NA, _NO_CHOICE, "")
        by_field = zip(*(self._calls(method, changes) for method in self.offered), strict=True)
        return Summary(*map(self.of_chosen, by_field, unchosen))

    @cached_property
    def opinion(self) -> Opinion:
        function = opinion_function(self.model.member, self._system)
        refused: list[Value] = [NEEDS_INPUTS, "", *[NA] * 6]
        calls = (function.call(self.cells, self.model, part) for part in range(len(Opinion._fields)))
        return Opinion(*(where(self.usable, *pair) for pair in zip(calls, refused, strict=True)))

    def _exceeds(self, resistance: Expr, share: float = 1) -> Expr:
        return abs(x.number(self.cells["V_Ed"])) > x.number(resistance) * share

    @cached_property
    def companion(self) -> Expr:
        """The beam paper's check of V_Ed against the lower bound. It is not at a design level, so it is no PASS."""
        lower = self.opinion.lower
        applies = x.is_number(lower) & x.is_number(self.cells["V_Ed"])
        return where(applies, where(self._exceeds(lower, COMPANION_MARGIN), NOT_MET, MET), NOT_APPLICABLE)

    @cached_property
    def disagreement(self) -> Expr:
        """One sentence where the chosen code and the model disagree about the strength, and otherwise none."""
        resistance = self.summary.resistance
        by_code = self.of_chosen([each.code is not None for each in self.offered], False)
        comparable = by_code & x.is_number(resistance) & x.is_number(self.summary.utilisation)
        doubt = where(self.opinion.flag == WITHIN_TESTS, _MODEL_DOUBTS, _BEYOND_THE_TESTS)
        if_code_fails = where(self.companion == MET, _MODEL_IS_KINDER, "")
        if_code_passes = where(self.companion == NOT_MET, doubt, "")
        return where(comparable, where(self._exceeds(resistance), if_code_fails, if_code_passes), "")
