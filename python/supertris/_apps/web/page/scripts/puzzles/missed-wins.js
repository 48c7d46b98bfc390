// The offer, under a review, to find the wins that a person missed in the game.

import { post } from "../api.js";
import { byId, html, setText } from "../dom.js";
import { PERSON } from "../game/players.js";
import { report } from "../notice.js";
import { reviewedMoves } from "../study/verdicts.js";
import { counted } from "../words.js";
import { noteMissed } from "./progress.js";
import { GRADES, unsolved } from "./sets.js";

/** @param {Game} game */
function missedWins(game) {
  return reviewedMoves(game).flatMap((move) => {
    const length = Number(move.better?.text.match(/^win in (\d+)$/)?.[1]);
    const isPuzzle = length <= GRADES.length && game.levels[move.side] === PERSON;
    return isPuzzle ? { before: move.before, length } : [];
  });
}

/**
 * @param {Session} session
 * @param {(puzzle: Puzzle) => Promise<void>} open
 */
export function offerMissedWins(session, open) {
  const [title, detail] = [html("strong"), html("span")];
  const attributes = {
    type: "button",
    class: "invitation missed-wins",
    "data-once": "",
    hidden: true,
  };
  const offer = html(
    "button",
    { ...attributes, click: () => start().catch(report) },
    title,
    detail,
  );
  byId("review-offers").append(offer);

  function draw() {
    const count = missedWins(session.game).length;
    offer.hidden = count === 0;
    setText(title, counted(count, "missed win"));
    setText(detail, count === 1 ? "Play it as a puzzle." : "Play them as puzzles.");
  }

  async function start() {
    const puzzles = [];
    for (const { before, length } of missedWins(session.game)) {
      const { rules, position } = await post("state", before);
      puzzles.push({ rules: rules.text, position, length });
    }
    noteMissed(puzzles);
    await open(unsolved(puzzles)[0] ?? puzzles[0]);
  }

  session.onChange(draw);
  session.onNotes(draw);
}
