"""Takes a known list of workloads through a policy, those with the most total time first."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from cltune.errors import UntunableError
from cltune.policy.base import Entry, Policy
from cltune.policy.tuning import Tuning
from cltune.sources.workload import Venue, Workload

Pending = list[tuple[Entry, Workload]]
_ESTIMATING_SHARE = 0.3


def meet_all(policy: Policy, workloads: Sequence[Workload]) -> Pending:
    """Gives those that await trials and can have them."""
    usable: dict[Entry, Workload] = {}
    for workload in workloads:
        entry = policy.meet(workload.site)
        entry.result.calls += workload.calls
        if entry.pending and workload.obstacle is None:
            usable.setdefault(entry, workload)
        elif entry.pending and entry.result.status == "skipped":
            entry.result.reason = workload.obstacle
    return list(usable.items())


def examine_all(policy: Policy, pending: Pending, venue: Venue) -> None:
    policy.listener.expect(len(pending))
    for entry, workload in pending:
        policy.examine(entry, partial(venue.open, workload), workload.is_timed)


def most_items_first(pending: Pending) -> Pending:
    return sorted(pending, key=lambda pair: -pair[1].calls * math.prod(pair[0].site.global_size))


def costliest_first(policy: Tuning, pending: Pending, venue: Venue) -> Pending:
    """By calls times one timed run. Under a budget only some are timed, and work-items stand in for the rest."""
    pending = most_items_first(pending)
    totals: dict[Entry, int] = {}
    reserve = policy.seconds_left * (1 - _ESTIMATING_SHARE) if policy.settings.budget is not None else -math.inf
    for entry, workload in pending if len(pending) > 1 else ():
        if policy.seconds_left <= reserve:
            break
        with policy.spending(), suppress(UntunableError), venue.open(workload) as bench:
            totals[entry] = bench.estimate() * entry.result.calls
    return sorted(pending, key=lambda pair: -totals.get(pair[0], 0))
