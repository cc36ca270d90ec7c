"""When a run has seen enough for its unused rows to be dropped."""

from cltune.policy.base import Policy
from cltune.policy.job import OVER_BUDGET
from cltune.sources.driving import Ending
from cltune.sources.target import Target


def why_not_prune(target: Target, policy: Policy, ending: Ending) -> str | None:
    if ending.status:
        return "the program failed"
    if policy.settings.only or policy.settings.skip or (target.kind == "builtin" and target.builtin_name):
        return "the run was filtered"
    if not policy.entries:
        return "no launch was seen"
    if not ending.is_complete or any(OVER_BUDGET in (result.reason or "") for result in policy.results):
        return "the run was not complete"
    return None
