"""How many of the kernels in some captures can be interleaved, and why the others cannot.

python -m benchmarks.interleavable CAPTURE...
"""

import sys
from collections import Counter
from pathlib import Path

import pyopencl as cl

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.kernels import analyse, flow_of
from cltune.formats.capture import read_capture
from cltune.model.configuration import Size, along, three_axes
from cltune.model.source import Source
from cltune.model.wrapper import Variant
from cltune.runtime.macros import DriverCompiler
from cltune.wrappers.writing import UnwrappableError, wrapper_text


def form_of(source: Source, kernel: str, size: Size, own: Size | None, compiler: Compiler) -> str:
    """What a factor of 2 gives, with no constants."""
    verdict = analyse(source, kernel, compiler)
    if not verdict.is_wrappable:
        return f"no: {verdict.why_skipped or verdict.why_pinned}"
    extents = three_axes(own if own and verdict.keeps_groups else size)
    variant = Variant(along(extents.index(max(extents)), 2))
    try:
        text = wrapper_text(flow_of(source, kernel, compiler), compiler, size, own, variant)
    except (UnwrappableError, NotUnderstoodError) as error:
        return f"no: {error}"
    return "across barriers" if verdict.keeps_groups else "in step" if "cltune_in_step" in text else "one after another"


def main(folders: list[str]) -> None:
    context = cl.create_some_context(interactive=False)
    compiler = DriverCompiler(context, context.devices[0])
    for folder in map(Path, folders):
        capture = read_capture(folder)
        launches = {(launch.program, launch.kernel): launch for launch in capture.manifest.launches}
        forms = Counter(
            form_of(source, kernel, launch.global_size, launch.local, compiler)
            for (program, kernel), launch in launches.items()
            if (source := capture.source(program))
        )
        print(f"{folder.name}: {forms.total()} kernels")
        for form, count in forms.most_common():
            print(f"{count:6} {form}")


if __name__ == "__main__":
    main(sys.argv[1:])
