"""Judging a game's moves, mostly from searches whose scores the test chooses."""

import pytest

import supertris as st
from supertris._apps.cli.reviews import annotate
from supertris._jobs.review import last_move_first, score_text
from support import MISSED_WIN, played


def reviewed(*, best, played_reply, best_reply, best_move="5-1"):
    """The review of `1-1` as a first move, given the scores of the three positions searched."""
    answers = {
        "": (best, best_move),
        "1-1": (played_reply, "1-2"),
        "5-1": (best_reply, "1-3"),
    }

    def search(board):
        score, move = answers[" ".join(map(str, board.history))]
        return st.SearchResult(score, [st.Line(score, [st.Move.parse(move)])], 1, 1, 0.0)

    (only,) = last_move_first(played("1-1"), search)
    return only


@pytest.mark.parametrize(
    ("best", "played_reply", "best_reply", "comment"),
    [
        (0.1, 0.0, None, "score +0.00"),
        (0.2, 0.0, -0.2, "score +0.00; inaccuracy, better is 5-1 with +0.20"),
        (0.2, 0.2, -0.2, "score -0.20; mistake, better is 5-1 with +0.20"),
        (0.2, 1.0, -0.2, "score loss; blunder, better is 5-1 with +0.20"),
        (1.0, 0.0, None, "score +0.00; blunder, better is 5-1 with win in 1"),
        pytest.param(0.1, -0.9, None, "score +0.90", id="better than the search's move"),
        pytest.param(0.5, 0.0, 0.0, "score +0.00", id="the better move fades at the same distance"),
        pytest.param(0.5, 0.0, 1.0, "score +0.00", id="the better move alone turns out to lose"),
        pytest.param(-1.0, 0.5, None, "score loss", id="every move loses"),
    ],
)
def test_a_move_is_judged_against_the_best(best, played_reply, best_reply, comment):
    assert reviewed(best=best, played_reply=played_reply, best_reply=best_reply).comment == comment


def test_the_best_move_is_never_its_own_mistake():
    verdict = reviewed(best=0.9, played_reply=0.5, best_reply=None, best_move="1-1")
    assert (verdict.mark, verdict.score) == (None, -0.5)


def test_a_review_replaces_an_earlier_one_and_keeps_the_users_notes():
    blunder = reviewed(best=1.0, played_reply=0.0, best_reply=None)
    fine = reviewed(best=0.0, played_reply=0.0, best_reply=None)
    record = st.records.Record(played("1-1"), comments={1: "score unknown"})
    annotate(record, [blunder])
    assert record.marks == {1: "??"}
    annotate(record, [fine])
    assert (record.marks, record.comments) == ({}, {1: ["score unknown", "score +0.00"]})
    assert not any(record.variations.values())

    praised = st.records.Record(played("1-1"), marks={1: "!"})
    annotate(praised, [blunder])
    annotate(praised, [fine])
    assert praised.marks == {1: "!"}


def test_a_proofs_length_is_in_the_winners_moves():
    assert [score_text(1.0, plies) for plies in (1, 2, 5)] == ["win in 1", "win in 1", "win in 3"]
    assert [score_text(-1.0, plies) for plies in (2, 3, 6)] == [
        "loss in 1",
        "loss in 1",
        "loss in 3",
    ]


@pytest.mark.parametrize(
    ("score", "text"),
    [(1.0, "win"), (-1.0, "loss"), (0.999, "+0.99"), (-0.999, "-0.99"), (-0.001, "+0.00")],
)
def test_an_estimate_never_reads_as_a_proof(score, text):
    assert score_text(score) == text


def test_a_review_finds_the_move_that_lost():
    board, seen = played("3-4 4-3", start=MISSED_WIN), []
    reviews = st.review(board, depth=2, on_progress=seen.append)
    assert [(each.ply, each.move) for each in reviews] == list(enumerate(board.history, 1))
    assert [(each.score, each.mark) for each in reviews] == [(-1, "??"), (1, None)]
    assert seen == reviews[::-1]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"time": float("inf")}, ValueError, "would never end"),
        ({"depth": 0}, ValueError, "depth"),
        ({"engine": 5}, TypeError, "engine"),
        ({"on_progress": 5}, TypeError, "on_progress"),
    ],
)
def test_bad_options_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        st.review(played("5-3"), **options)
