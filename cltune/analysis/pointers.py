"""Pointers that do not come from a kernel's arguments, and so lead outside a scratch copy of them."""

from cltune.analysis.libclang import EXPRESSIONS, Kind, whole_value
from cltune.analysis.program import Node
from cltune.model.reason import Code, Reason

STORED = Reason(Code.FOREIGN_POINTER, "stored in memory")
FROM_NUMBERS = Reason(Code.FOREIGN_POINTER, "made from numbers")
_PRIVATE_ADDRESS = Reason(Code.NOT_UNDERSTOOD, "uses an address that may be in private memory as a number")
_CONVERSIONS = frozenset((Kind.CAST, Kind.IMPLICIT))
_WRAPPERS = _CONVERSIONS | {Kind.PARENTHESES}


def judge_pointers(node: Node) -> Reason | None:
    """A private variable may hold pointers, as long as nothing can write it as another type."""
    own = node.type
    if own.overlays_pointer:
        return FROM_NUMBERS
    if own.pointee and own.pointee.holds_pointer and own.pointee.space in ("global", "constant"):
        return STORED
    if node.kind not in _CONVERSIONS or not node.children or node.children[-1].kind not in EXPRESSIONS:
        return None
    operand = node.children[-1]
    given = operand.type
    if own.pointee and not given.is_address and given.spelling != "<builtin fn type>":
        return None if _is_zero(operand) and not _is_offset(node) else FROM_NUMBERS
    if own.pointee and given.pointee and own.pointee.spelling != given.pointee.spelling:
        if (own.pointee.holds_pointer or given.pointee.holds_pointer) and not _is_zero(operand):
            return FROM_NUMBERS
    elif own.is_number and given.pointee and given.pointee.space not in ("global", "constant"):
        return None if _is_zero(operand) else _PRIVATE_ADDRESS
    return None


def _is_zero(node: Node) -> bool:
    while node.kind in _WRAPPERS and node.children:
        if node.kind == Kind.IMPLICIT and len(node.children) > 1:
            return False
        node = node.children[-1]
    return node.kind == Kind.INTEGER and whole_value(node.cursor) == 0


def _is_offset(null: Node) -> bool:
    """Adding a number to a null pointer is one more way to turn it into an address."""
    user = null.parent
    while user and user.kind in _WRAPPERS:
        user = user.parent
    return bool(user and (user.kind == Kind.SUBSCRIPT or (user.kind == Kind.BINARY and user.operator in ("+", "-"))))
