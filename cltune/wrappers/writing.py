"""Writes a wrapper: the program's source, and a kernel that runs the program's work-items under another launch."""

import re
from collections.abc import Collection

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.effects import shares_in_group
from cltune.analysis.flow import Flow
from cltune.analysis.headers import single_text
from cltune.analysis.libclang import ATTRIBUTES, Cursor, Kind, api
from cltune.analysis.options import read_options
from cltune.analysis.program import Body, ParsedProgram, attributes
from cltune.analysis.races import why_order_matters
from cltune.analysis.roles import has_uneven_nested_loops
from cltune.analysis.text import NAME, names_in, scan, spliced
from cltune.log import log
from cltune.model.configuration import SINGLE, Size, divides, three_axes
from cltune.model.source import Source
from cltune.model.wrapper import KERNEL, Variant
from cltune.wrappers.ids import (
    GROUP_FUNCTIONS,
    ID_FUNCTIONS,
    INLINE,
    InStep,
    Layout,
    prologue,
    stand_in,
    wrapper_kernel,
)
from cltune.wrappers.interleaving import NotInterleavableError, interleaved
from cltune.wrappers.macros import Rewriter, macro_parameters

# Each has its number of arguments.
_KERNEL_ATTRIBUTES = {
    spelling: count
    for name, count in (("reqd_work_group_size", 3), ("work_group_size_hint", 3), ("vec_type_hint", 1))
    for spelling in (name, f"__{name}__")
}
_TYPE_NAME = 43
_SETTABLE_TYPES = (105, 176)
"""The values of CXTypeKind for a struct and a vector."""
_ADDED_KINDS = frozenset((Kind.PARAMETER, _TYPE_NAME, Kind.REFERENCE, Kind.IMPLICIT, *ATTRIBUTES))


class UnwrappableError(Exception):
    """No wrapper is sure to be right. The message is the cause."""


def wrapper_text(
    flow: Flow, compiler: Compiler, global_size: Size, own_local: Size | None, variant: Variant, is_cpu: bool = False
) -> str:
    """One text, to be built with the options of the flat source."""
    own, dimensions = three_axes(own_local or ()), len(global_size)
    if not 0 < dimensions <= 3 or min(*variant.factors, *own) < 1 or max(variant.factors[dimensions:], default=1) > 1:
        raise ValueError(f"no launch has {dimensions} axes, local size {own_local} and {variant}")
    sized = global_size if variant.is_sized else None
    keeps_groups = shares_in_group(flow.kernel)
    layout = Layout(dimensions, own, variant.factors, sized, variant.specialisation, is_cpu, keeps_groups)
    try:
        writer = _Writer(flow.kernel.source, flow.kernel.name, compiler)
        if own_local is None and (need := "local memory or barriers" if keeps_groups else writer.need_for_own_size()):
            raise UnwrappableError(f"it uses {need}, and the program leaves the local size to the driver")
        if keeps_groups:
            if compiler.miscompiles_nested_loops and has_uneven_nested_loops(flow):
                raise UnwrappableError("this driver may compile its nested loops wrongly")
            _require_any_order(flow, global_size, layout)
            return writer.checked_text(layout, writer.in_step(flow, layout))
        if variant.factors != SINGLE:
            try:
                return writer.checked_text(layout, writer.in_step(flow, layout))
            except (NotInterleavableError, UnwrappableError) as cause:
                log.debug("%s: its work-items run one after another: %s", flow.kernel.name, cause)
        return writer.checked_text(layout, None)
    except (NotUnderstoodError, NotInterleavableError) as doubt:
        raise UnwrappableError(str(doubt)) from doubt


def _require_any_order(flow: Flow, global_size: Size, layout: Layout) -> None:
    """Raises unless fewer real work-items can stand for those of a group."""
    if not divides(layout.factors, layout.own_local) or max(global_size) >> 30:
        raise UnwrappableError("the factors do not divide its groups, or its ids are too large")
    whole = (each for each in layout.specialisation.constants if each.name.isidentifier())
    constants = tuple((each.index, each.value) for each in whole)
    if cause := why_order_matters(flow, global_size, layout.own_local, constants):
        raise UnwrappableError(cause)


