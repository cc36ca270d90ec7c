"""What a kernel does with global memory, where that decides how its work-items may be interleaved."""

from collections import defaultdict
from collections.abc import Collection

from cltune.analysis.builtins import ATOMIC
from cltune.analysis.flat import JUMPS, is_assignment, is_conversion, name_called
from cltune.analysis.flow import Flow
from cltune.analysis.libclang import Kind, api
from cltune.analysis.origins import From, direct, parameters_among
from cltune.analysis.program import Node
from cltune.analysis.roles import is_access, store_addresses
from cltune.analysis.uses import Uses, jumps_out_of


def is_repeatable(flow: Flow, distinct: Collection[int]) -> bool:
    """Whether a work-item may run twice, since it reads nothing that it writes.

    `distinct` has the places of the parameters whose memory no other reaches.
    """
    read, written = set[int](), set[int]()
    for node in filter(lambda node: is_access(node, flow), flow.kernel.nodes):
        places, user = _parameters_of(node, flow), node.parent
        is_target = user and is_assignment(user) and user.children[0] is node
        if ATOMIC.fullmatch(name_called(node)):
            return False
        if not (name_called(node).startswith("vstore") or (user and is_target and user.operator == "=")):
            read |= places
    for address in store_addresses(flow):
        written |= parameters_among(direct(address, From.PARAMETER_ADDRESS))
    return written.isdisjoint(read) and written.issubset(distinct)


def _parameters_of(access: Node, flow: Flow) -> frozenset[int]:
    return parameters_among(direct(flow.addresses[access], From.PARAMETER_ADDRESS))


def sums_in_memory(flow: Flow, uses: Uses, loop: Node, distinct: Collection[int]) -> list[list[Node]]:
    """Gives all uses of each place that could be loaded before the loop's first turn, and stored after its last.

    Such is `c[i * n + j] += ...`. A compiler keeps one in a register, but not several, since they might overlap.
    """
    _, test, step, body = flow.kernel.loop_parts(loop)
    if not test or loop.kind == Kind.DO or uses.has_effects(test) or any(jumps_out_of(loop)):
        return []
    parts = [part for part in (test, step, body) if part]
    by_parameter = defaultdict(list)
    for node in uses.reached_from(parts):
        if is_access(node, flow):
            for place in _parameters_of(node, flow):
                by_parameter[place].append(node)
    changing, found = uses.changed_in(parts) | uses.exposed, []
    for place, accesses in sorted(by_parameter.items()):
        is_one_place = len(set(map(flow.kernel.text_of, accesses))) == 1
        if place in distinct and is_one_place and all(_is_plain(node, flow, body) for node in accesses):
            is_stored = any(_is_stored_in_each_turn(node, body) for node in accesses)
            found += [accesses] if is_stored and _stays_put(accesses[0], uses, changing) else []
    return found


def _is_plain(access: Node, flow: Flow, body: Node) -> bool:
    """Whether it reads or assigns a whole element of just one parameter, in the loop's own body."""
    user = access.parent
    is_whole = user and (is_conversion(user) or (is_assignment(user) and user.children[0] is access))
    has_one_base = len(_parameters_of(access, flow)) == 1
    is_element = access.type.space == "global" and not access.type.is_array
    if "volatile" in api().getTypeSpelling(api().getCanonicalType(api().getCursorType(access.cursor))):
        return False
    return bool(is_whole) and has_one_base and is_element and body in access.ancestors()


def _is_stored_in_each_turn(access: Node, body: Node) -> bool:
    """Otherwise it may not exist, or may be another work-item's."""
    store = access.parent
    if not store or not is_assignment(store):
        return False
    statements = body.children if body.kind == Kind.COMPOUND else [body]
    earlier = statements[: statements.index(store)] if store in statements else None
    return earlier is not None and not any(node.kind in JUMPS for each in earlier for node in each.within())


def _stays_put(access: Node, uses: Uses, changing: Collection[int]) -> bool:
    """Whether its address follows from ids, and from private variables that the loop leaves alone."""
    _, *inner = access.within()
    return not any(
        uses.variables.get(node) in changing
        or node.type.space not in ("", "private")
        or (node.kind == Kind.UNARY and node.operator == "*")
        or (node.kind in (Kind.SUBSCRIPT, Kind.MEMBER) and any(each.type.is_address for each in node.children))
        or (node.kind == Kind.CALL and not name_called(node).startswith(("get_", "mad24", "mul24")))
        or name_called(node) in uses.kernel.bodies
        for node in inner
    )
