"""The scratch copies that trials run on, and how they are reset between runs."""

import math

import numpy as np
import pyopencl as cl
import pytest

from cltune.formats.capture import ImageShape
from cltune.model.launch import Launch
from cltune.model.source import Source
from cltune.model.verdict import Verdict
from cltune.runtime import images
from cltune.runtime.driver import describe
from cltune.runtime.live import LiveInputs
from cltune.search.levels import LEVELS
from cltune.search.sweep import SearchOptions
from cltune.trials.context import TrialContext
from cltune.trials.copies import ImageCopy
from cltune.trials.device_trials import DeviceTrials
from cltune.tuning.jobs.tune_job import TuneJob

MIB = 1 << 20
# It adds to the third mebibyte of its buffer.
SOURCE = Source((b"kernel void add(global uchar *a) { a[(2 << 20) + get_global_id(0)] += 1; }",), ((),), ())


@pytest.fixture
def context(runtime):
    return TrialContext(cl.Context([runtime.device]), runtime.device)


@pytest.fixture
def trials(context):
    launch = Launch.of("add", SOURCE.digest, SOURCE, (MIB,), None, describe(context.device), pattern="m")
    buffer = cl.Buffer(context.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=bytes(8 * MIB + 3))
    inputs = LiveInputs(context.context, context.device, context.built(SOURCE, "add").program, [buffer])
    made = DeviceTrials(launch, inputs, context)
    made.measure_baseline(TuneJob(launch, Verdict(), SearchOptions(LEVELS["rapid"])), math.inf)
    return made


def test_only_the_bytes_that_a_kernel_changes_are_reset_between_timed_runs(trials):
    (copy,) = trials.scratch.copies
    assert copy.changed == range(2 * MIB, 3 * MIB)


def test_each_timed_run_starts_from_the_programs_own_inputs(trials):
    trials.time([trials.baseline.own] * 3)
    assert trials.differences(trials.scratch) == [False]


def test_the_changed_bytes_are_found_again_at_another_shape(trials):
    trials.reshape((3 * MIB,))
    (copy,) = trials.scratch.copies
    assert copy.changed == range(2 * MIB, 5 * MIB)


def test_every_layer_of_a_1d_image_array_is_reset_also_on_a_queue_that_is_held(context):
    pixel = cl.channel_order.R, cl.channel_type.SIGNED_INT32, 4
    image = images.make_image(context.context, ImageShape(cl.mem_object_type.IMAGE1D_ARRAY, *pixel, 64, 0, 0, 3, 0))
    values = np.arange(64 * 3, dtype=np.int32)
    images.unpack(context.queue, image, cl.Buffer(context.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=values)).wait()
    copy = ImageCopy(context.queue, image, [])

    hold = cl.UserEvent(context.context)
    cl.enqueue_marker(context.queue, wait_for=[hold])
    copy.undo_run()
    hold.set_status(cl.command_execution_status.COMPLETE)

    assert copy.read(copy.current(), values.dtype).tolist() == values.tolist()
