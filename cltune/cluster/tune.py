"""Takes workloads through a session as `Session.process` does, but with many jobs running at once."""

from collections import Counter

from cltune.cluster.runner import DaskRunner, MovedError, Task
from cltune.model.ending import UntunableError
from cltune.model.trial_result import TrialResult
from cltune.tuning.sessions.budget import costliest_first
from cltune.tuning.sessions.tune import TuneSession
from cltune.tuning.workload import Workload


def tune_on_cluster(workloads: list[Workload], session: TuneSession, runner: DaskRunner) -> bool:
    """Says whether every launch found a worker."""
    waiting = costliest_first(session.look_up_all(workloads))
    running: list[tuple[Task, Workload]] = []
    while waiting or running:
        session.show_progress(
            len({each.launch.key.for_any_calls for each in (*waiting, *(each for _, each in running))})
        )
        with session.budget.spending():
            waiting = [workload for workload in waiting if not _start(workload, running, session, runner)]
            over = runner.wait([task for task, _ in running]) if running else []
            for task, workload in [pair for pair in running if pair[0] in over]:
                running.remove((task, workload))
                try:
                    session.accept(runner.result(task))
                except UntunableError as error:
                    session.accept(TrialResult.of_error(workload.launch, error))
                except MovedError:
                    waiting.insert(0, workload)
                session.listener.finished()
    if runner.has_lost_work:
        session.listener.warn("workers were lost, so some launches were not tuned; run again to finish them")
        return False
    return True


def _start(workload: Workload, running: list[tuple[Task, Workload]], session: TuneSession, runner: DaskRunner) -> bool:
    """False when it must wait. A worker gets one job at a time, so that later ones start from earlier winners."""
    launch, workers = workload.launch, runner.workers_for(workload.launch.device)
    if not session.wants_trials(workload):
        return True
    if workers and Counter(other.launch.device.kind for _, other in running)[launch.device.kind] >= len(workers):
        return False
    if not (job := session.job_for(workload)):
        return True
    try:
        running.append((runner.submit(launch.device, "run", job, workload.fetch_inputs().self_contained()), workload))
    except UntunableError as error:
        session.accept(TrialResult.of_error(launch, error))
        return True
    session.listener.started(launch)
    return True
