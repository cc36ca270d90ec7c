"""Field types that several JSON formats share."""

from typing import Annotated

import msgspec

from cltune.model.configuration import Size, along
from cltune.model.reason import Code, Reason, StoredReason

Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Axis = Annotated[int, msgspec.Meta(ge=0, le=2)]
Extent = Annotated[tuple[Count, ...], msgspec.Meta(min_length=1, max_length=3)]
Factor = Annotated[int, msgspec.Meta(ge=1, le=1024)]
Factors = Annotated[tuple[Factor, ...], msgspec.Meta(min_length=3, max_length=3)]

_CODES = {code.value: code for code in Code}


def stored_factors(factors: Size | None, coarsening: int, axis: int) -> Size:
    """Older files give one factor, as `coarsening`, and its axis."""
    return factors or along(axis, coarsening)


def stored_reason(code: str | None, sentence: str | None) -> Reason | None:
    """Older files give no code, and newer ones may give a code that this release does not know."""
    return None if sentence is None else StoredReason(_CODES.get(code or "", Code.UNCLASSIFIED), sentence)
