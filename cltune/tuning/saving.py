"""Puts the outcomes of tuning into a table and its evidence. What is not news is left, so that diffs stay quiet."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import msgspec

from cltune.analysis.kernels import ANALYSER
from cltune.errors import InputError
from cltune.formats.evidence import Evidence, evidence_of
from cltune.formats.store import Store
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.launch import Launch, LaunchKey
from cltune.model.outcome import Outcome, Status
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule, family_of, template_family_of
from cltune.model.rule_book import BookChanges, WrappedRow
from cltune.trials.watched import FATAL_CODES, PROBES
from cltune.tuning.listener import Listener
from cltune.tuning.timing import ProgramTiming


def fatal_configurations(evidence: Evidence | None, launch: Launch) -> dict[Configuration, Reason]:
    """Those that crashed or hung in an earlier run of the same kernel on the same driver."""
    if evidence is None or (evidence.program, evidence.driver) != (launch.program_digest, launch.device.driver):
        return {}
    candidates = (timing.candidate for timing in evidence.candidates)
    return {each: failure for each, _, failure, *_ in candidates if failure and failure.code in FATAL_CODES}


class Saver:
    def __init__(self, store: Store, listener: Listener, timing: ProgramTiming) -> None:
        self._store, self._listener, self._timing = store, listener, timing
        self._saved: dict[LaunchKey, Outcome] = {}

    def save_trials(self, outcome: Outcome, calls: int, replaces_stale_row: bool) -> None:
        launch, known = outcome.launch, self._store.evidence.get(outcome.launch.id)
        known_fatal, has_new_fatal = fatal_configurations(known, launch), False
        for configuration, _, failure, *_ in outcome.candidates:
            if failure and failure.code in FATAL_CODES and configuration not in known_fatal:
                has_new_fatal = True
                self._listener.warn(
                    f"{launch.id}: {_describe(configuration, launch)} is left out from now on: {failure}"
                )
        stored_row, book = self._store.row(launch.id), self._store.book
        # A rule that is learnt again differs a little each time, so only a rule that is new or much changed is news.
        rules = {family: rule for family, rule in outcome.rules.items() if _differs(rule, book.rules.get(family))}
        if rules:
            self._store.put_in_book(BookChanges(rules=dict(rules), wrappers=dict(outcome.wrappers)))
        if outcome.row:
            is_settled = outcome.reason is None and known is not None and known.reason_code == Code.PROVISIONAL
            is_explained = known is not None and known.row == outcome.row and not is_settled
            is_news = outcome.row != stored_row or replaces_stale_row or has_new_fatal or not is_explained
        else:
            is_news = has_new_fatal and stored_row is None
        if is_news or launch.key in self._saved:
            self._saved[launch.key] = outcome
            self._put(outcome, calls)
        if is_news or rules:
            try:
                self._store.save_progress()
            except InputError as error:  # A full disk must not stop the program. The last save tries again, and raises.
                self._listener.warn(str(error))

    def drop_row(self, outcome: Outcome) -> None:
        """For a row that an earlier analyser allowed, and this one does not."""
        self._listener.warn(
            f"{outcome.launch.id}: its row was dropped, since it is now {outcome.status}: {outcome.reason}"
        )
        self._store.put(outcome.launch.id, None, None)
        families = filter(None, (family_of(outcome.launch), template_family_of(outcome.launch)))
        self._store.put_in_book(BookChanges(rules=dict.fromkeys(self._store.book.rules.keys() & families)))

    def drop_rules(self, rules: Mapping[str, Rule]) -> None:
        """For those that this run learnt on calls which turned out not to be typical."""
        stored = self._store.book.rules
        self._store.put_in_book(BookChanges(rules={name: None for name in rules if stored.get(name) == rules[name]}))

    def renew_verdict(self, launch: Launch) -> None:
        evidence = msgspec.structs.replace(self._store.evidence[launch.id], analyser=ANALYSER)
        self._store.put(launch.id, self._store.rows[launch.id], evidence)

    def save_all(self, outcomes: Mapping[LaunchKey, Outcome], calls: Counter[LaunchKey]) -> None:
        """Adds the calls as finally counted, and why the launches without a row have none."""
        for key, outcome in self._saved.items():
            if self._store.row(key.id) == outcome.row:
                self._put(outcome, calls[key])
        # A task or a command buffer can share its id with a direct launch, and then the direct one is described.
        by_id = {key.id: key for key in sorted(outcomes, key=lambda key: key.why_fixed is None)}
        for key in by_id.values():
            outcome = outcomes[key]
            if (
                key.id not in self._store.rows
                and outcome.reason != Reason(Code.FILTERED)
                and not self._is_known(outcome)
            ):
                self._put(outcome, calls[key])
        self._store.save()

    def _is_known(self, outcome: Outcome) -> bool:
        known, launch = self._store.evidence.get(outcome.launch.id), outcome.launch
        now = outcome.status, str(outcome.reason), launch.program_digest, launch.device.driver, ANALYSER
        if known is None or (not known.program_ns and self._timing.ns(launch.key)):
            return False
        return (known.status, known.reason, known.program, known.driver, known.analyser) == now

    def _put(self, outcome: Outcome, calls: int) -> None:
        launch = outcome.launch
        if outcome.status == Status.LOADED:  # It was retuned, and its row stayed.
            outcome = replace(outcome, status=Status.TUNED)
        evidence = evidence_of(outcome, calls, ANALYSER, self._timing.ns(launch.key))
        known = self._store.evidence.get(launch.id)
        if known and not outcome.candidates and fatal_configurations(known, launch):
            evidence.candidates = known.candidates
        row = outcome.row
        if row and row.wrapper:
            if self._store.book.rows.get(launch.id) != (wrapped := WrappedRow.of(launch, row)):
                self._store.put_in_book(BookChanges({launch.id: wrapped}, wrappers=dict(outcome.wrappers)))
            # A reader that knows no wrappers applies this size to the bare kernel, so it must be the program's own.
            row = launch.own_configuration._replace(wrapper=UNKNOWN_WRAPPER)
        self._store.put(launch.id, row, evidence)


def _describe(configuration: Configuration, launch: Launch) -> str:
    if configuration.wrapper:
        return "its rule" if configuration == PROBES else "a wrapper"
    return f"size {configuration.label(len(launch.global_size))}"


def _differs(rule: Rule, known: Rule | None) -> bool:
    def outline(each: Rule) -> object:
        return each.learnt_at, [(clause.configuration.wrapper, len(clause.conditions)) for clause in each.clauses]

    return known is None or outline(rule) != outline(known)
