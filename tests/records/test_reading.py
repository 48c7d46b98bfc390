"""Records as people save and type them."""

import gzip
import io
import tracemalloc

import pytest

import supertris as st
from supertris import records
from supertris.records import _clean as clean
from support import played, position, random_game, saved_text

CLEAN = """\
[X "Zoë"]
[O "supertris"]
[Result "1-0"]

1. 5-3 3-5 2. 5-7 {café 9-9} 7-5 1-0

[X "Bo"]
[Rules "ultra"]
[Result "*"]

1. 1-1 1-2
2. 2-1 *
"""
WON = "1-3 3-1 1-5 5-1 1-7 7-2 2-3 3-2 2-5 5-2 2-7 7-3 3-4 4-3 3-5 5-3 3-6"
GOOD = '[X "good"]\n\n1. 5-3 *\n'


def games(text, **options):
    return list(records.loads(text, **options))


def moves(record):
    return " ".join(map(str, record.board.history))


def test_the_clean_file():
    first, second = games(CLEAN)
    assert first.tags == {"X": "Zoë", "O": "supertris", "Result": "1-0"}
    assert (moves(first), first.comments) == ("5-3 3-5 5-7 7-5", {3: ["café 9-9"]})
    assert (second.board, second.result) == (played("1-1 1-2 2-1", "ultra"), "*")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    text, path = CLEAN.replace("\n", line_end), tmp_path / "games.pgn"
    path.write_bytes(text.encode(encoding))
    assert list(records.read(path)) == games(text) == games(CLEAN)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n\n", "\n"),
        ("\n", "\n\n\n"),
        ("\n", " "),
        ("\n", "\u2028"),
        ("\n", " \t\n  "),
        ("]\n", "]"),
        ("[Result", "[RESULT"),
        ("[X", "[ x"),
        ("[Rules ", "[rules"),
        ('"ultra"', "ultra"),
        ('"', "'"),
        ('"]', "\u201d]"),
        (' "', " \u201c"),
        (' "', '\xa0"'),
        (". ", ".\xa0"),
        (". ", "."),
        (". ", ") "),
        (". ", " "),
        (" 3-5 ", ",3-5, "),
        (" 3-5 2. 5-7 ", "\n3-5\n5-7\n"),
        (" 3-5", " 1... 3-5"),
        (" 3-5", "\n1\u2026 3\u20135"),
        ("1-1 1-2", "1-1; 1 - 2"),
        (" 3-5 2. 5-7", "; 3-5; 2. 5-7"),
        ("1-1 1-2", "1-1+1-2"),
        ("1-0", "1\u20130"),
        (" 1-0\n", "\n"),
        (" *", ""),
        ('[Result "1-0"]\n', ""),
        ('[Result "1-0"]', '[Result "*"]'),
        ("{café 9-9}", "{ café 9-9 }"),
        ("{café 9-9}", "; café 9-9\n"),
        ('[X "Bo', '\ufeff[X "Bo'),
        ("2-1 *\n", "2-1 *\x1a"),
    ],
)
def test_typing_habits(old, new):
    assert old in CLEAN
    assert games(CLEAN.replace(old, new)) == games(CLEAN)


