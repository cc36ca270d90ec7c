"""What `run`, `load` and `check` decide and store, on a fake executor."""

from dataclasses import replace

import msgspec
import pytest

from cltune.formats.evidence import Evidence
from cltune.formats.store import Store
from cltune.model.arguments import Condition, Lane
from cltune.model.configuration import Configuration
from cltune.model.ending import Ending
from cltune.model.outcome import Problem, Times
from cltune.model.plan import Step, choose_step
from cltune.model.program_time import LaunchTime
from cltune.model.reason import Code, Reason
from cltune.model.roles import Roles
from cltune.model.rule import Clause, Rule, family_of
from cltune.model.rule_book import BookChanges
from cltune.model.run import RunOutcome
from cltune.model.selection import Selection
from cltune.model.trial_result import Accepted, Checked, TrialResult
from cltune.model.verdict import ANALYSER, Verdict
from cltune.tuning.plan import compile_plan, withheld
from cltune.tuning.sessions.findings import assess
from cltune.tuning.standing import EARLIER_ANALYSER
from tests.support.sessions import (
    FAST,
    GPU,
    GROUP_INDEXED,
    OTHER,
    PINNED,
    WRAPPED,
    failure,
    launch,
    result_with,
    workload,
)
from tests.support.simulation import GPU as LIMITS

OWN, IN_PLACE = launch().own_configuration, launch(pattern="m=0,.")
NEW_DRIVER = replace(GPU, driver="2")


def applied(project, made):
    """What the layer would give it under `cltune env`."""
    plan = compile_plan(project.store, Selection())
    of_rows = [step for step in plan.steps.get(made.id, ()) if step.serves(made)]
    limits = replace(LIMITS, is_cpu=made.device.is_cpu, compute_units=made.device.compute_units)
    step = choose_step(of_rows[:1] or plan.rule_steps_for(made), made, limits, is_timed=False)
    return step.configuration if isinstance(step, Step) else None


def with_rule(job, row=FAST):
    scope = job.rules.scope
    rule = Rule("work", (Clause(row, (), 2.0, scope),), job.launch.global_size, scopes=(scope,), analyser=ANALYSER)
    return result_with(job.launch, row, rules={family_of(job.launch): rule} if job.rules else {})


def store_as_before(project, made, row, **more):
    """As an earlier release did."""
    project.table.write_text(f"{made.id};{';'.join(map(str, row.local))}\n")
    store = Store.for_update(project.table)
    fields = {"local": row.local[:1], "program": made.program_digest, "analyser": "clang-1", "device": made.device.name}
    store.put_evidence(made.id, Evidence(made.id, made.kernel, made.global_size, "tuned", **fields | more))
    store.put_in_book(BookChanges(rules={family_of(made): Rule("work", (Clause(row, (), 2.0),), made.global_size)}))
    store.save()


def test_a_second_run_tries_nothing_and_changes_no_file(project):
    assert project.run().outcomes == [("tuned", None)]
    before, again = project.files(), project.run()
    assert (again.outcomes, again.jobs, project.files()) == ([("loaded", None)], [], before)


@pytest.mark.parametrize("other", [IN_PLACE, launch(device=replace(GPU, settings="VECTORIZE=no\n"))], ids=range(2))
def test_a_row_and_a_rule_serve_only_calls_like_their_own_and_run_tunes_the_others(project, other):
    project.run(answer=with_rule)
    wider = replace(launch(8192), pattern=other.pattern, device=other.device)
    assert [applied(project, each) for each in (launch(), launch(8192), other, wider)] == [FAST, FAST, None, None]
    assert project.load(workload(other)).outcomes == [("missing", "other_calls")]
    both = project.run(workload(), workload(other, calls=7), answer=lambda job: with_rule(job, OTHER))
    assert [applied(project, each) for each in (launch(), launch(8192), other, wider)] == [FAST, FAST, OTHER, OTHER]
    (result,) = both.results()
    assert (result.calls, result.status, [each.status for each in result.other_calls]) == (107, "loaded", ["tuned"])
    assert project.store.rows == {launch().id: FAST}


def test_a_number_that_changes_needs_no_trials_of_its_own(project):
    done = project.run(workload(numbers=range(12)))
    assert len(done.jobs) == 1
    assert project.store.book.rows[launch().id][0].scope.conditions == ()


def test_ever_new_patterns_are_not_all_tuned(project):
    done = project.run(*(workload(launch(pattern=f"m,m=0+{offset}"), numbers=()) for offset in range(12)))
    assert len(done.jobs) == 8 and done.outcomes[8:] == [("skipped", "too_many_patterns")] * 4


