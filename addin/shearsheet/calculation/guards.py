"""What can be wrong with the cell that holds an input, and the words for it."""

from shearsheet.calculation.inputs import Argument, Input, allowed
from shearsheet.calculation.units import RATIO, Units
from shearsheet.expr import nodes as x
from shearsheet.expr.nodes import Expr, join, where

# The worst state over all of a function's arguments decides its error value.
FINE, IMPOSSIBLE, UNREADABLE, ERROR = 1, 2, 3, 4


def _is_known_choice(argument: Argument, cell: Expr) -> Expr:
    accepted = [*argument.input.choices, *([] if argument.required else [""])]
    return x.any_of(x.key(cell) == choice.upper() for choice in accepted)


def _is_outside(item: Input, cell: Expr, units: Units) -> Expr:
    value = units.entering(x.number(cell), item.unit)
    outside = (value < item.low) | (value > item.high)
    return outside & (value != 0) if item.zero else outside


def _limits(item: Input, units: Units) -> Expr:
    advice = ": enter ksi, not psi" if item.unit == "MPa" else ""
    if item.unit == RATIO:  # shown as typed too, because 2 where 2 % was meant is the slip to see
        return x.lift(f"{item.low:g} to {item.high:g} ({allowed(item)})")
    return units.either(allowed(item), allowed(item, "us") + advice)


def state(argument: Argument, cell: Expr, units: Units) -> Expr:
    """FINE, IMPOSSIBLE, UNREADABLE or ERROR."""
    item = argument.input
    if item.is_text:
        return where(x.is_error(cell), ERROR, FINE)
    if item.choices:
        return where(x.is_error(cell), ERROR, where(_is_known_choice(argument, cell), FINE, UNREADABLE))
    as_number = where(x.is_logical(cell), UNREADABLE, where(_is_outside(item, cell, units), IMPOSSIBLE, FINE))
    as_other = UNREADABLE if argument.required else where(x.is_blank(cell), FINE, UNREADABLE)
    return where(x.is_number(cell), as_number, where(x.is_error(cell), ERROR, as_other))


def fault(argument: Argument, cell: Expr, units: Units) -> Expr:
    """A sentence for the cell's state, or nothing if it is FINE."""
    item, name = argument.input, argument.name
    if item.is_number:
        impossible = join(f"{name} = ", x.show(x.number(cell)), " is outside ", _limits(item, units), ". ")
        unreadable = f"{name} is {'blank or ' * argument.required}not a number. "
    else:
        impossible = x.EMPTY
        unreadable = f"{name} must be one of {allowed(item)}. "
    return x.choose(state(argument, cell, units), ["", impossible, unreadable, f"{name} is an error value. "])


def is_impossible(item: Input, cell: Expr, units: Units) -> Expr:
    """Whether the cell of a number holds anything but a possible one, or nothing."""
    # LibreOffice counts TRUE as a number.
    return where(x.is_number(cell), x.is_logical(cell) | _is_outside(item, cell, units), ~x.is_blank(cell))


def brief_fault(argument: Argument, cell: Expr, units: Units) -> Expr:
    """As `fault` for an optional input, in one short formula. Every row of a schedule holds one for each input."""
    item, name = argument.input, argument.name
    if item.is_text:
        return where(x.is_error(cell), f"{name} is an error value. ", "")
    if item.choices:
        return where(_is_known_choice(argument, cell), "", f"{name} must be one of {allowed(item)}. ")
    return where(is_impossible(item, cell, units), join(f"{name} must be a number: ", _limits(item, units), ". "), "")
