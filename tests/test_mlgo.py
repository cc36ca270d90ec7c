"""GEMM heuristics."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cltune import GemmHeuristics, InputError
from tests.support.runtimes import ROOT

TEXT = (ROOT / "tests/fixtures/gemm.mlgo").read_text()
QUERY = {"target": "g76", "dtype": "f32", "m": 65, "n": 1, "k": 1}
ANSWERS = {"gemm-config-native": (4, 8, 3), "gemm-type": "reshaped"}


def load(folder, text):
    (folder / "h.mlgo").write_bytes(text.encode())
    return GemmHeuristics(folder / "h.mlgo")


def test_answers_and_their_absence(tmp_path):
    heuristics = load(tmp_path, TEXT)
    assert heuristics.query(**QUERY) == ANSWERS
    assert heuristics.query(**QUERY | {"m": 64, "n": 64}) == {"gemm-config-native": (1, 4, 4), "gemm-type": "native"}
    assert heuristics.query(**QUERY | {"dtype": "f16"}) == {}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("64.,1,2", "64.,1,3", ":10: node 3 of tree 0 is missing"),
        ("64.,1,2", "64.,1,0", ":10: node 0 of tree 0 is reached twice"),
        ("var,m,", "var,q,", ":10: expected a feature"),
        ("l,1,gemm-type", "l,1,gemm-config-native", ":16: expected 'gemm-type'"),
        ("<heuristic,1>", "<heuristic,2>", ":14: tree 2 has no entry"),
    ],
)
def test_a_bad_file_names_its_line_and_leaves_the_earlier_trees(tmp_path, old, new, message):
    heuristics = load(tmp_path, TEXT)
    (tmp_path / "bad.mlgo").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=message):
        heuristics.load(tmp_path / "bad.mlgo")
    assert heuristics.query(**QUERY) == ANSWERS


TOKENS = re.split(r"([,\n\[\]])", TEXT)


@given(st.dictionaries(st.integers(0, len(TOKENS) - 1), st.sampled_from(TOKENS) | st.text(max_size=4), max_size=3))
def test_the_parser_only_ever_answers_or_refuses_clearly(tmp_path_factory, edits):
    text = "".join(edits.get(place, token) for place, token in enumerate(TOKENS))
    try:
        assert load(tmp_path_factory.getbasetemp(), text).query(**QUERY).keys() <= ANSWERS.keys()
    except InputError as error:
        assert re.search(r"h\.mlgo:[0-9]+: \w", str(error))


def test_arms_cases(shared, tmp_path):
    harmless, nonsense = {"int_threshold", "bom"}, {"lone_dot", "cfg_zeros", "cfg_overflow"}
    for case in json.loads((shared / "data/mlgo-cases.json").read_text())["cases"]:
        if case["name"] in nonsense or not (case["loads"] or case["name"] in harmless):
            with pytest.raises(InputError, match=r"h\.mlgo:[0-9]+: "):
                load(tmp_path, case["text"])
            continue
        query = case["query"]
        answers = load(tmp_path, case["text"]).query(
            target=query["ip_target"], dtype=query["data_type"], **{n: query[n] for n in "mnkb"}
        )
        expected = "native" if case["name"] in harmless else case["result"]
        assert json.loads(json.dumps(answers.get(query["heuristic"]))) == expected, case["name"]