def test_calls_that_cannot_be_verified_keep_their_own_size_and_are_not_tried_again(project):
    def answer(job):
        return failure(Code.UNREPEATABLE, ending=Ending.UNVERIFIABLE) if job.launch == IN_PLACE else FAST

    project.run(workload(IN_PLACE, calls=900), workload(), answer=answer)
    assert (applied(project, launch()), applied(project, IN_PLACE)) == (FAST, OWN)
    assert project.run(workload(IN_PLACE), workload()).jobs == []


def test_an_old_row_and_its_rule_are_withheld_and_one_run_brings_them_back(project):
    store_as_before(project, launch(), FAST)
    loaded = project.load()
    assert loaded.outcomes == [("missing", "row_outdated")] and "`cltune run` once" in loaded.said
    assert applied(project, launch()) is None and "1 row(s) and 1 rule(s)" in withheld(project.store)[0]
    assert project.check().results()[0].problem == "missing"
    (job,) = project.run(answer=with_rule).jobs
    assert (job.stored, withheld(project.store), applied(project, launch(8192))) == (FAST, [], FAST)


@pytest.mark.parametrize("verdict", [PINNED, GROUP_INDEXED])
def test_an_old_row_that_todays_analysis_refuses_is_never_tried_and_goes(project, verdict):
    store_as_before(project, launch(), FAST)
    done = project.run(verdict=verdict, answer=failure(Code.TOO_BRIEF, ending=Ending.UNWRAPPABLE))
    assert not any(job.stored for job in done.jobs) and "its row was dropped" in done.said
    assert (project.store.rows, project.store.book.rules) == ({}, {})


def test_an_old_row_that_the_user_unpinned_is_tried_unpinned_again(project):
    store_as_before(project, launch(), FAST, unpinned=True)
    (job,) = project.run(verdict=PINNED).jobs
    assert job.is_unpinned and applied(project, launch()) == FAST


@pytest.mark.parametrize("tuned_on", ["Mali-G725", "Mali-G72"])
def test_a_row_under_a_devices_former_name_moves_to_its_new_one(project, tuned_on):
    g725, g72 = (launch(device=replace(GPU, name=name)) for name in ("Mali-G725", "Mali-G72"))
    store_as_before(project, g72, FAST, device=tuned_on)
    assert project.load(workload(g725)).outcomes == [("missing", "row_outdated")]
    assert project.run(workload(g725)).jobs[0].stored == FAST
    assert set(project.store.rows) == {g725.id} | ({g72.id} if tuned_on == "Mali-G72" else set())


def test_a_typed_row_applies_only_after_an_analysis_and_never_in_place(project):
    project.table.write_text(f"{launch().id};64;1;1\n")
    before = project.files()
    assert project.load().outcomes == [("loaded", None)] and project.load().plan().records
    assert project.load(verdict=GROUP_INDEXED).outcomes == [("pinned", "group_indexed")]
    assert project.load(workload(IN_PLACE)).outcomes == [("missing", "other_calls")]
    assert applied(project, launch()) is None and project.files() == before
    project.run(verdict=PINNED)
    assert project.store.rows == {launch().id: FAST}
    assert project.run(retune=True).outcomes == [("loaded", None)] and applied(project, launch()) == FAST


def test_a_size_that_a_user_edits_counts_as_typed_until_run_has_verified_it(project):
    project.run()
    project.table.write_text(f"{launch().id};32;1;1\n")
    assert applied(project, launch()) is None
    assert project.load().results()[0].local == (32,)
    assert project.run(answer=OTHER).jobs[0].stored == OTHER
    assert applied(project, launch()) == OTHER


def test_an_edited_row_of_an_unpinned_kernel_does_not_apply(project):
    def answer(job):
        return result_with(job.launch, FAST, was_unpinned=True)

    project.run(verdict=PINNED, selection=Selection(unpin=("work",)), answer=answer)
    assert applied(project, launch()) == FAST
    project.table.write_text(f"{launch().id};128;1;1\n")
    assert applied(project, launch()) is None
    assert project.load(verdict=PINNED).outcomes == [("pinned", "shares_in_group")]


def test_after_a_driver_update_run_verifies_a_row_before_it_applies_it(project):
    project.run()
    updated = launch(device=NEW_DRIVER)
    done = project.run(workload(updated), answer=OTHER)
    assert done.jobs[0].stored == FAST and applied(project, updated) == OTHER
    assert [step.scope.driver for step in done.plan().all_steps()] == ["2"]
    assert project.run(workload(updated)).jobs == []


