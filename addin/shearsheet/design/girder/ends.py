"""The two ends of a girder: where its checks begin, and what its end section is told of the bearing."""

from functools import cached_property

from shearsheet.calculation.units import size_of
from shearsheet.codes.girder_rules import GirderRules
from shearsheet.design.girder.inputs import WithSteel
from shearsheet.design.girder.section import Cells, Section
from shearsheet.design.girder.steel import Steel
from shearsheet.design.girder.supports import Supports
from shearsheet.design.zones import LEFT, RIGHT, STEPS, WIDEST_GAP, near, number_or, position
from shearsheet.expr import nodes as x
from shearsheet.expr import rows
from shearsheet.expr.nodes import Expr, where

_SLIGHT = 0.02  # of the greatest moment. Our limit: an end that hogs by less is a simple one


class End:
    """`inwards` is 1 at the left end and -1 at the right. `place` and `moment` are those of each typed row.

    Places are in steps. At a free end, as at a simple one, the critical section stands for all that lies beyond it.
    """

    def __init__(
        self, inwards: int, supports: Supports, section: Section, steel: Steel, rules: GirderRules,
        place: Expr, moment: Expr,
    ) -> None:  # fmt: skip
        self.inwards, self._supports, self._section, self._steel, self._rules = inwards, supports, section, steel, rules
        self._system = steel.system
        self.tip, self.support = (
            (supports.left_end, supports.first) if inwards > 0 else (supports.right_end, supports.last)
        )
        self._cells = section.at(self._inside(self.tip))
        self.depth = self._in_steps(number_or(self._cells["h"]))
        self.is_free = inwards * (self.support - self.tip) > self.depth
        # An end that is held down hogs within a depth of it, even where the first station lies farther in.
        distance = inwards * (x.number(place) - self.support)
        span = supports.reach_at(self._inside(self.support)).length
        is_close = distance <= x.maximum(self.depth, WIDEST_GAP * span + near(self._system))
        share = where(distance > self.depth, self.depth / distance, 1)
        hogging = rows.greatest(-number_or(moment) * share, where(x.is_number(place), is_close, False))
        is_slight = hogging <= _SLIGHT * rows.greatest(abs(number_or(moment)))
        self.is_simple = (supports.count > 1) & ~self.is_free & is_slight

    def _in_steps(self, length: Expr) -> Expr:
        """From the section's units."""
        return x.round_down(length * (size_of("mm", self._system) / size_of("m", self._system) * STEPS / 1000) + 0.5)

    def _inside(self, place: Expr) -> Expr:
        return position(place, RIGHT if self.inwards > 0 else LEFT)

    def _sagging_at(self, place: Expr) -> WithSteel:
        at = self._inside(place)
        return WithSteel(self._steel, self._section.at(at), at, hogging=False)

    @cached_property
    def _face(self) -> Expr:
        return self.support + self.inwards * self._in_steps(number_or(self._section.typed["l_bearing"]) / 2)

    @cached_property
    def critical(self) -> Expr:
        """The place of the critical section. Its d is taken at the least shear depth from the face, which is safe."""
        cells = self._sagging_at(self._face + self.inwards * x.round_down(0.72 * self.depth)).cells
        h, scale = number_or(cells["h"]), size_of("mm", self._system)

        def distance(d: Expr) -> Expr:
            by_code = self._rules.critical_distance(d=d * scale, h=h * scale) / scale
            return self._in_steps(x.minimum(by_code, number_or(cells.get("dv", x.EMPTY), by_code)))

        options = [
            (self.is_simple, self._face + self.inwards * distance(number_or(cells["d"]))),
            (self.is_free, self.tip + self.inwards * distance(0.8 * h)),
        ]
        return x.cases(options, self.support)

    @cached_property
    def edge(self) -> Expr:
        """The outermost position that is checked in its own right."""
        outer_side = position(self.critical, LEFT if self.inwards > 0 else RIGHT)
        return where(
            self.critical == where(self.is_free, self.tip, self.support), self._inside(self.critical), outer_side
        )

    def is_reached_by(self, at: Expr) -> Expr:
        """Whether a position is the edge, or lies beyond it."""
        return self.inwards * (at - self.edge) <= 0

    @property
    def own_depth(self) -> Expr:
        """At the tip, without a deck, in the section's units."""
        return number_or(self._cells["h"]) - number_or(self._cells["h_deck"])

    @property
    def _web(self) -> Expr:
        farther_in = self._section.at(self._inside(self.tip + self.inwards * self._in_steps(self.own_depth / 4)))
        return x.minimum(number_or(self._cells["b"]), number_or(farther_in["b"]))

    @property
    def _stirrups(self) -> Expr:
        """Those of the end zone that lie within h/4 of the end."""
        cells, zones = self._cells, self._section.zones
        inner_end = zones.end_of(1 if self.inwards > 0 else x.maximum(zones.count - 1, 1))
        zone = where(
            zones.count > 1, self.inwards * (inner_end - self.tip) / self._in_steps(x.lift(STEPS)) * STEPS, 1e9
        )
        spacing, area = number_or(cells.get("s", x.EMPTY)), number_or(cells.get("A_v", x.EMPTY))
        return where(spacing > 0, area * x.round_down(x.clamp(zone, 0, self.own_depth / 4) / spacing), 0)

    @cached_property
    def at_bearing(self) -> WithSteel:
        return self._sagging_at(self._face)

    @cached_property
    def facts(self) -> Cells:
        """Cells of members/beam/girder.py. Of typed tendons nothing is known."""
        sums, system = self.at_bearing.sums, self._system
        has_typed_tendons = self._section.is_typed("A_ps") | self._section.is_typed("rho_p")
        is_known = self._steel.is_described & ~has_typed_tendons
        return {
            "T_end": where(is_known, sums.Aps_fps / 1000 / size_of("kN", system), ""),
            "A_s_end": sums.A_s / size_of("mm2", system),
            "P_end": where(is_known, self._steel.force_at_release / size_of("kN", system), ""),
            "b_end": self._web,
            "h_end": x.maximum(self.own_depth, 0),
            "A_v_end": self._stirrups,
        }
