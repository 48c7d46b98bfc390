// The JavaScript side of wasm.py. Prints one job's amount of work, and its seconds, as JSON.

const built = new URL("../../build/wasm/package/index.js", import.meta.url);
/** @type {typeof import("supertris")} */
const { Board, Engine, perft } = await import(built.href);

const jobs = {
  perft: (depth) => perft(new Board(), depth),

  search: async (nodes) => (await new Engine({ seed: 1 }).search(new Board(), { nodes })).nodes,

  loop(games) {
    for (let game = 0; game < games; game++) {
      const board = new Board();
      while (!board.isOver()) {
        const moves = board.legalMoves();
        board.push(moves[Math.floor(Math.random() * moves.length)]);
      }
    }
    return games;
  },
};

const [name, size] = process.argv.slice(2);
// As on the Python side, the time to load the engine is left out.
if (name === "search") await jobs.search(1);
const began = performance.now();
const work = Number(await jobs[name](Number(size)));
console.log(JSON.stringify([work, (performance.now() - began) / 1000]));
