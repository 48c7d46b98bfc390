// The games in a file or a pasted text: records, or else JSON, links and positions, one a line.

import { BODY_BYTES, GAMES_IN_A_FILE, MOVES } from "built/facts.json";
import type { Read } from "page/api.js";
import { readLink } from "page/game/link.js";
import { Board } from "supertris";
import { at, boardOf, ifOurs, ONLY_OURS, requireAtMost, unusualStart } from "../games.js";
import { readRecord } from "../records/reader.js";
import { gamesIn } from "../records/tokens.js";

const GZIP = "31,139";
const STARTS_A_RECORD = /^\s*(?:\[|\d+\.|[1-9]-[1-9])/;
const LINK = /^[^\s#{]*(#v=\S*)$/;
// Records escape these, and the two languages differ on which are spaces or end a line.
const CONTROL = /(?![\t\n])[\p{Cc}\u2028\u2029\ufeff]/u;

export async function read(request: ReadOptions & { data: Blob }): Promise<Read> {
  const rules = new Board({ rules: request.rules }).rules;
  if (request.notation || request.encoding) throw new Error(ONLY_OURS);
  const text = textOf(await unpacked(request.data));
  const found = STARTS_A_RECORD.test(text) ? records(text, rules) : listed(text, rules);
  if (found.games.length === 0) {
    throw new Error(found.errors[0] ?? "there is no position or game in it");
  }
  return found;
}

async function unpacked(data: Blob): Promise<ArrayBuffer> {
  const isPacked = new Uint8Array(await data.slice(0, 2).arrayBuffer()).join() === GZIP;
  const stream = data.stream();
  const reader = (
    isPacked ? stream.pipeThrough(new DecompressionStream("gzip")) : stream
  ).getReader();
  const pieces = [];
  for (let size = 0; ; ) {
    const { value } = await reader.read().catch(() => {
      throw new Error("this file is damaged, and cannot be read");
    });
    if (!value) return new Blob(pieces).arrayBuffer();
    pieces.push(value);
    size += value.length;
    requireAtMost(size, BODY_BYTES, "a file", "bytes");
  }
}

function textOf(bytes: ArrayBuffer): string {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`this text is not UTF-8. ${ONLY_OURS}`);
  }
  if (CONTROL.test(text)) throw new Error(`this text holds a control character. ${ONLY_OURS}`);
  return text;
}

function records(text: string, rules: string): Read {
  const found: Read = { games: [], errors: [] };
  for (const [index, tokens] of gamesIn(text).entries()) {
    try {
      const { board, notes } = readRecord(tokens, rules);
      found.games.push({ ...gameOf(board), ...notes });
    } catch (error) {
      found.errors.push(`game ${index + 1}, ${(error as Error).message}`);
    }
  }
  return found;
}

/** One bad line refuses them all, since it could change what Python makes of the others. */
function listed(text: string, rules: string): Read {
  const isOneJson = /^\s*\{/.test(text) && !/\}\s*\{/.test(text);
  const lines = (isOneJson ? [text] : text.split("\n")).map((line) => line.trim());
  requireAtMost(lines.filter(Boolean).length, GAMES_IN_A_FILE, "a file", "games");
  const games = lines.flatMap((line, index) =>
    line ? [gameOf(at(`line ${index + 1}: `, () => listedBoard(line, rules)))] : [],
  );
  return { games, errors: [] };
}

function listedBoard(line: string, rules: string): Board {
  const link = LINK.exec(line);
  if (link) return boardOf(readLink(link[1]));
  return ifOurs(() =>
    line[0] === "{" ? Board.fromJSON(line) : new Board({ position: line, rules }),
  );
}

function gameOf(board: Board) {
  requireAtMost(board.ply, MOVES, "a game", "moves");
  const start = { rules: board.rules, position: unusualStart(board), first: null };
  return { ...start, moves: board.history, tags: {}, comments: {}, marks: {} };
}
