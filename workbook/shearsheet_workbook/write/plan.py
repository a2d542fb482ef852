"""Turns a sheet's expressions into formulas for one form of workbook, and into the values they give."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from shearsheet.excel.crossing import LONGEST_TEXT_IN_TABLE
from shearsheet.expr.cells import Cell
from shearsheet.expr.formula import FormulaWriter, literal
from shearsheet.expr.nodes import Expr, in_order, node
from shearsheet.expr.records import OneCallEach, is_record, parts_of, with_whole_texts
from shearsheet.expr.rewrite import Substitution
from shearsheet.expr.rows import ROW_NUMBER, Level, levels, task_in
from shearsheet.expr.staged import Staged
from shearsheet.members.function import Function
from shearsheet.tables.files.xlsx.records import column_letters
from shearsheet_workbook.sheets.layout import HEADER, MEMBER, Block, Filled, Positions, Sheet, Slot
from shearsheet_workbook.write import placement
from shearsheet_workbook.write.branches import Branches, branches_served

THIS_ROW = "\0"  # stands for the row number in a member row's formula
LAST_TALLIED_ROW = 12000  # where the range of a whole column ends
# Where rows look each other up, a range ends soon after them: some programs read all of it for each look-up.
# Entries that lie further down are still counted, and withhold the verdict.
NEAR_THE_LAST_ROW = "\1"
_ROWS_BEYOND = 100
_HELPERS_ACROSS = 24
_STEP = "step"  # begins the key of a hidden column of intermediate results
_ITEM, _ITEMS_ACROSS = "item", 200  # the hidden columns of lists, and of the page's steps on a sheet with rows
_RANGES = ("column", "list")
_CALL = "call"  # likewise, of the results of one call
USED = Slot(MEMBER, "used")


def _expressions(sheet: Sheet) -> dict[Slot, Expr]:
    return {slot: box.content for slot, box in sheet.boxes.items() if isinstance(box.content, Expr)}


class _Graph:
    """The expressions of a sheet's member row, or those of its other rows."""

    def __init__(self, sheet: Sheet, given: Collection[Expr], *, member_row: bool) -> None:
        self.cells = {slot: expr for slot, expr in _expressions(sheet).items() if (slot.row == MEMBER) == member_row}
        self.given = given  # what it reads from the other rows
        self.results = [slot for slot in self.cells if not sheet.boxes[slot].input_key]
        self.first_cells = {expr: slot for slot, expr in reversed(self.cells.items())}
        in_arrays = (slot for block in sheet.blocks for slot in block.slots if slot in self.cells)
        self.first_cells |= {self.cells[slot]: slot for slot in in_arrays}
        self.homes = {
            expr: self.first_cells[expr] for expr in self.cells.values() if expr.op != "const" and expr not in given
        }

    def has_cell_for(self, expr: Expr) -> bool:
        return expr in self.homes or expr in self.given


def _rewrite(sheet: Sheet, substitution: Substitution) -> None:
    for box in sheet.boxes.values():
        if isinstance(box.content, Expr):
            box.content = substitution(box.content)


