"""Which of a table's sizes a header may give.

Its lookup knows a kernel's name, the device and the sizes. It sees neither the source nor the arguments, so a size
goes in only if it is right for every known launch that looks the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cltune.formats.evidence import Evidence
from cltune.formats.header import CHECKED_FACTS, HeaderStep, Lookup
from cltune.formats.store import Store
from cltune.model.configuration import Configuration, Size, size_text
from cltune.model.guards import Fact, Guard
from cltune.model.ids import device_kind_of, target_of, units_of
from cltune.model.pattern import Scope, may_share_memory
from cltune.model.plan import Step
from cltune.model.selection import Selection
from cltune.tuning.plan import compile_rules
from cltune.tuning.standing import applying_rows, recorded_rows, steps_of

_PLAIN = Selection(uses_wrappers=False)
_MOST_NAMED = 3


class Why(StrEnum):
    NAMESAKE = (
        "another program has a kernel of that name, which the lookup cannot tell from it; "
        "if that is an old version, `cltune run --prune` drops it"
    )
    ARGUMENTS = "it is right only for some arguments, which the lookup does not see"
    SETTINGS = "it was verified under variables of the driver's, which the lookup does not see"
    GUARD = "it needs a split, a batch size or groups that do not divide, which the lookup cannot give"
    TEMPLATE = "it depends on numbers in the source, which the lookup does not see"
    UNVERIFIED = "it lacks its evidence, or this release has not verified it"


class HeaderPlan(NamedTuple):
    steps: list[HeaderStep]
    devices: set[tuple[str, str]]
    """The kind and the name of each."""
    notes: list[str]


def plan_header(store: Store) -> HeaderPlan:
    planner = _Planner(store)
    steps = _without_idle([*planner.row_steps(), *planner.rule_steps()])
    devices = {(kind, each.device) for each in store.evidence.values() if (kind := device_kind_of(each.id))}
    notes = [f"left out {_some(names)}: {why}" for why, names in planner.left_out.items()]
    if lost := sum(bool(row.wrapper or row.split) for row in store.rows.values()):
        notes.append(f"{lost} row(s) gain more with a wrapper or a split; `cltune advise` shows the edits that do that")
    return HeaderPlan(steps, devices, notes)


class _Planner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.left_out = defaultdict[Why, list[str]](list)
        self._launches = defaultdict[Lookup, list[Evidence]](list)
        for known in store.evidence.values():
            self._launches[_lookup_of(known)].append(known)
        self._programs = {lookup: {each.program for each in alike} for lookup, alike in self._launches.items()}
        for launch_id, rows in store.book.rows.items():
            for row in rows:
                lookup = Lookup(row.kernel, target_of(launch_id) or "", len(row.global_size), row.own_local)
                self._programs.setdefault(lookup, set()).add(row.program_digest)

    def row_steps(self) -> list[HeaderStep]:
        """A device's own rows come before those that are lent to it."""
        if bare := sorted(self._store.rows.keys() - self._store.evidence.keys()):
            self.left_out[Why.UNVERIFIED] += bare
        own, lent = [], []
        for lookup, alike in sorted(self._launches.items(), key=str):
            by_shape = defaultdict[tuple[int, Size], list[Evidence]](list)
            for known in alike:
                by_shape[units_of(known.id), known.global_size].append(known)
            for (units, size), launches in sorted(by_shape.items(), reverse=True):
                step = self._row_step(lookup, launches)._replace(global_size=size)
                own.append(step._replace(units=units))
                rows = [row for known in launches for row in applying_rows(self._store, known.id)]
                if most := min((row.most_units for row in rows), default=0):
                    lent.append(step._replace(guards=(Guard(Fact.UNITS, most, is_upper=True), *step.guards)))
        return own + lent

    def _row_step(self, lookup: Lookup, launches: Sequence[Evidence]) -> HeaderStep:
        """The launches have one shape and one kind of device."""
        own, name = Configuration.of(lookup.own_local), f"{lookup.kernel} at {size_text(launches[0].global_size)}"
        steps = [step for known in launches for step in self._plain_steps(known, own)]
        if all(step.configuration == own for step in steps):
            if any(self._is_withheld(known.id) for known in launches):
                self.left_out[Why.UNVERIFIED].append(name)
            return HeaderStep(lookup, None)
        agree = len({step.configuration for step in steps}) == 1
        why = self._why_not(lookup, [step.scope for step in steps], agree) or _why_not_given(steps)
        if why:
            self.left_out[why].append(name)
            return HeaderStep(lookup, None)
        guards = dict.fromkeys(guard for step in steps for guard in step.guards)
        return HeaderStep(lookup, steps[0].configuration.local, tuple(guards))

    def _plain_steps(self, known: Evidence, own: Configuration) -> list[Step]:
        """Gives one for each kind of call. Calls that have no size that applies keep the program's own."""
        steps = []
        applying = {row.scope: row for row in applying_rows(self._store, known.id)}
        for row in recorded_rows(self._store, known.id):
            plain = steps_of(applying[row.scope], self._store.book, _PLAIN) if row.scope in applying else ()
            steps.append(plain[0] if plain else Step(own, (), scope=row.scope))
        return steps or [Step(own, ())]

    def _is_withheld(self, launch_id: str) -> bool:
        return launch_id in self._store.rows and not applying_rows(self._store, launch_id)

    def rule_steps(self) -> list[HeaderStep]:
        plan = compile_rules(self._store, _PLAIN)
        lookups = {known.family: lookup for lookup, alike in self._launches.items() for known in alike}
        found = []
        for family, steps in sorted({**plan.rules, **plan.templates}.items()):
            rule, lookup = self._store.book.rules[family], lookups.get(family)
            name = f"the rule of {rule.kernel}"
            if rule.is_template or not lookup:
                self.left_out[Why.TEMPLATE if rule.is_template else Why.UNVERIFIED].append(name)
                continue
            rows = [row for known in self._launches[lookup] for row in recorded_rows(self._store, known.id)]
            known_scopes = [*rule.scopes, *(step.scope for step in steps), *(row.scope for row in rows)]
            scopes = {each.for_any_driver for each in known_scopes}
            choices = {tuple(each._replace(scope=Scope()) for each in steps if each.scope == one) for one in scopes}
            if why := self._why_not(lookup, scopes, agree=len(choices) == 1):
                self.left_out[why].append(name)
                continue
            for step in choices.pop():
                even = _where_it_divides(step)
                if _why_not_given([even]):
                    self.left_out[Why.GUARD].append(f"a clause of {name}")
                    continue
                if even != step:
                    self.left_out[Why.GUARD].append(f"{name} at shapes that its size does not divide")
                found.append(HeaderStep(lookup, even.configuration.local, even.guards, is_fitted=even.is_fitted))
        return found

    def _why_not(self, lookup: Lookup, scopes: Iterable[Scope], agree: bool) -> Why | None:
        """`agree` says whether all these kinds of call get the same sizes."""
        scopes = list(scopes)
        if len(self._programs[lookup] - {""}) > 1:
            return Why.NAMESAKE
        if not agree or any(scope.conditions for scope in scopes):
            return Why.ARGUMENTS
        distinct = [scope for scope in scopes if not may_share_memory(scope.pattern)]
        if not distinct:
            return Why.ARGUMENTS
        return Why.SETTINGS if all(scope.settings for scope in distinct) else None


