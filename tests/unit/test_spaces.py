"""Spaces of parameters: their files, their legal points, their macros and the choice of the next point."""

import itertools
import math
import re

import numpy as np
import pytest

from cltune.errors import InputError
from cltune.formats.spaces import read_spaces
from cltune.formats.suite import Suite
from cltune.model.grid import MOST_LISTED, Grid
from cltune.model.macros import defined_numbers, names_read, with_macros
from cltune.model.source import Source
from cltune.search.optimiser import Optimiser
from cltune.targets.suite import BUNDLED


@pytest.fixture
def read(tmp_path):
    def read(*lines):
        (tmp_path / "p.toml").write_text("\n".join(["[[kernel]]", 'name = "k"', *lines]))
        return read_spaces(tmp_path / "p.toml")[0]

    return read


def test_the_grid_has_just_the_legal_points(read):
    conditions = '"A % B == 0", "not C or 2 <= A // B < max(5, C)", "A / (C - 1) != 3"'
    values = f"params = {{ A = {[*range(1, 20)]}, B = [0, 1, 2, 4], C = [0, 1, 7] }}"
    grid = Grid(read(values, 'local = ["A", "B"]', f"restrictions = [{conditions}]"), (48, 8), (), (32, (12, 8, 8)))
    wanted = {
        (a, b, c)
        for a, b, c in itertools.product(range(1, 13), (1, 2, 4), (0, 1, 7))
        if a % b == 48 % a == 0 and a * b <= 32 and (not c or 2 <= a // b < max(5, c))
    }
    assert {tuple(value for _, value in grid.params(row)) for row in grid.points} == wanted
    assert grid.is_legal(grid.points).all()


def test_a_huge_space_with_few_legal_points_is_not_listed_and_they_are_all_found(read):
    values = ", ".join(f"P{n} = {[*range(10)]}" for n in range(12))
    grid = Grid(read(f"params = {{ {values} }}", f"restrictions = {[f'P{n} == P{n + 1}' for n in range(11)]}"))
    assert len(grid.points) == 10 and not grid.is_sampled
    grid = Grid(read(f"params = {{ {values} }}"))
    assert len(grid.points) == MOST_LISTED and grid.is_sampled


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["local = [4]"], "it needs params"),
        (["params = { A = [] }"], "length >= 1"),
        (["params = { A = [1.5] }"], "Expected `int | str`"),
        (['params = { "A B" = [1] }'], "not a macro's name"),
        (["params = { A = [1] }", "restrictions = [\"__import__('os').abort()\"]"], "cannot work out"),
        (["params = { A = [1, 2] }", 'restrictions = ["A > 2"]'], "no point of its space is legal"),
        (["params = { A = [1] }", "tolerance = { rtol = -1 }"], ">= 0"),
        (["params = { A = [1] }", "[[kernel]]", 'name = "k"'], "named twice"),
        ([f"params = {{ {', '.join(f'P{n} = {[*range(10)]}' for n in range(19))} }}"], "limit of 10^18"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_refused_with_the_cause(read, lines, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(*lines)


def test_a_parameter_replaces_an_option_or_a_definition_and_lines_keep_their_numbers():
    text = (
        b"#ifndef A\n#define A (4) // four\n#endif\n# define B 1 + \\\n 2\n#define AB 3u\n#define F(x) A\nAB /* C */ E"
    )
    source = Source((text,), ((),), (b"-D", b"A=2", b"-DD=5", b"-w"))
    changed = with_macros(source, {"A": 8, "B": 9, "C": 10})
    assert defined_numbers(source) == {"A": 2, "AB": 3, "D": 5}
    assert defined_numbers(changed) == {"A": 8, "B": 9, "C": 10, "AB": 3, "D": 5}
    assert changed.options == (b"-DC=10", b"-DA=8", b"-DD=5", b"-w")
    assert changed.texts[0].count(b"\n") == 7
    assert names_read(source) & {*"ABCDE", "AB"} == {"A", "AB", "E"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"#define T 16u\nx", b"#define T 8u\nx"),
        (b"#define T ((size_t)16)\nx", b"#define T ((size_t)8)\nx"),
        (b"#define T 16 // as in src/*.cl\nx /* y */", b"#define T 8\nx /* y */"),
        (b"/*\n#define T 16\n*/\n#define T 16", b"/*\n#define T 16\n*/\n#define T 8"),
    ],
)
def test_a_parameter_keeps_its_type_and_the_code_around_it(before, after):
    assert with_macros(Source((before,), ((),), ()), {"T": 8}).texts == (after,)


@pytest.mark.parametrize("option", [b'-D"T=16"', b'-DT="16"', b"-DT"])
def test_a_parameter_replaces_an_option_however_that_is_quoted(option):
    assert with_macros(Source((b"",), ((),), (option,)), {"T": 8}).options == (b"-DT=8",)


def test_a_word_replaces_a_whole_definition_and_an_option_is_added():
    changed = with_macros(Source((b"#define T (16u)",), ((),), (b"-w",)), {"T": "int", "A": "-cl-mad-enable", "B": ""})
    assert changed.texts == (b"#define T int",)
    assert changed.options == (b"-w", b"-cl-mad-enable")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('params = { T = [1, "int"] }', "must all be whole numbers"),
        ('params = { T = ["int; }"] }', "single words"),
        ('params = { T = ["int"] }\nlocal = ["T"]', "uses 'T', which is not one of"),
    ],
)
def test_values_that_are_no_numbers_are_single_words_and_in_no_expression(tmp_path, lines, cause):
    (tmp_path / "p.toml").write_text(f'[[kernel]]\nname = "k"\n{lines}')
    with pytest.raises(InputError, match=cause):
        read_spaces(tmp_path / "p.toml")


def test_a_suite_beats_the_defined_values_or_else_the_first_legal_ones(tmp_path):
    (tmp_path / "k.cl").write_text("#define A 16")
    lines = 'source = "k.cl"', 'name = "k"', "params = { A = [4, 8], B = [3, 4, 8] }", 'local = ["A / B"]'
    rest = 'global = ["n // B"]', "shapes = [{ n = 256 }]", 'args = [{ local = "4 * A" }]'
    (tmp_path / "s.toml").write_text("\n".join(["[[kernel]]", *lines, *rest]))
    (case,) = Suite(tmp_path / "s.toml").cases(is_cpu=False)
    assert (case.global_size, case.hint, case.source.options) == ((64,), (4,), (b"-DB=4",))
    assert case.space.local_bytes == ((0, "4 * A"),) and case.arguments[0].size == 64


def test_the_bundled_gemm_has_thousands_of_points():
    (case,) = Suite(BUNDLED / "gemm_tiled.toml").cases(is_cpu=False)
    assert len(Grid(case.space).points) >= 2000


@pytest.mark.parametrize("seed", range(3))
def test_the_optimiser_finds_a_smooth_minimum_among_failures_and_asks_for_no_point_twice(seed):
    pool, best = np.array(list(itertools.product(range(6), repeat=5))), (4, 1, 3, 0, 2)
    optimiser, asked = Optimiser(pool, [6] * 5, lambda rows: np.ones(len(rows), bool), seed), []
    while len(asked) < 80 and best not in asked:
        asked += [optimiser.ask() for _ in range(2)]
        for row in asked[-2:]:
            optimiser.tell(row, None if row[0] == 5 else 4 + math.dist(row, best) ** 2)
    assert best in asked and len({*asked}) == len(asked)
