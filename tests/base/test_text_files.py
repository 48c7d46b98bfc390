"""Bytes to text: with a stated encoding, and by the decoder that stored files need."""

import io

import pytest

from supertris import NotationError, records
from supertris._base.text_files import decoded_blocks, numbered_lines

# What `append` of version 0.1.0 left in a file that was saved in Windows-1252.
MIXED = (
    b'[X "Zo\xeb"]\r\n\r\n1. 5-5 {caf\xe9 \x96 5\x80} *\r\n\n'
    b'[X "\xc5\x81ukasz"]\n[Result "\xc2\xbd-\xc2\xbd"]\n\n'
    b"1. 1-1 {caf\xc3\xa9} \xc2\xbd-\xc2\xbd\n"
)


def stream(data):
    return io.BufferedReader(io.BytesIO(data))


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_utf8_that_was_appended_to_windows_1252():
    assert [(game.tags["X"], game.comments, game.result) for game in records.loads(MIXED)] == [
        ("Zoë", {1: ["café \u2013 5€"]}, "*"),
        ("Łukasz", {1: ["café"]}, "1/2-1/2"),
    ]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_lines_lose_their_ends_and_marks(mark, encoding):
    data = f"{mark}a\r\n\r{mark}é\x1a".encode(encoding)
    assert list(numbered_lines(stream(data), 9)) == [(1, "a"), (2, ""), (3, "é")]


def test_a_long_line_is_named():
    with pytest.raises(NotationError, match="line 2: a line may have at most 9 characters"):
        list(numbered_lines(stream(b"a\n" + b"b" * 10), 9))


def test_a_stated_encoding_has_no_fallback():
    data = "Иван".encode("cp1251")
    assert list(decoded_blocks(stream(data), 9, "cp1251")) == ["Иван"]
    with pytest.raises(NotationError, match="damaged utf-8 text"):
        list(decoded_blocks(stream(data), 9, "utf-8"))
