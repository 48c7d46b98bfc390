"""The engine's side of UGI, fed lines in this process."""

import io
import queue
import threading
from contextlib import contextmanager

import pytest
from hypothesis import given, strategies

import supertris as st
from supertris import formats
from supertris._protocols import streams
from supertris._protocols.ugi import UgiServer
from supertris._protocols.ugi_search import read_limits
from support import MISSED_WIN, deep_moves, every_rule_combination, played, random_game

PATIENCE = 60


def answers(*commands):
    said = []
    UgiServer(say=said.append).serve(commands)
    return "\n".join(said).splitlines()


def after(keyword, lines):
    return [line.removeprefix(f"{keyword} ") for line in lines if line.startswith(f"{keyword} ")]


def errors(lines):
    return after("info string error:", lines)


def position_of(board):
    return f"position startpos moves {' '.join(map(str, board.history))}"


@contextmanager
def conversation():
    """Gives a function that sends commands, and returns the lines up to one with a prefix."""
    commands, said = queue.SimpleQueue(), queue.SimpleQueue()

    def ask(*lines, until):
        for line in lines:
            commands.put(line)
        heard = [said.get(timeout=PATIENCE)]
        while not heard[-1].startswith(until):
            heard.append(said.get(timeout=PATIENCE))
        return heard

    server = threading.Thread(
        target=UgiServer(say=said.put).serve, args=[iter(commands.get, None)], daemon=True
    )
    server.start()
    try:
        yield ask
    finally:
        commands.put("quit")
        server.join(PATIENCE)
    assert not server.is_alive()


def test_the_introduction_declares_options_that_can_be_set_in_lower_case():
    lines = answers("ugi")
    assert (lines[0], lines[-1]) == (f"id name supertris {st.__version__}", "ugiok")
    defaults = {words[0]: words[4] for words in map(str.split, after("option name", lines))}
    assert defaults["Rules"] == "classic"
    settings = [f"setoption name {name.lower()} value {value}" for name, value in defaults.items()]
    assert answers(*settings, "isready") == ["readyok"]


@every_rule_combination
def test_a_game_is_followed_searched_and_judged(rules):
    end, middle = random_game(rules, 1), random_game(rules, 1, plies=9)
    queries = ["query p1turn", "query gameover", "query result"]
    lines = answers(
        f"setoption name Rules value {rules}",
        *(position_of(middle), *queries, "go depth 1"),
        *(position_of(end), *queries[1:]),
    )
    result = {"x": "p1win", "o": "p2win", None: "draw"}[end.outcome().winner]
    assert after("response", lines) == ["false", "false", "none", "true", result]
    (move,) = after("bestmove", lines)
    assert middle.is_legal(move)
    assert not errors(lines)


def test_each_position_stands_by_itself():
    games = ["5-3 3-5", "5-3 3-5 5-7", "5-3", "5-1 1-9", "5-1 1-9 9-2 2-4"]
    commands = [line for game in games for line in (position_of(played(game)), "go depth 1")]
    assert [move[0] for move in after("bestmove", answers(*commands))] == list("57394")


def test_a_position_and_moves_in_a_nested_game():
    moves = deep_moves(2)
    start = played(moves[:20], "fractal").position()
    lines = answers(
        "setoption name Rules value fractal",
        f"position fen {start} moves {' '.join(moves[20:])}",
        "go depth 1",
    )
    assert played(moves, "fractal").is_legal(*after("bestmove", lines))


def test_row_fen():
    lines = answers(
        "setoption name Notation value fen",
        "position fen 9/9/9/5x3/9/9/9/9/9 O 0 f6 moves h8",
        "go depth 1",
    )
    (move,) = after("bestmove", lines)
    assert played("5-3 3-5").is_legal(formats.read_move(move, "fen"))
    assert after("info", lines)[-1].endswith(f" pv {move}")


def test_a_position_keeps_the_notation_that_it_came_in():
    start = ("position startpos moves 5-3", "setoption name Notation value fen")
    lines = answers(*start, "setoption name Rules value ultra", "query p1turn")
    assert lines == ["response false"]
    assert "'5-3' is not a fen move" in errors(answers(*start, f"{start[0]} h8"))[0]


def test_row_fen_refuses_fractal():
    settings = ["setoption name Notation value fen", "setoption name Rules value fractal"]
    for order in (settings, settings[::-1]):
        assert "cannot hold" in answers(*order)[0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("startpos moves 5-3 1-1", "move 2: 1-1 is illegal"),
        ("startpos moves 5-3 e4", "move 2: 'e4' is not a move"),
        ("fen 9/9/9/5x3/9/9/9/9/9 O 0 f6", "3 fields"),
        ("fen", "3 fields"),
        ("startpos 5-3", "write position"),
        ("", "write position"),
        (f"startpos {streams.TOO_LONG}", "at most"),
    ],
)
def test_a_bad_position_is_reported_and_no_other_is_searched(words, cause):
    good = "position startpos moves 5-3"
    lines = answers(good, f"position {words}", "go depth 1", "query gameover", good, "go depth 1")
    assert cause in errors(lines)[0]
    assert after("response", lines) == ["true"]
    refused, move = after("bestmove", lines)
    assert (refused, move[0]) == ("0000", "3")


