"""The HTML report: one file, which needs no network. Its lists travel as data, and the browser draws them."""

from collections.abc import Mapping
from importlib.resources import files
from itertools import islice
from pathlib import Path

import jinja2

from cltune.formats.store import Store
from cltune.model.ids import target_of
from cltune.model.rule import Rule
from cltune.report import phrases
from cltune.report.advice import edits_of
from cltune.report.entries import ListedLaunch, device_names, entries_of, totals_of
from cltune.report.heat_maps import by_parameter, heat_maps
from cltune.report.phrases import printable

# By choice: a launch's heat maps take five to twenty times the bytes of its line, and this keeps them to megabytes.
MOST_HEAT_MAPS = 2_000
_SCRIPTS = ("text.js", "heat_maps.js", "listing.js", "page.js")


def render_page(table: Path) -> str:
    evidence = (store := Store.whole(table)).evidence
    rows = {launch_id: store.book.completed(launch_id, row) for launch_id, row in store.rows.items()}
    names = device_names(evidence.values())
    entries = entries_of(rows, evidence, names)
    totals = totals_of(entries, evidence)
    rules = [_rule_line(family, rule, names) for family, rule in store.book.working_rules().items()]
    tried = (
        (index, known)
        for index, launch_id in enumerate(entries)
        if (known := evidence.get(launch_id)) and known.candidates and known.row == rows.get(launch_id)
    )
    maps = {
        index: {"maps": heat_maps(known), "params": by_parameter(known)}
        for index, known in islice(tried, MOST_HEAT_MAPS)
    }
    ruled = {(rule.kernel, family.rpartition("_")[2]) for family, rule in store.book.working_rules().items()}
    advice = {
        index: [(edit.speedup, edit.steps) for edit in edits]
        for index, launch_id in enumerate(entries)
        if (known := evidence.get(launch_id)) and (edits := edits_of(known))
    }

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"duration": phrases.duration, "factor": phrases.factor, "counted": phrases.counted}
    environment.filters["percent"] = _percent
    return environment.from_string(_resource("page.jinja")).render(
        name=printable(table.name),
        holdings=phrases.holdings(len(rows), len(rules)),
        totals=totals,
        rules=rules,
        data={
            "fields": ListedLaunch._fields,
            "launches": list(entries.values()),
            "rules": rules,
            "withRule": [n for n, (id_, each) in enumerate(entries.items()) if (each.kernel, target_of(id_)) in ruled],
            "noRule": phrases.NO_RULE,
            "deviceTimes": [(each.device, each.time) for each in totals],
            "firstWithoutMaps": next(tried, (len(entries),))[0],
        },
        maps=maps,
        edits=advice,
        css=_resource("page.css"),
        js="".join(map(_resource, _SCRIPTS)),
    )


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.{0 if share >= 0.0995 or not share else 1}%}"


def _rule_line(family: str, rule: Rule, names: Mapping[str | None, str]) -> dict[str, object]:
    """A rule serves a device target with any number of compute units, so it may have several devices' names."""
    target = family.rpartition("_")[2]
    devices = [name for kind, name in names.items() if kind and kind.rpartition("_")[0] == target]
    return {
        "id": printable(family),
        "kernel": printable(rule.kernel) + (" (at any defined size)" if rule.is_template else ""),
        "size": rule.learnt_at,
        "devices": sorted(devices) or [printable(target)],
        "clauses": phrases.rule_lines(rule),
    }
