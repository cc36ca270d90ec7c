"""`cltune run --scheduler`, which needs Dask only when it is used."""

from dataclasses import replace
from importlib.util import find_spec

from cltune.cli.exits import defer_signals
from cltune.cli.invocation import Invocation
from cltune.errors import CltuneError, InputError
from cltune.formats.store import Store
from cltune.model.run import RunOutcome
from cltune.targets.command import Command
from cltune.tuning.sessions.tune import TuneOptions, TuneSession


def drive_on_cluster(
    address: str, invocation: Invocation, store: Store, options: TuneOptions
) -> tuple[TuneSession, RunOutcome]:
    """Tunes every launch once for each kind of device among the workers."""
    target = invocation.target
    if isinstance(target, Command):
        raise InputError("--scheduler takes a capture or a suite; make a capture with `cltune record -o DIR COMMAND`")
    if find_spec("distributed") is None:
        raise CltuneError("--scheduler needs Dask; install cltune with its `cluster` extra")
    from cltune.cluster.runner import DaskRunner
    from cltune.cluster.tune import tune_on_cluster

    with DaskRunner(address, invocation.device_selector, invocation.progress) as runner:
        session = TuneSession(store, invocation.selection, runner, invocation.progress, options)
        store.link_binaries(target.outcome.binaries)
        try:
            defer_signals(False)
            workloads = [
                each for device in runner.devices() for each in target.workloads(device, invocation.heuristics)
            ]
            found_workers = tune_on_cluster(workloads, session, runner)
        finally:
            defer_signals()
            session.finish()
    return session, replace(target.outcome, is_complete=found_workers and target.outcome.is_complete)
