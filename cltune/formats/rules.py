"""The rules file, which holds what Arm's format cannot say: the wrapped rows, the rules, and their wrappers' source."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cltune.errors import InputError
from cltune.formats.fields import Axis, Extent
from cltune.formats.files import MIB, naming, side_file, write_atomically
from cltune.formats.versioned import read_versioned
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration
from cltune.model.guards import GUARD_PATTERN, Guard
from cltune.model.reason import Code, Reason
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import RuleBook, WrappedRow
from cltune.model.wrapper import Wrapper

SUFFIX = ".rules.json"
VERSION = 1
MAX_BYTES = 256 * MIB
_REMEDY = "restore it, or delete it and tune again"

_Name = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x1f\x7f]+\Z")]
_Family = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00-\x20]+_[0-9a-f]{12}_[1-3]d_([-a-z0-9]+|5th Gen)\Z")]
_Length = Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]


# A misspelt key would otherwise take its default, and a wrapper's size would go to the bare kernel.
class _Configuration(msgspec.Struct, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    local: tuple[_Length, _Length, _Length] | None
    split: bool = False
    wrapper: str = ""
    coarsening: Annotated[int, msgspec.Meta(ge=1, le=1024)] = 1
    axis: Axis = 0

    def configuration(self) -> Configuration:
        return Configuration(self.local or (0, 0, 0), 0, self.split, self.wrapper, self.coarsening, self.axis)


class _Row(_Configuration, kw_only=True):
    kernel: _Name
    program: str
    global_size: Extent = msgspec.field(name="global")
    own_local: Extent | None


class _Clause(_Configuration, kw_only=True):
    when: list[Annotated[str, msgspec.Meta(pattern=GUARD_PATTERN)]]
    gain: float


class _Rule(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    kernel: _Name
    learnt_at: Extent
    clauses: list[_Clause]
    is_template: bool = False


class _File(msgspec.Struct):
    rows: dict[_Name, _Row]
    rules: dict[_Family, _Rule]
    wrappers: dict[str, Wrapper]


def rules_path(table: Path) -> Path:
    return side_file(table, SUFFIX)


def read_rule_book(table: Path) -> RuleBook:
    """It is empty when the table has no rules file."""
    path = rules_path(table)
    if not os.path.exists(path):
        return RuleBook()
    file = read_versioned(path, {1: msgspec.json.Decoder(_File).decode}, MAX_BYTES, _REMEDY)
    book = RuleBook(wrappers=file.wrappers)
    for launch_id, row in file.rows.items():
        book.rows[launch_id] = WrappedRow(row.configuration(), row.kernel, row.program, row.global_size, row.own_local)
    for family, rule in file.rules.items():
        clauses = (Clause(each.configuration(), tuple(map(Guard.parse, each.when)), each.gain) for each in rule.clauses)
        book.rules[family] = Rule(rule.kernel, tuple(clauses), rule.learnt_at, rule.is_template)
    if problem := _inconsistency(file, book):
        raise InputError(f"{path}: is damaged ({problem}); {_REMEDY}")
    return book


def _inconsistency(file: _File, book: RuleBook) -> str | None:
    """Each of these would run other code than was verified, or leave work-items out."""
    if lacking := sorted(book.wrapper_names() - book.wrappers.keys()):
        return f"it lacks the wrapper {lacking[0]}"
    if edited := [name for name, wrapper in book.wrappers.items() if wrapper.name != name]:
        return f"the wrapper {edited[0]} was edited"
    if bare := [launch_id for launch_id, row in file.rows.items() if not row.wrapper]:
        return f"the row {bare[0]} names no wrapper"
    for each in (*file.rows.values(), *(clause for rule in file.rules.values() for clause in rule.clauses)):
        wrapper = book.wrappers.get(each.wrapper)
        if wrapper and (each.local is None or (each.coarsening, each.axis) != (wrapper.coarsening, wrapper.axis)):
            return f"a use of the wrapper {each.wrapper} does not fit it"
    return None


def why_row_is_unusable(row: Configuration) -> Reason | None:
    return Reason(Code.NO_RULES_FILE, f"*{SUFFIX}") if row.wrapper == UNKNOWN_WRAPPER else None


def write_rule_book(table: Path, book: RuleBook) -> None:
    """One entry to a line, so that version control shows which ones changed. An empty book has no file."""
    path = rules_path(table)
    if not book.rows and not book.rules:
        with naming(path, "remove it"):
            path.unlink(missing_ok=True)
        return
    rows = {
        launch_id: _Row(
            **_fields(row.configuration), kernel=row.kernel, program=row.program_digest, global_size=row.global_size,
            own_local=row.own_local,
        )
        for launch_id, row in book.rows.items()
    }  # fmt: skip
    rules = {family: _stored(rule) for family, rule in book.rules.items()}
    wrappers = {name: book.wrappers[name] for name in book.wrapper_names()}
    sections = _lines(rows), _lines(rules), _lines(wrappers)
    text = b'{"version": %d,\n"rows": %s,\n"rules": %s,\n"wrappers": %s}\n' % (VERSION, *sections)
    if len(text) > MAX_BYTES:
        raise InputError(f"{path}: would be larger than the limit of {MAX_BYTES // MIB} MiB; use several tables")
    write_atomically(path, text)


def rule_as_json(rule: Rule) -> dict[str, Any]:
    return dict(msgspec.to_builtins(_stored(rule)))


def _stored(rule: Rule) -> _Rule:
    clauses = [
        _Clause(**_fields(c.configuration), when=list(map(str, c.conditions)), gain=c.gain) for c in rule.clauses
    ]
    return _Rule(rule.kernel, rule.learnt_at, clauses, rule.is_template)


def _fields(configuration: Configuration) -> dict[str, Any]:
    fields = configuration._asdict() | {"local": configuration.for_dimensions(3)}
    del fields["wbsm"]
    return fields


def _lines(entries: Mapping[str, object]) -> bytes:
    pairs = (b"%s: %s" % (msgspec.json.encode(key), msgspec.json.encode(entries[key])) for key in sorted(entries))
    return b"{\n%s\n}" % b",\n".join(pairs)
