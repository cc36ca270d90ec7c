"""The three-way merge by key, which serves writers that meet, git's conflicts, and `cltune save`.

Every change that only one side made survives. Where both changed the same thing, ours wins, but a change wins over a
deletion. A launch's rows and a rule's clauses are merged for each scope of calls by itself.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from cltune.formats.contents import Contents
from cltune.formats.evidence import Evidence
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.pattern import Scope
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import VerifiedRow, apply_changes

Value = TypeVar("Value")


def merge_into(theirs: Contents, base: Contents, ours: Contents) -> None:
    """Makes in `theirs` the changes that lead from `base` to `ours`. The time does not grow with `theirs`."""
    for launch_id in {*_launch_ids(base), *_launch_ids(ours)}:
        before, after = _Stored.of(base, launch_id), _Stored.of(ours, launch_id)
        if after != before:
            merged = _merged_launch(before, after, _Stored.of(theirs, launch_id))
            apply_changes(theirs.rows, {launch_id: merged.row})
            apply_changes(theirs.book.rows, {launch_id: merged.verified or None})
            apply_changes(theirs.evidence, {launch_id: merged.evidence})
    _merge_section(theirs.book.rules, base.book.rules, ours.book.rules, _merged_rule)
    _merge_section(theirs.book.spaces, base.book.spaces, ours.book.spaces, _chosen)
    _merge_section(theirs.binaries, base.binaries, ours.binaries, _chosen)
    # A wrapper is named by its hash, and is written only while something uses it. So none is deleted here.
    theirs.book.wrappers |= ours.book.wrappers


def _merge_section(
    theirs: dict[str, Value],
    base: Mapping[str, Value],
    ours: Mapping[str, Value],
    merge_record: Callable[[Value | None, Value | None, Value | None], Value | None],
) -> None:
    for key in {**base, **ours}:
        if ours.get(key) != base.get(key):
            apply_changes(theirs, {key: merge_record(base.get(key), ours.get(key), theirs.get(key))})


def _chosen(base: Value | None, ours: Value | None, theirs: Value | None) -> Value | None:
    """Merges a record that has no parts. None stands for no record."""
    if ours == base:
        return theirs
    if theirs == base:
        return ours
    return theirs if ours is None else ours


def _merged_parts(
    base: Sequence[Value], ours: Sequence[Value], theirs: Sequence[Value], displaces: Callable[[Value, Value], bool]
) -> list[Value]:
    """Merges the parts of one record. `displaces` tells whether a new one of ours leaves no room for one of theirs."""
    our_news = [part for part in ours if part not in base]
    their_news = [part for part in theirs if part not in base and part not in ours]
    kept = [part for part in ours if part in theirs or part in our_news]
    return kept + [part for part in their_news if not any(displaces(new, part) for new in our_news)]


class _Stored(NamedTuple):
    """What the table, the rules file and the evidence file hold for one launch id."""

    row: Configuration | None
    verified: tuple[VerifiedRow, ...]
    evidence: Evidence | None

    @classmethod
    def of(cls, contents: Contents, launch_id: str) -> "_Stored":
        verified = contents.book.rows.get(launch_id, ())
        return cls(contents.rows.get(launch_id), verified, contents.evidence.get(launch_id))

    @property
    def shown(self) -> VerifiedRow | None:
        """The verified row that the table and the evidence stand for."""
        return self.verified[0] if self.verified else None

    @property
    def has_lost_its_wrapper(self) -> bool:
        return bool(self.row and self.row.wrapper and not self.verified)


def _launch_ids(contents: Contents) -> Iterator[str]:
    yield from contents.rows
    yield from contents.book.rows
    yield from contents.evidence


def _merged_launch(base: _Stored, ours: _Stored, theirs: _Stored) -> _Stored:
    if theirs in (base, ours):
        return ours
    if ours.has_lost_its_wrapper:  # It does nothing, so any other row is better.
        ours, theirs = theirs, ours
    parts = _merged_parts(base.verified, ours.verified, theirs.verified, _displaces_row)
    shown = _chosen(base.shown, ours.shown, theirs.shown)
    verified = tuple(sorted(parts, key=lambda part: part != shown))
    row = _chosen(base.row, ours.row, theirs.row)

    tuned_rows = [part.table_row for side in (base, ours, theirs) for part in side.verified[:1]]
    if row and row not in tuned_rows:  # It was typed, and must not pass for an edit of what the other side verified.
        typist = ours if ours.row == row else theirs
        if verified[:1] != typist.verified[:1]:
            verified = typist.verified
    elif row is None and all(part in base.verified for part in verified):  # It was deleted, and nothing is new.
        verified = ()
    else:
        row = verified[0].table_row if verified else None

    described = verified[0].configuration if verified else row
    entries = _chosen(base.evidence, ours.evidence, theirs.evidence), ours.evidence, theirs.evidence
    evidence = next((entry for entry in entries if entry and entry.row == described), None)
    return _Stored(row, verified, evidence)


def _displaces_row(ours: VerifiedRow, theirs: VerifiedRow) -> bool:
    """All the rows of an id are for one program, and were allowed by one analysis."""
    is_alike = (ours.program_digest, ours.analyser) == (theirs.program_digest, theirs.analyser)
    return ours.scope.has_calls_of(theirs.scope) or not is_alike


class _Lesson(NamedTuple):
    """What a rule has for one scope of calls."""

    scope: Scope
    clauses: tuple[Clause, ...]
    analyser: str


def _lessons(rule: Rule | None) -> list[_Lesson]:
    if rule is None:
        return []
    scopes = dict.fromkeys([*rule.scopes, *(clause.scope for clause in rule.clauses)])
    return [
        _Lesson(scope, tuple(clause for clause in rule.clauses if clause.scope == scope), rule.analyser)
        for scope in scopes
    ]


def _merged_rule(base: Rule | None, ours: Rule | None, theirs: Rule | None) -> Rule | None:
    if theirs in (base, ours):
        return ours
    if ours is None or (theirs and theirs.clauses and not ours.clauses):  # A rule that does nothing gives way.
        ours, theirs = theirs, ours
    lessons = _merged_parts(_lessons(base), _lessons(ours), _lessons(theirs), _displaces_lesson)
    if lessons == _lessons(ours):
        return ours
    if ours is None or not lessons:
        return None
    clauses = tuple(clause for lesson in lessons for clause in lesson.clauses)
    scopes = tuple(lesson.scope for lesson in lessons)
    return replace(ours, clauses=clauses, scopes=scopes, analyser=lessons[0].analyser)


def _displaces_lesson(ours: _Lesson, theirs: _Lesson) -> bool:
    return ours.scope.has_calls_of(theirs.scope) or ours.analyser != theirs.analyser


def lost_rows(merged: Contents, base: Contents, side: Contents) -> Iterator[tuple[str, Configuration, Configuration]]:
    """Gives each new row of one side that the merge passed over: its id, the row that was kept, and itself."""
    for launch_id in side.rows:
        row, kept = side.row(launch_id), merged.row(launch_id)
        if row is None or kept is None or row.wrapper == UNKNOWN_WRAPPER:
            continue
        verified = side.book.rows.get(launch_id, ())
        if not verified or verified[0].configuration != row:
            if row not in (kept, base.row(launch_id)):
                yield launch_id, kept, row
            continue
        for part in verified:
            rivals = (each for each in merged.book.rows.get(launch_id, ()) if each.scope.has_calls_of(part.scope))
            winners = [each.configuration for each in rivals] or [kept]
            if part.configuration not in winners and part not in base.book.rows.get(launch_id, ()):
                yield launch_id, winners[0], part.configuration


def lost_rules(merged: Contents, base: Contents, side: Contents) -> Iterator[str]:
    """Gives each family for which the merge passed over a new clause of one side."""
    for family, rule in side.book.rules.items():
        others = filter(None, (merged.book.rules.get(family), base.book.rules.get(family)))
        known = [clause for other in others for clause in other.clauses]
        if any(clause not in known for clause in rule.clauses):
            yield family