def test_a_given_id_outlives_an_edit_of_its_kernel_and_its_row_does_not(project):
    first, edited = (launch(text=text, config_id="mine") for text in (b"one", b"two"))
    project.run(workload(first))
    assert project.load(workload(edited)).outcomes == [("missing", "row_is_stale")]
    project.run(workload(edited), answer=OTHER)
    assert [row.configuration for row in project.store.book.rows[first.id]] == [OTHER]


@pytest.mark.parametrize(("sizes", "is_timed", "is_left"), [(2, True, True), (3, False, False), (4, False, True)])
def test_a_program_that_tunes_itself_is_left_to_it(project, sizes, is_timed, is_left):
    project.run(workload(launch(local=1)))
    probes = [workload(launch(local=1 << shift), is_timed=is_timed) for shift in range(sizes)]
    done = project.run(*probes, workload(launch(1 << 20)), answer=with_rule)
    assert [applied(project, each.launch) == each.launch.own_configuration for each in probes] == [is_left] * sizes
    assert applied(project, launch(1 << 20)) == FAST and bool(project.store.book.rules) != is_left
    assert (done.outcomes[0] == ("kept", "self_tuning")) == is_left


def test_retune_without_wrappers_drops_a_wrapped_row_and_run_alone_keeps_it(project):
    plain = {"verdict": GROUP_INDEXED, "selection": Selection(uses_wrappers=False)}
    project.run(answer=WRAPPED, verdict=GROUP_INDEXED)
    assert project.run(**plain).outcomes == [("skipped", "no_wrap")] and applied(project, launch()) == WRAPPED
    project.run(retune=True, **plain)
    assert (project.store.rows, project.store.book.wrappers) == ({}, {})


def test_retune_replaces_a_row_and_keeps_one_that_it_could_not_try(project):
    project.run()
    assert project.run(retune=True, answer=OTHER).outcomes == [("tuned", None)]
    assert project.run(retune=True, answer=failure(Code.NO_TIME)).outcomes == [("loaded", "not_retuned")]
    assert applied(project, launch()) == OTHER


@pytest.mark.parametrize(
    ("calls", "after_ns", "row", "code"),
    [(54, 500, WRAPPED, None), (53, 500, OTHER, "wrapper_does_not_pay"), (53, 1100, OTHER, None)],
)
def test_a_wrapper_must_repay_its_loading(project, calls, after_ns, row, code):
    result = result_with(launch(), Accepted(WRAPPED, Times(2000, after_ns), load_ns=26_900), OTHER)
    assert project.run(workload(calls=calls), answer=result).outcomes == [("tuned", code)]
    assert applied(project, launch()) == project.store.evidence[launch().id].row == row


def test_a_row_whose_later_calls_were_not_tried_is_taken_up_by_the_next_run(project):
    done = project.run([workload(has_news=True)], workload(inputs=failure(Code.NOT_TRIED), has_news=True))
    assert done.outcomes == [("tuned", "provisional")]
    assert len(project.run().jobs) == 1 and b"provisional" not in project.files()["cltune.evidence.json"]


def test_a_row_and_its_rule_go_if_a_later_call_cannot_be_verified(project):
    def answer(job):
        return failure(Code.OUT_OF_BOUNDS, ending=Ending.UNVERIFIABLE) if job.earlier else with_rule(job)

    assert project.run([workload()], workload(has_news=True), answer=answer).outcomes == [("skipped", "out_of_bounds")]
    assert applied(project, launch()) is None


@pytest.mark.parametrize(
    ("options", "code"), [({"budget_seconds": 0}, "over_budget"), ({"selection": Selection(only=("x",))}, "filtered")]
)
def test_what_an_option_leaves_out_is_reported(project, options, code):
    done = project.run(**options)
    assert (done.outcomes, done.jobs, project.store.rows) == ([("skipped", code)], [], {})


def test_a_pinned_build_of_a_kernel_is_not_missing_because_another_build_has_a_row(project):
    pinned = workload(launch(text=b"another tile"))
    project.run()
    project.run(pinned, verdict=PINNED)
    assert project.load(pinned).outcomes == [("pinned", "shares_in_group")]


def test_a_lasting_reason_is_not_looked_into_again_unless_the_analyser_has_changed(project):
    project.run(verdict=PINNED)
    assert project.run().outcomes == [("pinned", "shares_in_group")]
    store = project.store
    store.put_evidence(launch().id, msgspec.structs.replace(store.evidence[launch().id], analyser="clang-1"))
    store.save()
    assert project.run().outcomes == [("tuned", None)]


