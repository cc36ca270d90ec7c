"""Puts what tuning found into a table and its files. What is not news is left, so that diffs stay quiet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from msgspec import UNSET

from cltune.errors import InputError
from cltune.formats.evidence import Evidence, evidence_of
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending
from cltune.model.launch import Launch
from cltune.model.outcome import Status
from cltune.model.reason import Code, Reason
from cltune.model.rule import Rule, family_of, template_family_of
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.trial_result import Stage, TrialResult
from cltune.model.verdict import ANALYSER
from cltune.tuning.listener import Listener
from cltune.tuning.sessions.entry import Entry
from cltune.tuning.sessions.namesakes import note_own_options
from cltune.tuning.sessions.spaces import own_params, params_to_try
from cltune.tuning.standing import Standing, recorded_rows

_ANY_UNITS = 1 << 20
_STAGES = {
    Stage.WRITING: "a wrapper",
    Stage.PROBES: "its rule",
    Stage.INSTRUMENTED: "the counting of what its comparisons reach",
    Stage.FENCED: "the test for reads past the end of a buffer",
}


def known_fatal(evidence: Evidence | None, launch: Launch) -> Mapping[Configuration | Stage, Reason]:
    """What crashed or hung in an earlier run of the same kernel on the same driver."""
    if evidence is None or not evidence.is_current_for(launch):
        return {}
    return evidence.fatal


class Saver:
    def __init__(self, store: Store, listener: Listener) -> None:
        self._store, self._listener = store, listener
        self._at_start = dict(store.evidence)

    def replace_rules(self, earlier: TrialResult | None, result: TrialResult) -> None:
        """Those that this run learnt on calls which turned out not to be typical go."""
        changes, stored = BookChanges(wrappers=dict(result.wrappers)), self._store.book.rules
        changes.rules |= dict.fromkeys(earlier.rules.keys() - result.rules.keys() if earlier else ())
        for family, rule in result.rules.items():
            rule = stored[family].with_news(rule) if family in stored else rule
            # A rule that is learnt again differs a little each time, so only one that is much changed is news.
            if earlier or family not in stored or _outline(rule) != _outline(stored[family]):
                changes.rules[family] = rule
        self._store.put_in_book(changes)

    def save(self, entry: Entry) -> None:
        launch = entry.launch
        fatal = {} if entry.space else _new_fatal(entry, self._store.evidence.get(launch.id))  # Points are counted.
        for configuration, failure in fatal.items():
            self._listener.warn(f"{launch.id}: {_name(configuration, launch)} is left out from now on: {failure}")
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
            if not entry.outcome.is_left_out:
                by_id[entry.launch.id].append(entry)
                self._put_row(entry)
            if _has_new_row(entry) or _is_ruled_out(entry):  # Its kernel's old rules have had their chance.
                families = rules.keys() & {family_of(entry.launch), template_family_of(entry.launch)}
                outdated = [family for family in families if rules[family].analyser != ANALYSER]
                self._store.put_in_book(BookChanges(rules=dict.fromkeys(outdated)))
        for same_id in by_id.values():
            self._put_evidence(same_id)
        note_own_options(self._store, (same_id[0].launch for same_id in by_id.values()))
        self._store.save()

    def _put_row(self, entry: Entry) -> None:
        store, launch, stored = self._store, entry.launch, entry.stored
        if not (_has_new_row(entry) or _is_ruled_out(entry)):
            return
        rows = recorded_rows(store, launch.id)
        after = rows_after(entry, rows)
        if not after and launch.id in store.rows:
            if stored and stored.standing == Standing.TYPED:  # What a user typed is theirs to delete.
                return
            self._listener.warn(f"{launch.id}: its row was dropped: {entry.outcome.reason}")
        store.put_rows(launch.id, after)
        former = store.evidence.get(stored.id) if stored and stored.id != launch.id else None
        if former and former.device == launch.device.name:  # Otherwise the former name is now another device's.
            store.drop(former.id)

    def _put_evidence(self, same_id: Sequence[Entry]) -> None:
        """It describes the row that the table shows. With no row, a direct launch comes before a task of its id."""
        launch_id = same_id[0].launch.id
        described = sorted(same_id, key=lambda each: (bool(each.launch.why_fixed), not each.outcome.is_lasting))
        if launch_id in self._store.rows:
            shown = self._store.book.rows.get(launch_id, ())[:1]
            described = [entry for entry in same_id for row in shown if _gave(entry, row)]
        if described:
            self._store.put_evidence(launch_id, _evidence_after(described[0], same_id, self._at_start.get(launch_id)))


def rows_after(entry: Entry, rows: Sequence[VerifiedRow]) -> tuple[VerifiedRow, ...]:
    """Those of its id, for an entry that has a new row or can have none."""
    launch = entry.launch
    scope = entry.scope.for_any_driver if entry.outcome.is_provisional else entry.scope
    new = VerifiedRow.of(launch, entry.outcome.row or launch.own_configuration, scope)
    most_units = _ANY_UNITS if new.is_own else entry.trial.most_units if entry.trial else 0
    space = entry.trial.space if entry.trial and entry.trial.ending != Ending.CUT_SHORT else ""
    new = replace(new, fallbacks=entry.outcome.fallbacks, most_units=most_units, space=space)

    def is_replaced(row: VerifiedRow) -> bool:
        """One that serves only other calls stays."""
        is_edited = row.kernel == launch.kernel and row.program_digest != launch.program_digest
        return is_edited or (row.fits(launch) and launch.is_in(row.scope))

    after = tuple(dict.fromkeys([*(new if is_replaced(row) else row for row in rows), new]))
    # Beside rows for other calls, one with the program's own size keeps later runs from trying these again.
    return after if entry.outcome.row or len(after) > 1 else ()


def _evidence_after(entry: Entry, same_id: Sequence[Entry], known: Evidence | None) -> Evidence:
    outcome, alike = entry.outcome, [each for each in same_id if each.launch.why_fixed == entry.launch.why_fixed]
    if outcome.status == Status.LOADED:  # It was tried again, and its row stayed.
        outcome = replace(outcome, status=Status.TUNED)
    times = [each.time.ns for each in alike if each.time]
    evidence = evidence_of(outcome, entry.trial, sum(each.calls for each in alike), sum(times) if times else None)
    evidence.params_to_try = params_to_try(entry) or UNSET
    evidence.own_params = own_params(entry) or (known.own_params if known else UNSET)
    advised = entry.trial and entry.trial.advised
    if advised and entry.constants is not None and not advised.built.specialisation.holds_for(entry.constants):
        evidence.advised = UNSET  # Later calls had other values than those that it has compiled in.
    if known is None:
        return evidence
    if not evidence.candidates and (known.row == outcome.row or known_fatal(known, entry.launch)):
        evidence.candidates, evidence.space = known.candidates, known.space
        if not (entry.trial and entry.trial.accepted):
            evidence.found, evidence.advised, evidence.offset = known.found, known.advised, known.offset
    if evidence.lasting and not evidence.params_to_try:  # It may not have been analysed this time.
        evidence.params_to_try = known.params_to_try
    has_first_time = evidence.program_ns and not (known.program_ns or known.row)
    return evidence if _gist(known) != _gist(evidence) or has_first_time or _new_fatal(entry, known) else known


def _has_new_row(entry: Entry) -> bool:
    return bool(entry.outcome.row and (entry.outcome.status == Status.KEPT or (entry.trial and entry.trial.accepted)))


def _is_ruled_out(entry: Entry) -> bool:
    is_final = entry.outcome.is_lasting or entry.outcome.status == Status.PINNED
    return is_final and entry.launch.source is not None and not (entry.has_params and not entry.trial)


def _gave(entry: Entry, row: VerifiedRow) -> bool:
    is_its_own = row.fits(entry.launch) and entry.launch.is_in(row.scope)
    return is_its_own and row.configuration == entry.outcome.row and bool(entry.trial or _has_new_row(entry))


def _new_fatal(entry: Entry, known: Evidence | None) -> dict[Configuration | Stage, Reason]:
    old, fatal = known_fatal(known, entry.launch), entry.trial.fatal if entry.trial else {}
    return {each: why for each, why in fatal.items() if each not in old}


def _gist(evidence: Evidence) -> object:
    why = evidence.reason_code == Code.PROVISIONAL if evidence.row else (evidence.status, evidence.reason)
    points = len(evidence.candidates) if evidence.space else 0
    advice = evidence.row and evidence.row.wrapper and bool(evidence.advised)
    return evidence.row, why, evidence.program, evidence.driver, evidence.analyser, evidence.space, points, advice


def _outline(rule: Rule) -> object:
    clauses = [(clause.configuration.wrapper, len(clause.conditions)) for clause in rule.clauses]
    return rule.learnt_at, rule.analyser, rule.scopes, clauses


def _name(suspect: Configuration | Stage, launch: Launch) -> str:
    if isinstance(suspect, Stage):
        return _STAGES[suspect]
    return "a wrapper" if suspect.wrapper else f"size {suspect.label(len(launch.global_size))}"
