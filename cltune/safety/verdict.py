"""Safety rules 1, 2, 4 and 5, as far as a kernel's text decides them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from cltune.formats.source import Source
from cltune.safety.atomics import order_dependence
from cltune.safety.declarations import Declaration, Unit
from cltune.safety.escapes import escape
from cltune.safety.preprocess import Doubt, variants

NO_SOURCE = "no source: the program was built from a binary, or linked"

_GROUP_WORDS = re.compile(
    r"get_(local_\w+|group_id|num_groups|enqueued_\w+|\w*sub_group\w*)|(__)?local|(__)?asm(__)?|extern"
    r"|\w*reqd_(work|sub)_group_size\w*|(opencl_local|address_space)"
)
_GROUP_CALLS = re.compile(
    r"barrier|\w*(sub|work)_group_(?!size_hint)\w+|wait_group_events|to_local|get_fence|\w*mem_fence|clock_read_\w+"
)
_VENDOR_CALLS = re.compile(r"_\w*|(amd|arm|img|intel|nv|qcom)_\w+")
_HARMLESS_VENDOR_CALLS = re.compile(
    r"__attribute(__)?|_Pragma|_Static_assert|_Alignof|_Generic|__(typeof|alignof|aligned|packed|vector_size)(__)?"
    r"|__builtin_(expect|assume|unreachable|astype|shufflevector|convertvector|clz|ctz|popcount|inff?|huge_valf?)"
    r"|arm_dot\w*|amd_(bitalign|bytealign|bfe|bfm|pack|unpack[0-3]|lerp|sad\w*|max3|min3|median3)"
)
_WHOLE_RANGE_CALLS = ("get_global_size", "get_global_offset", "get_global_linear_id")


@dataclass(frozen=True)
class Verdict:
    pinned: str | None = None
    """Why its result may depend on the work-group shape."""
    escapes: str | None = None
    """Why it cannot be tried on copies."""
    whole: str | None = None
    """Why it cannot be split."""

    @property
    def may_split(self) -> bool:
        return not (self.pinned or self.whole)

    @property
    def why_not_split(self) -> str:
        return f"the kernel cannot be split: it {self.pinned or self.whole}"


@lru_cache(maxsize=1024)
def judge(source: Source | None, kernel: str) -> Verdict:
    units = _units(source) if source else NO_SOURCE
    if isinstance(units, str):
        return Verdict(pinned=units)
    verdicts = [_judge_variant(unit, kernel) for unit in units if unit.definitions(kernel)]
    if not verdicts:
        return Verdict(pinned=f"its source shows no kernel named {kernel}")
    return Verdict(
        pinned=next((verdict.pinned for verdict in verdicts if verdict.pinned), None),
        escapes=next((verdict.escapes for verdict in verdicts if verdict.escapes), None),
        whole=next((verdict.whole for verdict in verdicts if verdict.whole), None),
    )


@lru_cache(maxsize=16)
def _units(source: Source) -> list[Unit] | str:
    try:
        return [Unit(text) for text in dict.fromkeys(variants(source))]
    except Doubt as doubt:
        return str(doubt)


def _judge_variant(unit: Unit, kernel: str) -> Verdict:
    reached = unit.reached_from(kernel)
    whole = [name for name in _WHOLE_RANGE_CALLS if any(name in code.tokens for code in reached)]
    return Verdict(
        pinned=_group_dependence(reached) or order_dependence(reached),
        escapes=escape(unit.definitions(kernel), reached),
        whole=f"uses {whole[0]}" if whole else None,
    )


def _group_dependence(reached: list[Declaration]) -> str | None:
    defined = {name for code in reached if code.has_body or code.parameters is None for name in code.names}
    for code in reached:
        if code.parameters is not None and not code.names & defined:
            return f"calls {min(code.names, default='a function')}, whose body is not in its source"
        for position, token in enumerate(code.tokens):
            if _GROUP_WORDS.fullmatch(token):
                return "uses local memory" if token.strip("_") == "local" else f"uses {token}"
            is_call = code.at(position + 1) == "(" or code.tokens[position + 1 : position + 3] == [")", "("]
            if is_call and _GROUP_CALLS.fullmatch(token):
                return f"uses {token}"
            is_vendors = _VENDOR_CALLS.fullmatch(token) and not _HARMLESS_VENDOR_CALLS.fullmatch(token)
            if code.at(position + 1) == "(" and is_vendors and token not in defined:
                return f"calls {token}, whose effect is not known"
    return None
