"""What a girder's rows of forces mean: which way their moments point, whether they are factored combinations, and
whether the actions in a row act together. Where the rows cannot settle one of these, the designer is asked.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from shearsheet.calculation.inputs import choice, group
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, argument, join, where
from shearsheet.expr.rows import row_input

SAGGING_POSITIVE, HOGGING_POSITIVE, YES = "sagging positive", "hogging positive", "yes"

_ASKED = "asked if in doubt"
ANSWERS = group(
    "What the forces mean",
    choice("moments", "Sign of M_Ed", (SAGGING_POSITIVE, HOGGING_POSITIVE), omitted=f"sagging positive, {_ASKED}"),
    choice("combined", "Every case is a factored combination", (YES,), omitted=_ASKED),
    choice("concurrent", "The actions in each row act together", (YES,), omitted=_ASKED),
)

ROUND_OFF = 1e-4  # in the unit of any action. A solver leaves less than this where statics gives zero
_LEAST_SAG = 0.02  # of the greatest moment. A diagram that is flatter than this points neither way
_NOWHERE = 1e9  # a place beyond any girder

# How the names of single loads and of service combinations begin. A lone letter must be the whole name.
_UNFACTORED_STARTS = {
    2: "D L G Q DC DW DL LL SW HL GK QK G1 G2 Q1 Q2",
    3: "SDL SID LM1 LM2 LM3 UDL",
    4: "DEAD LIVE SELF SUPE WEAR BARR PERM IMPO VARI TRAF TRUC LANE WIND SNOW TEMP CREE SHRI PRES FATI",
}
_SERVICE = (" SERV", " SLS", " UNFACTORED")
_STRENGTH = (" STR", " ULS", " ULT", " EXTREME", " FACTORED", "1.")  # the last, as in 1.25 DC
_COMBINATION = ("COMB", "LCB", " TOTAL", " SUM")
_BOUNDED_ACTIONS = ("V", "V2", "V3", "VY", "VZ", "SHEAR", "M", "M2", "M3", "MY", "MZ", "MOMENT", "N", "P", "T")


def _words(case: Expr) -> Expr:
    """In capitals, with a space before and after each word."""
    text = x.key(case)
    for mark in "_-()":
        text = x.replace(text, mark, " ")
    return join(" ", text, " ")


def _has_any(text: Expr, parts: Sequence[str]) -> Expr:
    return x.any_of(x.contains(text, part) for part in parts)


def _is_among(word: Expr, words: str) -> Expr:
    return x.apply("contains", f"|{words.replace(' ', '|')}|", join("|", word, "|"))


class CaseName(NamedTuple):
    """What the name of a case says of it. Most names say nothing."""

    is_strength: Expr
    is_unfactored: Expr  # a single load, or a service combination
    is_combination: Expr  # and not for service
    is_max: Expr  # of an envelope, in which each action has its own greatest value
    is_min: Expr


def case_name(case: Expr) -> CaseName:
    words = _words(case)
    is_strength = _has_any(words, _STRENGTH)
    starts = (_is_among(x.apply("left", x.key(case), size), names) for size, names in _UNFACTORED_STARTS.items())
    is_unfactored = (x.any_of(starts) | _has_any(words, _SERVICE)) & ~is_strength
    is_combination = (is_strength | _has_any(words, _COMBINATION)) & ~is_unfactored

    # "Max V2" and "Vmax" name the action that is greatest, so the others in that row go with it.
    bounded = x.replace(x.replace(words, "MAX", "#"), "MIN", "#")
    names_its_action = _has_any(bounded, [" V#", " M#", *(f"# {action} " for action in _BOUNDED_ACTIONS)])
    is_max, is_min = (where(x.contains(words, bound), ~names_its_action, False) for bound in ("MAX", "MIN"))
    return CaseName(is_strength, is_unfactored, is_combination, is_max, is_min)


class Question(NamedTuple):
    doubt: str
    on_a_sheet: str  # how to answer it there


QUESTIONS = {
    "combined": Question(
        "The cases seem to be single loads or service loads, and none is a factored combination.",
        "Give the factored combinations or, if these are such, set combined to yes.",
    ),
    "moments": Question(
        "The moments are upside down for gravity loads, since we take sagging as positive.",
        f"Set moments to {HOGGING_POSITIVE} or, if the loads do act upwards, to {SAGGING_POSITIVE}.",
    ),
    "concurrent": Question(
        "The cases named Max and Min seem to be an envelope, whose shear and moment need not act together.",
        "Read it in with workbook --from and --forces, which pairs them, or set concurrent to yes if they do.",
    ),
}


def _without_round_off(cell: Expr, sign: Expr | int = 1) -> Expr:
    """The raw cell, which stays as it is unless it holds a number."""
    number = x.number(cell)
    as_typed = where(x.is_blank(cell), "", cell)  # a formula that passes on a blank cell would turn it into 0
    return where(x.is_number(cell) & ~x.is_logical(cell), where(abs(number) < ROUND_OFF, 0, sign * number), as_typed)


def _answer(key: str) -> Expr:
    return x.key(argument(key))


class Meaning:
    """`supports` are the raw cells of their stations, of which any may be blank."""

    def __init__(self, supports: Sequence[Expr]) -> None:
        self._supports = [where(x.is_number(cell), x.number(cell), _NOWHERE) for cell in supports]
        self.shear = _without_round_off(row_input("V_Ed"))
        self.moment = _without_round_off(
            row_input("M_Ed"), where(_answer("moments") == HOGGING_POSITIVE.upper(), -1, 1)
        )
        self.axial = _without_round_off(row_input("N_Ed"))

    @cached_property
    def asked(self) -> Expr:
        """The key of the first question that is open, or empty text."""
        name = case_name(row_input("case"))
        doubts = {
            "combined": (rows.count(name.is_unfactored) > 0) & (rows.count(name.is_combination) == 0),
            "moments": self._is_upside_down,
            "concurrent": (rows.count(name.is_max) > 0) & (rows.count(name.is_min) > 0),
        }
        is_answered = {key: x.any_of(_answer(key) == word.upper() for word in ANSWERS[key].choices) for key in doubts}
        return x.cases([(where(is_answered[key], False, doubt), key) for key, doubt in doubts.items()], "")

    @cached_property
    def question(self) -> Expr:
        """As a sheet puts it, or empty text."""
        return x.cases([(self.asked == key, " ".join(question)) for key, question in QUESTIONS.items()], "")

    @property
    def may_lack_the_least_shears(self) -> Expr:
        """By the names: there is one case, or some are of greatest values and none is of the least shear."""
        case = x.key(row_input("case"))
        is_least_shear = x.contains(x.replace(x.replace(case, "MMIN", ""), "NMIN", ""), "MIN")
        is_of_maxima = (rows.count(x.contains(case, "MAX")) > 0) & (rows.count(is_least_shear) == 0)
        is_alone = rows.least(rows.first_with(case)) == rows.greatest(rows.first_with(case))
        return (is_alone | is_of_maxima) & (_answer("concurrent") != YES.upper())

    @property
    def _has_supports(self) -> Expr:
        return x.minimum(*self._supports) < _NOWHERE

    @property
    def _is_upside_down(self) -> Expr:
        """Under gravity the moment sags between supports, and rises towards the tip of a cantilever.

        We look at the span or cantilever that has the station farthest from any support. Programs differ on the sign
        of the shear, so that cannot help.
        """
        is_usable = x.is_number(row_input("x")) & x.is_number(row_input("M_Ed"))
        place = where(is_usable, x.number(row_input("x")), -_NOWHERE)
        moment = where(is_usable, x.number(row_input("M_Ed")), 0)
        reach = where(is_usable, x.minimum(*(abs(place - support) for support in self._supports)), -1)
        farthest = rows.least(place, reach >= rows.greatest(reach))
        left = x.maximum(*(where(support < farthest, support, 1 - _NOWHERE) for support in self._supports))
        right = x.minimum(*(where(support > farthest, support, _NOWHERE) for support in self._supports))
        is_within = (place >= left) & (place <= right)
        first, last = rows.least(place, is_within), rows.greatest(place, is_within)

        # If each case sags below its chord, so does the least of them.
        at_first, at_farthest, at_last = (rows.least(moment, place == each) for each in (first, farthest, last))
        on_chord = at_first + (at_last - at_first) * (farthest - first) / x.maximum(last - first, ROUND_OFF)
        level = x.cases([(farthest == last, at_first), (farthest == first, at_last)], on_chord)
        is_telling = self._has_supports & (rows.greatest(reach) > 0)
        return is_telling & (level - at_farthest > _LEAST_SAG * rows.greatest(abs(moment)) + ROUND_OFF)