@pytest.mark.parametrize(
    "cause",
    [
        failure(Code.TRIAL_FAILED, "no cache", ending=Ending.BROKEN),
        failure(Code.UNREPEATABLE, ending=Ending.UNVERIFIABLE),
    ],
)
def test_check_fails_when_it_could_not_try_a_row(project, cause):
    project.run()
    assert assess("t", project.check(), RunOutcome()).status == 0
    for done in (project.check(answer=cause), project.check(workload(inputs=failure(Code.OVER_CAP)))):
        findings = assess("t", done, RunOutcome())
        assert findings.status == 1 and "was not checked" in findings.errors[0]


@pytest.mark.parametrize("has_false_events", [False, True])
def test_the_programs_calls_overrule_the_trials_of_check_unless_their_times_are_false(project, has_false_events):
    project.run()
    slow = Reason(Code.ROW_SLOWER, "64", "90%")
    result = TrialResult(
        launch(), reason=slow, checked=Checked(FAST, Problem.SLOWER, Times(1, 2), has_false_events=has_false_events)
    )
    done = project.check(workload(time=LaunchTime(1, (900,) * 20, (1,) * 20)), answer=result)
    assert done.results()[0].problem == ("slower" if has_false_events else None)


def test_a_launch_of_one_item_needs_no_trial(project):
    done = project.run(workload(launch(1, None)))
    assert (done.outcomes, done.jobs, list(project.store.rows.values())) == (
        [("kept", "one_item")],
        [],
        [Configuration()],
    )


@pytest.mark.parametrize(
    ("is_cpu", "row", "expected"), [(False, FAST, FAST), (True, FAST, None), (False, WRAPPED, None)]
)
def test_of_the_last_releases_rows_only_a_plain_one_on_a_gpu_applies_before_one_run(project, is_cpu, row, expected):
    made = launch(device=replace(GPU, is_cpu=is_cpu))
    project.run(workload(made), answer=row)
    rules = project.table.with_suffix(".rules.json")
    rules.write_text(rules.read_text().replace(ANALYSER, EARLIER_ANALYSER))
    assert applied(project, made) == expected
    assert len(project.run(workload(made), answer=row).jobs) == 1
    assert applied(project, made) == row


def test_after_a_driver_update_a_rule_is_learnt_again_and_stays(project):
    project.run(answer=with_rule)
    updated = workload(launch(device=NEW_DRIVER))
    project.run(updated, answer=with_rule)
    assert project.run(updated, answer=with_rule).jobs == []
    (clause,) = project.store.book.rules[family_of(launch())].clauses
    assert clause.scope.driver == NEW_DRIVER.driver


def test_a_failure_of_the_machine_is_no_verdict(project):
    project.run(answer=failure(Code.UNWRITABLE, ending=Ending.BROKEN))
    assert project.store.rows == {}
    assert project.run().outcomes == [("tuned", None)]


def test_calls_whose_strides_are_in_another_order_get_a_row_of_their_own(project):
    """The argument holds two strides of one byte each."""
    order = Condition(Lane(1, 0, 1), "<=", Lane(1, 1, 1))
    verdict = Verdict(roles=Roles(strides=(order,)))
    by_rows, by_columns = (replace(launch(), values={1: bytes([*strides, 0, 0])}) for strides in ([4, 64], [64, 4]))

    def answer(job):
        return FAST if job.launch.conditions == (order,) else OTHER

    project.run(workload(by_rows, numbers=(0x4004,)), verdict=verdict, answer=answer)
    assert applied(project, by_rows) == FAST
    assert applied(project, by_columns) is None
    project.run(workload(by_columns, numbers=(0x0440,)), verdict=verdict, answer=answer)
    assert applied(project, by_rows) == FAST
    assert applied(project, by_columns) == OTHER


@pytest.mark.parametrize(("contexts", "row"), [(1, WRAPPED), (3, OTHER)])
def test_a_wrapper_must_repay_a_load_in_each_context(project, contexts, row):
    wrapped = Accepted(WRAPPED, Times(2000, 500), load_ns=20_000, reload_ns=20_000)
    project.run(workload(contexts=contexts), answer=result_with(launch(), wrapped, OTHER))
    assert applied(project, launch()) == row


@pytest.mark.parametrize(("calls", "rows"), [(10, [OWN] * 3), (1000, [FAST, OTHER, Configuration.of((16,))])])
def test_each_size_must_repay_its_compile_where_the_driver_needs_one(project, calls, rows):
    def answer(job):
        size = {4096: 64, 8192: 32, 16384: 16}[job.launch.global_size[0]]
        return result_with(job.launch, Accepted(Configuration.of((size,)), Times(2000, 1000), compile_ns=100_000))

    launches = [launch(size) for size in (4096, 8192, 16384)]
    project.run(*(workload(each, calls) for each in launches), answer=answer)
    assert [applied(project, each) for each in launches] == rows
