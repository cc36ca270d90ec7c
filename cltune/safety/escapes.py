"""Effects that a scratch copy of a kernel's arguments cannot contain."""

import re
from itertools import pairwise

from cltune.safety.declarations import Declaration

_OUTSIDE_CALL = re.compile(r"printf|enqueue_(kernel|marker)|get_default_queue|\w*(read|write)_pipe")
_GLOBAL = {"global", "__global"}
_CONSTANT = {"constant", "__constant", "sampler_t"}
_QUALIFIERS = {"const", "volatile", "restrict", "__restrict", "__restrict__", "struct", "union"}


def escape(kernels: list[Declaration], reached: list[Declaration]) -> str | None:
    """The reason, or None when running on copies leaves no other trace."""
    for code in reached:
        for position, token in enumerate(code.tokens):
            if _OUTSIDE_CALL.fullmatch(token) and code.at(position + 1) == "(":
                return f"calls {token}, which a trial would repeat"
        if _has_lasting_variable(code):
            return "uses a writable program-scope variable, which a trial would change"
    if _follows_stored_pointers(kernels, reached):
        return "follows pointers stored in memory, which lead outside a scratch copy"
    return None


def _has_lasting_variable(code: Declaration) -> bool:
    tokens = code.tokens
    if code.has_body:
        body = tokens[code.partners[len(tokens) - 1] :]
        return any(_is_writable(body[start:]) for start, token in enumerate(body) if token == "static")
    if code.parameters is not None or "typedef" in tokens or not code.names:
        return False
    only_a_type = tokens[0] in ("struct", "union", "enum") and "=" not in _after_body(code)
    return _is_writable(tokens) and not (only_a_type and _declares_no_variable(code))


def _after_body(code: Declaration) -> list[str]:
    return code.tokens[code.partners[code.tokens.index("{")] + 1 :] if "{" in code.tokens else code.tokens[2:]


def _declares_no_variable(code: Declaration) -> bool:
    return not code.names & set(_after_body(code))


def _is_writable(tokens: list[str]) -> bool:
    """Of the variable whose declaration starts here."""
    head: list[str] = []
    depth = 0
    for token in tokens:
        depth += (token in "{[") - (token in "}]")
        if depth == 0 and token in ("=", ";"):
            break
        if depth == 0:
            head = [] if token == "*" else [*head, token]  # what precedes a star qualifies the pointee
    return not (_CONSTANT | {"const"}) & set(head)


def _follows_stored_pointers(kernels: list[Declaration], reached: list[Declaration]) -> bool:
    types = [code for code in reached if code.parameters is None]
    pointer_types = {
        name for code in types if "{" not in code.tokens and _declares_pointer(code) for name in code.names
    }
    holders: set[str] = set()
    for _ in types:  # a struct in a struct in a struct...
        holders |= {
            name
            for code in types
            if ("{" in code.tokens and (_declares_pointer(code) or pointer_types & set(code.tokens)))
            or holders & set(code.tokens)
            for name in code.names
        }
    if any(holders & set(kernel.parameters or ()) for kernel in kernels):
        return True
    pointers: set[str] = set()
    for code in reached:
        words = [word for word in code.tokens if word not in _QUALIFIERS]
        for first, second, third in zip(words, words[1:], words[2:], strict=False):
            if (first in _GLOBAL and second in holders | pointer_types) or (
                (first, third) == ("*", "*") and second in _GLOBAL
            ):
                return True
        pointers |= _pointer_names(words, pointer_types)
    if any(_has_double_star(kernel.parameters or []) for kernel in kernels):
        return True
    return any(_casts_number_to_pointer(code, pointers, pointer_types) for code in reached)


def _declares_pointer(code: Declaration) -> bool:
    depth = 0
    for token in code.tokens:
        depth += (token == "[") - (token == "]")
        if token == "=":
            return False
        if token == "*" and depth == 0:
            return True
    return False


def _has_double_star(parameters: list[str]) -> bool:
    words = [word for word in parameters if word not in _QUALIFIERS]
    return ("*", "*") in pairwise(words)


def _pointer_names(words: list[str], pointer_types: set[str]) -> set[str]:
    """Names declared as `global T *name` or with a pointer's typedef, and the rest of such a list."""
    names = set()
    in_declaration = False
    for position, word in enumerate(words[:-1]):
        if word in _GLOBAL or word in pointer_types:
            in_declaration = True
        elif word in (";", "{", "=", ")"):
            in_declaration = False
        is_array = words[position + 1] == "[" and words[position + 2 : position + 3] == ["]"]
        follows_type = words[position - 1] == "*" or words[position - 1] in pointer_types
        is_next_in_list = words[position - 2 : position] == [",", "*"]
        if word.isidentifier() and ((in_declaration and (follows_type or is_array)) or is_next_in_list):
            names.add(word)
    return names


def _casts_number_to_pointer(code: Declaration, pointers: set[str], pointer_types: set[str]) -> bool:
    """True for `(global T *) operand` when the operand holds no address of its own."""
    for position, token in enumerate(code.tokens):
        if token != ")" or code.at(code.partners[position] - 1) == "sizeof":
            continue
        cast = [word for word in code.inside(code.partners[position]) if word not in _QUALIFIERS]
        is_cast = (cast[-1:] == ["*"] and _GLOBAL & set(cast)) or (len(cast) == 1 and cast[0] in pointer_types)
        if (
            is_cast
            and code.at(position + 1) not in (";", "{")
            and not _is_address(_operand(code, position + 1), pointers)
        ):
            return True
    return False


def _operand(code: Declaration, start: int) -> list[str]:
    end = start
    while code.at(end) in ("(", "[", "&", "*", ".", "->") or code.at(end).isidentifier() or code.at(end).isdigit():
        end = code.partners.get(end, end) + 1
    return code.tokens[start:end]


def _is_address(operand: list[str], pointers: set[str]) -> bool:
    if operand in (["0"], ["NULL"]):
        return True
    for before, word, after in zip(["(", *operand], operand, [*operand[1:], ""], strict=False):
        if word == "&" and before in ("(", ")", "+", ","):
            return True
        if word in pointers and before != "*" and after not in ("[", "->"):
            return True
    return False
