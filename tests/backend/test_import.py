"""Choosing a backend, and what `import supertris` may load."""

from importlib import resources

import pytest

import supertris as st
from support import native_only, run_python

PRINT_BACKEND = "import supertris; print(supertris.BACKEND)"
WITHOUT_NATIVE = "import sys; sys.modules['supertris._backend.native'] = None; "
SLOW_MODULES = {
    "dataclasses",
    "inspect",
    "json",
    "numpy",
    "psutil",
    "re",
    "rich",
    "typer",
    "typing",
}


def test_playing_and_counting_load_nothing_slow():
    # Site hooks may have loaded some already, so forget them first.
    child = run_python(
        f"import sys; [sys.modules.pop(name, None) for name in {SLOW_MODULES}]\n"
        "import supertris as st\n"
        "board = st.Board(rules='ultra'); board.push('5-3'); st.perft(board, 2)\n"
        "print(*sys.modules)"
    )
    loaded = set(child.stdout.split())
    assert "supertris" in loaded
    assert not loaded & (SLOW_MODULES | {"supertris._apps.cli", "supertris._render"})


def test_a_forced_backend_gives_no_warning():
    child = run_python(PRINT_BACKEND)
    assert (child.stdout, child.stderr) == (f"{st.BACKEND}\n", "")


@native_only
def test_native_is_the_default():
    child = run_python(PRINT_BACKEND, SUPERTRIS_BACKEND="")
    assert (child.stdout, child.stderr) == ("native\n", "")


@native_only
def test_the_instruction_set_can_be_capped():
    child = run_python("import supertris; print(supertris.ISA)", SUPERTRIS_ISA="scalar")
    assert child.stdout == "scalar\n"


def test_the_fallback_warns_once_and_says_how_to_get_the_native_module():
    child = run_python(WITHOUT_NATIVE + PRINT_BACKEND, SUPERTRIS_BACKEND="")
    assert child.stdout == "python\n"
    assert child.stderr.count("RuntimeWarning") == 1
    assert "--no-cache-dir" in child.stderr


def test_a_forced_native_backend_never_falls_back():
    child = run_python(WITHOUT_NATIVE + PRINT_BACKEND, SUPERTRIS_BACKEND="native")
    assert "ImportError: supertris's native module is missing" in child.stderr


@native_only
@pytest.mark.parametrize("before", ["", "import supertris"], ids=["first", "after the main one"])
def test_a_subinterpreter_gets_the_fallback_and_is_told_why(before):
    pytest.importorskip("_testcapi")
    inside = "import supertris as st; print(st.BACKEND, st.perft(st.Board(), 2), flush=True)"
    child = run_python(
        f"import _testcapi\n{before}\n_testcapi.run_in_subinterp({inside!r})\n{PRINT_BACKEND}",
        SUPERTRIS_BACKEND="",
    )
    assert child.stdout == "python 720\nnative\n"
    assert "WSGIApplicationGroup" in child.stderr


@pytest.mark.parametrize("name", ["SUPERTRIS_BACKEND", "SUPERTRIS_ISA"])
def test_a_misspelt_setting_is_refused(name):
    assert f"ImportError: {name} must be" in run_python(PRINT_BACKEND, **{name: "fast"}).stderr


def test_the_package_is_typed():
    assert resources.files(st).joinpath("py.typed").is_file()
    assert resources.files(st).joinpath("_backend/native.pyi").is_file()
