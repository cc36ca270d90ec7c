"""Python and C give the same ids, and those never change."""

import json
import subprocess

import pytest

from cltune.model.ids import default_config_id, device_target
from cltune.model.source import gather_source, reader_within
from tests.support.runtimes import ROOT, compile_c

VECTORS = json.loads((ROOT / "tests/fixtures/ids.json").read_text())


@pytest.fixture(scope="module")
def c_side(tmp_path_factory):
    sources = [f"cltune/intercept/layer/{name}.c" for name in ("text", "map", "sha256", "digest", "names")]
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
