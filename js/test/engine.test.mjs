import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { Board, Engine, forcedWins, IllegalMoveError, search, solve } from "supertris";
import { deepMoves, played, untyped, WIN_IN_ONE } from "./support.mjs";

const ABORTED = { name: "AbortError" };

test("a search reports each depth, and looks at the position that it was given", async () => {
  const [board, depths] = [new Board(), []];
  const onProgress = ({ depth }) => depths.push(depth);
  const searching = search(board, { depth: 4, moves: ["1-1", "1-2"], lines: 5, onProgress });
  board.push("9-9");
  const { lines } = await searching;
  assert.deepEqual(depths, [1, 2, 3, 4]);
  assert.deepEqual(lines.map((line) => line.move).sort(), ["1-1", "1-2"]);
});

test("a win is proved, and a game that is over has no move", async () => {
  const board = new Board({ position: WIN_IN_ONE });
  const won = await search(board, { time: Infinity });
  assert.deepEqual([won.move, won.score, won.endsIn], ["3-3", 1, 1]);
  board.push("3-3");
  const over = await search(board);
  assert.deepEqual([over.move, over.score, over.lines], [null, -1, []]);
  assert.deepEqual(await solve(board), { winner: "x", move: null, nodes: 0n });
  assert.equal(await solve(new Board(), { time: 0.05 }), null);
});

test("the engine plays 255 levels deep", async () => {
  const board = played(deepMoves(255), "fractal");
  assert.ok(board.isLegal((await search(board, { depth: 3 })).move));
});

test("a signal ends an endless search, and the engine is free at once", async () => {
  const [engine, controller] = [new Engine(), new AbortController()];
  const { signal } = controller;
  let next;
  const onProgress = () => {
    controller.abort();
    next = engine.search(new Board(), { depth: 2 });
  };
  await assert.rejects(engine.search(new Board(), { time: Infinity, signal, onProgress }), ABORTED);
  assert.equal((await next).depth, 2);
  await assert.rejects(engine.search(new Board(), { signal }), ABORTED);
});

test("a signal ends endless proofs", async () => {
  const signal = AbortSignal.timeout(300);
  const proofs = [solve(new Board(), { signal }), forcedWins(new Board(), 99, { signal })];
  await Promise.all(proofs.map((proof) => assert.rejects(proof, { name: "TimeoutError" })));
});

test("stop gives the best move so far, even before the search has begun", async () => {
  const engine = new Engine();
  const early = engine.search(new Board(), { time: Infinity });
  engine.stop();
  assert.equal((await early).depth, 1);
  const onProgress = ({ depth }) => depth === 3 && engine.stop();
  assert.equal((await engine.search(new Board(), { time: Infinity, onProgress })).depth, 3);
});

test("searches wait for their engine, and for a worker", async () => {
  const nodesOf = async (engine) => (await engine.search(new Board(), { depth: 7 })).nodes;
  const engine = new Engine({ seed: 1 });
  const [first, second] = await Promise.all([nodesOf(engine), nodesOf(engine)]);
  assert.ok(second < first, "the table serves the second search");
  engine.clear();
  assert.equal(await nodesOf(engine), first);
  const engines = Array.from({ length: 20 }, () => new Engine({ seed: 1 }));
  assert.deepEqual(await Promise.all(engines.map(nodesOf)), Array(20).fill(first));
});

test("Node waits for a search, and then exits", () => {
  const script = `import { Board, Engine } from "supertris";
    new Engine().search(new Board(), { time: Infinity, signal: AbortSignal.timeout(300) }).catch(() => {});
    new Engine().search(new Board(), { depth: 2 }).then(({ depth }) => console.log("depth " + depth));`;
  const options = { timeout: 60_000 };
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], options);
  assert.equal(String(printed), "depth 2\n");
});

test("bad input rejects, and names its cause", async () => {
  const board = played(["5-3"]);
  assert.throws(() => new Engine({ level: 11 }), /level must be from 1 to 10, not 11/);
  await assert.rejects(search(board, { time: NaN }), /time must be 0 or more/);
  await assert.rejects(search(board, untyped({ seconds: 1 })), /no option "seconds"/);
  await assert.rejects(search(board, { moves: ["1-1"] }), IllegalMoveError);
  await assert.rejects(search(board, { moves: [] }), /nothing to search/);
  await assert.rejects(search(board, { signal: untyped(new AbortController()) }), /an AbortSignal/);
  await assert.rejects(solve(board, { hashMb: 4096 }), /hashMb must be from 1 to 1024/);
  await assert.rejects(solve(untyped(board.position())), /board must be a Board/);
  const onProgress = () => assert.fail("from the callback");
  await assert.rejects(search(board, { time: Infinity, onProgress }), /from the callback/);
});
