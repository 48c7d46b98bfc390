import assert from "node:assert/strict";
import test from "node:test";
import {
  Board,
  divide,
  IllegalMoveError,
  Move,
  NotationError,
  perft,
  playouts,
  Rules,
  randomGame,
} from "supertris";
import { deepMoves, played, untyped, WIN_IN_ONE } from "./support.mjs";

test("a million boards, in one synchronous loop, leak nothing", () => {
  const kept = played(deepMoves(2), "fractal");
  const position = kept.position();
  const memoryAfter = (boards) => {
    for (let i = 0; i < boards; i++) new Board().push("5-3");
    untyped(globalThis).gc();
    const { heapUsed, external } = process.memoryUsage(); // The second has WebAssembly's memory.
    return heapUsed + external;
  };
  const before = memoryAfter(10_000);
  assert.ok(memoryAfter(1_000_000) - before < 1_000_000);
  assert.deepEqual([kept.position(), kept.pop()], [position, "5-5-5"]);
});

test("thousands of boards can be in play at once", () => {
  const games = Array.from({ length: 3000 }, (_, seed) =>
    randomGame(new Board({ rules: seed % 50 ? "ultra" : "fractal" }), { seed }).toJSON(),
  );
  const boards = games.map(({ rules }) => new Board({ rules }));
  for (let ply = 0; games.some(({ moves }) => ply < moves.length); ply++) {
    games.forEach(({ moves }, index) => {
      if (ply < moves.length) boards[index].push(moves[ply]);
    });
  }
  assert.deepEqual(JSON.parse(JSON.stringify(boards)), games);
});

test("the game 255 levels deep", () => {
  const moves = deepMoves(255);
  const board = played(moves, "fractal");
  assert.deepEqual(board.activeGame, Array(255).fill(4));
  assert.equal(board.legalMoves()[0], Move.fromIndex(0, board.activeGame));
  assert.deepEqual(board.cells(board.activeGame), new Uint8Array(81));
  assert.equal(perft(board, 4), 55080n);
  assert.equal(new Board({ position: board.position(), rules: "fractal" }).key, board.key);
  const copy = Board.fromJSON(JSON.stringify(board)).copy();
  assert.deepEqual(moves.map(() => copy.pop()).reverse(), moves);
  assert.deepEqual([copy.position(), board.ply], [board.start, moves.length]);
});

test("what a front end draws", () => {
  const nested = played([...deepMoves(1), "5-1-2"], "fractal");
  assert.deepEqual([nested.target, nested.activeGame], [[4, 1], [4]]);
  assert.deepEqual([nested.isGame([4]), nested.isGame([4, 0])], [true, false]);
  assert.deepEqual([nested.squares()[4], nested.cells([4])[1]], [4, 1]);

  const won = new Board({ position: WIN_IN_ONE });
  assert.deepEqual([won.outcome(), won.winningLine(), won.start], [null, null, WIN_IN_ONE]);
  won.push(" 3-3 ");
  assert.deepEqual([won.history, won.winningLine()], [["3-3"], [0, 1, 2]]);
  assert.deepEqual(won.outcome([4]), { winner: "o", reason: "line" });
  assert.equal(new Board({ first: "o" }).turn, "o");
});

test("a game is the same after moves are undone, and its board is made again", () => {
  const board = played(deepMoves(1), "fractal");
  for (let seed = 0; seed < 20; seed++) {
    for (const move of randomGame(board, { seed }).history.slice(board.ply)) board.push(move);
    assert.deepEqual(board.copy().toJSON(), board.toJSON());
    for (let left = Math.floor(board.ply / 2); left > 0; left--) board.pop();
  }
});

test("the options of the rules", () => {
  const [fractal, freedom] = Rules.options;
  assert.deepEqual(fractal, { word: "fractal", usual: 255, highest: 255 });
  assert.deepEqual(freedom, { word: "freedom", usual: null, highest: null });
  assert.deepEqual(Rules.parse("Ultra"), { ...Rules.parse("classic"), freedom: true, sudoku: 4 });
});

test("divide splits perft by the first move", () => {
  const counts = divide(played(["5-3"]), 2);
  assert.deepEqual([counts.size, counts.get("3-3"), counts.get("3-1")], [9, 8n, 9n]);
});

test("bad input names its cause, and changes nothing", () => {
  const board = played(["5-3"]);
  /** @type {[() => unknown, Function, RegExp][]} */
  const refusals = [
    [() => board.push("5-3"), IllegalMoveError, /5-3/],
    [() => board.push("3-1-1"), IllegalMoveError, /3-1-1/],
    [() => board.push("3–1"), NotationError, /is not a move/],
    [() => board.push("3-1\0"), NotationError, /null character/],
    [() => board.push("3".repeat(2e6)), NotationError, /too long/],
    [() => board.push(untyped(18)), TypeError, /a move must be a string, not 18/],
    [() => board.cells([4]), RangeError, /not a nested game/],
    [() => board.takesMarks([4, 4]), RangeError, /does not lead to a grid/],
    [() => Rules.parse("sudoku=0"), NotationError, /sudoku takes a number/],
    [() => board.squares([9]), RangeError, /from 0 to 8, not 9/],
    [() => board.outcome(untyped("5")), TypeError, /a path must be an array/],
    [() => new Board().pop(), RangeError, /no move to undo/],
    [() => new Board(untyped("fractal")), TypeError, /an object, such as { position, rules/],
    [() => new Board(untyped({ rule: "fractal" })), TypeError, /no option "rule"/],
    [() => new Board({ rules: "fractl" }), NotationError, /fractl/],
    [() => new Board({ position: "" }), NotationError, /position/],
    [() => Board.fromJSON({ ...board.toJSON(), moves: [] }), NotationError, /do not lead/],
    [() => Board.fromJSON("null"), NotationError, /version 1/],
    [() => perft(board, 2 ** 32), RangeError, /depth must be from 0 to 255/],
    [() => perft(board, 1.5), TypeError, /depth must be an integer, not 1.5/],
    [() => perft(untyped({}), 1), TypeError, /board must be a Board/],
    [() => playouts(board, 1, { seed: -1 }), RangeError, /seed must be from 0/],
  ];
  for (const [call, type, message] of refusals) {
    assert.throws(call, (error) => error instanceof type && message.test(`${error}`), `${call}`);
  }
  assert.deepEqual(board.toJSON(), played(["5-3"]).toJSON());
});
