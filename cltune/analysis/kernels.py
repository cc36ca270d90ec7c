"""The verdict on a kernel, from the effects of every function that it reaches."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from cltune.analysis.atomics import Update, why_mixed
from cltune.analysis.compiler import Compiler, NotUnderstoodError, ProbeError
from cltune.analysis.effects import edits_struct_parameter, effects, shares_only_across_barriers
from cltune.analysis.flat import FlatKernel
from cltune.analysis.flow import Flow
from cltune.analysis.libclang import Kind, api
from cltune.analysis.pointers import STORED
from cltune.analysis.program import Body, ParsedProgram
from cltune.analysis.roles import numbers_among, roles_of
from cltune.analysis.text import bare, scan, spliced, tokens
from cltune.model.macros import defined_numbers
from cltune.model.reason import Code, Reason
from cltune.model.source import Source
from cltune.model.template import with_numbers_replaced
from cltune.model.verdict import KernelClass, Verdict

_SKIPS = (Code.SIDE_EFFECT, Code.PROGRAM_VARIABLE, Code.FOREIGN_POINTER)
_PINS = (Code.SHARES_IN_GROUP, Code.INLINE_ASSEMBLY, Code.ORDER_DEPENDENT, Code.UNKNOWN_CALL, Code.NOT_UNDERSTOOD)
_SHARED_STRUCT = Reason(Code.SHARES_IN_GROUP, "a struct parameter as a variable, which this driver shares in a group")
_PROGRAMS_KEPT = 16
# By choice: each costs a parse.
_NUMBERS_TRIED = 32


def analyse(source: Source, kernel: str, compiler: Compiler) -> Verdict:
    """Never raises for bad source."""
    try:
        return _analysis_of(source, compiler).verdict(kernel, compiler)
    except NotUnderstoodError as doubt:
        return Verdict.pinned(Reason(Code.NOT_UNDERSTOOD, str(doubt)))


def flow_of(source: Source, kernel: str, compiler: Compiler) -> Flow:
    """The kernel's own code, with the origins of its values. Raises NotUnderstoodError."""
    return _analysis_of(source, compiler).flow(kernel, compiler)


def with_roles(verdict: Verdict, source: Source, kernel: str, compiler: Compiler) -> Verdict:
    """Adds what the kernel does with its arguments. That takes longer, and only a kernel that is tried needs it."""
    with suppress(NotUnderstoodError):
        return replace(verdict, roles=roles_of(flow_of(source, kernel, compiler)))
    return verdict


def numbers_read(source: Source, kernel: str, compiler: Compiler) -> tuple[tuple[str, int], ...]:
    """The macros that are whole numbers, and that a kernel reads itself, in a helper or through another macro."""
    macros, waiting = scan(map(spliced, source.texts)).macros, _analysis_of(source, compiler).words_of(kernel, compiler)
    read = set()
    while waiting:
        read.add(word := waiting.pop())
        waiting |= {each for macro in macros.get(word, ()) for each in macro.body} - read
    return tuple(pair for pair in defined_numbers(source).items() if pair[0] in read)


def numbers_sizing_memory(source: Source, kernel: str, compiler: Compiler) -> set[int]:
    """The places of the template's numbers that change how much private memory it needs. A CPU has that on a stack."""
    needed, numbers = analyse(source, kernel, compiler).private_bytes, with_numbers_replaced(source, lambda _: b"")[1]

    def changes_it(place: int) -> bool:
        grown, _ = with_numbers_replaced(source, lambda at: b"%d" % (numbers[at] + (at == place) * (numbers[at] + 64)))
        return analyse(grown, kernel, compiler).private_bytes != needed

    return {place for place in range(len(numbers)) if needed and (len(numbers) > _NUMBERS_TRIED or changes_it(place))}


class _Summary:
    """The first reason of each code, and two kinds of update at most, so that merging takes constant time."""

    def __init__(self, found: Iterable[Reason | Update]) -> None:
        self.reasons: dict[Code, Reason] = {}
        self.updates: list[Update] = []
        self.add(found)

    def __iter__(self) -> Iterator[Reason | Update]:
        return iter([*self.reasons.values(), *self.updates])

    def add(self, found: Iterable[Reason | Update]) -> None:
        for effect in found:
            if isinstance(effect, Reason):
                self.reasons.setdefault(effect.code, effect)
            elif len(self.updates) < 2 and effect not in self.updates:
                self.updates.append(effect)
        if len(self.updates) == 2:
            self.reasons.setdefault(Code.ORDER_DEPENDENT, why_mixed(*self.updates))

    def verdict(self) -> Verdict:
        pins, skips = (next(filter(None, map(self.reasons.get, codes)), None) for codes in (_PINS, _SKIPS))
        indexes = self.reasons.get(Code.GROUP_INDEXED)
        kernel_class = KernelClass.PINNED if pins else KernelClass.GROUP_INDEXED if indexes else KernelClass.FREE
        shares = Code.SHARES_IN_GROUP in self.reasons
        return Verdict(kernel_class, pins or indexes, skips, self.reasons.get(Code.READS_RANGE), shares_in_group=shares)