@pytest.mark.parametrize(
    "title",
    [
        "Club night",
        "Alice beat Bob 3-1",
        "5-3 opening study",
        "1-0 in a thriller",
        "2024-05-03",
        "12.05.2024",
        "1. Round",
        "Ann's {best} games\n==========",
        "*** Final ***",
        "(draft) final",
        "[draft] final",
        '"Final"',
    ],
)
@pytest.mark.parametrize("above", ["", "1. 5-5 *\n", GOOD + "\n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_is_kept_as_a_comment(above, title, gap):
    *others, record = games(f"{above}{title}{gap}{GOOD}")
    assert (record.comments, moves(record)) == ({0: [title]}, "5-3")
    assert others == games(above)


@pytest.mark.parametrize("text", ['Final [Rules "ultra"]\n5-3', '[Rules "ultra"]\nFinal\n1. 5-3'])
def test_a_title_beside_or_below_the_tags(text):
    (record,) = games(text)
    assert (record.comments, record.board) == ({0: ["Final"]}, played("5-3", "ultra"))


@pytest.mark.parametrize(
    "title", ["Game 2, won 3-1", "2024-05-03", "12.05.2024", "1. Round", "2. Round", "# A\n# B"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_below_a_game_with_no_result(title, gap):
    first, second = games(f"1. 5-5 5-1\n\n{title}{gap}{GOOD}")
    assert [first, second] == games(f"1. 5-5 5-1 *\n\n{title}{gap}{GOOD}")
    assert "\n".join(second.comments[0]) == title.replace("# ", "")


@pytest.mark.parametrize("below", ["", "\n", f"\n\n{GOOD}", "\n\n1. 1-1"])
def test_a_remark_below_a_game_with_no_result(below):
    first, *others = games(f"1. 5-5 5-1\nX resigns{below}")
    assert (moves(first), first.comments, others) == ("5-5 5-1", {2: ["X resigns"]}, games(below))


def test_a_comment_line_among_the_moves_stays_there():
    (record,) = games("5-5\n\n# a\n{b} 5-1\n\n# c\n1-0")
    assert (record.comments, record.result) == ({1: ["a", "b"], 2: ["c"]}, "1-0")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("5-3 3-5", [("5-3 3-5", "*")]),
        ("1-1 1-0", [("1-1", "1-0")]),
        ("5-1 1-1 0-1\n1-1 ½-½", [("5-1 1-1", "0-1"), ("1-1", "1/2-1/2")]),
        ("1. 5-3 3-5\n1. 5-5 5-1", [("5-3 3-5", "*"), ("5-5 5-1", "*")]),
        ("1. 5-3\nA bold start\n1... 3-5", [("5-3 3-5", "*")]),
        ("1 f6 h8\n2 C/SW", [("5-3 3-5 5-7", "*")]),
        ("5-3\n\n3-5", [("5-3 3-5", "*")]),
        ("Game 1\n1. 5-3 3-5\n\nGame 2\n1. 5-5", [("5-3 3-5", "*"), ("5-5", "*")]),
        ('[X "a"]\n\n[X "b"]', [("", "*"), ("", "*")]),
        ('[X "5-3 1-0"]\n{5-3\n\n[O "b"]\n1-0} 5-5', [("5-5", "*")]),
        ("```\n5-3 3-5.\n```", [("5-3 3-5", "*")]),
        (WON, [(WON, "1-0")]),
    ],
)
def test_where_games_start_and_end(text, expected):
    assert [(moves(record), record.result) for record in games(text)] == expected


def test_all_that_is_said_about_a_move_is_kept():
    (record,) = games("# Notes\n5-3!? 3-5 $4 $14 = (so {a)} (3-2)) 5-7+ ! 1-0 on time\nThe end")
    assert record.marks == {1: "!?", 2: "??", 3: "!"}
    assert record.annotations == {2: ["$14", "="], 3: ["+"]}
    assert record.comments == {0: ["Notes"], 2: ["(so {a)} (3-2))"], 3: ["on time", "The end"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("two-digit-moves.txt", "1. 5-5 5-1 2. 1-9 1-0\n1. 5-3 3-5 0-1"),
        (
            "unquoted-tag.pgn",
            '[Rules "majority"][Elo "1500"][X "Ada"] 5-5 5-1 * [X "Bo"] 5-3 *',
        ),
        ("semicolons.txt", "5-5 5-1 1-9 9-5 5-3 {sharp} 3-7"),
        ("comment-below-result.pgn", '[X "Ada"] 5-5 5-1 {O lost on time} 1-0 [X "Bo"] 5-3'),
    ],
)
def test_files_as_people_saved_them(name, expected):
    assert list(records.read(saved_text(name))) == games(expected)


@pytest.mark.parametrize("remark", ["{O lost}", "O lost", "; O lost"])
@pytest.mark.parametrize("below", [GOOD, "1. 5-3 *"])
def test_a_remark_goes_to_the_game_that_it_touches(remark, below):
    first, second = games(f'[X "a"]\n1. 5-5 1-0\n{remark}\n\n{below}')
    assert (first.comments, second.comments) == ({1: ["O lost"]}, {})
    first, second = games(f'[X "a"]\n1. 5-5 1-0\n\n{remark}\n{below}')
    assert (first.comments, second.comments) == ({}, {0: ["O lost"]})


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("The 5-3 opening\n1. 5-5", {0: ["The 5-3 opening"]}),
        ('[X "a"]\nNot 5-3 3-5\n1. 5-5', {0: ["Not 5-3 3-5"]}),
        ("Round 12, table B2\n55", {0: ["Round 12, table B2"]}),
        ("5-5 1-0\nBest was 5-3.", {1: ["Best was 5-3."]}),
        ("5-5 1-0 after 5-3", {1: ["after 5-3"]}),
        ("5-5; 5-3 was better", {1: ["5-3 was better"]}),
        ("5-5 ; 5-3", {1: ["5-3"]}),
        ("5-5 (5-3 was better)", {1: ["(5-3 was better)"]}),
        ("5-5; 5-3 is good; this is not", {1: ["5-3 is good; this is not"]}),
        ('[X "a"]\n[Club night]\n[Club final]\n\n1. 5-5', {0: ["[Club night]\n[Club final]"]}),
    ],
)
def test_text_may_mention_a_move(text, comments):
    (record,) = games(text)
    assert (moves(record), record.comments) == ("5-5", comments)


