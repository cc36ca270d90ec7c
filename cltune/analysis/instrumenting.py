"""Writes a kernel again so that it reports on itself, through one more parameter.

The names that this adds differ from a wrapper's, so that such a kernel can be wrapped too.
"""

import math

from cltune.analysis.flat import LOOPS, Edit, FlatKernel, callee_of
from cltune.analysis.floats import FloatSyntax, type_name
from cltune.analysis.libclang import Kind, api
from cltune.analysis.program import Node
from cltune.model.configuration import Size
from cltune.model.inexact import ENOUGH_RUNS, FEWEST_TURNS
from cltune.model.source import Source

_PARAMETER = "__global uint *restrict _cltune_notes"
# Most calls only read the count, so the work-items do not queue for it.
_COUNT = f"""
int _cltune_count(volatile __global uint *_cltune_runs) {{
    if (*_cltune_runs < {ENOUGH_RUNS}) atomic_inc(_cltune_runs);
    return 1;
}}
"""


def counting(kernel: FlatKernel, syntax: FloatSyntax) -> Source:
    """Its last argument gets a count for each site: how often an expression ran, a loop made a few turns, or an `if`
    was passed by.
    """
    edits: list[tuple[Node, str, str | None]] = []
    for place, node in enumerate(syntax.sites):
        count = f"_cltune_count(_cltune_notes + {place})"
        if node.kind == Kind.IF:
            edits.append((node.children[0], "((", f") || !{count})"))
            continue
        test = kernel.loop_parts(node).test if node.kind in LOOPS else None
        if test is None:
            edits.append((node, f"(({count}, ", "))"))
            continue
        turns = f"_cltune_turns{place}"
        edits.append((test, "((", f") ? (++{turns} != {FEWEST_TURNS} || {count}) : ({turns} = 0))"))
        edits.append((_body_round(node), f"int {turns} = 0;", None))
    return _edited(kernel, _COUNT, edits)


def unrounded(kernel: FlatKernel, syntax: FloatSyntax, size: Size, offset: Size | None) -> Source:
    """Its last argument gets a sum for each work-item, of a hash of each float before that is rounded."""
    # The shape is written in, since a split gives each of its parts another.
    starts = offset or (0,) * len(size)
    terms = (f"(get_global_id({axis}) - {start}ul) * {math.prod(size[:axis])}ul" for axis, start in enumerate(starts))
    own_sum = f"_cltune_notes += {' + '.join(terms)};"
    edits: list[tuple[Node, str, str | None]] = [(_body_round(kernel.nodes[0]), own_sum, None)]
    edits += [(node, f"_cltune_note_{type_name(node.type)}(_cltune_notes, (", "))") for node in syntax.rounded]
    types = {type_name(node.type): node.type for node in syntax.rounded}
    helpers = [_noting_function(name, own.element, own.width) for name, own in sorted(types.items())]
    return _edited(kernel, "".join(helpers), edits)


def _noting_function(name: str, element: str, width: int) -> str:
    numbers = ["_cltune_value"] if width == 1 else [f"_cltune_value.s{place:x}" for place in range(width)]
    bits = {"f2": "(uint)as_ushort({})", "f4": "as_uint({})", "f8": "(uint)as_ulong({})"}[element]
    lines = [
        f"_cltune_bits = {bits.format(each)}; *_cltune_sum += _cltune_bits * (_cltune_bits | 1);" for each in numbers
    ]
    extension = {"f2": "cl_khr_fp16", "f8": "cl_khr_fp64"}.get(element)
    return f"""{f"#pragma OPENCL EXTENSION {extension} : enable" if extension else ""}
{name} _cltune_note_{name}(__global uint *_cltune_sum, {name} _cltune_value) {{
    uint _cltune_bits;
    {" ".join(lines)}
    return _cltune_value;
}}
"""


def _body_round(node: Node) -> Node:
    *_, function = node, *node.ancestors()
    return function.children[-1]


def _edited(kernel: FlatKernel, prologue: str, marks: list[tuple[Node, str, str | None]]) -> Source:
    """A mark has the text before a node and that after it. With none after it, the first goes inside the block."""
    openings, closings = [], []
    for node, before, after in sorted(marks, key=lambda mark: len(list(mark[0].ancestors()))):
        start, end = kernel.span_of(node)
        if after is None:
            openings.append(Edit(start + 1, start + 1, before))
        else:
            openings.append(Edit(start, start, before))
            closings.append(Edit(end, end, after))
    edits = [*reversed(closings), *openings, *_passing_on(kernel)]
    return Source((prologue.encode() + kernel.edited(edits),), ((),), kernel.source.options)


def _passing_on(kernel: FlatKernel) -> list[Edit]:
    """Gives every function the extra parameter, and every call of one the extra argument."""
    edits = []
    for name, function in kernel.program.functions.items():
        for declaration in function.declarations if function.definitions else ():
            start, end = kernel.parameter_list(declaration)
            has_others = api().Cursor_getNumArguments(declaration) > 0
            edits.append(Edit(end, end, f", {_PARAMETER}") if has_others else Edit(start, end, _PARAMETER))
        for call in kernel.program.body(name).nodes:
            callee = callee_of(call) if call.kind == Kind.CALL else None
            if callee is not None and api().getCursorDefinition(callee).kind == Kind.FUNCTION:
                end = call.span[1] - 1
                edits.append(Edit(end, end, ", _cltune_notes" if call.children[1:] else "_cltune_notes"))
    return edits
