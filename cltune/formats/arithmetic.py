"""The arithmetic that suites may use. The text is parsed and walked; it is never run."""

import ast
import operator
from collections.abc import Callable, Mapping
from typing import Any

from cltune.errors import InputError

MAX_LENGTH = 200
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def evaluate(expression: str | float, names: Mapping[str, float]) -> float:
    if not isinstance(expression, str):
        return expression
    if len(expression) > MAX_LENGTH:
        raise InputError(f"an expression has at most {MAX_LENGTH} characters")

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int() | float() as number):
                return number
            case ast.Name(id=name) if name in names:
                return names[name]
            case ast.Name(id=name):
                raise InputError(f"{expression!r} uses {name!r}, which is not one of: {', '.join(names) or 'no names'}")
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -value(operand)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
        raise SyntaxError

    try:
        return value(ast.parse(expression.strip(), mode="eval").body)  # type: ignore[no-any-return]
    except (SyntaxError, ArithmeticError) as error:
        raise InputError(f"cannot work out {expression!r}; use numbers, names, brackets and + - * / // %") from error


def whole_number(expression: str | float, names: Mapping[str, float], least: int = 1) -> int:
    number = evaluate(expression, names)
    if not least <= number < 2**63 or number != int(number):
        raise InputError(f"{expression!r} comes to {number}, where a whole number from {least} up is needed")
    return int(number)
