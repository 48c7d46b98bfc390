import supertris as st


def test_players():
    assert [str(player) for player in st.Player] == ["x", "o"]
    assert f"{st.Player.X}" == "x"
    assert st.Player.X.opponent is st.Player.O
    assert st.Player.O.opponent is st.Player.X


def test_text_stands_for_a_player():
    assert st.Player(" O ") is st.Player.O
    assert st.Board(first="O") == st.Board(first=st.Player.O) != st.Board()