class _Analysis:
    """One program. It is parsed once, and each function is read once, when a kernel first reaches it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._bodies: dict[str, Body] = {}
        self._program: ParsedProgram | str | None = None
        self._summaries: dict[str, _Summary] = {}
        self._flows: dict[str, Flow] = {}

    def verdict(self, kernel: str, compiler: Compiler) -> Verdict:
        program = self._parsed(compiler)
        if kernel not in program.functions or not program.functions[kernel].definitions:
            raise NotUnderstoodError(f"its source shows no kernel named {kernel}")
        summary, parameters = _Summary(self._summary(program, kernel)), program.parameters(kernel)
        types = [each.pointee or each for each in map(program.type_of, parameters)]
        if any(each.holds_pointer for each in types):
            summary.add([STORED])
        body, *helpers = self._reached(kernel)
        shares_struct = compiler.shares_struct_parameters and edits_struct_parameter(body)
        if shares_struct:
            summary.add([_SHARED_STRUCT])
        only_shares = summary.reasons.keys() & _PINS == {Code.SHARES_IN_GROUP} and not shares_struct
        functions = {kernel, *(helper for each in (body, *helpers) for helper in each.helpers)}
        is_plain = (shares_only_across_barriers(program, name, self._bodies[name]) for name in functions)
        variables = [node.type for each in (body, *helpers) for node in each.nodes if node.kind == Kind.VARIABLE]
        shared = [
            each.size // int(each.element[1:] or 1) for each in variables if each.space == "local" and each.is_array
        ]
        numbers = numbers_among(parameters, program)
        return replace(
            summary.verdict(),
            names=tuple(map(api().getCursorSpelling, parameters)),
            local_parameters=frozenset(place for place, each in enumerate(types) if each.space == "local"),
            whole_numbers=tuple(each for each in numbers if each.is_whole and each.name.isidentifier()),
            private_bytes=sum(each.size for each in variables if each.space in ("", "private")),
            local_elements=min(shared, default=None),
            keeps_groups=only_shares and all(is_plain),
        )

    def flow(self, kernel: str, compiler: Compiler) -> Flow:
        if kernel not in self._flows:
            self._flows[kernel] = Flow(FlatKernel(self._source, self._parsed(compiler), kernel, compiler))
        return self._flows[kernel]

    def words_of(self, kernel: str, compiler: Compiler) -> set[str]:
        """Those in the text of a kernel that has had its verdict, and of its helpers."""
        functions = {kernel, *(helper for body in self._reached(kernel) for helper in body.helpers)}
        return {word for name in functions for word in tokens(bare(spliced(self._parsed(compiler).text_of(name))))}

    def _reached(self, kernel: str) -> list[Body]:
        names, seen = [kernel], {kernel}
        for name in names:
            names += [helper for helper in self._bodies[name].helpers if helper not in seen]
            seen.update(self._bodies[name].helpers)
        return [self._bodies[name] for name in names]

    def _parsed(self, compiler: Compiler) -> ParsedProgram:
        if self._program is None:
            try:
                self._program = ParsedProgram(self._source, compiler)
            except ProbeError:
                raise
            except NotUnderstoodError as doubt:
                self._program = str(doubt)
        if isinstance(self._program, str):
            raise NotUnderstoodError(self._program)
        return self._program

    def _summary(self, program: ParsedProgram, root: str) -> _Summary:
        """Walks the call graph with a stack of its own, since a chain of helpers can be deeper than Python's."""
        entered: dict[str, tuple[_Summary, list[str]]] = {}
        waiting = [(root, False)]
        while waiting:
            name, is_leaving = waiting.pop()
            if is_leaving:
                summary, helpers = entered[name]
                for helper in helpers:
                    if helper in self._summaries:
                        summary.add(self._summaries[helper])
                    elif helper != name:
                        summary.add([Reason(Code.NOT_UNDERSTOOD, f"calls {helper} recursively")])
                self._summaries[name] = summary
            elif name not in self._summaries and name not in entered:
                body = self._bodies[name] = program.body(name)
                entered[name] = _Summary(effects(program, name, body)), body.helpers
                waiting += [(name, True), *((helper, False) for helper in body.helpers)]
        return self._summaries[root]


_analyses: dict[tuple[Source, str], _Analysis] = {}
"""The least recently used comes first."""


def _analysis_of(source: Source, compiler: Compiler) -> _Analysis:
    key = source, compiler.identity
    analysis = _analyses[key] = _analyses.pop(key) if key in _analyses else _Analysis(source)
    if len(_analyses) > _PROGRAMS_KEPT:
        del _analyses[next(iter(_analyses))]
    return analysis