def renamed_text(source: Source, kernel: str) -> str:
    """For a point of its parameters, the kernel is its own wrapper. The source has one text."""
    return f"#undef {kernel}\n#define {kernel} {KERNEL}\n#line 1\n{_decoded(source.texts[0])}"


class _Writer:
    def __init__(self, source: Source, kernel: str, compiler: Compiler) -> None:
        self._kernel, self._compiler, self._options = kernel, compiler, source.options
        text = single_text(source, compiler)
        self._program = self._parsed(text)
        function = self._program.functions.get(kernel)
        if not function or len(function.definitions) != 1:
            raise UnwrappableError(f"its source shows no single kernel named {kernel}")
        self._definition = function.definitions[0].cursor
        # OpenCL C 1 has no variadic macros. NVIDIA's driver 580 holds to that only when the options name the version.
        self._is_variadic = not any(option.startswith(b"-cl-std=CL1") for option in source.options)
        self._rewriter = Rewriter(text, self._program, kernel, self._is_variadic)
        self._ids = {name for one in self._rewriter.reached for name in self._rewriter.ids_read_by(one)}

        options, scanned = read_options(source.options), scan([spliced(text)])
        self._has_static = options.standard not in ("CL1.0", "CL1.1")
        self._storage = "static inline" if self._has_static else ""
        given = [*(name for name, _ in options.definitions), *options.named_macros]
        self._macros = scanned.changed | {macro.partition("(")[0] for macro in given}
        tested = {word for condition in scanned.conditions for word in condition.tokens}
        tested.update(*(one.body for found in scanned.macros.values() for one in found if "defined" in one.body))
        self._taken = self._macros | tested
        """The names that a wrapper may not make macros of."""
        defined = {name for name, one in self._program.functions.items() if one.definitions}
        if clashes := sorted((self._ids | self._rewriter.carriers) & self._taken | self._ids & defined):
            raise UnwrappableError(f"its source gives the name {clashes[0]} a second meaning")
        self._replaced = sorted(ID_FUNCTIONS - self._taken - defined)
        if reserved := sorted(name for name in scanned.names() | self._macros if name.startswith("cltune_")):
            raise UnwrappableError(f"its source uses the name {reserved[0]}, which is kept for wrappers")

    def _parsed(self, text: bytes) -> ParsedProgram:
        return ParsedProgram(Source((text,), ((),), self._options), self._compiler)

    def need_for_own_size(self) -> str | None:
        required = {"reqd_work_group_size"}.intersection(attributes(self._definition))
        return min(self._ids & GROUP_FUNCTIONS | required, default=None)

    def in_step(self, flow: Flow, layout: Layout) -> InStep:
        return interleaved(flow, layout, self._rewriter.carriers, f"{self._storage} {INLINE}")

    def checked_text(self, layout: Layout, in_step: InStep | None) -> str:
        """A kernel must stay one if it declares local or constant variables. A parse shows which those are."""
        kernels = _spoilt(self._program)
        if self._has_static and self._taken.isdisjoint(("kernel", "__kernel", "static")):
            for _ in range(2):
                text = self._text(layout, kernels, in_step)
                try:
                    wrapped = self._parsed(text)
                    if spoilt := _spoilt(wrapped) - kernels:
                        kernels |= spoilt
                        continue
                    return self._check(text, wrapped, layout)
                except NotUnderstoodError:
                    break
        text = self._text(layout, self._program.functions.keys(), in_step)
        try:
            return self._check(text, self._parsed(text), layout)
        except NotUnderstoodError as doubt:
            raise UnwrappableError(f"in a wrapper, {doubt}") from doubt

    def _text(self, layout: Layout, kernels: Collection[str], in_step: InStep | None) -> bytes:
        lines = [prologue(layout, self._storage)]
        lines += [f"#undef {name}\n#define {stand_in(name)}" for name in self._replaced]
        for name, count in _KERNEL_ATTRIBUTES.items():
            if name not in self._taken:
                lines.append(f"#undef {name}\n#define {name}({macro_parameters(count, self._is_variadic)[0]})")
        restrict = layout.specialisation.restrict
        nodes = sum(len(self._rewriter.body(name).nodes) for name in self._rewriter.reached)
        parameters = [
            _declaration(one, "restrict " * (api().getCursorSpelling(one) in restrict) + f"cltune_argument{number}")
            for number, one in enumerate(self._program.parameters(self._kernel))
        ]
        ending = wrapper_kernel(layout, self._kernel, parameters, nodes, in_step, self._storage)
        # The types are written as they were after preprocessing, so the program's macros must not act on them again.
        undone = "".join(f"#undef {name}\n" for name in sorted(names_in(NAME.findall(ending)) & self._macros))
        program = self._rewriter.rewritten(layout, kernels)
        return "\n".join([*lines, "#line 1\n"]).encode() + program + (undone + ending).encode()

    def _check(self, text: bytes, wrapped: ParsedProgram, layout: Layout) -> str:
        """Raises unless the program's code is as it was, and none of it can reach one of the driver's ids."""
        reached = self._rewriter.reached
        for name in sorted(_spoilt(wrapped) - (_spoilt(self._program) - reached)):
            raise NotUnderstoodError(f"{name} does not parse ({wrapped.functions[name].errors[0].message})")
        for name in sorted(reached):
            if name not in wrapped.functions:
                raise NotUnderstoodError(f"{name} has another name")
            before, after = self._rewriter.body(name), wrapped.body(name)
            if missed := [callee for callee, _ in after.external if callee in ID_FUNCTIONS]:
                raise NotUnderstoodError(f"{name} still calls the driver's {missed[0]}")
            if _outline(before) != _outline(after):
                raise NotUnderstoodError(f"the code of {name} changes")
        own = wrapped.parameters(KERNEL)[:-1]
        if list(map(_canonical_type, own)) != list(map(_canonical_type, self._program.parameters(self._kernel))):
            raise NotUnderstoodError("the kernel's parameters have other types")
        if layout.keeps_groups:  # Nothing calls the kernel itself, but a driver would still compile it.
            (unused,) = wrapped.functions[self._kernel].definitions
            text = text[: unused.start.offset] + text[unused.end.offset :]
        return _decoded(text)


