"""A table remembers the parameters that were given, so that an edit of the kernel does not lose their gain."""

from dataclasses import replace

import pytest

from cltune.errors import InputError
from cltune.formats.merge import merge
from cltune.formats.spaces import read_spaces
from cltune.formats.store import Store
from cltune.model.outcome import Problem
from cltune.model.selection import Selection
from cltune.model.trial_result import Checked, TrialResult
from cltune.tuning.sessions.pruning import prune
from tests.support.sessions import PINNED, WRAPPED, launch, result_with, workload

FILE = """
[[kernel]]
name = "wor*"
params = { TILE = [8, 4, 16] }
local = ["TILE"]
global = ["global_x"]
restrictions = ["TILE > 2"]
tolerance = { rtol = 1e-6 }
"""
TILED = replace(PINNED, names=("a", "n"))
FIRST, EDITED = (workload(launch(text=text)) for text in (b"TILE", b"TILE // edited"))


def searched(job):
    return result_with(job.launch, WRAPPED, space=job.space.digest)


@pytest.fixture
def given(project):
    path = project.table.with_name("private.toml")
    path.write_text(FILE)
    spaces = read_spaces(path)
    project.run(FIRST, verdict=TILED, answer=searched, selection=Selection(spaces=spaces))
    return spaces[0]


def test_they_are_stored_whole_and_without_the_name_of_their_file(project, given):
    assert project.store.book.spaces == {"work": given}
    assert b"private" not in project.files()["cltune.rules.json"]
    assert project.run(FIRST, verdict=TILED).jobs == []


def test_after_an_edit_check_fails_until_run_has_searched_them_again(project, given):
    def lacking(job):
        return TrialResult(job.launch, checked=Checked(None, Problem.MISSING))

    assert project.check(EDITED, verdict=TILED, answer=lacking).results()[0].problem == "missing"
    (job,) = project.run(EDITED, verdict=TILED, answer=searched).jobs
    assert job.space == given
    assert project.check(EDITED, verdict=TILED, answer=WRAPPED).results()[0].problem is None


def test_prune_keeps_them_just_while_their_kernel_is_launched(project, given):
    prune(project.run(EDITED, verdict=TILED, selection=Selection(uses_wrappers=False)))
    assert project.store.rows == {}
    assert project.store.book.spaces == {"work": given}
    prune(project.run(workload(launch(kernel="other"))))
    assert project.store.book.spaces == {}


def test_those_that_no_longer_fit_give_a_warning_and_no_error(project, given):
    done = project.run(workload(launch(text=b"other")), verdict=TILED, answer=searched)
    assert done.jobs[0].space == given  # Its local size still uses TILE.
    done = project.run(workload(launch(4099, 1, text=b"other")), verdict=TILED)
    assert done.outcomes == [("pinned", "shares_in_group")]
    assert "the parameters that the table remembers do not fit" in done.said


def test_save_and_a_writer_that_never_saw_them_keep_them(project, given):
    assert merge([project.table])[0].book.spaces == {"work": given}
    assert merge([project.table], ids=["other*"])[0].book.spaces == {}
    other = Store.for_update(project.table)
    other.book.spaces["second"] = given
    project.run(workload(launch(kernel="third")))
    other.save()
    assert project.store.book.spaces.keys() == {"work", "second"}


def test_an_edited_expression_is_refused_with_its_cause(project, given):
    rules = project.table.with_suffix(".rules.json")
    rules.write_text(rules.read_text().replace("TILE > 2", "open(TILE)"))
    with pytest.raises(InputError, match="the parameters of 'work'"):
        Store.whole(project.table)


def test_they_are_suggested_for_a_kernel_that_no_wrapper_made_faster(project):
    verdict = replace(TILED, shares_in_group=True, keeps_groups=True, macros=(("TILE", 4),))
    (result,) = project.run(FIRST, verdict=verdict, answer=FIRST.launch.own_configuration).results()
    assert result.status == "kept"
    assert 'local = ["TILE"]' in result.params_to_try
