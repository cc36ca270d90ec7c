"""Gives functions a work-item's values as extra parameters, by macros that are switched between declarations.

A macro catches a name however it is spelled. One in the wrong form cannot parse, so no mistake here is silent.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache

from cltune.analysis.libclang import Cursor, Kind, api, extent, presumed_line
from cltune.analysis.prelude import FOLDER
from cltune.analysis.program import ParsedProgram, attributes
from cltune.model.source import file_name
from cltune.wrappers.ids import ID_FUNCTIONS, INLINE, Layout

_MAIN = FOLDER + file_name(0)
_KEYWORDS = ("kernel", "__kernel")
_AS_KERNELS = [line for word in _KEYWORDS for line in (f"#undef {word}", f'#pragma pop_macro("{word}")')]
_AS_FUNCTIONS = [
    line for word in _KEYWORDS for line in (f'#pragma push_macro("{word}")', f"#undef {word}", f"#define {word} static")
]


@dataclass
class _Place:
    """Where a declaration starts, or the use of a macro that makes several."""

    line: int
    declarations: list[tuple[str, Cursor]] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.declarations}


class Rewriter:
    """For a program of one text."""

    def __init__(self, text: bytes, program: ParsedProgram, kernel: str, is_variadic: bool) -> None:
        self._text, self._program, self._is_variadic = text, program, is_variadic
        self.body = cache(program.body)
        self._places: dict[int, _Place] = {}
        for cursor in program.unit.declarations(Kind.FUNCTION):
            name, start = api().getCursorSpelling(cursor), extent(cursor)[0]
            if start.file == _MAIN:
                place = self._places.setdefault(start.offset, _Place(presumed_line(cursor)))
                place.declarations.append((name, cursor))
        self.reached = self._closure(kernel, {})
        neighbours: dict[str, set[str]] = defaultdict(set)
        for place in self._places.values():
            names = place.names
            for name in names:
                neighbours[name] |= names
        # Functions that one macro makes cannot be told apart by directives, so they are all served.
        self._served = self._closure(kernel, neighbours)
        self.carriers = self._carriers(kernel)
        """The functions that take the extra parameters."""

    def _closure(self, root: str, neighbours: dict[str, set[str]]) -> set[str]:
        found, waiting = {root}, [root]
        while waiting:
            name = waiting.pop()
            new = {*self.body(name).helpers, *neighbours.get(name, ())} - found
            found |= new
            waiting += new
        return found

    def _carriers(self, kernel: str) -> set[str]:
        callers = defaultdict(set)
        for name in self._served:
            for helper in self.body(name).helpers:
                callers[helper].add(name)
        found = {kernel, *(name for name in self._served if self.ids_read_by(name))}
        waiting = list(found)
        while waiting:
            new = callers[waiting.pop()] - found
            found |= new
            waiting += new
        return found

    def ids_read_by(self, function: str) -> set[str]:
        return {name for name, _ in self.body(function).external if name in ID_FUNCTIONS}

    def rewritten(self, layout: Layout, kernels: Collection[str]) -> bytes:
        """Kernels that are not among `kernels` become static functions, which cost nothing unless they are called."""
        text, pieces, done = self._text, [], 0
        context, are_kernels = "", True
        forms, unsettled = dict.fromkeys(self.carriers, ""), self.carriers
        for offset, place in sorted(self._places.items()):
            lines = []
            # Code that never runs gets zeros. Elsewhere, a function that was overlooked does not build.
            values = ", ".join(layout.context if place.names & self._served else ["0"] * len(layout.context))
            if values != context:
                context = values
                lines += ["#undef cltune_context", f"#define cltune_context {context}"]
            if are_kernels == place.names.isdisjoint(kernels):
                are_kernels = not are_kernels
                lines += _AS_KERNELS if are_kernels else _AS_FUNCTIONS
            needed = self._forms_at(place)
            for name in sorted({*unsettled, *needed}):
                *earlier, last = needed.get(name) or [self._call(name)]
                if earlier or last != forms[name]:
                    forms[name] = last
                    lines += _definitions(name, earlier, last)
            unsettled = set(needed)
            if lines:
                pieces += [text[done:offset], "\n".join(["", *lines, f"#line {place.line}", ""]).encode()]
                done = offset
        ending = [*(f"#undef {name}" for name in sorted(forms)), *([] if are_kernels else _AS_KERNELS)]
        return b"".join([*pieces, text[done:], "\n".join(["", "", *ending, ""]).encode()])

    def _forms_at(self, place: _Place) -> dict[str, list[str]]:
        """For each function declared here, the form of each use of its name, in order. The last form repeats."""
        forms: dict[str, list[str]] = defaultdict(list)
        for name, cursor in self._uses(place) if place.names & self._served else ():
            if name in self.carriers:
                forms[name].append(
                    self._declaration(name, cursor) if cursor.kind == Kind.FUNCTION else self._call(name)
                )
        for found in forms.values():
            while len(found) > 1 and found[-1] == found[-2]:
                found.pop()
        return forms

    def _uses(self, place: _Place) -> Iterator[tuple[str, Cursor]]:
        for name, declaration in place.declarations:
            if not api().isCursorDefinition(declaration):
                yield name, declaration
                continue
            is_inside = False
            for node in self.body(name).nodes:
                if node.parent is None:
                    is_inside = node.cursor.declaration == declaration.declaration
                named = api().getCursorReferenced(node.cursor) if node.kind == Kind.REFERENCE else node.cursor
                if is_inside and named.kind == Kind.FUNCTION:
                    yield api().getCursorSpelling(node.cursor), node.cursor

    def _declaration(self, name: str, cursor: Cursor) -> str:
        given = {one for other in self._program.functions[name].declarations for one in attributes(other)}
        inline = "" if given & {"noinline", "optnone"} else INLINE
        if count := api().Cursor_getNumArguments(cursor):
            taken, passed = macro_parameters(count, self._is_variadic)
            return f"{name}({taken}) {inline} {name}(cltune_parameters, {passed})"
        return f"{name}(cltune_void) {inline} {name}(cltune_parameters)"

    def _call(self, name: str) -> str:
        counts = {api().Cursor_getNumArguments(one) for one in self._program.functions[name].declarations}
        if max(counts) <= 0:
            return f"{name}() {name}(cltune_context)"
        # Older compilers lack __VA_OPT__, so only overloads that need it use it.
        comma = "," if min(counts) > 0 else " __VA_OPT__(,)"
        taken, passed = macro_parameters(max(counts), self._is_variadic or len(counts) > 1)
        return f"{name}({taken}) {name}(cltune_context{comma} {passed})"


def macro_parameters(count: int, is_variadic: bool) -> tuple[str, str]:
    """As a macro takes them, and as it passes them on. Only a variadic one takes a macro that stands for several."""
    names = ", ".join(f"cltune_{index}" for index in range(count))
    return ("...", "__VA_ARGS__") if is_variadic else (names, names)


def _definitions(name: str, earlier: list[str], last: str) -> list[str]:
    """Where no directive fits between two uses of a name, each use takes the next form from the macro's stack."""
    lines = [f"#undef {name}", f"#define {last}"]
    for form in reversed(earlier):
        lines += [f'#pragma push_macro("{name}")', f"#undef {name}"]
        lines.append(rf'#define {form} _Pragma("pop_macro(\"{name}\")")')
    return lines
