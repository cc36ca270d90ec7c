"""Runs a C program under the layer with no launcher: the plan is written, and the spool is read, by hand."""

import json
import os
import socketserver
import subprocess
import tempfile
import threading
from array import array
from functools import cache
from pathlib import Path

from cltune.model.driver_variables import BUILD_FLAGS
from cltune.model.ids import default_config_id, device_target
from cltune.model.plan import Plan
from cltune.spool.plan_file import plan_file
from cltune.spool.times import make_time_files
from tests.support.runtimes import ROOT, compile_c, loader_for_layers

UNACCOUNTED, LOST_LINES = 1, 5
SANITIZERS = "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-pthread"
# Drivers leak, and mix their allocators.
ASAN_OPTIONS = "detect_leaks=0:protect_shadow_gap=0:alloc_dealloc_mismatch=0"


def built_layer():
    return next((ROOT / "cltune/spool").glob("_layer*.so"))


@cache
def sanitized_layer(folder, sanitizers=SANITIZERS):
    """Its limit on states is low, so that a test reaches it quickly."""
    sources = sorted(path for path in (ROOT / "cltune/layer").glob("*/*.c") if path.parent.name != "loader")
    flags = "-shared", "-fPIC", "-fvisibility=hidden", "-Wall", "-Wextra", "-Werror", "-DMAX_STATES=500"
    return compile_c(Path(tempfile.mkdtemp(dir=folder), "layer.so"), *flags, *sanitizers, *sources)


class Recorder(socketserver.StreamRequestHandler):
    """Answers an offer in cltune's place: each launch is recorded once."""

    def handle(self):
        offer = json.loads(self.rfile.readline())
        self.server.offers.append(offer)
        self.wfile.write(b"w\n")
        if (reply := self.rfile.readline().decode().strip()) == "ok":
            self.wfile.write(b"r\n")
            self.rfile.readline()
        else:
            self.server.lines.append({"type": "no_inputs", "slot": offer["slot"], "reason": reply})
        self.wfile.write(b"n0\n")


def step(*local, **fields):
    """Spells the fields of a step's line. Its local size has three axes."""
    fields = {"local": ",".join(map(str, (*local, 1, 1)[:3]))} | fields
    return tuple(f"{name}={value}" for name, value in fields.items() if value)


def plan_of(lines, pattern):
    """Its steps are for calls of this pattern, under no settings. It lists only the variables that hold build flags."""
    flags = [("flags", platform, name) for platform, names in BUILD_FLAGS.items() for name in names]
    scoped = [(*line, f"pattern={pattern}") if line[0] in ("step", "rule", "template") else line for line in lines]
    return plan_file(["\t".join(map(str, line)) for line in scoped + flags])


class LayerRun:
    def __init__(
        self, folder, command, variables, plan=None, spool=True, counters=4096, answerer=Recorder, pattern="m,m,."
    ):
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        variables = {"OPENCL_LAYERS": str(built_layer()), "LAYER": str(built_layer())} | loader_for_layers() | variables
        if plan is not None:
            (self.folder / "plan").write_bytes(plan_of(plan, pattern))
            variables["CLTUNE_PLAN"] = str(self.folder / "plan")
            make_time_files(self.folder, Plan(is_timing=("time", 1) in plan, alternates=("alternate", 1) in plan))
        (self.folder / "counters").write_bytes(bytes(8 * counters))
        (self.folder / "log").touch()
        if spool:
            variables["CLTUNE_SPOOL"] = str(self.folder)
        (self.folder / "blobs").mkdir()
        with (
            tempfile.TemporaryDirectory(dir="/tmp") as home,
            socketserver.UnixStreamServer(f"{home}/s", answerer) as server,
        ):
            server.offers, server.lines = [], []
            if any(line[0] == "record" for line in plan or ()):
                variables["CLTUNE_OFFERS"] = server.server_address
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            done = subprocess.run(
                list(map(str, command)),
                env=os.environ | variables,
                cwd=folder,
                capture_output=True,
                text=True,
                timeout=40,
            )
            server.shutdown()
        self.offers = server.offers
        assert done.returncode == 0, done.stderr
        self.stdout, self.stderr = done.stdout, done.stderr
        self.counters = array("Q", (self.folder / "counters").read_bytes())
        self.log = [json.loads(line) for line in (self.folder / "log").read_text().splitlines() if line.strip()]
        self.log += server.lines
        self.launches = [self._launch(line) for line in self.lines("launch")]

    def lines(self, line_type, slot=None):
        return [line for line in self.log if line["type"] == line_type and slot in (None, line.get("slot"))]

    def _launch(self, line):
        """The launch's line, with its id and what later lines and its counter say of it."""
        kernel, platform, device = (bytes.fromhex(line[name]).decode() for name in ("kernel", "platform", "device"))
        config = default_config_id(kernel, line["program"], tuple(line["global"]), tuple(line["local"]) or None)
        inputs = next(iter(self.lines("inputs", line["slot"])), None)
        last = [{"reason": line["no_inputs"]}, *self.lines("no_inputs", line["slot"])][-1]
        return line | {
            "kernel": kernel,
            "id": f"{config}_{device_target(platform, device)}_MP{line['units']}",
            "calls": self.counters[line["slot"]],
            "inputs": inputs,
            "reason": None if inputs else (last["reason"], *last.get("details", ())),
            "refused": [(refusal["fact"], refusal["found"]) for refusal in self.lines("refused", line["slot"])],
        }
