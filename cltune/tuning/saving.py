"""Puts what tuning found into a table and its files. What is not news is left, so that diffs stay quiet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cltune.errors import InputError
from cltune.formats.evidence import Evidence, evidence_of
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.launch import Launch
from cltune.model.outcome import Status
from cltune.model.reason import UNVERIFIABLE, Code, Reason
from cltune.model.rule import Rule, family_of, template_family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.trial_result import TrialResult
from cltune.model.verdict import ANALYSER
from cltune.trials.watched import FATAL_CODES, PROBES
from cltune.tuning.entry import Entry
from cltune.tuning.listener import Listener
from cltune.tuning.standing import Standing, verified_rows


def fatal_configurations(evidence: Evidence | None, launch: Launch) -> dict[Configuration, Reason]:
    """Those that crashed or hung in an earlier run of the same kernel on the same driver."""
    if evidence is None or (evidence.program, evidence.driver) != (launch.program_digest, launch.device.driver):
        return {}
    candidates = (timing.candidate for timing in evidence.candidates)
    return {each: failure for each, _, failure, *_ in candidates if failure and failure.code in FATAL_CODES}


class Saver:
    def __init__(self, store: Store, listener: Listener) -> None:
        self._store, self._listener = store, listener
        self._at_start = dict(store.evidence)

    def replace_rules(self, earlier: TrialResult | None, result: TrialResult | None) -> None:
        """Those that this run learnt on calls which turned out not to be typical go."""
        stored, new = self._store.book.rules, result.rules if result else {}
        dropped = [family for family, rule in (earlier.rules if earlier else {}).items() if new.get(family) != rule]
        self._store.put_in_book(BookChanges(rules=dict.fromkeys(dropped)))
        merged = {family: stored[family].with_news(rule) if family in stored else rule for family, rule in new.items()}
        # A rule that is learnt again differs a little each time, so only a rule that is new or much changed is news.
        news = {
            name: rule
            for name, rule in merged.items()
            if name not in stored or _outline(rule) != _outline(stored[name])
        }
        self._store.put_in_book(BookChanges(rules=dict(news), wrappers=dict(result.wrappers if result else {})))

    def save(self, entry: Entry) -> None:
        for configuration, failure in self._new_fatal(entry, self._store.evidence.get(entry.launch.id)).items():
            self._listener.warn(
                f"{entry.launch.id}: {_name(configuration, entry.launch)} is left out from now on: {failure}"
            )
        self._put_row(entry)
        if entry.outcome.row:
            self._put_evidence([entry])
        try:
            self._store.save_progress()
        except InputError as error:  # A full disk must not stop the program. The last save tries again, and raises.
            self._listener.warn(str(error))

    def save_all(self, entries: Iterable[Entry]) -> None:
        """Adds the calls as finally counted, and why the launches without a row have none."""
        by_id, rules = defaultdict(list), self._store.book.rules
        for entry in sorted(entries, key=lambda entry: not entry.outcome.row):
            if entry.code != Code.FILTERED:
                by_id[entry.launch.id].append(entry)
                self._put_row(entry)
            if entry.launch.source and ((entry.trial and entry.outcome.row) or entry.outcome.is_lasting):
                families = rules.keys() & {family_of(entry.launch), template_family_of(entry.launch)}
                self._store.put_in_book(
                    BookChanges(rules={name: None for name in families if rules[name].analyser != ANALYSER})
                )
        for same_id in by_id.values():
            self._put_evidence(same_id)
        self._store.save()

    def _put_row(self, entry: Entry) -> None:
        store, launch, outcome, stored = self._store, entry.launch, entry.outcome, entry.stored
        rows = [
            each
            for each in verified_rows(store, launch.id)
            if each.kernel != launch.kernel or each.program_digest == launch.program_digest
        ]
        new = VerifiedRow.of(launch, outcome.row or launch.own_configuration, entry.pattern)
        replaced = [each for each in rows if each.fits(launch) and _is_replaced(each, new, launch)]
        others = [each for each in rows if each not in replaced]
        is_ruled_out = bool(launch.source) and (
            outcome.is_lasting or outcome.status == Status.PINNED or entry.code in UNVERIFIABLE
        )
        if _has_new_row(entry) or (is_ruled_out and others):  # A row of its own keeps later runs from trying it.
            new = new.to_verify(new.configuration) if entry.code == Code.PROVISIONAL else new
            others.insert(rows.index(replaced[0]) if replaced else len(rows), new)
            store.put_rows(launch.id, tuple(others))
        elif is_ruled_out and (replaced or (stored and stored.standing != Standing.TYPED)) and launch.id in store.rows:
            self._listener.warn(f"{launch.id}: its row was dropped, since it is now {outcome.status}: {outcome.reason}")
            store.put_rows(launch.id, ())
        else:
            return
        if (
            stored
            and stored.id != launch.id
            and (known := store.evidence.get(stored.id))
            and known.device == launch.device.name
        ):
            store.drop(stored.id)

    def _put_evidence(self, same_id: Sequence[Entry]) -> None:
        """It describes the row that the table shows. With no row, a direct launch comes before a task of its id."""
        launch_id = same_id[0].launch.id
        rows = self._store.book.rows.get(launch_id, ())
        if launch_id in self._store.rows:
            described = [
                each
                for each in same_id
                if rows
                and (_has_new_row(each) or each.code == Code.NOT_RETUNED)
                and rows[0].fits(each.launch)
                and rows[0].scope.covers(each.launch.scope)
                and rows[0].configuration == each.outcome.row
            ]
        else:
            described = sorted(same_id, key=lambda each: (bool(each.launch.why_fixed), not each.outcome.is_lasting))
        if not described:
            return
        entry, known = described[0], self._at_start.get(launch_id)
        outcome = (
            replace(entry.outcome, status=Status.TUNED) if entry.outcome.status == Status.LOADED else entry.outcome
        )
        alike = [each for each in same_id if each.launch.why_fixed == entry.launch.why_fixed]
        times = [each.time.ns for each in alike if each.time]
        evidence = evidence_of(outcome, entry.trial, sum(each.calls for each in alike), sum(times) if times else None)
        if (
            known
            and not evidence.candidates
            and (known.row == outcome.row or fatal_configurations(known, entry.launch))
        ):
            evidence.candidates = known.candidates
        is_known = (
            known and _gist(known) == _gist(evidence) and (known.program_ns or not evidence.program_ns or known.row)
        )
        self._store.put_evidence(launch_id, known if is_known and not self._new_fatal(entry, known) else evidence)

    def _new_fatal(self, entry: Entry, known: Evidence | None) -> dict[Configuration, Reason]:
        old, candidates = fatal_configurations(known, entry.launch), entry.trial.candidates if entry.trial else ()
        return {each: why for each, _, why, *_ in candidates if why and why.code in FATAL_CODES and each not in old}


def _has_new_row(entry: Entry) -> bool:
    return bool(entry.outcome.row and (entry.outcome.status == Status.KEPT or (entry.trial and entry.trial.row)))


def _is_replaced(row: VerifiedRow, new: VerifiedRow, launch: Launch) -> bool:
    """One that serves other calls too, or only other calls with another size, stays."""
    return new.scope.covers(row.scope) and (row.scope.covers(launch.scope) or row.configuration == new.configuration)


def _gist(evidence: Evidence) -> object:
    why = evidence.reason_code == Code.PROVISIONAL if evidence.row else (evidence.status, evidence.reason)
    return evidence.row, why, evidence.program, evidence.driver, evidence.analyser


def _outline(rule: Rule) -> object:
    clauses = [(clause.configuration.wrapper, len(clause.conditions)) for clause in rule.clauses]
    return rule.learnt_at, rule.analyser, rule.scopes, clauses


def _name(configuration: Configuration, launch: Launch) -> str:
    if configuration.wrapper:
        return "its rule" if configuration == PROBES else "a wrapper"
    return f"size {configuration.label(len(launch.global_size))}"
