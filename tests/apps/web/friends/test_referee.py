"""Games between friends as a client sees them: seats, moves, clocks, limits and a killed server."""

import json
import secrets
from contextlib import ExitStack

import pytest

import supertris as st
from support import RULE_COMBINATIONS, random_game, sends_signals

pytest.importorskip("websockets")

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

GAMES = "/api/friends/games"
ADA, BO, CY = (secrets.token_hex(16) for _ in range(3))
CLOCK = {"seconds": 600, "increment": 1000}


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.moves, self.heard = [], []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, is_wanted):
        """The next message that is wanted. Views that repeat themselves do not keep it waiting."""
        for _ in range(20):
            self.heard.append(self.socket.recv(30))
            message = json.loads(self.heard[-1])
            if "detail" not in message:
                self.moves[message["since"] :] = message["moves"]
            if is_wanted(message):
                return message
        raise AssertionError(self.heard[-1])

    def view(self, is_wanted=lambda _: True):
        message = self.until(lambda message: "detail" in message or is_wanted(message))
        assert "detail" not in message
        return message

    def refusal(self, **message):
        if message:
            self.send(**message)
        return self.until(lambda message: "detail" in message)["detail"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda _: False)
        return closed.value.rcvd.code


@pytest.fixture
def enter():
    with ExitStack() as sockets:

        def enter_game(server, game, secret=None, *, says_hello=True, **settings):
            url = f"ws://127.0.0.1:{server.port}{GAMES}/{game}"
            socket = connect(url, proxy=None, max_queue=None, **settings)
            client = Client(sockets.enter_context(socket))
            if says_hello:
                client.send(secret=secret)
            return client

        yield enter_game


def invite(server, **choices):
    answer = server.ask(GAMES, {"secret": ADA, "name": "Ada", "side": "x", **choices})
    assert answer.status == 200, answer.json
    return answer.json["id"]


@pytest.fixture
def begin(enter):
    def begin_game(server, **choices):
        game = invite(server, **choices)
        x, o = enter(server, game, ADA), enter(server, game)
        o.send(do="join", secret=BO, name=" Bo ")
        for player in (x, o):
            player.view(lambda view: view["you"] and len(view["seats"]) == 2)
        return game, x, o

    return begin_game


def play(x, o, moves):
    """Gives the last view."""
    for move in moves.split() if isinstance(moves, str) else moves:
        ply = len(x.moves)
        (x, o)[ply % 2].send(do="play", ply=ply, move=str(move))
        for player in (x, o):
            view = player.view(lambda _, player=player, ply=ply: len(player.moves) > ply)
    return view


def with_limits(**values):
    settings = "; ".join(f"limits.{name} = {value}" for name, value in values.items())
    return f"from supertris._apps.web import limits; {settings}"


@pytest.mark.parametrize("rules", RULE_COMBINATIONS[::4], ids=str)
def test_a_whole_game_ends_as_the_rules_say(server, begin, rules):
    board = random_game(rules, seed=3)
    _, x, o = begin(server, rules=str(rules))
    view = play(x, o, board.history)
    winner, reason = board.outcome().winner, board.outcome().reason
    assert view["ending"] == {"winner": winner and winner.name.lower(), "reason": str(reason)}
    assert x.moves == o.moves == [str(move) for move in board.history]
    assert st.Rules.parse(view["rules"]) == rules
    assert "over" in x.refusal(do="resign")


def test_only_the_holder_of_a_seat_moves_for_it(server, begin, enter):
    game, x, o = begin(server)
    move = {"do": "play", "ply": 0, "move": "5-5"}
    assert "not your turn" in o.refusal(**move)
    for stranger in (enter(server, game), enter(server, game, CY)):
        assert stranger.view()["you"] is None
        for action in (move, {"do": "resign"}, {"do": "rematch"}):
            assert "only a player" in stranger.refusal(**action)
        assert "both seats are taken" in stranger.refusal(do="join", secret=CY)
    assert play(x, o, "1-1")["ending"] is None
    assert x.moves == ["1-1"]


