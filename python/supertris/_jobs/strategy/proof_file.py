"""The file of a proof. docs/reference/proof-format.md specifies it."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from supertris._board import Board
from supertris._values.player import Player

_TITLE = b"supertris proof "
_VERSION = b"1"
_ANY_TITLE = re.compile(_TITLE + rb"([0-9]{1,9})\s")
_HEADER = re.compile(rb".*\nrules (.*)\nposition (.*)\nresult (x|o|draw)\n")
_CHECKSUM_BYTES = 32
_BLOCK = 1 << 12  # It unpacks to four megabytes at most.
_ONE_BYTE = 128


class DamagedProofError(ValueError):
    """The file is a proof in a known format, but not as it was written."""


def encode(start: Board, winner: Player | None, walks: list[bytes]) -> bytes:
    claim = f"\nrules {start.rules}\nposition {start.position()}\nresult {winner or 'draw'}\n"
    packer = zlib.compressobj(strategy=zlib.Z_FILTERED)
    data = b"".join(
        [_TITLE, _VERSION, claim.encode(), *map(packer.compress, walks), packer.flush()]
    )
    return data + sha256(data).digest()


def read(path: str) -> bytes:
    """The file's bytes. Any other file is refused by its first few."""
    with Path(path).open("rb") as stream:
        head = stream.read(2 * len(_TITLE))
        _require_title(head)
        return head + stream.read()


def holds_other_work(path: str) -> bool:
    """Whether it is a file with something in it but a proof, such as a checkpoint or a game."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as stream:
        return not _TITLE.startswith(stream.read(len(_TITLE)))


def decode(data: bytes) -> tuple[Board, Player | None, bytes]:
    """The start, the winner and the packed walks."""
    _require_title(data)
    content, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if sha256(content).digest() != checksum:
        raise DamagedProofError("the proof is damaged or cut short: its checksum is wrong")
    header = _HEADER.match(content)
    if header is None:
        raise DamagedProofError("the proof's header is malformed")
    rules, position, result = (field.decode("latin-1") for field in header.groups())
    try:
        start = Board(position, rules)
    except ValueError as error:
        raise DamagedProofError(f"the proof's header is malformed: {error}") from None
    return start, None if result == "draw" else Player(result), content[header.end() :]


def entries(packed: bytes) -> Iterator[int]:
    """Unpacks only as far as it is read, so a small file cannot fill the memory."""
    stream = _unpacked(packed)
    for byte in stream:
        if byte < _ONE_BYTE:
            yield byte
        elif (high := next(stream, None)) is not None:
            yield byte - _ONE_BYTE + _ONE_BYTE * high
        else:
            raise DamagedProofError("the proof's last move is cut short")


def _unpacked(packed: bytes) -> Iterator[int]:
    unpacker = zlib.decompressobj()
    try:
        for at in range(0, len(packed), _BLOCK):
            yield from unpacker.decompress(packed[at : at + _BLOCK])
            if unpacker.unused_data:
                raise DamagedProofError("the proof has stray bytes after its moves")
    except zlib.error as error:
        raise DamagedProofError(f"the proof's moves cannot be unpacked: {error}") from None
    if not unpacker.eof:
        raise DamagedProofError("the proof's moves are cut short")


def _require_title(head: bytes) -> None:
    title = _ANY_TITLE.match(head)
    if title is None:
        raise ValueError("this is not a proof, or its first line is damaged")
    if title[1] != _VERSION:
        raise ValueError(f"this proof has format version {title[1].decode()}; upgrade supertris")
