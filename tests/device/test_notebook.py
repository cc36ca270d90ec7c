"""In a notebook, a tuner and its results show as a table."""

import pickle
from xml.etree import ElementTree

import msgspec
import numpy as np
import pyopencl as cl

from cltune import Result, Tuner
from cltune.library.notebook import Results


def rows_of(shown):
    return [[cell.text for cell in row] for row in ElementTree.fromstring(shown._repr_html_()).iter("tr")]


def test_a_tuner_shows_its_launches_and_its_results_are_still_a_list(quickest_runtime):
    context = cl.Context([quickest_runtime.device])
    queue = cl.CommandQueue(context)
    with Tuner(mode="use") as tuner:
        assert rows_of(tuner) == [] and tuner.results == []
        kernel = cl.Program(context, "kernel void idle(int unused) {}").build().idle
        kernel(queue, (8, 2), None, np.int32(0)).wait()
    headings, row = rows_of(tuner)
    assert rows_of(tuner.results) == [headings, row] and row[:3] == ["idle", "8x2", "1"]
    results, plain = tuner.results, list(tuner.results)
    assert isinstance(results, list) and results == plain == pickle.loads(pickle.dumps(results))
    assert (repr(results), msgspec.json.encode(results)) == (repr(plain), msgspec.json.encode(plain))


def test_text_stays_text_and_a_long_table_is_cut():
    nasty = "<script>alert('&')</script>"
    results = Results([Result("id", nasty, (8,), "pinned", reason=f"{nasty}\x07")] * 500)
    rows = rows_of(results)
    assert (rows[1][0], rows[1][-1], len(rows)) == (nasty, f"pinned: {nasty}\\x07", 201)
    assert "500 launches" in results._repr_html_()
