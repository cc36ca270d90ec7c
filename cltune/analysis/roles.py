"""What a kernel does with each of its arguments, which says what must be guarded and what may be made up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from cltune.analysis.builtins import ATOMIC
from cltune.analysis.datatypes import layout_of
from cltune.analysis.flat import LOOPS, is_assignment, name_called
from cltune.analysis.flow import Flow
from cltune.analysis.libclang import Cursor, Kind, api
from cltune.analysis.origins import ANY_AXIS, NONE, From, Origins, direct, lanes_among, parameters_among
from cltune.analysis.program import Node, ParsedProgram
from cltune.analysis.uses import Uses
from cltune.model.arguments import Condition, Conditions, Field, Lane, Layout
from cltune.model.roles import Number, Roles

_MEMORY = ("global", "constant", "local", "generic")


def roles_of(flow: Flow) -> Roles:
    kernel = flow.kernel
    in_loops = _nodes_in_loops(flow)
    addresses = {node: flow.addresses[node] for node in kernel.nodes if is_access(node, flow)}
    locating = NONE.union(*addresses.values())
    bounding = NONE.union(*_loop_bounds(flow))
    testing = NONE.union(*(flow.values[test] for node in kernel.nodes for test in kernel.arms_of(node)[0]))
    floats = (flow.values[node] for node in kernel.nodes if node.type.is_float)
    in_foldable_floats = NONE.union(*(each for each in floats if not direct(each, From.ID) | direct(each, From.MEMORY)))

    hot_addresses = NONE.union(*(origins for node, origins in addresses.items() if node in in_loops))
    sizes = lanes_among(direct(bounding.union(*_divisors(flow)), From.SIZE) | direct(hot_addresses, From.FACTOR))
    # A constant would let the compiler fold a product that it otherwise fuses with a sum.
    sizes -= lanes_among(direct(in_foldable_floats, From.LANE))
    bounds = lanes_among(direct(bounding, From.LANE))
    steering = lanes_among(direct(locating | testing, From.SIZE))
    numbers = {number.lane: number for number in numbers_among(kernel.parameters, kernel.program)}
    return Roles(
        layouts=tuple(_layouts(flow, addresses)),
        restrictable=tuple(_restrictable(flow)),
        stores_in_loop=any(_stores(node, flow) for node in in_loops),
        strides=_strides(addresses),
        sizes=tuple(numbers[lane] for lane in sorted(sizes) if numbers[lane].is_whole),
        loop_bounds=tuple(numbers[lane] for lane in sorted(bounds)),
        steering=tuple(numbers[lane] for lane in sorted(steering - bounds) if numbers[lane].is_whole),
        index_buffers=parameters_among(direct(locating, From.MEMORY)),
        count_buffers=parameters_among(direct(bounding, From.MEMORY)),
        tested_buffers=parameters_among(direct(testing, From.MEMORY)),
        counts_image_size=bool(direct(bounding, From.EXTENT)),
        shared_loads=_unused_axes(flow, in_loops),
        nodes=len(kernel.nodes),
    )


def store_addresses(flow: Flow) -> Iterator[Origins]:
    """The origins of each address in the program's memory that it writes to, unless it does so with an atomic."""
    for node in flow.kernel.nodes:
        if _stores(node, flow) and not ATOMIC.fullmatch(name_called(node)):
            yield flow.addresses[node if node.kind == Kind.CALL else node.children[0]]


def has_uneven_nested_loops(flow: Flow) -> bool:
    """Whether a loop whose test depends on an id lies in another loop, or has one in it."""
    kernel, uses = flow.kernel, Uses(flow.kernel)
    for outer in (node for node in kernel.nodes if node.kind in LOOPS):
        nest = [node for node in uses.reached_from([outer]) if node.kind in LOOPS]
        origins = (each for loop in nest for test in kernel.arms_of(loop)[0] for each in flow.values[test])
        if len(nest) > 1 and any(each.kind == From.ID for each in origins):
            return True
    return False


def _unused_axes(flow: Flow, in_loops: set[Node]) -> frozenset[frozenset[int]]:
    """For each load in a loop, the axes whose ids do not enter its address."""
    found = set()
    for node in in_loops:
        is_load = node.type.space in _MEMORY or name_called(node).startswith(("vload", "read_image"))
        if is_load and is_access(node, flow) and not node.type.is_array:
            is_image = name_called(node).startswith("read_image")
            origins = flow.values[node.children[-1]] if is_image else flow.addresses[node]
            axes = {each.axis for each in direct(origins, From.ID)}
            found.add(frozenset(() if ANY_AXIS in axes else {0, 1, 2} - axes))
    return frozenset(found)


