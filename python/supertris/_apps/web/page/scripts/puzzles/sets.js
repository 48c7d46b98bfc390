// The sets of puzzles: the page's own, which scripts/make_puzzles.py writes, and the user's.

import { capitalised } from "../words.js";
import { isSolved, keyOf, progress } from "./progress.js";

/** By length, from a win in one. */
export const GRADES = ["First steps", "Easy", "Medium", "Hard", "Fiendish"];

/** @type {Record<string, string>} */
const ABOUT = {
  classic: "Win three boards in a row. Each move decides where your opponent must answer.",
  sudoku: "A fifth mark in one row or column loses. Leave your opponent no safe move.",
  freedom: "Winning a board gives your opponent a free move, so choose your moment.",
  fractal: "A tied board becomes a whole new game. These wins run through nested games.",
};

/** @type {Record<string, Record<string, string>> | null} Solutions, by rules and position. */
let shipped = null;

/**
 * The winner's moves, among so many of both sides that start with the winner's.
 * @param {number} plies
 */
export const lengthOf = (plies) => Math.ceil(plies / 2);

/** @returns {Promise<PuzzleSet[]>} */
export async function puzzleSets() {
  shipped ??= await fetch(new URL("../../puzzles.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => {
      throw new Error("The puzzles could not be loaded. Try again.");
    });
  const sets = Object.entries(shipped ?? {}).map(([rules, solutions]) => {
    const [word] = rules.split("=");
    const puzzles = Object.entries(solutions).map(([position, moves]) => {
      const solution = moves.split(" ");
      return { rules, position, length: lengthOf(solution.length), solution };
    });
    return { name: capitalised(word), about: ABOUT[word], puzzles };
  });
  const about = "The wins that you missed in your own games. A game's review offers them.";
  return [...sets, { name: "Missed", about, puzzles: progress().missed }];
}

/**
 * @param {PuzzleSet[]} sets
 * @param {string} key
 */
export function findPuzzle(sets, key) {
  for (const set of sets) {
    const puzzle = set.puzzles.find((each) => keyOf(each) === key);
    if (puzzle) return { set, puzzle };
  }
  return null;
}

/**
 * @param {PuzzleSet} set
 * @param {number} length
 */
export const gradeOf = ({ puzzles }, length) => puzzles.filter((each) => each.length === length);

/** @param {Puzzle[]} puzzles */
export function unsolved(puzzles) {
  const { standings } = progress();
  return puzzles.filter((each) => !isSolved(standings[keyOf(each)]));
}

/**
 * The first unsolved puzzle after this one, going round to the set's start.
 * @param {PuzzleSet} set
 * @param {Puzzle} puzzle
 * @returns {Puzzle | undefined}
 */
export function nextPuzzle({ puzzles }, puzzle) {
  const index = puzzles.indexOf(puzzle);
  return unsolved([...puzzles.slice(index + 1), ...puzzles.slice(0, index)])[0];
}
