"""The expressions of suites and of spaces of parameters. The text is parsed and walked; it is never run."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from cltune.errors import InputError
from cltune.model.space import Expression

MAX_LENGTH = 200
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.And: np.logical_and, ast.Or: np.logical_or,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[[Any, Any], Any]] = {"min": np.minimum, "max": np.maximum}
_HELP = "use numbers, names, brackets, + - * / // %, comparisons, and, or, not, min and max"


def evaluate(expression: Expression, names: Mapping[str, Any]) -> Any:
    """A name may stand for an array, which gives the values at many points at once. True is 1."""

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
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return 1 * (value(operand) == 0)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.BoolOp(op=sign, values=parts):
                return 1 * reduce(_OPERATORS[type(sign)], map(value, parts))
            case ast.Compare(left=left, ops=signs, comparators=rest) if {*map(type, signs)} <= _OPERATORS.keys():
                sides = list(map(value, [left, *rest]))
                return 1 * reduce(np.logical_and, (_OPERATORS[type(s)](*sides[n : n + 2]) for n, s in enumerate(signs)))
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_] as parts, keywords=[]):
                return reduce(_FUNCTIONS[name], map(value, parts))
        raise SyntaxError

    try:
        with np.errstate(all="ignore"):  # At some points there is no value, and those are then not legal.
            return value(_parsed(expression))
    except (SyntaxError, ArithmeticError) as error:
        raise InputError(f"cannot work out {expression!r}; {_HELP}") from error


def names_in(*expressions: Expression) -> set[str]:
    nodes = (node for expression in expressions for node in ast.walk(_parsed(expression)))
    return {node.id for node in nodes if isinstance(node, ast.Name)} - _FUNCTIONS.keys()


def whole_number(expression: Expression, names: Mapping[str, float], least: int = 1) -> int:
    number = evaluate(expression, names)
    if not least <= number < 2**63 or number != int(number):
        raise InputError(f"{expression!r} comes to {number}, where a whole number from {least} up is needed")
    return int(number)


@lru_cache(maxsize=1024, typed=True)
def _parsed(expression: Expression) -> ast.expr:
    if not isinstance(expression, str):
        return ast.Constant(expression)
    if len(expression) > MAX_LENGTH:
        raise InputError(f"an expression has at most {MAX_LENGTH} characters")
    try:
        return ast.parse(expression.strip(), mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise InputError(f"cannot work out {expression!r}; {_HELP}") from error
