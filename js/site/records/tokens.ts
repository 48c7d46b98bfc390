// Cuts a text into games, and those into tokens.
//
// It takes only the part of the grammar that supertris writes, where no word can mean two things.
// Anything else refuses the whole text, since it could change where the games start and end.

import { ONLY_OURS } from "../games.js";
import { ANNOTATION, MARK, RESULT, TAG_NAME } from "./syntax.js";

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

export interface Token {
  kind: keyof typeof FORMS;
  text: string;
  line: number;
}

const lineEnds = (text: string) => text.split("\n").length - 1;

export function gamesIn(text: string): Token[][] {
  const games: Token[][] = [];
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
    if (hasEnded) games.push([]);
    games[games.length - 1].push({ kind, text: word, line });
    hasEnded = kind === "result" && depth === 0;
    line += lineEnds(word);
  }
  if (depth > 0) throw new Error(`line ${line}: a variation has no closing )`);
  return games;
}