def _lookup_of(known: Evidence) -> Lookup:
    return Lookup(known.kernel, target_of(known.id) or "", len(known.global_size), known.own_local)


def _where_it_divides(clause: Step) -> Step:
    """There a split is one enqueue, and every driver takes the size."""
    if clause.is_fitted or Guard(Fact.DIVIDES) in clause.guards:
        return clause
    guards = (Guard(Fact.DIVIDES), *(guard for guard in clause.guards if guard.fact != Fact.UNTIMED))
    return clause._replace(configuration=clause.configuration._replace(split=False), guards=guards)


def _why_not_given(steps: Sequence[Step]) -> Why | None:
    is_local_size = not any(step.configuration.split or step.configuration.wbsm for step in steps)
    is_checked = all(guard.fact in CHECKED_FACTS for step in steps for guard in step.guards)
    return None if is_local_size and is_checked else Why.GUARD


def _without_idle(steps: Sequence[HeaderStep]) -> list[HeaderStep]:
    """A step that keeps the program's size is needed only to keep a clause or a lent row from its launch."""
    changing = {(step.lookup, step.global_size) for step in steps if step.local and not step.units}
    return [step for step in steps if step.local or {(step.lookup, None), (step.lookup, step.global_size)} & changing]


def _some(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MOST_NAMED:,} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(distinct[:_MOST_NAMED]) + more
