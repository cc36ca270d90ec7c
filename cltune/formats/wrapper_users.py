"""In the rules file, each wrapper's line also says what uses it, so that git cannot merge a wrapper away.

One branch may drop a wrapper with its last row, while another adds a row that needs it. Both then change the wrapper's
line, so git reports a conflict for `cltune resolve`. Readers pass over the key.
"""

import hashlib
from collections import defaultdict
from typing import Any

import msgspec

from cltune.model.rule_book import RuleBook


def with_users(book: RuleBook) -> dict[str, dict[str, Any]]:
    """Gives the entry of each wrapper that is needed, with a digest of the ids and families that need it."""
    users = defaultdict[str, set[str]](set)
    for launch_id, rows in book.rows.items():
        for row in rows:
            for configuration in row.configurations:
                users[configuration.wrapper].add(launch_id)
    for family, rule in book.rules.items():
        for clause in rule.clauses:
            users[clause.configuration.wrapper].add(family)
    return {
        name: {"users": _digest(users[name]), **msgspec.to_builtins(book.wrappers[name])}
        for name in book.wrapper_names()
    }


def _digest(keys: set[str]) -> str:
    return hashlib.sha256("\n".join(sorted(keys)).encode()).hexdigest()[:12]
