"""How much code a piece of a kernel becomes once its loops are unrolled."""

import math

from cltune.analysis.flat import LOOPS, name_called
from cltune.analysis.group_state import is_whole
from cltune.analysis.libclang import Kind, whole_value
from cltune.analysis.program import Node
from cltune.analysis.uses import Uses


def unrolled_nodes(uses: Uses, piece: Node) -> float:
    """Counts the nodes of its syntax, with its helpers inlined. It is infinite unless each loop's turns are fixed."""
    total, waiting = 0.0, [(piece, 1.0)]
    while waiting:
        node, repeats = waiting.pop()
        if node.kind in LOOPS:
            repeats *= _turns(uses, node)
        total += repeats * (1 + _inlined_nodes(uses, node))
        waiting += ((child, repeats) for child in node.children)
    return total


def _inlined_nodes(uses: Uses, call: Node) -> float:
    helper = uses.kernel.bodies.get(name_called(call))
    if not helper:
        return 0
    definition = helper.nodes[:1]
    return math.inf if uses.has_loop(definition) else len(list(uses.reached_from(definition)))


def _turns(uses: Uses, loop: Node) -> float:
    """Knows only a counter that goes up by one, from one constant to another."""
    start, test, step, body = uses.kernel.loop_parts(loop)
    if not (start and test and step) or test.kind != Kind.BINARY or test.operator not in ("<", "<="):
        return math.inf
    if step.kind != Kind.UNARY or step.operator != "++":
        return math.inf
    counter = uses.variables.get(test.children[0].bare)
    if any(uses.changed_in([part]) != {counter} for part in (start, step)):
        return math.inf
    if counter in uses.changed_in([body]):
        return math.inf
    setting = start.children[-1] if start.kind == Kind.DECLARATIONS else start
    first, bound = _last_constant(setting), _last_constant(test)
    if first is None or bound is None:
        return math.inf
    return max(1, bound - first + (test.operator == "<="))


def _last_constant(node: Node) -> int | None:
    """Gives the value of its last operand, or of a variable's initialiser."""
    if not node.children or not is_whole(node.children[-1].type):
        return None
    return whole_value(node.children[-1].cursor)
