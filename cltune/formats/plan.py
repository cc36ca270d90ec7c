"""A plan as a file, which is how it reaches the hook and the layer. docs/development.md describes the lines."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from cltune.model.configuration import Configuration
from cltune.model.guards import Fact, Guard
from cltune.model.plan import Plan, Step
from cltune.model.selection import Selection

_HEADER = "cltune plan 1"


def render_plan(plan: Plan, table_hash: str | None = None) -> bytes:
    """With `table_hash`, the layer uses the plan only while the table's SHA-256 is still that."""
    lines = [_HEADER, *([f"table\t{table_hash}"] if table_hash else [])]
    # No kernel's name holds a control character, so a glob with one matches nothing, whichever one it is.
    for word, globs in (("only", plan.selection.only), ("skip", plan.selection.skip)):
        lines += [f"{word}\t{''.join(c if c.isprintable() else ' ' for c in glob)}" for glob in globs]
    if plan.record_bytes is not None:
        lines.append(f"record\t{plan.record_bytes}")
    lines += [f"keep\t{launch_id}" for launch_id in plan.keep if launch_id.isprintable()]
    lines += [f"step\t{launch_id}\t{_render_step(step)}" for launch_id, step in plan.steps.items()]
    return "".join(f"{line}\n" for line in lines).encode()


@lru_cache(maxsize=4096)
def _render_step(step: Step) -> str:
    local, wbsm, split = step.configuration
    guards = ",".join(f"{fact}>={least}" for fact, least in step.guards)
    return "\t".join(map(str, (*local, wbsm, int(split), guards)))


def parse_plan(data: bytes) -> Plan:
    """Takes only what `render_plan` of this release wrote."""
    values: dict[str, list[str]] = {word: [] for word in ("table", "only", "skip", "record", "keep", "step")}
    for line in data.decode().split("\n")[1:-1]:
        word, _, rest = line.partition("\t")
        values[word].append(rest)
    return Plan(
        steps=_Steps({line.partition("\t")[0]: line for line in values["step"]}),
        selection=Selection(tuple(values["only"]), tuple(values["skip"])),
        record_bytes=int(values["record"][0]) if values["record"] else None,
        keep=frozenset(values["keep"]),
    )


class _Steps(Mapping[str, Step]):
    """Parses a step when it is asked for, since a program uses few of a large table's rows."""

    def __init__(self, lines: dict[str, str]) -> None:
        self._lines = lines

    def __getitem__(self, launch_id: str) -> Step:
        _, *numbers, guards = self._lines[launch_id].split("\t")
        *local, wbsm, split = map(int, numbers)
        pairs = (guard.split(">=") for guard in guards.split(",") if guard)
        return Step(Configuration(tuple(local), wbsm, bool(split)), tuple(Guard(Fact(f), int(n)) for f, n in pairs))

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)
