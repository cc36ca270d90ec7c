"""Writes a kernel so that several of its work-items go through it in step, and so share their loads.

Control flow that is the same for all copies is kept once. Where it may differ, the copies test whether they agree, and
otherwise run one after another. No operation of any one work-item changes its order.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import count, product

from cltune.analysis.builtins import BARRIERS
from cltune.analysis.flat import LOOPS, Edit, name_called
from cltune.analysis.flow import Flow
from cltune.analysis.libclang import EXPRESSIONS, Kind, api
from cltune.analysis.memory import is_repeatable, sums_in_memory
from cltune.analysis.program import Node
from cltune.analysis.unrolling import unrolled_nodes
from cltune.analysis.uses import Uses, jumps_out_of
from cltune.model.wrapper import MOST_COPIED_NODES
from cltune.wrappers.copies import NO_AXES, Axes, Copies, Varying
from cltune.wrappers.ids import AGAIN, ID_FUNCTIONS, Copy, InStep, Layout

_OTHER_DIRECTIVE = re.compile(r"^#(?!pragma\s+(unroll|nounroll|clang\s+loop)\b)", re.MULTILINE)
# By choice: nested choices repeat their code, and a longer text takes a driver too long to build.
_MOST_CHARACTERS = 400_000
# By choice: this is room for four copies of a 7x7 stencil, and keeps the build short.
_MOST_UNROLLED_NODES = 16_000


class NotInterleavableError(Exception):
    """The message is the cause."""


class _DivergenceError(Exception):
    """Only some copies may take a jump, so a statement round it must run one after another."""


def interleaved(flow: Flow, layout: Layout, carriers: Collection[str], start: str) -> InStep:
    """`carriers` are the helpers that take a work-item's ids. `start` begins the definition of an inlined function."""
    program, kernel = _Program(flow, layout, carriers, start), flow.kernel
    uses, root = program.uses, kernel.nodes[0]
    if cause := program.why_not_followed(kernel.name):
        raise NotInterleavableError(cause)
    if len(kernel.nodes) * len(program.copies.all) > MOST_COPIED_NODES:
        raise NotInterleavableError("its copies would be too long")
    if ID_FUNCTIONS & kernel.bodies.keys():
        raise NotInterleavableError("it defines an id function of its own")
    changed = uses.changed_in([root])
    if layout.keeps_groups and any(each.type.is_array and uses.variables[each] in changed for each in root.children):
        raise NotInterleavableError("it changes a parameter that is written as an array")
    parameters = program.parameters(root, [NO_AXES] * len(kernel.parameters))
    body = _Function(program, may_restart=not layout.keeps_groups).block(root.children[-1].children, Kind.RETURN)
    definitions = "\n".join(program.definitions)
    if len(definitions) + len(body) > _MOST_CHARACTERS:
        raise NotInterleavableError("its copies would be too long")
    may_overlap = uses.has_loop([root]) and is_repeatable(flow, program.distinct)
    return InStep(definitions, [(place, text) for place, _, text in parameters], body, may_overlap)


def _type_of(value: Node) -> str:
    """As a private variable would have it."""
    spelling = api().getTypeSpelling(api().getCursorType(value.cursor))
    return re.sub(r"\b(__private|const)$" if value.type.is_address else r"\b(__private|__global|const)\b", "", spelling)


