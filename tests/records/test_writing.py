"""Writing records, and reading them back."""

import copy
import os
import pickle

import pytest
from hypothesis import given, settings, strategies

import supertris as st
from supertris import records
from supertris.records import Record
from support import deep_game, every_rule_combination, played, random_game, snapshot

AWKWARD = [
    *'"\\{}[]();%#\n\r\t \xa0\ufeff\x1a\0\ud800\u2028\u201d',
    "\\u0041",
    '\n[X "a"]\n',
    "1-0",
]
any_text = strategies.lists(strategies.sampled_from(AWKWARD) | strategies.text(max_size=3)).map(
    "".join
)


def annotated():
    return Record(
        played("5-3 3-5 5-7 7-5", "fractal+freedom"),
        {"x": "You", "O": 'a "b"\n'},
        comments={0: "A title", 3: ["a } comment", "another"]},
        marks={2: "??"},
        result="0-1",
    )


def test_the_text():
    assert records.dumps([annotated(), played("")]) == (
        '[X "You"]\n[O "a \\"b\\"\\u000a"]\n[Result "0-1"]\n[Rules "fractal+freedom"]\n\n'
        "{A title} 1. 5-3 3-5?? 2. 5-7 {a \\u007d comment} {another} 7-5 0-1\n\n"
        '[Result "*"]\n\n*\n'
    )


@settings(max_examples=50)
@given(any_text, any_text, any_text, strategies.sampled_from(["1-0", "0-1", "½-½", "1/2-1/2", "*"]))
def test_any_text_survives(tag, title, comment, result):
    record = Record(
        played("5-3"), {"Note": tag}, comments={0: title, 1: [comment, ""]}, result=result
    )
    assert list(records.loads(records.dumps([record, record]).encode())) == [record, record]


@every_rule_combination
def test_games_survive(rules):
    middle = random_game(rules, 1, 7).position()
    boards = [
        random_game(rules, 1),
        random_game(rules, 2, 5, middle),
        st.Board(None, rules, first="o"),
    ]
    read = [record.board for record in records.loads(records.dumps(boards))]
    assert list(map(snapshot, read)) == list(map(snapshot, boards))


def test_the_deepest_game_survives():
    board = deep_game()
    (record,) = records.loads(records.dumps(board))
    assert record.board.history == board.history


def test_the_result_follows_the_board_until_it_is_set():
    record = Record(played("5-3"))
    assert record.result == "*"
    record.result = "½-½"
    assert (record.result, record.tags["result"]) == ("1/2-1/2", "½-½")
    won = random_game("sudoku=1", 1)
    assert Record(won).result == {"x": "1-0", "o": "0-1"}[won.outcome().winner]


def test_tags_fold_case_however_they_are_changed():
    record = Record(played("5-3"), {"X": "Ada"})
    record.tags |= {"x": "Bo"}
    assert (record.tags, record.tags | {"x": "Cy"}) == ({"X": "Bo"}, {"X": "Cy"})
    assert record.tags.copy()["x"] == "Bo"
    assert records.dumps(record).startswith('[X "Bo"]')


def test_records_and_errors_can_be_pickled():
    assert pickle.loads(pickle.dumps(annotated())) == copy.deepcopy(annotated()) == annotated()
    error = pickle.loads(pickle.dumps(records.RecordError("bad", "a.pgn", 2, 3, "5-3")))
    assert (str(error), error.game, error.line) == ("bad", 2, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tags": {"a b": ""}}, "cannot name a tag"),
        ({"tags": {"Round": 1}}, "must be text"),
        ({"tags": {"X": "a" * 1_000_001}}, "at most 1,000,000"),
        ({"tags": {"Rules": "ultra"}}, "differs from the board's rules"),
        ({"tags": {"Position": played("1-1").position()}}, "differs from where"),
        ({"tags": {"Result": "won"}}, "a result is"),
        ({"comments": {2: "late"}}, "from 0 to 1, not 2"),
        ({"marks": {1: "3-5"}}, "a mark is"),
        ({"annotations": {1: "3-5"}}, "an annotation is"),
        ({"annotations": {0: "+-"}}, "an annotation is"),
    ],
)
def test_a_failed_write_leaves_the_file_as_it_was(tmp_path, options, cause):
    path = tmp_path / "games.pgn"
    path.write_text("5-5 *")
    for write in (records.write, records.append):
        with pytest.raises((TypeError, ValueError), match=f"game 2: .*{cause}"):
            write(path, [played("1-1"), Record(played("5-3"), **options)])
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("games.pgn", "5-5 *")
    ]


@pytest.mark.parametrize("write", [records.write, records.append])
def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, monkeypatch, write):
    def fail(_):
        raise OSError("no space")

    path = tmp_path / "games.pgn"
    path.write_text("5-5 *")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="no space"):
        write(path, played("1-1"))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["5-5 *"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_file_is_rewritten_from_itself_and_keeps_its_link_and_mode(tmp_path):
    path, link = tmp_path / "games.pgn", tmp_path / "link.pgn"
    path.write_text("5-5 *")
    path.chmod(0o640)
    link.symlink_to(path)
    records.write(link, records.read(link))
    assert path.read_text() == '[Result "*"]\n\n1. 5-5 *\n'
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)


def test_a_missing_folder_is_reported_with_the_files_own_name(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"games\.pgn"):
        records.write(tmp_path / "missing" / "games.pgn", [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_appending_to_a_typed_file(tmp_path, encoding):
    path, record = tmp_path / "games.pgn", Record(played("1-1"), {"X": "Łukasz"}, result="½-½")
    path.write_text("5-5 ; café", encoding)
    records.append(path, record)
    first, second = records.read(path)
    assert (first.comments, second) == ({1: ["café"]}, record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_a_game_cut_short_by_a_kill_spoils_no_other(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    path = tmp_path / "games.pgn"
    first, last = Record(played("5-5"), result="*"), Record(played("1-1"), {"O": "b"}, result="*")
    cut = Record(played("5-3 3-5", "ultra"), {"X": "Zoë"}, comments={1: "good"}, result="1-0")
    whole = records.dumps([first, cut]).encode(encoding)
    for size in range(len(records.dumps(first).encode(encoding)), len(whole)):
        path.write_bytes(whole[:size])
        records.append(path, last)
        found = list(records.read(path, on_error=lambda _: None))
        assert (found[0], found[-1]) == (first, last), whole[:size]


def test_appending_gives_the_file_that_writing_does(tmp_path):
    games = [annotated(), played("1-1")]
    for game in games:
        records.append(tmp_path / "games.pgn", game)
    assert (tmp_path / "games.pgn").read_bytes() == records.dumps(games).encode()
