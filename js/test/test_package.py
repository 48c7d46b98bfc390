"""The tarball, installed in an empty project as a user would. `scripts/wasm --test` runs this."""

import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import supertris as st
from hosting import Host
from supertris._values.rules import OPTIONS
from support import DATA, REPOSITORY, RULE_COMBINATIONS, deep_game, random_game

TOOLS = REPOSITORY / "node_modules" / ".bin"


def run(project, program, *arguments):
    subprocess.run([shutil.which(program), *arguments], cwd=project, check=True, timeout=600)


def grids_in(grid, path=()):
    outcome = grid.outcome and {"winner": grid.winner, "reason": grid.outcome.reason}
    yield [path, grid.is_game, grid.takes_marks, outcome, grid.line]
    if grid.is_game:
        for index, square in enumerate(grid):
            yield from grids_in(square, (*path, index))


def native_results(board, level):
    path = board.active_game
    keys = [str(board.key), str(board.canonical_key)]
    grids = [list(board.cells(path)), list(board.squares(path)), board.line_counts("o", path)]
    played = st.playouts(board, 700, seed=2**63 + 5)
    results = {
        "game": json.loads(board.to_json()),
        "reading": [board.turn, board.target, path, keys, grids],
        "grids": list(grids_in(board.root)),
        "rules": {row.word: getattr(board.rules, row.word) for row in OPTIONS},
        "played": [played.x_wins, played.o_wins, played.draws, played.plies],
        "randomEnd": st.random_game(board, seed=3).position(),
        "level": level,
        "searches": [],
    }
    engine = st.Engine(level=level, seed=7)
    while len(results["searches"]) < 2 and not board.is_over():
        found = engine.search(board, nodes=10_000, lines=2)
        pvs = [list(map(str, line.pv)) for line in found.lines]
        numbers = {name: getattr(found, name) for name in ("depth", "nodes", "score")}
        results["searches"].append({"pvs": pvs, **numbers})
        board.push(found.move)
    return results


def native_proof(rules, plies):
    board = random_game(rules, 4, plies)
    proof = st.solve(board, time=60)
    return {
        "rules": rules,
        "moves": list(map(str, board.history)),
        "solution": [proof.winner, str(proof.move), proof.nodes],
        "wins": {str(move): length for move, length in st.forced_wins(board, 5).items()},
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    run(folder, "npm", "install", "--offline", os.environ["SUPERTRIS_TARBALL"])
    shutil.copytree(REPOSITORY / "examples" / "js", folder, dirs_exist_ok=True)
    shutil.copytree(Path(__file__).parent, folder / "test")
    return folder


def test_in_node(project):
    for vectors in DATA.glob("*.jsonl"):
        shutil.copy(vectors, project / "test")
    boards = [random_game(rules, seed, seed) for seed, rules in enumerate(RULE_COMBINATIONS)]
    boards += [deep_game(1), deep_game(3, "fractal+majority"), random_game("fractal", 2, 70)]
    boards += [random_game(rules, 4) for rules in ("wild", "ultra", "playable+wild+fractal=1")]
    boards += [random_game("playable", 5, 55)]
    results = {
        "native": [native_results(each, None if i % 3 else 7) for i, each in enumerate(boards)],
        "proofs": [
            native_proof(*each)
            for each in (("classic", 41), ("majority", 55), ("ultra", 41), ("wild", 55))
        ],
    }
    for name, lines in results.items():
        (project / "test" / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    for script in sorted(project.glob("test/*.test.mjs")):
        run(project, "node", "--expose-gc", "--test-reporter=spec", script)


def test_the_types(project):
    tsc = (TOOLS / "tsc", "--noEmit", "--strict", "--module", "nodenext", "test/typed.ts")
    run(project, *tsc)
    # A project for Node lacks the browser's types, and those of WebAssembly with them.
    run(project, *tsc, "--lib", "es2022", "--types", "node", "--typeRoots", TOOLS.parent / "@types")


@pytest.fixture(scope="module")
def site(project):
    with Host(project) as host:
        yield host.url


@pytest.fixture
def page():
    path = os.environ.get("SUPERTRIS_BROWSER") or shutil.which("chromium")
    assert path, "these tests need Chromium on the PATH, or in SUPERTRIS_BROWSER"
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        opened, errors = playwright.chromium.launch(executable_path=path).new_page(), []
        opened.on("pageerror", lambda error: errors.append(str(error)))
        yield opened
        assert errors == []


def play_the_example(page, url, rules):
    responses = []
    page.on("response", lambda response: responses.append(response))  # noqa: PLW0108
    page.goto(url)
    status = page.get_by_role("status")
    expect(status).to_have_text("Your move.")
    page.get_by_label("Rules").fill(rules)
    page.get_by_role("button", name="New game").click()
    # Neither the engine nor the kernels of perft would fit.
    assert sum(len(gzip.compress(response.body())) for response in responses) < 150_000
    while status.inner_text() == "Your move.":
        page.locator("main button:enabled").first.dispatch_event("click")
        expect(status).not_to_have_text("Thinking…")
    assert status.inner_text() in ("X wins.", "O wins.", "A draw.")
    assert any("engine" in response.url for response in responses)


def test_a_game_in_chromium(page, site):
    play_the_example(page, site, "classic")


def test_a_game_built_by_vite(page, site, project):
    run(project, TOOLS / "vite", "build", "--base=./")
    play_the_example(page, f"{site}dist/", "ultra")


def test_aborting_in_chromium(page, site):
    page.goto(site)
    script = """async () => {
        const { Board, Engine } = await import("supertris");
        const [engine, controller] = [new Engine(), new AbortController()];
        const onProgress = ({ seconds }) => seconds > 0.2 && controller.abort();
        const limits = { time: Infinity, signal: controller.signal, onProgress };
        const error = await engine.search(new Board(), limits).catch((error) => error);
        const { depth } = await engine.search(new Board(), { depth: 3 });
        return [crossOriginIsolated, error.name, depth];
    }"""
    assert page.evaluate(script) == [False, "AbortError", 3]


WORKER = """
import { Board, search, solve } from "supertris";
self.onmessage = async () => {
  const { lines } = await search(new Board({ rules: "fractal" }), { depth: 4, lines: 3 });
  self.postMessage([lines.length, await solve(new Board(), { time: 0.1 })]);
};
"""
WORKERS_PAGE = """<script type="module">
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => document.body.append(JSON.stringify(data));
worker.postMessage(null);
</script>"""


def test_inside_a_worker_built_by_vite(page, site, project):
    (project / "inside").mkdir()
    (project / "inside" / "worker.js").write_text(WORKER)
    (project / "inside" / "index.html").write_text(WORKERS_PAGE)
    run(project, TOOLS / "vite", "build", "inside", "--base=./")
    page.goto(f"{site}inside/dist/")
    expect(page.locator("body")).to_have_text("[3,null]")
