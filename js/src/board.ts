// `Board`: a game and its history. Every rule is the core's.

import { asInteger, asOptions, asPath, asSide, asText, wrongType } from "./checks.js";
import { NotationError } from "./errors.js";
import { c, core, Game } from "./handles.js";

export type Player = "x" | "o";

/** The squares that lead from the root game to a grid, each from 0 to 8 in reading order. */
export type Path = readonly number[];

/** How a game or a board ended. A draw has no winner. */
export interface Outcome {
  winner: Player | null;
  reason: "line" | "majority" | "sudoku" | "draw";
}

export interface BoardOptions {
  /** A position's text. By default the game is empty. */
  position?: string | undefined;
  /** Words joined by `+`, such as `"fractal+sudoku=5"`. The default is `"classic"`. */
  rules?: string | undefined;
  /** Who starts an empty game; X by default. */
  first?: Player | undefined;
}

/** A whole game, in the form of Python's `Board.to_json`. */
export interface GameJson {
  version: number;
  rules: string;
  start: string;
  moves: string[];
  position: string;
}

const JSON_VERSION = 1;
// By the C interface's codes.
const PLAYERS = [null, "x", "o", null] as const;
const REASONS = [null, "line", "majority", "sudoku", "draw"] as const;

const textOf = (path: Path): string => path.map((step) => step + 1).join("-");
const pathOf = (text: string): number[] => (text ? text.split("-").map((step) => +step - 1) : []);

/** Moves are text, which counts from 1: `"5-3"` is cell 3 of board 5. */
export const Move = {
  /** The move in cell `index` of `board.cells(game)`. */
  fromIndex(index: number, game: Path = []): string {
    const checked = asInteger("a move's index", index, 0, 80);
    return textOf([...asPath(game), Math.floor(checked / 9), checked % 9]);
  },
};

// The root game's moves pass to and from the core as numbers, and share their texts.
const ROOT_MOVES = Array.from({ length: 81 }, (_, index) => Move.fromIndex(index));
const ROOT_INDICES = new Map(ROOT_MOVES.map((move, index) => [move, index]));

/** @internal For the package's other modules. */
export let gameOf: (board: Board) => Game;

/** A game under one set of rules, with the moves that led to it. It never needs to be freed. */
export class Board {
  #game: Game;

  static {
    gameOf = (board) => {
      if (!(board instanceof Board)) throw wrongType("board", "a Board", board);
      return board.#game;
    };
  }

  /** @throws {NotationError} If the position or the rules cannot be read. */
  constructor(options?: BoardOptions) {
    this.#game = options === undefined ? new Game(undefined, undefined) : gameFor(options);
  }

  /** The game that `toJSON` or Python's `to_json` wrote, as text or already parsed. */
  static fromJSON(json: string | GameJson): Board {
    const game: Partial<GameJson> | null = typeof json === "string" ? JSON.parse(json) : json;
    if (game?.version !== JSON_VERSION || !Array.isArray(game.moves)) {
      throw new NotationError(`this is not version ${JSON_VERSION} of a game's JSON`);
    }
    const rules = asText("the game's rules", game.rules);
    const board = new Board({ position: asText("the game's start", game.start), rules });
    for (const move of game.moves) board.push(move);
    const end = new Board({ position: asText("the game's position", game.position), rules });
    if (board.position() !== end.position()) {
      throw new NotationError("the game's moves do not lead to its position");
    }
    return board;
  }

  /** The rules, in their standard text. */
  get rules(): string {
    return this.#text(c.supertris_board_rules);
  }

