"""Preprocesses a program once for each way that the driver's own macros could fall."""

import io
import os
import re
import time
from collections.abc import Iterator
from typing import Any

import pcpp

from cltune.formats.source import Source, file_name, include_names

MAX_BYTES = 4 << 20
MAX_VARIANTS = 64
MAX_SECONDS = 20

_DRIVER_MACRO = re.compile(
    r"_|cl_|cles_|CLK?_|FP_|FLT_|DBL_|HALF_|M_|POCL|LLVM|CLANG|AMD|ATI_|NV_|NVIDIA|CUDA"
    r"|(U|S)?(CHAR|SHRT|INT|LONG)_(MAX|MIN|BIT)$|(MAXFLOAT|HUGE_VALF?|INFINITY|NAN|NULL|true|linux|unix)$"
)
_INCLUDE_GUARD = re.compile(r"^[ \t]*#[ \t]*ifndef[ \t]+(\w+)\s*#[ \t]*define[ \t]+\1[ \t]*$", re.MULTILINE)
_GUARD_NAME = re.compile(r"(?i)_(h|hpp|cl|clh|included)_*$")
# A condition round nothing but pragmas changes no code, and would double the work.
_PRAGMAS_ONLY = re.compile(
    r"^[ \t]*#[ \t]*if[^\n\\/]*\n"
    r"(?:[ \t]*(?:#[ \t]*(?:pragma[ \t]+OPENCL|elif|else)[^\n\\/]*)?\n)*[ \t]*#[ \t]*endif\b",
    re.MULTILINE,
)
# Nor does a fallback for a float constant such as M_PI: either way, the name is just a number.
_FLOAT_FALLBACK = re.compile(
    r"^[ \t]*#[ \t]*ifndef[ \t]+((?:M|FLT|DBL|HALF)_\w+)\s*#[ \t]*define[ \t]+\1[ \t]+\(?[0-9]+\.[-+\w]*\)?"
    r"[ \t]*(?:/\*[^*\n]*\*/|//[^\n\\*]*)?\s*#[ \t]*endif\b",
    re.MULTILINE,
)
_UNFOLLOWED_OPTIONS = ("-include", "-imacros", "-isystem", "-iquote", "-x", "-cl-std=clc++", "-wp,", "-xclang", "@")


class Doubt(Exception):
    """The text cannot be understood well enough to call any of its kernels free."""


def variants(source: Source) -> Iterator[str]:
    """Every text that the driver's compiler might have seen."""
    if sum(map(len, source.texts)) > MAX_BYTES:
        raise Doubt(f"its source is larger than {MAX_BYTES >> 20} MiB")
    files = {name: _less_idle_conditions(text.decode("utf-8-sig", "replace")) for name, text in source.files.items()}
    deadline = time.monotonic() + MAX_SECONDS
    waiting: list[list[bool]] = [[]]
    for _ in range(MAX_VARIANTS):
        given = waiting.pop()
        preprocessor = _Preprocessor(source, files, given, deadline)
        text = preprocessor.run()
        answers = preprocessor.answers
        waiting += [[*answers[:index], True] for index in range(len(given), len(answers))]
        if not preprocessor.met_error_directive:  # the program did build, so that was not the driver's way
            yield text
        if not waiting:
            return
    raise Doubt(f"the driver's macros can configure its source in more than {MAX_VARIANTS} ways")


def _less_idle_conditions(text: str) -> str:
    return _FLOAT_FALLBACK.sub("", _PRAGMAS_ONLY.sub("", text))


