"""The edits that `cltune advise` reads from the evidence."""

from cltune.formats.evidence import Evidence, Found
from cltune.model.specialisation import Tolerance
from cltune.report.advice import advice_of, edits_of


def launch(kernel="k", size=(1000, 1000), **more):
    return Evidence(kernel, kernel, size, "tuned", 10, **{"local": (8, 4), "before_ns": 900, "after_ns": 300} | more)


def test_a_plain_row_is_a_local_size_and_the_costliest_launch_comes_first():
    kept = launch("kept", own_local=(8, 4), after_ns=900)
    first, second = advice_of([launch("cheap", program_ns=5), kept, launch("costly")])
    assert (first.kernel, second.kernel, first.edits[0].speedup) == ("costly", "cheap", 3)
    assert first.edits[0].steps == ["Pass the local size 8x4."]


def test_padding_tests_the_axes_that_grew_and_a_split_that_is_faster_gives_its_parts():
    padded, split = edits_of(launch(local=(64, 4), split=True, found=[Found((64, 4), 900, 400, wrapper="w")]))
    assert (padded.global_size, padded.bounds_test) == ((1024, 1000), "if (get_global_id(0) >= 1000) return;")
    assert (
        split.steps[1]
        == "Then enqueue it with the global offset 960x0, the global size 40x1000 and the local size 40x4."
    )


def test_each_larger_edit_must_gain_more_and_one_that_did_not_repay_its_wrapper_is_listed():
    found = [
        Found((8, 4), 900, 100, False, "c", (1, 4, 1), 1, 0, ["a"], {"n": 5}),
        Found((8, 4), 900, 200, False, "b", restrict=["a"]),
        Found((8, 4), 900, 199, False, "d", restrict=["a"], constants={"n": 5}), Found((8, 4), 900, 300),
    ]  # fmt: skip
    plain, distinct, whole = edits_of(launch(found=found, reads=["range"]))
    assert [edit.speedup for edit in (plain, distinct, whole)] == [3, 4.5, 9] and len(plain.steps) == 1
    assert "right only if no call" in distinct.steps[-1] and "1000 for get_global_size(0)" in distinct.steps[1]
    assert (whole.global_size, whole.bounds_test) == ((1000, 252), "if (id >= 1000) return;")


def test_a_point_is_its_macros_and_its_sizes():
    point = Found((64,), 9, 3, wrapper="w", params={"T": 64}, global_size=(256,), local_bytes={"part": 256})
    point.tolerance = Tolerance(1e-5)
    (edit,) = edits_of(launch(size=(1024,), wrapper="w", found=[point]))
    assert all(text in " ".join(edit.steps) for text in ("T=64", "global size 256", "part 256 bytes", "rtol=1e-05"))
