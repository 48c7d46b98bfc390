// The games that "Open" offers, each as a row that says who played it and how it stands.

import { post } from "../api.js";
import { html, setText } from "../dom.js";
import { nameOf } from "../game/players.js";
import { counted, winnerOf, winnerText } from "../words.js";

/**
 * @param {Game} game
 * @param {boolean} isFromRecord Then it has a result if it has ended.
 */
async function standingOf(game, isFromRecord) {
  const { end } = game;
  const result = game.resultAt(end);
  if (result) return winnerText(winnerOf(result));
  const outcome = isFromRecord ? null : (await post("state", game.requestFor(end))).outcome;
  return outcome ? winnerText(outcome.winner) : "Unfinished";
}

/**
 * @param {Game} game
 * @param {string} label Its number or its date.
 * @param {() => unknown} open
 * @param {(isKept: boolean) => void} [setKept] For a recent game.
 */
export function gameRow(game, label, open, setKept) {
  const { end, rules, root } = game;
  const sideLines = root.onward().flatMap(({ alternatives }) => alternatives).length;
  const facts = [label, rules, counted(end === root ? 0 : game.turnAt(end.ply).number, "move")];
  if (sideLines > 0) facts.push(counted(sideLines, "side line"));
  const standing = html("strong");
  standingOf(game, !setKept).then(
    (text) => setText(standing, text),
    () => {}, // Opening the game says what is wrong.
  );
  const button = html(
    "button",
    { type: "button", class: "choice", click: open },
    html("span", {}, `${nameOf(game, "x")} against ${nameOf(game, "o")} `),
    standing,
    html("small", { class: "quiet" }, ` ${facts.join(" · ")}`),
  );
  const row = html("li", {}, button);
  if (!setKept) return row;

  // The row stays, so that nothing moves under the pointer and a slip can be undone.
  const forget = html("button", { type: "button", class: "quiet" }, "Forget");
  forget.addEventListener("click", () => {
    const isKept = !row.classList.toggle("forgotten");
    setKept(isKept);
    setText(forget, isKept ? "Forget" : "Keep");
  });
  row.append(forget);
  return row;
}
