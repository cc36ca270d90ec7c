"""Whether a kernel has float code that may differ between scalar and vector form, and whether comparisons reach it.

A kernel's outputs show that the code on every path to them has run. Any other branch may never have been taken.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from cltune.analysis.datatypes import DataType
from cltune.analysis.libclang import EXPRESSIONS, Cursor, Kind, api
from cltune.analysis.program import Body, Node
from cltune.model.verdict import FloatCode

_EXACT = re.compile(
    r"fabs|f?min|f?max|clamp|floor|ceil|trunc|rint|round|copysign|sign(bit)?|step|is[a-z]+|(bit)?select|shuffle2?"
    r"|v(load|store)\w+|(read|write)_image\w+|convert_(half|float|double)\w*"
)
_STORES = re.compile(r"vstore\w+|write_image\w+|atom\w+")
_FAST_MATH = re.compile(rb"fast-(relaxed-)?math|unsafe-math")
_JUMPS = (Kind.RETURN, Kind.BREAK, Kind.CONTINUE, Kind.GOTO)
# By choice: a sum of fewer terms may come out exact, whatever its order is.
_FEWEST_TURNS = 3


def float_code(
    kernel: Body, helpers: Sequence[Body], parameters: Sequence[Cursor], options: Sequence[bytes]
) -> FloatCode:
    bodies = [kernel, *helpers]
    nodes = [node for body in bodies for node in body.nodes]
    operators = "+-*/" if any(map(_FAST_MATH.search, options)) else "*/"
    makes_integers = any(map(_is_conversion_to_integer, nodes))
    calls = [(name, _call_of(reference)) for body in bodies for name, reference in body.external]
    inexact_calls = [call for name, call in calls if not _EXACT.fullmatch(name) and _takes_floats(call)]
    makes_integers |= any(not call.type.is_float for call in inexact_calls)
    if not (makes_integers or inexact_calls or any(_is_arithmetic(node, operators) for node in nodes)):
        return FloatCode()

    def matters(arm: Node) -> bool:
        return makes_integers or any(node.type.is_float for node in arm.within())

    stores = stores_of(kernel)
    guarding = set.intersection(*({*_ancestors(store)} for store in stores)) if stores else set()
    before_stores = {*takewhile(lambda node: node not in stores, kernel.nodes)}
    places = {cursor.declaration: place for place, cursor in enumerate(parameters)}
    bounds: dict[int, int] = {}
    is_hidden = any(name in ("select", "bitselect") and matters(call) for name, call in calls)
    is_hidden |= any(map(_is_cast_to_float_pointer, nodes))
    follows_data = is_hidden or any(_arms(node) for body in helpers for node in body.nodes) or _branches_on_data(kernel)
    for node in nodes:
        if node.kind in _JUMPS:
            is_hidden |= not (node.kind == Kind.RETURN and (node in before_stores or _is_unconditional(node)))
        elif any(arm not in guarding and matters(arm) for arm in _arms(node)):
            bound = _loop_bound(node, places, kernel)
            is_hidden |= bound is None
            for place, least in bound or ():
                bounds[place] = max(least, bounds.get(place, least))
    return FloatCode(True, is_hidden, tuple(sorted(bounds.items())), follows_data)


def _branches_on_data(kernel: Body) -> bool:
    """Whether a condition may depend on more than ids and whole-number arguments."""
    tests = (part for node in kernel.nodes if (arms := _arms(node)) for part in node.children if part not in arms)
    nodes = with_origins({each for test in tests for each in test.within()}, kernel)
    callees = {each for node in nodes if node.kind == Kind.CALL and node.children for each in node.children[0].within()}
    escaped = {
        each for node in kernel.nodes if node.kind == Kind.UNARY and node.operator == "&" for each in node.within()
    }
    types = (node.type for node in nodes - callees)
    is_data = (
        each.is_float or each.is_address or each.is_array or each.is_struct or _is_vector(each) for each in types
    )
    return any(is_data) or bool(names_in(escaped) & names_in(nodes))


def _is_vector(type_: DataType) -> bool:
    return bool(type_.element) and type_.size > int(type_.element[1:])


def names_in(nodes: set[Node]) -> set[int]:
    return {name.declaration for node in nodes if (name := node.referenced) is not None}


def with_origins(nodes: set[Node], kernel: Body) -> set[Node]:
    """Adds the code that gives a value to the variables in these, and so on."""
    sources: dict[int, list[Node]] = defaultdict(list)
    for node in kernel.nodes:
        if node.kind == Kind.VARIABLE:
            sources[node.cursor.declaration].append(node)
        elif is_assignment(node) and (target := node.children[0].bare.referenced) is not None:
            sources[target.declaration].append(node)
    found, waiting = set(nodes), list(names_in(nodes))
    while waiting:
        new = {each for source in sources.pop(waiting.pop(), ()) for each in source.within()} - found
        found |= new
        waiting += names_in(new)
    return found


def _is_arithmetic(node: Node, operators: str) -> bool:
    if node.kind not in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT):
        return False
    has_floats = any(child.type.is_float for child in node.children)
    return has_floats and (node.operator[0] in operators or (node.kind != Kind.BINARY and not node.type.is_float))


def _is_conversion_to_integer(node: Node) -> bool:
    """One that is out of range wraps round in scalar code, and saturates in vector code."""
    is_integer = node.type.element.startswith(("i", "u"))
    return (
        node.kind in (Kind.CAST, Kind.IMPLICIT)
        and is_integer
        and bool(node.children)
        and node.children[-1].type.is_float
    )


def _is_cast_to_float_pointer(node: Node) -> bool:
    """Made-up inputs go by the types of the parameters, and so miss floats that are declared as something else."""
    own, given = node.type.pointee, node.kind == Kind.CAST and node.children and node.children[-1].type.pointee
    return bool(own and given and own.is_float and own.element != given.element)


def _call_of(reference: Node) -> Node:
    return next((node for node in _ancestors(reference) if node.kind == Kind.CALL), reference)


def _takes_floats(call: Node) -> bool:
    return any(argument.type.is_float for argument in call.children[1:])


def _ancestors(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.parent


def is_assignment(node: Node) -> bool:
    if node.kind in (Kind.BINARY, Kind.UNARY):
        return node.operator in ("=", "++", "--")
    return node.kind == Kind.COMPOUND_ASSIGNMENT


def stores_of(kernel: Body) -> set[Node]:
    """A helper that is given writable memory is taken to store."""
    stores = {_call_of(reference) for name, reference in kernel.external if _STORES.fullmatch(name)}
    built_ins = {_call_of(reference) for _, reference in kernel.external}
    for node in kernel.nodes:
        if is_assignment(node) and node.children[0].type.space in ("global", "generic"):
            stores.add(node)
        elif node.kind == Kind.CALL and node not in built_ins:
            types = [argument.type for argument in node.children[1:]]
            if any((each.pointee and not each.pointee.is_read_only) or "write" in each.spelling for each in types):
                stores.add(node)
    return stores


def _arms(node: Node) -> Sequence[Node]:
    """The parts of it that may not run."""
    if node.kind == Kind.SWITCH:  # One case may hold all the stores, and another what they store.
        return [node.children[-1], *node.children[-1].children]
    if node.kind in (Kind.IF, Kind.CONDITIONAL, Kind.WHILE):
        return node.children[1:]
    return (
        node.children[-1:]
        if node.kind == Kind.FOR or (node.kind == Kind.BINARY and node.operator in ("&&", "||"))
        else ()
    )


def _is_unconditional(node: Node) -> bool:
    return all(above.kind in (Kind.COMPOUND, Kind.FUNCTION) for above in _ancestors(node.parent))


def _loop_bound(loop: Node, places: dict[int, int], kernel: Body) -> list[tuple[int, int]] | None:
    """What it takes for `for (i = START; i < END; ...)` to make a few turns: nothing, or a parameter's least value."""
    if loop.kind != Kind.FOR or len(loop.children) != 4:
        return None
    first, test = loop.children[0], loop.children[1].bare
    starts = first.children[-1].children if first.kind not in EXPRESSIONS and first.children else first.children
    start = _constant(starts[-1]) if starts else None
    if start is None or test.kind != Kind.BINARY or test.operator not in ("<", "<="):
        return None
    if (end := _constant(test.children[1])) is not None:
        return [] if end > start else None
    name = test.children[1].bare.referenced
    if name is None or name.declaration not in places:
        return None
    assigned = (node.children[0].bare.referenced for node in kernel.nodes if is_assignment(node))
    is_changed = any(each is not None and each.declaration == name.declaration for each in assigned)
    return None if is_changed else [(places[name.declaration], start + _FEWEST_TURNS)]


def _constant(node: Node) -> int | None:
    result = api().Cursor_Evaluate(node.cursor) if node.type.element.startswith(("i", "u")) else None
    value = api().EvalResult_getAsLongLong(result) if result else None
    api().EvalResult_dispose(result)
    return value
