"""Made-up rows, rules and wrappers, and a git repository to merge them in."""

import os
import subprocess

from cltune.formats.evidence import Evidence
from cltune.formats.store import Store
from cltune.model.configuration import Configuration
from cltune.model.guards import Guard
from cltune.model.pattern import Scope
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import BookChanges, VerifiedRow
from cltune.model.wrapper import Wrapper

PATTERNS = "m,m", "m,m=0", "m,m=0+64"


def id_of(kernel):
    return f"{kernel}_0123456789ab_4096_gpu_MP8"


def family_of(kernel):
    return f"{kernel}_0123456789ab_1d_gpu"


def configuration(store, size, text=""):
    """With a text, it has the wrapper of that text, which the store is given."""
    if not text:
        return Configuration.of((size,))
    wrapper = Wrapper("gpu", (1, 1, 1), "", text)
    store.put_in_book(BookChanges(wrappers={wrapper.name: wrapper}))
    return Configuration.of((size,))._replace(wrapper=wrapper.name)


def tune(store, kernel, size, text="", pattern=PATTERNS[0]):
    """Adds or replaces the row for one pattern, with the evidence and the link that a run would give it."""
    launch_id, row = id_of(kernel), configuration(store, size, text)
    rows = {each.scope.pattern: each for each in store.book.rows.get(launch_id, ())}
    rows[pattern] = VerifiedRow(row, kernel, "0" * 64, (4096,), (1,), Scope(pattern))
    store.put_rows(launch_id, tuple(rows.values()))
    if pattern == next(iter(rows)):
        store.put_evidence(launch_id, Evidence(launch_id, kernel, (4096,), "tuned", local=(size,), wrapper=row.wrapper))
    store.link_binaries({kernel.encode().hex().zfill(64): "0" * 64})


def learn(store, kernel, size, text="", pattern=PATTERNS[0]):
    """Adds or replaces a rule's clause for one pattern."""
    family, scope = family_of(kernel), Scope(pattern)
    clause = Clause(configuration(store, size, text), (Guard.parse("work_items>=64"),), 2.0, scope)
    rule = Rule(kernel, (clause,), (4096,), scopes=(scope,))
    known = store.book.rules.get(family)
    store.put_in_book(BookChanges(rules={family: known.with_news(rule) if known else rule}))


def prune(store, kernel):
    store.drop(id_of(kernel))
    store.put_in_book(BookChanges(rules={family_of(kernel): None}))


def choices(store):
    """Gives the size and the wrapper's text of every row and clause, by its kind, kernel and pattern."""
    parts = [("row", row.kernel, row) for rows in store.book.rows.values() for row in rows]
    parts += [("rule", rule.kernel, clause) for rule in store.book.rules.values() for clause in rule.clauses]
    found = {}
    for kind, kernel, part in parts:
        wrapper = part.configuration.wrapper
        key = kind, kernel, part.scope.pattern
        assert key not in found
        found[key] = part.configuration.local[0], store.book.wrappers[wrapper].text if wrapper else ""
    return found


def sizes(table):
    """Gives the size of each kernel's row."""
    store = Store.whole(table)
    return {launch_id.partition("_")[0]: store.row(launch_id).local[0] for launch_id in store.rows}


def change(table, *steps):
    """Each step is one of the functions above, and then its arguments."""
    store = Store.for_update(table)
    for step, *arguments in steps:
        step(store, *arguments)
    store.save()


class Repository:
    def __init__(self, folder):
        self.table = folder / "tables" / "cltune.csv"
        self.table.parent.mkdir(parents=True)
        self.git("init", "--template=", "-b", "main", folder)

    def git(self, *words, check=True):
        settings = "user.name=test", "user.email=test@example.invalid", "core.editor=true", "maintenance.auto=false"
        options = [word for setting in settings for word in ("-c", setting)]
        variables = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *options, *words]
        return subprocess.run(
            command, cwd=self.table.parent, env=variables, check=check, capture_output=True, text=True
        )

    def commit(self, *steps):
        change(self.table, *steps)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Tune")

    def diverge(self, base, ours, theirs):
        """Commits these steps, and leaves `main` checked out beside the branch `theirs`."""
        self.commit(*base)
        self.git("switch", "-c", "theirs")
        self.commit(*theirs)
        self.git("switch", "main")
        self.commit(*ours)

    def has_conflict_in(self, *words):
        return "CONFLICT" in self.git(*words, check=False).stdout
