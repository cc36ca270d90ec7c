"""The HTML report: one file, which needs no network."""

import math
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from cltune.formats import phrases
from cltune.formats.choice import Choice, size_text
from cltune.formats.evidence import read_evidence
from cltune.formats.ids import target_of
from cltune.formats.result import Result, kernel_time
from cltune.formats.table import read_table


def render_page(table: Path) -> str:
    rows, evidence = read_table(table).rows, read_evidence(table)
    # Evidence for some other size than the row's says nothing about the row.
    timed = [result for result in evidence.values() if result.has_row and rows.get(result.id) == result.choice]
    timed.sort(key=lambda result: -result.saved_ns)
    left_alone = [result for result in evidence.values() if not result.has_row and result.id not in rows]
    explained = {result.id for result in timed}
    before, after = kernel_time(timed)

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
        unexplained={launch_id: row.label() for launch_id, row in rows.items() if launch_id not in explained},
        devices=sorted({(result.device, result.driver) for result in timed + left_alone}),
        before=before,
        after=after,
        payback=calls_to_pay_back,
        maps=[_heat_map(result) for result in timed],
        **parts,
    )


def calls_to_pay_back(result: Result) -> int | None:
    gain = (result.before_ns or 0) - (result.after_ns or 0)
    return math.ceil(result.tuning_ns / gain) if gain > 0 else None


def _heat_map(result: Result) -> dict[str, Any]:
    """A cell is x, y, z, then nanoseconds or a failure, then whether it is split."""
    cells = [
        [*timing.choice.local, timing.failure or timing.ns, int(timing.split)]
        for timing in result.candidates
        if timing.wbsm == (result.wbsm if timing.local == result.local else 0)
    ]
    return {"own": Choice.of(result.own_local).local, "winner": result.choice.local, "cells": cells}
