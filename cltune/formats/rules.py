"""The rules file, which holds what Arm's format cannot say: the calls of each row, rules, wrappers and parameters."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cltune.errors import InputError
from cltune.formats.fields import Axis, Count, Extent, Factor, Factors, stored_factors
from cltune.formats.files import MIB, RULES, stored_side_file
from cltune.formats.spaces import SpaceKeys
from cltune.formats.versioned import read_versioned
from cltune.formats.wrapper_users import with_users
from cltune.model.arguments import CONDITION_PATTERN, Condition, Lane
from cltune.model.configuration import SINGLE, UNKNOWN_WRAPPER, Configuration
from cltune.model.guards import GUARD_PATTERN, Guard
from cltune.model.pattern import UNKNOWN, VALUE, Scope, without_lanes
from cltune.model.reason import Code, Reason
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import RuleBook, VerifiedRow
from cltune.model.specialisation import GENERAL, Specialisation
from cltune.model.wrapper import Wrapper

VERSION = 3
"""Version 1 had only the wrapped rows, one to an id, and no scopes.

Version 2 had no conditions on arguments, and no parameters.
"""
MAX_BYTES = 256 * MIB
_LARGEST_NUMBER_BYTES = 8
_MOST_SPACES = 10_000
_REMEDY = "restore it, or delete it and tune again"

_Name = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x1f\x7f]+\Z")]
_Family = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x20]+_[0-9a-f]{12}_[1-3]d_([-a-z0-9]+|5th Gen)\Z")]
_Pattern = Annotated[str, msgspec.Meta(pattern=r"\A[-+=,.?!lms0-9]*\Z")]


# A misspelt key would otherwise take its default, and a wrapper's size would go to the bare kernel.
class _Configuration(msgspec.Struct, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    local: tuple[Count, Count, Count] | None
    wbsm: int = 0
    split: bool = False
    wrapper: str = ""
    factors: Factors | None = None
    coarsening: Factor = 1
    axis: Axis = 0

    def configuration(self) -> Configuration:
        factors = stored_factors(self.factors, self.coarsening, self.axis)
        return Configuration(self.local or (0, 0, 0), self.wbsm, self.split, self.wrapper, factors)


class _Scope(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pattern: _Pattern = UNKNOWN
    settings: str = ""
    driver: str = ""
    arguments: list[Annotated[str, msgspec.Meta(pattern=CONDITION_PATTERN)]] = []

    @classmethod
    def of(cls, scope: Scope) -> "_Scope":
        return cls(scope.pattern, scope.settings, scope.driver, list(map(str, scope.conditions)))

    def scope(self) -> Scope:
        return Scope(self.pattern, self.settings, self.driver, tuple(map(Condition.parse, self.arguments)))

    def migrate(self) -> None:
        """Up to version 2, a pattern had a letter for each four bytes of a value: `1`, `.` for not 1, or `?`."""
        for argument, word in enumerate(self.pattern.split(",")):
            for place, letter in enumerate(word if without_lanes(word) == VALUE else ""):
                if letter != "?":
                    self.arguments.append(
                        str(Condition(Lane(argument, 4 * place, 4), "==" if letter == "1" else "!=", 1))
                    )
        self.pattern = without_lanes(self.pattern)


class _Row(_Configuration, kw_only=True):
    kernel: _Name
    program: str
    global_size: Extent = msgspec.field(name="global")
    own_local: Extent | None
    scope: _Scope = msgspec.field(default_factory=_Scope)
    analyser: str = ""
    fallbacks: list[_Configuration] = []
    most_units: Count = 0
    space: str = ""

    def verified(self) -> VerifiedRow:
        launch = self.kernel, self.program, self.global_size, self.own_local
        fallbacks = tuple(each.configuration() for each in self.fallbacks)
        rest = self.analyser, fallbacks, self.most_units, self.space
        return VerifiedRow(self.configuration(), *launch, self.scope.scope(), *rest)


class _Clause(_Configuration, kw_only=True):
    when: list[Annotated[str, msgspec.Meta(pattern=GUARD_PATTERN)]]
    gain: float
    scope: Count = 0
    """Its place among the rule's."""
    fitted: bool = False

    def clause(self, scope: Scope) -> Clause:
        return Clause(self.configuration(), tuple(map(Guard.parse, self.when)), self.gain, scope, self.fitted)


