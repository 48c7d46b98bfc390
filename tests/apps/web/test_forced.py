"""The route that says which moves win or lose by force."""

import pytest

import supertris as st
from plain_search import forced_results
from support import PROMPTLY, wait_for


@pytest.mark.parametrize("rules", ["classic", "ultra", "sudoku=2", "fractal", "majority+wild"])
@pytest.mark.parametrize("within", [1, 4])
def test_it_agrees_with_a_plain_search(server, rules, within):
    board = st.random_game(st.Board(rules=rules), seed=2)
    answers = []
    for _ in range(5):
        game = {"rules": rules, "position": board.position(), "within": within}
        answers.append(server.ask("/api/forced", game).json)
        assert answers[-1] == forced_results(board, within)
        board.pop()
    assert any(answer["wins"] or answer["losses"] for answer in answers)


@pytest.mark.parametrize("body", [{}, {"within": 0}, {"within": 121}, {"within": "3"}])
def test_it_needs_a_number_of_moves(server, body):
    answer = server.ask("/api/forced", body)
    assert (answer.status, answer.json["detail"][:7]) == (422, "within:")


def test_it_stops_when_its_client_leaves(server):
    connection = server.send("/api/forced", {"within": 100})
    wait_for(lambda: server.ask("/api/status").json["searches"] == 1, PROMPTLY)
    connection.close()
    wait_for(lambda: server.ask("/api/status").json["searches"] == 0, PROMPTLY)


def test_it_is_refused_once_its_time_is_up(server, monkeypatch):
    from supertris._apps.web import forced, limits, searches

    monkeypatch.setattr(limits, "SECONDS", 0.05)
    with pytest.raises(ValueError, match=r"100 moves ahead takes more than 0\.05 seconds"):
        forced.results_of(st.Board(), 100, searches.Job(None, 0))
