"""Parses a program as its device's compiler saw it: clang's front end, with the driver's macros in place of its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cltune.analysis import prelude
from cltune.analysis.compiler import Compiler, NotUnderstoodError
from cltune.analysis.libclang import Diagnostic, Unit
from cltune.analysis.options import Options, read_options
from cltune.analysis.prelude import FEATURE_TEST, FOLDER, MAX_TOKENS
from cltune.analysis.questions import Questions, questions
from cltune.analysis.text import NAME, scan, spliced
from cltune.model.source import Source, file_name

_TOO_LARGE = f"its source is larger than {MAX_TOKENS:,} tokens or {4 * MAX_TOKENS // 10**6} MB"
_MAIN = FOLDER + file_name(0)
_NOT_THE_DRIVERS = {"defined", "_Pragma", "__VA_ARGS__", "__VA_OPT__", "__LINE__", "__COUNTER__"}
_CIRCUMSTANTIAL = re.compile(r"__has_(include|include_next|embed)|__(INCLUDE_LEVEL|DATE|TIME|TIMESTAMP|\w*FILE\w*)__")
_CONSULTED = re.compile(r"(macro )?'([\w$]+)' (?:is not defined|has been marked as deprecated)")
_DEVICE_PREFIXES = ("_", "cl_")
"""Of clang's macros, those whose values the specification leaves to the device."""
_MAX_ROUNDS = 8


@dataclass(frozen=True)
class Parsed:
    unit: Unit
    errors: list[Diagnostic]
    standard: str
    macros: str
    """The directives that gave clang the options' and the driver's macros."""


def parse(source: Source, compiler: Compiler) -> Parsed:
    if sum(map(len, (*source.texts, *source.options))) > 4 * MAX_TOKENS:
        raise NotUnderstoodError(_TOO_LARGE)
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
        self._names_amd = any("amd_" in text.replace("cl_amd_", "") for text in texts)
        self._text = scan(texts)
        for _, definition in self._options.definitions:
            self._text.define(definition)

    def run(self) -> Parsed:
        hinted = Options(for_driver=tuple(self._compiler.ambient_options)).named_macros
        names = self._text.names() if hinted else set()
        self._ask([*self._options.named_macros, *(macro for macro in hinted if _name(macro) in names)])
        consulted: set[str] = set()
        for _ in range(_MAX_ROUNDS):
            asked = self._ask_what_matters()
            parsed, diagnostics = self._parse(asked)
            errors = parsed.errors
            for is_clangs, name in (found.groups() for one in diagnostics if (found := _CONSULTED.match(one.message))):
                if test := prelude.UNANSWERED_TEST.fullmatch(name):
                    if test[2] in self._text.macros:
                        raise NotUnderstoodError(f"its source gives the macro {test[2]} to {test[1]}")
                    consulted.add(f"{test[1]}({test[2]})")
                elif is_clangs or asked.pastes_in_conditions:
                    consulted.add(name)
            if errors:  # The cause may be a macro that only the driver has.
                consulted.update(name for one in errors for name in re.findall(rf"'({NAME.pattern})'", one.message))
                consulted.update(filter(NAME.fullmatch, (word for one in self._text.conditions for word in one.tokens)))
            if not self._ask(consulted - _NOT_THE_DRIVERS):
                if outside := sorted(set(parsed.unit.files_read()) - self._all_files("").keys()):
                    raise NotUnderstoodError(f"it includes {outside[0]} in a way that an id cannot follow")
                return parsed
        raise NotUnderstoodError(f"its macros still depend on the driver's after {_MAX_ROUNDS} rounds of questions")

    def _ask_what_matters(self) -> Questions:
        found = questions(self._text, trusts_order=not self._restores_macros)
        if unknowable := sorted(filter(_CIRCUMSTANTIAL.fullmatch, found.names)):
            raise NotUnderstoodError(f"its source depends on {unknowable[0]}, which an id cannot follow")
        if self._hides_warnings and (found.pastes_in_conditions or any(map(FEATURE_TEST.fullmatch, found.names))):
            raise NotUnderstoodError("its source turns off the warnings that show which macros it tests")
        if found.pastes_in_conditions and any(
            "defined" in macro.body for macros in self._text.macros.values() for macro in macros
        ):
            raise NotUnderstoodError("its macros can test whether a pasted name is defined")
        self._ask((found.names | (self._text.names() if found.pastes_in_conditions else set())) - _NOT_THE_DRIVERS)
        return found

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

    def _parse(self, asked: Questions) -> tuple[Parsed, list[Diagnostic]]:
        """Some drivers take later features than the options ask for, so a later standard is tried after errors."""
        attempts = []
        for standard in dict.fromkeys([self._options.standard or "CL1.2", "CL2.0"]):
            macros = self._macros(standard, asked)
            unit = Unit(_MAIN, self._all_files(macros), prelude.flags(standard))
            diagnostics = list(unit.diagnostics())
            if any("exceeds the token limit" in one.message for one in diagnostics):
                raise NotUnderstoodError(_TOO_LARGE)
            errors = [one for one in diagnostics if one.is_error]
            attempts.append((Parsed(unit, errors, standard, macros), diagnostics))
            if not errors:
                break
        return min(attempts, key=lambda attempt: len(attempt[0].errors))

    def _all_files(self, macros: str) -> dict[str, bytes]:
        return {**self._files, prelude.BASE: prelude.base_header(self._names_amd), prelude.MACROS: macros.encode()}

    def _macros(self, standard: str, asked: Questions) -> str:
        lines = [f"#undef {name}\n#define {definition}" for name, definition in self._options.definitions]
        defined = {name for name, _ in self._options.definitions}
        for macro, value in sorted(self._answers.items()):  # A name comes before its calls.
            if _name(macro) not in defined:  # The driver was asked without the plain definitions.
                lines += prelude.definition(macro, value)
        if asked.pastes_in_conditions or asked.pastes_expansions:  # Pasting can make a name that is never spelled.
            unseen = prelude.predefined(standard) - self._text.names() - self._answers.keys() - self._text.macros.keys()
            prefixes = "" if asked.pastes_in_conditions else _DEVICE_PREFIXES
            lines += [prelude.watch(name) for name in unseen if name.startswith(prefixes)]
        return "\n".join(lines) + "\n"


def _name(macro: str) -> str:
    return macro.partition("(")[0]
