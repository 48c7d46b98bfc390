"""The words of a record, and which lines are text. See docs/reference/record-format.md."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache

from supertris.formats._flat import DASHES
from supertris.records._notations import POINTS, Notation
from supertris.records._tags import KNOWN_NAMES

QUOTES = "\"'\u201c\u201d\u201e\u201f\u2018\u2019\u201a\u00ab\u00bb"
INVISIBLE = "\ufeff\u200b\u2060\x1a"
_DASH = f"[-{DASHES}]"
_SPACE = r"[^\S\n]"
_WORD_ENDS = rf"(?![\w/]|{_DASH}(?!\+))"
_DASHED = rf"[0-9](?:(?:{_DASH}[0-9])+|{_SPACE}{_DASH}{_SPACE}[0-9]){_WORD_ENDS}"
_POINT = f"(?i:{'|'.join(POINTS)})"
_LETTERED = rf"(?:[a-iA-I][1-9]|{_POINT}(?:/{_POINT})+){_WORD_ENDS}"
_PAIR = rf"[0-9](?:{_SPACE}*,{_SPACE}*|{_SPACE}+)[0-9]"
_HALF = r"(?:1/2|½|0\.5)"
_RESULT_DASH = rf"{_SPACE}?{_DASH}{_SPACE}?"
_RESULT = (
    rf"(?:1{_RESULT_DASH}0|0{_RESULT_DASH}1|{_HALF}{_RESULT_DASH}{_HALF}){_WORD_ENDS}|\*(?!\*)"
)
_DOTS = rf"{_SPACE}?[.\u2026](?:{_SPACE}?[.\u2026]){{0,4}}"
_DATE_PART = rf"(?:[./]|{_DASH})[0-9]{{1,2}}"
_DATE = (
    rf"(?:19|20)[0-9]{{2}}(?:{_DATE_PART}){{2}}|[0-9]{{1,2}}{_DATE_PART}(?:[./]|{_DASH})[0-9]{{4}}"
)
_SIGN = rf"\+/?{_DASH}{{1,2}}|{_DASH}{{1,2}}/?\+|\+/?=|=/?[+∞]|\+\+|[+=±∓⩲⩱∞□⨀⟳→↑⇆∆]"
_NUMBERED = r"\$[0-9]{1,3}"
_NAME = r"[^\W\d][\w.+-]{0,254}"
_KNOWN_NAME = f"(?i:{'|'.join(KNOWN_NAMES)})"
_UNQUOTED_VALUE = (
    rf"(?:[:=]|{_SPACE}){_SPACE}{{0,9}}([^{QUOTES}\[\]\n]{{0,9999}}?){_SPACE}{{0,9}}\]"
)
# A bracket that is meant as a tag, well formed or not. Any other may start a title.
_TAG_START = (
    rf"\[(?={_SPACE}*{_KNOWN_NAME}\b|{_SPACE}*{_NAME}{_SPACE}*[{QUOTES}](?<!\w')"
    r'|[^\]\n"]{0,300}")'
)

MARK = re.compile(r"[!?]{1,3}")
ANNOTATION = re.compile(f"{_NUMBERED}|{_SIGN}|#")
TAG_NAME = re.compile(_NAME)
_TAG_HEAD = rf"\[{_SPACE}*({_NAME})(?:{_SPACE}*[:=])?{_SPACE}*"
# From the strictest: PGN's; any quotes, with unescaped ones but no other tag inside; no quotes.
TAG_FORMS = (
    re.compile(rf'{_TAG_HEAD}"([^"\\\n]*(?:\\.[^"\\\n]*)*)"{_SPACE}*\]'),
    re.compile(rf"{_TAG_HEAD}[{QUOTES}]((?:(?!\[\w+ \").)*?)[{QUOTES}]{_SPACE}*\]"),
    re.compile(rf"\[{_SPACE}*({_NAME}){_UNQUOTED_VALUE}"),
)
TAG_LINE = re.compile(rf"^[ \t{INVISIBLE}]*{_TAG_START}", re.MULTILINE)
INLINE_TAG = re.compile(rf"\[{_NAME}{_SPACE}[{QUOTES}][^\[\]\n]*[{QUOTES}]\]")
LINE_END = re.compile(r"\n")
TEXT_END = re.compile(rf"\n|{INLINE_TAG.pattern}")
DAMAGED_TAG = re.compile(rf"[^\[]*[{QUOTES}]\]")
NEXT_GAME = re.compile(rf"^{_TAG_START}|\n\n1\.(?!\.)", re.MULTILINE)
BRACKET_OR_GAME = re.compile(rf"[(){{}}]|{NEXT_GAME.pattern}", re.MULTILINE)
# What may follow a token, and so show what it is.
UNMISTAKABLE_MOVE = re.compile(rf"{_SPACE}+(?:{_DASHED}|{_LETTERED})")
FIRST_NUMBER = re.compile(r'(?:\s*\[[^]["\n]*\]){0,9}\s*1[.)]')  # Perhaps below more titles.
LONE_NUMBER = re.compile(r"[0-9]+(?:[.,:][0-9]+)?\)")
DIGITS = re.compile(r"\s*[0-9]+(?![\w/]|\s?" + _DASH + ")")


@cache
def token_pattern(notation: str | None, in_variation: bool) -> re.Pattern[str]:
    """What lies between tokens, then one token, whose group names its kind.

    Between them are spaces, commas, dots, the fences of Markdown, and the `+` of `5-5+5-1`.
    """
    bare_pair = rf"|{_PAIR}{_WORD_ENDS}" if notation == "codingame" else ""
    number_end, closer = (":", r"\)") if in_variation else ("):", "(?!)")
    between = rf"[\s,.\u2026{INVISIBLE}]*"
    return re.compile(
        rf"""({between}(?:```\w*${between})*(?:(?<=\w)\+(?=\w))?)(?:
            (?P<tag>{_TAG_START})
          | (?P<result>{_RESULT})
          | (?P<move>{_DASHED})
          | (?P<date>(?:{_DATE})\b|(?:19|20)[0-9]{{2}}(?![\w.):]|{_DASH}))
          | (?P<other_move>{_LETTERED}|\({_SPACE}*{_PAIR}{_SPACE}*\){bare_pair})
          | (?P<number>[0-9]{{1,9}}(?:{_DOTS}|[{number_end}](?<!:(?=[0-9]{{2}}))))
          | (?P<digits>(?:[1-9]+|[0-8]?[0-9])(?![\w/:]|{_DASH}(?!\+)))
          | (?P<letters>[a-iA-I]{{2}}{_WORD_ENDS})
          | (?P<comment>\{{)
          | (?P<mark>{MARK.pattern}(?![!?]))
          | (?P<annotation>{_NUMBERED}(?![0-9])|(?:{_SIGN})(?![\w+=/]|{_DASH})
                |(?<=[^\s\ufeff])\#|(?<=\S\ )\#(?={_SPACE}*(?:[{{)]|$|(?:{_RESULT}){_SPACE}*$)))
          | (?P<semicolon>;)
          | (?P<line_comment>\#+|(?<![^\s\ufeff])(?:%|//))
          | (?P<open>\()
          | (?P<close>{closer})
          | (?P<unquoted_tag>\[{_SPACE}*{_NAME}{_UNQUOTED_VALUE}(?!{_SPACE}*[^\W\d]{{3}}))
          | (?P<word>[^\s,][^\s,{{(;!?\[]*)
          | (?P<end>\Z)
        )""",
        re.VERBOSE | re.MULTILINE,
    )


# A line's outline has a letter for each word up to its first tag or comment: `m` for what is shaped
# like a move in any notation, `n` for a number, `r` for a result and `w` for any other word. `l` is
# two letters that might be either a word or a move. Marks and annotations have no letter.
_LETTERS = {
    "move": "m", "other_move": "m", "digits": "m", "letters": "l", "number": "n", "result": "r",
    "word": "w", "date": "w", "unquoted_tag": "w", "mark": "", "annotation": "",
}  # fmt: skip
_SETS_OUT_AS_MOVES = re.compile(r"nm|mm|mr|n.*r$|m.*m.*r$")
_MORE_OF_A_GAME = re.compile(r"[mr]|n.*m")
_DASHED_MOVE = re.compile(rf"(?<![\w{DASHES}-]){_DASHED}")
SURELY_WORDS = re.compile(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}|\b(?:19|20)[0-9]{2}\b")
_OPENING_ASIDE = re.compile(r"\([^()]*[^\d\s,()][^()]*\)")
_PLAINLY_MOVES = re.compile(rf"(?:[0-9]+\. ?|{_DASHED} ){_DASHED}|(?:{_DASHED}|{_RESULT})$")


class Doubt(IntEnum):
    """How much a line of text looks like moves."""

    NONE = 0
    SOME = 1  # It mentions a move, or is too short to be sure of, as `5-x` is.
    MUCH = 2  # It holds two moves in a row.


def outline(line: str, notation: Notation) -> str:
    letters = ""
    pattern = token_pattern(notation.name, False)
    for token in pattern.finditer(line):
        letter = _LETTERS.get(token.lastgroup or "")
        if letter is None:
            break
        letters += letter
    return letters.replace("l", "m") if notation.name == "ultimattt" else letters


def doubt_about(line: str, notation: Notation, *, in_game: bool) -> Doubt | None:
    """`None` if the line is not text, but moves or a mistake in them."""
    if _PLAINLY_MOVES.match(line):  # The rest would find the same, but slowly.
        return None
    aside = None if in_game else _OPENING_ASIDE.match(line)
    letters = outline(line[aside.end() :].lstrip() if aside else line, notation)
    if "w" not in letters or _SETS_OUT_AS_MOVES.match(letters):
        return None
    has_words, mentions_move = SURELY_WORDS.search(line), _DASHED_MOVE.search(line)
    if not has_words and (mentions_move or "mm" in letters):  # As in `5-3 3-x`.
        return None
    may_be_typo = not has_words and re.search("[0-9]", line)
    if in_game and (may_be_typo or _MORE_OF_A_GAME.match(letters)):
        return None
    if "mm" in letters or re.match("m.*m", letters):
        return Doubt.MUCH
    is_short = not has_words and re.search("[0-9A-Za-z]", line)
    return Doubt.SOME if mentions_move or is_short else Doubt.NONE


def looks_like_moves(text: str, notation: Notation) -> bool:
    """Whether the text after a semicolon is more moves, perhaps with a mistake, and no comment."""
    letters = outline(text, notation)
    if not letters.strip("mnr") or re.fullmatch(rf"[-{DASHES}\d\s]*", text):
        return True
    return letters[0] in "mn" and not SURELY_WORDS.search(text)