def test_no_secret_is_sent_printed_or_stored(start_server, begin, enter, tmp_path):
    server = start_server()
    game, x, o = begin(server)
    spectator = enter(server, game)
    play(x, o, "5-5 5-1")
    assert spectator.view(lambda _: len(spectator.moves) == 2)["seats"]["o"]["name"] == "Bo"
    x.refusal(do="join", secret=f"{ADA}!")
    printed = server.kill()
    stored = "".join(file.read_text("latin-1") for file in tmp_path.glob("data/*"))
    assert "Ada" in stored
    everything = "".join([game, *x.heard, *o.heard, *spectator.heard, printed, stored])
    assert (ADA in everything, BO in everything) == (False, False)


def test_looking_takes_no_seat_and_one_of_many_gets_it(server, enter):
    game = invite(server, side="o")
    host = enter(server, game, ADA)
    assert "not joined" in host.refusal(do="resign")
    host.send(do="join", secret=CY)  # A player cannot take both seats.
    guests = [enter(server, game) for _ in range(5)]
    assert [list(guest.view()["seats"]) for guest in guests] == [["o"]] * 5
    for guest in guests:
        guest.send(do="join", secret=secrets.token_hex(16))
    answers = [guest.until(lambda each: "detail" in each or each["you"]) for guest in guests]
    assert [answer["you"] for answer in answers if "you" in answer] == ["x"]


def test_a_move_sent_twice_counts_once_and_a_stale_one_is_refused(server, begin):
    _, x, o = begin(server)
    play(x, o, "5-5 5-1")
    x.send(do="play", ply=0, move="5-5")
    assert "another position" in x.refusal(do="play", ply=0, move="1-1")
    assert "wrong board" in x.refusal(do="play", ply=2, move="9-9")
    play(x, o, "1-2")
    assert o.moves == ["5-5", "5-1", "1-2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "body"),
        ("[" * 4000, "body"),
        (b"\xff", "body"),
        ('{"do": "dance"}', "'play'"),
        ('{"do": "play", "ply": -1, "move": "5-5"}', "ply"),
        ('{"do": "play", "ply": 0, "move": "\\ud800"}', "not a move"),
        ('{"do": "rematch"}', "end of the game"),
    ],
    ids=range(7),
)
def test_a_bad_message_is_refused_and_the_game_goes_on(server, begin, text, cause):
    _, x, o = begin(server)
    x.socket.send(text)
    assert cause in x.refusal()
    play(x, o, "5-5")


@pytest.mark.parametrize(
    ("choices", "status", "cause"),
    [
        ({"secret": "short"}, 422, "secret"),
        ({"name": "a" * 31}, 422, "name"),
        ({"name": "a\nb"}, 422, "name"),
        ({"name": "\ud800"}, 422, "name"),
        ({"clock": {"seconds": 0}}, 422, "clock.seconds"),
        ({"clock": {"seconds": 60, "increment": float("nan")}}, 422, "clock.increment"),
        ({"rules": "chess"}, 400, "chess"),
    ],
    ids=range(7),
)
def test_a_bad_invitation_is_refused(server, choices, status, cause):
    answer = server.ask(GAMES, {"secret": ADA, **choices})
    assert (answer.status, cause in answer.json["detail"]) == (status, True)


