// The rules' instance, and the boards that live in its memory.
//
// The garbage collector cannot free WebAssembly's memory, and a FinalizationRegistry does not run
// until a loop returns to the event loop. So a game's start and its moves stay in JavaScript, and
// the C boards are only a cache of a fixed size. A game whose board has gone is played again.

import rulesBase64 from "built/rules.wasm";
import { decoded, Instance } from "./instance.js";

export const core = new Instance(new WebAssembly.Module(decoded(rulesBase64)));
export const { c } = core;

const KEPT_BOARDS = 1024;
const kept = new Int32Array(KEPT_BOARDS);
let boardsMade = 0;

export class Game {
  #handle = 0;
  /** The value of `boardsMade` at which the handle's turn to be freed has come. */
  #expiry = 0;

  /** `moves` are numbered as in cpp/bindings/wasm/board.cpp. Whoever plays keeps them in step. */
  constructor(
    readonly start: string | undefined,
    readonly rules: string | undefined,
    readonly moves: number[] = [],
  ) {}

  /** The C board. It is good only until another game is made or asked for its own. */
  get handle(): number {
    if (boardsMade >= this.#expiry) this.load();
    return this.#handle;
  }

  /** Makes the C board. It throws if the start or the rules cannot be read. */
  load(): void {
    const handle = core.newBoard(this.start, this.rules);
    const slot = boardsMade++ % KEPT_BOARDS;
    c.supertris_board_free(kept[slot]);
    kept[slot] = handle;
    const { moves } = this;
    if (moves.length > 0) {
      core.withMemory(4 * moves.length, (numbers) => {
        new Int32Array(core.bytes.buffer, numbers).set(moves);
        core.checked(c.supertris_wasm_replay(handle, numbers, moves.length));
      });
    }
    this.#handle = handle;
    this.#expiry = boardsMade + KEPT_BOARDS;
  }

  /** Notes the moves that have been played on the C board. */
  catchUp(): void {
    const { handle, moves } = this;
    const plies = c.supertris_board_ply(handle);
    while (moves.length < plies) moves.push(c.supertris_wasm_move_number(handle, moves.length));
  }
}
