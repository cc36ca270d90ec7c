"""Turns a wrapper into a kernel that a program can enqueue itself, with the parameters of its own kernel.

The wrapper's last parameter becomes a variable, which holds one global size and the offset of the call.
"""

import re
from collections import Counter
from collections.abc import Sequence

from cltune.analysis.compiler import Compiler
from cltune.analysis.flat import FlatKernel
from cltune.analysis.libclang import api, offsets
from cltune.analysis.program import ParsedProgram
from cltune.model.configuration import Size, three_axes
from cltune.model.source import Source, split_options
from cltune.model.wrapper import KERNEL, Wrapper

_LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_TOKEN = re.compile(rf"{_LITERAL}|[\w$]+")
_LOOSE_SPACE = re.compile(rf"({_LITERAL})|(?<=[(\[]) +| +(?=[)\],;])|__attribute__\(\( *\)\) ")
_LISTS = {
    "CLTUNE_ITEM_PARAMETERS": re.compile(r"\b(?:cltune_\w+ cltune_\w+, ){2,}cltune_\w+ cltune_\w+"),
    "CLTUNE_ITEM": re.compile(r"\b(?:cltune_\w+, ){2,}cltune_\w+"),
}
"""Macros for the values that stand for one of the program's work-items, which many calls pass on."""


def standalone_text(
    wrapper: Wrapper, name: str, global_size: Size, names: Sequence[str], options: Sequence[bytes], compiler: Compiler
) -> str:
    """Gives a whole source. `names` and `options` are the program's. Raises NotUnderstoodError."""
    source = Source((wrapper.text.encode(),), ((),), split_options(wrapper.options.encode())[0])
    flat = FlatKernel(source, ParsedProgram(source, compiler), KERNEL, compiler)
    *given, shape = flat.parameters
    start, end = offsets(flat.program.functions[KERNEL].definitions[0].cursor)
    shape_start, shape_end = offsets(shape)
    head = flat.text[start:shape_start].decode().rstrip(", ")
    rest_of_head, _, body = flat.text[shape_end:end].decode().partition("{")
    variable = f"{flat.text[shape_start:shape_end].decode()} = {_shape_of(global_size)};"
    kernel = f"{head}{rest_of_head}{{\n{variable}{body}"

    taken = set(_TOKEN.findall(kernel))
    pairs = zip(map(api().getCursorSpelling, given), names, strict=False)
    renamed = {KERNEL: name} | {old: new for old, new in pairs if old and new and new not in taken}
    kernel = _TOKEN.sub(lambda token: renamed.get(token[0], token[0]), kernel)
    whole = f"{flat.text[:start].decode()}{kernel}{flat.text[end:].decode()}"
    return _with_short_lists(_indented(_without_idle_lines(whole, options)))


def _shape_of(global_size: Size) -> str:
    """As `shape_argument` packs it."""
    sizes = ", ".join(map(str, three_axes(global_size)))
    starts = ", ".join(f"get_global_offset({axis})" if axis < len(global_size) else "0" for axis in range(3))
    return f"{{{{{sizes}}}, {{{starts}}}}}"


def _with_short_lists(text: str) -> str:
    definitions = ""
    for macro, pattern in _LISTS.items():
        for commonest, _ in Counter(pattern.findall(text)).most_common(1):
            definitions += f"#define {macro} {commonest}\n"
            text = re.sub(rf"\b{commonest}\b", macro, text)
    return f"{definitions}\n{text}".lstrip("\n")


def _without_idle_lines(text: str, options: Sequence[bytes]) -> list[str]:
    """With no macro left in the text, an `#undef` matters only to one that an option defines."""
    defined = set(_TOKEN.findall(b" ".join(options).decode(errors="replace").replace("-D", " ")))
    lines = filter(None, map(str.strip, text.split("\n")))
    return [line for line in lines if not line.startswith("#undef") or line.split()[-1] in defined]


def _indented(lines: Sequence[str]) -> str:
    """Takes one statement to a line."""
    depth, done = 0, list[str]()
    for line in lines:
        code = re.sub(_LITERAL, "", line)
        level = 0 if line.startswith("#") else depth - code.endswith("}")
        depth += code.count("{") - code.count("}")
        tidy = line if line.startswith("#") else _LOOSE_SPACE.sub(lambda found: found[1] or "", line)
        done.append("    " * level + tidy)
        if not depth and code == "}":
            done.append("")
    return re.sub(r"^\}\n\n(?=[\w$]*;)", "} ", "\n".join(done), flags=re.MULTILINE).rstrip("\n") + "\n"
