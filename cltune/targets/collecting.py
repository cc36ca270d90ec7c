"""Answers a running program's offers, and keeps the snapshots that it records until they have been tried."""

import shutil
from pathlib import Path

from cltune.formats.blobs import Blobs
from cltune.formats.capture import Recorded, RecordedInputs, blobs_of
from cltune.model.ending import UntunableError
from cltune.model.launch import LaunchKey
from cltune.model.reason import Code, Reason
from cltune.spool.offers import Offer
from cltune.targets.history import History
from cltune.targets.target import Batches, ProgramSetup
from cltune.tuning.workload import CALLS_UNKNOWN, Wish, Workload, lack_of_inputs

# By choice: snapshots of this many launches as large as the newest are held, so that equal inputs are still shared.
_LAUNCHES_HELD = 4
# By choice: a launch that is not worth a snapshot yet is offered again after this many times its calls.
_LATER = 3
# The layer leaves 4 MiB of the disk free, for its log.
_DISK_MARGIN = 6 << 20


class Collector:
    def __init__(self, spool: Path, setup: ProgramSetup) -> None:
        self._blobs, self._setup, self._recording = Blobs(spool), setup, setup.recording
        self._histories: dict[LaunchKey, History] = {}
        self._held: dict[str, int] = {}
        self._held_bytes = self._recorded_bytes = 0

    def serve(self, offer: Offer) -> Batches:
        """Yields the launches that must be tried before the program goes on."""
        launch, number = offer.launch, offer.call.number
        offered = Workload(launch, CALLS_UNKNOWN, None, offer.is_timed, constants=offer.constants)
        wish = self._setup.take_offer(offered, number)
        next_in = _LATER * number if wish == Wish.NOT_YET else 0
        if wish > Wish.NOT_YET:
            history = self._histories.get(launch.key) or History(launch, offer.is_timed, wish == Wish.A_FEW)
            self._histories[launch.key], was_new = history, history.is_new
            history.is_timed |= offer.is_timed
            if history.see(offer.call):
                try:
                    yield from self._record(offer, history)
                except UntunableError as error:
                    history.fail(error.reason)
            if self._recording.tries_at_once and was_new and not history.is_new:
                yield [self._workload(history)]
            next_in = history.calls_until_next_offer()
        offer.answer(self._setup.steps_to_give(launch), next_in)

    def inputs_of(self, key: LaunchKey, recorded: Recorded) -> tuple[RecordedInputs | UntunableError | None, bool]:
        """None for a launch whose snapshots have gone. Also says whether more is known than at its last yield."""
        history = self._histories.get(key)
        if history and history.snapshots:
            return history.inputs(self._blobs, recorded.calls), history.take_news()
        if history and not history.is_new:
            return None, False
        return lack_of_inputs(
            history.why_none if history else recorded.why_no_inputs or Reason(Code.NOT_RECORDED)
        ), False

    def _record(self, offer: Offer, history: History) -> Batches:
        size, cap = offer.call.size, self._recording.max_bytes
        # A later snapshot leaves half of the cap for launches that have none.
        if cap is not None and self._recorded_bytes + size > cap // (2 - history.is_new):
            raise UntunableError(Reason(Code.OVER_CAP))
        offer.wait_for_inputs()
        yield from self._make_room(size)
        snapshot, program = offer.record()
        history.add(snapshot, program)
        new = {name: size for name, size in blobs_of([snapshot]).items() if name not in self._held}
        self._held |= new
        self._held_bytes += sum(new.values())
        self._recorded_bytes += sum(new.values())

    def _make_room(self, size: int) -> Batches:
        """The oldest go first. Small ones stay while that is enough, since they are best tried once all is known."""
        if self._has_room(size):
            return
        holders = [history for history in self._histories.values() if history.snapshots]
        mean = self._held_bytes / max(len(holders), 1)
        for history in sorted(holders, key=lambda each: sum(blobs_of(each.snapshots).values()) < mean / 2):
            if (workload := self._workload(history)).has_news:
                yield [workload]
            names = blobs_of(history.snapshots).keys()
            history.drop_snapshots()
            for name in names - blobs_of([snapshot for each in holders for snapshot in each.snapshots]).keys():
                (self._blobs.folder / "blobs" / name).unlink(missing_ok=True)
                self._held_bytes -= self._held.pop(name, 0)
            if self._has_room(size):
                return

    def _has_room(self, size: int) -> bool:
        if self._recording.held_bytes is None:
            return True
        free_bytes = shutil.disk_usage(self._blobs.folder).free
        # The program needs the disk too, and a temporary folder may lie in memory.
        half_of_disk = (free_bytes + self._held_bytes) // 2
        most_bytes = max(min(self._recording.held_bytes, half_of_disk), _LAUNCHES_HELD * size)
        return free_bytes >= size + _DISK_MARGIN and self._held_bytes + size <= most_bytes

    def _workload(self, history: History) -> Workload:
        inputs = history.inputs(self._blobs, CALLS_UNKNOWN)
        return Workload(history.launch, CALLS_UNKNOWN, inputs, history.is_timed, has_news=history.take_news())
