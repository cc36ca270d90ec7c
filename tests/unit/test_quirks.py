"""What depends on a device that no machine at hand may have."""

from types import SimpleNamespace

import pytest

from cltune.runtime.quirks import allows_non_uniform_groups

ARM_OPTION, ARM_EXTENSION = b"-cl-arm-non-uniform-work-group-size", "cl_arm_non_uniform_work_group_size"


@pytest.mark.parametrize(
    ("options", "extensions", "is_allowed"),
    [
        ([ARM_OPTION], f"cl_khr_fp16 {ARM_EXTENSION}", True),
        ([b"-cl-std=CL1.1", ARM_OPTION], ARM_EXTENSION, True),
        ([ARM_OPTION], "cl_khr_fp16", False),
        ([], ARM_EXTENSION, False),
        ([ARM_OPTION, b"-cl-uniform-work-group-size"], ARM_EXTENSION, False),
    ],
)
def test_arms_non_uniform_groups_need_the_option_and_the_extension(options, extensions, is_allowed):
    device = SimpleNamespace(version="OpenCL 1.2 v1.r20p0", extensions=extensions)
    assert allows_non_uniform_groups(device, options) == is_allowed
