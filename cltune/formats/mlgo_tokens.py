"""The tokens of an MLGO file, and the places where Arm's parser is stricter about them than cltune's."""

import re

from cltune.errors import InputError

MAX_INTEGER = 2**31 - 1

_SEPARATORS = re.compile(r"[\s,]*")
_LINE_END = re.compile(r"\r\n?|\n")
# As in Arm's parser, a word runs to the next comma, bracket or line end, but a number stops after its last digit.
_WORD = re.compile(r"[\[\]]|[^,\[\]\r\n]+")
_NOT_CUT_SHORT = r"(?![0-9.]|[eE][-+]?[0-9])"
_INTEGER = re.compile(rf"[0-9]{{1,18}}{_NOT_CUT_SHORT}")
_DECIMAL = re.compile(rf"([0-9]{{1,30}}(\.[0-9]{{0,60}})?|\.[0-9]{{1,60}}){_NOT_CUT_SHORT}")
_UNUSUAL_SPACE = re.compile(r"[^\S \t-\r]")
_MORE_AFTER_RETURN = re.compile(r"\r[^\S\n]*[^\s,\[\]]")


class Tokens:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text.removeprefix("\ufeff"), name
        self._start = self._end = 0
        self._objections: dict[str, int] = {}
        self.line = self._ahead_line = 1
        self.ahead: str | None = None
        if self._text != text:
            self.note_refusal("it starts with a byte order mark (save it as UTF-8 without one)")
        if space := _UNUSUAL_SPACE.search(text):
            self.note_refusal(f"{space[0]!a} is not a plain space", len(_LINE_END.findall(text, 0, space.start())) + 1)
        self._advance(0)

    @property
    def warnings(self) -> list[str]:
        """Each reason why Arm's library would refuse the file, with the first line where it was seen."""
        reasons = self._objections.items()
        return [f"{self._name}:{line}: Arm's library would refuse this file: {why}" for why, line in reasons]

    def note_refusal(self, why: str, line: int | None = None) -> None:
        self._objections.setdefault(why, line or self.line)

    def error(self, text: str, line: int | None = None) -> InputError:
        return InputError(f"{self._name}:{line or self.line}: {text}")

    def take(self, expected: str, pattern: str) -> str:
        token = self.ahead
        if token is None or not re.fullmatch(pattern, token):
            raise self._unexpected(expected)
        self._advance_past_word()
        if token[0] in ".0123456789":
            self.note_refusal("a target or a name starts as a number does")
        return token

    def word(self, *words: str) -> str:
        token = self.ahead
        if token is None or token not in words:
            raise self._unexpected(" or ".join(map(repr, words)))
        self._advance_past_word()
        return token

    def before(self, closer: str) -> bool:
        """False, and takes it, when the closer comes next."""
        if self.ahead == closer:
            self._advance_past_word()
            return False
        return True

    def integer(self, what: str, least: int = 0) -> int:
        number = int(self._number(what, _INTEGER))
        if not least <= number <= MAX_INTEGER:
            raise self.error(f"{what} is {number}, and must be from {least} to {MAX_INTEGER}")
        return number

    def threshold(self) -> str:
        number = self._number("a threshold such as 64. or 0.5", _DECIMAL)
        if "." not in number:
            self.note_refusal("a threshold has no dot (write 64. for 64)")
        return number

    def _number(self, expected: str, pattern: re.Pattern[str]) -> str:
        number = pattern.match(self.ahead or "")
        if not number:
            raise self._unexpected(expected)
        self._advance(self._start + number.end())
        return number[0]

    def _unexpected(self, expected: str) -> InputError:
        found = "the end of the file" if self.ahead is None else repr(self.ahead[:60])
        hint = " (commas separate values)" if self.ahead and re.search(r"[\s;]", self.ahead) else ""
        return self.error(f"expected {expected}, found {found}{hint}", self._ahead_line)

    def _advance_past_word(self) -> None:
        if self.ahead not in ("[", "]") and _MORE_AFTER_RETURN.match(self._text, self._end):
            self.note_refusal("a line ends in a lone carriage return (use LF or CRLF)", self._ahead_line)
        self._advance(self._end)

    def _advance(self, position: int) -> None:
        self.line = self._ahead_line
        gap = _SEPARATORS.match(self._text, position)
        assert gap
        word = _WORD.match(self._text, gap.end())
        self.ahead = word[0].rstrip() if word else None
        if word:
            self._start, self._end = word.span()
            self._ahead_line += len(_LINE_END.findall(gap[0]))
