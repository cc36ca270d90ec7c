"""Which rules a launch's trials should teach, and with which candidates."""

import math
from dataclasses import dataclass, field, replace

from cltune.analysis.templates import fixed_numbers
from cltune.log import log
from cltune.model.configuration import Configuration, Size
from cltune.model.guards import Fact, Guard
from cltune.model.launch import Launch
from cltune.model.pattern import Scope
from cltune.model.plan import Step
from cltune.model.reason import UntunableError
from cltune.model.rule import Clause, Rule, family_of, template_family_of
from cltune.model.rule_book import RuleBook
from cltune.model.specialisation import Specialisation
from cltune.model.verdict import ANALYSER, KernelClass, Verdict
from cltune.model.wrapper import Variant
from cltune.search.probes import affordable_shape
from cltune.search.race import ranking
from cltune.search.rules import RuleLearner, split_candidates
from cltune.search.sampler import Sampler
from cltune.search.sweep import Winner, launch_overhead
from cltune.trials.executor import JobTrials
from cltune.trials.watched import FATAL_CODES

# By choice: a rule is learnt again from a shape that is this many times as large, whose times say more.
_MUCH_LARGER = 4
# By choice: this many of the leading wrapped sizes are tried on a shape with remainders.
_WRAPPED_CANDIDATES = 8


@dataclass(frozen=True)
class RuleRequest:
    for_program: bool = False
    for_template: bool = False
    may_split: bool = False
    is_free: bool = False
    is_mixed: bool = False
    """The launch's snapshots disagree on the best size, so a rule is timed on all of them."""
    scope: Scope = field(default_factory=Scope)

    def __bool__(self) -> bool:
        return self.for_program or self.for_template


def rules_to_learn(launch: Launch, scope: Scope, verdict: Verdict, book: RuleBook, may_split: bool) -> RuleRequest:
    """A kernel that was unpinned gets none, since nothing but its trials shows that it works at any size."""

    def is_wanted(family: str | None) -> bool:
        known = book.rules.get(family or "")
        if (
            not known
            or known.analyser != ANALYSER
            or not any(each.covers(scope) and each.driver == scope.driver for each in known.scopes)
        ):
            return True
        return math.prod(launch.global_size) >= _MUCH_LARGER * math.prod(known.learnt_at)

    is_free = verdict.kernel_class == KernelClass.FREE
    extents = {*launch.global_size} - {1}
    defined = extents & {*launch.template.numbers} if launch.source and launch.template else set()
    # A program that defines several extents, and so its whole shape, will not be launched at another.
    is_for_one_shape = is_free and defined == extents and sum(extent > 1 for extent in launch.global_size) > 1
    return RuleRequest(
        for_program=verdict.is_wrappable and not is_for_one_shape and is_wanted(family_of(launch)),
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
    bare: Winner,
    wrapped: list[Configuration],
    specialisation: Specialisation,
) -> dict[str, Rule]:
    """`wrapped` are the wrapped configurations that were timed, fastest first. `specialisation` has no constants."""
    baseline, rules = sampler.baseline, dict[str, Rule]()
    if not request or not (shape := affordable_shape(baseline, [baseline.own, bare.configuration])):
        return rules
    generic = _for_any_size(wrapped, specialisation, trials) if request.for_program else []
    unwrapped: list[Configuration] = []
    may_split = request.may_split and not trials.driver_compiles_each_size
    if request.is_free and (may_split or baseline.limits.non_uniform):
        leaders = [each for each in ranking(sampler, launch_overhead(baseline)) if not each.wrapper]
        unwrapped = list(filter(baseline.allows, split_candidates(leaders, baseline)))

    def probe(size: Size) -> Sampler:
        sampler.check_deadline()
        return Sampler(trials.at_shape(size, request.is_mixed), sampler.deadline - sampler.clock())

    def is_sound(clause: Clause) -> bool:
        """At another shape a driver's own choice, or a remainder, may be scalar code where here it was vector code."""
        is_even = clause.configuration.wrapper or Guard(Fact.DIVIDES) in clause.conditions
        has_same_code = (is_even and any(baseline.own.local)) or trials.has_one_result()
        return has_same_code and sampler.verify(Step.of_clause(clause).at_shape(baseline.global_size))

    def learn(candidates: list[Configuration]) -> Rule:
        load_ns = max((trials.load_ns(each.wrapper) for each in candidates if each.wrapper), default=0)
        learner = RuleLearner(probe(shape), probe, load_ns, trials.driver_fills_only_x)
        if clauses := learner.learn(candidates, bare.configuration):
            probe(baseline.global_size)  # The made-up inputs are at this shape.
        clauses = tuple(replace(clause, scope=request.scope) for clause in clauses if is_sound(clause))
        return Rule(launch.kernel, clauses, launch.global_size, scopes=(request.scope,), analyser=ANALYSER)

    try:
        # A template's programs are all different, so a wrapper would have to be built for each shape.
        if request.for_template and (family := template_family_of(launch)):
            plain = learn(unwrapped)
            guards = _number_guards(launch, trials) if plain.clauses else ()
            clauses = tuple(replace(clause, conditions=clause.conditions + guards) for clause in plain.clauses)
            rules[family] = replace(plain, clauses=clauses, is_template=True)
        if request.for_program:
            # On a CPU, the main part of a split runs as vector code with no tests of bounds.
            candidates = generic + unwrapped if baseline.limits.is_cpu else generic or unwrapped
            rules[family_of(launch)] = plain if rules and not generic else learn(candidates)
    except UntunableError as error:  # The kernel does not work on a smaller shape with these inputs.
        if error.reason.code in FATAL_CODES:
            raise
        log.debug("%s: no rule: %s", launch.id, error)
        return {}
    return rules


def _for_any_size(
    wrapped: list[Configuration], specialisation: Specialisation, trials: JobTrials
) -> list[Configuration]:
    """The leading sizes of the leading wrapper, under a build of it that has no global size compiled in."""
    if not wrapped:
        return []
    leader = wrapped[0]
    (generic,) = trials.build_wrappers([Variant(leader.coarsening, leader.axis, False, specialisation)])
    if not isinstance(generic, Configuration):
        return []
    sizes = [each.local for each in wrapped if each.wrapper == leader.wrapper]
    return [generic._replace(local=local) for local in sizes[:_WRAPPED_CANDIDATES]]


def _number_guards(launch: Launch, trials: JobTrials) -> tuple[Guard, ...]:
    """A number stays as it was if it could change the code or its memory, or if it is 1. No other may become 1."""
    assert launch.source and launch.template
    fixed, guards = fixed_numbers(launch.source) | trials.numbers_sizing_memory(), list[Guard]()
    for place, number in enumerate(launch.template.numbers):
        is_fixed, name = place in fixed or number == 1, f"n{place}"
        guards += [Guard(name, number), Guard(name, number, is_upper=True)] if is_fixed else [Guard(name, 2)]
    return tuple(guards)