@pytest.mark.parametrize("line", ["4 4", "4,4 3,3", "(4,4)", "40 36", "ee ea", "1. EE", "55 55"])
@pytest.mark.parametrize("text", ["{}\n1-0", '[X "a"]\n{}\n', "{}\n" + GOOD, GOOD + "\n{}"])
def test_a_line_shaped_like_moves_is_never_text(text, line):
    with pytest.raises(records.RecordError, match="--notation"):
        games(text.format(line))


def test_text_that_is_not_utf8_gets_a_warning_or_an_encoding():
    path = saved_text("windows-1251.pgn")
    with pytest.warns(UnicodeWarning, match=r"1251.pgn: .* not UTF-8.*encoding") as warned:
        list(records.read(path))
    assert len(warned) == 1
    assert next(records.read(path, encoding="cp1251")).tags["X"] == "Иван"
    with pytest.raises(records.RecordError, match="damaged utf-8"):
        list(records.read(path, encoding="utf-8"))
    with pytest.raises(ValueError, match="unknown encoding 'hex'"):
        records.read(path, encoding="hex")


def test_white_and_black_name_the_players():
    (record,) = games('[white "Ada"][Black "Bo"][O "Cy"] 5-5 1/2-1/2')
    assert (record.tags["x"], record.tags.get("O")) == ("Ada", "Cy")
    assert list(record.tags) == ["White", "Black", "O", "Result"]


def test_typed_backslashes_and_quotes():
    (record,) = games('[Site "C:\\new\\"]\n[x "Bo "The Rock" B"]\n[myTag "1"]\n{:-\\} 5-3')
    assert (record.tags["SITE"], record.tags["X"]) == ("C:\\new\\", 'Bo "The Rock" B')
    assert (record.tags.get("mytag"), record.comments) == ("1", {0: [":-\\"]})


def test_starts_and_rules():
    start = position({5: "..x......"}, "o", "3")
    for text in (
        f'[Position "{start}"]\n1... 3-5',
        f'[FEN "{start}"]\n1. 3-5',
        '[x "a"]\n[FEN "9/9/9/5x3/9/9/9/9/9 O 0 f6"]\n1... h8',
        '[FEN "startpos"]\n1. f6 h8',
    ):
        assert games(text)[0].board == played("5-3 3-5")
    assert games('[FEN "startpos"]\n1... 3-5 2. 5-1')[0].board.turn == "o"
    assert [str(record.board.rules) for record in games(CLEAN, rules="majority")] == [
        "majority",
        "freedom+sudoku=4",
    ]


