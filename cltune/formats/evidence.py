"""The evidence file: the measurements behind a table's rows, and why other launches have none."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import UNSET, UnsetType

from cltune.formats.fields import Axis, Count, Extent, Factors, stored_factors, stored_reason
from cltune.formats.files import EVIDENCE, MIB, stored_side_file
from cltune.formats.records import LaunchRecord, specialisation_fields
from cltune.formats.versioned import read_versioned
from cltune.model.configuration import Configuration, Size
from cltune.model.ids import target_of
from cltune.model.launch import Launch
from cltune.model.outcome import Outcome, Times
from cltune.model.reason import Code, Reason
from cltune.model.rule import family_name
from cltune.model.specialisation import GENERAL, Tolerance
from cltune.model.trial_result import Accepted, AdvisedKernel, Stage, TrialResult
from cltune.model.verdict import ANALYSER

VERSION = 1
"""Readers pass over fields that they do not know, so an optional field needs no new version."""
MAX_BYTES = 512 * MIB
_FATAL_CODES = (Code.CRASHED, Code.HUNG, Code.CONTEXT_LOST)


class Found(msgspec.Struct, omit_defaults=True):
    """A configuration that was verified and confirmed, whether or not it became the row."""

    local: Extent | None
    before_ns: Count
    after_ns: Count
    split: bool = False
    wrapper: str = ""
    factors: Factors | None = None
    coarsening: int = 1
    axis: Axis = 0
    restrict: list[str] = []
    constants: dict[str, int] = {}
    params: dict[str, int | str] = {}
    tolerance: Tolerance | None = None
    load_ns: Count = 0
    global_size: Extent | None = msgspec.field(name="global", default=None)
    local_bytes: dict[str, int] = {}
    wbsm: int = 0

    def wrapping(self) -> tuple[str, Size]:
        return self.wrapper, stored_factors(self.factors, self.coarsening, self.axis)


class Advised(Found, kw_only=True):
    """The kernel that `cltune advise` writes, as it was built, compared and timed."""

    kernel: str
    text: str


class Evidence(LaunchRecord):
    """What an earlier run found out about one launch. The first release wrote none of the fields below."""

    reason_code: str | UnsetType = UNSET
    analyser: str | UnsetType = UNSET
    """The version of the analysis that let it be tuned, or that pinned it."""
    wrapper: str | UnsetType = UNSET
    factors: Factors | UnsetType = UNSET
    coarsening: int | UnsetType = UNSET
    axis: Axis | UnsetType = UNSET
    program_ns: Count | UnsetType | None = UNSET
    """Its device time over all its calls, in the run of the program that made this entry."""
    found: list[Found] | UnsetType = UNSET
    """What the gate accepted, best first, where that is more than the row says."""
    space: str | UnsetType = UNSET
    """The digest of the space of parameters that its candidates are from."""
    advised: Advised | UnsetType = UNSET
    offset: Extent | UnsetType = UNSET
    """The global offset of the call that was tried."""
    template: str | UnsetType = UNSET
    """The digest of its program's template."""
    own_options: str | UnsetType = UNSET
    """Those of its -D options that another program with a kernel of its name lacks."""
    own_params: dict[str, int] | UnsetType = UNSET
    """The values that the program itself gives the parameters that were searched."""
    params_to_try: str | UnsetType = UNSET

    def wrapping(self) -> tuple[str, Size]:
        return self.wrapper or "", stored_factors(self.factors or None, self.coarsening or 1, self.axis or 0)

    def is_current_for(self, launch: Launch) -> bool:
        """Whether it was found with this launch's program and driver."""
        return (self.program, self.driver) == (launch.program_digest, launch.device.driver)

    @property
    def family(self) -> str:
        """The name that its program's rule has, if there is one."""
        return family_name(self.kernel, self.program, len(self.global_size), self.own_local, target_of(self.id) or "")

    @property
    def why(self) -> Reason | None:
        return stored_reason(self.reason_code or None, self.reason)

    @property
    def fatal(self) -> dict[Configuration | Stage, Reason]:
        """What crashed or hung. A stage is stored as a wrapper of its name."""
        candidates = (timing.candidate for timing in self.candidates if timing.failure_code in _FATAL_CODES)
        return {
            Stage(each.wrapper) if each.wrapper in list(Stage) else each: failure
            for each, _, failure, *_ in candidates
            if failure
        }

    @property
    def times(self) -> Times | None:
        return None if self.before_ns is None or self.after_ns is None else Times(self.before_ns, self.after_ns)


