"""A plan as a file, which is how it reaches the hook and the layer. docs/development.md describes the lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from cltune.model.configuration import Configuration
from cltune.model.guards import Guard
from cltune.model.plan import Plan, Step, Steps
from cltune.model.selection import Selection

_HEADER = "cltune plan 1"


def render_plan(plan: Plan, table_hash: str | None = None) -> bytes:
    """With `table_hash`, the layer uses the plan only while the table's SHA-256 is still that."""
    lines = [_HEADER, *([f"table\t{table_hash}"] if table_hash else [])]
    # No kernel's name holds a control character, so a glob with one matches nothing, whichever one it is.
    for word, globs in (("only", plan.selection.only), ("skip", plan.selection.skip)):
        lines += [f"{word}\t{_one_field(glob)}" for glob in globs]
    switches = {"record": plan.records, "time": plan.is_timing, "alternate": plan.alternates}
    lines += [f"{word}\t1" for word, is_on in switches.items() if is_on]
    if plan.wrapper_folder:
        lines.append(f"wrappers\t{plan.wrapper_folder}")
    lines += [f"follow\t{_one_field(kernel)}" for kernel in sorted(plan.wrapped_kernels)]
    lines += [f"reserved\t{target}" for target in plan.reserved_targets]
    lines += [f"keep\t{_one_field(launch_id)}" for launch_id in plan.keep]
    lines += [f"refuse\t{launch_id}\t{_one_field(sentence)}" for launch_id, sentence in plan.refusals.items()]
    lines += [f"step\t{launch_id}\t{_render_step(step)}" for launch_id, step in plan.steps.items()]
    for word, families in (("rule", plan.rules), ("template", plan.templates)):
        lines += [f"{word}\t{family}\t{_render_step(step)}" for family, steps in families.items() for step in steps]
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def _one_field(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=4096)
def _render_step(step: Step) -> str:
    local, wbsm, split, *wrapping = step.configuration
    fields = *local, wbsm, int(split), ",".join(map(str, step.guards)), *(wrapping if wrapping[0] else ())
    return "\t".join(map(str, fields))


def _parse_step(fields: str, is_of_rule: bool) -> Step:
    x, y, z, wbsm, split, guards, *wrapping = fields.split("\t")
    configuration = Configuration((int(x), int(y), int(z)), int(wbsm), split == "1")
    if wrapping:
        configuration = configuration._replace(wrapper=wrapping[0], coarsening=int(wrapping[1]), axis=int(wrapping[2]))
    return Step(configuration, tuple(Guard.parse(guard) for guard in guards.split(",") if guard), is_of_rule)


def parse_plan(data: bytes) -> Plan:
    """Takes only what `render_plan` of this release wrote."""
    values: dict[str, list[str]] = defaultdict(list)
    for line in data.decode(errors="surrogateescape").split("\n")[1:-1]:
        word, _, rest = line.partition("\t")
        values[word].append(rest)

    def pairs(word: str) -> list[tuple[str, str]]:
        return [line.partition("\t")[::2] for line in values[word]]

    def by_family(word: str) -> dict[str, Steps]:
        families: dict[str, Steps] = {}
        for family, fields in pairs(word):
            families[family] = (*families.get(family, ()), _parse_step(fields, is_of_rule=True))
        return families

    return Plan(
        steps=_Steps(dict(pairs("step"))),
        selection=Selection(tuple(values["only"]), tuple(values["skip"])),
        records=bool(values["record"]),
        keep=frozenset(values["keep"]),
        refusals=dict(pairs("refuse")),
        rules=by_family("rule"),
        templates=by_family("template"),
        wrapper_folder="".join(values["wrappers"]),
        wrapped_kernels=frozenset(values["follow"]),
        is_timing=bool(values["time"]),
        alternates=bool(values["alternate"]),
        reserved_targets=frozenset(values["reserved"]),
    )


class _Steps(Mapping[str, Step]):
    """Parses a step when it is asked for, since a program uses few of a large table's rows."""

    def __init__(self, lines: dict[str, str]) -> None:
        self._lines = lines

    def __getitem__(self, launch_id: str) -> Step:
        return _parse_step(self._lines[launch_id], is_of_rule=False)

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)
