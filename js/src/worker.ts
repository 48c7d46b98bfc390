// A worker's script. It does one job at a time.

import type { Line, SearchResult, Solution } from "./engine.js";
import { Instance, type Setting } from "./instance.js";
import type { EngineSettings, ForcedWinsJob, Job, Reply, SearchJob, SolveJob } from "./messages.js";

type Call = (...args: number[]) => number;

const UNSOLVED = -7;
const WINNERS = [null, "x", "o", null] as const;

// Chromium lets a terminated worker run for two more seconds, unless it returns to its event loop.
// With JavaScript Promise Integration, a job does that each time that the core polls.
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (wait: () => Promise<number>) => WebAssembly.ImportValue;
  promising?: (call: Call) => (...args: number[]) => Promise<number>;
};
const poll = Suspending ? new Suspending(nextTurn) : () => 0;
const pausable = promising ?? ((call: Call) => call);

/** A message, because a browser would delay a timer by 4 ms. */
function nextTurn(): Promise<number> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve(0);
    };
    port2.postMessage(null);
  });
}

const reply = (message: Reply): void => self.postMessage(message);

/**
 * Each engine and each proof has an instance of its own. Its memory starts as untouched zeros, and
 * is given back when it is dropped, which freeing a table within an instance never does.
 */
class Workbench extends Instance {
  #engine = 0;

  constructor(
    module: WebAssembly.Module,
    readonly owner: number | undefined,
  ) {
    const progress = (soFar: number) => {
      reply({ progress: this.#searchResult(soFar) });
      return 0;
    };
    super(module, { poll, progress });
  }

  async do(job: Job): Promise<unknown> {
    const board = this.newBoard(job.position, job.rules);
    try {
      if (job.kind === "search") return await this.#search(board, job);
      return await (job.kind === "solve" ? this.#solve(board, job) : this.#forcedWins(board, job));
    } finally {
      this.c.supertris_board_free(board);
    }
  }

  async #search(board: number, job: SearchJob): Promise<SearchResult> {
    const { c } = this;
    this.#engine ||= this.#newEngine(job.settings);
    const options = this.#pollingOptions(
      [c.supertris_options_set_seconds, job.seconds],
      [c.supertris_options_set_depth, job.depth],
      [c.supertris_options_set_nodes, job.nodes],
      [c.supertris_options_set_lines, job.lines],
      [c.supertris_options_set_moves, job.moves],
      [c.supertris_wasm_set_progress],
    );
    const search = pausable(c.supertris_engine_search);
    this.checked(await search(this.#engine, board, options, this.scratch));
    const result = this.view.getUint32(this.scratch, true);
    const found = this.#searchResult(result);
    c.supertris_result_free(result);
    c.supertris_options_free(options);
    return found;
  }

  async #solve(board: number, job: SolveJob): Promise<Solution | null> {
    const { c, scratch } = this;
    const options = this.#pollingOptions(
      [c.supertris_options_set_seconds, job.seconds],
      [c.supertris_options_set_hash_mb, job.hashMb],
    );
    const status = await pausable(c.supertris_solve)(board, options, scratch, scratch + 4);
    if (status === UNSOLVED) return null;
    this.checked(status);
    const winner = WINNERS[this.view.getInt32(scratch, true)];
    const { move, nodes } = this.#searchResult(this.view.getUint32(scratch + 4, true));
    return { winner, move, nodes };
  }

  async #forcedWins(board: number, job: ForcedWinsJob): Promise<Map<string, number>> {
    const { c, scratch } = this;
    const moves = this.readMoves((out, size) => c.supertris_board_legal_moves(board, out, size));
    this.checked(await pausable(c.supertris_wasm_forced_wins)(board, job.within, scratch));
    const lengths = moves.map((move, index) => [move, this.bytes[scratch + index]] as const);
    return new Map(lengths.filter(([, length]) => length > 0));
  }

  #newEngine({ level, hashMb, seed }: EngineSettings): number {
    const { c } = this;
    const options = this.newOptions(
      [c.supertris_options_set_level, level],
      [c.supertris_options_set_hash_mb, hashMb],
      [c.supertris_options_set_seed, seed],
    );
    return this.made(c.supertris_engine_new(options));
  }

  #pollingOptions(...settings: Setting[]): number {
    return this.newOptions([this.c.supertris_wasm_set_poll], ...settings);
  }

  #searchResult(result: number): SearchResult {
    const { c } = this;
    const count = c.supertris_result_line_count(result);
    const lines = Array.from({ length: count }, (_, index) => this.#line(result, index));
    const score = this.readDouble((out) => c.supertris_result_score(result, out));
    const pv = lines[0]?.pv ?? [];
    return {
      move: this.readText((out, size) => c.supertris_result_move(result, out, size)) || null,
      score,
      pv,
      endsIn: endsIn(score, pv),
      lines,
      depth: c.supertris_result_depth(result),
      nodes: this.readUint64((out) => c.supertris_result_nodes(result, out)),
      seconds: this.readDouble((out) => c.supertris_result_seconds(result, out)),
    };
  }

  #line(result: number, index: number): Line {
    const { c } = this;
    const pv = this.readMoves((out, size) =>
      c.supertris_result_line_moves(result, index, out, size),
    );
    const score = this.readDouble((out) => c.supertris_result_line_score(result, index, out));
    return { move: pv[0], score, pv, endsIn: endsIn(score, pv) };
  }
}

function endsIn(score: number, pv: string[]): number | null {
  return Math.abs(score) === 1 ? pv.length : null;
}

let kept: Workbench | undefined;

self.addEventListener("message", async ({ data }) => {
  const { module, job }: { module: WebAssembly.Module; job: Job } = data;
  try {
    const workbench = kept && kept.owner === job.engine ? kept : new Workbench(module, job.engine);
    kept = job.engine === undefined ? undefined : workbench;
    reply({ result: await workbench.do(job) });
  } catch (error) {
    reply({ error });
  }
});
