"""The patterns of a record, as people type it."""

import re

from supertris.formats._flat import DASHES
from supertris.records._tags import KNOWN_NAMES

_DASH = f"[-{DASHES}]"
_SPACE = r"[^\S\n]"
_QUOTES = "\"'\u201c\u201d\u201e\u201f\u2018\u2019\u201a\u00ab\u00bb"
_WORD_ENDS = rf"(?![\w/{DASHES}-])"
_MOVE = rf"[0-9](?:(?:{_DASH}[0-9])+|{_SPACE}{_DASH}{_SPACE}[0-9]){_WORD_ENDS}"
_HALF = r"(?:1/2|½|0\.5)"
_RESULT_DASH = rf"{_SPACE}?{_DASH}{_SPACE}?"
_RESULT = rf"(?:1{_RESULT_DASH}0|0{_RESULT_DASH}1|{_HALF}{_RESULT_DASH}{_HALF}){_WORD_ENDS}"
_NUMBER = rf"[0-9]{{1,9}}(?:{_SPACE}?[.\u2026](?:{_SPACE}?[.\u2026]){{0,4}}|[):])"
_NAME = r"[^\W\d][\w.+-]{0,254}"
_KNOWN_NAME = f"(?i:{'|'.join(KNOWN_NAMES)})"
_INVISIBLE = r"\ufeff\u200b\u2060\x1a"
# A bracket that is meant as a tag, well formed or not. Any other may start a title.
_TAG_START = (
    rf"\[(?={_SPACE}*{_KNOWN_NAME}\b|{_SPACE}*{_NAME}{_SPACE}*[{_QUOTES}](?<!\w')"
    r'|[^\]\n"]{0,300}")'
)

MARK = re.compile(r"[!?]{1,3}")
TAG_NAME = re.compile(_NAME)

# What lies between tokens, then one token. The reader has a method for each name.
TOKEN = re.compile(
    rf"""([\s,.\u2026{_INVISIBLE}]*)(?:
        (?P<tag>{_TAG_START})
      | (?P<result>{_RESULT}|\*(?!\*))
      | (?P<move>{_MOVE})
      | (?P<number>{_NUMBER})
      | (?P<comment>\{{)
      | (?P<mark>{MARK.pattern}(?![!?])|\$[0-9]{{1,3}}(?![0-9]))
      | (?P<separator>(?<=[0-9]);(?=(?:[0-9.,;!?*/½{DASHES}-]|{_SPACE}){{0,999}}$)|```\w*$)
      | (?P<line_comment>;|(?<![^\s\ufeff])(?:\#+|%|//))
      | (?P<variation>\()
      | (?P<other>[^\s,][^\s,{{(;!?\[]*)
      | (?P<end>\Z)
    )""",
    re.VERBOSE | re.MULTILINE,
)

_TAG_HEAD = rf"\[{_SPACE}*({_NAME})(?:{_SPACE}*[:=])?{_SPACE}*"
# From the strictest: PGN's; any quotes, with unescaped ones inside; a known name and no quotes.
TAG_FORMS = (
    re.compile(rf'{_TAG_HEAD}"([^"\\\n]*(?:\\.[^"\\\n]*)*)"{_SPACE}*\]'),
    re.compile(rf"{_TAG_HEAD}[{_QUOTES}](.*?)[{_QUOTES}]{_SPACE}*\]"),
    re.compile(rf"\[{_SPACE}*({_KNOWN_NAME})[:=]?{_SPACE}([^{_QUOTES}\[\]\n]*)\]"),
)
TAG_LINE = re.compile(rf"^[ \t{_INVISIBLE}]*{_TAG_START}", re.MULTILINE)

MOVE_NEXT = re.compile(rf"{_SPACE}+{_MOVE}")
MOVE_LIKE = re.compile(rf"(?<![\w{DASHES}-]){_MOVE}")
PLAY_START = re.compile(rf"{_NUMBER}\s*(?:[0-9]{_DASH}|[a-i][1-9]\b)|{_MOVE}[\s,!?]+{_MOVE}")
WHOLE_GAME = re.compile(rf"{_NUMBER}\s.*\s(?:{_RESULT}|\*)$")
INLINE_TAG = re.compile(rf"\[{_NAME}{_SPACE}[{_QUOTES}][^\[\]\n]*[{_QUOTES}]\]")
TAG_END = re.compile(rf"[{_QUOTES}]\]$")
FIRST_NUMBER = re.compile(rf"1{_SPACE}?[.)]")
FIRST_REPLY = re.compile(rf"1{_SPACE}?(?:\.{_SPACE}?)?(?:\.{_SPACE}?\.|\u2026)")
DATE = re.compile(
    rf"[0-9]{{4}}(?:(?:[./]|{_DASH})[0-9]{{1,2}}){{2}}\b|(?:[0-9]{{1,2}}(?:[./]|{_DASH})){{2}}[0-9]{{4}}\b"
)
FEN_MOVE = re.compile(r"[a-iA-I][1-9]")
WORD = re.compile(r"[^\W\d_]{2}")
LONG_WORD = re.compile(r"[^\W\d_]{3}")  # No dialect's move has three letters.
VARIATION_PART = re.compile(rf"[(){{}}]|^{_TAG_START}", re.MULTILINE)
