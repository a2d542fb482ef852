"""The steel section along the girder, from the sizes of its plates, and the Q/I that follows."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from shearsheet.design.girder.description import key_of
from shearsheet.design.stud_layout.entries import Entries, first_text, is_overruled
from shearsheet.design.stud_layout.girder import Girder
from shearsheet.design.zones import Zones, number_or, steps
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, join, where
from shearsheet.expr.rows import Listed
from shearsheet.members.stud.girder import PLATES

_SIZES = [key for key in PLATES if key != "to"]


class Rectangle(NamedTuple):
    width: Expr  # in terms of steel
    depth: Expr
    underside: Expr  # above the soffit

    @property
    def area(self) -> Expr:
        return self.width * self.depth

    @property
    def centre(self) -> Expr:
        return self.underside + self.depth / 2


def steel_of(size: Mapping[str, Expr]) -> list[Rectangle]:
    return [
        Rectangle(size["b_fb"], size["t_fb"], x.lift(0)),
        Rectangle(size["t_w"], size["h_web"], size["t_fb"]),
        Rectangle(size["b_f"], size["t_f"], size["t_fb"] + size["h_web"]),
    ]


def first_moment_over_inertia(slab: Rectangle, steel: Sequence[Rectangle]) -> Expr:
    """Q/I of the slab. It is taken as uncracked over the supports too, which gives the greater flow."""
    parts = [*steel, slab]
    centroid = x.total(each.area * each.centre for each in parts) / x.total(each.area for each in parts)
    inertia = x.total(each.area * (each.depth**2 / 12 + (each.centre - centroid) ** 2) for each in parts)
    return slab.area * (slab.centre - centroid) / inertia


class Section(NamedTuple):
    """Each is empty text where the plates do not give it."""

    A_a: Expr
    Q_I: Expr
    b_f: Expr
    t_f: Expr
    h_web: Expr


_THE_WORSE: dict[str, Callable[..., Expr]] = dict.fromkeys(("A_a", "Q_I"), x.maximum)


class Plates:
    def __init__(self, entries: Entries, girder: Girder) -> None:
        self._entries, self._girder = entries, girder
        numbers = range(1, entries.room.plates + 1)
        self._cells = [{key: entries.page[key_of("plate", number, key)] for key in PLATES} for number in numbers]
        self._zones = Zones([each["to"] for each in self._cells])
        self._first, self._last = girder.zones_bounded(self._zones)
        self.sections = list(map(self._section, self._cells))

    def _on_page(self, key: str) -> Expr:
        return number_or(self._entries.page.get(key, x.EMPTY))

    def _sizes(self, cells: Mapping[str, Expr]) -> dict[str, Expr]:
        return {key: number_or(cells[key], self._on_page(key)) for key in _SIZES}

    def _section(self, cells: Mapping[str, Expr]) -> Section:
        size, is_used = self._sizes(cells), x.is_number(cells["to"])
        steel = steel_of(size)
        b_eff, n_mod, h_slab, hp, h_haunch = map(self._on_page, ("b_eff", "n_mod", "h_slab", "hp", "h_haunch"))
        top = steel[-1].underside + steel[-1].depth
        slab = Rectangle(b_eff / x.maximum(n_mod, 1), h_slab - hp, top + h_haunch + hp)
        has_slab = x.minimum(b_eff, n_mod, h_slab) > 0
        Q_I = where(has_slab, first_moment_over_inertia(slab, steel), "")
        figures = (x.total(each.area for each in steel), Q_I, size["b_f"], size["t_f"], size["h_web"])
        return Section(*(where(is_used, each, "") for each in figures))

    def at_station(self, field: str) -> Expr:
        """The worst of the sections between this station's neighbours."""
        listed = Listed(getattr(each, field) for each in self.sections)
        values = [listed.at(number) for number in (self._first, x.minimum(self._first + 1, self._last), self._last)]
        return where(x.is_number(values[0]), _THE_WORSE.get(field, x.minimum)(*map(x.number, values)), "")

    @property
    def station_fault(self) -> Expr:
        return where(self._last - self._first > 2, "The plates change too often near here: add stations. ", "")

    @property
    def _conflict_with_the_page(self) -> Expr:
        """A size on the page stands for the plates' blanks, so some plate must have it."""
        page = self._entries.page
        sizes = {key: [getattr(each, key) for each in self.sections] for key in Section._fields if key in page}
        advice = "differs from that under Inputs. Clear it there."
        conflicts = [(is_overruled(page[key], used), f"{key} {advice}") for key, used in sizes.items()]
        widest = x.maximum(*(number_or(each.b_f) for each in self.sections))
        is_narrow = (self._on_page("b_eff") > 0) & (self._on_page("b_eff") < widest)
        return x.cases([*conflicts, (is_narrow, "b_f is more than b_eff.")], "")

    @property
    def fault(self) -> Expr:
        def is_partial(cells: Mapping[str, Expr]) -> Expr:
            has_a_size = x.any_of(x.is_number(cells[key]) for key in _SIZES)
            return where(x.is_number(cells["to"]), x.minimum(*self._sizes(cells).values()) <= 0, has_a_size)

        partial = Listed(where(is_partial(cells), number, "") for number, cells in enumerate(self._cells, 1))
        lacking = join("Zone ", x.show(x.number(partial.nth_least(1))), f" needs each of {', '.join(PLATES)}.")
        fault = first_text(
            where(partial.count > 0, lacking, ""),
            where(self._zones.count > 0, self._conflict_with_the_page, ""),
            self._zones.order_fault(steps(self._girder.start), "to"),
            self._zones.reach_fault(steps(self._girder.end), self._entries.units.system),
        )
        return where(fault == "", "", join("In the plates: ", fault))