class _Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    """Answers the questions about driver macros as `given` says, and any further ones with no."""

    def __init__(self, source: Source, files: dict[str, str], given: list[bool], deadline: float) -> None:
        self._deadline = deadline
        super().__init__()
        self.answers: list[bool] = []
        self.met_error_directive = False
        self._program, self._files, self._given = source, files, given
        self._remembered: dict[str, bool] = {}
        self._value_is_unknown = False
        self._guards = {
            name for text in files.values() for name in _INCLUDE_GUARD.findall(text) if _GUARD_NAME.search(name)
        }

    def run(self) -> str:
        try:
            self._take_options()
            self.parse(self._files[file_name(0)])
            return "".join(str(token.value) for token in iter(self.token, None))
        except (AssertionError, AttributeError, IndexError, RecursionError, TypeError) as error:
            raise Doubt("its source does not preprocess") from error  # how pcpp fails on malformed directives

    def _take_options(self) -> None:
        words = (word.decode(errors="replace") for word in self._program.options)
        for word in words:
            if word.startswith("-D"):
                name, equals, value = (word[2:] or next(words, "")).replace('"', "").partition("=")
                self.define(f"{name} {value if equals else 1}")
            elif word.startswith("-U"):
                self.macros.pop(word[2:] or next(words, ""), None)
            elif word.lower().startswith(_UNFOLLOWED_OPTIONS):
                raise Doubt(f"it is built with {word}, whose effect is not known")

    def _answer(self, question: str | None) -> bool:
        """A question that is named gets the same answer each time."""
        if question is not None and question in self._remembered:
            return self._remembered[question]
        answer = len(self.answers) < len(self._given) and self._given[len(self.answers)]
        self.answers.append(answer)
        if question is not None:
            self._remembered[question] = answer
        return answer

    def evalexpr(self, tokens: list[Any]) -> tuple[Any, Any]:
        words = [str(token.value) for token in tokens]
        self._value_is_unknown = False
        outcome: tuple[Any, Any] = super().evalexpr(tokens)
        if not self._value_is_unknown:
            return outcome
        is_fixed = not any(word in self.macros for word in words)
        return self._answer("#if " + "".join(words) if is_fixed else None), None

    def expand_macros(self, *arguments: Any, **keywords: Any) -> Any:
        if time.monotonic() > self._deadline:
            raise Doubt(f"its source takes more than {MAX_SECONDS} s to preprocess")
        return super().expand_macros(*arguments, **keywords)

    def on_unknown_macro_in_defined_expr(self, token: Any) -> bool:
        return bool(_DRIVER_MACRO.match(token.value)) and token.value not in self._guards and self._answer(token.value)

    def on_unknown_macro_in_expr(self, name: str) -> int:
        if not _DRIVER_MACRO.match(name):
            return 0
        self._value_is_unknown = True
        return 1  # any value will do, but not one that a division could trip on

    def on_unknown_macro_function_in_expr(self, name: str) -> Any:
        self._value_is_unknown = True
        return lambda *_: 1

    def on_file_open(self, is_system_include: bool, path: str) -> io.StringIO:
        name = os.path.basename(path)
        if name not in self._files:
            raise FileNotFoundError(path)
        return io.StringIO(self._files[name])

    def on_include_not_found(self, is_malformed: bool, is_system_include: bool, folder: str, path: str) -> None:
        if path != file_name(-1):
            raise Doubt(f"it includes {path} in a way that an id cannot follow")
        lost = {
            name.decode(errors="replace")
            for text, targets in zip(self._program.texts, self._program.includes, strict=True)
            for name, target in zip(include_names(text), targets, strict=True)
            if target < 0
        }
        raise Doubt(f"an include is not found, or is found twice: {', '.join(sorted(lost))}")

    def on_directive_unknown(self, directive: Any, *_: Any) -> bool:
        if directive.value == "error":
            self.met_error_directive = True
        elif directive.value not in ("pragma", "warning", "line") and not directive.value.isdigit():
            raise Doubt(f"its source uses #{directive.value}")
        return True

    def on_directive_handle(self, directive: Any, tokens: list[Any], *_: Any) -> bool:
        words = [token.value for token in tokens]
        if directive.value in ("elifdef", "elifndef") or (directive.value == "pragma" and "pop_macro" in words):
            raise Doubt(f"its source uses #{directive.value} {''.join(words)}")
        return True

    def on_error(self, file: str, line: int, message: str) -> None:
        raise Doubt(f"its source does not preprocess (line {line}: {message})")
