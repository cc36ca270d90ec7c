"""A tuner's results as a table in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from cltune.formats.result import Result
from cltune.report import phrases

# By choice: a notebook stores every row of its output, and is slow to open with many thousands.
_MOST_ROWS = 200


class Results(list[Result]):
    """A plain list, but for how a notebook shows it."""

    def _repr_html_(self) -> str:
        return html_of(self)


def html_of(results: Sequence[Result]) -> str:
    rows = "".join(_row("td", phrases.cells(result)) for result in results[:_MOST_ROWS])
    table = f"<table><thead>{_row('th', phrases.HEADINGS)}</thead><tbody>{rows}</tbody></table>" if results else ""
    cut = f" The first {_MOST_ROWS} are shown." if len(results) > _MOST_ROWS else ""
    # These classes keep a notebook from typesetting what lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}<p>{_text(phrases.total(results))}{cut}</p></div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"


def _text(words: str) -> str:
    return escape(phrases.printable(words))
