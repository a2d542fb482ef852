"""Made-up girders, and their forces by statics."""

from pathlib import Path

import pandas as pd

from shearsheet import verify_span
from shearsheet.design.girder.description import Description, entries
from shearsheet_workbook.sheets.layout import Filled

FIXTURES = Path(__file__).parents[1] / "fixtures"

# The manual's worked girder, in kip, in, ksi and ft.
STRAND = {"db": 0.6, "fpu": 270, "fpe": 165}
WORKED = {
    "code": "AASHTO", "units": "us", "supports": [0, 140], "ends": [-0.75, 140.75], "l_bearing": 12,
    "b": 5, "h": 70, "bf_top": 42, "tf_top": 3.5, "bf_bot": 28, "tf_bot": 8, "fck": 22, "ft_cr": 1, "ft_loc": 1.1,
    "et_loc": 0.004, "ft_cri": 0.75, "A_split": 1.76, "fps": 240, "phi_f": 0.9, "A_v": 0.4, "s": 6, "fyk": 60,
    "deck": "concrete", "h_deck": 10, "surface": "roughened", "A_vf": 0.62, "s_vf": 12,
    "tendons": [
        STRAND | {"A_ps": 9.548, "y": 4},
        STRAND | {"A_ps": 1.736, "y": 2, "debond": 10},
        STRAND | {"A_ps": 2.17, "y": 6, "y_end": 54, "harp": 56},
    ],
}  # fmt: skip

# The section of the NF P18-710 example, in kN, mm, MPa and m: V_Rd = 209.9 + 271.1 + 828.8 kN by hand, and the tie
# resists 2921.7 kN.
WEB = {"b": 120, "h": 900, "fck": 150, "sigma_f": 9, "theta": 30, "fyk": 500, "deck": "none"}
TYPED = WEB | {"d": 800, "A_ps": 2100, "fps": 1600, "sigma_p": 12, "A_v": 100, "s": 200, "elsewhere": "development"}

# Two spans of 20 m, with one tendon that runs low in the spans and high over the pier.
CONTINUOUS = WEB | {
    "code": "NF", "h": 1200, "b": 200, "bf_top": 900, "tf_top": 150, "bf_bot": 600, "tf_bot": 200, "fps": 1600,
    "A_v": 157, "s": 250, "fyl": 500, "supports": [0, 20, 40],
    "tendons": [
        {"A_ps": 2850, "fpu": 1860, "fpe": 1100, "duct": 90,
         "profile": [(0, 500), (8, 150), (17, 700), (20, 1050), (23, 700), (32, 150), (40, 500)]},
    ],
    "bars": [{"A_s": 2500, "y": 60, "start": 0, "end": 40}, {"A_s": 4000, "y": 1140, "start": 10, "end": 30}],
}  # fmt: skip


def simple_span(length, load, steps=10, case="ULS"):
    """Under an even load."""
    places = (length * step / steps for step in range(steps + 1))
    return [
        {"x": x, "case": case, "V_Ed": load * (length / 2 - x), "M_Ed": load * x * (length - x) / 2} for x in places
    ]


def two_spans(length, load, steps=10, case="ULS"):
    """Each end takes 3/8 of its span's load."""
    left = [
        (x, load * (3 * length / 8 - x), load * x * (3 * length / 8 - x / 2))
        for x in (length * step / steps for step in range(steps + 1))
    ]
    both = [*left, *((2 * length - x, -shear, moment) for x, shear, moment in reversed(left))]
    return [{"x": x, "case": case, "V_Ed": shear, "M_Ed": moment} for x, shear, moment in both]


def forces(stations, even=0, point=0, at=8):
    """Of an even load and a point load on a simple span of 16 m."""
    reaction = even * 8 + point * (16 - at) / 16
    return [
        {
            "x": x,
            "V_Ed": reaction - even * x - point * (x > at),
            "M_Ed": reaction * x - even * x**2 / 2 - point * max(x - at, 0),
        }
        for x in stations
    ]


def envelope(stations, moving, **fixed):
    """With one load that may stand anywhere."""
    least = [row | {"case": "Min", "V_Ed": row["V_Ed"] - moving * row["x"] / 16} for row in forces(stations, **fixed)]
    gains = ((row, moving * row["x"] * (1 - row["x"] / 16)) for row in least)
    return [
        row | {"case": "Max", "V_Ed": row["V_Ed"] + moving, "M_Ed": row["M_Ed"] + gain} for row, gain in gains
    ] + least


def without_signs(rows):
    return [row | {"V_Ed": abs(row["V_Ed"])} for row in rows]


def span_of(rows, girder):
    return verify_span(pd.DataFrame(rows), **girder)


def section_in(path):
    """The inputs in a table of one member."""
    (row,) = pd.read_csv(FIXTURES / path).to_dict("records")
    percent = {"et_loc": row.pop("et_loc (%)") / 100} if "et_loc (%)" in row else {}
    return {key: value for key, value in row.items() if key != "name"} | percent


def part_at(span, x, side=""):
    return next(part for part in span.parts if abs(part.place.x - x) < 2e-3 and side in ("", part.place.side))


def check_at(span, name, x, side=""):
    return next(check for check in part_at(span, x, side).checks if check.name == name)


def on_a_sheet(girder, rows, title="Span"):
    tables = Description(*(girder.get(field, ()) for field in Description._fields))
    section = {key: value for key, value in girder.items() if key not in (*Description._fields, "code", "units")}
    return Filled("uhpc span", title, section | entries(tables), list(rows))
