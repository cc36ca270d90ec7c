"""The search among the points of a kernel's parameters. Builds are its cost, so they run ahead of the trials."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import Protocol

from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.grid import Grid
from cltune.model.reason import Reason
from cltune.model.specialisation import Params, Specialisation
from cltune.model.trial_result import Candidate
from cltune.search.explore import take_first_samples
from cltune.search.levels import Effort
from cltune.search.optimiser import Optimiser
from cltune.search.sampler import Sampler

# By choice: so many points are tried however long they take.
_FEWEST = 16
# By choice: the search ends when this share of its most points in a row have gained less than this.
_PATIENCE, _GAIN = 0.5, 1.01
# By choice: it also ends when this share of them have been tried, and none has beaten the program's own launch.
_TO_TELL = 0.2


class PointBuilds(Protocol):
    room: int
    """How many can run at once."""

    def start(self, specialisation: Specialisation) -> None: ...

    def finished(self) -> list[tuple[Specialisation, str | Reason]]:
        """Waits for at least one. Each comes with the name of its wrapper, or with why there is none."""

    def stop(self) -> None:
        """Ends those that still run. None can be started after this."""

    def keep(self, wrapper: str) -> None: ...


class Screen(Protocol):
    def why_not_to_time(self, configuration: Configuration) -> Reason | None:
        """A quick test, which every point gets."""

    def why_not_to_lead(self, configuration: Configuration) -> Reason | None:
        """A slower one, for a point that is the fastest so far."""

    def unload(self, wrapper: str) -> None: ...


class PointSearch:
    def __init__(
        self, grid: Grid, specialise: Callable[[Params], Specialisation], builds: PointBuilds, screen: Screen,
        note: Callable[[Candidate], None], known: Sequence[Candidate], seed: int,
    ) -> None:  # fmt: skip
        """`note` hears of each point before it runs and after. `known` are those that an earlier search tried."""
        self._grid, self._specialise, self._builds, self._screen, self._note = grid, specialise, builds, screen, note
        self._optimiser = Optimiser(grid.points, grid.counts, grid.is_legal, seed)
        self.tried: dict[Params, Candidate] = {}
        self._built: dict[Params, Configuration | Reason] = {}
        self._best_ns, self._since_gain = math.inf, 0
        for candidate in known:
            self._tell(candidate)

    def explore(self, sampler: Sampler, effort: Effort) -> None:
        end, running = sampler.clock() + effort.point_seconds, 0

        def wants_more() -> bool:
            count = len(self.tried) + running
            has_time = count < _FEWEST or sampler.clock() < end
            is_flat = self._best_ns * _GAIN > sampler.baseline.own_ns and count >= max(
                _FEWEST, _TO_TELL * effort.points
            )
            return (
                has_time
                and not is_flat
                and count < effort.points
                and self._since_gain < max(_FEWEST, _PATIENCE * effort.points)
            )

        while True:
            sampler.check_deadline()
            while running < self._builds.room and wants_more() and (row := self._optimiser.ask()):
                self._builds.start(self._specialise(self._grid.params(row)))
                running += 1
            if not running:
                return
            for params in self._finished_builds():
                running -= 1
                self._try(sampler, params)

    def finalists(self, count: int) -> list[Configuration]:
        """The fastest, built. No build runs after this."""
        timed = sorted((each for each in self.tried.values() if each.ns), key=lambda each: each.fastest_ns or 0)
        wanted = [each.params for each in timed[:count]]
        for params in wanted:
            if params not in self._built:
                self._builds.start(self._specialise(params))
        while not self._built.keys() >= {*wanted}:
            self._finished_builds()
        self._builds.stop()
        return [each for each in map(self._built.get, wanted) if isinstance(each, Configuration)]

    def candidates(self, sampler: Sampler, refusals: Mapping[Configuration, Reason]) -> tuple[Candidate, ...]:
        """Gives each point with all that is now known of it."""
        return tuple(
            _measured(each, sampler, each.failure or refusals.get(each.configuration)) for each in self.tried.values()
        )

    def _finished_builds(self) -> list[Params]:
        finished = {each.point.params: name for each, name in self._builds.finished() if each.point}
        for params, name in finished.items():
            self._built[params] = name if isinstance(name, Reason) else self._configuration(params, name)
        return list(finished)

    def _configuration(self, params: Params, wrapper: str) -> Configuration:
        return Configuration.of(self._grid.launch(params)[1])._replace(wrapper=wrapper)

    def _try(self, sampler: Sampler, params: Params) -> None:
        """A wrong point may be the fastest, so one that would lead must pass on made-up inputs first."""
        if isinstance(built := self._built[params], Reason):
            candidate = Candidate(self._configuration(params, UNKNOWN_WRAPPER), failure=built, params=params)
        else:
            sampler.check_deadline()
            self._note(candidate := Candidate(built, params=params))
            failure = self._screen.why_not_to_time(built)
            if not failure:
                take_first_samples(sampler, [built])
                is_leader = (sampler.best_sample(built) or math.inf) < self._best_ns
                failure = self._screen.why_not_to_lead(built) if is_leader else None
            self._screen.unload(built.wrapper)
            candidate = _measured(candidate, sampler, failure)
        self._note(candidate)
        self._tell(candidate)

    def _tell(self, candidate: Candidate) -> None:
        self.tried[candidate.params], ns = candidate, candidate.fastest_ns or math.inf
        self._optimiser.tell(self._grid.row(candidate.params), candidate.fastest_ns)
        self._since_gain = 0 if ns * _GAIN < self._best_ns else self._since_gain + 1
        self._best_ns = min(self._best_ns, ns)


def _measured(candidate: Candidate, sampler: Sampler, failure: Reason | None) -> Candidate:
    configuration, params = candidate.configuration, candidate.params
    if failure := failure or sampler.failures.get(configuration):
        return Candidate(configuration, failure=failure, params=params)
    if samples := sampler.samples.get(configuration):
        return Candidate(configuration, round(median(samples)), None, len(samples), round(min(samples)), params)
    return candidate
