"""Which atomics make a result depend on the order of work-items."""

import re
from dataclasses import dataclass, field

from cltune.analysis.libclang import Kind
from cltune.analysis.program import Node
from cltune.model.reason import Code, Reason

_COMMUTING = re.compile(r"atom(?:ic)?_(?:fetch_)?(add|sub|inc|dec|min|max|and|or|xor)(?:_explicit)?")


@dataclass(frozen=True)
class Update:
    """An atomic whose result is dropped. Equal updates commute, and others need not."""

    operation: str
    type: str
    name: str = field(compare=False)


def judge_atomic(name: str, reference: Node) -> Reason | Update:
    commuting = _COMMUTING.fullmatch(name)
    call = reference.parent
    while call and call.kind in (Kind.IMPLICIT, Kind.PARENTHESES):
        call = call.parent
    if not commuting or not call or call.kind != Kind.CALL:
        return Reason(Code.ORDER_DEPENDENT, f"uses {name}")
    if call.type.spelling in ("half", "float", "double"):
        return Reason(Code.ORDER_DEPENDENT, f"uses {name} on floats")
    if not _is_dropped(call):
        return Reason(Code.ORDER_DEPENDENT, f"uses the result of {name}")
    operation = "add" if commuting[1] in ("sub", "inc", "dec") else commuting[1]
    sign_matters = operation in ("min", "max")
    return Update(operation, call.type.spelling if sign_matters else call.type.spelling.removeprefix("unsigned "), name)


def why_mixed(first: Update, second: Update) -> Reason:
    """Any two pointers may lead to the same memory, since a program can pass one buffer twice."""
    if first.operation == second.operation:
        kinds = f"{first.name} on {first.type} and on {second.type}"
    else:
        kinds = f"{first.name} and {second.name}"
    return Reason(Code.ORDER_DEPENDENT, f"mixes kinds of atomics ({kinds}) on memory that may be the same")


def _is_dropped(node: Node) -> bool:
    while parent := node.parent:
        is_first, is_last = node is parent.children[0], node is parent.children[-1]
        match parent.kind:
            case Kind.CAST if parent.type.spelling == "void":
                return True
            case Kind.COMPOUND:
                if not (parent.parent and parent.parent.kind == Kind.STATEMENT_EXPRESSION):
                    return True
                return parent.parent.type.spelling == "void"
            case Kind.IF | Kind.WHILE | Kind.SWITCH:
                return not is_first
            case Kind.DO:
                return is_first
            case Kind.FOR:  # libclang does not say which part of the head a child is.
                return is_last
            case Kind.BINARY if parent.operator == ",":
                if is_first:
                    return True
            case Kind.BINARY if is_last and parent.operator in ("&&", "||"):
                pass
            case Kind.CONDITIONAL if not is_first:
                pass
            case Kind.IMPLICIT if is_first and is_last:
                pass
            case Kind.PARENTHESES | Kind.LABEL | Kind.CASE | Kind.DEFAULT:
                pass
            case _:
                return False
        node = parent
    return False