class _Program:
    """What the functions of one interleaved kernel have in common."""

    def __init__(self, flow: Flow, layout: Layout, carriers: Collection[str], start: str) -> None:
        self.flow, self.kernel, self.layout, self._start = flow, flow.kernel, layout, start
        self.uses = Uses(flow.kernel)
        self.copies = Copies(self.uses, layout, carriers)
        names = [api().getCursorSpelling(each) for each in flow.kernel.parameters]
        self.distinct = set() if layout.keeps_groups else set(map(names.index, layout.specialisation.restrict))
        """The places of the parameters whose memory no other reaches, and which no barrier lets work-items share."""
        self.definitions: list[str] = []
        """What goes at program scope."""
        self._helpers: dict[object, tuple[str, list[tuple[int, Copy, str]]]] = {}
        self._numbers = count()

    def new_name(self, word: str) -> str:
        return f"cltune_{word}{next(self._numbers)}"

    def why_not_followed(self, function: str) -> str | None:
        root, *nodes = self.kernel.bodies[function].nodes
        if any(not node.parent for node in nodes):
            return f"{function} is overloaded"
        if any(node.kind in (Kind.GOTO, Kind.LABEL) for node in nodes):
            return "it uses goto"
        if any(any(jumps_out_of(node)) for node in nodes if node.kind == Kind.STATEMENT_EXPRESSION):
            return "it jumps out of an expression"
        return "it has a directive inside a function" if _OTHER_DIRECTIVE.search(self.kernel.text_of(root)) else None

    def parameters(self, root: Node, axes: Sequence[Axes]) -> list[tuple[int, Copy, str]]:
        """Gives the place, the copy and the declaration of each, and notes along which axes their values vary."""
        copies, changed, found = self.copies, self.uses.changed_in([root]) | self.uses.exposed, []
        for place, node in enumerate(each for each in root.children if each.kind == Kind.PARAMETER):
            variable = self.uses.variables[node]
            copies.varying[variable] = axes[place]
            if not api().getCursorSpelling(node.cursor):
                continue
            for copy in copies.all if variable in changed else copies.distinct(axes[place]):
                text = copies.spelt(node, copy)
                if self.layout.keeps_groups:  # Copies then read what other copies wrote.
                    text = re.sub(r"\b(__)?restrict(__)?\b", "", text)
                found.append((place, copy, text))
        return found

    def call_in_step(self, call: Node, result: str) -> str:
        """Declares a variable for each copy's result, and calls an interleaved form of the helper."""
        copies, arguments = self.copies, call.children[1:]
        returned = _type_of(call)
        results = [] if call.type.spelling == "void" else [result + copies.suffix(copy) for copy in copies.all]
        key = name_called(call), tuple(map(copies.axes_of, arguments))
        if key not in self._helpers:
            self._helpers[key] = self._define(*key, returned if results else None)
        name, parameters = self._helpers[key]
        passed = [copies.spelt(arguments[place], copy) for place, copy, _ in parameters]
        passed = [*self.layout.all_contexts, *(f"&{each}" for each in results), *passed]
        return "".join(f"{returned} {each}; " for each in results) + f"{name}({', '.join(passed)});"

    def _define(
        self, helper: str, axes: Sequence[Axes], returned: str | None
    ) -> tuple[str, list[tuple[int, Copy, str]]]:
        copies, root, name = self.copies, self.kernel.bodies[helper].nodes[0], self.new_name(f"{helper}_in_step")
        outside, copies.varying = copies.varying, {}
        parameters = self.parameters(root, axes)
        body = _Function(self, has_result=bool(returned)).block([root.children[-1]], Kind.RETURN)
        copies.varying = outside
        declared = [f"cltune_long {each}" for each in self.layout.all_contexts]
        declared += [f"{returned} *cltune_result{copies.suffix(copy)}" for copy in copies.all if returned]
        declared += [text for _, _, text in parameters]
        self.definitions.append(f"{self._start} void {name}({', '.join(declared)}) {{\n{body}\n}}")
        return name, parameters


