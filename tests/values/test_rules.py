import pytest

import supertris as st


def test_true_means_the_default_limit_and_false_means_off():
    rules = st.Rules(sudoku=True, fractal=True)
    assert (rules.majority, rules.freedom, rules.sudoku, rules.fractal) == (False, False, 4, 255)
    assert st.Rules(sudoku=False, fractal=False) == st.Rules()
    assert st.Rules(sudoku=False).sudoku is None
    assert st.Rules(sudoku=1, fractal=1).sudoku == 1


def test_the_house_rules_are_keywords_that_show_only_when_on():
    released = "Rules(majority=True, freedom=False, sudoku=None, fractal=None"
    assert repr(st.Rules(True)) == f"{released})"
    assert repr(st.Rules(True, wild=True)) == f"{released}, wild=True)"
    with pytest.raises(TypeError):
        st.Rules(False, False, None, None, True)
    with pytest.raises(TypeError, match="playable must be True or False"):
        st.Rules(playable=1)


def test_rules_are_immutable_and_hashable():
    rules = st.Rules.parse("ultra")
    assert len({rules, st.Rules(freedom=True, sudoku=4), st.Rules()}) == 2
    with pytest.raises(AttributeError):
        rules.sudoku = 5


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("classic", "classic"),
        ("classic+majority", "majority"),
        (" Sudoku = 5 + FRACTAL ", "fractal+sudoku=5"),
        ("sudoku", "sudoku=4"),
        ("sudoku+sudoku=4", "sudoku=4"),
        ("fractal=255", "fractal"),
        ("WILD+ultra+playable", "freedom+playable+sudoku=4+wild"),
        ("ultra", "freedom+sudoku=4"),
        ("sudoku=6+ultra", "freedom+sudoku=6"),
        ("majority+ultra+fractal=2", "fractal=2+freedom+majority+sudoku=4"),
    ],
)
def test_text(text, written):
    assert str(st.Rules.parse(text)) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a rule is missing"),
        ("fractal+", "a rule is missing"),
        ("fractl", "did you mean 'fractal'"),
        ("soduku=3", "did you mean 'sudoku'"),
        ("chess", "the rules are classic"),
        ("fractal sudoku", "joined by"),
        ("sudoku=0", "from 1 to 8"),
        ("sudoku=9", "from 1 to 8"),
        ("sudoku=-1", "from 1 to 8"),
        ("sudoku=\N{SUPERSCRIPT TWO}", "from 1 to 8"),
        ("fractal=256", "from 1 to 255"),
        ("sudoku+sudoku=5", "two limits"),
        ("freedom=1", "takes no number"),
    ],
)
def test_bad_text_is_refused(text, cause):
    with pytest.raises(st.NotationError, match=cause):
        st.Rules.parse(text)
