"""Exact arithmetic for the values that a task derives from its varied amounts."""

import ast
import operator
from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from thinkingbox_env.errors import did_you_mean


def _round(value: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-int(places)), ROUND_HALF_UP)


_FUNCTIONS: dict[str, Callable[..., Decimal]] = {"round": _round, "min": min, "max": max}
_OPERATORS: dict[type, Callable[[Any, Any], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}
_ALLOWED = "use numbers, earlier values, + - * / //, round, min and max"


def calculate(expression: str, known: Mapping[str, str]) -> Decimal:
    try:
        return _evaluate(ast.parse(expression.replace("$", "").strip(), mode="eval").body, known)
    except (SyntaxError, ArithmeticError, TypeError, RecursionError, MemoryError):
        raise ValueError(f"cannot calculate {expression!r}; {_ALLOWED}.") from None


def _evaluate(node: ast.expr, known: Mapping[str, str]) -> Decimal:
    match node:
        case ast.Constant(int() | float() as number):
            return Decimal(str(number))
        case ast.Name() | ast.Attribute(ast.Name()):
            if (name := ast.unparse(node)) in known:
                return Decimal(known[name])
            raise ValueError(f"{name!r} is not an earlier value.{did_you_mean(name, known)}")
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, known)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left, known), _evaluate(right, known))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_evaluate(argument, known) for argument in arguments))
    raise SyntaxError
