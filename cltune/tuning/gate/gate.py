"""The gate. Searches only propose, and so does a stored, typed or borrowed row. Only what this accepts is stored."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from cltune.model.configuration import Configuration, Size, divides
from cltune.model.guards import Fact, Guard
from cltune.model.outcome import Times
from cltune.model.plan import Step
from cltune.model.reason import Code, Reason
from cltune.model.rule import Clause, Rule
from cltune.model.trial_result import Accepted
from cltune.model.wrapper import group_span
from cltune.search.gains import NO_GAIN, gains_of
from cltune.search.sampler import Sampler, Trials
from cltune.trials.executor import Job, JobTrials
from cltune.tuning.gate.clauses import holds_at, is_possible
from cltune.tuning.gate.faster import Faster, ProgramTimes
from cltune.tuning.gate.legal import why_not_legal
from cltune.tuning.gate.same import Same

# By choice: a row is lent to a device that gets at least this many of its groups for each compute unit.
_GROUPS_PER_UNIT = 4
# By choice: a clause that wins at most widths may lose this much at the few where the driver is at its best.
_LEVEL = 1.1

NewSampler = Callable[[Trials], Sampler]


class Gate:
    def __init__(self, job: Job, trials: JobTrials, new_sampler: NewSampler, known: ProgramTimes) -> None:
        self._job, self._trials, self._new_sampler = job, trials, new_sampler
        self._own = trials.baseline.own
        self.same = Same(job, trials)
        self.faster = Faster(trials, lambda: new_sampler(trials), known)
        self.refusals: dict[Configuration, Reason] = {}
        """Those that are illegal, that change the output or may do so, or whose time is false."""
        self.losers: list[Configuration] = []
        """Those that were not faster than the program's own."""
        self._accepted: dict[Configuration, Accepted] = {}
        self._leads: dict[tuple[Configuration, Configuration], bool] = {}

    def accept(self, *rungs: Sequence[Configuration], stored: Configuration | None = None) -> list[Accepted]:
        """Gives the accepted configurations, best first. The last is the program's own.

        Each rung has proposals, the likeliest first, and assumes more than the rung before. Its first that passes is
        accepted if it beats the best so far, which becomes its fallback. A stored row that passes stays the first
        unless the best beats it, so that tables change seldom. Nothing is measured twice, so this may be called again.
        """
        accepted: list[Accepted] = []
        for rung in rungs:
            rival = accepted[0].configuration if accepted else self._own
            if winner := self._first_to_pass(rung, rival):
                accepted.insert(0, winner)
        if stored and stored not in (self._own, *(each.configuration for each in accepted[:1])):
            is_beaten = accepted and not self.why_refused(stored) and self._beats(accepted[0].configuration, stored)
            if not is_beaten and (incumbent := self._judge(stored)):
                accepted = [incumbent, *(each for each in accepted if self._assumes_less(each.configuration, stored))]
        own_ns = accepted[0].times.before_ns if accepted else self.faster.own_ns()
        return [*accepted, Accepted(self._own, Times(own_ns, own_ns))]

    def allows(self, configuration: Configuration) -> bool:
        """Says, without running it, whether it could pass. A search spends no time on the others."""
        if configuration == self._own:
            return True
        return not (
            configuration in self.refusals or self._why_illegal(configuration) or self.same.why_hopeless(configuration)
        )

    def is_legal(self, configuration: Configuration) -> bool:
        return not self._why_illegal(configuration)

    def why_refused(self, configuration: Configuration) -> Reason | None:
        """Asks the first two questions."""
        if configuration in self.refusals:
            return self.refusals[configuration]
        if refusal := self._why_illegal(configuration) or self.same.why_not(configuration):
            self.refusals[configuration] = refusal
        return refusal

    def accept_rule(self, rule: Rule, shapes: Sequence[Size], probe: Callable[[Size], Trials]) -> Rule:
        """Keeps the clauses that pass. `shapes` are those at which `probe` can give trials, the most awkward first."""
        sound = list(filter(self._is_sound, rule.clauses))
        return replace(rule, clauses=tuple(each for each in sound if self._passes_at_a_shape(each, shapes, probe)))

    def most_units(self, row: Configuration) -> int:
        """With more compute units than this, a device may have too few of the row's groups to keep them busy.

        A CPU driver's own choice of scalar or vector code may depend on its units too.
        """
        launch = self._job.launch
        if row == self._own:
            return 0
        has_driver_choice = not any(self._own.local) and not self._trials.comparisons.has_one_kind_of_code
        if has_driver_choice and (self._trials.baseline.is_long or not self.same.has_one_result()):
            return 0
        groups = math.prod(launch.global_size) // max(1, math.prod(group_span(row)))
        return max(launch.device.compute_units * 5 // 4, groups // _GROUPS_PER_UNIT)

    def _why_illegal(self, configuration: Configuration) -> Reason | None:
        return why_not_legal(configuration, self._job, self._trials.baseline.limits)

    def _first_to_pass(self, rung: Sequence[Configuration], rival: Configuration) -> Accepted | None:
        """Only a refusal gives the next proposal a turn, since each comparison is another chance for noise to win."""
        for configuration in filter(self.allows, rung):
            if configuration == self._own or (rival != self._own and not self._beats(configuration, rival)):
                return None
            if (accepted := self._judge(configuration)) or configuration not in self.refusals:
                return accepted
        return None

    def _beats(self, challenger: Configuration, incumbent: Configuration) -> bool:
        if (challenger, incumbent) not in self._leads:
            self._leads[challenger, incumbent] = self.faster.beats(challenger, incumbent)
        return self._leads[challenger, incumbent]

    def _judge(self, configuration: Configuration) -> Accepted | None:
        is_known = configuration in self._accepted or configuration in self.losers
        if is_known or self.why_refused(configuration):
            return self._accepted.get(configuration)
        times = self.faster.times_of(configuration)
        if failure := self.faster.failures.get(configuration):
            self.refusals[configuration] = failure
        elif not times:
            self.losers.append(configuration)
        elif self.faster.has_false_time(configuration, times.after_ns):
            self.refusals[configuration] = Reason(Code.FALSE_TIME)
        else:
            trials, wrapper = self._trials, configuration.wrapper
            costs = trials.preload_ns(wrapper), trials.load_ns(wrapper), trials.compile_ns()
            self._accepted[configuration] = Accepted(configuration, times, *costs)
        return self._accepted.get(configuration)

    def _assumes_less(self, configuration: Configuration, other: Configuration) -> bool:
        def assumptions(each: Configuration) -> tuple[bool, ...]:
            wrapper = self._trials.wrappers.get(each.wrapper)
            built = wrapper and wrapper.specialisation
            return bool(wrapper), bool(built), bool(built and built.conditions)

        return assumptions(configuration) < assumptions(other)

    def _is_sound(self, clause: Clause) -> bool:
        """At another shape a driver's own choice, or a remainder, may be scalar code where here it was vector code."""
        launch, limits = self._job.launch, self._trials.baseline.limits
        if not is_possible(clause, len(launch.global_size), launch.own_local, limits):
            return False
        configuration = Step.of_clause(clause).at_shape(launch.global_size)
        is_even = configuration.wrapper or Guard(Fact.DIVIDES) in clause.conditions
        if not (is_even and any(self._own.local)) and not self.same.has_one_result():
            return False
        if not (configuration.wrapper or limits.non_uniform or divides(configuration.local, launch.global_size)):
            configuration = configuration._replace(split=True)
        return not self.same.why_not(configuration, is_for_any_shape=True)

    def _passes_at_a_shape(self, clause: Clause, shapes: Sequence[Size], probe: Callable[[Size], Trials]) -> bool:
        """One that holds only at shapes which are too large for these inputs is compared at another, and not timed."""
        step, limits = Step.of_clause(clause), self._trials.baseline.limits
        held = next((shape for shape in shapes if holds_at(clause, shape, self._job.launch.own_local, limits)), None)
        serves_any = not clause.is_fitted and Guard(Fact.DIVIDES) not in clause.conditions
        awkward = shapes[:1] if serves_any else []
        for shape in dict.fromkeys(filter(None, [*awkward, held])):
            if probe(shape).mismatch(step.at_shape(shape)):
                return False
        if not held:
            return True
        configuration = step.at_shape(held)
        gain = gains_of(self._new_sampler(probe(held)), [configuration]).get(configuration, NO_GAIN)
        return gain.ns - gain.overhead_ns <= _LEVEL * gain.own_ns
