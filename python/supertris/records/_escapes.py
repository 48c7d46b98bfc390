r"""Any text inside a tag or a comment.

PGN has `\"` and `\\` in a tag, and nothing else. We add `\u` and four hex digits, and no `\n`: that
would spoil a typed `C:\new`. A `}` therefore always ends a comment, for any reader.
"""

import re

# Controls, other line ends, lone surrogates and the byte order mark: files do not keep these.
_FRAGILE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff"
_CODE = r"u[0-9a-fA-F]{4}"
_UNSAFE_IN_TAG = re.compile(rf"[\n{_FRAGILE}]")
_UNSAFE_IN_COMMENT = re.compile(rf"[{{}}{_FRAGILE}]|\\(?={_CODE})|\A\s|\s\Z")
_TAG_ESCAPE = re.compile(rf'\\({_CODE}|["\\\u201c\u201d])')
_COMMENT_ESCAPE = re.compile(rf"\\({_CODE})")


def escape_tag(value: str) -> str:
    return _UNSAFE_IN_TAG.sub(_encode, value.replace("\\", "\\\\").replace('"', '\\"'))


def unescape_tag(text: str) -> str:
    return _TAG_ESCAPE.sub(_decode, text)


def escape_comment(comment: str) -> str:
    return _UNSAFE_IN_COMMENT.sub(_encode, comment)


def unescape_comment(text: str) -> str:
    return _COMMENT_ESCAPE.sub(_decode, text.strip())


def _encode(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"


def _decode(escape: re.Match[str]) -> str:
    return escape[1] if len(escape[1]) == 1 else chr(int(escape[1][1:], 16))
