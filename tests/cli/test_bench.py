"""`cltune bench` with real processes."""

import json
import signal
import subprocess

import pytest

from tests.support.runtimes import compile_c
from tests.support.shell import CLTUNE, PROGRAMS
from tests.support.stores import change, tune


def test_a_table_is_applied_in_one_arm_and_every_run_gets_the_input(shell, made_up_clock):
    shell.variables |= made_up_clock | {"STAND_IN_LOG": "driver.log"}
    program = compile_c(shell.folder / "groups", "tests/c/groups.c", "-lOpenCL")
    target = "sh", "-c", f"echo $$; cat >> inputs; {program} {PROGRAMS / 'groups.cl'} 64; tail -1 driver.log"
    shell.plant("16;1;1", *target)
    done = shell.cltune("bench", "--runs", 2, "--json", "-", "cltune.csv", *target, stdin="line\n", status=1)
    report = json.loads(done.stdout)
    assert shell.read("inputs") == "line\n" * 6
    times = [[run["kernel_ns"] for run in report["samples"][arm]] for arm in ("alone", "with_table")]
    assert times == [[12 * (1064 + 16 * groups)] * 2 for groups in (64, 4)]
    assert (report["kernel"]["verdict"], report["changed"], report["same_status"]) == ("faster", 1, True)
    # The last line is from the driver's log, so it has the local size.
    assert report["output"] == {"match": "differs", "line": 3, "ignored_lines": [1]}
    assert "standard output differs in 3 of 3 runs with the table, at line 3; alone: 'shifted 12 64 1 0'" in done.stderr


def test_an_interrupt_gives_what_there_is_while_the_input_is_still_open(bare):
    bare.write("empty.csv", "")
    script = "echo >> runs; echo $$; echo same; [ $(wc -l < runs) -lt 8 ] || { kill -INT $PPID; sleep 100; }"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with bare.start(*CLTUNE, "bench", "empty.csv", "sh", "-c", script, **pipes) as process:
        assert process.wait(60) == -signal.SIGINT
        output, errors = process.communicate()
    assert "2 runs each way" in output
    assert "Standard output is the same, apart from line 1, which also differs between runs alone." in output
    assert "the table applied to nothing" in errors


def test_a_target_that_is_no_program_is_refused(bare):
    assert "builtin:gemm: is not a program" in bare.error("bench", bare.write("empty.csv", ""), "builtin:gemm")


@pytest.mark.parametrize(
    ("script", "status", "text"),
    [
        ("echo same > result", 0, "result is the same."),
        ("echo $$ > result", 0, "result was not compared"),
        ('grep -c ^step "$CLTUNE_PLAN" > result; true', 1, "result differs with the table"),
        ("true", 2, "result: the program did not write it"),
    ],
    ids=["same", "varies", "differs", "left from before"],
)
def test_a_file_is_compared_after_each_run(bare, script, status, text):
    change(bare.folder / "cltune.csv", (tune, "a", 8))
    bare.write("result", "same")
    done = bare.cltune("bench", "--runs", 2, "--compare", "result", "sh", "-c", script, status=status)
    assert text in done.stdout + done.stderr
