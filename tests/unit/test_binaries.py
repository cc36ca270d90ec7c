"""Which machines share a wrapper's binary."""

from dataclasses import replace

import pytest

from cltune.model.device import DeviceInfo
from cltune.wrappers import binaries
from cltune.wrappers.binaries import binary_path

RADEON = DeviceInfo(
    "rusticl", "AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6, DRM 3.49, 6.1.0-18)", "25", 28, False
)


@pytest.mark.parametrize("is_cpu", [True, False])
def test_a_cpus_binary_is_tied_to_the_processors_features(monkeypatch, is_cpu):
    paths = set()
    for features in (1, 3):
        monkeypatch.setattr(binaries, "processor_features", lambda features=features: features)
        paths.add(binary_path("w", replace(RADEON, is_cpu=is_cpu)))
    assert len(paths) == (2 if is_cpu else 1)


def test_a_binary_outlives_an_update_of_linux_and_not_one_of_the_driver():
    assert binary_path("w", replace(RADEON, name=RADEON.name.replace("6.1.0-18", "6.1.0-19"))) == binary_path(
        "w", RADEON
    )
    assert binary_path("w", replace(RADEON, driver="26")) != binary_path("w", RADEON)
