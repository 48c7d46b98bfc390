// The "Open" dialog: a pasted text, a file, or a recent game.

import { read } from "./api.js";
import { byId, dialogById, html, setText } from "./dom.js";
import { nameOf, newGame, PERSON } from "./game.js";
import { readLink } from "./link.js";
import { isAbort, messageOf } from "./notice.js";
import { recentGames } from "./storage.js";
import { counted } from "./words.js";

const ERRORS_SHOWN = 3;
// Perhaps in quotes or brackets. The server reads links too, but without their levels and ply.
const LINK = /^[^\s#]*(#v=\S*?)["'`”’>),]*$/;

/** @param {Game} game */
function describe(game) {
  const players = `${nameOf(game, "x")} against ${nameOf(game, "o")}`;
  return `${game.rules}, ${counted(game.moves.length, "move")}: ${players}`;
}

/** @param {HTMLSelectElement} choice */
function forget(choice) {
  choice.value = "";
  byId(`${choice.id}-field`).hidden = true;
}

/** @param {import("./session.js").Session} session */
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
    reading.abort();
    reading = new AbortController();
    // One file's encoding says nothing about the next, nor about a pasted text.
    if (data !== source) forget(encoding);
    source = data;
    setText(problem, "");
    const link = typeof data === "string" && data.trim().match(LINK);
    if (link) return open(readLink(link[1]));
    const options = { rules: rules.value, notation: notation.value, encoding: encoding.value };
    const { games: found, errors, warnings = [] } = await read(data, options, reading.signal);
    // With two people the engine waits until it is given a side.
    const games = found.map((game) => newGame({ ...game, levels: { x: PERSON, o: PERSON } }));
    // An encoding is a guess until the names have been seen.
    const isSure = errors.length + warnings.length === 0 && !encoding.value;
    if (games.length === 1 && isSure) return open(games[0]);
    const lines = warnings.map((warning) => `Warning: ${warning}`);
    if (errors.length > 0) lines.push(`${counted(errors.length, "game")} could not be read:`);
    say([...lines, ...errors.slice(0, ERRORS_SHOWN)].join("\n"), [...lines, ...errors].join());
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
  for (const choice of [notation, encoding]) {
    choice.addEventListener("change", () => {
      offer("", []); // Those games were read in another way.
      load(source).catch(complain);
    });
  }
  dialog.addEventListener("close", () => reading.abort());
  byId("open-button").addEventListener("click", () => {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const recent = recentGames().map(({ game, time }) => ({
      game,
      label: `${format.format(time)} ·`,
    }));
    offer("Recent games", recent);
    setText(problem, "");
    forget(notation);
    forget(encoding);
    rules.value = byId("rules").textContent || "classic";
    dialog.showModal();
    pasted.select();
  });
}
