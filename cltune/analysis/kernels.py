"""The verdict on a kernel, from the effects of every function that it reaches."""

from collections.abc import Iterable, Iterator
from threading import Lock

from cltune.analysis.atomics import Update, why_mixed
from cltune.analysis.compiler import Compiler, NotUnderstoodError, ProbeError
from cltune.analysis.effects import effects
from cltune.analysis.pointers import STORED
from cltune.analysis.program import Program
from cltune.model.reason import Code, Reason
from cltune.model.source import Source
from cltune.model.verdict import KernelClass, Verdict

ANALYSER = "clang-1"
"""Changes whenever a verdict can change, so that no stored verdict outlives the analysis that made it."""

_SKIPS = (Code.SIDE_EFFECT, Code.PROGRAM_VARIABLE, Code.FOREIGN_POINTER)
_PINS = (Code.SHARES_IN_GROUP, Code.INLINE_ASSEMBLY, Code.ORDER_DEPENDENT, Code.UNKNOWN_CALL, Code.NOT_UNDERSTOOD)
_PROGRAMS_KEPT = 16


def analyse(source: Source, kernel: str, compiler: Compiler) -> Verdict:
    """Never raises for bad source. May be called from any thread."""
    try:
        return _analysis_of(source, compiler).verdict(kernel, compiler)
    except NotUnderstoodError as doubt:
        return Verdict.pinned(Reason(Code.NOT_UNDERSTOOD, str(doubt)))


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
        return Verdict(kernel_class, pins or indexes, skips, self.reasons.get(Code.READS_RANGE))


class _Analysis:
    """One program. It is parsed once, and each function is read once, when a kernel first reaches it."""

    def __init__(self, source: Source) -> None:
        self._source, self._lock = source, Lock()
        self._program: Program | str | None = None
        self._summaries: dict[str, _Summary] = {}

    def verdict(self, kernel: str, compiler: Compiler) -> Verdict:
        with self._lock:
            program = self._parsed(compiler)
            if kernel not in program.functions or not program.functions[kernel].definitions:
                raise NotUnderstoodError(f"its source shows no kernel named {kernel}")
            summary = _Summary(self._summary(program, kernel))
            for parameter in program.parameter_types(kernel):
                if (parameter.pointee or parameter).holds_pointer:
                    summary.add([STORED])
            return summary.verdict()

    def _parsed(self, compiler: Compiler) -> Program:
        if self._program is None:
            try:
                self._program = Program(self._source, compiler)
            except ProbeError:
                raise
            except NotUnderstoodError as doubt:
                self._program = str(doubt)
        if isinstance(self._program, str):
            raise NotUnderstoodError(self._program)
        return self._program

    def _summary(self, program: Program, root: str) -> _Summary:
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
                body = program.body(name)
                entered[name] = _Summary(effects(program, name, body)), body.helpers
                waiting += [(name, True), *((helper, False) for helper in body.helpers)]
        return self._summaries[root]


_analyses: dict[tuple[Source, str], _Analysis] = {}
"""The least recently used comes first."""
_analyses_lock = Lock()


def _analysis_of(source: Source, compiler: Compiler) -> _Analysis:
    """The key holds no compiler, which would keep the program's context alive."""
    key = source, compiler.identity
    with _analyses_lock:
        analysis = _analyses[key] = _analyses.pop(key) if key in _analyses else _Analysis(source)
        if len(_analyses) > _PROGRAMS_KEPT:
            del _analyses[next(iter(_analyses))]
        return analysis
