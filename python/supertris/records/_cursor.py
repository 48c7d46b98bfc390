"""A place in a stream of text, with as much of the text as is needed just now."""

from __future__ import annotations

from collections.abc import Iterator


class Cursor:
    """`text` holds whole lines. Offsets into it stay good until the next `forget`."""

    __slots__ = ("_blocks", "_counted", "_line", "forgotten", "pos", "text")

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self.text = ""
        self.pos = 0
        self.forgotten = 0
        self._line = 1
        self._counted = 0

    def line_at(self, offset: int) -> int:
        if offset >= self._counted:
            self._line += self.text.count("\n", self._counted, offset)
        else:
            self._line -= self.text.count("\n", offset, self._counted)
        self._counted = offset
        return self._line

    def forget(self) -> None:
        """Lets go of the text before `pos`."""
        self.line_at(self.pos)
        self.text = self.text[self.pos :]
        self.forgotten += self.pos
        self.pos = self._counted = 0

    def extend(self) -> bool:
        """Reads more text. False at the end of the stream."""
        block = next(self._blocks, None)
        self.text += block or ""
        return block is not None

    def find(self, character: str, start: int, most: int) -> int:
        """Where it next stands, with at most `most` characters before it; or -1."""
        searched, stop = start, start + most + 1
        while (found := self.text.find(character, searched, stop)) < 0:
            searched = len(self.text)
            if searched >= stop or not self.extend():
                break
        return found

    def line_end(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end
