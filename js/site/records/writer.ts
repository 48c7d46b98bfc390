// A game as a record, to the letter as the Python package's records/_writer.py writes it.

import type { Board } from "supertris";
import { unusualStart } from "../games.js";
import {
  ANNOTATION,
  escapeComment,
  escapeTag,
  MARK,
  nextNumber,
  requireDepth,
  resultOn,
  spelling,
  statedRules,
  statedStart,
  TAG_NAME,
  type Tags,
} from "./syntax.js";

const WIDTH = 79;

/** It leaves the board at its start. */
export function recordText(board: Board, notes: Partial<Notes>): string {
  const tags = completeTags(board, notes.tags ?? {});
  const header = [...tags].map(([name, value]) => `[${name} "${escapeTag(value)}"]\n`).join("");
  const game = { ...notes, ply: 0, moves: board.history, result: tags.get("Result") };
  while (board.ply > 0) board.pop();
  const words: string[] = [];
  addLine(words, board, game, 0);
  return `${header}\n${wrapped(words)}\n`;
}

/** The game's tags, with those that its board needs. */
function completeTags(board: Board, given: Record<string, string>): Tags {
  const tags: Tags = new Map();
  for (const [name, value] of Object.entries(given)) {
    tags.set(spelling(checked(name, TAG_NAME, "a tag's name"), tags), value);
  }
  if (!tags.has("Rules") && board.rules !== "classic") tags.set("Rules", board.rules);
  if (statedRules(tags, "classic") !== board.rules) {
    throw new Error(`the Rules tag differs from the board's rules, ${board.rules}`);
  }
  const stated = statedStart(tags, board.rules);
  if (stated && stated !== board.start) {
    throw new Error("the Position tag differs from where the board's moves start");
  }
  if (!stated && unusualStart(board)) tags.set("Position", board.start);
  return tags.set("Result", resultOn(board, tags.get("Result")));
}

/** Plays the line from its branch, and takes it back. */
function addLine(words: string[], board: Board, line: Variation, depth: number): void {
  requireDepth(depth);
  const variations = new Map<number, Variation[]>();
  for (const each of line.variations ?? []) {
    if (!variations.get(each.ply)?.push(each)) variations.set(each.ply, [each]);
  }
  const addComments = (ply: number, from: number, to?: number) => {
    for (const text of line.comments?.[ply]?.slice(from, to) ?? []) {
      words.push(`{${escapeComment(text)}}`);
    }
  };

  words.push(...suffixOf(line, line.ply).split(" ").filter(Boolean));
  addComments(line.ply, 0);
  for (const move of line.moves) {
    const ply = board.ply + 1;
    const isNumbered = board.turn === "x" || board.ply === line.ply;
    words.push(`${isNumbered ? `${nextNumber(board)} ` : ""}${move}${suffixOf(line, ply)}`);
    let written = 0;
    for (const variation of variations.get(ply - 1) ?? []) {
      const above = Math.max(written, variation.comments_above ?? Infinity);
      addComments(ply, written, above);
      written = above;
      const first = words.length;
      addLine(words, board, variation, depth + 1);
      words[first] = `(${words[first]}`;
      words[words.length - 1] += ")";
    }
    variations.delete(ply - 1);
    addComments(ply, written);
    board.push(move);
  }
  if (variations.size > 0) throw new Error("a variation must replace a move of its line");
  if (line.result) words.push(resultOn(board, line.result));
  for (const _ of line.moves) board.pop();
}

/** A move's mark and annotations, in PGN's order: `5-3+!? $14`. */
function suffixOf({ marks, annotations }: Variation, ply: number): string {
  const mark = marks?.[ply] ? checked(marks[ply], MARK, "a mark") : "";
  const texts = annotations?.[ply]?.map((text) => checked(text, ANNOTATION, "an annotation")) ?? [];
  const check = ["+", "#"].includes(texts[0]) ? texts.shift() : "";
  // After a space, a `#` would start a comment.
  return `${check}${mark}${texts.map((text) => (text === "#" ? text : ` ${text}`)).join("")}`;
}

function checked(text: string, form: RegExp, what: string): string {
  if (form.exec(text)?.[0] === text) return text;
  throw new Error(`'${text.slice(0, 40)}' cannot be written as ${what}`);
}

/** It breaks lines only between words, and so never inside a comment. */
function wrapped(words: string[]): string {
  let width = -1;
  const spaced = words.map((word, index) => {
    const { length } = [...word];
    const fits = index === 0 || width + 1 + length <= WIDTH;
    width = fits ? width + 1 + length : length;
    return `${fits ? " " : "\n"}${word}`;
  });
  return spaced.join("").slice(1);
}
