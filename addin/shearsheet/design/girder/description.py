"""A girder as its drawing gives it, and the same as the cells of a Span sheet.

Places and lengths along the girder are in the stations' units. Heights are above the soffit, in the section's.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from shearsheet.calculation.inputs import Input
from shearsheet.errors import InputError
from shearsheet.expr.nodes import Expr, argument

Record = Mapping[str, Any]


class Description(NamedTuple):
    """Each tendon, bar and zone is a record with the symbols below. A zone also takes any input of the section."""

    supports: Sequence[Any] = ()
    ends: Sequence[Any] = ()  # left and right. Left out, they are the outer supports
    tendons: Sequence[Record] = ()
    bars: Sequence[Record] = ()
    zones: Sequence[Record] = ()


def _by_name(*inputs: Input) -> dict[str, Input]:
    return {each.name: each for each in inputs}


def _station(name: str, meaning: str, omitted: str = "") -> Input:
    return Input(name, "m", meaning, -1e5, 1e5, omitted=omitted)


_AREA = Input("A_ps", "mm2", "Area of the whole group", 20, 1e6)
_STRESSES = (
    Input("fpu", "MPa", "Specified tensile strength", 800, 2400),
    Input("fpe", "MPa", "Effective stress, after all losses", 300, 1700),
)
_HEIGHT = Input("y", "mm", "Height above the soffit", 5, 8000)

SUPPORT = _station("support", "Centre of a support", "there is no further support")
END = _station("end", "End of the girder", "the outer support")
STRAND_INPUTS = _by_name(
    _AREA,
    _HEIGHT,
    Input("db", "mm", "Strand diameter", 5, 25),
    *_STRESSES,
    Input("debond", "m", "Debonded length at each end", 0, 100, omitted="none"),
    _HEIGHT._replace(name="y_end", meaning="Height at each end, if harped", omitted="straight"),
    Input("harp", "m", "From each end to the harp point", 0.1, 200, omitted="straight"),
)
POST_TENSIONED_INPUTS = _by_name(
    _AREA, *_STRESSES, Input("duct", "mm", "Outer diameter of the duct", 10, 500, zero=True)
)
PROFILE = "profile"  # of a post-tensioned tendon: its points (x, y), between which it runs straight
POINT_INPUTS = _by_name(_station("x", "Station of a point of the tendon", "there is no further point"), _HEIGHT)
TENDON_INPUTS = STRAND_INPUTS | POST_TENSIONED_INPUTS
BAR_INPUTS = _by_name(
    Input("A_s", "mm2", "Area of the whole group", 20, 1e6),
    _HEIGHT,
    Input("fyl", "MPa", "Specified yield strength", 130, 2500, omitted="as in the section"),
    _station("start", "Fully developed from"),
    _station("end", "Fully developed up to"),
)
TO = _station("to", "Where the zone ends")
USUAL_IN_ZONES = ("s", "A_v", "s_vf", "A_vf")  # these have columns of their own. The designer heads the others
OTHER = "other"


class Room(NamedTuple):
    """How many of each there may be."""

    supports: int
    strands: int
    tendons: int
    points: int
    bars: int
    zones: int
    others: int


ON_A_SHEET = Room(supports=9, strands=12, tendons=4, points=25, bars=12, zones=40, others=8)
ON_A_LONG_SHEET = ON_A_SHEET._replace(zones=300, others=16)  # for steel that was typed station by station
IN_PYTHON = Room(supports=30, strands=60, tendons=20, points=200, bars=60, zones=5000, others=100)
_COUNTED = {
    "supports": "supports",
    "strands": "groups of strands",
    "tendons": "post-tensioned tendons",
    "points": "points in a tendon's profile",
    "bars": "groups of bars",
    "zones": "zones",
    "others": f"inputs that vary by zone, besides {', '.join(USUAL_IN_ZONES)}",
}
_TABLE_KEY = re.compile(rf"(support|end|{OTHER})(\d+)|(strand|tendon|bar|zone)(\d+)_(\w+)")
_POINT_FIELD = re.compile(r"[xy](\d+)")


def key_of(table: str, number: int, field: str = "") -> str:
    """Such as "support2" or "zone3_s". Numbers count from 1."""
    return f"{table}{number}_{field}" if field else f"{table}{number}"


def cell_of(table: str, number: int, field: str = "") -> Expr:
    return argument(key_of(table, number, field))


def records_of(table: str, count: int, fields: Iterable[str]) -> list[dict[str, Expr]]:
    """The raw cells of each row of a table."""
    return [{field: cell_of(table, number, field) for field in fields} for number in range(1, count + 1)]


def points_of(tendon: int, count: int) -> list[dict[str, Expr]]:
    return [{axis: cell_of("tendon", tendon, f"{axis}{at}") for axis in POINT_INPUTS} for at in range(1, count + 1)]


def key_in_zone(inputs: Record, zone: int | None, key: str) -> str:
    """That of the zone's own cell for an input, if it is filled, and otherwise that of the section's."""
    headed = (name for name, cell in inputs.items() if name.startswith(OTHER) and str(cell).lower() == key.lower())
    in_zone = key_of("zone", zone or 0, next(headed, key))
    return key if is_blank(inputs.get(in_zone)) else in_zone


def is_table_key(key: str) -> bool:
    return _TABLE_KEY.fullmatch(key) is not None


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value)


def without_blanks(record: Record) -> dict[str, Any]:
    return {key: value for key, value in record.items() if not is_blank(value)}


def room_taken(inputs: Record) -> Room:
    """The least room that holds these inputs of a sheet."""
    highest = dict.fromkeys([*Room._fields, "ends"], 0)
    for found in filter(None, map(_TABLE_KEY.fullmatch, without_blanks(inputs))):
        numbered = [(f"{found[1] or found[3]}s", found[2] or found[4])]
        if point := _POINT_FIELD.fullmatch(found[5] or ""):
            numbered.append(("points", point[1]))
        elif (found[5] or "").startswith(OTHER):
            numbered.append(("others", found[5].removeprefix(OTHER)))
        for table, number in numbered:
            highest[table] = max(highest[table], int(number))
    return Room(*(highest[table] for table in Room._fields))


def refuse_too_many(inputs: Record, room: Room) -> None:
    for table, count, most in zip(Room._fields, room_taken(inputs), room, strict=True):
        if count > most:
            holder = "verify_span" if room == IN_PYTHON else "a Span sheet"
            raise InputError(f"The girder has {count:,} {_COUNTED[table]}, and {holder} takes {most:,}.")


def _listed(values: Any, name: str) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, and not {values!r}.")
    return list(values)


def _records(values: Any, name: str) -> list[dict[str, Any]]:
    records = _listed(values, name)
    if not all(isinstance(each, Mapping) for each in records):
        raise InputError(f"Each of {name} must be a dict of symbols and their values.")
    return list(map(without_blanks, records))


def _table(table: str, records: Sequence[Record], known: Iterable[str], noun: str) -> dict[str, Any]:
    symbols = list(known)
    for symbol in (symbol for record in records for symbol in record if symbol not in symbols):
        raise InputError(f"{symbol!r} is not a symbol of {noun}, which takes {', '.join(symbols)}.")
    numbered = enumerate(records, 1)
    return {key_of(table, number, symbol): value for number, record in numbered for symbol, value in record.items()}


def _post_tensioned(tendons: Sequence[Record]) -> dict[str, Any]:
    cells = _table("tendon", tendons, [*POST_TENSIONED_INPUTS, PROFILE], "a post-tensioned tendon")
    for number in range(1, len(tendons) + 1):
        for place, point in enumerate(_listed(cells.pop(key_of("tendon", number, PROFILE), ()), PROFILE), 1):
            pair = _listed(point, f"Each point of a {PROFILE}")
            if len(pair) != len(POINT_INPUTS):
                raise InputError(f"Each point of a {PROFILE} must be a pair (x, y), and not {point!r}.")
            cells |= {key_of("tendon", number, f"{axis}{place}"): value for axis, value in zip("xy", pair, strict=True)}
    return cells


def _zones(zones: Sequence[Record]) -> dict[str, Any]:
    symbols = dict.fromkeys(symbol for zone in zones for symbol in zone if symbol not in (TO.name, *USUAL_IN_ZONES))
    columns = {symbol: key_of(OTHER, number) for number, symbol in enumerate(symbols, 1)}
    return {column: symbol for symbol, column in columns.items()} | {
        key_of("zone", number, columns.get(symbol, symbol)): value
        for number, zone in enumerate(zones, 1)
        for symbol, value in zone.items()
    }


def entries(description: Description, room: Room = IN_PYTHON) -> dict[str, Any]:
    """The description as inputs of a sheet. One that has the wrong form, or needs more room, raises InputError."""
    ends = _listed(description.ends, "ends")
    if len(ends) not in (0, 2):
        raise InputError("ends takes two stations: the girder's left end and its right.")
    tendons = _records(description.tendons, "tendons")
    post_tensioned = [each for each in tendons if PROFILE in each or "duct" in each]
    cells = {
        **{key_of("support", number): at for number, at in enumerate(_listed(description.supports, "supports"), 1)},
        **{key_of("end", number): at for number, at in enumerate(ends, 1)},
        **_table("strand", [each for each in tendons if each not in post_tensioned], STRAND_INPUTS, "a strand"),
        **_post_tensioned(post_tensioned),
        **_table("bar", _records(description.bars, "bars"), BAR_INPUTS, "a bar"),
        **_zones(_records(description.zones, "zones")),
    }
    refuse_too_many(cells, room)
    return without_blanks(cells)


def described(inputs: Record) -> tuple[dict[str, Any], Description]:
    """The reverse of `entries`: the other inputs of a sheet that are not blank, and its description."""
    given, room = without_blanks(inputs), room_taken(inputs)

    def record(table: str, number: int, columns: Mapping[str, str]) -> dict[str, Any]:
        return without_blanks({symbol: given.get(key_of(table, number, field)) for symbol, field in columns.items()})

    def table(name: str, count: int, symbols: Iterable[str]) -> list[dict[str, Any]]:
        return [record(name, number, {symbol: symbol for symbol in symbols}) for number in range(1, count + 1)]

    tendons = table("tendon", room.tendons, POST_TENSIONED_INPUTS)
    for number, tendon in enumerate(tendons, 1):
        points = (record("tendon", number, {"x": f"x{at}", "y": f"y{at}"}) for at in range(1, room.points + 1))
        if profile := [(point.get("x"), point.get("y")) for point in points if point]:
            tendon[PROFILE] = profile

    others = [key_of(OTHER, number) for number in range(1, room.others + 1)]
    columns = {each: each for each in (TO.name, *USUAL_IN_ZONES)}
    columns |= {str(given.get(other, other)).strip(): other for other in others}
    supports = (given.get(key_of("support", number)) for number in range(1, room.supports + 1))
    ends = [given.get(key_of("end", number)) for number in (1, 2)]
    return {key: value for key, value in given.items() if not is_table_key(key)}, Description(
        supports=[each for each in supports if each is not None],
        ends=ends if ends != [None, None] else [],
        tendons=list(filter(None, [*table("strand", room.strands, STRAND_INPUTS), *tendons])),
        bars=list(filter(None, table("bar", room.bars, BAR_INPUTS))),
        zones=list(filter(None, (record("zone", number, columns) for number in range(1, room.zones + 1)))),
    )


def extent(description: Description) -> tuple[float, float]:
    """The two ends of a sound girder that has supports."""
    left, right = description.ends or (None, None)
    return min(description.supports) if left is None else left, max(description.supports) if right is None else right


def tendon_line(tendon: Record, ends: tuple[float, float]) -> list[tuple[float, float]]:
    """The corners (x, y) of a sound tendon, debonded lengths included."""
    if PROFILE in tendon:
        return [tuple(point) for point in tendon[PROFILE]]
    (left, right), y = ends, tendon["y"]
    if "harp" not in tendon:
        return [(left, y), (right, y)]
    return [(left, tendon["y_end"]), (left + tendon["harp"], y), (right - tendon["harp"], y), (right, tendon["y_end"])]


def unit_of(key: str, inputs: Record, items: Mapping[str, Input]) -> str:
    """Of any of a sheet's `inputs`. A zone's other columns go by their headings."""
    found = _TABLE_KEY.fullmatch(key)
    if found and found[3] == "zone":
        heading = str(inputs.get(found[5], "")).strip().upper() if found[5].startswith(OTHER) else ""
        key = next((each for each in items if each.upper() == heading), "") if heading else key_of("zone", 1, found[5])
    return items[key].unit if key in items else ""
