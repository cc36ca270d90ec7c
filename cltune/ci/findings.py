"""What `cltune check` concludes from a run."""

from dataclasses import dataclass

from cltune.formats.phrases import counted
from cltune.formats.result import Result
from cltune.policy.base import FILTERED
from cltune.policy.checking import Checking
from cltune.sources.driving import Ending

FAILED, PROGRAM_FAILED = 1, 4


@dataclass(frozen=True)
class Findings:
    table: str
    results: list[Result]
    errors: list[str]
    """Those that belong to no one launch."""
    warnings: list[str]
    program_failed: bool

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.problem]

    @property
    def status(self) -> int:
        return PROGRAM_FAILED if self.program_failed else FAILED if self.failures or self.errors else 0

    @property
    def verdict(self) -> str:
        if self.failures:
            share = f"{len(self.failures):,} of {counted(len(self.results), 'launch')}"
            return f"Check failed for {share}. `cltune run` adds missing rows, and with --retune replaces bad ones."
        return "Check failed." if self.status else f"Check passed, with {counted(len(self.warnings), 'warning')}."


def assess(table: str, policy: Checking, ending: Ending) -> Findings:
    errors, warnings = list[str](), list[str]()
    if ending.status:
        how = f"status {ending.status}" if ending.status > 0 else f"signal {-ending.status}"
        errors.append(f"the program itself failed ({how}), so the check is not complete")
    (warnings if policy.entries else errors).extend(ending.notices)  # a gate that saw nothing has not passed
    is_lacking = any(result.problem for result in policy.results)
    (errors if is_lacking else warnings).extend(policy.devices_without_rows(table))
    if ending.is_complete and not ending.status:
        warnings += [f"nothing used the row {id_}" for id_ in policy.unused_ids() if id_ in policy.store.rows]
    warnings += _driver_changes(policy)
    warnings += [
        f"{result.id} was not checked: {result.reason}"
        for result in policy.results
        if result.status == "skipped"
        and result.reason != FILTERED
        and (result.id in policy.store.rows or not result.lasting)
    ]
    return Findings(table, policy.results, errors, warnings, bool(ending.status))


def _driver_changes(policy: Checking) -> list[str]:
    pairs = ((policy.store.evidence.get(result.id), result) for result in policy.results)
    changes = {
        (now.device, then.driver, now.driver)
        for then, now in pairs
        if then and then.has_row and then.driver != now.driver
    }
    return [
        f"the driver of {device} changed from {old} to {new} since tuning; consider `cltune run --retune`"
        for device, old, new in sorted(changes)
    ]
