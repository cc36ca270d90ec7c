"""Parses a program as its device's compiler saw it: clang's front end, with the driver's macros in place of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.expansion import BYTES_PER_TOKEN, check_size, expanded_size
from cltune.analysis.libclang import Diagnostic, Kind, Unit, api
from cltune.analysis.options import read_options
from cltune.analysis.questions import questions
from cltune.analysis.text import NAME, scan, spliced
from cltune.formats.source import Source, file_name

FOLDER = "/cltune-analysis/"
"""Where clang is told that the texts are. Nothing is written there."""

_BASE, _MACROS, _MAIN = f"{FOLDER}opencl-c-base.h", f"{FOLDER}macros.h", FOLDER + file_name(0)
# The driver accepted the source, so no warning counts, not even one that clang makes an error by default.
_FLAGS = (
    *("-x", "cl", "-target", "spir64", "-cl-no-stdinc", "-nostdinc", "-Xclang", "-fdeclare-opencl-builtins"),
    *("-Wno-everything", "-Wundef", "-Wdeprecated-pragma", "-ferror-limit=0", "-fno-spell-checking", "-fasm"),
    *("-Xclang", "-disable-pragma-debug-crash", "-include", _BASE, "-include", _MACROS),
)
# clang declares an extension's functions only while its macro is defined.
_EXTENSIONS = (
    *("cl_arm_integer_dot_product_int8", "cl_arm_integer_dot_product_accumulate_int8", "cl_khr_extended_bit_ops"),
    *("cl_arm_integer_dot_product_accumulate_int16", "cl_arm_integer_dot_product_accumulate_saturate_int8"),
    *("cl_ext_float_atomics", "__opencl_c_ext_fp32_global_atomic_add", "__opencl_c_ext_fp64_global_atomic_add"),
    *("__opencl_c_integer_dot_product_input_4x8bit", "__opencl_c_integer_dot_product_input_4x8bit_packed"),
)
_NOT_THE_DRIVERS = {"defined", "_Pragma", "__VA_ARGS__", "__VA_OPT__", "__LINE__", "__COUNTER__"}
_CIRCUMSTANTIAL = re.compile(r"__has_(include|include_next|embed)|__(INCLUDE_LEVEL|DATE|TIME|TIMESTAMP|\w*FILE\w*)__")
_FEATURE_TEST = re.compile(r"__(has|is)_\w+|__building_module")
_CONSULTED = re.compile(r"(?:macro )?'([\w$]+)' (?:is not defined|has been marked as deprecated)")
_ANSWER_OF_TEST = re.compile(r"cltune_test(\w+?)_of_(\w+)")
_MAX_ROUNDS = 8


@dataclass(frozen=True)
class Parsed:
    unit: Unit
    errors: list[Diagnostic]


def parse(source: Source, compiler: Compiler) -> Parsed:
    check_size(sum(map(len, (*source.texts, *source.options))) // BYTES_PER_TOKEN)
    if any(b"\0" in text for text in source.texts):
        raise NotUnderstoodError("its source holds a NUL, where compilers differ")
    return _Parser(source, compiler).run()


class _Parser:
    """Asks, parses, and asks again if the parse consulted a name that only preprocessing could bring to light."""

    def __init__(self, source: Source, compiler: Compiler) -> None:
        self._compiler = compiler
        self._files = {FOLDER + name: text for name, text in source.files.items()}
        self._options = read_options(source.options)
        self._answers: dict[str, str | None] = {}
        texts = [spliced(text) for text in source.texts]
        if any("__debug" in text and re.search(r"clang\W+__debug", text) for text in texts):
            raise NotUnderstoodError("its source uses #pragma clang __debug")
        self._restores_macros = any("pop_macro" in text for text in texts)
        self._hides_warnings = any(re.search(r"\b(diagnostic\s+ignored|system_header)\b", text) for text in texts)
        self._text = scan(texts)
        for _, definition in self._options.definitions:
            self._text.define(definition)

    def run(self) -> Parsed:
        check_size(expanded_size(self._text))
        self._ask(self._options.named_macros)
        consulted: set[str] = set()
        for _ in range(_MAX_ROUNDS):
            watches = self._ask_what_matters()
            unit, diagnostics = self._parse(watches)
            errors = [one for one in diagnostics if one.is_error]
            for name in (found[1] for one in diagnostics if (found := _CONSULTED.match(one.message))):
                if test := _ANSWER_OF_TEST.fullmatch(name):
                    if test[2] in self._text.macros:
                        raise NotUnderstoodError(f"its source gives the macro {test[2]} to {test[1]}")
                    consulted.add(f"{test[1]}({test[2]})")
                elif watches:
                    consulted.add(name)
            if errors:  # The cause may be a macro that only the driver has.
                consulted.update(name for one in errors for name in re.findall(rf"'({NAME.pattern})'", one.message))
                consulted.update(filter(NAME.fullmatch, (word for one in self._text.conditions for word in one.tokens)))
            if not self._ask(consulted - _NOT_THE_DRIVERS):
                if outside := [name for name in unit.files_read() if name not in self._all_files("")]:
                    raise NotUnderstoodError(f"it includes {outside[0]} in a way that an id cannot follow")
                return Parsed(unit, errors)
        raise NotUnderstoodError(f"its macros still depend on the driver's after {_MAX_ROUNDS} rounds of questions")

    def _ask_what_matters(self) -> bool:
        """Says whether pasting can make names that matter, which clang must then report."""
        found = questions(self._text, trusts_order=not self._restores_macros)
        if unknowable := sorted(filter(_CIRCUMSTANTIAL.fullmatch, found.names)):
            raise NotUnderstoodError(f"its source depends on {unknowable[0]}, which an id cannot follow")
        if self._hides_warnings and (found.pastes_in_conditions or any(map(_FEATURE_TEST.fullmatch, found.names))):
            raise NotUnderstoodError("its source turns off the warnings that show which macros it tests")
        if found.pastes_in_conditions and any(
            "defined" in macro.body for macros in self._text.macros.values() for macro in macros
        ):
            raise NotUnderstoodError("its macros can test whether a pasted name is defined")
        self._ask((found.names | (self._text.names() if found.pastes_in_conditions else set())) - _NOT_THE_DRIVERS)
        return found.pastes_in_conditions or found.pastes_expansions

    def _ask(self, macros: Iterable[str]) -> bool:
        """Says whether any of them was new."""
        new = sorted(set(macros) - self._answers.keys())
        if not new:
            return False
        answers = self._compiler.expand(new, self._options.for_driver)
        known = {_name(macro) for macro in new if answers[macro] is not None or macro in self._options.named_macros}
        if any(name in known for name, _ in self._options.definitions):  # Only the driver knows which one wins.
            asked, self._answers, self._options = [*self._answers, *new], {}, self._options.all_for_driver()
            return self._ask([*asked, *self._options.named_macros])
        self._answers |= {macro: answers[macro] for macro in new}
        for macro in new:
            if answers[macro] is not None:
                self._check_expansion_is_exact(macro)
                self._text.define(f"{macro} {answers[macro]}")
        return True

    def _check_expansion_is_exact(self, macro: str) -> None:
        """An answer is fully expanded, so it has lost any operator, and any inner macro that the source changes."""
        name = _name(macro)
        is_changed_inside = name in self._text.changed and name in self._options.names_in_values
        if is_changed_inside or (macro != name and any("#" in word for word in self._options.for_driver)):
            raise NotUnderstoodError(f"its build options use the macro {name} in a way that the driver cannot show")

    def _parse(self, watches: bool) -> tuple[Unit, list[Diagnostic]]:
        """Some drivers take later features than the options ask for, so a later standard is tried after errors."""
        if any(self._answers.values()):
            check_size(expanded_size(self._text))
        attempts = []
        for standard in dict.fromkeys([self._options.standard or "CL1.2", "CL2.0"]):
            unit = Unit(_MAIN, self._all_files(self._prelude(standard, watches)), [*_FLAGS, f"-cl-std={standard}"])
            diagnostics = list(unit.diagnostics())
            attempts.append((unit, diagnostics))
            if not any(one.is_error for one in diagnostics):
                break
        return min(attempts, key=lambda attempt: sum(one.is_error for one in attempt[1]))

    def _all_files(self, prelude: str) -> dict[str, bytes]:
        return {**self._files, _BASE: _base_header(), _MACROS: prelude.encode()}

    def _prelude(self, standard: str, watches: bool) -> str:
        lines = [f"#undef {name}\n#define {definition}" for name, definition in self._options.definitions]
        defined = {name for name, _ in self._options.definitions}
        for macro, value in sorted(self._answers.items()):  # A name comes before its calls.
            if macro not in defined:  # The driver was asked without the plain definitions.
                lines += _definition(macro, value)
        if watches:  # clang then warns of each use of a macro of its own that pasting made.
            unseen = _predefined(standard) - self._text.names() - self._answers.keys() - self._text.macros.keys()
            lines += [f"#pragma clang deprecated({name})" for name in unseen if not name.startswith("as_")]
        return "\n".join(lines) + "\n"


def _name(macro: str) -> str:
    return macro.partition("(")[0]


def _definition(macro: str, value: str | None) -> list[str]:
    name = _name(macro)
    if _FEATURE_TEST.fullmatch(name) and value is not None:
        if macro == name:
            return [f"#undef {name}", f"#define {name}(x) cltune_test{name}_of_##x"]
        return [f"#define cltune_test{name}_of_{macro[len(name) + 1 : -1]} {value}"]
    if value == macro == name:  # It is function-like. Where clang has no such macro, a call of it will not parse.
        return [f"#ifndef {name}", f"#define {name} {name}", "#endif"]
    return [f"#undef {name}"] + ([] if value is None else [f"#define {macro} {value}"])


@cache
def _base_header() -> bytes:
    extensions = "".join(f"#define {name} 1\n" for name in _EXTENSIONS)
    return extensions.encode() + Path(__file__).with_name("include").joinpath("opencl-c-base.h").read_bytes()


@cache
def _predefined(standard: str) -> frozenset[str]:
    unit = Unit(_MAIN, {_MAIN: b"", _MACROS: b"", _BASE: _base_header()}, [*_FLAGS, f"-cl-std={standard}"], macros=True)
    names = frozenset(map(api().getCursorSpelling, unit.declarations(Kind.MACRO_DEFINITION)))
    return names - {"CLINKAGE"}  # The header undefines it again.
