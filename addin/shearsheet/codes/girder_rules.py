"""What a beam code says of a whole girder. Lengths are in mm, stresses in MPa and forces in kN."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import OURS, Check, Rule, resists
from shearsheet.calculation.units import KSI
from shearsheet.expr.nodes import Expr, clamp, lift, minimum, sqrt, where
from shearsheet.members.beam.girder import DESCRIPTION

DEVELOPMENT = "development"


class Strand(NamedTuple):
    """A group of strands, or a post-tensioned tendon, at one station."""

    fpe: Expr
    fpu: Expr
    db: Expr  # 0 if it is post-tensioned, and so anchored at its ends
    y: Expr  # from the face in tension
    bonded: Expr  # the length to the nearer start of its bond, and 0 or less where it has none


class Developed(NamedTuple):
    """What a Strand gives at that station."""

    lt: Expr  # transfer length
    ld: Expr  # development length
    area_share: Expr  # the share of its area that counts: usable stress over fps
    transferred: Expr  # the share of its prestress that acts
    fpo: Expr  # as transferred
    fps: Expr  # once it is fully developed
    release: Expr  # its stress just before release


def usable_stress(*, bonded: Expr, lt: Expr, ld: Expr, fpe: Expr, fps: Expr) -> Expr:
    """It rises to fpe over lt, and then to fps at ld. Confirmed for AASHTO."""
    return fpe * _share_of(bonded, lt) + (fps - fpe) * _share_of(bonded - lt, ld - lt)


def locked_in_stress(*, fpu: Expr, fpe: Expr) -> Expr:
    """fpo = 0.70 fpu. Confirmed for AASHTO. Our limit, for a tendon that is only partly stressed: 1.3 fpe."""
    return minimum(0.7 * fpu, 1.3 * fpe)


def vertical_force(*, A_ps: Expr, fpe: Expr, slope: Expr) -> Expr:
    """Vp = Aps fpe sin α, where the slope is tan α."""
    return A_ps * fpe * slope / sqrt(1 + slope**2) / 1000


def _share_of(distance: Expr, length: Expr) -> Expr:
    return where(length > 0, clamp(distance / length, 0, 1), where(distance >= 0, 1, 0))


# Our own rules, for a code whose rules we do not have. UHPC bonds better than the concrete that these are for.


def ordinary_transfer_length(*, db: Expr) -> Expr:
    """60 db, as AASHTO LRFD has it for ordinary concrete."""
    return 60 * db


def ordinary_development_length(*, db: Expr, fpe: Expr, fps: Expr) -> Expr:
    """Beyond the transfer length, a diameter for each ksi that the stress rises."""
    return ordinary_transfer_length(db=db) + (fps - fpe) / KSI * db


def at_the_support(*, d: Expr, h: Expr) -> Expr:
    """No length beside a support goes unchecked."""
    return lift(0)


class TransferLength(Protocol):
    def __call__(self, *, db: Expr) -> Expr: ...


class DevelopmentLength(Protocol):
    def __call__(self, *, db: Expr, fpe: Expr, fps: Expr) -> Expr: ...


class CriticalDistance(Protocol):
    def __call__(self, *, d: Expr, h: Expr) -> Expr: ...


class GirderRules(NamedTuple):
    """The defaults are ours, and on the safe side. `calc` holds a section's inputs and members/beam/girder.py's."""

    critical_distance: CriticalDistance = at_the_support  # from the face of a support
    transfer_length: TransferLength = ordinary_transfer_length
    development_length: DevelopmentLength = ordinary_development_length
    development_rule: Rule = Rule("", OURS)
    most_stress: Callable[[Calculation, Strand], Expr] = lambda _calc, strand: strand.fpu  # that fps may be
    least_span: float = 4  # in depths. A shorter span is a deep beam
    end_checks: Callable[[Calculation], list[Check]] = lambda _calc: []  # called after the section's checks
    requires: tuple[str, ...] = ()  # of a girder, besides what the code requires of a section

    def develop(self, calc: Calculation, strand: Strand) -> Developed:
        most = minimum(self.most_stress(calc, strand), strand.fpu)
        fps = where(calc["fps"] > 0, minimum(calc["fps"], most), most)
        fpe = minimum(strand.fpe, fps)
        lt = self.transfer_length(db=strand.db)
        ld = self.development_length(db=strand.db, fpe=fpe, fps=fps)
        transferred = _share_of(strand.bonded, lt)
        return Developed(
            lt=lt,
            ld=ld,
            area_share=usable_stress(bonded=strand.bonded, lt=lt, ld=ld, fpe=fpe, fps=fps) / fps,
            transferred=transferred,
            fpo=locked_in_stress(fpu=strand.fpu, fpe=strand.fpe) * transferred,
            fps=fps,
            release=where(calc.given("fpi"), calc["fpi"], 0.75 * strand.fpu),
        )

    def checks(self, calc: Calculation) -> list[Check]:
        """What is asked of a section because it is part of a girder."""
        is_deep = calc.given("L_span") & (1000 * calc["L_span"] < self.least_span * calc["h"])
        short = f"a span of less than {self.least_span:g} depths, or an overhang of less than {self.least_span / 2:g},"
        calc.flag(is_deep, f"{short} needs strut-and-tie design")
        is_typed = (calc["rho_l"] + calc["rho_p"] > 0) & ~calc.chose("steel", "described")
        development = resists(DEVELOPMENT, self.development_rule, 0, 1, "", when=is_typed, needs=[DESCRIPTION.key])
        return [development, *self.end_checks(calc)]


OUR_GIRDER_RULES = GirderRules()
