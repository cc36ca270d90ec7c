"""Files of parameters and suites that are very deep or very large."""

from unittest import mock

import pytest

from cltune.errors import InputError
from cltune.formats import spaces, suite
from cltune.formats.spaces import read_spaces
from cltune.formats.suite import Suite

LARGE_SPACE = "params = {" + ", ".join(f"P{number} = {[*range(1, 11)]}" for number in range(6)) + "}"


def write_suite(folder, shapes, *lines, arguments=0):
    (folder / "k.cl").write_text("kernel void k() {}")
    entry = "[[kernel]]", 'name = "k"', 'source = "k.cl"', "global = [8]", f"args = [{'{ local = 4 },' * arguments}]"
    listed = ", ".join(f"{{ n = {number} }}" for number in range(shapes))
    (folder / "s.toml").write_text("\n".join([*entry, f"shapes = [{listed}]", *lines]))
    return folder / "s.toml"


@pytest.mark.parametrize("read", [read_spaces, Suite])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 30_000 + " = 1", ":2: a dotted key has more than the limit"),
        ("a" + ' . "b\\"" . \'c\'' * 15_000 + " = 1", ":2: a dotted key has more than the limit"),
        ("[a" + ".a" * 30_000 + "]", ":2: a dotted key has more than the limit"),
        ("x = { a" + ".a" * 30_000 + " = 1 }", ":2: a dotted key has more than the limit"),
        ("x = " + "[" * 30_000, "nested too deeply"),
        ("x = " + "{ a = " * 30_000, "nested too deeply"),
        ("#" * (1 << 20), "larger than the limit"),
    ],
    ids=["key", "quoted key", "table", "inline table", "arrays", "inline tables", "long"],
)
def test_a_file_that_is_too_deep_or_too_long_is_refused(tmp_path, read, text, cause):
    (tmp_path / "p.toml").write_text(f"[[kernel]]\n{text}")
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "p.toml")


def test_large_spaces_are_read_without_being_listed(tmp_path):
    (tmp_path / "p.toml").write_text("".join(f'[[kernel]]\nname = "k{n}"\n{LARGE_SPACE}\n' for n in range(100)))
    with mock.patch.object(spaces, "Grid") as grid:
        assert len(read_spaces(tmp_path / "p.toml")) == 100
    grid.assert_not_called()


@pytest.mark.parametrize(
    ("shapes", "line", "arguments", "cause"),
    [
        (10_001, "", 0, "10,000 launches"),
        (1001, LARGE_SPACE, 0, "1,000 launches with params"),
        (1000, "", 1000, "counted once for each shape"),
    ],
    ids=["launches", "spaces", "arguments"],
)
def test_a_suite_that_asks_for_too_much_is_refused_before_any_case(tmp_path, shapes, line, arguments, cause):
    with pytest.raises(InputError, match=cause):
        Suite(write_suite(tmp_path, shapes, line, arguments=arguments))


def test_shapes_share_their_source_and_the_listing_of_their_space(tmp_path):
    with mock.patch.object(suite, "Grid", wraps=suite.Grid) as grid:
        cases = Suite(write_suite(tmp_path, 50, "params = { SHARED = [3, 5] }")).cases(is_cpu=False)
    assert len({id(case.source) for case in cases}) == 1
    assert grid.call_count == 1


def test_a_source_counts_once_for_each_set_of_options(tmp_path, monkeypatch):
    monkeypatch.setattr(suite, "MAX_PROGRAM_BYTES", 100)
    assert len(Suite(write_suite(tmp_path, 50)).cases(is_cpu=False)) == 50
    with pytest.raises(InputError, match="programs come to more than the limit"):
        Suite(write_suite(tmp_path, 50, "defines = { n = 0 }")).cases(is_cpu=False)
