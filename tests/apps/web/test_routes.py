"""The JSON routes."""

import gzip
from itertools import accumulate
from operator import getitem

import pytest

import supertris as st
from pages import STUDY
from supertris._base.limits import MAX_VARIATION_DEPTH
from support import MISSED_WIN, TYING_ROUND, deep_game, played, random_game, saved_text


def varied(**variation):
    return {"moves": ["5-5"], "variations": [{"ply": 0, "moves": ["5-3"], **variation}]}


def moves_of(board):
    return [str(move) for move in board.history]


def text_of(path):
    return "-".join(str(step + 1) for step in path)


@pytest.mark.parametrize("rules", ["classic", "ultra", "fractal+majority", "fractal+sudoku=6"])
@pytest.mark.parametrize("plies", [0, 30, 55, 2000])
def test_a_state_agrees_with_the_library(server, rules, plies):
    board = random_game(rules, 3, plies)
    state = server.ask("/api/state", {"rules": rules, "moves": moves_of(board), "view": ""}).json
    assert (state["position"], state["target"]) == (board.position(), text_of(board.target))
    assert (state["outcome"] is not None) == board.is_over()
    assert state["view"]["counts"]["o"]["columns"] == list(board.line_counts("o")[1])
    for legal, move in zip(state["legal_moves"], board.legal_moves(), strict=True):
        board.push(move)
        target = None if board.is_over() else text_of(board.target)
        assert (legal["move"], legal["target"]) == (str(move), target)
        board.pop()


def test_moves_that_lose_a_nested_game_by_sudoku_are_flagged(server):
    empty = "/".join(["." * 9] * 8)
    position = f"(x......../{empty})/{empty} x 1-2"
    state = server.ask("/api/state", {"rules": "fractal+sudoku=1", "position": position}).json
    losing = [legal["move"] for legal in state["legal_moves"] if legal["loses"]]
    assert losing == ["1-2-1", "1-2-2", "1-2-3"]


@pytest.mark.parametrize("rules", ["playable+wild", "fractal", "fractal=1+freedom+sudoku=5"])
def test_a_state_says_what_the_last_move_closed_or_started(server, rules):
    def grids_along(path):
        return list(accumulate(path[:-1], getitem, initial=board.root))

    board = st.Board(rules=rules)
    assert server.ask("/api/state", {"rules": rules}).json["last_move"] is None
    for move in random_game(rules, 3, 200).history:
        request = {"rules": rules, "position": board.position(), "moves": [str(move)]}
        before = grids_along(move.path)
        board.push(move)
        after = grids_along(move.path)
        level = next((n for n, grid in enumerate(after) if grid.outcome != before[n].outcome), None)
        last = server.ask("/api/state", request).json["last_move"]
        assert last["starts_game"] == after[-1].is_game
        assert last["closes"] == (None if level is None else text_of(move.path[:level]))
        if level is not None:
            assert last["outcome"]["reason"] == str(after[level].outcome.reason)


def test_the_view_follows_play_or_goes_to_any_level(server):
    game = {"rules": "fractal", "position": deep_game().position()}
    state = server.ask("/api/state", game).json
    assert state["in_play"] == state["view"]["path"] == "-".join("5" * 255)
    assert len(state["view"]["parents"]) == 255
    view = server.ask("/api/state", game | {"view": "5"}).json["view"]
    assert (view["path"], view["game"]["squares"][4]["is_game"]) == ("5", True)


def test_the_options_come_with_their_limits(server):
    assert server.ask("/api/options").json["options"][2] == {
        "word": "sudoku",
        "summary": "Pass the limit of marks in a row or column, and you lose.",
        "usual": 4,
        "highest": 8,
    }


def test_a_search_gives_legal_lines_and_repeats_with_a_seed(server):
    request = {"moves": ["5-3"], "level": 2, "seed": 1, "lines": 2}
    found = server.ask("/api/search", request).json
    assert found == server.ask("/api/search", request).json
    assert [played("5-3").is_legal(line["move"]) for line in found["lines"]] == [True, True]


def test_a_search_says_how_long_a_win_takes(server):
    found = server.ask("/api/search", {"position": MISSED_WIN, "lines": 7, "time": 0.2}).json
    said = {line["move"]: (line["text"], line["ends_in"]) for line in found["lines"]}
    assert (found["ends_in"], said["3-3"], said["3-4"]) == (1, ("win in 1", 1), ("loss in 1", 2))


