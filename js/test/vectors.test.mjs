// The rules as data, and the results that the native build gives.

import assert from "node:assert/strict";
import test from "node:test";
import {
  Board,
  Engine,
  forcedWins,
  NotationError,
  perft,
  playouts,
  Rules,
  randomGame,
  solve,
} from "supertris";
import { played, vectors } from "./support.mjs";

// Under the house rules perft has no kernel, and the deepest counts would take most of the time.
const MOST_LEAVES = 5_000_000;

function outcomeText(board) {
  const { winner, reason } = board.outcome() ?? { reason: "open" };
  return winner ? `${winner} ${reason}` : reason;
}

test("the corners of the rules", () => {
  for (const { name, rules, before, move, after, legal_after, outcome } of vectors("cases")) {
    const board = new Board({ position: before, rules });
    board.push(move);
    const found = [board.position(), board.legalMoves().length, outcomeText(board)];
    assert.deepEqual(found, [after, legal_after, outcome], name);
    assert.deepEqual([board.pop(), board.position()], [move, before], name);
  }
});

test("whole games", () => {
  for (const { rules, moves, legal, position, outcome } of vectors("games")) {
    const board = new Board({ rules });
    const choices = [board.legalMoves().length];
    for (const move of moves.split(" ")) {
      assert.ok(board.legalMoves().includes(move) && board.isLegal(move) && !board.isOver());
      board.push(move);
      choices.push(board.legalMoves().length);
    }
    assert.deepEqual([choices, board.position(), outcomeText(board)], [legal, position, outcome]);
    assert.deepEqual([board.history.join(" "), board.copy().position()], [moves, position]);
  }
});

test("perft, with and without a table", () => {
  for (const { rules, position, counts } of vectors("perft")) {
    const board = new Board({ position, rules });
    counts.forEach((count, index) => {
      if (count > MOST_LEAVES && /playable|wild/.test(rules)) return;
      for (const hashMb of [0, 1]) {
        assert.equal(perft(board, index + 1, { hashMb }), BigInt(count), `${rules}: ${position}`);
      }
    });
  }
});

test("reading positions", () => {
  for (const { name, rules, text, reads_as } of vectors("reading")) {
    const read = () => new Board({ position: text, rules }).position();
    if (reads_as === null) assert.throws(read, NotationError, name);
    else assert.equal(read(), reads_as, name);
  }
});

test("a position reads as in Python", () => {
  for (const { game, reading, rules } of vectors("native")) {
    const board = Board.fromJSON(game);
    assert.deepEqual(board.toJSON(), game);
    const path = board.activeGame;
    const keys = [board.key, board.canonicalKey].map(String);
    const grids = [[...board.cells(path)], [...board.squares(path)], board.lineCounts("o", path)];
    assert.deepEqual([board.turn, board.target, path, keys, grids], reading);
    assert.deepEqual(Rules.parse(board.rules), rules);
  }
});

test("every grid reads as in Python", () => {
  for (const { game, grids } of vectors("native")) {
    const board = Board.fromJSON(game);
    for (const [path, ...expected] of grids) {
      const ending = [board.outcome(path), board.winningLine(path)];
      const found = [board.isGame(path), board.takesMarks(path), ...ending];
      assert.deepEqual(found, expected, `${game.rules}: ${game.position} at ${path}`);
    }
  }
});

test("seeded random games are the native ones", () => {
  for (const { game, played: expected, randomEnd } of vectors("native")) {
    const board = Board.fromJSON(game);
    const { xWins, oWins, draws, plies } = playouts(board, 700, { seed: 2n ** 63n + 5n });
    assert.deepEqual([xWins, oWins, draws, plies], expected.map(BigInt), game.rules);
    assert.equal(randomGame(board, { seed: 3 }).position(), randomEnd);
  }
});

test("searches limited by nodes are the native ones, move after move", async () => {
  for (const { game, level, searches } of vectors("native")) {
    const [board, engine] = [Board.fromJSON(game), new Engine({ level, seed: 7 })];
    for (const expected of searches) {
      const { move, depth, nodes, lines } = await engine.search(board, { nodes: 10_000, lines: 2 });
      const found = [depth, Number(nodes), lines.map((line) => line.pv)];
      assert.deepEqual(found, [expected.depth, expected.nodes, expected.pvs], game.rules);
      // In a nested game a score passes through exp, whose last bit depends on the C library.
      assert.ok(Math.abs(lines[0].score - expected.score) < 1e-6);
      board.push(move);
    }
  }
});

test("proofs are the native ones", async () => {
  for (const { rules, moves, solution, wins } of vectors("proofs")) {
    const board = played(moves, rules);
    const { winner, move, nodes } = await solve(board);
    assert.deepEqual([winner, move, Number(nodes)], solution);
    assert.deepEqual(Object.fromEntries(await forcedWins(board, 5)), wins);
  }
});
