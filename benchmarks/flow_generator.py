"""Writes kernels with nested, divergent and early-ending control flow, from a seed.

Their arithmetic is on whole numbers, so every correct form of one gives the same bits. None has a race.
"""

import random
from dataclasses import dataclass, field, replace

_OPERATORS = ("+", "-", "*", "^", "|", "&")
_COMPARISONS = ("<", "<=", "==", "!=", ">")
_HEAD = """
#define MIX(a, b) ((a) * 31u + (b))
#define X ((uint)(get_global_id(0) - get_global_offset(0)))
#define Y ((uint)(get_global_id(1) - get_global_offset(1)))
#define Z ((uint)(get_global_id(2) - get_global_offset(2)))
#define ITEM ((Z * (uint)get_global_size(1) + Y) * (uint)get_global_size(0) + X)
#define PLACE ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define PLACES (get_local_size(0) * get_local_size(1) * get_local_size(2))
typedef struct { uint first, rest[2]; } Record;
void bump(uint *value, uint by) { *value = MIX(*value, by); }
"""
# By choice: a longer kernel has too much syntax for its copies, and takes long to build.
_MOST_CHARACTERS = 2800
INPUTS, OUTPUTS_EACH, MOST_IN_GROUP = 64, 4, 256


@dataclass(frozen=True)
class _Scope:
    variables: tuple[str, ...]
    """Those that may be assigned to."""
    same: tuple[str, ...]
    """Values that all work-items of a group agree on."""
    counters: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    depth: int = 0
    may_wait: bool = False
    """All work-items of a group come here together."""
    is_kernel: bool = False


