"""The HTML report: one file, which needs no network. Its lists travel as data, and the browser draws them."""

from importlib.resources import files
from itertools import islice
from pathlib import Path

import jinja2

from cltune.formats.store import Store
from cltune.report import phrases
from cltune.report.advice import advice_of
from cltune.report.entries import ListedLaunch, device_names, entries_of, totals_of
from cltune.report.heat_maps import heat_maps
from cltune.report.page_rules import has_rule, listed_rules
from cltune.report.parameter_plots import parameter_plots
from cltune.report.phrases import printable

# By choice: a launch's heat maps take five to twenty times the bytes of its line, and this keeps them to megabytes.
MOST_HEAT_MAPS = 2_000
_SCRIPTS = ("text.js", "heat_maps.js", "listing.js", "page.js")


def render_page(table: Path) -> str:
    store = Store.whole(table)
    evidence = store.evidence
    rows = {launch_id: store.book.completed(launch_id, row) for launch_id, row in store.rows.items()}
    names = device_names([*rows, *evidence], evidence.values())
    entries = entries_of(rows, evidence, names)
    totals = totals_of(entries, evidence)
    rules = listed_rules(store, names)
    known_by_index = {index: evidence[launch_id] for index, launch_id in enumerate(entries) if launch_id in evidence}
    tried = (pair for pair in known_by_index.items() if pair[1].candidates and pair[1].row == rows.get(pair[1].id))
    maps = {
        index: {"maps": heat_maps(known), "params": parameter_plots(known)}
        for index, known in islice(tried, MOST_HEAT_MAPS)
    }
    edits = {each.id: each.edits for each in advice_of(store)}
    advice = {
        index: [(edit.gain, edit.steps, bool(edit.kernel)) for edit in edits[launch_id]]
        for index, launch_id in enumerate(entries)
        if launch_id in edits
    }
    params_to_try = {
        index: "\n".join(map(printable, known.params_to_try.split("\n")))
        for index, known in known_by_index.items()
        if known.params_to_try
    }
    kinds = {name: printable(kind or "") for kind, name in names.items()}

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"duration": phrases.duration, "factor": phrases.factor, "counted": phrases.counted}
    environment.filters["percent"] = phrases.percent
    return environment.from_string(_resource("page.jinja")).render(
        name=printable(table.name),
        holdings=phrases.holdings(len(rows), len(rules)),
        totals=totals,
        rules=rules,
        kinds=kinds,
        data={
            "fields": ListedLaunch._fields,
            "launches": list(entries.values()),
            "rules": rules,
            "withRule": [index for index, launch_id in enumerate(entries) if has_rule(launch_id, store)],
            "paramsToTry": params_to_try,
            "kinds": list(kinds.items()),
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
