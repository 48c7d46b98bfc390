"""The two back ends give the same answers, each asked through the page's own api.js."""

import gzip
import json
import random
import re

import pytest

import supertris as st
from pages import STUDY, link
from supertris import records
from support import (
    ALL_RULES,
    DATA,
    MISSED_WIN,
    RULE_COMBINATIONS,
    deep_game,
    native_only,
    random_game,
    vectors,
)

ASK = """async ([route, json]) => {
    const api = await import(new URL("api.js", document.querySelector("[src$='main.js']").src));
    const answers = [];
    for (const body of JSON.parse(json)) {
        const options = { rules: body.rules, notation: "", encoding: "" };
        const file = () => new Blob([Uint8Array.from(body.data, (byte) => byte.charCodeAt(0))]);
        const answer =
            route === "options" ? api.ruleOptions()
            : route === "read" ? api.read(file(), options, new AbortController().signal)
            : api.post(route, body);
        answers.push(await answer.catch((error) => ({ refusal: error.message })));
    }
    return JSON.stringify(answers);
}"""
NEEDS_PYTHON = "supertris serve"


def asker(browser, url):
    context = browser.new_context()
    page = context.new_page()
    page.goto(url + link())
    yield lambda route, bodies: json.loads(page.evaluate(ASK, [route, json.dumps(bodies)]))
    context.close()


@pytest.fixture(scope="module")
def ask_server(browser, server):
    yield from asker(browser, server.url)


@pytest.fixture(scope="module")
def ask_site(browser, home):
    yield from asker(browser, home)


@pytest.fixture
def agree(ask_server, ask_site):
    """Gives the answers, which must be the same, and no refusals unless those are wanted."""

    def check(route, bodies, *, refuse=False):
        answers = ask_site(route, bodies)
        for body, answer, expected in zip(bodies, answers, ask_server(route, bodies), strict=True):
            assert answer == expected, body
            assert ("refusal" in answer) == refuse, answer
        return answers

    return check


def request(board, **more):
    moves = list(map(str, board.history))
    return {"rules": str(board.rules), "position": board.start, "moves": moves, **more}


def files(texts, rules="classic"):
    """Bytes cross to the page as the characters with their numbers."""
    contents = (text.encode() if isinstance(text, str) else text for text in texts)
    return [{"data": data.decode("latin-1"), "rules": rules} for data in contents]


def ending(rules, seed, plies):
    """The last moves of a random game."""
    board = random_game(rules, seed)
    last = [board.pop() for _ in range(plies)]
    return {**request(st.Board(board.position(), rules)), "moves": list(map(str, last[::-1]))}


def test_the_options(agree):
    assert len(agree("options", [{}])[0]) == 6


def test_states_under_every_rule(agree):
    boards = [
        random_game(rules, seed, plies)
        for seed, rules in enumerate(ALL_RULES)
        for plies in (seed + 20, 400)
    ]
    corners = [
        {"rules": case["rules"], "position": case["before"], "moves": moves, "view": view}
        for case in vectors("cases")
        for moves, view in (([], None), ([case["move"]], ""))
    ]
    deep = [request(deep_game(3), view="5"), request(deep_game(255))]
    agree("state", [*map(request, boards), *corners, *deep, {"first": "o"}, {}])


def test_refusals(agree):
    bodies = [
        {"moves": ["5-3", "5-3"]},
        {"moves": ["5-0"]},
        {"rules": "chess"},
        {"rules": "sudoku=9"},
        {"position": "........./........./........./........./........./........./......... x 1"},
        {"position": MISSED_WIN, "first": "o"},
        {"view": "5"},
    ]
    agree("state", bodies, refuse=True)


@native_only
def test_searches_at_every_level_and_under_every_rule(agree):
    levels = [request(random_game("classic", 1, 30), level=n, seed=n) for n in range(1, 11)]
    rules = [
        request(random_game(each, seed, 15), level=5, lines=3, seed=seed)
        for seed, each in enumerate(RULE_COMBINATIONS)
    ]
    ends = [{"position": MISSED_WIN, "seed": 1}, request(random_game("classic", 1))]
    assert agree("search", [*levels, *rules, *ends])[-2]["lines"][0]["text"] == "win in 1"


