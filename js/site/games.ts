// From a request to its board, and the words of refusals.

import { Board, type Path } from "supertris";

export type Asked = Partial<GameRequest> & { first?: Side | null };

/** Ends a refusal of what the Python package may be able to read. */
export const ONLY_OURS =
  "This site reads only what supertris itself writes; supertris serve reads much more.";

export const textOf = (path: Path): string => path.map((step) => step + 1).join("-");
export const pathOf = (text: string): number[] =>
  text ? text.split("-").map((step) => +step - 1) : [];

export function boardOf({ rules, position, first, moves = [] }: Asked): Board {
  const board = new Board({ rules, position: position ?? undefined, first: first ?? undefined });
  moves.forEach((move, index) => {
    at(moves.length === 1 ? "" : `move ${index + 1}: `, () => board.push(move));
  });
  return board;
}

/** Where the board's moves start; `null` if that is the empty board with X to move. */
export function unusualStart({ start }: Board): string | null {
  return start === new Board().position() ? null : start;
}

/** Starts the message of any error with `place`. */
export function at<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}${(error as Error).message}`);
  }
}

/** As in "a file may have at most 1,000 games". */
export function requireAtMost(count: number, most: number, whole: string, parts: string): void {
  if (count > most)
    throw new Error(`${whole} may have at most ${most.toLocaleString("en")} ${parts}`);
}

/** For reading a text that may fail only because another program wrote it. */
export function ifOurs<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new Error(`${(error as Error).message.replace(/\.$/, "")}. ${ONLY_OURS}`);
  }
}
