"""Where `restrict` and constants may speed a kernel up. This decides only which builds are tried, and not safety."""

from collections.abc import Sequence

from cltune.analysis.datatypes import DataType
from cltune.analysis.floats import names_in, stores_of, with_origins
from cltune.analysis.libclang import Cursor, Kind, api
from cltune.analysis.program import Body, Node
from cltune.model.specialisation import Prospects

_LOOPS = (Kind.FOR, Kind.WHILE, Kind.DO)


def prospects(
    kernel: Body, helpers: Sequence[Body], parameters: Sequence[Cursor], types: Sequence[DataType]
) -> Prospects:
    hot = [_hot_nodes(body) for body in (kernel, *helpers)]
    stores_in_loop = any(nodes & stores_of(body) for nodes, body in zip(hot, (kernel, *helpers), strict=True))
    if any(hot[1:]):  # Whatever a helper is given may reach its loops.
        built_ins = {reference.cursor.statement for _, reference in kernel.external}
        for call in (node for node in kernel.nodes if node.kind == Kind.CALL and node.children):
            hot[0].update(() if call.children[0].bare.cursor.statement in built_ins else call.within())
    used, pointers, counts = names_in(with_origins(hot[0], kernel)), [], []
    for index, (cursor, own) in enumerate(zip(parameters, types, strict=True)):
        name, written = api().getCursorSpelling(cursor), api().getTypeSpelling(api().getCursorType(cursor))
        if own.pointee and own.pointee.space == "global" and name and "restrict" not in written:
            pointers.append((index, name))
        elif own.element.startswith(("i", "u")) and not (own.is_struct or own.is_array) and cursor.declaration in used:
            counts.append((index, name, own.element))
    has_rivals = sum(each.is_address for each in types) > 1
    return Prospects(tuple(pointers) if has_rivals else (), stores_in_loop, tuple(counts))


def _hot_nodes(body: Body) -> set[Node]:
    """Those in a loop, or in a whole number's divisor that is not a literal."""
    hot: set[Node] = set()
    for node in body.nodes:
        if node.kind in _LOOPS or node.parent in hot:
            hot.add(node)
        is_operation = node.kind in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT) and not node.type.is_float
        if is_operation and node.operator[0] in "/%" and node.children[-1].bare.kind != Kind.INTEGER:
            hot.add(node.children[-1])
    return hot
