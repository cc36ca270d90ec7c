"""Which rules a launch's trials should teach, and with which candidates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cltune.analysis.templates import fixed_numbers
from cltune.log import log
from cltune.model.configuration import Configuration, Size
from cltune.model.ending import Ending, UntunableError
from cltune.model.guards import Guard
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.rule import Rule, family_of, template_family_of
from cltune.model.trial_result import Accepted
from cltune.model.verdict import ANALYSER, KernelClass, Verdict
from cltune.model.wrapper import Variant
from cltune.search.host_costs import launch_overhead
from cltune.search.probes import affordable_shape
from cltune.search.race import ranking
from cltune.search.rules import RuleLearner, split_candidates
from cltune.search.sampler import Sampler, Trials
from cltune.trials.executor import JobTrials
from cltune.tuning.gate.gate import Gate
from cltune.tuning.jobs.wrapper_search import WrapperSearch

# By choice: a rule is learnt again from a shape that is this many times as large, whose times say more.
_MUCH_LARGER = 4
# By choice: this many of the leading wrapped sizes are tried on a shape with remainders.
_WRAPPED_CANDIDATES = 8
# By choice: where the calls of a kernel are not counted, a process is taken to make this many at all of its shapes.
CALLS_ASSUMED = 1000


@dataclass(frozen=True)
class RuleRequest:
    for_program: bool = False
    for_template: bool = False
    may_split: bool = False
    is_free: bool = False
    is_mixed: bool = False
    """The launch's snapshots disagree on the best size, so a rule is timed on all of them."""
    scope: Scope = field(default_factory=Scope)
    calls_per_load: float = CALLS_ASSUMED
    """How many calls of the kernel share what a process pays once, or once in each context."""

    def __bool__(self) -> bool:
        return self.for_program or self.for_template


def rules_to_learn(launch: Launch, verdict: Verdict, rules: Mapping[str, Rule], may_split: bool) -> RuleRequest:
    """Asks for those that are not among these rules yet, or that were learnt at a much smaller shape."""
    scope = launch.scope(verdict.roles.strides)

    def is_wanted(family: str | None) -> bool:
        known = rules.get(family or "")
        if not known or known.analyser != ANALYSER or scope not in known.scopes:
            return True
        return math.prod(launch.global_size) >= _MUCH_LARGER * math.prod(known.learnt_at)

    is_free = verdict.kernel_class == KernelClass.FREE
    extents = {*launch.global_size} - {1}
    defined = extents & {*launch.template.numbers} if launch.source and launch.template else set()
    # A program that defines several extents, and so its whole shape, will not be launched at another.
    is_for_one_shape = is_free and defined == extents and sum(extent > 1 for extent in launch.global_size) > 1
    may_have_rule = verdict.is_wrappable and not verdict.keeps_groups
    return RuleRequest(
        for_program=may_have_rule and not is_for_one_shape and is_wanted(family_of(launch)),
        for_template=is_free and bool(defined) and is_wanted(template_family_of(launch)),
        may_split=may_split,
        is_free=is_free,
        scope=scope,
    )


