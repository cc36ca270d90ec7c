"""Finds the code of a kernel whose result can depend on how it is compiled, for the gate to measure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cltune.analysis.builtins import is_arithmetic_call, is_rounding_call
from cltune.analysis.datatypes import DataType
from cltune.analysis.flat import LOOPS, callee_of, is_conversion
from cltune.analysis.flow import Flow
from cltune.analysis.libclang import EXPRESSIONS, Kind, api
from cltune.analysis.origins import INPUTS, From, Origins, direct, lanes_among
from cltune.analysis.program import Node
from cltune.model.inexact import InexactCode, Signature, Site

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "&&", "||")
_C_NAMES = {"1": "char", "2": "short", "4": "int", "8": "long", "f2": "half", "f4": "float", "f8": "double"}


@dataclass(frozen=True)
class FloatSyntax:
    code: InexactCode
    sites: list[Node]
    """For each of the code's sites, an expression, a loop or an `if`."""
    rounded: list[Node]
    """The inexact expressions whose last bits are then dropped."""


def float_syntax(flow: Flow) -> FloatSyntax:
    inexact = [node for node in flow.kernel.nodes if _is_inexact(node, flow)]
    sites = {node: _site(flow.control[node]) for node in _last_of_each_arm(inexact, flow) if flow.control[node]}
    for loop in dict.fromkeys(above for node in inexact for above in node.ancestors() if above.kind in LOOPS):
        test = flow.kernel.loop_parts(loop).test
        if test and any(each.kind in INPUTS for each in flow.values[test]):
            sites[loop] = _site(flow.values[test])
    for node in flow.kernel.nodes:
        if _may_overwrite_inexact(node, inexact, flow):
            sites[node] = _site(flow.values[node.children[0]])
    rounded = [each for node in flow.kernel.nodes for each in _rounded_by(node, flow) if _is_inexact_float(each, flow)]
    code = InexactCode(bool(inexact), tuple(sites.values()), bool(rounded), tuple(sorted({*_built_ins(flow)})))
    return FloatSyntax(code, list(sites), rounded)


def _site(control: Origins) -> Site:
    kinds = {each.kind for each in control}
    return Site(lanes_among(control), bool(kinds & {From.ID, From.RANGE}), bool(kinds & {From.MEMORY, From.EXTENT}))


def _is_inexact(node: Node, flow: Flow) -> bool:
    """Whether it computes or passes on an inexact float, or makes a whole number of any float.

    A conversion that is out of range wraps round in scalar code, and saturates in vector code.
    """
    if not any(each.kind in INPUTS for each in flow.values[node]):  # The compiler's front end works it out.
        return False
    is_cast = node.kind == Kind.CAST or (node.kind == Kind.IMPLICIT and node.type.element and is_conversion(node))
    if is_cast and node.children[-1].type.is_float and not node.type.is_float:
        return True
    if node.kind == Kind.COMPOUND_ASSIGNMENT and node.children[-1].type.is_float and not node.type.is_float:
        return True
    is_value = is_cast or node.kind in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT, Kind.CALL)
    return bool(is_value) and _is_inexact_float(node, flow)


def _is_inexact_float(node: Node, flow: Flow) -> bool:
    is_number = node.type.is_float and not (node.type.is_struct or node.type.is_array)
    return is_number and bool(direct(flow.values[node], From.INEXACT))


def _may_overwrite_inexact(node: Node, inexact: list[Node], flow: Flow) -> bool:
    """Whether it is an `if` with no `else`, which an inexact float may outlive only by passing it by."""
    if node.kind != Kind.IF or len(node.children) != 2:
        return False
    *above, function = node.ancestors()
    runs_once = function is flow.kernel.nodes[0] and not any(each.kind in LOOPS for each in above)
    runs_once &= not any(each.kind == Kind.GOTO for each in flow.kernel.nodes)
    if runs_once and set(node.children[1].within()).issuperset(inexact):  # A work-item that passes it by has none.
        return False
    assignments = (each for each in node.children[1].within() if each.kind == Kind.BINARY and each.operator == "=")
    replaced = (each.children[0] for each in assignments if not _is_inexact_float(each.children[1], flow))
    return any(_is_inexact_float(each, flow) for each in replaced)


def _last_of_each_arm(nodes: list[Node], flow: Flow) -> list[Node]:
    """Where the last has run, so have the others of its arm. A jump to a label could skip them."""
    if any(node.kind == Kind.GOTO for node in flow.kernel.nodes):
        return nodes
    arms = {arm for node in flow.kernel.nodes for arm in flow.kernel.arms_of(node)[1]}
    last = {}
    for node in nodes:
        last[next(each for each in (node, *node.ancestors()) if each in arms or not each.parent)] = node
    return list(last.values())


def _rounded_by(node: Node, flow: Flow) -> list[Node]:
    """The operands of which this keeps less than every bit."""
    operands = [child for child in node.children if child.kind in EXPRESSIONS]
    if node.kind == Kind.CALL:
        callee = callee_of(node)
        is_rounding = callee is not None and is_rounding_call(api().getCursorSpelling(callee))
        return operands[1:] if is_rounding else []
    if node.kind in (Kind.CAST, Kind.IMPLICIT, Kind.COMPOUND_ASSIGNMENT) and operands:
        is_narrower = not node.type.is_float or node.type.element < operands[-1].type.element
        return operands[-1:] if is_narrower and node.type.spelling != "void" and not node.type.is_address else []
    if node.kind == Kind.BINARY and node.operator in _COMPARISONS:
        return operands
    return list(flow.kernel.arms_of(node)[0])


def _built_ins(flow: Flow) -> Iterator[Signature]:
    for body in flow.kernel.bodies.values():
        for name, reference in body.external:
            call = next((above for above in reference.ancestors() if above.kind == Kind.CALL), None)
            if call and is_arithmetic_call(name) and any(each.kind in INPUTS for each in flow.values[call]):
                types = [type_name(each.type) for each in (call, *call.children[1:])]
                if all(types):
                    yield Signature(name, types[0], tuple(types[1:]))


def type_name(own: DataType) -> str:
    """OpenCL's name for a number, a vector or a pointer to one. It is empty for any other type."""
    if own.pointee:
        return type_name(own.pointee) and f"{type_name(own.pointee)}*"
    if not own.element or own.is_struct or own.is_array:
        return ""
    name = _C_NAMES.get(own.element) or re.sub("[^u]", "", own.element) + _C_NAMES[own.element[1:]]
    return name if own.width == 1 else f"{name}{own.width}"