def evidence_of(outcome: Outcome, trial: TrialResult | None, calls: int, program_ns: int | None) -> Evidence:
    evidence = Evidence.of(
        outcome, trial, calls, analyser=ANALYSER, program_ns=UNSET if program_ns is None else program_ns
    )
    if outcome.launch.template:
        evidence.template = outcome.launch.template.digest
    if outcome.reason:
        evidence.reason_code = outcome.reason.code.value
    if outcome.row and outcome.row.wrapper:
        evidence.wrapper, evidence.factors = outcome.row.wrapper, outcome.row.interleaved or UNSET
    if trial and trial.accepted:
        best, *rest = trial.accepted
        is_news = best.configuration.wrapper or best.configuration != outcome.row
        evidence.found = [_found(each, trial) for each in (best, *rest[:-1]) if is_news] or UNSET
        evidence.advised = _advised(trial.advised, len(evidence.global_size)) if trial.advised else UNSET
        evidence.offset = tuple(trial.offset or (0,) * len(evidence.global_size))
    evidence.space = (trial and trial.space) or UNSET
    return evidence


def _found(finding: Accepted, trial: TrialResult) -> Found:
    row, wrapper = finding.configuration, trial.wrappers.get(finding.configuration.wrapper)
    found = Found(
        row.for_dimensions(len(trial.launch.global_size)), *finding.times, row.split, row.wrapper, row.interleaved,
        load_ns=finding.load_ns, wbsm=row.wbsm,
        **specialisation_fields(wrapper.specialisation if wrapper else GENERAL),
    )  # fmt: skip
    if wrapper and (point := wrapper.specialisation.point):
        names = {each.index: each.name for each in point.bounds}
        found.global_size, found.local_bytes = point.global_size, {names[at]: size for at, size in point.local_bytes}
        found.constants = {each.name: each.value for each in (*wrapper.specialisation.constants, *point.bounds)}
    return found


def _advised(kernel: AdvisedKernel, dimensions: int) -> Advised:
    local, fields = kernel.configuration.for_dimensions(dimensions), specialisation_fields(kernel.built.specialisation)
    return Advised(
        local,
        *kernel.times,
        factors=kernel.configuration.interleaved,
        kernel=kernel.name,
        text=kernel.built.text,
        **fields,
    )


class _EvidenceFile(msgspec.Struct):
    launches: list[Evidence]


def evidence_path(table: Path) -> Path:
    return stored_side_file(table, EVIDENCE)


def read_evidence(table: Path) -> dict[str, Evidence]:
    """By launch id. It is empty when the table has no evidence file."""
    path = evidence_path(table)
    if not os.path.exists(path):
        return {}
    remedy = "restore it or delete it: the table works without it"
    file = read_versioned(path, {1: msgspec.json.Decoder(_EvidenceFile).decode}, MAX_BYTES, remedy)
    return {evidence.id: evidence for evidence in file.launches}


def render_evidence(launches: Mapping[str, Evidence]) -> bytes:
    """One launch to a line, so that version control shows which ones changed."""
    lines = b",\n".join(msgspec.json.encode(launches[launch_id]) for launch_id in sorted(launches))
    return b'{"version": %d, "launches": [\n%s\n]}\n' % (VERSION, lines)
