"""Says in words which calls a row, a rule or an edit serves. Each phrase can follow "where"."""

import re
from collections.abc import Iterator

from cltune.model.arguments import Condition, Lane
from cltune.model.pattern import Scope, may_share_memory

_ORDERS = {"<=": "is no larger than", ">": "is larger than", "==": "is", "!=": "is not"}


def scope_phrases(scope: Scope) -> list[str]:
    settings = [f"{setting} is set" for setting in scope.settings.splitlines()]
    return [*_memory_phrases(scope.pattern), *map(_condition_phrase, scope.conditions), *settings]


def _memory_phrases(pattern: str) -> Iterator[str]:
    words = pattern.split(",")
    for place, word in enumerate(words):
        for other, distance in re.findall(r"=([0-9]+)([-+][0-9]+)?", word):
            side = f"{abs(int(distance or 0)):,} bytes {'before' if distance.startswith('-') else 'after'}"
            yield (
                f"argument {place} "
                + (f"starts {side}" if distance else "is the same memory as")
                + f" argument {other}"
            )
    if may_share_memory(pattern):
        yield from ["no other buffers overlap"] * (words.count("m") > 1)
    elif words.count("m") > 1:
        yield "no two buffers overlap"


def _condition_phrase(condition: Condition) -> str:
    lane, relation, other = condition
    if isinstance(other, Lane):
        return f"{_lane_name(lane)} {_ORDERS[relation]} {_lane_name(other)} in magnitude"
    return f"{_lane_name(lane)} {_ORDERS[relation]} {other}"


def _lane_name(lane: Lane) -> str:
    return f"the number at byte {lane.offset} of " * bool(lane.offset) + f"argument {lane.argument}"