class _Function:
    """Writes one function's statements.

    `ending` is the kind of jump that leads to the end of the statement at hand, if nothing follows that statement in
    its function or in its loop's body. Only such a jump can be taken by some copies and not by others.
    """

    def __init__(self, program: _Program, may_restart: bool = False, has_result: bool = False) -> None:
        self._program, self._uses, self._copies, self._kernel = program, program.uses, program.copies, program.kernel
        self._has_result = has_result
        self._may_restart = may_restart
        """Nothing has been written or looped over yet, so copies that disagree can start again one after another."""
        self._has_written = not may_restart
        """Memory may have been written, so it is too late to start again. That always holds inside a loop."""
        self._at_jumps: list[Varying] = []

    def block(self, statements: Sequence[Node], ending: Kind | None) -> str:
        lines = []
        for place, statement in enumerate(statements):
            rest, before = statements[place + 1 :], dict(self._copies.varying)
            try:
                lines.append(self._statement(statement, None if rest else ending))
            except _DivergenceError:
                if not (rest and ending):
                    raise
                self._copies.varying = before
                lines.append(self._with_early_ends(statement, rest, ending))
                break
        return "\n".join(["{", *lines, "}"])

    def _statement(self, node: Node, ending: Kind | None) -> str:
        if node.kind == Kind.COMPOUND:
            return self.block(node.children, ending)
        if node.kind == Kind.IF:
            return self._choice(node, ending)
        if node.kind in LOOPS or (node.kind == Kind.ATTRIBUTED and node.children[-1].kind in LOOPS):
            had_written, self._has_written = self._has_written, True
            loop = self._loop(node, ending)
            self._has_written = had_written or self._uses.writes_memory(node)
            return loop + self._restart_on_nans(node)
        if node.kind in (Kind.BREAK, Kind.CONTINUE):
            self._at_jumps.append(dict(self._copies.varying))
            return f"{self._kernel.text_of(node)};"
        if node.kind == Kind.RETURN:
            target = "*cltune_result{} = " if self._has_result else ""
            return "".join(self._simple(value, target) for value in node.children) + "return;"
        if node.kind == Kind.DECLARATIONS:
            return self._declarations(node)
        if node.kind in EXPRESSIONS:
            return self._simple(node)
        return "" if node.kind == Kind.EMPTY else self._one_after_another([node], ending)

    def _declarations(self, node: Node) -> str:
        """What is not private is declared once."""
        spaces = {each.type.space for each in node.children if each.kind == Kind.VARIABLE}
        if spaces == {"private"}:
            return self._simple(node)
        if "private" in spaces:
            raise NotInterleavableError("it declares private and other variables together")
        text = self._copies.spelt(node, self._copies.all[0])
        if spaces != {"constant"}:
            return text
        # An inlined function cannot have such a variable.
        self._program.definitions += [text] if text not in self._program.definitions else []
        return ""

    def _simple(self, node: Node, target: str = "") -> str:
        """Writes an expression or a declaration once for each copy. `target` takes a copy's suffix, and goes first."""
        copies, own = self._copies, self._uses.changed_in([node])
        if name_called(node.bare) in BARRIERS and not self._uses.has_effects(node):
            return f"{copies.spelt(node, copies.all[0])};"
        results = {call: self._program.new_name("result") + "_" for call in self._calls_to_interleave(node)}
        if not results:
            self._require_no_barrier([node])
        lines = [self._program.call_in_step(call, result) for call, result in results.items()]
        for copy in copies.all:
            suffix = copies.suffix(copy)
            replaced = {
                call: [
                    Edit(*self._kernel.span_of(call), "(void)0" if call.type.spelling == "void" else result + suffix)
                ]
                for call, result in results.items()
            }
            text = copies.spelt(node, copy, own, replaced)
            lines.append(f"{target.format(suffix)}({text});" if target else f"{text.rstrip(';')};")
        self._note_values(node)
        self._has_written |= self._uses.writes_memory(node)
        self._may_restart &= not (results or self._has_written)
        return "\n".join(lines)

    def _calls_to_interleave(self, statement: Node) -> list[Node]:
        """Gives a call that has a loop or a barrier, if it can be made before the rest of the statement."""
        uses, found = self._uses, []
        is_single = statement.kind == Kind.DECLARATIONS and len(statement.children) == 1
        value = statement.children[0].children[-1:] if is_single else [statement]
        if statement.kind == Kind.COMPOUND_ASSIGNMENT or (statement.kind == Kind.BINARY and statement.operator == "="):
            value = statement.children
        for part in value:
            for call in part.within():
                name = name_called(call)
                if name in self._kernel.bodies and (uses.has_loop([call]) or uses.has_barrier([call])):
                    found.append(call)
        if len(found) != 1 or self._program.why_not_followed(name_called(found[0])):
            return []
        (call,) = found
        is_plain = all(
            above.kind not in (Kind.SIZE_OF, Kind.STATEMENT_EXPRESSION) and not self._kernel.arms_of(above)[1]
            for above in call.ancestors()
            if above in set(statement.within())
        )
        is_whole = call is value[-1].bare
        others = [*call.children[1:], *(value[:-1] if is_whole else value)]
        is_ordered = any(map(uses.has_effects, others)) or (uses.has_barrier([call]) and not is_whole)
        return found if is_plain and not is_ordered else []

    def _note_values(self, node: Node) -> None:
        copies = self._copies
        if node.kind == Kind.DECLARATIONS or (node.kind == Kind.BINARY and node.operator == ","):
            for part in node.children:
                self._note_values(part)
            return
        is_whole = node.kind == Kind.BINARY and node.operator == "=" and node.children[0].kind == Kind.REFERENCE
        replaced = self._uses.assigned.get(node) if is_whole else self._uses.variables.get(node)
        axes = copies.axes_of(node.children[1] if is_whole else node)
        if replaced is not None and (is_whole or node.kind == Kind.VARIABLE):
            copies.varying[replaced] = NO_AXES
        copies.spread(self._uses.changed_in([node]), axes)

    def _for_all(self, expression: Node) -> str:
        """Has the effects of every copy, and the value of the last."""
        copies, own = self._copies, self._uses.changed_in([expression])
        self._require_no_barrier([expression])
        self._has_written |= self._uses.writes_memory(expression)
        self._may_restart &= not self._has_written
        evaluated = copies.all if self._uses.has_effects(expression) else copies.all[:1]
        return ", ".join(copies.spelt(expression, copy, own) for copy in evaluated)

    def _agreeing(self, test: Node, operator: str) -> str:
        """With `&` it holds if the test does for all copies, and with `|` if it does for any."""
        self._require_no_barrier([test])
        tested = self._copies.distinct(self._copies.axes_of(test))
        return f" {operator} ".join(f"!!({self._copies.spelt(test, copy)})" for copy in tested)

    def _choice(self, node: Node, ending: Kind | None) -> str:
        copies, (test, *arms) = self._copies, node.children
        if not copies.axes_of(test):
            head = f"if ({self._for_all(test)})"
            return f"{head} {' else '.join(self._arms(arms, ending))}"
        has_loop = self._uses.has_loop(arms)
        is_bounds_test = self._may_restart and (has_loop or ending or any(jumps_out_of(node)))
        if self._uses.has_effects(test) or not (is_bounds_test or has_loop):
            return self._one_after_another([node], ending)
        for_all, for_any, before = self._agreeing(test, "&"), self._agreeing(test, "|"), dict(copies.varying)
        mixed = f"*{AGAIN} = 1; return;" if is_bounds_test else self._one_after_another([node], ending)
        after_mixed, copies.varying = copies.varying, before
        then, *otherwise = self._arms(arms, ending)
        copies.join(after_mixed)
        return f"if ({for_all}) {then} else if ({for_any}) {{\n{mixed}\n}}" + "".join(f" else {x}" for x in otherwise)

    def _arms(self, arms: Sequence[Node], ending: Kind | None) -> list[str]:
        copies, texts = self._copies, []
        before = copies.varying
        outcomes = [before] if len(arms) == 1 else []
        for arm in arms:
            copies.varying = dict(before)
            texts.append(self.block([arm], ending))
            outcomes.append(copies.varying)
        copies.join(*outcomes[:-1])
        return texts

    def _loop(self, node: Node, ending: Kind | None) -> str:
        copies, loop = self._copies, node.children[-1] if node.kind == Kind.ATTRIBUTED else node
        start, test, _, _ = self._kernel.loop_parts(loop)
        before, held, self._may_restart = dict(copies.varying), copies.held, False
        sums = sums_in_memory(self._program.flow, self._uses, loop, self._program.distinct)
        names = {self._program.new_name("sum"): accesses for accesses in sums if accesses[0] not in held}
        try:
            opening = self._simple(start) if start else ""
            is_entered = self._agreeing(test, "&") if test and names else ""
            loads, stores = self._moves(names)
            copies.held = held | {access: name for name, accesses in names.items() for access in accesses}
            hint = self._kernel.text[node.span[0] : loop.span[0]].decode() or self._unrolling_hint(loop)
            turns = hint + self._turns_in_step(loop)
        except _DivergenceError:
            copies.varying, copies.held = before, held
            return self._one_after_another([node], ending)
        copies.held = held
        if names:
            turns = f"if ({is_entered}) {{\n{loads}\n{turns}\n{stores}}}"
        remaining = self._remaining_turns(loop) if test and copies.axes_of(test) else ""
        return f"{{\n{opening}\n{turns}\n{remaining}}}"

    def _unrolling_hint(self, loop: Node) -> str:
        """The copies of a stencil make the same loads in different turns, which shows only once its loops are unrolled.

        NVIDIA's compiler unrolls such a nest for one work-item, but finds it too long for several.
        """
        layout = self._program.layout
        if layout.is_cpu or layout.keeps_groups or not self._uses.has_loop(loop.children):
            return ""
        is_short = unrolled_nodes(self._uses, loop) * len(self._copies.all) <= _MOST_UNROLLED_NODES
        return "#pragma unroll\n" if is_short else ""

    def _restart_on_nans(self, loop: Node) -> str:
        """Where two NaNs meet, a CPU passes on its first operand, and compilers swap those in interleaved code.

        So copies whose loop ends with a NaN start again one after another, in code that is like the kernel's own.
        """
        if self._has_written or not self._program.layout.is_cpu:
            return ""
        tests = [
            f"any({name} != {name})" if variable.type.width > 1 else f"({name} != {name})"
            for variable in self._uses.floats_carried_by(loop)
            for name in dict.fromkeys(self._copies.spelt(variable, copy) for copy in self._copies.all)
        ]
        return f"\nif ({' | '.join(tests)}) {{ *{AGAIN} = 1; return; }}" if tests else ""

    def _moves(self, sums: Mapping[str, Sequence[Node]]) -> tuple[str, str]:
        """Gives the statements that load these places into variables of these names, and those that store them."""
        loads, stores = "", ""
        for (name, (access, *_)), copy in product(sums.items(), self._copies.all):
            variable, place = name + self._copies.suffix(copy), self._copies.spelt(access, copy)
            loads += f"{_type_of(access)} {variable} = {place};\n"
            stores += f"{place} = {variable};\n"
        return loads, stores

    def _turns_in_step(self, loop: Node) -> str:
        """Copies whose tests may differ stay in step for as long as all go on.

        A turn may make a variable differ, and that may change the next turn. So it is written again until none does.
        """
        copies, (_, test, step, body) = self._copies, self._kernel.loop_parts(loop)
        while True:
            if test:
                copies.spread(self._uses.changed_in([test]), copies.axes_of(test))
            differs = test and copies.axes_of(test)
            if differs and not self._can_be_resumed(loop):
                raise _DivergenceError
            at_entry, jumps = dict(copies.varying), len(self._at_jumps)
            condition = "" if not test else self._agreeing(test, "&") if differs else self._for_all(test)
            inner = self.block([body], Kind.CONTINUE)
            copies.join(*self._at_jumps[jumps:])
            at_step, stepping = dict(copies.varying), ""
            if step:
                stepping = self._for_all(step)
                self._note_values(step)
            copies.join(at_entry, at_step)
            if all(copies.varying[variable] == axes for variable, axes in at_entry.items()):
                break
        return (
            f"do {inner} while ({condition});" if loop.kind == Kind.DO else f"for (; {condition}; {stepping}) {inner}"
        )

    def _can_be_resumed(self, loop: Node) -> bool:
        """One that fills local memory is left out, since its copies share nothing."""
        _, test, _, body = self._kernel.loop_parts(loop)
        is_left_early = any(jump.kind != Kind.CONTINUE for jump in jumps_out_of(body))
        fills_local = any(node.kind == Kind.BINARY and node.children[0].type.space == "local" for node in body.within())
        return not (loop.kind == Kind.DO or is_left_early or fills_local or (test and self._uses.has_effects(test)))

    def _remaining_turns(self, loop: Node) -> str:
        """Once one copy has left a loop, each of the others goes on alone."""
        copies, (_, test, step, body) = self._copies, self._kernel.loop_parts(loop)
        parts = [part for part in (test, step, body) if part]
        self._require_no_barrier(parts)
        own, lines = self._uses.changed_in(parts), []
        for copy in copies.all:
            tested, stepped, done = (copies.spelt(part, copy, own) if part else "" for part in (test, step, body))
            lines.append(f"#pragma unroll 1\nfor (; {tested}; {stepped}) {{\n{done};\n}}\n")
        copies.spread(own, copies.axes_of(*parts))
        return "".join(lines)

    def _with_early_ends(self, statement: Node, rest: Sequence[Node], ending: Kind) -> str:
        """Some copies may end in this statement. The rest is in step if none did."""
        copies = self._copies
        if not self._uses.has_loop(rest):
            return self._one_after_another([statement, *rest], ending)
        name = self._program.new_name("goes_on")
        flags = [f"{name}_{copies.suffix(copy)}" for copy in copies.all]
        first = self._each_alone([statement], ending, [f"{flag} = 1;" for flag in flags])
        before = dict(copies.varying)
        alone = self._each_alone(rest, ending, [""] * len(flags))
        after_alone, copies.varying = copies.varying, before
        together = self.block(rest, ending)
        copies.join(after_alone)
        # The copies that ended here kept their values, and the others may have changed theirs.
        copies.spread(self._uses.changed_in(rest), copies.axes_of(statement))
        declared = f"int {', '.join(f'{flag} = 0' for flag in flags)};"
        guarded = (f"if ({flag}) {text}" for flag, text in zip(flags, alone, strict=True))
        return "\n".join([declared, *first, f"if ({' & '.join(flags)}) {together} else {{", *guarded, "}"])

    def _one_after_another(self, statements: Sequence[Node], ending: Kind | None) -> str:
        return "\n".join(self._each_alone(statements, ending, [""] * len(self._copies.all)))

    def _each_alone(self, statements: Sequence[Node], ending: Kind | None, afterwards: Sequence[str]) -> list[str]:
        """Gives a block for each copy. Its part of `afterwards` runs unless it jumped."""
        self._require_no_barrier(statements)
        copies, own, blocks = self._copies, self._uses.changed_in(statements), []
        jumps = [jump for statement in statements for jump in jumps_out_of(statement)]
        if any(jump.kind != ending for jump in jumps):
            raise _DivergenceError
        for copy, last in zip(copies.all, afterwards, strict=True):
            label = self._program.new_name("end")
            replaced = {jump: self._as_goto(jump, copy, label) for jump in jumps}
            texts = (f"{copies.spelt(statement, copy, own, replaced)};" for statement in statements)
            blocks.append("\n".join(["{", *texts, last + (f" {label}:; }}" if jumps else "}")]))
        copies.spread(own, copies.axes_of(*statements))
        self._has_written |= any(map(self._uses.writes_memory, statements))
        self._may_restart &= not (self._uses.has_loop(statements) or self._has_written)
        return blocks

    def _as_goto(self, jump: Node, copy: Copy, label: str) -> list[Edit]:
        start, end = self._kernel.span_of(jump)
        if not jump.children:
            return [Edit(start, end, f"goto {label}")]
        target = f"*cltune_result{self._copies.suffix(copy)} = " if self._has_result else ""
        return [
            Edit(start, start + len("return"), f"do {{ {target}("),
            Edit(end, end, f"); goto {label}; }} while (0)"),
        ]

    def _require_no_barrier(self, pieces: Sequence[Node]) -> None:
        if self._program.layout.keeps_groups and self._uses.has_barrier(pieces):
            raise NotInterleavableError("its work-items are not sure to reach a barrier together")