class Plan:
    """Adds to `sheet` the hidden helper cells that `form` needs."""

    def __init__(self, sheet: Sheet, form: str) -> None:
        self.sheet = sheet
        self.writer = FormulaWriter()
        self.keeps_calls = form != "plain"
        if not self.keeps_calls:
            _rewrite(sheet, Substitution({}, write_out_calls=True))
        else:
            self._call_once_a_row(cuts_texts=form == "xlwings")
        self.blocks = {block.first: block for block in sheet.blocks} if self.keeps_calls else {}
        self.spilled = {slot for block in self.blocks.values() for slot in block.slots if slot != block.first}
        inputs = [expr for expr in _expressions(sheet).values() if expr.op == "row_input"]
        if inputs:
            # Its own node: a step that it shared with another cell would in turn wait for it.
            self._put_hidden(*USED, node("count", inputs, data=USED.column) > 0)
        placement.add_helpers(sheet)
        self._levels = levels(_expressions(sheet).values())
        self._columns = dict.fromkeys(expr for expr in self._levels if expr.op == "column")
        self._lists = {expr: f"list{at}" for at, expr in enumerate(each for each in self._levels if each.op == "list")}
        self._task = task_in(self._levels)
        self._add_columns()
        self._add_lists()
        self._from_page = self._add_page_cells_that_rows_read()
        for member_row in (True, False):
            self._add_steps(member_row)
        self._page, self._member = self._graph(member_row=False), self._graph(member_row=True)

    def _graph(self, member_row: bool) -> _Graph:
        return _Graph(self.sheet, self._from_page if member_row else self._columns | self._lists, member_row=member_row)

    def _put_hidden(self, row: str, column: str, expr: Expr) -> Slot:
        return self.sheet.put(row, self.sheet.hidden_column(column), expr, "helper")

    def _call_once_a_row(self, *, cuts_texts: bool) -> None:
        """What a row takes from one record function stands in hidden columns, which one array formula fills."""
        level = levels(_expressions(self.sheet).values())
        _rewrite(self.sheet, OneCallEach(expr for expr in level if level[expr] > Level.PAGE))
        parts = [expr for expr in in_order(_expressions(self.sheet).values()) if expr.op == "part"]
        if cuts_texts:
            _rewrite(self.sheet, with_whole_texts(parts, LONGEST_TEXT_IN_TABLE))
        for number, record in enumerate(dict.fromkeys(part.args[0] for part in parts)):
            slots = [
                self._put_hidden(MEMBER, f"{_CALL}{number}_{place}", part)
                for place, part in enumerate(parts_of(record), 1)
            ]
            self.sheet.blocks.append(Block(slots[0], slots[-1], record, frozenset(slots)))

    def _add_columns(self) -> None:
        """Whatever is read as a range needs a cell in each row."""
        placed = _Graph(self.sheet, (), member_row=True).first_cells
        wanted = [column.args[0] for column in self._columns] + [ROW_NUMBER] * (ROW_NUMBER in self._levels)
        wanted += [expr.args[-1] for expr in self._levels if expr.op in ("in_any_row", "taken")]
        for number, expr in enumerate(expr for expr in dict.fromkeys(wanted) if expr not in placed):
            self._put_hidden(MEMBER, f"listed{number}", expr)

    def _hidden_row(self, key: str) -> str:
        """It goes under the title, since nothing may stand below a header but members."""
        if key not in self.sheet.heights:
            title, *others = self.sheet.heights.items()
            self.sheet.heights = dict([title, (key, 0), *others])
        return key

    def _put_above_the_rows(self, kind: str, number: int, expr: Expr) -> None:
        row, across = divmod(number, _ITEMS_ACROSS)
        self._put_hidden(self._hidden_row(f"{kind}{row}"), f"{_ITEM}{across}", expr)

    def _add_lists(self) -> None:
        for listed, row in self._lists.items():
            for number, expr in enumerate(listed.args):
                self._put_hidden(self._hidden_row(row), f"{_ITEM}{number}", expr)

    def _add_page_cells_that_rows_read(self) -> dict[Expr, None]:
        """What is the same in every row is calculated once, above them."""

        def is_of_page(expr: Expr) -> bool:
            return self._levels[expr] == Level.PAGE

        in_rows = _Graph(self.sheet, (), member_row=True).cells.values()
        read = dict.fromkeys(filter(is_of_page, in_order(in_rows, lambda expr: () if is_of_page(expr) else expr.args)))
        placed = self._graph(member_row=False).homes
        for number, expr in enumerate(expr for expr in read if expr.op not in _RANGES and expr not in placed):
            self._put_above_the_rows("common", number, expr)
        return read

    def _add_steps(self, member_row: bool) -> None:
        graph = self._graph(member_row)
        steps = self.writer.steps(graph.homes, graph.homes, graph.given)
        for number, step in enumerate(step for step in steps if not is_record(step)):
            if member_row and self._levels[step] == Level.FIXED:
                self._from_page[step] = None
                self._put_above_the_rows("fixed", number, step)
            elif member_row:
                self._put_hidden(MEMBER, f"{_STEP}{number}", step)
            elif MEMBER in self.sheet.heights:
                self._put_above_the_rows("steps", number, step)
            else:
                row, across = f"steps{number // _HELPERS_ACROSS}", number % _HELPERS_ACROSS
                self.sheet.heights.setdefault(row, 12)
                self._put_hidden(row, f"{_STEP}{across}", step)

    @property
    def called(self) -> list[Function]:
        return list(dict.fromkeys(expr.data.function for expr in self._levels if expr.op == "call"))

    @cached_property
    def calling(self) -> set[Slot]:
        """The cells whose own formula calls one of our functions."""
        if not self.keeps_calls:
            return set()

        def calls(graph: _Graph, slot: Slot) -> bool:
            own = graph.cells[slot]
            inline = in_order([own], lambda expr: [each for each in expr.args if not graph.has_cell_for(each)])
            return graph.homes.get(own) == slot and any(expr.op == "call" for expr in inline)

        return {slot for graph in (self._page, self._member) for slot in graph.results if calls(graph, slot)}

    def _is_blank_in_empty_rows(self, slot: Slot) -> bool:
        if slot.row != MEMBER or slot == USED:
            return False
        return self._levels[self._member.cells[slot]] != Level.NUMBERED

    def _references_across(self, positions: Positions) -> dict[Expr, str]:
        """The absolute address of each whole column, and of each page cell that rows read."""
        references = {}
        for expr in (expr for expr in self._from_page if expr.op not in _RANGES):
            row, column = positions.of(self._page.homes[expr])
            references[expr] = f"${column_letters(column)}${row}"
        counted = {expr.args[0] for expr in self._levels if expr.op == "column_entered"}
        for expr in self._columns:
            letter = column_letters(positions.columns[self._member.first_cells[expr.args[0]].column])
            last = LAST_TALLIED_ROW if expr in counted or not self.sheet.page_columns else NEAR_THE_LAST_ROW
            references[expr] = f"${letter}${positions.rows[HEADER]}:${letter}${last}"
        for expr, key in self._lists.items():
            left, right = (column_letters(positions.columns[f"{_ITEM}{at}"]) for at in (0, len(expr.args) - 1))
            references[expr] = f"${left}${positions.rows[key]}:${right}${positions.rows[key]}"
        return references

    def formulas(self, positions: Positions) -> dict[Slot, str]:
        """Each formula, with its "=". Inputs and the cells that an array spills into have none."""

        def address(slot: Slot) -> str:
            row, column = positions.of(slot)
            return f"{column_letters(column)}{THIS_ROW if slot.row == MEMBER else row}"

        formulas, across = {}, self._references_across(positions)
        guards = placement.formulas(self.sheet, positions, address)
        for graph in (self._page, self._member):
            addresses = across | {expr: address(slot) for expr, slot in graph.homes.items()}
            for slot in (slot for slot in graph.results if slot not in self.spilled):
                expr = graph.cells[slot]
                calculated = self.blocks[slot].call if slot in self.blocks else expr
                is_home = graph.homes.get(expr, slot) == slot or slot in self.blocks
                if slot in guards:
                    text = guards[slot]
                elif expr in graph.given or not is_home:
                    text = addresses[expr]
                elif expr is ROW_NUMBER:
                    letter = column_letters(positions.columns[USED.column])
                    text = f"COUNTA({letter}${positions.rows[HEADER]}:{address(USED)})"
                else:
                    text = self.writer.write(calculated, addresses.get)
                if self._is_blank_in_empty_rows(slot):
                    needed = self._when_needed(calculated, addresses, address(USED))
                    text = f"IF({needed},{text},{self._in_one_thread(literal(''))})"
                elif slot.row == MEMBER:
                    text = self._in_one_thread(text)
                formulas[slot] = f"={text}"
        return formulas

    @cached_property
    def _planned_formulas(self) -> dict[Slot, str]:
        return self.formulas(Positions.planned(self.sheet))

    def formulas_for(self, members: int) -> dict[Slot, str]:
        """Of a sheet that is written with this many member rows."""
        last = str(len(self.sheet.heights) + members + _ROWS_BEYOND)
        return {slot: formula.replace(NEAR_THE_LAST_ROW, last) for slot, formula in self._planned_formulas.items()}

    def _in_one_thread(self, text: str) -> str:
        """The same formula, with a call that is never reached and that keeps LibreOffice from threading it.

        LibreOffice 7.4 calculates neighbouring columns together. Where one reads the other through a total or a
        look-up, it then keeps stale numbers or crashes. It threads no formula that holds TEXT.
        """
        return text if self.keeps_calls else f"IF(1,{text},TEXT(0,0))"

    @cached_property
    def _branches(self) -> dict[Expr, Branches]:
        results = (expr for slot, expr in self._member.cells.items() if not slot.column.startswith((_STEP, _CALL)))
        return branches_served(results, self._member.has_cell_for)

    def _when_needed(self, expr: Expr, addresses: Mapping[Expr, str], is_used: str) -> str:
        """The test for whether a member row has any use for this cell."""
        if self._task is not None and self._levels[expr] == Level.TAKEN:
            is_used = f'{addresses[self._task]}<>""'
        if expr not in self._branches:
            return is_used
        selector, numbers = self._branches[expr]
        tests = [f"{addresses[selector]}={number}" for number in sorted(numbers)]
        is_chosen = f"OR({','.join(tests)})" if len(tests) > 1 else tests[0]
        # A selector of the row's own is blank in an empty row.
        return is_chosen if self._levels[selector] == Level.ROW else f"AND({is_used},{is_chosen})"

    @cached_property
    def _staged(self) -> Staged:
        return Staged(*([graph.cells[slot] for slot in graph.results] for graph in (self._page, self._member)))

    def values(
        self, inputs: Mapping[str, Any], members: Sequence[Mapping[str, Any]] = (), bare: Collection[int] = ()
    ) -> tuple[dict[Slot, Cell], list[dict[Slot, Cell]]]:
        """The results above the member rows, and those of each row. `bare` is as for `Staged.evaluate`."""
        page, rows = self._staged.evaluate(inputs, members, bare)
        results = [dict(zip(self._member.results, row, strict=True)) for row in rows]
        for row in results:
            row[USED] = row[USED] is True
        return dict(zip(self._page.results, page, strict=True)), results

    @cached_property
    def _visible(self) -> tuple[list[list[Slot]], Staged]:
        graphs = (self._page, self._member)
        slots = [[slot for slot in graph.results if self.sheet.widths[slot.column]] for graph in graphs]
        return slots, Staged(*([graph.cells[slot] for slot in own] for graph, own in zip(graphs, slots, strict=True)))

    def visible_values(self, filled: Filled) -> tuple[dict[Slot, Cell], list[dict[Slot, Cell]]]:
        """As `values`, without the hidden columns, which are most of a long sheet."""
        slots, staged = self._visible
        page, rows = staged.evaluate(self.sheet.defaults | filled.inputs, filled.members, filled.bare)
        return dict(zip(slots[0], page, strict=True)), [dict(zip(slots[1], row, strict=True)) for row in rows]
