"""The HTML report: one file, which needs no network."""

import math
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from cltune.formats.evidence import Evidence, read_evidence
from cltune.formats.rules import SUFFIX
from cltune.formats.store import Store
from cltune.model.configuration import UNKNOWN_WRAPPER, Configuration, Size, size_text
from cltune.model.ids import target_of
from cltune.report import phrases


def render_page(table: Path) -> str:
    store, evidence = Store.for_reading(table), read_evidence(table)
    rows = {launch_id: store.book.completed(launch_id, row) for launch_id, row in store.rows.items()}
    # Evidence for some other size than the row's says nothing about the row.
    timed = [result for result in evidence.values() if result.row and rows.get(result.id) == result.row]
    timed.sort(key=lambda result: -saved_ns(result))
    left_alone = [result for result in evidence.values() if result.row is None and result.id not in rows]
    explained = {result.id for result in timed}
    before, after = phrases.kernel_time(timed)

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "duration": phrases.duration,
        "factor": phrases.factor,
        "size": size_text,
        "target": target_of,
    }
    parts = {part: files(__package__).joinpath(f"page.{part}").read_text("utf-8") for part in ("jinja", "css", "js")}
    return environment.from_string(parts.pop("jinja")).render(
        name=table.name,
        timed=timed,
        left_alone=left_alone,
        unexplained={launch_id: _row_text(row) for launch_id, row in rows.items() if launch_id not in explained},
        rules=store.book.working_rules(),
        clause_text=phrases.clause_text,
        devices=sorted({(result.device, result.driver) for result in timed + left_alone}),
        before=before,
        after=after,
        saved_ns=saved_ns,
        payback=calls_to_pay_back,
        maps=[_heat_map(result) for result in timed],
        **parts,
    )


def _row_text(row: Configuration) -> str:
    return row.label() + (f", but its wrapper is not in the file *{SUFFIX}" if row.wrapper == UNKNOWN_WRAPPER else "")


def saved_ns(result: Evidence) -> int:
    """Over all its calls."""
    return (result.before_ns - result.after_ns) * result.calls if result.before_ns and result.after_ns else 0


def calls_to_pay_back(result: Evidence) -> int | None:
    gain = (result.before_ns or 0) - (result.after_ns or 0)
    return math.ceil(result.tuning_ns / gain) if gain > 0 else None


def _heat_map(result: Evidence) -> dict[str, Any]:
    """A cell is x, y, z, then nanoseconds or a failure, then whether it is split. A wrapped row shows its wrapper's."""

    def wrapper_shown_at(local: Size | None) -> str:
        return "" if local == result.own_local != result.local else result.wrapper or ""

    cells = [
        [*timing.candidate.configuration.local, timing.failure or timing.ns, int(timing.split)]
        for timing in result.candidates
        if timing.wbsm == (result.wbsm if timing.local == result.local else 0)
        and timing.wrapper == wrapper_shown_at(timing.local)
    ]
    return {
        "own": Configuration.of(result.own_local).local,
        "winner": Configuration.of(result.local).local,
        "cells": cells,
    }