def test_a_review_marks_the_move_that_lost(server):
    game = {"position": MISSED_WIN, "moves": ["3-4", "4-3"], "time": 0.02}
    first, _ = server.ask("/api/review", game).json["moves"]
    assert (first["player"], first["mark"], first["best"]["move"]) == ("x", "??", "3-3")


def test_a_record_survives_writing_and_reading(server):
    game = {
        "rules": "fractal",
        "position": None,
        "first": None,
        "moves": [*TYING_ROUND, "5-1-9"],
        "tags": {"X": 'Zoë "<b>"', "Rules": "fractal", "Result": "*"},
        "comments": {"2": ["a } brace"]},
        "marks": {"1": "!?"},
    }
    text = server.ask("/api/write", game).json["text"]
    assert server.ask("/api/read", text.encode("utf-16")).json == {"games": [game], "errors": []}


@pytest.mark.parametrize("form", ["position", "json", *st.formats.DIALECTS])
def test_any_form_of_a_position_reads_back(server, form):
    board = played("5-3 3-5", "majority")
    game = {"rules": "majority", "moves": moves_of(board), "format": form}
    text = server.ask("/api/write", game).json["text"]
    (read,) = server.ask("/api/read?rules=majority", f"\ufeff {text}\r\n".encode()).json["games"]
    assert played(read["moves"], read["rules"], read["position"]) == board


def test_only_a_text_without_tags_takes_the_given_rules(server):
    clock = saved_text("clock-comment.txt").read_bytes()
    for text, rules in ((b"5-3", "majority"), (b'[X "Ada"] 5-3', "classic"), (clock, "majority")):
        assert server.ask("/api/read?rules=majority", text).json["games"][0]["rules"] == rules


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_variations_and_annotations_survive_reading_and_writing(server, pack):
    (game,) = server.ask("/api/read", pack(STUDY.encode())).json["games"]
    assert game["annotations"] == {"1": ["$14"], "2": ["+-"]}
    assert [(each["ply"], each["moves"][0]) for each in game["variations"]] == [
        (0, "5-3"), (0, "1-1"), (2, "1-2")
    ]  # fmt: skip
    assert server.ask("/api/write", game).json["text"] == st.records.dumps(st.records.loads(STUDY))


def test_the_deepest_variations_survive(server):
    text = "1. 5-5 " + "(1. 5-3 " * MAX_VARIATION_DEPTH + ")" * MAX_VARIATION_DEPTH
    (game,) = server.ask("/api/read", text.encode()).json["games"]
    assert server.ask("/api/write", game).json["text"] == st.records.dumps(st.records.loads(text))


def test_half_of_a_surrogate_pair_survives(server):
    game = {"tags": {"X": "\ud83d"}, "comments": {"0": ["\udc00"]}}
    text = server.ask("/api/write", game).json["text"]
    (read,) = server.ask("/api/read", text.encode()).json["games"]
    assert (read["tags"]["X"], read["comments"]) == ("\ud83d", game["comments"])


def test_a_notation_is_asked_for_and_taken(server):
    text = saved_text("row-col-pairs.pgn").read_bytes()
    assert "give the notation" in server.ask("/api/read?notation=", text).json["detail"]
    (game,) = server.ask("/api/read?notation=codingame", text).json["games"]
    assert game["moves"] == ["5-5", "5-1", "1-9"]


def test_an_encoding_is_asked_for_and_taken(server):
    text = '[X "Иван"] 5-5'.encode("cp1251")
    (warning,) = server.ask("/api/read", text).json["warnings"]
    assert "not UTF-8" in warning
    assert warning.endswith("give the encoding")
    read = server.ask("/api/read?encoding=windows-1251", text).json
    assert (read["games"][0]["tags"]["X"], "warnings" in read) == ("Иван", False)


def test_a_whole_float_is_an_integer(server):
    whole = {"level": 2, "seed": 1, "lines": 2}
    floats = {name: float(value) for name, value in whole.items()}
    assert server.ask("/api/search", floats).json == server.ask("/api/search", whole).json


@pytest.mark.parametrize("route", ["state", "search", "review", "write"])
def test_null_stands_for_any_default(server, route):
    schemas = server.ask("/openapi.json").json["components"]["schemas"]
    fields = schemas[f"{route.title()}Request"]["properties"]
    assert all({"type": "null"} in field["anyOf"] for field in fields.values())
    given = {"level": 1, "seed": 1} if route == "search" else {}
    answer = server.ask(f"/api/{route}", dict.fromkeys(fields) | given)
    assert (answer.status, answer.json) == (200, server.ask(f"/api/{route}", given).json)


