"""What a designer enters for a layout: one page of inputs, and a row for each station."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from shearsheet.calculation import guards
from shearsheet.calculation.calculation import Calculation, Cells
from shearsheet.calculation.inputs import Argument, Input
from shearsheet.calculation.units import Units
from shearsheet.codes.stud.connection import Connection
from shearsheet.design.girder.description import key_of
from shearsheet.design.member.methods import CHOSEN, Method, methods
from shearsheet.design.zones import steps
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, Value, argument, join, where
from shearsheet.expr.rows import Listed, row_input
from shearsheet.members import STUD
from shearsheet.members.stud.girder import ACTIONS, GIRDER_INPUTS, PLATES, POINT, SLAB_FORCE, SUPPORT


class Room(NamedTuple):
    """The most that a layout takes."""

    spans: int
    zones: int
    plates: int


USUAL_ROOM, MOST_ROOM = Room(8, 30, 16), Room(12, 100, 60)

ZONE_FIELDS = {
    "end": Input("end", "m", "Where this zone ends", -1e5, 1e5, omitted="as proposed", aliases=("to",)),
    "pitch": Input("pitch", "mm", "Its pitch", 10, 2000, omitted="sl, or else none", aliases=("sl", "spacing")),
    "n_row": STUD.inputs["n_row"]._replace(meaning="Studs in a row, or 0 for a gap", omitted="n_row", zero=True),
}


def table_inputs(room: Room) -> dict[str, Input]:
    """Those of the zones, such as "pitch2", and of the plates, such as "plate2_t_w"."""
    of_zones = {f"{field}{number}": item for number in range(1, room.zones + 1) for field, item in ZONE_FIELDS.items()}
    numbers = range(1, room.plates + 1)
    of_plates = {key_of("plate", number, field): item for number in numbers for field, item in PLATES.items()}
    return {key: item._replace(name=key) for key, item in (of_zones | of_plates).items()}


_ONLY_IN_MOST_ROOM = table_inputs(MOST_ROOM).keys() - table_inputs(USUAL_ROOM).keys()


def room_for(page: Mapping[str, object], stations: Sequence[Mapping[str, object]]) -> Room:
    supports = sum(str(row.get(POINT.name)).strip().lower() == SUPPORT for row in stations)
    is_long = supports > USUAL_ROOM.spans + 1 or any(page.get(key) is not None for key in _ONLY_IN_MOST_ROOM)
    return MOST_ROOM if is_long else USUAL_ROOM


OVERRIDES = ("b_f", "t_f", "h_haunch", "A_a")  # a station's value replaces the page's
_AS_ON_THE_PAGE = {key: {**STUD.inputs, **GIRDER_INPUTS}[key]._replace(omitted="as on the page") for key in OVERRIDES}
ROW_INPUTS: dict[str, Input] = {
    "x": Input("x", "m", "Distance along the girder", -1e5, 1e5),
    POINT.name: POINT,
    **{each.name: each for each in ACTIONS},
    "region": STUD.inputs["region"]._replace(omitted="sagging in a single span, and otherwise hogging"),
    "sigma_range": STUD.inputs["sigma_range"],
    **_AS_ON_THE_PAGE,
    SLAB_FORCE.name: SLAB_FORCE,
}

# The layout works these out for each station.
NOT_ON_THE_PAGE = ("V_Ed", "V_sls", "V_range", "nr", "region", "sigma_range", STUD.mean_strength)
_IN_A_LAYOUT = {
    "sl": STUD.inputs["sl"]._replace(meaning="One pitch throughout, if wanted", omitted="as in the zones"),
    "n_row": STUD.inputs["n_row"]._replace(omitted="as in the zones"),
    "n_cycles": STUD.inputs["n_cycles"]._replace(omitted="1.5 near an interior support, and otherwise 1"),
    "structure": STUD.inputs["structure"]._replace(group=STUD.inputs["d"].group),
}


def layout_methods(shown: Sequence[Method] = methods(STUD.name)) -> list[Method]:
    """Those of `shown`, by default of all, under which we lay out a girder."""
    return [each for each in shown if each.code and each.code.connection]


def connection_of(method: Method) -> Connection:
    assert method.code and method.code.connection
    return method.code.connection


def keys_read(method: Method) -> set[str]:
    """Every input of the page that a layout under this method reads."""
    connection = connection_of(method)
    forces = (key for force in (connection.sagging, connection.hogging) if force for key in force.needs)
    of_degree = connection.least_degree.needs if connection.least_degree else ()
    read = {CHOSEN, "step", "n_mod", *method.sheet_keys, *forces, *of_degree, *connection.further_inputs}
    return read - set(NOT_ON_THE_PAGE)


def page_inputs(offered: Sequence[Method]) -> dict[str, Input]:
    """The inputs above the zones."""
    labels = tuple(each.label for each in offered)
    chosen = Input(CHOSEN, "", "Design to", choices=labels, default=labels[0] if len(labels) == 1 else "")
    read = set().union(*map(keys_read, offered))
    items = {key: item for key, item in {**STUD.inputs, **_IN_A_LAYOUT, **GIRDER_INPUTS}.items() if key in read}
    return {CHOSEN: chosen} | items


def calculation_of(items: Mapping[str, Input], cells: Cells, units: Units) -> Calculation:
    return Calculation([Argument(key, item, required=False) for key, item in items.items()], cells, units)


def impossible_cells(items: Mapping[str, Input], cells: Cells, units: Units) -> Expr:
    """A sentence for each cell that holds what its input cannot be."""
    arguments = (Argument(key, item, required=False) for key, item in items.items())
    return join(*(guards.brief_fault(each, cells[each.key], units) for each in arguments))


def is_overruled(cell: Expr, used: Iterable[Expr]) -> Expr:
    """Whether a number on the page is none of those that the zones use. It would be printed, and play no part."""
    # As whole numbers, so that round-off in an area that we work out is no difference.
    listed = Listed(where(x.is_number(each), steps(x.number(each)), "") for each in used)
    return where(x.is_number(cell), ~x.is_number(listed.place_of(steps(x.number(cell)))), False)


def first_text(*texts: Value) -> Expr:
    """The first that is not empty. Later ones may rely on the earlier ones being empty."""
    return x.cases([(x.lift(text) != "", text) for text in texts[:-1]], texts[-1])


class Entries:
    """The raw cells of a layout that offers these methods."""

    def __init__(self, offered: Sequence[Method], system: str, room: Room) -> None:
        self.offered, self.room = offered, room
        self.units = Units.named_in(system)
        self.items = page_inputs(offered)
        self.page = {key: argument(key) for key in (*self.items, *table_inputs(room))}
        self.row = {key: row_input(key) for key in ROW_INPUTS}
        self.calc = self.calculation({})

        typed = x.key(self.page[CHOSEN])
        numbered = [(typed == each.label.upper(), number) for number, each in enumerate(offered, 1)]
        self.chosen_number = x.cases([*numbered, ((typed == "") & (len(offered) == 1), 1)], 0)

    def calculation(self, changes: Cells) -> Calculation:
        """The stud's inputs and the girder's, in our own units."""
        return calculation_of({**STUD.inputs, **GIRDER_INPUTS}, {**self.page, **changes}, self.units)

    def of_chosen(self, values: Sequence[Value]) -> Expr:
        """From one value for each method offered: the chosen one's, or the first while none is chosen."""
        return x.choose(x.maximum(self.chosen_number, 1), values)

    def by_code(self, rule: Callable[[Connection], Value]) -> Expr:
        """What the chosen code's connection gives."""
        return self.of_chosen([rule(connection_of(each)) for each in self.offered])

    def between(self, start: Expr, end: Expr) -> Expr:
        return join("from ", x.show(x.number(start)), " to ", self.shown(x.number(end), "m"))

    def along(self, length: Expr) -> Expr:
        """A length along the girder, in m or ft, in the unit of a pitch."""
        return length * self.units.either(1000, 12)

    def shown(self, value: Value, unit: str) -> Expr:
        """A value that is in the user's units already, as text."""
        return join(x.show(value), " ", self.units.label(unit))
