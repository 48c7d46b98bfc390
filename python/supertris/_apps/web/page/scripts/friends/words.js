// What the page says about a game between friends.

import { capitalised, opponentOf, SIDES, upper } from "../words.js";

/** @param {string} cause As the server words it. */
export const sentence = (cause) => `${capitalised(cause)}.`;

/** @param {FriendView} view */
export const freeSide = ({ seats }) => SIDES.find((side) => !seats[side]);

/** @param {FriendView} view */
export const turnOf = ({ moves }) => SIDES[moves.length % 2];

/**
 * @param {FriendView} view
 * @param {Side} side
 */
export function nameOf({ seats, you }, side) {
  return seats[side]?.name || (you && you !== side ? "Your friend" : upper(side));
}

/** @param {TimeControl | null} clock */
export function clockText(clock) {
  if (!clock) return "No clock";
  const { seconds, increment } = clock;
  const start = seconds < 60 ? `${seconds} s` : `${+(seconds / 60).toFixed(2)} min`;
  return increment ? `${start} + ${increment} s a move` : `${start} each`;
}

/**
 * For an ending that the board does not show.
 * @param {FriendEnding} ending
 */
function endingText({ winner, reason }) {
  if (reason === "length") return "Draw: the game reached the limit on moves";
  if (winner && reason === "time") return `${upper(winner)} wins on time`;
  if (winner && reason === "resignation") return `${upper(winner)} wins by resignation`;
}

/** @param {FriendView} view */
function resultText(view) {
  const winner = view.ending?.winner;
  if (!winner) return "It is a draw";
  if (!view.you) return `${nameOf(view, winner)} won`;
  return winner === view.you ? "You won" : "You lost";
}

/** @param {FriendView} view */
function rematchText(view) {
  const { you, rematch_offer: offer } = view;
  if (view.rematch_id) return "A rematch followed.";
  if (!offer) return you ? "Offer a rematch, or study the game." : "";
  if (offer === you) return "You have offered a rematch.";
  return `${nameOf(view, offer)} offers a rematch.`;
}

/**
 * What differs from the headline of any game, at its last move.
 * @param {FriendView} view
 * @returns {Partial<Headline>}
 */
export function headlineOf(view) {
  const { you, ending, seats, moves } = view;
  const [free, turn] = [freeSide(view), turnOf(view)];
  if (ending) {
    const advice = `${resultText(view)}. ${rematchText(view)}`;
    return { side: ending.winner, status: endingText(ending), advice };
  }
  if (free && you) {
    const advice = "The game begins when someone opens your link and joins.";
    return {
      side: you,
      status: "Waiting for your friend",
      detail: `You play ${upper(you)}`,
      advice,
    };
  }
  if (free) return { side: free, status: "A seat is free", advice: `Join to play ${upper(free)}.` };
  const detail = moves.length === 0 && you ? `You play ${upper(you)}` : undefined;
  if (seats[turn]?.is_present) return { detail };
  const clock = view.running ? ", and the clock is running" : "";
  return { detail, advice: `${nameOf(view, turn)} is not connected${clock}.` };
}

/**
 * Why the board takes no move.
 * @param {FriendView} view
 */
export function refusalOf(view) {
  if (view.ending) return "The game is over. Press Study to try other moves.";
  if (!view.you) return freeSide(view) ? "Join the game to play." : "You are watching this game.";
  if (freeSide(view)) return "Your friend has not joined yet.";
  return turnOf(view) === view.you ? "Go to the last move to play." : "It is not your turn.";
}

/**
 * The game's line in the list of a player's games.
 * @param {FriendView} view
 * @param {Side} you
 */
export function listingOf(view, you) {
  if (freeSide(view)) return `Invitation · ${view.rules}`;
  const friend = view.seats[opponentOf(you)]?.name || "a friend";
  return `${view.ending ? resultText(view) : "Under way"} · with ${friend} · ${view.rules}`;
}

/**
 * The game as a record's tags describe it.
 * @param {FriendView} view
 */
export function tagsOf({ seats, clock, ending }) {
  /** @type {Record<string, string>} */
  const tags = {};
  for (const side of SIDES) tags[upper(side)] = seats[side]?.name || "Person";
  if (clock) tags.TimeControl = `${clock.seconds}+${clock.increment}`;
  if (ending) tags.Result = ending.winner ? { x: "1-0", o: "0-1" }[ending.winner] : "½-½";
  if (ending?.reason === "resignation") tags.Termination = "resignation";
  if (ending?.reason === "time") tags.Termination = "time forfeit";
  if (ending?.reason === "length") tags.Termination = "adjudication";
  return tags;
}