def test_a_foreign_page_cannot_connect(server, enter):
    game = invite(server)
    for origin in ("http://example.test", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            enter(server, game, origin=origin)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    assert server.ask(f"{GAMES}/{game}", Host="example.test", **upgrade).status == 403
    assert enter(server, game, origin=server.url.rstrip("/")).view()["rules"] == "classic"


def test_an_unknown_game_and_a_long_message_close_the_connection(server, enter):
    lost = enter(server, "nothing")
    assert ("no such game" in lost.refusal(), lost.close_code()) == (True, 1008)
    talker = enter(server, invite(server))
    talker.socket.send(" " * 4097)
    assert talker.close_code() == 1009


def test_a_rematch_needs_both_and_swaps_the_sides(server, begin, enter):
    _, x, o = begin(server, rules="freedom", clock=CLOCK)
    o.send(do="resign")
    assert x.view(lambda view: view["ending"])["ending"] == {"winner": "x", "reason": "resignation"}
    x.send(do="rematch")
    o.view(lambda view: view["rematch_offer"] == "x")
    o.send(do="rematch", wanted=False)
    o.view(lambda view: view["rematch_offer"] is None)
    o.send(do="rematch")
    assert o.view(lambda view: view["rematch_offer"] == "o")["rematch_id"] is None
    x.send(do="rematch")
    view = enter(server, o.view(lambda view: view["rematch_id"])["rematch_id"], BO).view()
    assert (view["you"], view["rules"], view["clock"]) == ("x", "freedom", CLOCK)
    assert {side: seat["name"] for side, seat in view["seats"].items()} == {"x": "Bo", "o": "Ada"}


def test_first_moves_are_free_and_later_ones_earn_the_increment(server, begin):
    _, x, o = begin(server, clock=CLOCK)
    assert play(x, o, "5-5")["running"] is None
    view = play(x, o, "5-1")
    assert (view["running"], view["seats"]["o"]["seconds"]) == ("x", 600)
    view = play(x, o, "1-2")
    assert view["running"] == "o"
    assert 1500 < view["seats"]["x"]["seconds"] <= 1600


def test_a_player_who_leaves_loses_on_time(server, begin):
    _, x, o = begin(server, clock={"seconds": 1})
    play(x, o, "5-5 5-1")
    x.socket.close()
    view = o.view(lambda view: view["ending"] and not view["seats"]["x"]["is_present"])
    assert (view["ending"], view["seats"]["x"]["seconds"]) == ({"winner": "o", "reason": "time"}, 0)


def test_a_killed_server_loses_nothing_and_its_clocks_wait(start_server, begin, enter):
    server = start_server()
    finished, x, o = begin(server)
    x.send(do="resign")
    x.send(do="rematch")
    ended = o.view(lambda view: view["rematch_offer"])
    game, x, o = begin(server, rules="sudoku", clock=CLOCK)
    before = play(x, o, "5-5 5-1 1-2 2-5")
    server.kill()

    server = start_server()
    assert enter(server, finished).view()["ending"] == ended["ending"]
    assert enter(server, finished, BO).view()["rematch_offer"] == "x"
    o = enter(server, game, BO)
    view = o.view()
    assert (view["you"], view["running"], o.moves) == ("o", None, x.moves)
    assert view["seats"]["o"] == before["seats"]["o"]
    assert before["seats"]["x"]["seconds"] <= view["seats"]["x"]["seconds"] <= 1600
    x = enter(server, game, ADA)
    assert x.view()["running"] == "x"
    assert "taken" in x.refusal(do="play", ply=4, move="5-5")
    play(x, o, "5-9")


def test_limits_turn_away_newcomers_but_end_no_game(start_server, begin, enter):
    few = with_limits(FRIENDS_GAMES=2, SPECTATORS=1, CONNECTIONS=6, FRIENDS_MOVES=3)
    server = start_server(before=few)
    unanswered = invite(server)
    game, x, o = begin(server)
    begin(server)
    assert server.ask(GAMES, {"secret": ADA}).status == 429

    enter(server, game).view()
    for refused, cause in ((game, "1 spectators"), (unanswered, "no such game")):
        client = enter(server, refused)
        assert cause in client.refusal()
        assert client.close_code() == (1013 if refused == game else 1008)
    assert enter(server, game, ADA).view()["you"] == "x"
    assert "6 live connections" in enter(server, game, says_hello=False).refusal()
    assert play(x, o, "5-5 5-1 1-2")["ending"] == {"winner": None, "reason": "length"}


def test_idle_games_and_silent_connections_are_dropped(start_server, enter):
    server = start_server(before=with_limits(IDLE_DAYS=-1, SILENT_SECONDS=0.5))
    game = invite(server)
    assert "no hello" in enter(server, game, says_hello=False).refusal()
    invite(server)
    server.stop()
    assert "no such game" in enter(start_server(), game).refusal()


@sends_signals
def test_ctrl_c_during_a_game_is_quiet(start_server, begin):
    server = start_server()
    _, x, o = begin(server, clock=CLOCK)
    play(x, o, "5-5 5-1")
    server.stop()
    assert x.close_code() == 1012
