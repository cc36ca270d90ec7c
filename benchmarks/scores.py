"""The search benchmark's figures, as tables and as a chart."""

from pathlib import Path
from statistics import geometric_mean

import msgspec

from benchmarks.contender import Pick
from cltune.cli.screen import Row, Screen
from cltune.model.configuration import DRIVER, Configuration
from cltune.report.phrases import duration, factor


class CaseScore(msgspec.Struct):
    name: str
    best: Configuration
    picks: dict[str, Pick]
    times: list[tuple[Configuration, float]]
    survey: list[tuple[Configuration, list[int]]]

    def gain(self, choice: Configuration) -> float:
        times = dict(self.times)
        return times[DRIVER] / times[choice]

    def behind(self, contender: str) -> float:
        """Its pick's time over the best dividing size's. Below 1, it is ahead."""
        return self.gain(self.best) / self.gain(self.picks[contender].choice)

    def shortfall(self, contender: str) -> float:
        """As `behind`, but a split or a wrapper earns nothing, so that it cannot hide a miss in another case."""
        choice, ratio = self.picks[contender].choice, self.behind(contender)
        return max(ratio, 1) if choice.split or choice.wrapper else ratio


class Scores(msgspec.Struct):
    device: str
    cases: list[CaseScore]

    @property
    def contenders(self) -> list[str]:
        return list(self.cases[0].picks)

    def gain(self, contender: str) -> float:
        return geometric_mean(case.gain(case.picks[contender].choice) for case in self.cases)

    def total(self, contender: str, field: str) -> int:
        return sum(getattr(case.picks[contender], field) for case in self.cases)


def show(scores: Scores) -> None:
    screen = Screen()
    screen.say(scores.device, "bold")
    rows = []
    for case in scores.cases:
        default = f"driver ({duration(dict(case.times)[DRIVER])})"
        rows.append(Row((case.name, default, "", "1.00x", "", "", "")))
        rows.append(Row(("", "best dividing size", case.best.label(), factor(case.gain(case.best)), "", "", "")))
        for name, pick in case.picks.items():
            cost = str(pick.trials), duration(pick.device_ns), duration(pick.wall_ns)
            rows.append(Row(("", name, pick.choice.label(), factor(case.gain(pick.choice)), *cost)))
    headings = ("case", "contender", "pick", "gain", "trials", "device time", "wall time")
    screen.table(headings, rows, numeric=headings[3:])
    screen.say("Over all cases. Caches are warm unless it says cold; gains are over the driver's choice.", "bold")
    summary = (
        "contender",
        "gain",
        "least gain",
        "over best dividing",
        "behind best",
        "worst",
        "most sizes",
        "trials",
        "device time",
        "wall time",
    )
    screen.table(summary, [Row(_summary(scores, name)) for name in scores.contenders], numeric=summary[1:])
    for name in scores.contenders:
        if "--no-wrap" in name and name.endswith("cold") and "cltune normal, cold" in scores.contenders:
            ratio = scores.total("cltune normal, cold", "wall_ns") / scores.total(name, "wall_ns")
            screen.say(f"'cltune normal, cold' takes {ratio:.2f} times the wall time of '{name}'.")


def _summary(scores: Scores, name: str) -> tuple[str, ...]:
    behind = [case.shortfall(name) for case in scores.cases]
    return (
        name,
        factor(scores.gain(name)),
        f"{min(case.gain(case.picks[name].choice) for case in scores.cases):.3f}x",
        f"{1 / geometric_mean(case.behind(name) for case in scores.cases):.3f}x",
        f"{geometric_mean(behind) - 1:.1%}",
        f"{max(behind) - 1:.1%}",
        str(max(case.picks[name].candidates for case in scores.cases)),
        f"{scores.total(name, 'trials'):,}",
        duration(scores.total(name, "device_ns")),
        duration(scores.total(name, "wall_ns")),
    )


def draw(scores: Scores, path: Path) -> None:
    from matplotlib.figure import Figure

    names = scores.contenders
    colours = ["#1f77b4" if name.startswith("cltune") else "#9aa3ad" for name in names]
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(f"{len(scores.cases)} launches on {scores.device}", fontsize=11)
    speed, wait = figure.subplots(1, 2, sharey=True)
    gains, walls = [scores.gain(name) for name in names], [scores.total(name, "wall_ns") for name in names]
    speed.bar_label(speed.barh(names, gains, color=colours), list(map(factor, gains)), padding=3)
    wait.bar_label(wait.barh(names, [ns / 1e9 for ns in walls], color=colours), list(map(duration, walls)), padding=3)
    speed.set(xlabel="speed-up over the driver's choice (geometric mean)", xlim=(0, 1.15 * max(gains)))
    wait.set(xlabel="seconds of tuning (log scale)", xscale="log", xlim=(min(walls) / 2e9, max(walls) * 3e-9))
    speed.invert_yaxis()
    for axes in (speed, wait):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
