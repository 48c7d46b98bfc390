// What the modules of the puzzles share.

/** The rules and the position are as the back end writes them, so together they name it. */
interface Puzzle {
  rules: string;
  position: string;
  /** The number of the solver's moves. */
  length: number;
  /** Against the longest defence. Only the page's own puzzles come with one. */
  solution?: string[];
}

interface PuzzleSet {
  name: string;
  about: string;
  puzzles: Puzzle[];
}

/** `tried` is after a wrong move or any help, and `perfect` is solved without either. */
type PuzzleStanding = "tried" | "solved" | "perfect";

/** Why a move is wrong, with the reply that shows it, unless the move ends the game. */
interface Refutation {
  verdict: string;
  reason: string;
  reply?: string;
}
