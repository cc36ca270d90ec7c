"""Puts a rule into words, with every condition that its clauses have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cltune.model.guards import Fact, Guard
from cltune.model.pattern import Scope
from cltune.model.rule import Clause, Rule
from cltune.model.rule_book import RuleBook
from cltune.report.calls import scope_phrases
from cltune.report.phrases import NO_RULE, clause_text, factor, listed, printable
from cltune.search.confirm import MIN_GAIN

_ELSE = "Else the program's own launch runs."
_WHY_LEVEL = ", at a shape where the driver does its best; it is there for the shapes where the driver does not"


def rule_lines(rule: Rule, book: RuleBook) -> list[str]:
    """The first line that fits is used."""
    by_scope = defaultdict[Scope, list[Clause]](list)
    for clause in rule.clauses:
        by_scope[clause.scope.for_any_driver].append(clause)
    lines = []
    for scope, clauses in by_scope.items():
        if phrases := scope_phrases(scope):
            lines.append(f"For calls where {listed(phrases)}:")
        for number, clause in enumerate(clauses):
            lines.append(f"{'Else use' if number else 'Use'} {_clause_line(clause, rule, book)}.")
    return [*map(printable, lines), _ELSE] if lines else [NO_RULE]


def _clause_line(clause: Clause, rule: Rule, book: RuleBook) -> str:
    text = ", and ".join([clause_text(clause, len(rule.learnt_at)), *_number_phrases(clause.conditions)])
    if restrict := book.specialisation(clause.configuration).restrict:
        text += f", with {listed(restrict)} declared restrict, and only under the driver {clause.scope.driver}"
    return f"{text} (measured: {factor(clause.gain)}{_WHY_LEVEL * (clause.gain < MIN_GAIN)})"


def _number_phrases(guards: Sequence[Guard]) -> Iterator[str]:
    """A template's numbers are counted from 1, in the order of their definitions."""
    numbers = [guard for guard in guards if guard.fact not in list(Fact)]
    least = {guard.fact: guard.bound for guard in numbers if not guard.is_upper}
    most = {guard.fact: guard.bound for guard in numbers if guard.is_upper}
    by_bounds = defaultdict[str, list[str]](list)
    for fact in {**least, **most}:
        by_bounds[_bounds_text(least.get(fact, 0), most.get(fact))].append(f"#{int(fact[1:]) + 1}")
    for bounds, places in by_bounds.items():
        yield (
            f"the defined numbers {listed(places)} are {bounds}"
            if places[1:]
            else f"the defined number {places[0]} is {bounds}"
        )


def _bounds_text(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    return str(least) if least == most else f"from {least} to {most}"
