from itertools import product

import pytest

from cltune.model.split import split_into_parts


@pytest.mark.parametrize(("size", "local"), [((11,), (4,)), ((8, 7), (4, 3)), ((5, 6, 7), (2, 4, 3)), ((3,), (8,))])
def test_parts_cover_the_range_once_and_divide(size, local):
    pieces = split_into_parts(size, local)
    items = [
        item for p in pieces for item in product(*(range(a, a + n) for a, n in zip(p.offset, p.size, strict=True)))
    ]
    assert sorted(items) == list(product(*map(range, size)))
    assert all(n % group == 0 for piece in pieces for n, group in zip(piece.size, piece.local, strict=True))
