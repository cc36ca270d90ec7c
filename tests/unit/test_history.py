"""Which calls of a launch are recorded, what each snapshot stands for, and the judging of a row in the program."""

import random

from cltune.formats.capture import Argument, RecordedProgram, Snapshot
from cltune.model.reuse import copies_to_be_cold
from cltune.search.in_program import judge
from cltune.spool.offers import Call
from cltune.targets.history import History


def shares(signatures, size=1):
    """The share of the calls that each recorded signature stands for, and the number of offers."""
    history, due, offers = History(None, False), 1, 0
    for number, signature in enumerate(signatures, 1):
        if number == due:
            if history.see(Call(number, str(signature), size, 0)):
                history.add(Snapshot([Argument("local", size=signature)], []), RecordedProgram())
            due, offers = due + history.calls_until_next_offer(), offers + 1
    snapshots = history.inputs(None, len(signatures)).snapshots
    return {each.arguments[0].size: each.calls / len(signatures) for each in snapshots}, offers


def test_snapshots_stand_for_the_calls_that_are_like_them():
    found, offers = shares([0] * 1_000_000)
    assert found == {0: 1} and offers < 250
    assert shares([0] + [1] * 100)[0][1] > 0.98
    assert all(0.1 < share < 0.6 for share in shares([0, 1, 2] * 100)[0].values())


def test_the_usual_call_is_found_after_many_odd_ones_and_ever_new_calls_get_few_snapshots():
    for size in (1, 1 << 30):
        assert shares([*range(1, 20), *[0] * 2000], size)[0][0] > 0.9
    assert [len(shares(range(10_000), size)[0]) for size in (1, 1 << 30)] == [8, 5]


def test_only_data_that_a_cache_could_hold_and_the_program_meets_cold_is_kept_cold():
    cases = (1 << 20, 0), (1 << 10, 1 << 16), (1 << 20, 9 << 20), (1 << 20, 1 << 40), (1 << 29, 1 << 40)
    assert [copies_to_be_cold(*case) for case in cases] == [1, 1, 10, 256, 1]


def test_noise_does_not_make_a_row_slower_and_a_real_loss_does():
    noise = random.Random(1)

    def calls(ns, count=40):
        return [round(ns * noise.lognormvariate(0, 0.15) * (20 if noise.random() < 0.04 else 1)) for _ in range(count)]

    def found_slower(ns):
        return sum(bool((found := judge(calls(1000), calls(ns), 0.05)) and found.is_slower) for _ in range(100))

    assert (found_slower(1000), judge(calls(1000, 5), calls(9000, 5), 0.05)) == (0, None)
    assert found_slower(1500) >= 80