def test_new_rules_judge_the_position_again():
    game = position_of(played(deep_moves(2), "fractal"))
    rules = "setoption name Rules value"
    lines = answers(f"{rules} fractal", game, f"{rules} classic", "go depth 1")
    assert "move 19" in errors(lines)[0]
    assert after("bestmove", lines) == ["0000"]


def test_a_finished_game_has_no_move():
    lines = answers(position_of(random_game("classic", 0)), "go")
    assert lines == ["info string error: go: the game is over", "bestmove 0000"]


@pytest.mark.parametrize(
    "limits",
    [
        "nodes 100",
        "movetime 1",
        "movetime -5",
        "p1time 0 p2time 0 p1inc 0 p2inc 0",
        "p1time -1 p1inc -1",
        f"depth 1 movetime {10**25}",
        f"depth 1 p1time {10**25} p1inc {10**25}",
        f"depth 0 nodes {10**25}",
        "depth 1 nodes many",
        "ponder depth 1 movetime",
        "infinite",  # The end of input stops it.
    ],
)
def test_every_go_gets_one_move(limits):
    (move,) = after("bestmove", answers(f"go {limits}"))
    assert st.Board().is_legal(move)


def test_a_seed_repeats_the_search_of_the_library():
    settings = ["setoption name Seed value 7", "setoption name MultiPV value 2"]
    lines = answers(*settings, "position startpos moves 5-3", "go depth 2")
    result = st.search(played("5-3"), depth=2, seed=7, lines=2)
    reports = after("info depth 2", lines)
    assert len(reports) == 2
    for rank, (report, line) in enumerate(zip(reports, result.lines, strict=True), 1):
        assert report.startswith(f"multipv {rank} score cp {round(1000 * line.score)} ")
        assert report.endswith(f" pv {' '.join(map(str, line.pv))}")


@pytest.mark.parametrize("limit", ["infinite", "movetime 100000000", "depth 200"])
def test_isready_and_stop_are_answered_during_a_search(limit):
    with conversation() as ask:
        ask(f"go {limit}", until="info depth")
        assert not after("bestmove", ask("isready", until="readyok"))
        ask("stop", until="bestmove")
        for _ in range(20):  # Some of these come before the search has begun.
            ask(f"go {limit}", "stop", until="bestmove")
        ask(f"go {limit}", until="info depth")  # For `quit` to stop.


STARTS = ["", "setoption", "query", "position", "position fen", "position startpos moves"]
STARTS += [f"setoption name {name} value" for name in ("Rules", "Level", "Notation", "MultiPV")]
WORDS = ["name", "value", "fen", "fractal", "moves", "5-3", "3-5", "f6", "1", "-1", "\x00", "²"]
COMMANDS = strategies.builds(
    lambda start, words: " ".join([start, *words]),
    strategies.sampled_from(STARTS),
    strategies.lists(strategies.sampled_from(WORDS), max_size=3),
)


@given(strategies.lists(COMMANDS))
def test_no_input_kills_the_engine(commands):
    lines = answers(*commands, "uginewgame", "go depth 1")
    assert after("bestmove", lines) not in ([], ["0000"])


def test_lines_are_read_whatever_their_bytes_and_length(monkeypatch):
    monkeypatch.setattr(streams, "MAX_COMMAND_TEXT", 200)
    stream = io.BytesIO(b"\xef\xbb\xbfugi\r\n\xff\n" + b"a" * 999 + b"\nquit")
    cut = f"{'a' * 100} {streams.TOO_LONG}"
    assert list(streams.lines_of(stream)) == ["ugi", "\ufffd", cut, "quit"]


def test_utn_is_another_name_for_our_notation():
    settings = ["setoption name Notation value fen", "setoption name Notation value UTN"]
    lines = answers(*settings, "position startpos moves 5-3", "go depth 1")
    assert not errors(lines)
    assert played("5-3").is_legal(*after("bestmove", lines))


def test_the_clocks_may_have_the_names_that_chess_gives_them():
    limits = read_limits(["wtime", "1", "btime", "2", "winc", "3", "binc", "4"], pytest.fail)
    assert limits == {"p1time": 1, "p2time": 2, "p1inc": 3, "p2inc": 4}


@pytest.mark.parametrize(
    ("limits", "score", "best"),
    [
        ("depth 3", "mate 1", "3-3"),
        ("searchmoves 3-4 depth 3", "mate -1", "3-4"),
        ("depth 3 searchmoves 3-4 3-3", "mate 1", "3-3"),
        ("p1time 0 searchmoves 3-9", "cp ", "3-9"),
    ],
)
def test_searchmoves_and_the_winners_moves_to_a_proved_end(limits, score, best):
    lines = answers(f"position fen {MISSED_WIN}", f"go {limits}")
    assert f" score {score}" in lines[-2]
    assert (after("bestmove", lines), errors(lines)) == ([best], [])


def test_searchmoves_skips_what_cannot_be_played():
    lines = answers("position startpos moves 5-3", "go depth 1 searchmoves 1-1 3-7 e4")
    assert (after("bestmove", lines), len(errors(lines))) == (["3-7"], 1)
