"""A check's findings as JUnit XML and as Markdown."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cltune.report import phrases
from cltune.report.phrases import counted, printable
from cltune.tuning.sessions.findings import Findings


def conclusion(findings: Findings) -> str:
    if findings.failures:
        share = f"{len(findings.failures):,} of {counted(len(findings.results), 'launch')}"
        return f"Check failed for {share}. `cltune run` adds missing rows, and with --retune replaces bad ones."
    return "Check failed." if findings.status else f"Check passed, with {counted(len(findings.warnings), 'warning')}."


def as_junit(findings: Findings) -> str:
    suite = Element("testsuite", name=printable(f"cltune check {findings.table}"))
    for result in findings.results:
        case = SubElement(suite, "testcase", classname=printable(result.kernel), name=printable(result.id))
        if result.problem:
            SubElement(case, "failure", type=result.problem, message=printable(result.reason or ""))
        elif result.row is None:
            SubElement(case, "skipped", message=printable(phrases.outcome(result)))
    for error in map(printable, findings.errors):
        case = SubElement(suite, "testcase", classname="cltune", name=error)
        SubElement(case, "error" if findings.program_failed else "failure", message=error)
    for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f".//{tag}"))))
    SubElement(suite, "system-out").text = "\n".join(map(printable, findings.warnings))
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def as_markdown(findings: Findings) -> str:
    notes = [f"- **Error:** {_escaped(error)}" for error in findings.errors]
    notes += [f"- Warning: {_escaped(warning)}" for warning in findings.warnings]
    failures_first = sorted(findings.results, key=lambda result: not result.problem)
    table = [_row(phrases.HEADINGS), "|---|---|--:|--:|--:|--:|---|", *(_row(phrases.cells(r)) for r in failures_first)]
    blocks = [f"## cltune check: {_escaped(findings.table)}", conclusion(findings), "\n".join(notes), "\n".join(table)]
    return "\n\n".join([*filter(None, blocks), _escaped(phrases.total(findings.results))]) + "\n"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    """An underscore inside a word means nothing to Markdown, so ids stay easy to search for."""
    marks = r"[\\`*\[\]<>|&~$@#!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)"
    return re.sub(marks, lambda mark: f"&#{ord(mark[0])};", printable(text))
