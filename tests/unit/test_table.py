"""The table format, and saving to it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cltune.errors import InputError
from cltune.formats.store import Store
from cltune.formats.table import MAX_BYTES, fitting_form, parse_table, read_table, render_table
from cltune.model.configuration import Configuration
from tests.support.sessions import put_row

CLEAN = {"a_8": Configuration((1, 2, 3)), "b": Configuration((64, 1, 1), split=True)}
AS_SAVED = {
    "crlf and a byte-order mark": "\ufefflws\r\na_8;1;2;3\r\nb;64;1;1;split\r\n",
    "blanks and comments": "# tuned\n\nlws\n\na_8;1;2;3 # fast\n  # b\nb;64;1;1;split\n\n",
    "spaces and trailing marks": "LWS;;;\n a_8 ; 1 ; 2 ; 3 ;\nb;64;1;1; SPLIT;\n",
    "a title and column names": "Tuning of 2026-12-01\nkernel_id;lws[0];lws[1];lws[2]\na_8;1;2;3\nb;64;1;1;split",
    "an empty first column and decimals": "lws\nMy table;;;\n;a_8;1.0;2.00;3\n;b;64;1;1;split\n",
    "commas": 'lws,,,,\n"a_8",1,2,3,\nb,64,1,1,split\n,,,,\n',
    "tabs": "id\tx\ty\tz\na_8\t1\t2\t3\nb\t64\t1\t1\tsplit\n",
    "whole rows in one cell": '"lws"\n"a_8;1;2;3"\n"b;64;1;1;split"\n',
}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "t.csv")


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    assert read(tmp_path, AS_SAVED[form]).rows == CLEAN


@pytest.mark.parametrize(
    "row",
    [
        "a;1;2",
        "a;x;1;1",
        "a;2.9;1;1",
        "a;-1;1;1",
        ";1;1;1",
        "a;99999999999;1;1",
        "a 1 2 3",
        "a;1 024;1;1",
        "a;1.000;1;1",
    ],
)
@pytest.mark.parametrize("first", ["lws", ""])
def test_a_wrong_row_names_its_line(tmp_path, first, row):
    with pytest.raises(InputError, match=r"t.csv:2: .*, expected 'kernel_id;lws\[0\];lws\[1\];lws\[2\]'"):
        read(tmp_path, f"{first}\n{row}\nb;1;1;1\n")


@pytest.mark.parametrize("flag", ["split.", "spilt", "Splits", "no split"])
def test_a_slip_in_the_flag_is_named(tmp_path, flag):
    with pytest.raises(InputError, match=f"t.csv:2: '{flag.lower()}' is not a flag"):
        read(tmp_path, f"lws\na;64;1;1;{flag}\n")


def test_other_extra_values_are_ignored_as_arms_loader_ignores_them(tmp_path):
    assert read(tmp_path, "lws\na;64;1;1;7;fast\n").rows == {"a": Configuration((64, 1, 1))}


@pytest.mark.parametrize("before", ["", "lws\n", "lws\nb;1;1;1\n"])
def test_a_merge_conflict_is_named(tmp_path, before):
    with pytest.raises(InputError, match=f"t.csv:{before.count(chr(10)) + 1}: has the marker of a merge conflict"):
        read(tmp_path, f"{before}<<<<<<< HEAD\na;1;1;1\n=======\na;2;1;1\n>>>>>>> theirs\n")


@pytest.mark.parametrize(
    "launch_id", ["k" * 1001, "a;b", "#a", "a\udcff"], ids=["long", "semicolon", "comment", "not text"]
)
def test_an_id_that_would_not_read_back_is_never_written(launch_id):
    with pytest.raises(InputError, match="id"):
        render_table({launch_id: Configuration()}, "acl")


def test_utf16_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="save the file as UTF-8"):
        read(tmp_path, "lws\n", "utf-16")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "t.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 64 MiB"):
        read_table(tmp_path / "t.csv")


ids = st.from_regex(r"[^\x00-\x20\x7f;#\"\s\ufeff]([^\x00-\x1f\x7f;]{0,20}[^\x00-\x20\x7f;\s])?", fullmatch=True)
fields = st.tuples(st.tuples(*[st.integers(0, 2**31 - 1)] * 3), st.sampled_from([0, 0, 0, -31, 2]), st.booleans())
rows = fields.map(lambda values: Configuration(*values))


@given(
    st.dictionaries(ids | st.sampled_from(["lws", "wbsm", "id", "a,b"]), rows, max_size=5),
    st.sampled_from(["acl", "acl-wbsm", "acl-legacy"]),
)
def test_a_table_round_trips(table, form):
    assert parse_table(render_table(table, fitting_form(table, form)).decode(), "t").rows == table


@given(st.text('ab1-;,\t\n\r "#\0', max_size=40))
def test_any_text_is_read_or_refused_with_its_line(text):
    try:
        parsed = parse_table(text, "t").rows
    except InputError as error:
        assert str(error).split(":")[1].isdigit()
    else:
        assert parse_table(render_table(parsed, "acl").decode(), "t").rows == parsed


def test_arms_loader_would_lose_no_row_of_a_legacy_file():
    assert render_table({"a_lws": Configuration(), "b": Configuration()}, "acl-legacy").startswith(b"b;")


def test_arms_cases(shared, tmp_path):
    misread = {"non_numeric", "numeric_prefix", "negative", "empty_id", "two_values", "wbsm_missing_column"}
    lost_by_arm = {
        "blank_line": 2,
        "second_header": 2,
        "first_id_has_lws": 2,
        "first_id_has_wbsm": 2,
        "upper_header": 1,
        "comment_line": 1,
    }
    for case in json.loads((shared / "data/acl-table-cases.json").read_text())["cases"]:
        if case["name"] in misread:
            with pytest.raises(InputError, match=r"t\.csv:2: "):
                read(tmp_path, case["text"])
            continue
        found = read(tmp_path, case["text"]).rows
        arms = {id_.strip(): Configuration.of(row["lws"], row["wbsm"]) for id_, row in case["table_after"].items()}
        assert arms.items() <= found.items() and len(found) == lost_by_arm.get(case["name"], len(arms)), case["name"]


def test_a_store_saves_only_its_own_changes(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("old;1;1;1\nkept;1;1;1\n")
    stores = [Store.for_update(path) for _ in range(4)]

    def add(number):
        for row in range(20):
            put_row(stores[number], f"k{number}_{row}", Configuration(), None)
            stores[number].save()

    stores[0].drop("old")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(4)))
    assert len(read_table(path).rows) == 81 and "old" not in read_table(path).rows
