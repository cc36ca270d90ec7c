"""The three-way merge, for writers that meet and for git's conflicts."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from cltune.errors import InputError
from cltune.formats.conflicts import resolve_conflicts
from cltune.formats.merge import merge
from cltune.formats.store import Store
from tests.support.sessions import FAST, WRAPPED, launch, workload
from tests.support.stores import PATTERNS, Repository, change, choices, id_of, learn, prune, sizes, tune

KERNELS = "abcdefghijkl"
NEIGHBOURS = [(tune, kernel, 2) for kernel in "aceg"]


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path)


def random_steps(generator, count):
    """Few wrappers serve many rows, so that one side often drops a wrapper that the other needs."""
    steps = []
    for step in generator.choices([tune, learn, prune], [3, 2, 2], k=count):
        kernel = generator.choice(KERNELS)
        choice = generator.randrange(2, 1000), generator.choice(["", "", "u", "v", "w"]), generator.choice(PATTERNS)
        steps.append((prune, kernel) if step is prune else (step, kernel, *choice))
    return steps


def expected_of(base, ours, theirs):
    merged = {}
    for key in ours | theirs:
        if ours.get(key) == base.get(key):
            merged[key] = theirs.get(key)
        elif theirs.get(key) == base.get(key):
            merged[key] = ours.get(key)
        else:
            merged[key] = ours.get(key) or theirs.get(key)
    return {key: choice for key, choice in merged.items() if choice}


def assert_holds(table, expected):
    """Also checks that the table, the rules file and the evidence agree with each other."""
    store = Store.whole(table)
    assert choices(store) == expected
    assert store.rows == {launch_id: rows[0].table_row for launch_id, rows in store.book.rows.items()}
    for launch_id, evidence in store.evidence.items():
        assert evidence.row == store.row(launch_id)


@pytest.mark.parametrize("seed", range(25))
def test_every_change_of_writers_that_meet_survives(tmp_path, seed):
    generator, table = random.Random(seed), tmp_path / "cltune.csv"
    change(table, *random_steps(generator, 30))
    writers = [Store.for_update(table) for _ in range(3)]
    expected = choices(writers[0])
    for writer in generator.choices(writers, k=4):
        base = choices(writer)
        for step, *arguments in random_steps(generator, 5):
            step(writer, *arguments)
        writer.save()
        expected = expected_of(base, choices(writer), expected)
        assert_holds(table, expected)


@pytest.mark.parametrize("command", ["merge", "rebase"])
@pytest.mark.parametrize("seed", range(8))
def test_every_change_of_two_branches_survives(repository, command, seed):
    generator = random.Random(f"{command} {seed}")
    table, count = repository.table, generator.choice([1, 3, 8])
    repository.commit(*random_steps(generator, 30))
    states = {"base": choices(Store.whole(table))}
    for branch in ("one", "other"):
        repository.git("switch", "-c", branch, "main")
        repository.commit(*random_steps(generator, count))
        states[branch] = choices(Store.whole(table))
    if repository.has_conflict_in(command, "one"):
        resolve_conflicts(table)
    head, incoming = ("other", "one") if command == "merge" else ("one", "other")
    assert_holds(table, expected_of(states["base"], states[head], states[incoming]))


def test_two_runs_that_tune_other_calls_of_one_launch_give_two_rows(project):
    def answer(job):
        project.run(workload(launch(pattern="m=0,.")), answer=WRAPPED)
        return FAST

    project.run(answer=answer)
    assert [row.configuration for row in project.store.book.rows[launch().id]] == [FAST, WRAPPED]


def test_a_writer_keeps_a_wrapper_that_another_has_dropped(tmp_path):
    table = tmp_path / "cltune.csv"
    change(table, (tune, "a", 8, "shared"))
    store = Store.for_update(table)
    change(table, (prune, "a"))
    store.put_rows(id_of("b"), store.book.rows[id_of("a")])
    store.save()
    assert sizes(table) == {"b": 8}


def test_a_reader_never_sees_half_of_a_save(tmp_path):
    table = tmp_path / "cltune.csv"
    change(table, (tune, "a", 2))

    def write(kernel):
        for size in range(2, 10):
            change(table, (tune, kernel, size, "wrapped" * (size % 2)))

    with ThreadPoolExecutor(2) as pool:
        writers = [pool.submit(write, kernel) for kernel in "ab"]
        for _ in range(50):
            store = Store.whole(table)
            assert {id_: store.row(id_) for id_ in store.rows} == {id_: e.row for id_, e in store.evidence.items()}
        for writer in writers:
            writer.result()
    assert sizes(table) == {"a": 9, "b": 9}


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_branches_that_each_tune_another_wrapped_kernel_keep_both(repository, style):
    repository.git("config", "merge.conflictStyle", style)
    repository.diverge([], [(tune, "a", 4, "one")], [(tune, "b", 8, "other")])
    assert repository.has_conflict_in("merge", "theirs")
    with pytest.raises(InputError, match="cltune resolve"):
        Store.whole(repository.table)
    merged, notes = resolve_conflicts(repository.table)
    assert sizes(repository.table) == {"a": 4, "b": 8}
    assert merged.evidence.keys() == merged.rows.keys()
    assert len(merged.binaries) == 2
    assert notes == []


@pytest.mark.parametrize("words", ["merge theirs", "merge --squash theirs", "rebase theirs", "cherry-pick theirs"])
def test_a_retune_a_prune_and_a_new_neighbour_all_survive(repository, words):
    repository.diverge(NEIGHBOURS, [(tune, "d", 4)], [(tune, "c", 16), (prune, "e")])
    assert repository.has_conflict_in(*words.split())
    resolve_conflicts(repository.table)
    assert sizes(repository.table) == {"a": 2, "c": 16, "d": 4, "g": 2}


def test_git_cannot_merge_away_a_wrapper_that_one_branch_drops_and_the_other_uses(repository):
    base = [(tune, "b", 8, "shared"), *NEIGHBOURS, (tune, "y", 2, "other"), (tune, "z", 2, "third")]
    repository.diverge(base, [(prune, "b")], [(tune, "f", 4, "shared")])
    assert repository.has_conflict_in("merge", "theirs")
    resolve_conflicts(repository.table)
    assert choices(Store.whole(repository.table))["row", "f", PATTERNS[0]] == (4, "shared")


def test_where_both_changed_a_row_head_wins_and_a_retune_beats_a_prune_each_with_a_note(repository):
    repository.diverge(NEIGHBOURS, [(tune, "a", 4), (prune, "g")], [(tune, "a", 8), (tune, "g", 8)])
    assert repository.has_conflict_in("merge", "theirs")
    _, notes = resolve_conflicts(repository.table)
    assert sizes(repository.table) == {"a": 4, "c": 2, "e": 2, "g": 8}
    assert sorted(notes) == [
        f"conflict: {id_of('a')}: kept 4x1x1, not 8x1x1 from the other side",
        f"conflict: {id_of('g')}: kept, since it was tuned again while HEAD dropped it",
    ]


def test_a_typed_row_does_not_pass_for_an_edit_of_another_tables_verified_one(tmp_path):
    (tmp_path / "typed.csv").write_text(f"{id_of('a')};512;1;1\n")
    change(tmp_path / "tuned.csv", (tune, "a", 8))
    merged, _ = merge([tmp_path / "typed.csv", tmp_path / "tuned.csv"])
    assert merged.row(id_of("a")).local == (512, 1, 1)
    assert merged.book.rows == {}


def test_lines_that_were_edited_or_deleted_by_hand_survive(repository):
    table = repository.table
    repository.diverge(NEIGHBOURS, [], [(tune, "b", 4), (tune, "a", 8, "", PATTERNS[1])])
    edited = table.read_text().replace(f"{id_of('a')};2", f"{id_of('a')};32").replace(f"{id_of('c')};2;1;1\n", "")
    table.write_text(edited)
    repository.commit()
    assert repository.has_conflict_in("merge", "theirs")
    resolve_conflicts(table)
    assert sizes(table) == {"a": 32, "b": 4, "e": 2, "g": 2}
    assert len(Store.whole(table).book.rows[id_of("a")]) == 2


def test_a_file_that_git_ignores_stays_and_crlf_is_no_obstacle(repository):
    (repository.table.parent / ".gitignore").write_text("*.binaries\n")
    repository.git("config", "core.autocrlf", "true")
    repository.diverge(NEIGHBOURS, [(tune, "h", 4)], [(tune, "i", 8)])
    assert repository.has_conflict_in("merge", "theirs")
    merged, _ = resolve_conflicts(repository.table)
    assert len(merged.rows) == 6
    assert len(merged.binaries) == 6


def test_resolving_again_keeps_what_was_tuned_meanwhile(repository):
    repository.diverge(NEIGHBOURS, [(tune, "h", 4)], [(tune, "i", 8)])
    assert repository.has_conflict_in("merge", "theirs")
    resolve_conflicts(repository.table)
    change(repository.table, (tune, "j", 16))
    resolve_conflicts(repository.table)
    assert list(sizes(repository.table)) == list("aceghij")


def test_branches_that_have_each_merged_the_other_are_resolved(repository):
    table = repository.table
    repository.diverge(NEIGHBOURS, [(tune, "h", 4)], [(tune, "i", 8)])
    repository.git("tag", "earlier")
    for branch, other, step in (("main", "theirs", (tune, "j", 4)), ("theirs", "earlier", (prune, "g"))):
        repository.git("switch", branch)
        assert repository.has_conflict_in("merge", other)
        resolve_conflicts(table)
        repository.commit()
        repository.commit(step, (tune, "k", 2, branch))
    assert repository.has_conflict_in("merge", "main")
    resolve_conflicts(table)
    assert list(sizes(table)) == list("acehijk")


def test_markers_that_were_added_get_a_remedy_that_works(repository):
    repository.diverge(NEIGHBOURS, [(tune, "h", 4)], [(tune, "i", 8)])
    assert repository.has_conflict_in("merge", "theirs")
    repository.git("add", "cltune.csv")
    with pytest.raises(InputError, match="git checkout --merge"):
        resolve_conflicts(repository.table)
    repository.git("checkout", "--merge", "cltune.csv")
    resolve_conflicts(repository.table)
    assert list(sizes(repository.table)) == list("aceghi")


def test_markers_outside_a_repository_are_refused_however_many_are_unclosed(tmp_path):
    table, text = tmp_path / "cltune.csv", "<<<<<<< HEAD\n" * 20_000
    table.write_text(text)
    with pytest.raises(InputError, match="has the markers of a merge conflict, and git says"):
        resolve_conflicts(table)
    assert table.read_text() == text
