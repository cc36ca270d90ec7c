"""Which rules a launch's trials should teach, and with which candidates."""

import math
from dataclasses import dataclass, replace

from cltune.analysis.templates import fixed_numbers
from cltune.log import log
from cltune.model.configuration import Configuration, Size
from cltune.model.guards import Guard
from cltune.model.launch import Launch
from cltune.model.reason import UntunableError
from cltune.model.rule import Clause, Rule, family_of, template_family_of
from cltune.model.rule_book import RuleBook
from cltune.model.verdict import KernelClass, Verdict
from cltune.model.wrapper import Variant
from cltune.search.race import ranking
from cltune.search.rules import RuleLearner, split_candidates
from cltune.search.sampler import Sampler
from cltune.search.sweep import Winner, launch_overhead
from cltune.trials.executor import JobTrials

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

    def __bool__(self) -> bool:
        return self.for_program or self.for_template


def rules_to_learn(launch: Launch, verdict: Verdict, book: RuleBook, is_timed: bool) -> RuleRequest:
    """A kernel that was unpinned gets none, since nothing but its trials shows that it works at any size."""

    def is_wanted(family: str | None) -> bool:
        known = book.rules.get(family or "")
        return known is None or math.prod(launch.global_size) >= _MUCH_LARGER * math.prod(known.learnt_at)

    is_free = verdict.kernel_class == KernelClass.FREE
    extents = {*launch.global_size} - {1}
    defined = extents & {*launch.template.numbers} if launch.source and launch.template else set()
    # A program that defines several extents, and so its whole shape, will not be launched at another.
    is_for_one_shape = is_free and defined == extents and sum(extent > 1 for extent in launch.global_size) > 1
    return RuleRequest(
        for_program=verdict.is_wrappable and not is_for_one_shape and is_wanted(family_of(launch)),
        for_template=is_free and bool(defined) and is_wanted(template_family_of(launch)),
        may_split=not verdict.why_unsplittable and not is_timed,
        is_free=is_free,
    )


def learn_rules(
    launch: Launch,
    request: RuleRequest,
    sampler: Sampler,
    trials: JobTrials,
    bare: Winner,
    wrapped: list[Configuration],
) -> dict[str, Rule]:
    """`wrapped` are the wrapped configurations that were timed, fastest first. After this, `sampler` cannot verify."""
    baseline, rules = sampler.baseline, {}
    generic = _for_any_size(wrapped, trials) if request.for_program else []
    unwrapped: list[Configuration] = []
    if request.is_free and (request.may_split or baseline.limits.non_uniform):
        leaders = [each for each in ranking(sampler, launch_overhead(baseline)) if not each.wrapper]
        unwrapped = split_candidates(leaders, baseline)

    def probe(shape: Size) -> Sampler:
        sampler.check_deadline()
        return Sampler(trials.at_shape(shape, request.is_mixed), sampler.deadline - sampler.clock())

    def learn(candidates: list[Configuration]) -> tuple[Clause, ...]:
        load_ns = max((trials.load_ns(each.wrapper) for each in candidates if each.wrapper), default=0)
        learner = RuleLearner(probe(baseline.global_size), probe, load_ns, trials.driver_fills_only_x)
        return learner.learn(candidates, bare.configuration)

    try:
        # A template's programs are all different, so a wrapper would have to be built for each shape.
        needs_unwrapped = request.for_template or (request.for_program and not generic)
        without_wrapper = learn(unwrapped) if needs_unwrapped else ()
        if request.for_program:
            rules[family_of(launch)] = Rule(
                launch.kernel, learn(generic) if generic else without_wrapper, launch.global_size
            )
    except UntunableError as error:  # The kernel does not work on a smaller shape with these inputs.
        log.debug("%s: no rule: %s", launch.id, error)
        return {}
    if request.for_template and (family := template_family_of(launch)):
        fixed = _fixed_guards(launch)
        clauses = tuple(replace(clause, conditions=clause.conditions + fixed) for clause in without_wrapper)
        rules[family] = Rule(launch.kernel, clauses, launch.global_size, is_template=True)
    return rules


def _for_any_size(wrapped: list[Configuration], trials: JobTrials) -> list[Configuration]:
    """The leading sizes of the leading wrapper, under a build of it that has no global size compiled in."""
    if not wrapped:
        return []
    leader = wrapped[0]
    (generic,) = trials.build_wrappers([Variant(leader.coarsening, leader.axis)])
    if not isinstance(generic, Configuration):
        return []
    sizes = [each.local for each in wrapped if each.wrapper == leader.wrapper]
    return [generic._replace(local=local) for local in sizes[:_WRAPPED_CANDIDATES]]


def _fixed_guards(launch: Launch) -> tuple[Guard, ...]:
    """The numbers that could change which code is compiled must be just as they were."""
    assert launch.source and launch.template
    numbers = launch.template.numbers
    indices = sorted(fixed_numbers(launch.source))
    return tuple(Guard(f"n{index}", numbers[index], is_upper) for index in indices for is_upper in (False, True))
