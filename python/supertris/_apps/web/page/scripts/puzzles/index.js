// The ways into a puzzle: the list, a link, a review, and the puzzle before it.

import { focusBoard } from "../board/keyboard.js";
import { byId } from "../dom.js";
import { notify, report } from "../notice.js";
import { Attempt } from "./attempt.js";
import { solutionOf } from "./judging.js";
import { LINK_FIELD, readPuzzleLink } from "./link.js";
import { PuzzleList } from "./list.js";
import { offerMissedWins } from "./missed-wins.js";
import { keyOf, noteOpened } from "./progress.js";
import { findPuzzle, gradeOf, lengthOf, nextPuzzle, puzzleSets } from "./sets.js";

/** @param {Session} session */
export function offerPuzzles(session) {
  const list = new PuzzleList((puzzle) => open(puzzle).catch(report));
  const showList = () => list.show().catch(report);
  let opening = new AbortController();

  /** Working out a solution takes time, in which another puzzle may be asked for. */
  function supersede() {
    opening.abort();
    opening = new AbortController();
    return opening.signal;
  }

  /** @param {Pick<Puzzle, "rules" | "position">} wanted */
  async function begin({ rules, position }, signal = supersede()) {
    const { game, activity } = session;
    const found = findPuzzle(await puzzleSets(), keyOf({ rules, position }));
    if (!found?.puzzle.solution) notify("Working out the solution…");
    const solution =
      found?.puzzle.solution ?? (await solutionOf({ rules, position, moves: [] }, signal));
    signal.throwIfAborted();
    if (session.game !== game || session.activity !== activity) return; // The user has moved on.
    const puzzle = { rules, position, length: lengthOf(solution.length), solution };
    const grade = found ? gradeOf(found.set, found.puzzle.length) : [];
    const name = found
      ? `${found.set.name}, ${grade.indexOf(found.puzzle) + 1} of ${grade.length}`
      : "From a link";
    const goOn = () => {
      const next = found && nextPuzzle(found.set, found.puzzle);
      return next ? open(next).catch(report) : showList();
    };
    noteOpened(puzzle);
    notify("");
    await new Attempt(session, puzzle, name, { goOn, showList }).start();
  }

  /** @param {Puzzle} puzzle */
  const open = (puzzle) => begin(puzzle).then(focusBoard);

  byId("puzzles-button").addEventListener("click", showList);
  offerMissedWins(session, open);
  session.claimLinks(LINK_FIELD, async (fields) => {
    const signal = supersede();
    await begin(await readPuzzleLink(fields, signal), signal);
  });
}
