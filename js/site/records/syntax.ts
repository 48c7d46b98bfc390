// What the reader and the writer of records share. docs/reference/record-format.md has the format.

import { KNOWN_NAMES, MAX_VARIATION_DEPTH } from "built/facts.json";
import { Board } from "supertris";
import { at, ifOurs, ONLY_OURS } from "../games.js";

export const TAG_NAME = /[\p{L}_][\p{L}\p{N}_.+-]{0,254}/u;
export const RESULT = /1-0|0-1|1\/2-1\/2|½-½|\*/u;
export const MARK = /[!?]{1,3}/u;
export const ANNOTATION = /\$\d{1,3}|\+\/?-|-\/?\+|\+\/?=|=\/?\+|\+\+|[+=±∓⩲⩱∞□⨀⟳→↑⇆∆#]/u;

export const UNFINISHED = "*";
const RESULT_BY_WINNER = { x: "1-0", o: "0-1", draw: "½-½" };

export type Tags = Map<string, string>;

/** A tag's name has one spelling, in whatever case it is given. */
export function spelling(name: string, tags: Tags): string {
  const isSame = (other: string) => other.toLowerCase() === name.toLowerCase();
  return [...KNOWN_NAMES, ...tags.keys()].find(isSame) ?? name;
}

/** The number of the board's next move, as in `3.` for X and `3...` for O. */
export function nextNumber({ ply, turn }: Board): string {
  return turn === "x" ? `${Math.ceil(ply / 2) + 1}.` : `${Math.floor(ply / 2) + 1}...`;
}

export function requireDepth(depth: number): void {
  if (depth > MAX_VARIATION_DEPTH) {
    throw new Error(`variations may be nested at most ${MAX_VARIATION_DEPTH} deep`);
  }
}

/** The rules that the tags state, or else those given. */
export function statedRules(tags: Tags, rules: string): string {
  return at(
    "the Rules tag: ",
    () => new Board({ rules: tags.get("Rules")?.trim() || rules }).rules,
  );
}

/** The position that the tags start from, if they state one. */
export function statedStart(tags: Tags, rules: string): string | undefined {
  const isStated = (text = "") => !["", "startpos"].includes(text.trim().toLowerCase());
  if (isStated(tags.get("FEN"))) throw new Error(`it has a FEN tag. ${ONLY_OURS}`);
  const position = tags.get("Position");
  if (!isStated(position)) return undefined;
  return at("the Position tag: ", () => ifOurs(() => new Board({ position, rules }).position()));
}

export const isSameResult = (one: string, other: string): boolean =>
  one.replaceAll("1/2", "½") === other.replaceAll("1/2", "½");

/** The stated result, or else the board's own. An unfinished board may have any. */
export function resultOn(board: Board, stated?: string): string {
  if (stated !== undefined && RESULT.exec(stated)?.[0] !== stated) {
    throw new Error(`a result is 1-0, 0-1, 1/2-1/2, ½-½ or *, not '${stated.slice(0, 40)}'`);
  }
  const outcome = board.outcome();
  if (!outcome) return stated ?? UNFINISHED;
  const own = RESULT_BY_WINNER[outcome.winner ?? "draw"];
  if (stated && stated !== UNFINISHED && !isSameResult(stated, own)) {
    throw new Error(
      `the result is ${stated}, but under ${board.rules} rules the moves end in ${own}`,
    );
  }
  return stated ?? own;
}

// A tag and a comment hold any text, with `\u` and four hex digits for what a file would not keep.

const FRAGILE = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029\ufeff]/u.source;
const UNSAFE_IN_TAG = new RegExp(`\\n|${FRAGILE}`, "gu");
const UNSAFE_IN_COMMENT = new RegExp(`[{}]|${FRAGILE}|\\\\(?=u\\p{AHex}{4})|^\\s|\\s$`, "gu");

const encoded = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const decoded = (_: string, code: string) =>
  code.length === 1 ? code : String.fromCharCode(Number.parseInt(code.slice(1), 16));

export const escapeTag = (value: string): string =>
  value.replace(/["\\]/g, "\\$&").replace(UNSAFE_IN_TAG, encoded);
export const unescapeTag = (text: string): string =>
  text.replace(/\\(u\p{AHex}{4}|["\\“”])/gu, decoded);
export const escapeComment = (text: string): string => text.replace(UNSAFE_IN_COMMENT, encoded);
export const unescapeComment = (text: string): string =>
  text.trim().replace(/\\(u\p{AHex}{4})/gu, decoded);
