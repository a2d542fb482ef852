"""What a section is told when it is part of a girder. Where a fact is blank, a code takes the safe reading of it."""

from shearsheet.calculation.calculation import Calculation, Cells
from shearsheet.calculation.inputs import Argument, Input, choice, group
from shearsheet.expr.nodes import FALSE, Expr, key, where

# The designer types these once.
SECTION = group(
    "Ends of the girder",
    Input("l_bearing", "mm", "Length of an end bearing, along the girder", 10, 3000, omitted="none", zero=True),
    Input("fpi", "MPa", "Strand stress just before release", 300, 2000, omitted="0.75 fpu"),
    Input("ft_cri", "MPa", "Specified cracking strength at release", 1, 30, omitted="needed if the bars are too few"),
    Input("A_split", "mm2", "Bars within h/4 of an end, besides stirrups", 10, 1e5, omitted="none", zero=True),
)

# These follow from the girder's description.
PLACE = group(
    "Place in the girder",
    choice("steel", "Whether all or some of the steel is from tendons and bars", ("described", "mixed")),
    choice("region", "The critical section of a simple end, an interior support, or neither", ("end", "pier", "span")),
    Input("L_span", "m", "Length of this span", 0, 1e5),
    Input("M_max", "kN m", "Greatest moment of this sign in the span", 0, 1e6),
    Input("V_end", "kN", "Greatest shear from a critical section to its support", 0, 1e5),
    Input("T_end", "kN", "Force that the bottom tendons develop at the bearing", 0, 1e6),
    Input("A_s_end", "mm2", "Bottom bars that are developed at the bearing", 0, 1e6),
    Input("P_end", "kN", "Force before release in the strands bonded at the end", 0, 1e6),
    Input("b_end", "mm", "Least width of the web within h/4 of the end", 0, 1e6),
    Input("h_end", "mm", "The girder's own depth at the end", 0, 1e6),
    Input("A_v_end", "mm2", "Stirrups within h/4 of the end", 0, 1e6),
)

# No cell ever holds this, so a check that needs it stays missing until it is declared made elsewhere.
DESCRIPTION = Argument("description", Input("tendons or bars in place of typed steel", "", ""), required=False)

# What follows from described steel, and may lie outside the range of anything that a designer would type.
FROM_DESCRIBED_STEEL = ("A_s", "A_ps", "fpo", "sigma_p")

READ_BY_ITS_RULES = ("h", "rho_l", "rho_p", "fps")  # of the section's inputs, under any method

INPUTS = SECTION | PLACE
ARGUMENTS = (*(Argument(name, item, required=False) for name, item in INPUTS.items()), DESCRIPTION)


def as_typed(cells: Cells) -> Cells:
    """Without what follows from described steel, to which the guards against a slip of the hand do not apply."""
    if "steel" not in cells:
        return cells
    is_typed = key(cells["steel"]) == ""
    return {**cells, **{name: where(is_typed, cells[name], "") for name in FROM_DESCRIBED_STEEL if name in cells}}


def steel_is_described(calc: Calculation) -> Expr:
    """Then Vp and the prestress also come of tendons on the other face, of which A_ps says nothing."""
    return calc.given("steel") if calc.takes("steel") else FALSE
