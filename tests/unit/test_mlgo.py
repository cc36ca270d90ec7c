"""GEMM heuristics."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cltune import GemmHeuristics, InputError
from tests.support.runtimes import ROOT

TEXT = (ROOT / "tests/fixtures/gemm.mlgo").read_text()
# `make test-arm` puts these to Arm's own parser too.
SPELLINGS = json.loads((ROOT / "tests/fixtures/mlgo_spellings.json").read_text())
QUERY = {"target": "g76", "dtype": "f32", "m": 65, "n": 1, "k": 1}
ANSWERS = {"gemm-config-native": (4, 8, 3), "gemm-type": "reshaped"}


def load(folder, text, warnings=None):
    (folder / "h.mlgo").write_bytes(text.encode())
    return GemmHeuristics(folder / "h.mlgo", warn=([] if warnings is None else warnings).append)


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
        ("64.,", "6.4e1,", ":10: expected a threshold such as 64. or 0.5, found '6.4e1'"),
        ("[4,8,3]", "[4 8.5 3]", ":12: expected a block size, found '8.5 3'"),
        ("var,m,", "var m,", ":10: expected 'var', found 'var m'"),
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


@pytest.mark.parametrize("case", SPELLINGS, ids=lambda case: case["about"])
def test_other_spellings_give_the_same_answers_and_a_warning_if_arm_refuses_them(tmp_path, case):
    assert case["old"] in TEXT
    heuristics = load(tmp_path, TEXT.replace(case["old"], case["new"]), warnings := [])
    assert heuristics.query(**QUERY) == ANSWERS
    expected = [f"{tmp_path}/h.mlgo:{case['line']}: Arm's library would refuse"] if "line" in case else []
    assert [warning.partition(" this file: ")[0] for warning in warnings] == expected


def test_the_library_and_the_command_both_warn(bare):
    bare.write("h.mlgo", TEXT.replace("64.", "64"))
    with pytest.warns(RuntimeWarning, match="h.mlgo:10: .* a threshold has no dot"):
        GemmHeuristics(bare.folder / "h.mlgo")
    assert bare.cltune("mlgo", "h.mlgo").stderr.startswith("cltune: h.mlgo:10: Arm's library would refuse")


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
        answers = load(tmp_path, case["text"], warnings := []).query(
            target=query["ip_target"], dtype=query["data_type"], **{n: query[n] for n in "mnkb"}
        )
        assert bool(warnings) != case["loads"], case["name"]
        expected = "native" if case["name"] in harmless else case["result"]
        assert json.loads(json.dumps(answers.get(query["heuristic"]))) == expected, case["name"]
