"""What the terminal shows of a session's launches."""

import msgspec

from cltune.cli.screen import Screen
from cltune.cli.views import show_applied, show_launches, show_profile
from cltune.model.reason import Code, Reason
from cltune.model.selection import Selection
from cltune.model.verdict import Verdict
from cltune.report import phrases
from cltune.report.profile import Totals, first_lines
from tests.support.sessions import GROUP_INDEXED, OTHER, launch, workload

HIDDEN = Verdict.pinned(Reason(Code.NO_SOURCE))
TWO_KERNELS = workload(launch(kernel="first")), workload(launch(kernel="second"))


def shown(capsys, show, session):
    show(Screen(), session.results())
    return capsys.readouterr().out


def test_a_long_reason_that_launches_share_is_said_once(project, capsys):
    text = shown(capsys, show_launches, project.run(*TWO_KERNELS, verdict=HIDDEN))
    assert text.count("pinned: see [1]") == 2
    assert text.count("clear that cache") == 1


def test_only_shows_just_what_was_asked_for(project, capsys):
    text = shown(capsys, show_launches, project.run(*TWO_KERNELS, selection=Selection(only=("first",))))
    assert "second" not in text
    assert "Total: 1 launch" in text


def test_load_says_one_line_unless_a_launch_needs_attention(project, capsys):
    project.run(TWO_KERNELS[0])
    assert len(shown(capsys, show_applied, project.load(TWO_KERNELS[0])).splitlines()) == 1
    text = shown(capsys, show_applied, project.load(*TWO_KERNELS))
    assert "second" in text
    assert "first" not in text


def test_load_accounts_for_a_missing_launch_that_it_does_not_list(project, capsys):
    project.run(TWO_KERNELS[0])
    (result,) = project.load(TWO_KERNELS[1]).results()
    show_applied(Screen(), [msgspec.structs.replace(result, reason_code=Code.RULE_STANDS_ASIDE)])
    (line,) = capsys.readouterr().out.splitlines()
    assert "(1 missing)" in line
    assert line.endswith("A rule expects no gain at 1 of the missing.")


def test_other_calls_with_one_outcome_are_named_once(project):
    (result,) = project.run().results()
    other = msgspec.structs.replace(result, local=OTHER.local[:1], calls=15)
    assert (
        phrases.outcome(msgspec.structs.replace(result, other_calls=[other] * 2))
        == "tuned: 64; 30 other calls tuned: 32"
    )


def test_a_profile_does_not_say_that_hidden_kernels_gain_little(project):
    results = project.run(verdict=HIDDEN).results()
    kernel_ns = results[0].program_ns
    lines = first_lines(Totals(2 * kernel_ns, kernel_ns, 0, 0, 0, 0), results, None)
    assert lines[-1] == "It cannot tell of another 100%, whose source it has not seen."


def test_a_profile_does_not_promise_what_only_a_wrapper_could_tune(project, capsys):
    results = project.profile(verdict=GROUP_INDEXED).results()
    kernel_ns = results[0].program_ns
    totals = Totals(2 * kernel_ns, kernel_ns, 0, 0, kernel_ns, 0)
    show_profile(Screen(), first_lines(totals, results, None), results, None)
    text = capsys.readouterr().out
    assert "That includes 100% in kernels that depend on their groups" in text
    assert "may be pinned: it uses get_local_id" in text
    assert "can be tuned" not in text
