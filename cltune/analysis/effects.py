"""What one function does that matters for tuning, apart from what its helpers do."""

from collections.abc import Iterator

from cltune.analysis.atomics import Update, judge_atomic
from cltune.analysis.builtins import ATOMIC, BARRIERS, meaning_of_attribute, meaning_of_call
from cltune.analysis.flat import FlatKernel
from cltune.analysis.libclang import ATTRIBUTES, Cursor, Kind, api
from cltune.analysis.pointers import STORED, judge_pointers
from cltune.analysis.program import Body, Node, ParsedProgram, attributes, describe_error
from cltune.model.reason import Code, Reason

_LOCAL_MEMORY = Reason(Code.SHARES_IN_GROUP, "local memory")
_PLAIN_SHARING = (_LOCAL_MEMORY, *(Reason(Code.SHARES_IN_GROUP, name) for name in BARRIERS))
_NUMBERED_SPACE = Reason(Code.NOT_UNDERSTOOD, "uses an address space by its number, which differs between devices")


def effects(program: ParsedProgram, name: str, body: Body) -> Iterator[Reason | Update]:
    function = program.functions[name]
    for error in function.errors:
        # clang lacks many vendors' functions, and the name of one may tell more than the error does.
        if called := program.name_called_at(error.position):
            is_undeclared = error.message == f"use of undeclared identifier '{called}'"
            yield from (one for one in meaning_of_call(called) if is_undeclared or one.code != Code.UNKNOWN_CALL)
        yield Reason(Code.NOT_UNDERSTOOD, describe_error(error))
    # A driver may prefer its own function to one of the same name in the source.
    yield from (one for one in meaning_of_call(name) if name.startswith("get_") and one.code != Code.UNKNOWN_CALL)
    for declaration in function.declarations:
        yield from _of_attributes(declaration)
    yield from filter(None, map(_of_node, body.nodes))  # Local memory says more than the barrier that goes with it.
    for callee, reference in body.external:
        if callee in program.functions:  # Even under a built-in's name, a declaration can be bound to any symbol.
            yield Reason(Code.UNKNOWN_CALL, callee)
        elif ATOMIC.fullmatch(callee) and not callee.endswith("_fence"):
            yield judge_atomic(callee, reference)
        else:
            yield from meaning_of_call(callee)
    variables: dict[int, Cursor] = {}
    for node in body.nodes:
        if node.kind == Kind.REFERENCE:
            target = api().getCursorReferenced(node.cursor)
            if target.kind == Kind.VARIABLE:
                variables[target.declaration] = target
        elif node.kind == Kind.VARIABLE:
            variables[node.cursor.declaration] = node.cursor
            if any(child.kind in ATTRIBUTES for child in node.children):
                yield from _of_attributes(node.cursor)
    for variable in variables.values():
        yield from _of_variable(program, variable)
    yield from filter(None, map(judge_pointers, body.nodes))


def shares_in_group(kernel: FlatKernel) -> bool:
    found = (each for name, body in kernel.bodies.items() for each in effects(kernel.program, name, body))
    return any(isinstance(each, Reason) and each.code == Code.SHARES_IN_GROUP for each in found)


def shares_only_across_barriers(program: ParsedProgram, name: str, body: Body) -> bool:
    """Sub-groups, asynchronous copies, fences and `volatile` all tie a function to its real work-items."""
    for effect in effects(program, name, body):
        if isinstance(effect, Reason) and effect.code == Code.SHARES_IN_GROUP and effect not in _PLAIN_SHARING:
            return False
    declared = (node.cursor for node in body.nodes if node.kind in (Kind.VARIABLE, Kind.PARAMETER, Kind.CAST))
    return not any(
        "volatile" in api().getTypeSpelling(api().getCanonicalType(api().getCursorType(x))) for x in declared
    )


def _of_attributes(declaration: Cursor) -> Iterator[Reason]:
    return filter(None, map(meaning_of_attribute, attributes(declaration)))


def _of_variable(program: ParsedProgram, variable: Cursor) -> Iterator[Reason]:
    own = program.type_of(variable)
    if own.space != "local" and api().Cursor_hasVarDeclGlobalStorage(variable) == 1:
        if not own.is_read_only or (own.pointee and not own.pointee.is_read_only):
            yield Reason(Code.PROGRAM_VARIABLE)
        elif own.holds_pointer:
            yield STORED


def _of_node(node: Node) -> Reason | None:
    own = node.type
    spaces = (own.space, own.pointee and own.pointee.space)
    if "local" in spaces:
        return _LOCAL_MEMORY
    if "numbered" in spaces:
        return _NUMBERED_SPACE
    if own.is_block:
        return Reason(Code.NOT_UNDERSTOOD, "uses a block, whose calls cannot be followed")
    if node.kind in (Kind.ASSEMBLY, Kind.MICROSOFT_ASSEMBLY):
        return Reason(Code.INLINE_ASSEMBLY)
    if node.kind == Kind.CALL and not _is_direct(node):
        return Reason(Code.NOT_UNDERSTOOD, "calls a function through a pointer")
    if node.kind == Kind.FUNCTION and node.parent:  # A declaration in a block can hide a built-in of that name.
        return Reason(Code.UNKNOWN_CALL, api().getCursorSpelling(node.cursor))
    return None


def _is_direct(call: Node) -> bool:
    callee = call.children[0].bare
    return callee.kind == Kind.REFERENCE and callee.type.pointee is None


def edits_struct_parameter(kernel: Body) -> bool:
    """Whether it does anything with a struct parameter but read it, or hand a copy on."""
    for node in kernel.nodes:
        if (target := node.referenced) is not None and target.kind == Kind.PARAMETER and node.type.is_struct:
            user = node.parent
            while user and (user.kind in (Kind.MEMBER, Kind.SUBSCRIPT, Kind.PARENTHESES) or _is_lvalue_part(user)):
                user = user.parent
            if not user or user.kind != Kind.IMPLICIT:
                return True
    return False


def _is_lvalue_part(node: Node) -> bool:
    """An array turns into a pointer, and libclang has no name for a vector's component. A value has no space."""
    return node.kind == Kind.IMPLICIT and (node.type.is_address or bool(node.type.space))
