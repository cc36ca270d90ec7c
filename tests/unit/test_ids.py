"""Python and C give the same ids, and those never change."""

import json
import subprocess

import pytest

from cltune.model.ids import default_config_id, device_name, device_target, former_target
from cltune.model.source import gather_source, reader_within
from tests.support.runtimes import ROOT, compile_c

VECTORS = json.loads((ROOT / "tests/fixtures/ids.json").read_text())


@pytest.fixture(scope="module")
def c_side(tmp_path_factory):
    sources = [f"cltune/layer/{name}.c" for name in ("base/text", "base/map", "base/sha256", "ids/digest", "ids/names")]
    return compile_c(tmp_path_factory.mktemp("ids") / "ids", "-fsanitize=undefined", "tests/c/ids.c", *sources)


@pytest.mark.parametrize("vector", VECTORS["vectors"], ids=lambda vector: vector["about"])
def test_both_sides_give_the_vectors_id(c_side, tmp_path, vector):
    given = VECTORS["defaults"] | vector
    for name, text in (given["headers"] | {"source": given["source"]}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    sizes = [tuple(map(int, given[key].split("x"))) if given[key] else None for key in ("global", "local")]
    source = gather_source(given["source"].encode(), given["options"].encode(), reader_within(tmp_path))
    assert (
        f"{default_config_id('k', source.digest, *sizes)}_{device_target(given['platform'], given['device'])}"
        == given["id"]
    )
    words = [
        given["platform"],
        given["device"],
        "k",
        "source",
        given["options"],
        given["global"],
        *filter(None, [given["local"]]),
    ]
    assert subprocess.check_output([c_side, *words], cwd=tmp_path, text=True) == given["id"] + "\n"


RADEON = "AMD Radeon Graphics (radeonsi, "
ARM, QUALCOMM, ADRENO = "ARM Platform", "QUALCOMM Snapdragon(TM)", "QUALCOMM Adreno(TM)"


@pytest.mark.parametrize(
    ("platform", "device", "version", "target", "former"),
    [
        (ARM, "Mali-G72", "", "g72", "g72"),
        (ARM, "Mali-G725 MC7 r0p1", "", "5th Gen", "g72"),
        (ARM, "Mali-G625", "", "5th Gen", "valhall"),
        (ARM, "Mali-G1-Ultra MC12", "", "5th Gen", "valhall"),
        (ARM, "Mali-G720-Immortalis MC12", "", "g720", "g720"),
        (ARM, "Immortalis-G715 MC11", "", "g715", "arm-immortalis-g715-mc11"),
        (ARM, "Immortalis-G925", "", "5th Gen", "arm-immortalis-g925"),
        (ARM, "Mali-G52LIT", "", "g52lit", "g52lit"),
        (ARM, "Mali-G78AE_r1", "", "g78", "g78ae"),
        (ARM, "Mali-G78ae", "", "g78", "g78ae"),
        (ARM, "Mali-T860", "", "midgard", "midgard"),
        (ARM, "Mali-", "", "5th Gen", "valhall"),
        (QUALCOMM, ADRENO, "OpenCL 2.0 Adreno(TM) 530", "qualcomm-adreno-530", "qualcomm-adreno"),
        (QUALCOMM, ADRENO, "OpenCL 2.0 Adreno(TM) 642L build", "qualcomm-adreno-642l", "qualcomm-adreno"),
        (QUALCOMM, ADRENO, "OpenCL 2.0", "qualcomm-adreno", "qualcomm-adreno"),
        (QUALCOMM, f"{ADRENO} 830", "OpenCL 3.0 Adreno(TM) 830", "qualcomm-adreno-830", "qualcomm-adreno-830"),
        ("rusticl", "zink (NVIDIA GeForce RTX 3060)", "", "rusticl-nvidia-geforce-rtx-3060", "rusticl-zink"),
        (
            "rusticl",
            "zink Vulkan 1.3(AMD Radeon RX 6600 (RADV NAVI23))",
            "",
            "rusticl-amd-radeon-rx-6600",
            "rusticl-zink-vulkan-1-3",
        ),
        (
            "rusticl",
            f"{RADEON}renoir, LLVM 15.0.6)",
            "",
            "rusticl-amd-radeon-graphics-radeonsi-renoir",
            "rusticl-amd-radeon-graphics",
        ),
        (
            "rusticl",
            f"{RADEON}gfx1103_r1, DRM 3.57)",
            "",
            "rusticl-amd-radeon-graphics-radeonsi-gfx1103-r1",
            "rusticl-amd-radeon-graphics",
        ),
        ("NVIDIA CUDA", "NVIDIA H200", "OpenCL 3.0 CUDA", "nvidia-h200", "nvidia-h200"),
    ],
)
def test_both_sides_give_a_device_its_target_and_its_former_one(c_side, platform, device, version, target, former):
    name = device_name(device, version)
    assert (device_target(platform, name), former_target(platform, name)) == (target, former)
    assert subprocess.check_output([c_side, platform, device, version], text=True) == f"{name};{target}\n"