def test_a_variation_takes_nulls_and_whole_floats(server):
    variation = {"ply": 0.0, "moves": ["1-1"], "marks": None, "variations": None, "result": None}
    written = server.ask("/api/write", {"moves": ["5-5"], "variations": [variation]})
    assert "1. 5-5 (1. 1-1) *" in written.json["text"]


def test_a_bad_game_is_reported_beside_the_good_ones(server):
    read = server.ask("/api/read", b"1. 5-3 5-5 *\n\n1. 1-1 *").json
    assert [game["moves"] for game in read["games"]] == [["1-1"]]
    assert ["5-5 is illegal" in error for error in read["errors"]] == [True]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("state", {"moves": ["5-3", "1-1"]}, 400, "move 2: 1-1 is illegal: wrong board"),
        ("state", {"moves": ["\ud800"]}, 400, "is not a move"),
        ("state", {"moves": [53]}, 422, "moves.0"),
        ("state", {"moves": ["5-3"] * 100_001}, 422, "at most 100000"),
        ("state", {"rules": "fractl"}, 400, "fractal"),
        ("state", {"position": "x"}, 400, "position"),
        ("state", {"position": "x", "first": "o"}, 400, "not both"),
        ("state", {"view": "5"}, 400, "no game at that path"),
        ("state", {"view": "55"}, 400, "digits from 1 to 9"),
        ("state", {"rule": "ultra"}, 422, "rule: Extra"),
        ("state", b"{}", 422, "Content-Type"),
        ("state", {"rule": None}, 422, "rule: Extra"),
        ("state", {"\ud800": 1}, 422, "unicode"),
        ("search", {"level": 7.5}, 422, "level"),
        ("search", {"level": True}, 422, "level"),
        ("search", {"seed": 10**30}, 422, "seed"),
        ("search", {"time": 11}, 422, "time"),
        ("search", {"time": float("nan")}, 422, "time"),
        ("search", {"level": 0}, 422, "level"),
        ("search", {"moves": ["5-3", "5-3"]}, 400, "illegal"),
        ("review", {"moves": ["5-3"] * 101}, 400, "10 seconds in all"),
        ("write", {"format": "png"}, 400, "svg"),
        ("write", {"tags": {"no name": ""}}, 400, "name"),
        ("write", {"comments": {"7": ["late"]}}, 400, "7"),
        ("write", {"rules": "fractal", "moves": TYING_ROUND, "format": "fen"}, 400, "nested"),
        ("write", varied(moves=["5-3", "5-3"]), 400, "move 2 of a variation at ply 0"),
        ("write", varied(moves=[]), 422, "variations.0.moves"),
        ("write", varied(ply=1), 400, "variation's ply"),
        ("write", varied(marks={"2": "!"}), 400, "mark"),
        ("write", varied(mark=1), 422, "variations.0.mark: Extra"),
        ("write", varied() | {"moves": []}, 400, "this game has none"),
        ("read?notation=morse", b"5-3", 400, "unknown notation"),
        ("read?encoding=hex", b"5-3", 400, "unknown encoding"),
        ("read", gzip.compress(b"5-3 *", mtime=0)[:-9], 400, "damaged gzip"),
        ("read", b"", 400, "no position or game"),
        ("read", b"xx/oo x -", 400, "needs 9 cells"),
        ("read", b"5-3 1-1", 400, "illegal"),
        ("read", b"5-3 *\n" * 1001, 400, "at most 1,000 games"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_refused_with_its_cause(server, route, body, status, cause):
    answer = server.ask(f"/api/{route}", body)
    assert (answer.status, cause in answer.json["detail"]) == (status, True), answer.json


@pytest.mark.parametrize("body", [b"{", b"[" * 100_000, b"\xff", b"null"], ids=range(4))
def test_broken_json_is_refused(server, body):
    answer = server.ask("/api/state", body, **{"Content-Type": "application/json"})
    assert answer.status in (400, 422)
    assert "body" in answer.json["detail"]


def test_openapi_describes_every_route(server):
    paths = server.ask("/openapi.json").json["paths"]
    routes = ("status", "options", "state", "search", "review", "forced", "read", "write")
    assert set(paths) == {f"/api/{route}" for route in routes}
    assert all(each["description"] for path in paths.values() for each in path.values())