@native_only
def test_reviews_of_endings(agree):
    """So near the end each search is a proof, and its time does not matter."""
    bodies = [ending(rules, seed, 4) for seed in (2, 4) for rules in ("majority", "wild")]
    bodies.append({"position": MISSED_WIN, "moves": ["3-4", "4-3"]})
    reviews = agree("review", [{**body, "time": 2.5} for body in bodies])
    assert reviews[-1]["moves"][0]["comment"] == "score loss; blunder, better is 3-3 with win in 1"


def test_forced_results(agree):
    starts = [ending(rules, seed, 2) for seed, rules in enumerate(RULE_COMBINATIONS)]
    bodies = [{**start, "moves": [], "within": 3} for start in starts]
    found = agree("forced", [*bodies, request(random_game("ultra", 1), within=1)])
    assert any(each["wins"] for each in found)
    assert {1, 2} <= {plies for each in found for plies in each["losses"].values()}


WORDS = [
    "",
    " a } b { ",
    "two\nlines",
    'C:\\u0041 "q"',
    "😀 é\u2028\x85\ufeff",
    "[%clk 3] (1-0)",
]
ANNOTATIONS = ["$14", "$0", "+-", "-/+", "+/=", "=+", "++", "+", "#", "=", "±", "∞"]


def add_notes(record, first, chance, depth=0):
    """Random comments, marks, annotations and variations, on the moves after the `first`."""
    history = record.board.history
    if chance.random() < 0.3:
        record.comments[first] = [chance.choice(WORDS)]
    for ply in chance.sample(range(first + 1, len(history) + 1), min(3, len(history) - first)):
        record.comments[ply] = chance.sample(WORDS, chance.randrange(3))
        record.annotations[ply] = chance.sample(ANNOTATIONS, chance.randrange(3))
        record.marks[ply] = chance.choice(["!", "??", "!?", "?!"])
        for _ in range(chance.randrange(3 - depth)):
            board = record.board.copy()
            while board.ply >= ply:
                board.pop()
            other = random_game(board.rules, chance.random(), 3, board.position())
            add_notes(record.add_variation(ply - 1, other.history), ply - 1, chance, depth + 1)
    return record


def studies():
    """As supertris writes them: under every rule, from any start, and with every kind of note."""
    chance = random.Random(1)
    for seed, rules in enumerate(RULE_COMBINATIONS):
        start = random_game(rules, seed, seed % 3).position()
        board = random_game(rules, seed, 200 if seed % 2 else 8, start)
        tags = {"X": chance.choice(WORDS), "Élo": "1500", "event": chance.choice(WORDS)}
        yield records.dumps(add_notes(records.Record(board, tags), 0, chance))


def test_our_own_files_are_read_and_written_again(agree):
    stored = [
        path.read_bytes()
        for path in sorted(DATA.glob("stored/*/*"))
        if path.suffix in (".pgn", ".game", ".link", ".json")
    ]
    texts = [
        *studies(),
        STUDY,
        "\ufeff" + STUDY.replace("\n", "\r\n"),
        gzip.compress(STUDY.encode()),
        records.dumps(records.Record(deep_game(20))),
        json.dumps(json.loads(deep_game(2).to_json()), indent=2),
    ]
    bare = ["5-3 3-5", "1... 5-3 2. 3-5 0-1\n1. 1-1", f"{MISSED_WIN}\n\n{MISSED_WIN.upper()}\n"]
    found = agree("read", files([*stored, *texts]) + files(bare, "freedom"))
    games = [game for each in found for game in each["games"]]
    assert len(stored) > 10
    assert not any(each["errors"] for each in found)
    agree("write", [{**game, "format": "record"} for game in games])
    agree("write", [{**game, "format": "position"} for game in games])


