"""Trials with no device: they replay or make up timings, and keep their own clock."""

import math
import random
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from cltune.model.configuration import DRIVER, Configuration
from cltune.model.device import DeviceInfo, Limits
from cltune.model.inexact import InexactCode
from cltune.model.launch import Launch
from cltune.model.reason import Code, Reason
from cltune.model.roles import Roles
from cltune.model.specialisation import GENERAL
from cltune.model.verdict import Verdict
from cltune.model.wrapper import Wrapper
from cltune.search.levels import LEVELS
from cltune.search.sampler import Baseline, Sampler
from cltune.search.sweep import SearchOptions
from cltune.tuning.jobs.tune_job import TuneJob

GPU = Limits(max_items=256, max_sizes=(1024, 1024, 64), multiple=32, compute_units=132, is_cpu=False)
CPU = Limits(max_items=4096, max_sizes=(4096, 4096, 4096), multiple=16, compute_units=2, is_cpu=True)
DIFFERS = Reason(Code.OUTPUT_DIFFERS)


def never(*_):
    return False


@dataclass
class SimulatedComparisons:
    """By default, every comparison reaches all of the kernel and finds no difference."""

    has_one_kind_of_code: bool = True
    kind_of_code: object = never
    code: InexactCode | None = field(default_factory=InexactCode)
    roles: Roles = field(default_factory=Roles)
    has_two_forms: object = never
    differs: object = never
    """Takes a configuration and the recipe of the made-up inputs."""
    differs_unrounded: object = never
    reads_too_far: object = never
    runs_of_each_site: int = 1000
    failed_recipes: set = field(default_factory=set)

    def code_of(self, configuration):
        return self.code

    def roles_of(self, configuration):
        return self.roles

    def can_make(self, recipe, configuration):
        return recipe not in self.failed_recipes

    def mismatch(self, configuration, recipe):
        return DIFFERS if self.differs(configuration, recipe) else None

    def order_mismatch(self, recipe):
        return None

    def site_counts(self, configuration, recipe):
        return [self.runs_of_each_site] * len(self.code.sites)

    def unrounded_sum(self, configuration, recipe):
        return int(self.differs_unrounded(configuration))

    def overread(self, configuration):
        return Reason(Code.CRASHED, "SIGSEGV") if self.reads_too_far(configuration) else None


class SimulatedBuilds(list):
    room = 1
    start = list.append

    def __init__(self, trials):
        self._trials = trials

    def finished(self):
        specialisation = self.pop(0)
        wrapper = Wrapper("gpu", (1, 1, 1), "", "", specialisation=specialisation)
        self._trials.add_wrapper(wrapper)
        return [(specialisation, wrapper.name)]

    def stop(self):
        pass

    def keep(self, wrapper):
        pass


class SimulatedTrials:
    """`timing(choice, trials)` gives one run's nanoseconds, or a failure. A test sets the attributes that it needs."""

    is_busy = False
    driver_fills_only_x = False
    most_items = 1024

    def __init__(self, timing, global_size, seed=0, limits=GPU, timer_ns=1, wrong=never, **more):
        self.random, self.runs, self.device_ns = random.Random(seed), [], 0
        self._timing, self._wrong, self._seed = timing, wrong, seed
        self.costliest, self.comparisons, self.wrappers, self.values = self, SimulatedComparisons(), {}, {}
        self.hidden_ns = lambda choice: 0
        """The wall time of a run that its events leave out."""
        own = more.pop("own", DRIVER)
        self.baseline = Baseline(global_size, own, 1, limits, timer_ns, **more)
        self.baseline = replace(self.baseline, own_ns=max(1, *self.time([own] * 2)))

    def time(self, choices):
        outcomes = []
        for choice in choices:
            outcome = self._timing(choice, self)
            self.runs.append(choice)
            outcomes.append(outcome if isinstance(outcome, Reason) else round(outcome))
            self.device_ns += 0 if isinstance(outcome, Reason) else abs(outcome)
        return outcomes

    def mismatch(self, choice):
        (outcome,) = self.time([choice])
        return outcome if isinstance(outcome, Reason) else DIFFERS if self._wrong(choice) else None

    def unexplained_ns(self, choice, runs, is_empty=False):
        return self.hidden_ns(None if is_empty else choice)

    def is_machine_busy(self):
        return self.is_busy

    def compile_ns(self):
        return 0

    def load_ns(self, wrapper):
        return 0

    preload_ns = load_ns

    def add_wrapper(self, wrapper):
        self.wrappers[wrapper.name] = wrapper

    def build_wrappers(self, variants):
        built = []
        for each in variants:
            wrapper = Wrapper("gpu", each.factors, "", repr(each), specialisation=each.specialisation)
            self.add_wrapper(wrapper)
            built.append(Configuration(wrapper=wrapper.name, factors=each.factors))
        return built

    def build_standalone(self, wrapped, name):
        built = replace(self.wrappers[wrapped.wrapper], options=name)
        self.add_wrapper(built)
        return wrapped._replace(wrapper=built.name)

    def point_builds(self, most_builders):
        return nullcontext(SimulatedBuilds(self))

    def unload(self, wrapper):
        pass

    def at_shape(self, global_size, is_mixed):
        own, limits = self.baseline.own, self.baseline.limits
        other = SimulatedTrials(self._timing, global_size, self._seed, limits, wrong=self._wrong, own=own)
        other.wrappers = self.wrappers
        return other

    def specialisation(self, choice):
        return self.wrappers[choice.wrapper].specialisation if choice.wrapper else GENERAL

    @property
    def launch(self):
        size, limits = self.baseline.global_size, self.baseline.limits
        device = DeviceInfo("Some platform", "Some device", "1", limits.compute_units, limits.is_cpu)
        own_local = self.baseline.own.for_dimensions(len(size))
        return Launch.of("work", "0" * 64, None, size, own_local, device, pattern="m,m,.")

    def samplers(self, seconds=math.inf):
        """Gives the function by which a job makes its samplers."""
        end = self.device_ns / 1e9 + seconds
        return lambda timed: Sampler(timed, end - self.device_ns / 1e9, lambda: self.device_ns / 1e9, self._seed)

    def tune(self, kind=TuneJob, verdict=None, options=None, seconds=math.inf, **fields):
        job = kind(self.launch, verdict or Verdict(), options or SearchOptions(LEVELS["normal"]), **fields)
        return job.tune(self, self.samplers(seconds))

    def search(self, level="normal", effort=None, stored=None, **options):
        """Gives the best that the gate accepts."""
        return self.tune(options=SearchOptions(effort or LEVELS[level], **options), stored=stored).accepted[0]
