"""The inputs with which one section is checked: what was typed there, and what follows from the described steel."""

from shearsheet.calculation import guards
from shearsheet.calculation.inputs import Argument
from shearsheet.calculation.units import Units, size_of
from shearsheet.design.girder.section import Cells, face_named
from shearsheet.design.girder.steel import Steel, Sums
from shearsheet.design.zones import number_or
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, Value, where
from shearsheet.members import BEAM
from shearsheet.members.beam.section import gross_area
from shearsheet.members.beam.sheet import MOST_AREA_OVER_WEB

OUTSIDE_THE_SECTION = "A strand, tendon or bar lies above the top of the section: its y exceeds h."
_DEPTH_WITHOUT_STEEL = 0.8  # of h, which gives the least shear depth
_TYPED_STEEL = ("d", "dv", "d_vi", "A_s", "rho_l", "fyl", "A_ps", "rho_p", "fpo", "fps", "sigma_p")


class WithSteel:
    """`direction` is the sign of the shear, or 0 if it is in doubt. `vp_may_add` is about a Vp that was typed."""

    def __init__(
        self, steel: Steel, typed: Cells, at: Expr, hogging: Value, direction: Value = 0, vp_may_add: Value = False
    ) -> None:
        self._steel, self._typed, self._system = steel, typed, steel.system
        self._hogging, self._direction, self._vp_may_add = x.lift(hogging), x.lift(direction), x.lift(vp_may_add)
        self.sums: Sums = steel.sums(typed, at, hogging)
        self._is_on_its_face = (face_named(self._cell("face")) == "TOP") == self._hogging

    def _cell(self, key: str) -> Expr:
        return self._typed.get(key, x.EMPTY)

    def _number(self, key: str) -> Expr:
        """As typed, in mm, MPa and kN. A blank is 0."""
        return number_or(self._cell(key)) * size_of(BEAM.inputs[key].unit, self._system)

    def _as_cell(self, key: str, value: Expr) -> Expr:
        return value / size_of(BEAM.inputs[key].unit, self._system)

    def _typed_area(self, area: str, ratio: str) -> Expr:
        from_ratio = self._number(ratio) * self._number("b") * self._number("d")
        return where(self._is_on_its_face, where(x.is_number(self._cell(area)), self._number(area), from_ratio), 0)

    @property
    def fault(self) -> Expr:
        """Typed steel beside described steel does not reach the section's own guards."""
        units = Units.named_in(self._system)
        arguments = (Argument(key, BEAM.inputs[key], required=False) for key in _TYPED_STEEL if key in self._typed)
        impossible = x.join(*(guards.brief_fault(each, self._typed[each.key], units) for each in arguments))
        is_outside = (self._number("h") > 0) & (self.sums.highest > self._number("h"))
        return where(self._steel.is_described, where(is_outside, OUTSIDE_THE_SECTION, x.trim(impossible)), "")

    @property
    def cells(self) -> Cells:
        """A raw cell for each of the section's inputs, and for `steel`."""
        as_typed = self._typed | {"face": x.apply("trim", face_named(self._cell("face"))), "Vp": self._typed_push}
        described = self._described(as_typed)
        keys = (key for key in described if key in self._typed or key == "steel")
        return as_typed | {key: where(self._steel.is_described, described[key], as_typed.get(key, "")) for key in keys}

    @property
    def _typed_push(self) -> Expr:
        cell = self._cell("Vp")
        return where(x.is_number(cell) & self._vp_may_add, -abs(x.number(cell)), cell)

    def _described(self, as_typed: Cells) -> Cells:
        sums, h = self.sums, self._number("h")
        typed_bars, typed_tendons = self._typed_area("A_s", "rho_l"), self._typed_area("A_ps", "rho_p")
        typed_force = typed_bars * x.maximum(self._number("fyl"), 1) + typed_tendons * x.maximum(self._number("fps"), 1)
        described_moment = where(self._hogging, sums.force_height, h * sums.force - sums.force_height)
        force = sums.force + typed_force
        d = where(force > 0, (described_moment + typed_force * self._number("d")) / force, _DEPTH_WITHOUT_STEEL * h)
        lacks_depth = (typed_bars + typed_tendons > 0) & ~x.is_number(self._cell("d"))
        fyl = x.minimum(sums.fyl, where(typed_bars > 0, self._number("fyl"), sums.fyl))

        def if_at_most(key: str, limit: Expr) -> Expr:
            """A typed depth was found for one station, so elsewhere it may only lower what follows from the steel."""
            return where(self._is_on_its_face & (self._number(key) <= limit), self._cell(key), "")

        tendons = self._of_tendons()
        tendons = {key: where(self._steel.has_tendons, cell, as_typed.get(key, "")) for key, cell in tendons.items()}
        return tendons | {
            "steel": where(typed_bars + typed_tendons > 0, "mixed", "described"),
            "face": where(self._hogging, "top", "bottom"),
            "d": where(lacks_depth | (h <= 0), "", self._as_cell("d", d)),
            "A_s": self._as_cell("A_s", sums.A_s + typed_bars),
            "fyl": where(sums.A_s > 0, where(fyl > 0, self._as_cell("fyl", fyl), ""), self._cell("fyl")),
            "A_ps": self._as_cell("A_ps", sums.A_ps + typed_tendons),
            "rho_l": x.EMPTY,
            "rho_p": x.EMPTY,
            "dv": if_at_most("dv", x.maximum(0.9 * d, 0.72 * h)),
            "d_vi": if_at_most("d_vi", d - self._number("h_deck") / 2),
            "Act": where(self._is_on_its_face, self._cell("Act"), ""),
        }

    def _of_tendons(self) -> Cells:
        sums = self.sums

        def mean(key: str, total: Expr) -> Expr:
            return where(sums.A_ps > 0, self._as_cell(key, total / sums.A_ps), "")

        fps = self._as_cell("fps", x.minimum(sums.Aps_fps / sums.A_ps, self._number("fps")))
        resisting = where(self._direction == 0, -abs(sums.lift), -self._direction * sums.lift)
        return {
            "fpo": mean("fpo", sums.Aps_fpo),
            "fpe": mean("fpe", sums.Aps_fpe),
            "fps": where((sums.A_ps > 0) & (self._number("fps") > 0), fps, self._cell("fps")),
            "Vp": self._as_cell("Vp", resisting) + 0,
            "sigma_p": self._as_cell("sigma_p", where(self._area > 0, 1000 * sums.prestress / self._area, 0)),
            "duct": self._as_cell("duct", sums.duct),
        }

    @property
    def _area(self) -> Expr:
        """Of the girder below any deck. A flange that was left out must not raise the prestress."""
        sizes = {key: self._number(key) for key in ("b", "bf_top", "tf_top", "bf_bot", "tf_bot")}
        sizes["h"] = self._number("h") - self._number("h_deck")
        is_drawn = x.is_number(self._cell("bf_top")) & x.is_number(self._cell("bf_bot"))
        return x.maximum(gross_area(sizes), where(is_drawn, 0, MOST_AREA_OVER_WEB * sizes["b"] * sizes["h"]))