def test_json_is_written_with_the_same_fields(ask_site):
    (written,) = ask_site("write", [request(deep_game(2), format="json")])
    assert json.loads(written["text"]) == json.loads(deep_game(2).to_json())


def test_a_bad_game_is_left_out(ask_server, ask_site):
    text = '[X "Ada"]\n\n1. 5-5 1-1 *\n\n[X "Bo"]\n\n1. 5-3 *\n'
    (from_server,), (from_site,) = (ask("read", files([text])) for ask in (ask_server, ask_site))
    assert from_site["games"] == from_server["games"]
    assert re.fullmatch("game 1, line 3: .*1-1.*", from_site["errors"][0])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no position or game"),
        ("9/9/9/9/4x4/9/9/9/9 O 0 e5", NEEDS_PYTHON),
        ('[FEN "9/9/9/9/4x4/9/9/9/9 O 0 e5"]\n*', NEEDS_PYTHON),
        ("1. 5-5 5-1; 2. 1-9", f"'5-1;' is unexpected here.*{NEEDS_PYTHON}"),
        ("1. 5-5 5-1\n1. 1-9", f"line 2: '1.' is unexpected here.*{NEEDS_PYTHON}"),
        ('[X "Zoë"]'.encode("cp1252"), f"not UTF-8.*{NEEDS_PYTHON}"),
        ("1. 5-5 (1. 5-3", "no closing"),
        ("1. 5-5" + " (1. 5-3" * 65 + ")" * 65, "nested at most 64 deep"),
        ('[X "a"] *\n' * 1001, "at most 1,000 games"),
        ("".join(f'[T{n} ""]' for n in range(1001)), "at most 1,000 tags"),
        (gzip.compress(b" " * 9_000_000, mtime=0), "at most 8,000,000 bytes"),
        (gzip.compress(STUDY.encode(), mtime=0)[:-20], "damaged"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_the_site_cannot_read_is_refused_with_the_cause(ask_site, data, cause):
    assert re.search(cause, ask_site("read", files([data]))[0]["refusal"])


INSERTS = [
    *("\n", "\n\n", " ", "(", ")", "{", "}", "{a}", "!", "#", " #", "+", "-", ".", ";", "*", "$2"),
    *("1.", "\n1. ", "1...", "2.", "5-5", "55", "1-0", "½-½", "\\", '"', "word", "\xa0", "\x85"),
    *('[X "a"]', '\n[Rules "wild"]\n', '[result "0-1"]', "\n#v=1\n", "(5-1)", "(1. 5-3 *)"),
]


def mutated(text, chance):
    pieces = re.findall(r"\s+|[^\s(){}]+|.", text)
    for _ in range(chance.randint(1, 2)):
        at = chance.randrange(len(pieces) + 1)
        new = chance.choice([[], [chance.choice(INSERTS)], [f" {chance.choice(INSERTS)} "]])
        pieces[at : at + chance.randrange(2)] = new
    return "".join(pieces)


def test_no_text_is_misread(ask_server, ask_site):
    """The site may refuse any of these. Each game that it does read must be the server's."""
    chance = random.Random(2)
    peoples = [path.read_bytes() for path in sorted(DATA.glob("texts/*"))]
    ours = [STUDY, STUDY + "\n1. 5-3 3-5 1-0\n\n" + STUDY, "1... 5-5 5-1 *\n1. 1-1 {a} 1-0"]
    ours += [MISSED_WIN, deep_game(1).to_json(), min(studies(), key=len)]
    changed = [mutated(text, chance) for text in ours for _ in range(100)]
    bodies = files([*peoples, *changed], "majority")
    answers = zip(bodies, ask_site("read", bodies), strict=True)
    read = [(body, answer) for body, answer in answers if "games" in answer]
    assert len(read) > 100
    for body, answer in read:
        (expected,) = ask_server("read", [body])
        if answer["errors"]:
            assert all(game in expected["games"] for game in answer["games"]), body
        else:
            assert answer == expected, body