@dataclass
class Generator:
    chance: random.Random
    has_barriers: bool
    has_sums: bool
    """It reads what it has written to global memory."""
    _helpers: list[str] = field(default_factory=list)
    _names: int = 0

    def source(self) -> str:
        """The kernel is `k(global const uint *in, global uint *out, uint n, uint m)`, with small counts."""
        while len(text := self._any_source()) > _MOST_CHARACTERS:
            self._helpers.clear()
        return text

    def _any_source(self) -> str:
        definitions = [self._helper() for _ in range(self.chance.randrange(3))]
        same = ("n", "in[3]", *(("(uint)get_group_id(0)",) if self.has_barriers else ()))
        jumps = () if self.has_barriers else ("return;",)
        scope = _Scope(("a", "b", "c", "m"), same, jumps=jumps, may_wait=self.has_barriers, is_kernel=True)
        opening = "uint a = X, b = Y, c = 1, i, table[4] = {1, 2, 3, 4}; Record r = {0}; uint2 pair = (uint2)(n, 2);"
        if self.has_barriers:
            opening = f"local uint tile[{MOST_IN_GROUP}]; {opening}"
            body = f"{self._block(scope)} {self._exchange(scope)} {self._block(scope)}"
            body += self._block(replace(scope, jumps=("return;",), may_wait=False))
        else:
            opening += self.chance.choice(["", "if (X % 7 == n || Y > 5 * n) return;", "if (X >= 9 * n) return;"])
            body = self._block(scope) + self._block(scope)
        ending = (
            f"out[ITEM * {OUTPUTS_EACH}] = MIX(MIX(MIX(a, b), c + m), table[a % 4] + r.first + r.rest[1] + pair.y);"
        )
        kernel = (
            f"kernel void k(global const uint *in, global uint *out, uint n, uint m) {{\n{opening}\n{body}{ending}}}"
        )
        return "\n".join([_HEAD, *definitions, kernel])

    def _name(self, letter: str) -> str:
        self._names += 1
        return f"{letter}{self._names}"

    def _helper(self) -> str:
        name, scope = self._name("f"), _Scope(("a", "b"), ("n", "in[5]"), jumps=("return MIX(a, b);",), depth=1)
        body = self._loop(scope) + self._block(scope)
        self._helpers.append(name)
        return f"uint {name}(global const uint *in, uint a, uint n) {{ uint b = n, i;\n{body} return a ^ b; }}"

    def _value(self, scope: _Scope, depth: int = 2) -> str:
        chance = self.chance
        if not depth or chance.random() < 0.3:
            ids = ("X", "Y", "Z", "(uint)get_global_id(1)")
            return chance.choice([*scope.variables * 2, *scope.same, *scope.counters * 2, *ids, "5u"])
        first, second = self._value(scope, depth - 1), self._value(scope, depth - 1)
        forms = [f"({first} {chance.choice(_OPERATORS)} {second})", f"in[({first} + {second}) % {INPUTS}]"] * 2
        return chance.choice([*forms, f"({first} & 1 ? {second} : 3u)", f"min({first}, {second})"])

    def _bound(self, scope: _Scope, is_same: bool) -> str:
        """A small number. Most of those that differ do so seldom, so that the copies both agree and disagree."""
        seldom = [f"({name} / 6)" for name in "XY"]
        value = self.chance.choice(scope.same if is_same else [*seldom, *seldom, self._value(scope, 1)])
        return f"({value} % 4)"

    def _test(self, scope: _Scope, is_same: bool) -> str:
        other = self.chance.choice(["1", "2", *(() if is_same else scope.counters)])
        return f"{self._bound(scope, is_same)} {self.chance.choice(_COMPARISONS)} {other}"

    def _block(self, scope: _Scope) -> str:
        inner, lines = replace(scope, depth=scope.depth + 1), []
        for _ in range(self.chance.randint(1, 3)):
            if self.chance.random() < 0.2:
                name = self._name("v")
                lines.append(f"uint {name} = {self._value(inner)};")
                inner = replace(inner, variables=(*inner.variables, name))
            lines.append(self._statement(inner))
        return "{\n" + "\n".join(lines) + "\n}\n"

    def _statement(self, scope: _Scope) -> str:
        kinds = [self._assignment] * 3 + [self._jump] * bool(scope.jumps) + [self._exchange] * scope.may_wait
        if scope.depth < 4:
            kinds += [self._choice, self._loop, self._loop] + [self._switch] * (self.chance.random() < 0.3)
        return self.chance.choice(kinds)(scope)

    def _assignment(self, scope: _Scope) -> str:
        target, value = self.chance.choice(scope.variables), self._value(scope)
        forms = [f"{target} = MIX({target}, {value});"] * 4 + [f"{target} = {value};", f"{target}++, a += {value};"]
        forms += [f"{target} = {self.chance.choice(scope.same)};"]
        for name in self._helpers if scope.depth < 4 else ():
            forms.append(f"{target} {self.chance.choice(['=', '+=', '= 1 +'])} {name}(in, {value}, n);")
        if scope.is_kernel:
            slot = f"out[ITEM * {OUTPUTS_EACH} + {self.chance.randrange(1, OUTPUTS_EACH)}]"
            updates = [f"{slot} = MIX({slot}, {value});", f"{slot} += {value};"] * 2
            forms += [*(updates if self.has_sums else [f"{slot} = {value};"]), f"bump(&r.rest[1], {value});"]
            forms += [f"table[{value} % 4] += {target};", f"pair.y ^= {value};", f"{target} += pair.y + table[1];"]
        return self.chance.choice(forms)

    def _jump(self, scope: _Scope) -> str:
        return f"if ({self._test(scope, self.chance.random() < 0.4)}) {self.chance.choice(scope.jumps)}"

    def _exchange(self, scope: _Scope) -> str:
        wait, target = "barrier(CLK_LOCAL_MEM_FENCE);", self.chance.choice(scope.variables)
        other = f"tile[(PLACE + {self.chance.randrange(1, 20)}) % PLACES]"
        return f"tile[PLACE] = {self._value(scope)}; {wait} {target} = MIX({target}, {other}); {wait}"

    def _choice(self, scope: _Scope) -> str:
        is_same = self.chance.random() < 0.4
        inner = replace(scope, may_wait=scope.may_wait and is_same)
        otherwise = f"else {self._block(inner)}" if self.chance.random() < 0.5 else ""
        return f"if ({self._test(scope, is_same)}) {self._block(inner)}{otherwise}"

    def _switch(self, scope: _Scope) -> str:
        inner = replace(scope, may_wait=False, depth=scope.depth + 1)
        first, second = self._block(inner), self._block(inner)
        return f"switch ({self._bound(scope, False)}) {{ case 0: {first} case 1: a++; break; default: {second} }}"

    def _loop(self, scope: _Scope) -> str:
        chance, is_same = self.chance, self.chance.random() < 0.6
        may_wait = scope.may_wait and is_same and chance.random() < 0.5
        # The counter `i` is declared once, as in C89.
        name = "i" if "i" not in scope.counters and chance.random() < 0.3 else self._name("j")
        returns = tuple(jump for jump in scope.jumps if jump.startswith("return"))
        jumps = () if may_wait else (*returns, "break;", "continue;", "continue;")
        same = (*scope.same, name) if is_same and (may_wait or not self.has_barriers) else scope.same
        inner = replace(scope, same=same, counters=(*scope.counters, name), jumps=jumps, may_wait=may_wait)
        body, bound = self._block(inner), self._bound(scope, is_same)
        start = f"{name} = 0" if name == "i" else f"uint {name} = 0"
        hint = chance.choice(["", "", "\n#pragma unroll 2\n"])
        counted = f"{hint}for ({start}; {name} <= {bound}; {name}++) {body}"
        forms = [
            f"{{ {start}; while ({name}++ < {bound}) {body} }}",
            f"{{ {start}; do {body} while (++{name} < {bound}); }}",
        ]
        return chance.choice([counted] * 4 + forms)