def is_access(node: Node, flow: Flow) -> bool:
    return node.kind in (Kind.SUBSCRIPT, Kind.UNARY, Kind.MEMBER, Kind.CALL) and bool(flow.addresses[node])


def _stores(node: Node, flow: Flow) -> bool:
    """Whether it writes to the program's memory."""
    if node.kind == Kind.CALL and name_called(node).startswith(("vstore", "write_image", "atom")):
        return bool(direct(flow.addresses[node], From.PARAMETER_ADDRESS))
    return is_assignment(node) and node.children[0].type.space in ("global", "generic")


def _nodes_in_loops(flow: Flow) -> set[Node]:
    """With all of each helper that a loop calls."""
    found = set[Node]()
    waiting = [node for node in flow.kernel.nodes if node.kind in LOOPS]
    while waiting:
        node = waiting.pop()
        if node not in found:
            found.add(node)
            helper = flow.kernel.bodies.get(name_called(node)) if node.kind == Kind.CALL else None
            waiting += node.children + (helper.nodes if helper else [])
    return found


def _loop_bounds(flow: Flow) -> Iterator[Origins]:
    """The origins of each test that can end a loop."""
    kernel = flow.kernel
    for node in kernel.nodes:
        if node.kind in LOOPS:
            yield from (flow.values[test] for test in kernel.arms_of(node)[0])
        elif node.kind in (Kind.BREAK, Kind.RETURN, Kind.GOTO):
            tests: list[Node] = []
            for above in node.ancestors():
                if above.kind in LOOPS or (node.kind == Kind.GOTO and not above.parent):
                    yield from (flow.values[test] for test in tests)
                    break
                tests += kernel.arms_of(above)[0]


def _divisors(flow: Flow) -> Iterator[Origins]:
    for node in flow.kernel.nodes:
        is_operation = node.kind in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT) and not node.type.is_float
        if is_operation and node.operator[0] in "/%":
            yield flow.values[node.children[-1]]


def _strides(addresses: dict[Node, Origins]) -> Conditions:
    """Compares each two lanes that scale the ids of different axes in one address."""
    pairs = set()
    for origins in set(addresses.values()):
        axes = defaultdict(set)
        for stride in direct(origins, From.STRIDE):
            axes[stride.of].add(stride.axis)
        lanes = sorted(lanes_among(direct(origins, From.STRIDE)))
        pairs |= {pair for pair in combinations(lanes, 2) if axes[pair[0]].isdisjoint(axes[pair[1]])}
    return tuple(Condition(first, "<=", second) for first, second in sorted(pairs))


def numbers_among(parameters: Sequence[Cursor], program: ParsedProgram) -> Iterator[Number]:
    """Gives each number of each parameter that is passed by value."""
    for place, cursor in enumerate(parameters):
        for field in () if program.type_of(cursor).is_address else layout_of(cursor).fields:
            lane = Lane(place, field.offset, field.size)
            yield Number(lane, api().getCursorSpelling(cursor) + field.path, field.element)


def _layouts(flow: Flow, addresses: dict[Node, Origins]) -> Iterator[Layout]:
    """Memory that is declared as bytes, and read as floats of one type, is taken to hold those."""
    floats: dict[int, set[str]] = defaultdict(set)
    for node, origins in addresses.items():
        pointees = [each.type.pointee for each in node.children[1:]] if node.kind == Kind.CALL else [node.type]
        for place in parameters_among(direct(origins, From.PARAMETER_ADDRESS)):
            floats[place] |= {each.element for each in pointees if each and each.is_float}
    for place, cursor in enumerate(flow.kernel.parameters):
        declared = layout_of(cursor)
        undeclared = floats[place] - {field.element for field in declared.fields}
        field = Field("", 0, min(undeclared)) if undeclared else None
        yield Layout(field.size, (field,)) if field else declared


def _restrictable(flow: Flow) -> Iterator[tuple[int, str]]:
    """The pointers that could be declared `restrict`, if there is another that they might overlap."""
    kernel = flow.kernel
    types = list(map(kernel.program.type_of, kernel.parameters))
    if sum(each.is_address for each in types) < 2:
        return
    for place, (cursor, own) in enumerate(zip(kernel.parameters, types, strict=True)):
        name = api().getCursorSpelling(cursor)
        written = api().getTypeSpelling(api().getCursorType(cursor))
        if own.pointee and own.pointee.space == "global" and name and "restrict" not in written:
            yield place, name
