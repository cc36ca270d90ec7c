"""Runs cltune and programs as a user would, in a folder of their own."""

import json
import os
import subprocess
import sys
from textwrap import dedent

from cltune.formats.table import read_table
from tests.support.runtimes import ROOT

PROGRAMS = ROOT / "tests" / "programs"
CLTUNE = (sys.executable, "-m", "cltune")
# What goes before a .py file: nothing for the pyopencl hook, and Python for the layer.
WAYS = {"hook": (), "layer": (sys.executable,)}


class Shell:
    def __init__(self, folder, variables):
        self.folder = folder
        self.variables = (
            os.environ
            | {
                "PYTHONWARNINGS": "ignore:Non-empty compiler",
                "PYTHONDONTWRITEBYTECODE": "",  # Hundreds of processes would each compile cltune again.
                "OPENBLAS_NUM_THREADS": "1",  # Importing NumPy would start threads that spin.
                "PYTHONPATH": f"{ROOT}:{os.environ.get('PYTHONPATH', ROOT)}",
            }
            | variables
        )

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(dedent(text))
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def rows(self, table="cltune.csv"):
        return read_table(self.folder / table).rows

    def start(self, *words, **options):
        return subprocess.Popen(list(map(str, words)), cwd=self.folder, env=self.variables, text=True, **options)

    def run(self, *words, status=0, stdin=""):
        done = subprocess.run(
            list(map(str, words)),
            cwd=self.folder,
            env=self.variables,
            text=True,
            capture_output=True,
            input=stdin,
            timeout=400,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def python(self, *words, **options):
        return self.run(sys.executable, *words, **options)

    def cltune(self, *words, **options):
        return self.run(*CLTUNE, *words, **options)

    def report(self, command, *words, **options):
        """The finished process, with `report`, its `launches`, and those `by_kernel`."""
        level = ("--level", "rapid") if command == "run" and "--level" not in words else ()
        done = self.cltune(command, "--json", "report.json", *level, *words, **options)
        done.report = json.loads(self.read("report.json"))
        done.launches = done.report["launches"]
        done.by_kernel = {launch["kernel"]: launch for launch in done.launches}
        return done

    def error(self, *words, status=2):
        text = self.cltune(*words, status=status).stderr
        assert "Traceback" not in text
        return text

    def plant(self, row, *target, header="lws"):
        """Writes a table with this row for each of the target's launches."""
        self.write("cltune.csv", "")
        ids = [launch["id"] for launch in self.report("load", "cltune.csv", *target).launches]
        self.write("cltune.csv", "".join([f"{header}\n", *(f"{launch_id};{row}\n" for launch_id in ids)]))
        (self.folder / "driver.log").unlink(missing_ok=True)
        return ids

    def sent(self, kernel):
        """What the stand-in saw of a kernel: offset, global size, local size and wbsm, all along x."""
        lines = [line.split() for line in self.read("driver.log").splitlines()]
        return [tuple(map(int, words[1:])) for words in lines if words[0] == kernel]


def keeps_its_groups(launch):
    """Whether the kernel of a report's launch still sees the groups that the program asked for."""
    return launch["wrapped"] or (launch["local"] == launch["own_local"] and not launch["split"])


LAUNCH = PROGRAMS / "launch.py"
COUNT = (LAUNCH, PROGRAMS / "count.cl")
