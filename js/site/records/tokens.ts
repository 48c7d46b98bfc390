// Cuts a text into games, and those into tokens.
//
// It takes only the part of the grammar that supertris writes, where no word can mean two things.
// Anything else refuses the whole text, since it could change where the games start and end.

import {
  GAMES_IN_A_FILE,
  MAX_COMMENT_TEXT,
  MAX_COMMENTS,
  MAX_TAGS,
  MAX_VARIATIONS,
} from "built/facts.json";
import { ONLY_OURS, requireAtMost } from "../games.js";
import { ANNOTATION, MARK, RESULT, requireDepth, TAG_NAME } from "./syntax.js";

const WORD_ENDS = "(?=[\\s(){!?#]|$)";
const MOVE = "[1-9](?:-[1-9])+";
const FORMS = {
  tag: `\\[${TAG_NAME.source} "[^"\\\\\\n]*(?:\\\\.[^"\\\\\\n]*)*"\\]`,
  result: `(?:${RESULT.source})(?=[\\s)]|$)`,
  number: `\\d+\\.(?:\\.\\.)?(?=\\s*${MOVE})`,
  move: `${MOVE}(?:${WORD_ENDS}|(?=\\+))`,
  // After a space, a `#` starts a comment.
  note: `(?:${MARK.source}(?![!?])|(?:(?!#)|(?<=\\S))(?:${ANNOTATION.source}))${WORD_ENDS}`,
  comment: "\\{[^{}]*\\}",
  open: "\\(",
  close: "\\)",
};
const KINDS = Object.keys(FORMS) as Token["kind"][];
const TOKEN = `(\\s*)(?:${KINDS.map((kind) => `(${FORMS[kind]})`).join("|")}|\\S+|$)`;

const MOST_IN_A_GAME: Partial<Record<Token["kind"], [number, string]>> = {
  tag: [MAX_TAGS, "tags"],
  note: [MAX_COMMENTS, "marks and annotations"],
  comment: [MAX_COMMENTS, "comments"],
  open: [MAX_VARIATIONS, "variations"],
};

export interface Token {
  kind: keyof typeof FORMS;
  text: string;
  line: number;
}

const lineEnds = (text: string) => text.split("\n").length - 1;

export function gamesIn(text: string): Token[][] {
  const games: Token[][] = [];
  const counts = new Map<string, number>();
  let [line, depth, hasEnded] = [1, 0, true];
  for (const [whole, gap, ...forms] of text.matchAll(new RegExp(TOKEN, "guy"))) {
    const word = whole.slice(gap.length);
    if (!word) break;
    line += lineEnds(gap);
    const kind = KINDS[forms.findIndex(Boolean)];
    const last = games.at(-1)?.at(-1);
    const mayStart = !last || kind === "tag" || (/^1\.+$/.test(word) && gap.includes("\n"));
    const isInPlace = hasEnded ? mayStart : kind !== "tag" || last?.kind === "tag";
    depth += Number(kind === "open") - Number(kind === "close");
    if (!kind || !isInPlace || depth < 0) {
      throw new Error(`line ${line}: '${word.slice(0, 40)}' is unexpected here. ${ONLY_OURS}`);
    }
    if (hasEnded) {
      requireAtMost(games.push([]), GAMES_IN_A_FILE, "a file", "games");
      counts.clear();
    }
    const [count, limit] = [(counts.get(kind) ?? 0) + 1, MOST_IN_A_GAME[kind]];
    counts.set(kind, count);
    if (limit) requireAtMost(count, limit[0], "a game", limit[1]);
    requireAtMost(word.length, MAX_COMMENT_TEXT, "a tag or a comment", "characters");
    requireDepth(depth);
    games[games.length - 1].push({ kind, text: word, line });
    hasEnded = kind === "result" && depth === 0;
    line += lineEnds(word);
  }
  if (depth > 0) throw new Error(`line ${line}: a variation has no closing )`);
  return games;
}
