"""`cltune run --scheduler`, which needs Dask only when it is used."""

from importlib.util import find_spec

from cltune.errors import CltuneError, InputError
from cltune.formats.capture import read_capture
from cltune.policy.tuning import Tuning
from cltune.sources.batch import meet_all
from cltune.sources.driving import Ending, Options, suite_workloads
from cltune.sources.replay import workloads_of
from cltune.sources.target import Target


def drive_on_cluster(address: str, target: Target, policy: Tuning, options: Options) -> Ending:
    if target.is_program:
        raise InputError("--scheduler takes a capture or a suite; make a capture with `cltune record -o DIR COMMAND`")
    if find_spec("distributed") is None:
        raise CltuneError("--scheduler needs Dask; install cltune with its `cluster` extra")
    from cltune.ci.fleet import Fleet

    capture = read_capture(target.path) if target.kind == "capture" else None
    if capture:
        policy.store.link_binaries(capture.manifest.binaries)
    with Fleet(address, policy, options.device) as fleet:
        try:
            workloads = [
                workload
                for device in fleet.devices()
                for workload in (
                    workloads_of(capture, device) if capture else suite_workloads(target, device, options.heuristics)
                )
            ]
            is_complete = fleet.tune(meet_all(policy, workloads))
            return Ending(is_complete=is_complete and (capture is None or capture.manifest.is_complete))
        finally:
            policy.finish()
