"""The end of a girder. Each of these is a check of the critical section, which stands for all up to the support."""

from shearsheet.calculation.calculation import Calculation
from shearsheet.calculation.checks import CONFIRMED, OURS, Check, Rule, resists
from shearsheet.calculation.units import KSI
from shearsheet.codes.beam.aashto_uhpc_2024 import shear, tie
from shearsheet.codes.girder_rules import DEVELOPMENT
from shearsheet.expr.nodes import Expr, Value, maximum, minimum, where
from shearsheet.members.beam.girder import DESCRIPTION
from shearsheet.members.beam.section import bottom_half_area


def critical_distance(*, d: Expr, h: Expr) -> Expr:
    """LRFD 5.7.3.2: dv from the face of the support. Confirmed."""
    return shear.shear_depth(de=d, h=h)


def splitting_force(P: Expr) -> Expr:
    """1.9.4.4.1: 4 % of the force in the strands that are bonded at the end. Confirmed."""
    return 0.04 * P


def splitting_resistance(*, As: Expr, fy: Expr, gamma_u: Expr, ft_cri: Expr, bv: Expr, h: Expr) -> Expr:
    """1.9.4.4.1: the bars and the UHPC within h/4 of the end, where h is the girder's own depth. Confirmed."""
    return (minimum(fy, 20 * KSI) * As + gamma_u * ft_cri * bv * h / 4) / 1000


def _tie_at_the_bearing(calc: Calculation, web: shear.Web) -> Check:
    """1.7.3.5, with the critical section's actions and angle, and the steel that is developed at the bearing."""
    Act = where(calc["M_Ed"] < 0, minimum(calc["Act"], bottom_half_area(calc.values)), calc["Act"])
    bars = tie.bar_force(As=calc["A_s_end"], fy=calc["fyl"], eps_t=web.eps_t)
    uhpc = tie.uhpc_force(Act=Act, gamma_u=web.gamma_u, ft_cr=calc["ft_cr"])
    needs: dict[str, Value] = {DESCRIPTION.key: ~calc.given("T_end"), "fyl": calc["A_s_end"] > 0}
    return resists(
        tie.AT_THE_BEARING, tie.RULE, maximum(tie.without_moment(calc, web), 0), calc["T_end"] + bars + uhpc,
        when=calc.chose("region", "end"), needs=needs, family=DEVELOPMENT,
    )  # fmt: skip


def _splitting(calc: Calculation, web: shear.Web) -> Check:
    calc.refuse(calc["ft_cri"] > calc["ft_cr"], calc.stated("ft_cri"), " exceeds ", calc.stated("ft_cr"))
    As = calc["A_v_end"] + calc["A_split"]
    demand = splitting_force(calc["P_end"])
    capacity = splitting_resistance(
        As=As, fy=calc["fyk"], gamma_u=web.gamma_u, ft_cri=calc["ft_cri"], bv=calc["b_end"], h=calc["h_end"]
    )
    may_be_pretensioned = calc.given("A_v_end") & ~calc.given("P_end") & (calc["rho_p"] > 0)
    needs: dict[str, Value] = {DESCRIPTION.key: ~calc.given("P_end"), "fyk": As > 0, "ft_cri": demand > capacity}
    return resists(
        "splitting", Rule("1.9.4.4.1", CONFIRMED), demand, capacity,
        when=(calc["P_end"] > 0) | may_be_pretensioned, needs=needs,
    )  # fmt: skip


def checks(calc: Calculation) -> list[Check]:
    web = calc.kept(shear.Web)
    crushing = shear.factored_resistance(phi_v=web.phi_v, web=web.Vmax, Vp=minimum(calc["Vp"], 0))
    is_critical = calc.chose("region", "end")
    return [
        _tie_at_the_bearing(calc, web),
        _splitting(calc, web),
        resists("crushing at the support", Rule("", OURS), calc["V_end"], crushing, when=is_critical, needs=["V_end"]),
    ]
