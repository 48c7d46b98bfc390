"""Packed files, and files that belong to others."""

import gzip
import os
from pathlib import Path

import pytest

from supertris import records
from supertris.records import _sources as sources
from support import played

GAMES = [records.Record(played(moves), {"X": "Zoë"}, result="*") for moves in ("5-5", "1-1", "2-2")]
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="gives files away")


@pytest.mark.parametrize("write", [records.write, records.append])
@pytest.mark.parametrize(
    ("name", "old", "is_packed"),
    [
        ("a.pgn.gz", None, True),
        ("a.GZ", b"", True),
        ("a.pgn", gzip.compress(b""), True),
        ("a.pgn.gz", b"\n", False),
    ],
)
def test_content_decides_whether_a_file_is_packed(tmp_path, write, name, old, is_packed):
    path = tmp_path / name
    if old is not None:
        path.write_bytes(old)
    write(path, GAMES[0])
    for games in ([], GAMES[1], GAMES[2]):
        records.append(path, games)
    text = gzip.decompress(path.read_bytes()) if is_packed else path.read_bytes()
    assert text.decode().lstrip() == records.dumps(GAMES)
    assert list(records.read(path)) == GAMES


@pytest.mark.parametrize("filler", ["", os.urandom(99_999).hex()], ids=["short", "long"])
def test_appending_to_a_packed_file_keeps_its_encoding_and_its_last_game(tmp_path, filler):
    path = tmp_path / "games.gz"
    path.write_bytes(gzip.compress(f'{{{filler}}}\n[O "no moves"]'.encode("utf-16")))
    records.append(path, GAMES)
    assert list(records.read(path))[1:] == GAMES


def test_a_packed_file_that_was_cut_short(tmp_path):
    path = tmp_path / "games.gz"
    records.write(path, GAMES)
    path.write_bytes(cut := path.read_bytes() + gzip.compress(b"\n1. 5-5 5-1 *")[:-12])
    reading = records.read(path)
    assert [next(reading) for _ in GAMES] == GAMES
    with pytest.raises(records.RecordError, match="damaged gzip"):
        next(reading)
    with pytest.raises(ValueError, match=r"games\.gz: damaged gzip"):
        records.append(path, GAMES)
    assert path.read_bytes() == cut


@pytest.mark.parametrize("write", [records.write, records.append])
def test_a_folders_name_makes_no_file(tmp_path, write):
    with pytest.raises(IsADirectoryError):
        write(f"{tmp_path}/new/", GAMES)
    assert not list(tmp_path.iterdir())


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    def refuse(path, _):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(PermissionError, match="in this folder") as raised:
        records.write(tmp_path / "games.pgn", GAMES)
    assert raised.value.filename == str(tmp_path.resolve())


@as_root
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_file_keeps_its_owner(tmp_path, monkeypatch, may_give_away):
    def refuse(*_):
        raise PermissionError

    path = tmp_path / "games.pgn"
    path.write_text("5-3")
    os.chown(path, 1234, 567)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", refuse)
    records.write(path, GAMES)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 567)
    assert [list(records.read(file)) for file in tmp_path.iterdir()] == [GAMES]


def test_a_file_can_be_replaced_while_a_reader_is_open(tmp_path):
    path = tmp_path / "games.pgn"
    games = [records.Record(played("5-5"), comments={1: [text * 10**5]}) for text in "abcd"]
    records.write(path, games)
    reading = records.read(path)
    records.write(path, next(reading))
    assert [game.comments[1][0][0] for game in [*records.read(path), *reading]] == list("abcd")


def test_on_windows_a_reader_holds_a_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_OPEN_FILES_CAN_BE_REPLACED", False)
    path, long_game = (
        tmp_path / "games.pgn",
        records.Record(played("5-5"), comments={1: "a" * 10**5}),
    )
    records.write(path, [long_game] * 4)
    reading = records.read(path)
    next(reading)
    path.write_bytes(b"")  # A reader of the file itself would see this.
    assert len(list(reading)) == 3
