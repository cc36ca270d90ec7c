"""Rules from one round shape, against tuning each of many random ones: `python -m benchmarks.shapes`."""

import os
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from math import log2
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import Any

import click
import msgspec
import numpy as np
import pyopencl as cl

from benchmarks import contender, judge
from benchmarks.cases import host_arguments, name_of
from benchmarks.rig import Rig
from cltune import Tuner
from cltune.cli.screen import Row, Screen
from cltune.formats.result import Result
from cltune.formats.rules import read_rule_book
from cltune.formats.suite import Array, Case, Suite
from cltune.model.configuration import DRIVER, Configuration, Size, size_text
from cltune.report.phrases import duration, factor
from cltune.runtime.caches import cache_root
from cltune.runtime.devices import ListedDevice, pick_device, pyopencl_ctx_for

_SUITE = Path(__file__).parent / "kernels" / "shapes.toml"
# The kernels in the suite's order, each with its number of axes.
_AXES = {"axpy": 1, "threshold": 2, "blur": 2, "rotation": 2, "transpose": 2, "maximum": 3}
# By the number of axes: the least side, the round side, and the greatest side.
_SIDES = {1: (1_000_000, 1 << 23, 20_000_000), 2: (500, 2048, 4000), 3: (64, 256, 400)}
_ROUNDS = 21


class ShapeScore(msgspec.Struct):
    kernel: str
    shape: Size
    rule: Configuration
    tuned: Configuration
    alone_ns: float
    rule_ns: float
    tuned_ns: float
    outputs_match: bool

    @property
    def is_slower(self) -> bool:
        return self.rule_ns > max(1.05 * self.alone_ns, self.alone_ns + 2000)


class Bench:
    def __init__(self, device: ListedDevice, table: Path, shrink: int, seed: int) -> None:
        self._table, self._shrink, self._seed = table, shrink, seed
        self._context, self._suite = cl.Context([device.device]), Suite(_SUITE)
        self._tune = contender.cltune(device, "normal --exact")
        self._numbers = np.empty(0, np.float32)

    def learn(self, kernel: str) -> str:
        """Tunes the round shape, and says what came of it."""
        side = 1 << round(log2(self._sides(kernel)[1]))  # It stays round, however it was shrunk.
        case, values = self._case(kernel, (side,) * _AXES[kernel])
        with Tuner(self._table):
            Rig(self._context, case, values).output(DRIVER)
        clauses = [
            f"{'fitted to ' * clause.is_fitted}{clause.configuration.label()} if {(*map(str, clause.conditions),)}"
            for rule in read_rule_book(self._table).rules.values()
            if rule.kernel == kernel
            for clause in rule.clauses
        ]
        return f"{name_of(case)} taught: {'; '.join(clauses) or 'no rule'}"

    def scores(self, kernel: str, count: int) -> Iterator[ShapeScore]:
        generator, (least, _, most) = random.Random(f"{kernel} {self._seed}"), self._sides(kernel)
        for _ in range(count):
            yield self._score(kernel, tuple(generator.randint(least, most) for _ in range(_AXES[kernel])))

    def _score(self, kernel: str, shape: Size) -> ShapeScore:
        case, values = self._case(kernel, shape)
        rig, tuned = Rig(self._context, case, values), self._tune(case, values).choice
        with Tuner(self._table, mode="use") as tuner:
            under_rule = rig.output(DRIVER)
        (result,) = tuner.results
        choices = [DRIVER, self._applied(result), tuned]
        rig.load_wrappers(choices, cache_root())
        alone = rig.output(DRIVER)
        match = all(all(map(np.array_equal, alone, other)) for other in (under_rule, rig.output(tuned)))
        samples = judge.rounds(rig, choices, _ROUNDS)
        alone_ns, rule_ns, tuned_ns = (median(samples[choice]) for choice in choices)
        return ShapeScore(kernel, shape, choices[1], tuned, alone_ns, rule_ns, tuned_ns, match)

    def _applied(self, result: Result) -> Configuration:
        """A result does not name its wrapper, so that comes from the rule."""
        applied = Configuration.of(result.local, split=result.split)
        if not result.wrapped:
            return applied
        rules = [rule for rule in read_rule_book(self._table).rules.values() if rule.kernel == result.kernel]
        offered = [clause.configuration for rule in rules for clause in rule.clauses]
        _, factors = result.wrapping()
        (name,) = {each.wrapper for each in offered if each.wrapper and each.factors == factors}
        return applied._replace(wrapper=name, factors=factors)

    def _sides(self, kernel: str) -> list[int]:
        return [max(1, round(side / self._shrink ** (1 / _AXES[kernel]))) for side in _SIDES[_AXES[kernel]]]

    def _case(self, kernel: str, shape: Size) -> tuple[Case, list[Any]]:
        """Every shape takes its input from one array, since making it would take longer than tuning."""
        case = self._suite.case(list(_AXES).index(kernel), dict(zip("whd", shape, strict=False)))
        first, *others = case.arguments
        assert isinstance(first, Array)
        if first.count > len(self._numbers):
            self._numbers = np.random.default_rng(0).random(2 * first.count, np.float32)
        case = replace(case, arguments=(replace(first, held=self._numbers[: first.count]), *others))
        return case, host_arguments(case)


