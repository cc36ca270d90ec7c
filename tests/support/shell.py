"""Runs cltune and programs as a user would, in a folder of their own."""

import json
import os
import subprocess
import sys
from textwrap import dedent
from unittest import mock

from cltune.formats.store import Store
from cltune.formats.table import read_table
from cltune.model.driver_variables import environment_settings
from cltune.model.ids import INTEL_CPU, POCL, spelled_size
from cltune.model.pattern import Scope
from cltune.model.rule_book import VerifiedRow
from tests.support.runtimes import ROOT

PROGRAMS = ROOT / "tests" / "programs"
CLTUNE = (sys.executable, "-m", "cltune")


class Shell:
    def __init__(self, folder, variables):
        self.folder = folder
        self.variables = (
            os.environ
            | {
                "PYTHONWARNINGS": "ignore:Non-empty compiler",
                "PYTHONDONTWRITEBYTECODE": "",  # Hundreds of processes would each compile cltune again.
                "VIRTUAL_ENV": sys.prefix,
                "OPENBLAS_NUM_THREADS": "1",  # Importing NumPy would start threads that spin.
                "PYTHONPATH": f"{ROOT}:{ROOT}/tests/support/site",
            }
            | variables
        )

    def _environment(self):
        return self.variables | {"TEST_WAY": os.environ.get("TEST_WAY", "")}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(dedent(text))
        return name

    def start_python_with(self, text):
        """Each Python that this shell starts runs this code first."""
        self.write("site/sitecustomize.py", text)
        self.variables["PYTHONPATH"] = f"{self.folder}/site:{self.variables['PYTHONPATH']}"

    def read(self, name):
        return (self.folder / name).read_text()

    def rows(self, table="cltune.csv"):
        return read_table(self.folder / table).rows

    def start(self, *words, **options):
        return subprocess.Popen(list(map(str, words)), cwd=self.folder, env=self._environment(), text=True, **options)

    def run(self, *words, status=0, stdin=""):
        done = subprocess.run(
            list(map(str, words)),
            cwd=self.folder,
            env=self._environment(),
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

    def plant(self, row, *target, header="lws", is_verified=True):
        """Writes a table with this row for each of the target's launches."""
        self.write("cltune.csv", "other;1;1;1")  # With an operator's row, the layer follows every kernel's arguments.
        self.planted = self.report("load", "cltune.csv", *target).launches
        ids = [launch["id"] for launch in self.planted]
        self.write_rows(dict.fromkeys(ids, row), header, is_verified)
        (self.folder / "driver.log").unlink(missing_ok=True)
        return ids

    def write_rows(self, rows, header="lws", is_verified=True):
        """As if `run` had verified each for the planted launch of its id, or else for the first."""
        self.write("cltune.csv", "".join([f"{header}\n", *(f"{launch_id};{row}\n" for launch_id, row in rows.items())]))
        (self.folder / "cltune.rules.json").unlink(missing_ok=True)
        store = Store.for_update(self.folder / "cltune.csv")
        for launch_id, row in dict(store.rows).items() if is_verified else ():
            seen = next((each for each in self.planted if each["id"] == launch_id), self.planted[0])
            with mock.patch.dict(os.environ, self.variables, clear=True):
                settings = environment_settings(POCL if "pocl" in self.runtime_name() else INTEL_CPU)
            sizes = spelled_size(launch_id) or tuple(seen["global"]), seen["own_local"] and tuple(seen["own_local"])
            scopes = (Scope(each["pattern"], settings, seen["driver"]) for each in (seen, *seen["other_calls"]))
            store.put_rows(
                launch_id, tuple(VerifiedRow(row, seen["kernel"], seen["program"], *sizes, s) for s in scopes)
            )
        store.save()

    def runtime_name(self):
        return " ".join(os.listdir(self.variables["OCL_ICD_VENDORS"]))

    def under_env(self, options, *command):
        exports = self.cltune("env", *options, "cltune.csv")
        done = self.run("sh", "-c", f'{exports.stdout} exec "$@"', "sh", *command)
        done.stderr = exports.stderr + done.stderr
        return done

    def sent(self, kernel):
        """What the stand-in saw of a kernel: offset, global size, local size and wbsm, all along x."""
        lines = [line.split() for line in self.read("driver.log").splitlines()]
        return [tuple(map(int, words[1:])) for words in lines if words[0] == kernel]


def keeps_its_groups(launch):
    """Whether the kernel of a report's launch still sees the groups that the program asked for."""
    return launch["wrapped"] or (launch["local"] == launch["own_local"] and not launch["split"])


LAUNCH = PROGRAMS / "launch.py"
COUNT = (LAUNCH, PROGRAMS / "count.cl")
