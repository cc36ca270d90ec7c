"""What each of OpenCL C's built-in functions and attributes means for tuning. One that is not listed pins."""

import re
from functools import lru_cache

from cltune.analysis.prelude import AMD_FUNCTIONS
from cltune.model.reason import Code, Reason

_HARMLESS = re.compile(
    r"get_global_id|get_work_dim|prefetch|to_global|to_private|shuffle2?|select|bitselect|any|all|signbit"
    r"|a?(sin|cos|tan)(h|pi)?|atan2(pi)?|sincos|cbrt|r?sqrt|hypot|erfc?|exp(2|10|m1)?|log(2|10|1p|b)?|ilogb|pow[nr]?"
    r"|rootn|ceil|floor|rint|round|trunc|copysign|fabs|fdim|fma|fmax|fmin|fmod|fract|frexp|ldexp|[lt]gamma|lgamma_r"
    r"|mad|maxmag|minmag|modf|nan|nextafter|remainder|remquo"
    r"|(half|native)_(cos|sin|tan|divide|recip|exp(2|10)?|log(2|10)?|powr|r?sqrt)"
    r"|abs(_diff)?|(add|sub|mad)_sat|r?hadd|clamp|c[lt]z|(mad|mul)(_hi|24)|max|min|rotate|upsample|popcount"
    r"|bitfield_(insert|extract_(un)?signed)|bit_reverse|dot(_acc_sat)?(_4x8packed_\w+)?"
    r"|degrees|radians|mix|(smooth)?step|sign|cross|(fast_)?(distance|length|normalize)"
    r"|is(equal|notequal|greater|greaterequal|less|lessequal|lessgreater|finite|inf|nan|normal|ordered|unordered)"
    r"|convert_\w+|v(load|store)a?(_half)?\d*(_rt[enpz])?|(read|write)_image(f|i|ui|h)|get_image_\w+"
    rf"|arm_dot\w*|amd_({AMD_FUNCTIONS})"
    r"|__builtin_(expect|assume|unreachable|shufflevector|(clz|ctz|popcount)l?|(inf|huge_val|nan|fabs)f?)"
)
_MEANINGS = (
    (Code.READS_RANGE, re.compile(r"get_global_(size|offset|linear_id)")),
    (Code.GROUP_INDEXED, re.compile(r"get_(local_(id|size|linear_id)|enqueued_local_size|group_id|num_groups)")),
    (
        Code.SIDE_EFFECT,
        re.compile(r"(__builtin_)?printf|enqueue_(kernel|marker)|get_default_queue|\w*(read|write)_pipe|get_pipe_\w+"),
    ),
    (
        Code.SHARES_IN_GROUP,
        re.compile(r"barrier|\w*(sub|work)_group\w*|wait_group_events|to_local|get_fence|\w*(mem|work_item)_fence"),
    ),
)
_HARMLESS_ATTRIBUTES = re.compile(
    r"aligned|packed|unused|used|maybe_unused|overloadable|always_inline|noinline|flatten|const|pure|nothrow|nodebug"
    r"|noreturn|optnone|convergent|noduplicate|hot|cold|deprecated|warn_unused_result|nonnull|nosvm|visibility|endian"
    r"|work_group_size_hint|vec_type_hint|ext_vector_type|vector_size|may_alias|internal_linkage|annotate|format"
    r"|opencl_(global|constant|private|generic|local)|address_space"  # The types say what these mean.
)
_NOT_ARITHMETIC = re.compile(r"get_\w+|prefetch|to_\w+|v(load|store)\w+|\w+_image\w+|__builtin_\w+")
_EXACT = re.compile(
    r"fabs|f?min|f?max|clamp|floor|ceil|trunc|rint|round|copysign|sign(bit)?|step|is[a-z]+|(bit)?select|shuffle2?"
    r"|v(load|store)\w+|(read|write)_image\w+|convert_(half|float|double)\w*"
)
_ROUNDING = re.compile(
    r"floor|ceil|trunc|rint|round|sign(bit)?|step|is[a-z]+|(bit)?select|ilogb|logb|vstorea?_half\w*|write_image\w+"
    r"|read_image\w+|convert_(u?(char|short|int|long)|half)\w*"
)
ATOMIC = re.compile(r"atom(ic)?_\w+")
STORING = re.compile(r"vstore\w+|write_image\w+|atom\w+|async_\w+|sincos|frexp|modf|fract|remquo|lgamma_r")
BARRIERS = ("barrier", "work_group_barrier")


@lru_cache(maxsize=1024)
def meaning_of_call(name: str) -> tuple[Reason, ...]:
    """Empty for a harmless function. Atomics are not covered, since their use decides."""
    if _HARMLESS.fullmatch(name):
        return ()
    known = tuple(Reason(code, name) for code, names in _MEANINGS if names.fullmatch(name))
    return known or (Reason(Code.UNKNOWN_CALL, name),)


def is_arithmetic_call(name: str) -> bool:
    """Whether its result follows from the numbers that it is given."""
    return bool(_HARMLESS.fullmatch(name)) and not _NOT_ARITHMETIC.fullmatch(name)


def is_inexact_call(name: str) -> bool:
    """Whether, given floats, its last bit is left to the driver."""
    return not _EXACT.fullmatch(name)


def is_rounding_call(name: str) -> bool:
    """Whether it may keep less than every bit of a float that it is given."""
    return bool(_ROUNDING.fullmatch(name))


def meaning_of_attribute(name: str) -> Reason | None:
    if name == "reqd_work_group_size":
        return Reason(Code.GROUP_INDEXED, name)
    if name.endswith("reqd_sub_group_size"):
        return Reason(Code.SHARES_IN_GROUP, name)
    if _HARMLESS_ATTRIBUTES.fullmatch(name):
        return None
    return Reason(Code.NOT_UNDERSTOOD, f"uses the attribute {name}, whose effect is not known")