def learn_rules(
    launch: Launch,
    request: RuleRequest,
    sampler: Sampler,
    trials: JobTrials,
    gate: Gate,
    accepted: Sequence[Accepted],
    wrappers: WrapperSearch,
) -> dict[str, Rule]:
    """Proposes clauses from the search's leaders, and gives the rules with those that the gate accepts."""
    baseline, rules = sampler.baseline, dict[str, Rule]()
    plain = next(each.configuration for each in accepted if not each.configuration.wrapper)
    if not request or not (shape := affordable_shape(baseline, [baseline.own, plain])):
        return rules
    generic = _for_any_size(wrappers, trials, gate) if request.for_program else []
    unwrapped = _uneven_sizes(request, sampler, trials, gate)
    shapes: dict[Size, None] = {}

    def trials_at(size: Size) -> Trials:
        sampler.check_deadline()
        return trials.at_shape(size, request.is_mixed)

    def probe(size: Size) -> Sampler:
        shapes[size] = None
        return Sampler(trials_at(size), sampler.seconds_left, sampler.clock)

    def set_up_ns(configuration: Configuration) -> float:
        """A driver that is given no local size compiles for each shape anyway."""
        compile_ns = trials.compile_ns() if launch.own_local else 0
        return (trials.load_ns(configuration.wrapper) + compile_ns) / request.calls_per_load

    def learn(candidates: list[Configuration]) -> Rule:
        clauses = RuleLearner(probe(shape), probe, set_up_ns, trials.driver_fills_only_x).learn(candidates, plain)
        clauses = tuple(replace(clause, scope=request.scope) for clause in clauses)
        proposed = Rule(launch.kernel, clauses, launch.global_size, scopes=(request.scope,), analyser=ANALYSER)
        return gate.accept_rule(proposed, sorted(shapes, key=lambda size: size == shape), trials_at)

    try:
        # A template's programs are all different, so a wrapper would have to be built for each shape.
        if request.for_template and (family := template_family_of(launch)):
            bare = learn(unwrapped)
            guards = _number_guards(launch, trials) if bare.clauses else ()
            clauses = tuple(replace(clause, conditions=clause.conditions + guards) for clause in bare.clauses)
            rules[family] = replace(bare, clauses=clauses, is_template=True)
        if request.for_program:
            # On a CPU, the main part of a split runs as vector code with no tests of bounds.
            candidates = generic + unwrapped if baseline.limits.is_cpu else generic or unwrapped
            rules[family_of(launch)] = bare if rules and not generic else learn(candidates)
    except UntunableError as error:  # The kernel does not work on a smaller shape with these inputs.
        if error.ending == Ending.FATAL:
            raise
        log.debug("%s: no rule: %s", launch.id, error)
        return {}
    return rules


def _uneven_sizes(request: RuleRequest, sampler: Sampler, trials: JobTrials, gate: Gate) -> list[Configuration]:
    """The kernel's own sizes that serve any shape. A driver that compiles each size would do so for each remainder."""
    baseline = sampler.baseline
    may_split = request.may_split and not trials.compile_ns()
    if not request.is_free or not (may_split or baseline.limits.non_uniform):
        return []
    leaders = [each for each in ranking(sampler, launch_overhead(baseline)) if not each.wrapper]
    return list(filter(gate.allows, split_candidates(leaders, baseline)))


def _for_any_size(wrappers: WrapperSearch, trials: JobTrials, gate: Gate) -> list[Configuration]:
    """The leading sizes of the leading wrapper, under a build of it that has no size compiled in."""
    specialisation = wrappers.lasting_specialisation
    if not wrappers.ranked or specialisation is None or gate.same.why_no_other_code(specialisation, True):
        return []
    leader = wrappers.ranked[0]
    (generic,) = trials.build_wrappers([Variant(leader.factors, False, specialisation)])
    if not isinstance(generic, Configuration):
        return []
    sizes = [each.local for each in wrappers.ranked if each.wrapper == leader.wrapper]
    return [generic._replace(local=local) for local in sizes[:_WRAPPED_CANDIDATES]]


def _number_guards(launch: Launch, trials: JobTrials) -> tuple[Guard, ...]:
    """A number stays as it was if it could change the code or its memory, or if it is 1. No other may become 1."""
    assert launch.source and launch.template
    fixed, guards = fixed_numbers(launch.source) | trials.numbers_sizing_memory(), list[Guard]()
    for place, number in enumerate(launch.template.numbers):
        is_fixed, name = place in fixed or number == 1, f"n{place}"
        guards += [Guard(name, number), Guard(name, number, is_upper=True)] if is_fixed else [Guard(name, 2)]
    return tuple(guards)
