// The "Open" dialog: a pasted text, a file, or a recent game.

import { lacks, read } from "../api.js";
import { byId, dialogById, setText } from "../dom.js";
import { Game } from "../game/game.js";
import { TWO_PEOPLE } from "../game/players.js";
import { recentGames } from "../game/storage.js";
import { isAbort, messageOf } from "../notice.js";
import { counted } from "../words.js";
import { gameRow } from "./game-rows.js";

const ERRORS_SHOWN = 3;
// Perhaps in quotes or brackets. The back end reads links too, but without their levels and ply.
const LINK = /^[^\s#]*(#[a-z]+=\S*?)["'`”’>),]*$/;

/** @param {HTMLSelectElement} choice */
function forget(choice) {
  choice.value = "";
  byId(`${choice.id}-field`).hidden = true;
}

/** @param {Session} session */
export function offerOpening(session) {
  const dialog = dialogById("open-dialog");
  const pasted = byId("pasted", HTMLTextAreaElement);
  const rules = byId("pasted-rules", HTMLInputElement);
  const file = byId("file", HTMLInputElement);
  const problem = byId("open-problem");
  const notation = byId("notation", HTMLSelectElement);
  const encoding = byId("encoding", HTMLSelectElement);
  /** @type {Blob | string} What was last read, to read again in another way. */
  let source = "";
  let reading = new AbortController();

  /**
   * Shows the reader's words, and each choice that they ask for.
   * @param {string} text
   * @param {string} allWords With those that are too many to show.
   */
  function say(text, allWords = text) {
    setText(problem, text);
    for (const { id } of [notation, encoding]) {
      if (allWords.includes(`give the ${id}`)) byId(`${id}-field`).hidden = false;
    }
  }

  /** @param {unknown} error */
  function complain(error) {
    if (!isAbort(error)) say(messageOf(error));
  }

  /** @param {Game} game */
  const open = (game) => session.open(game).then(() => dialog.close(), complain);

  /**
   * @param {string} title
   * @param {HTMLElement[]} rows
   */
  function offer(title, rows) {
    setText(byId("choices-title"), title);
    byId("choices-title").hidden = rows.length === 0;
    byId("choices").replaceChildren(...rows);
  }

  /** @param {Blob | string} data */
  async function load(data) {
    reading.abort();
    reading = new AbortController();
    // One file's encoding says nothing about the next, nor about a pasted text.
    if (data !== source) forget(encoding);
    source = data;
    setText(problem, "");
    const link = typeof data === "string" && data.trim().match(LINK);
    if (link && session.knowsLink(link[1]))
      return session.openLink(link[1]).then(() => dialog.close());
    const options = { rules: rules.value, notation: notation.value, encoding: encoding.value };
    const { games: found, errors, warnings = [] } = await read(data, options, reading.signal);
    // With two people the engine waits until it is given a side.
    const games = found.map((game) => new Game({ ...game, levels: TWO_PEOPLE }));
    // An encoding is a guess until the names have been seen.
    const isSure = errors.length + warnings.length === 0 && !encoding.value;
    if (games.length === 1 && isSure) return open(games[0]);
    const lines = warnings.map((warning) => `Warning: ${warning}`);
    if (errors.length > 0) lines.push(`${counted(errors.length, "game")} could not be read:`);
    say([...lines, ...errors.slice(0, ERRORS_SHOWN)].join("\n"), [...lines, ...errors].join());
    offer(
      "Choose a game",
      games.map((game, index) => gameRow(game, `Game ${index + 1}`, () => open(game))),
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
  for (const choice of [notation, encoding]) {
    choice.addEventListener("change", () => {
      offer("", []); // Those games were read in another way.
      load(source).catch(complain);
    });
  }
  setText(byId("open-note"), lacks.dialects ?? "Positions may be in other programs' dialects too.");
  dialog.addEventListener("close", () => reading.abort());
  byId("open-button").addEventListener("click", () => {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const recent = recentGames().map(({ game, time, setKept }) =>
      gameRow(game, format.format(time), () => open(game), setKept),
    );
    offer("Recent games", recent);
    setText(problem, "");
    forget(notation);
    forget(encoding);
    // A position does not say its rules, and the game on the board has no bearing on them.
    rules.value = "classic";
    dialog.showModal();
    pasted.select();
  });
}