BAD_GAMES = [
    ('[X "a"]\n\n1. 5-3 3-5\n2. 5-3 1-1\n3. 1-2 *', 4, "5-3", "move 2 of X: 5-3 is illegal"),
    ('[X "a"]\n5-3\n3-x', 3, "3-x", "move 1 of O: '3-x' is not a move"),
    ('[X "a"]\n5-3 30 5-7', 2, "30", "utttai notation, give --notation"),
    ('[X "a"]\n1. e4 e5 1-0', 2, "e5", "'e5' means 5-5, and 5-5 is illegal"),
    ("55 51 19.", 1, None, "'19.' is ambiguous"),
    ('[X "a"] 55.51.19', 1, None, "'55.' is ambiguous"),
    ("1. 5-5 5-1 ; 2. 1-9", 1, None, "this ; is ambiguous"),
    ("5-5; 5-1 good; 1-9", 1, None, "this ; is ambiguous"),
    ("5-5; 5-1; 1-9 resigns", 1, None, "this ; is ambiguous"),
    ('[X "a"]\n[O "cut[X "b"]\n5-3', 2, None, "is not a tag"),
    ('[X "a"]\n5-3 (see {oops 3-5)', 2, None, "no closing )"),
    ("1 5-5 (1 5-3 1-1 2 1-2)", 1, "1-1", "in a variation: 1-1 is illegal"),
    ("5-x\n3-5", 1, "5-x", "cannot be taken for text"),
    ('[Rules "ultra"]\n[X "a"] junk\n[O "b"]\n5-3', 2, "junk", "is not a move"),
    ('[Rules "ultra"]\n\n12 25 x\n\n1. 5-3 *', 3, "x", "is not a move"),
    ('[Rules "ultra"]\n1. 5-5 5-1 (\n1. 5-3 *', 2, None, "no closing )"),
    ("1. 5-5\n(1. 5-3 5-5) 5-1", 2, "5-5", "move 1 of O in a variation: 5-5 is illegal"),
    ('[X "a"] (1. 5-3) 1. 5-5', 1, None, "must follow the move that it replaces"),
    ("1. 5-5 (1... 5-1)", 1, None, "numbered as one of O"),
    ("1. 5-5 5-1 (2. 1-9)", 1, None, "numbered as one of X"),
    ("5-5 " + "(5-3 " * 65 + ")" * 65, 1, None, "nested at most 64 deep"),
    ("5-5 " + "(5-3 " * 5000 + ")" * 5000, 1, None, "nested at most 64 deep"),
    ("1. 5-3 oops 3-5", 1, "oops", "is not a move"),
    ("1. 5-3\noops\n3-5", 2, "oops", "put text in {braces}"),
    ("1. 5-3 3-5\n\n2. ec ce", 3, "ec", "is not a move"),
    ("1. 5-3 3-5\n\n2. oops 7-5", 3, "oops", "is not a move"),
    ("1. xx yy *", 1, "xx", "is not a move"),
    ('[X "a"]\nnot 5-3\n5-5 *', 2, "not", "is not a move"),
    ('Rules "ultra"]\n[X "a"]\n1. 5-3 *', 1, None, "is not a tag"),
    ("5-33 3-5", 1, "5-33", "is not a move"),
    (f"{WON}\n6-1", 2, "6-1", "over"),
    ('[X "a"]\n[Rules "fractl"]\n\n5-3', 2, None, "the Rules tag: unknown rule"),
    ('[X "a"]\n[Position "xo"]\n\n*', 2, None, "the Position tag: "),
    ('[X "a"]\n[Result "won"]\n\n5-3', 2, None, "the Result tag: a result is"),
    ('[Result "1-0"]\n\n5-3 0-1', 3, None, "but the Result tag is 1-0"),
    (f'[Result "0-1"]\n\n{WON}', 3, None, "the moves end in 1-0"),
    ('[X "a"]\n[x "b"]\n5-3', 2, None, "given twice"),
    ('[X "a]\n[O "b"]\n5-3', 1, None, "is not a tag"),
    ('[X "a"]\n1. 5-3 1-0\n2. 3-5\n3. 5-7 *', 3, None, "follows a result"),
    ('[X "a"]\n5-3 {oops 3-5', 2, None, "no closing }"),
    ('[X "a"]\n5-3 (3-1 3-5', 2, None, "no closing )"),
    (f'[X "{"a" * 1_000_001}"]\n5-3', 1, None, "at most 1,000,000 characters"),
    (f"5-3 {{{'a' * 1_000_001}}} *", 1, None, "at most 1,000,000 characters"),
    ("".join(f'[T{n} ""]' for n in range(1001)) + "*", 1, None, "at most 1,000 tags"),
]


