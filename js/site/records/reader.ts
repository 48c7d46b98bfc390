// Plays the tokens of one game, as the Python package's records/_draft.py does.

import { Board } from "supertris";
import { ONLY_OURS } from "../games.js";
import {
  isSameResult,
  nextNumber,
  resultOn,
  spelling,
  statedRules,
  statedStart,
  type Tags,
  UNFINISHED,
  unescapeComment,
  unescapeTag,
} from "./syntax.js";
import type { Token } from "./tokens.js";

const MARK_BY_NUMBER: Record<string, string> = {
  $1: "!",
  $2: "?",
  $3: "!!",
  $4: "??",
  $5: "!?",
  $6: "?!",
};

/** `rules` are for a game with no tags. An error starts with its line. */
export function readRecord(
  tokens: Token[],
  rules: string,
): { board: Board; notes: Partial<Notes> } {
  let [{ line }] = tokens;
  try {
    const tags = tagsOf(tokens.filter(({ kind }) => kind === "tag"));
    const isOFirst = tokens.find(({ kind }) => ["number", "move"].includes(kind))?.text === "1...";
    const draft = new Draft(startOf(tags, tags.size > 0 ? "classic" : rules, isOFirst));
    for (const token of tokens.slice(tags.size)) {
      line = token.line;
      draft.take(token);
    }
    const { ply: _, moves: __, result, ...notes } = draft.line;
    tags.set("Result", resultOn(draft.board, agreed(tags.get("Result"), result)));
    return { board: draft.board, notes: { tags: Object.fromEntries(tags), ...notes } };
  } catch (error) {
    throw new Error(`line ${line}: ${(error as Error).message}`);
  }
}

function tagsOf(tokens: Token[]): Tags {
  const tags: Tags = new Map();
  for (const { text } of tokens) {
    const space = text.indexOf(" ");
    const name = spelling(text.slice(1, space), tags);
    if (tags.has(name)) throw new Error(`the tag '${name}' is given twice`);
    tags.set(name, unescapeTag(text.slice(space + 2, -2)));
  }
  return tags;
}

function startOf(tags: Tags, usualRules: string, isOFirst: boolean): Board {
  const rules = statedRules(tags, usualRules);
  const position = statedStart(tags, rules);
  return new Board(position ? { rules, position } : { rules, first: isOFirst ? "o" : "x" });
}

function agreed(inTag?: string, afterMoves?: string): string | undefined {
  if (inTag === undefined || inTag === UNFINISHED) return afterMoves ?? inTag;
  if (!afterMoves || afterMoves === UNFINISHED || isSameResult(inTag, afterMoves)) return inTag;
  throw new Error(`the moves end in ${afterMoves}, but the Result tag is ${inTag}`);
}

function append(notes: Record<number, string[]>, ply: number, text: string): void {
  notes[ply] ??= [];
  notes[ply].push(text);
}

/** One board plays the game and all its variations, each of which is taken back where it ends. */
class Draft {
  /** The variation in hand, or else the game. */
  line: Variation = { ply: 0, moves: [] };
  readonly #outer: Variation[] = [];

  constructor(readonly board: Board) {}

  take({ kind, text }: Token): void {
    const { board, line } = this;
    const isMisnumbered = kind === "number" && text !== nextNumber(board);
    if (isMisnumbered || (line.result && kind !== "close")) {
      throw new Error(`'${text.slice(0, 40)}' is unexpected here. ${ONLY_OURS}`);
    }
    if (kind === "move") {
      board.push(text);
      line.moves.push(text);
    } else if (kind === "result") line.result = text;
    else if (kind === "comment") this.#addComment(unescapeComment(text.slice(1, -1)));
    else if (kind === "note") this.#addNote(text);
    else if (kind === "open") this.#openVariation();
    else if (kind === "close") this.#closeVariation();
  }

  #addComment(text: string): void {
    const { line } = this;
    const { ply } = this.board;
    line.comments ??= {};
    const variations = line.variations ?? [];
    for (let index = variations.length - 1; variations[index]?.ply === ply - 1; index--) {
      if (variations[index].comments_above !== undefined) break;
      variations[index].comments_above = line.comments[ply]?.length ?? 0;
    }
    append(line.comments, ply, text);
  }

  /** A mark or an annotation. One that no move can take is kept as a comment. */
  #addNote(text: string): void {
    const { line } = this;
    const { ply } = this.board;
    const [mark, hasMove] = [MARK_BY_NUMBER[text] ?? text, line.moves.length > 0];
    if ("!?".includes(mark[0]) && hasMove && !line.marks?.[ply]) {
      line.marks ??= {};
      line.marks[ply] = mark;
    } else if (text[0] === "$" || (hasMove && !"!?".includes(text[0]))) {
      line.annotations ??= {};
      append(line.annotations, ply, text);
    } else {
      this.#addComment(text);
    }
  }

  #openVariation(): void {
    const { board, line } = this;
    if (line.moves.length === 0) {
      throw new Error("a variation must follow the move that it replaces");
    }
    this.#outer.push(line);
    board.pop();
    this.line = { ply: board.ply, moves: [] };
    line.variations ??= [];
    line.variations.push(this.line);
  }

  #closeVariation(): void {
    const { board, line } = this;
    if (line.moves.length === 0) throw new Error(`these parentheses hold no move. ${ONLY_OURS}`);
    resultOn(board, line.result);
    for (const _ of line.moves) board.pop();
    this.line = this.#outer.pop() as Variation;
    board.push(this.line.moves[this.line.moves.length - 1]);
  }
}
