"""Variations are games: checked, nested, and written back as they came."""

import copy
import pickle
import tracemalloc
from random import Random

import pytest

import supertris as st
from supertris import records
from supertris._base.limits import MAX_VARIATION_DEPTH
from supertris.records import Record
from support import deep_game, played, random_game, saved_text

PIECES = [
    *'"\\{}[]();%#$*\n\r\t \xa0\ufeff\x1a\0\ud800\u2028é',
    *("\\u0041", '\n[X "a"]\n', "1-0", "\n\n1. 5-3", "(5-3)", "[%clk 0:03:00]", "word"),
]
ANNOTATIONS = [
    *("$0", "$14", "$255", "+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "++"),
    *"±∓⩲⩱∞=+#",
]


def one(text):
    (record,) = records.loads(text)
    return record


def move_text(record):
    return str(record).partition("\n\n")[2].strip()


def tree(record):
    """All that a record holds, by its public attributes."""
    variations = {ply: list(map(tree, each)) for ply, each in record.variations.items()}
    notes = record.comments, record.marks, record.annotations
    return record.board.to_json(), record.result, notes, variations


def grow(record, branch, random, depth):
    history = record.board.history
    for ply in range(branch, len(history) + 1):
        if random.random() < 0.3:
            texts = [random.choices(PIECES, k=random.randrange(6)) for _ in range(2)]
            record.comments[ply] = list(map("".join, texts[: random.randint(1, 2)]))
        if ply > branch and random.random() < 0.2:
            record.marks[ply] = random.choice(["!", "?", "!?", "??"])
        if ply > branch and random.random() < 0.2:
            record.annotations[ply] = random.choices(ANNOTATIONS, k=random.randint(1, 3))
    for _ in range(random.randrange(depth + 1)):
        ply, board = random.randrange(branch, len(history)), record.board.copy()
        for _ in history[ply:]:
            board.pop()
        for _ in range(random.randint(1, 6)):
            if not board.is_over():
                board.push(random.choice(board.legal_moves()))
        variation = record.add_variation(ply, board.history[ply:])
        if random.random() < 0.1:
            variation.result = variation.result
        grow(variation, ply, random, depth - 1)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_tree_survives(seed):
    random = Random(seed)
    rules = random.choice(["classic", "fractal", "ultra", "majority", "playable+wild"])
    start = random_game(rules, seed, random.choice([0, 0, 1, 6])).position()
    record = Record(random_game(rules, seed, random.choice([1, 3, 30, 90]), start))
    grow(record, 0, random, 4)
    text = records.dumps([record, record])
    for read in records.loads(text.encode()):
        assert pickle.loads(pickle.dumps(read)) == read
        assert (records.dumps([read, read]), tree(read)) == (text, tree(record))


def test_a_variation_is_a_record_with_the_whole_history():
    record = next(records.read(saved_text("variation.pgn")))
    (variation,) = record.variations[0]
    assert (variation.board, variation.comments) == (played("5-3 3-5"), {1: ["good"]})
    assert record.add_variation(1, ["5-2", st.Move.parse("2-2")]).board == played("5-5 5-2 2-2")


@pytest.mark.parametrize(
    "text",
    [
        saved_text("variation.pgn").read_text().strip(),
        saved_text("evaluation-sign.pgn").read_text().strip(),
        "1. 5-5 □ 5-1 ⨀ → *",
        "1. 5-5 {[%clk 0:03:00]} 5-1+! ± $14 2. 1-9# *",
        "1. 5-5 {a} (1. 5-3) {b} ({c} 1. 1-1 (1. 2-2) 1-2 1-0) {d} 5-1 (1... 5-2) *",
    ],
)
def test_it_is_written_back_as_it_came(text):
    record = one(text)
    assert move_text(record) == move_text(copy.deepcopy(record)) == text


def test_remarks_whose_semicolons_hide_their_ends_are_each_tried_once():
    record = one("5-5" + " (5-3; better)\n" * 40 + "5-1 *")
    assert (record.comments, record.variations) == ({1: ["(5-3; better)"] * 40}, {})


@pytest.mark.parametrize("opening", ["(", "(5-3 "])
def test_unclosed_parentheses_are_each_tried_once(opening):
    with pytest.raises(records.RecordError, match="no closing"):
        one("5-5 " + opening * 60)


def test_a_lone_number_is_a_move_in_a_game_written_so():
    assert one("55 51 (53)") == one("1. 5-5 5-1 (1... 5-3)")
    assert one("5-5 (5-3 (12))").variations[0][0].comments == {1: ["(12)"]}


def test_a_variation_holds_comments_of_every_kind():
    (variation,) = one("5-5 (5-3 ; a ) b\n{c)} (very good) # d\n3-5)").variations[0]
    assert variation.comments == {1: ["a ) b", "c)", "(very good)", "d"]}


@pytest.mark.parametrize(
    "aside",
    [
        "(good)",
        "()",
        "(!)",
        "(1-0)",
        "(2-0)",
        "(hi)",
        "(5-3; better)",
        "(5-3 1-0 3-5)",
        "(12)",
        "(0.55)",
        "(5-3 5-5 is illegal)",
        "(5-3 (1-1 (2-2)) and so on)",
    ],
)
def test_other_parentheses_are_a_comment(aside):
    record = one(f"5-5 {aside} 5-1")
    assert (record.comments, record.variations) == ({1: [aside]}, {})


@pytest.mark.parametrize(
    ("ply", "moves", "error", "cause"),
    [
        (1, "1-1", st.IllegalMoveError, "wrong board"),
        (2, "1-1", ValueError, "none follows ply 2"),
        (-1, "1-1", ValueError, "from 0 to 1"),
        (0, [], ValueError, "at least one move"),
        (0, 38, TypeError, "moves must be"),
    ],
)
def test_a_bad_variation_is_not_added(ply, moves, error, cause):
    record = Record(played("5-5 5-1"))
    with pytest.raises(error, match=cause):
        record.add_variation(ply, moves)
    assert record == Record(played("5-5 5-1"))


def test_boards_may_change_while_the_variations_fit():
    record = one("5-5 5-1 (5-2)")
    (variation,) = record.variations[1]
    record.board.pop()
    variation.board.push("2-2")
    with pytest.raises(ValueError, match="a variation's ply must be"):
        str(record)
    record.board.push("5-9")
    record.variations[0] = [Record(played("1-1"))]
    assert move_text(record) == "1. 5-5 (1. 1-1) 5-9 (1... 5-2 2. 2-2) *"
    record.board = played("1-5 5-1")
    with pytest.raises(ValueError, match="does not branch from the game"):
        str(record)


def test_nesting_has_a_limit():
    record = innermost = Record(played("5-5"), result="*")
    for _ in range(MAX_VARIATION_DEPTH):
        innermost = innermost.add_variation(0, "5-3")
    assert one(str(record)) == copy.deepcopy(record) == pickle.loads(pickle.dumps(record))
    innermost.add_variation(0, "5-3")
    with pytest.raises(ValueError, match="nested at most 64 deep"):
        str(record)


def test_memory_does_not_multiply_variations_by_the_games_length():
    def peak(count):
        text = " ".join(map(str, history)) + f" ({history[-1]})" * count
        tracemalloc.start()
        try:
            (record,) = records.loads(text, rules="fractal")
            assert len(pickle.loads(pickle.dumps(record)).variations[len(history) - 1]) == count
            assert str(record).count("(") == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    history = deep_game(20).history
    peak(1)  # It compiles the patterns.
    assert (peak(300) - peak(100)) / 200 < 15 * len(history)


def test_a_pickle_names_only_public_modules():
    assert b"supertris.records._" not in pickle.dumps(one("5-5 (5-3)"))
