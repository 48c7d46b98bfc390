// The "Open" dialog: a pasted text, a file, or a recent game.

import { read } from "./api.js";
import { byId, dialogById, html, setText } from "./dom.js";
import { nameOf, newGame, PERSON } from "./game.js";
import { readLink } from "./link.js";
import { messageOf } from "./notice.js";
import { recentGames } from "./storage.js";
import { counted } from "./words.js";

const ERRORS_SHOWN = 3;
const LINK = /^(?:https?:\/\/\S*?)?(#v=\S*)$/;

/** @param {Game} game */
function describe(game) {
  const players = `${nameOf(game, "x")} against ${nameOf(game, "o")}`;
  return `${game.rules}, ${counted(game.moves.length, "move")}: ${players}`;
}

/** @param {import("./session.js").Session} session */
export function offerOpening(session) {
  const dialog = dialogById("open-dialog");
  const pasted = byId("pasted", HTMLTextAreaElement);
  const rules = byId("pasted-rules", HTMLInputElement);
  const file = byId("file", HTMLInputElement);
  const problem = byId("open-problem");
  const complain = (/** @type {unknown} */ error) => setText(problem, messageOf(error));

  /** @param {Game} game */
  async function open(game) {
    await session.open(game);
    dialog.close();
  }

  /**
   * @param {string} title
   * @param {{game: Game, label: string}[]} choices
   */
  function offer(title, choices) {
    setText(byId("choices-title"), title);
    byId("choices-title").hidden = choices.length === 0;
    byId("choices").replaceChildren(
      ...choices.map(({ game, label }) => {
        const click = () => open(game).catch(complain);
        return html(
          "li",
          {},
          html("button", { type: "button", click }, `${label} ${describe(game)}`),
        );
      }),
    );
  }

  /** @param {Blob | string} data */
  async function load(data) {
    setText(problem, "");
    const link = typeof data === "string" && data.trim().match(LINK);
    if (link) return open(readLink(link[1]));
    const { games: found, errors } = await read(data, rules.value);
    // With two people the engine waits until it is given a side.
    const games = found.map((game) => newGame({ ...game, levels: { x: PERSON, o: PERSON } }));
    if (games.length === 1 && errors.length === 0) return open(games[0]);
    if (errors.length > 0) {
      const heading = `${counted(errors.length, "game")} could not be read:`;
      setText(problem, [heading, ...errors.slice(0, ERRORS_SHOWN)].join("\n"));
    }
    offer(
      "Choose a game",
      games.map((game, index) => ({ game, label: `${index + 1}.` })),
    );
  }

  byId("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    load(pasted.value).catch(complain);
  });
  file.addEventListener("change", () => {
    if (file.files?.[0]) load(file.files[0]).catch(complain);
    file.value = ""; // So that the same file can be chosen again.
  });
  byId("open-button").addEventListener("click", () => {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const recent = recentGames().map(({ game, time }) => ({
      game,
      label: `${format.format(time)} ·`,
    }));
    offer("Recent games", recent);
    setText(problem, "");
    rules.value = byId("rules").textContent || "classic";
    dialog.showModal();
    pasted.select();
  });
}