  /** The side to move. It passes after the last move of a game too. */
  get turn(): Player {
    return PLAYERS[c.supertris_board_turn(this.#game.handle)] as Player;
  }

  /** The path of the grid that must be played in; `[]` for the root. */
  get target(): number[] {
    return pathOf(this.#text(c.supertris_board_target));
  }

  /** The path of the innermost game that is or holds the target: the one to show. */
  get activeGame(): number[] {
    return pathOf(this.#text(c.supertris_board_active_game));
  }

  /** The moves pushed so far. */
  get history(): string[] {
    return this.#game.moves.map((_, ply) => this.#moveAt(ply));
  }

  /** The length of the history. */
  get ply(): number {
    return this.#game.moves.length;
  }

  /** The text of the position that the history starts from. */
  get start(): string {
    return new Board({ position: this.#game.start, rules: this.#game.rules }).position();
  }

  /** A 64-bit hash of the rules and the position, the same in every version and language. */
  get key(): bigint {
    return core.readUint64((out) => c.supertris_board_key(this.#game.handle, out));
  }

  /** The least `key` of the position's eight images, which they therefore share. */
  get canonicalKey(): bigint {
    return core.readUint64((out) => c.supertris_wasm_canonical_key(this.#game.handle, out));
  }

  /** The position as text: the squares, the side to move and the target. */
  position(): string {
    return this.#text(c.supertris_board_position);
  }

  /** The legal moves in ascending order; none once the game is over. */
  legalMoves(): string[] {
    const { handle } = this.#game;
    const count = c.supertris_wasm_root_moves(handle, core.scratch);
    if (count < 0) {
      return core.readMoves((out, size) => c.supertris_board_legal_moves(handle, out, size));
    }
    const { bytes, scratch } = core;
    const moves = new Array<string>(count);
    for (let i = 0; i < count; i++) moves[i] = ROOT_MOVES[bytes[scratch + i]];
    return moves;
  }

  /** @throws {NotationError} If the text is not a move at all. */
  isLegal(move: string): boolean {
    return this.#ask(c.supertris_board_is_legal, asText("a move", move)) === 1;
  }

  /** Plays a move, or throws `IllegalMoveError` or `NotationError` and changes nothing. */
  push(move: string): void {
    const game = this.#game;
    const index = ROOT_INDICES.get(move);
    if (index !== undefined && c.supertris_wasm_push_root_move(game.handle, index) === 1) {
      game.moves.push(index);
      return;
    }
    this.#ask(c.supertris_board_push, asText("a move", move));
    game.catchUp();
  }

  /** Undoes and returns the last move. Throws `RangeError` if there is none. */
  pop(): string {
    if (this.ply === 0) throw new RangeError("there is no move to undo");
    const move = this.#moveAt(this.ply - 1);
    c.supertris_board_pop(this.#game.handle);
    this.#game.moves.pop();
    return move;
  }

  isOver(): boolean {
    return c.supertris_board_is_over(this.#game.handle) === 1;
  }

  /** How the game ended or, with a path, that board or nested game; `null` while it is open. */
  outcome(path: Path = []): Outcome | null {
    const reason = REASONS[this.#askAbout(c.supertris_board_reason, path)];
    return reason && { winner: PLAYERS[this.#askAbout(c.supertris_board_outcome, path)], reason };
  }

  /** Whether the grid at `path` is a game, open or not, and not a board. */
  isGame(path: Path): boolean {
    return this.#askAbout(c.supertris_board_is_game, path) === 1;
  }

  /** Whether a move may yet be played in the grid at `path`. Under `playable`, a won board may. */
  takesMarks(path: Path = []): boolean {
    this.isGame(path); // It refuses a path that leads to no grid.
    return this.#askAbout(c.supertris_wasm_takes_marks, path) === 1;
  }

  /** The three cells or squares that won the grid at `path`; `null` unless a line did. */
  winningLine(path: Path = []): number[] | null {
    const mask = this.#askAbout(c.supertris_board_winning_line, path);
    return mask === 0 ? null : [...Array(9).keys()].filter((index) => (mask >> index) & 1);
  }

  /**
   * The 81 cells of the game at `path`, each at 9 * square + cell: 0 empty, 1 X, 2 O.
   * A square that is a nested game reads as empty.
   */
  cells(path: Path = []): Uint8Array {
    return this.#bytes(c.supertris_board_cells, path, 81);
  }

  /** A game's 9 squares: 0 an open board, 1 won by X, 2 won by O, 3 drawn, 4 an open game. */
  squares(path: Path = []): Uint8Array {
    return this.#bytes(c.supertris_board_squares, path, 9);
  }

  /** A player's marks in each of the nine rows and nine columns of the game at `path`. */
  lineCounts(player: Player, path: Path = []): [rows: number[], columns: number[]] {
    const mark = asSide("player", player) + 1;
    const [rows, columns] = [Array(9).fill(0), Array(9).fill(0)];
    this.cells(path).forEach((held, index) => {
      if (held !== mark) return;
      const [square, cell] = [Math.floor(index / 9), index % 9];
      rows[square - (square % 3) + Math.floor(cell / 3)]++;
      columns[3 * (square % 3) + (cell % 3)]++;
    });
    return [rows, columns];
  }

  /** A board with the same history, which shares nothing with this one. */
  copy(): Board {
    const { start, rules, moves } = this.#game;
    const copy = new Board();
    copy.#game = new Game(start, rules, moves.slice());
    return copy;
  }

  /** What `JSON.stringify` writes. It is also the way to send a board to another thread. */
  toJSON(): GameJson {
    const { rules, start, history: moves } = this;
    return { version: JSON_VERSION, rules, start, moves, position: this.position() };
  }

  toString(): string {
    return this.position();
  }

  #moveAt(ply: number): string {
    const game = this.#game;
    return (
      ROOT_MOVES[game.moves[ply]] ??
      core.readText((out, size) => c.supertris_wasm_move_text(game.handle, ply, out, size))
    );
  }

  #text(write: (handle: number, out: number, size: number) => number): string {
    return core.readText((out, size) => write(this.#game.handle, out, size));
  }

  #ask(ask: (handle: number, text: number) => number, text: string): number {
    return core.checked(core.withText(text, (address) => ask(this.#game.handle, address)));
  }

  #askAbout(ask: (handle: number, path: number) => number, path: Path): number {
    return this.#ask(ask, textOf(asPath(path)));
  }

  #bytes(write: (...args: number[]) => number, path: Path, size: number): Uint8Array {
    this.#askAbout((handle, text) => write(handle, text, core.scratch, size), path);
    return core.bytes.slice(core.scratch, core.scratch + size);
  }
}

/** @internal How a board crosses to another module. */
export function positionOf(board: Board): { position: string; rules: string } {
  gameOf(board);
  return { position: board.position(), rules: board.rules };
}

function gameFor(options: BoardOptions): Game {
  const { position, rules, first } = asOptions(options, "position", "rules", "first");
  let start = position == null ? undefined : asText("position", position).trim();
  if (first != null) {
    if (start !== undefined) {
      throw new TypeError("give a position or first, not both: a position says who is to move");
    }
    if (asSide("first", first) === 1) start = new Board().position().replace("x", "o");
  }
  const game = new Game(start, rules == null ? undefined : asText("rules", rules));
  game.load();
  return game;
}