class _Rule(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    kernel: _Name
    learnt_at: Extent
    clauses: list[_Clause]
    is_template: bool = False
    scopes: list[_Scope] = []
    analyser: str = ""

    def rule(self) -> Rule:
        scopes = tuple(each.scope() for each in self.scopes)
        by_place = dict(enumerate(scopes))
        clauses = tuple(each.clause(by_place.get(each.scope, Scope())) for each in self.clauses)
        return Rule(self.kernel, clauses, self.learnt_at, self.is_template, scopes, self.analyser)


class _Wrapper(msgspec.Struct):
    target: str
    options: str
    text: str
    factors: Factors | None = None
    coarsening: Factor = 1
    axis: Axis = 0
    settings: str = ""
    specialisation: Specialisation = GENERAL

    def wrapper(self) -> Wrapper:
        factors = stored_factors(self.factors, self.coarsening, self.axis)
        return Wrapper(self.target, factors, self.options, self.text, self.settings, self.specialisation)


class _RulesFile(msgspec.Struct):
    rows: dict[_Name, _Row | Annotated[list[_Row], msgspec.Meta(min_length=1)]]
    rules: dict[_Family, _Rule]
    wrappers: dict[str, _Wrapper]
    parameters: Annotated[dict[_Name, SpaceKeys], msgspec.Meta(max_length=_MOST_SPACES)] = {}


def _read(text: str) -> _RulesFile:
    return msgspec.json.decode(text, type=_RulesFile)


def _read_older(text: str) -> _RulesFile:
    file = _read(text)
    rows = (row for rows in file.rows.values() for row in (rows if isinstance(rows, list) else [rows]))
    for scope in (*(row.scope for row in rows), *(scope for rule in file.rules.values() for scope in rule.scopes)):
        scope.migrate()
    return file


def rules_path(table: Path) -> Path:
    return stored_side_file(table, RULES)


def read_rule_book(table: Path) -> RuleBook:
    """It is empty when the table has no rules file."""
    path = rules_path(table)
    if not os.path.exists(path):
        return RuleBook()
    file = read_versioned(path, {1: _read_older, 2: _read_older, 3: _read}, MAX_BYTES, _REMEDY)
    wrappers = {name: each.wrapper() for name, each in file.wrappers.items()}
    book = RuleBook(rules={family: rule.rule() for family, rule in file.rules.items()}, wrappers=wrappers)
    for launch_id, rows in file.rows.items():
        book.rows[launch_id] = tuple(row.verified() for row in (rows if isinstance(rows, list) else [rows]))
    for kernel, keys in file.parameters.items():
        try:
            book.spaces[kernel] = keys.space(path, {}, {})
        except InputError as error:
            raise InputError(f"{path}: is damaged (the parameters of {kernel!r}: {error}); {_REMEDY}") from error
    if problem := _inconsistency(book):
        raise InputError(f"{path}: is damaged ({problem}); {_REMEDY}")
    return book


def _inconsistency(book: RuleBook) -> str | None:
    """Each of these would run other code than was verified, or leave work-items out."""
    if lacking := sorted(book.wrapper_names() - book.wrappers.keys()):
        return f"it lacks the wrapper {lacking[0]}"
    specialisations = [wrapper.specialisation for wrapper in book.wrappers.values()]
    points = [each.point for each in specialisations if each.point]
    constants = [each for one in specialisations for each in one.constants]
    constants += [each for point in points for each in (*point.bounds, *point.arguments)]
    if not all(min(each.index, each.offset) >= 0 and 0 < each.size <= _LARGEST_NUMBER_BYTES for each in constants):
        return "a wrapper's constant was edited"
    if edited := [name for name, wrapper in book.wrappers.items() if wrapper.name != name]:
        return f"the wrapper {edited[0]} was edited"
    clauses = [clause for rule in book.rules.values() for clause in rule.clauses]
    for clause in clauses:
        each = clause.configuration
        is_for_one_launch = book.specialisation(each).constants or book.specialisation(each).point
        if is_for_one_launch or (clause.is_fitted and each != Configuration.of((each.local[0] or 1,))):
            return f"{each.label()} cannot be in a rule"
    of_rows = [each for rows in book.rows.values() for row in rows for each in row.configurations]
    for each in of_rows + [clause.configuration for clause in clauses]:
        wrapper = book.wrappers.get(each.wrapper)
        if each.factors != (wrapper.factors if wrapper else SINGLE) or (wrapper and not all(each.local)):
            return f"{each.label()} does not fit its wrapper"
    return None


def why_row_is_unusable(row: Configuration) -> Reason | None:
    return Reason(Code.NO_RULES_FILE, f"*{RULES}") if row.wrapper == UNKNOWN_WRAPPER else None


def render_rule_book(book: RuleBook) -> bytes:
    """One entry to a line, so that version control shows which ones changed. An empty book has no text."""
    if not (book.rows or book.rules or book.spaces):
        return b""
    rows = {launch_id: list(map(_stored_row, rows)) for launch_id, rows in book.rows.items()}
    rules = {family: _stored(rule) for family, rule in book.rules.items()}
    wrappers = with_users(book)
    parameters = {kernel: SpaceKeys.of(space) for kernel, space in book.spaces.items()}
    sections = _lines(rows), _lines(rules), _lines(parameters), _lines(wrappers)
    text = b'{"version": %d,\n"rows": %s,\n"rules": %s,\n"parameters": %s,\n"wrappers": %s}\n' % (VERSION, *sections)
    if len(text) > MAX_BYTES:
        raise InputError(f"the rules file would be larger than the limit of {MAX_BYTES // MIB} MiB; use several tables")
    return text


def rule_as_json(rule: Rule) -> dict[str, Any]:
    return dict(msgspec.to_builtins(_stored(rule)))


def _stored_row(row: VerifiedRow) -> _Row:
    return _Row(
        **_fields(row.configuration), kernel=row.kernel, program=row.program_digest, global_size=row.global_size,
        own_local=row.own_local, scope=_Scope.of(row.scope), analyser=row.analyser, most_units=row.most_units,
        fallbacks=[_Configuration(**_fields(each)) for each in row.fallbacks], space=row.space,
    )  # fmt: skip


def _stored(rule: Rule) -> _Rule:
    places = {scope: place for place, scope in enumerate(rule.scopes)}
    clauses = [
        _Clause(
            **_fields(each.configuration), when=list(map(str, each.conditions)), gain=each.gain,
            scope=places.get(each.scope, 0), fitted=each.is_fitted,
        )
        for each in rule.clauses
    ]  # fmt: skip
    return _Rule(
        rule.kernel, rule.learnt_at, clauses, rule.is_template, list(map(_Scope.of, rule.scopes)), rule.analyser
    )


def _fields(configuration: Configuration) -> dict[str, Any]:
    return configuration._asdict() | {"local": configuration.for_dimensions(3), "factors": configuration.interleaved}


def _lines(entries: Mapping[str, object]) -> bytes:
    pairs = (b"%s: %s" % (msgspec.json.encode(key), msgspec.json.encode(entries[key])) for key in sorted(entries))
    return b"{\n%s\n}" % b",\n".join(pairs)