def _outline(body: Body) -> tuple[object, ...]:
    """What the extra parameters and arguments leave as it is."""
    kinds = [node.kind for node in body.nodes if node.kind not in _ADDED_KINDS]
    helpers = [name for name in body.helpers if not name.startswith("cltune_")]
    return kinds, helpers, [name for name, _ in body.external if name not in ID_FUNCTIONS]


def _spoilt(program: ParsedProgram) -> set[str]:
    return {name for name, function in program.functions.items() if function.errors}


def _canonical_type(parameter: Cursor) -> str:
    """Leaves out `restrict`, and a `const` of the private parameter itself, since a wrapper may change those."""
    spelling = api().getTypeSpelling(api().getCanonicalType(api().getCursorType(parameter)))
    return re.sub(r"\(unnamed[^)]*\)|\brestrict\b|\bconst (?=[\w ]*__private)| ", "", spelling)


def _declaration(parameter: Cursor, name: str) -> str:
    """Older compilers refuse `__private` on an image or a sampler. The name goes before an array's brackets."""
    spelling = re.sub(r"\b__private\b ?", "", api().getTypeSpelling(api().getCursorType(parameter)))
    if api().getCanonicalType(api().getCursorType(parameter)).kind in _SETTABLE_TYPES:
        spelling = spelling.removeprefix("const ")  # A constant may be written into it.
    return re.sub(r"(?=\)?\[)|$", f" {name}", spelling, count=1)


def _decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        raise UnwrappableError("its source is not UTF-8, outside its comments") from error