@pytest.mark.parametrize(("bad", "line", "move", "cause"), BAD_GAMES, ids=range(len(BAD_GAMES)))
def test_a_bad_game_is_named_and_can_be_skipped(tmp_path, bad, line, move, cause):
    path, last = tmp_path / "games.pgn", GOOD.replace("*", "{fine :)} *")
    path.write_text(f"{GOOD}\n{bad}\n\n{last}", encoding="utf-8")
    reading = records.read(path)
    assert [next(reading)] == games(GOOD)
    with pytest.raises(records.RecordError) as raised:
        next(reading)
    error = raised.value
    assert (error.file, error.game, error.line, error.move) == (str(path), 2, line + 4, move)
    assert str(error).startswith(f"{path}, game 2, line {line + 4}")
    assert cause in str(error)

    told = []
    assert list(records.read(path, on_error=told.append)) == games(GOOD + last)
    assert list(map(str, told)) == [str(error)]


@pytest.mark.parametrize("cut", ["{cut", "(see {cut", "(1. 5-3 {cut"])
def test_a_game_cut_short_in_a_comment_does_not_swallow_the_next(cut):
    whole, told = "1. 5-3 (so {fine} it is) 3-5 *", []
    assert games(f"1. 5-5 {cut}\n\n{whole}", on_error=told.append) == games(whole)
    assert ["no closing" in str(error) for error in told] == [True]


@pytest.mark.parametrize("notes", ["\n{a note}\n", " ; a note", "\n# a\n{b\nc}"])
def test_an_appended_game_does_not_take_tags_that_have_no_moves(tmp_path, notes):
    path = tmp_path / "games.pgn"
    path.write_text(f'[Rules "majority"]{notes}')
    records.append(path, played("5-5"))
    assert [str(record.board.rules) for record in records.read(path)] == ["majority", "classic"]


@pytest.mark.parametrize("text", ["hello world", "{only a comment}", b"\x89PNG\r\n\x1a\n\0\0\0\r"])
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_text_with_no_game_is_refused(text):
    with pytest.raises(st.NotationError, match="game 1, line"):
        games(text)


def test_damaged_text_cannot_be_skipped():
    with pytest.raises(records.RecordError, match="damaged utf-16-le"):
        games(CLEAN.encode("utf-16")[:-1], on_error=print)


@pytest.mark.parametrize("piece", ["a", "{" + "a" * 99_999 + "}\n"], ids=["line", "game"])
def test_a_game_has_a_limit(piece):
    with pytest.raises(records.RecordError, match="at most 16,000,000 characters"):
        games("5-3 " + piece * (16_000_000 // len(piece) + 1))


def test_open_files_are_read_and_left_open():
    packed = gzip.compress(CLEAN.encode("utf-16"))
    for stream in (gzip.GzipFile(fileobj=io.BytesIO(packed)), io.StringIO(CLEAN)):
        assert list(records.read(stream)) == games(CLEAN)
        assert not stream.closed


def test_a_missing_file_is_reported_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        records.read(tmp_path / "missing.pgn")


def test_lines_are_counted_across_blocks():
    with pytest.raises(records.RecordError, match="game 4001, line 12003,"):
        games(GOOD * 4000 + GOOD.replace("*", "5-3"))


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(count):
        path = tmp_path / "games.pgn"
        path.write_text(f'[X "a"]\n5-3 {{{"a" * 5000}}} *\n' * count)
        tracemalloc.start()
        try:
            assert sum(1 for _ in records.read(path)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 1.5 * peak(100)


def test_the_quick_ways_give_what_the_tokens_do(monkeypatch):
    boards = [random_game(rules, 3) for rules in ("classic", "fractal", "ultra", "majority")]
    notes = {"comments": {0: "1. a", 2: ["b!", "", "5-3 *"], 9: "c\nd"}, "marks": {2: "?!", 3: "!"}}
    annotated = records.dumps(records.Record(board, **notes) for board in boards)
    assert clean.read_game(annotated, 0, st.Rules())[0].marks == notes["marks"]
    odd = ["{a}", "{5-3}", "! 5-3", "5-3 ! ?", "5-3!!!!", "5-3 * {a}", "5-3 {\\u007d}", "5-3{a}3-5"]
    text = records.dumps(boards) + annotated + "".join(f'[O "a"]\n{play}\n' for play in odd)
    text += '[X "a"]\n1. 5-3\n[X "b"]\n\n' + CLEAN
    quick = games(text, on_error=print)
    monkeypatch.setattr(clean, "read_game", lambda *_: None)
    monkeypatch.setattr(clean, "play_run", lambda _board, _text, start: (0, start))
    assert games(text, on_error=print) == quick
    assert [record.board for record in quick[:4]] == boards
