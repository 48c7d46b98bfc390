import { readFileSync } from "node:fs";
import { Board } from "supertris";

// test_package.py copies the files of tests/data beside this one, with results of its own.
export function vectors(name) {
  const text = readFileSync(new URL(`${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Hides a wrong argument from the type checker. @returns {any} */
export const untyped = (value) => value;

export function played(moves, rules) {
  const board = new Board({ rules });
  for (const move of moves) board.push(move);
  return board;
}

// Under `fractal`, each round of these ties board 5 and goes one level deeper.
const TYING_ROUND = "5-4 4-5 5-2 2-5 5-6 6-5 5-7 7-5 5-9 9-9 9-5 5-3 3-5 5-8 8-5 5-1 1-5 5-5";

export function deepMoves(rounds) {
  return Array.from({ length: rounds }, (_, level) =>
    TYING_ROUND.split(" ").map((move) => "5-".repeat(level) + move),
  ).flat();
}

// X is to move, and wins at once with 3-3.
export const WIN_IN_ONE =
  "xxx....../xxx....../xx......./oo......./ooo....../ooo....../........./........./......... x 3";