def summary(name: str, scores: list[ShapeScore]) -> Row:
    rule = geometric_mean(each.alone_ns / each.rule_ns for each in scores)
    tuned = geometric_mean(each.alone_ns / each.tuned_ns for each in scores)
    least = min(each.alone_ns / each.rule_ns for each in scores)
    aside, slower = sum(each.rule == DRIVER for each in scores), sum(each.is_slower for each in scores)
    gains = factor(rule), factor(tuned), f"{rule / tuned:.3f}", factor(least)
    return Row((name, str(len(scores)), *gains, str(aside), str(slower)))


def show(scores: list[ShapeScore]) -> None:
    screen, kernels = Screen(), dict.fromkeys(each.kernel for each in scores)
    headings = ("kernel", "shapes", "rule", "tuned", "rule / tuned", "rule's least", "stood aside", "slower")
    rows = [summary(kernel, [each for each in scores if each.kernel == kernel]) for kernel in kernels]
    screen.table(headings, [*rows, summary("all", scores)], numeric=headings[1:])
    screen.say("Gains are geometric means over running alone. Slower is by over 5% and 2 µs, under the rule.")
    for each in scores:
        name = f"{each.kernel} {size_text(each.shape)}"
        if each.is_slower:
            times = f"{duration(each.rule_ns)} with {each.rule.label()}, {duration(each.alone_ns)} alone"
            screen.say(f"Slower: {name}, {times}")
        if not each.outputs_match:
            screen.say(f"OUTPUT DIFFERS: {name}")
    screen.say(f"Outputs match bit for bit at {sum(each.outputs_match for each in scores)} of {len(scores)} shapes.")


@click.command()
@click.option("--device", help="As for `cltune run`.")
@click.option("--kernel", "kernels", multiple=True, type=click.Choice(list(_AXES)), help="Run just this kernel.")
@click.option("--count", default=30, type=click.IntRange(1), help="Random shapes for each kernel.")
@click.option("--shrink", default=1, type=click.IntRange(1), help="Divide the work-items by this; 64 suits a CPU.")
@click.option("--seed", default=0, help="Draw other shapes.")
@click.option("--json", "json_file", type=Path, help="Write each shape's figures, after each kernel.")
def main(
    device: str | None, kernels: tuple[str, ...], count: int, shrink: int, seed: int, json_file: Path | None
) -> None:
    listed, scores = pick_device(device), list[ShapeScore]()
    os.environ["PYOPENCL_CTX"] = pyopencl_ctx_for(listed)
    click.echo(f"{listed.info.name} ({listed.info.platform}, driver {listed.info.driver})")
    with TemporaryDirectory() as folder:
        bench = Bench(listed, Path(folder, "table.csv"), shrink, seed)
        for kernel in kernels or _AXES:
            start = time.monotonic()
            click.echo(bench.learn(kernel))
            scores += bench.scores(kernel, count)
            click.echo(f"{kernel} took {time.monotonic() - start:.0f} s", err=True)
            if json_file:
                json_file.write_bytes(msgspec.json.encode(scores))
    show(scores)
    if not all(each.outputs_match for each in scores):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
