// The "Save and share" dialog: a link, a position, a record and a picture.

import { post } from "./api.js";
import { showsCounts } from "./counts.js";
import { byId, dialogById, html, setText } from "./dom.js";
import { madeWhole, nameOf, nameTag, SIDES } from "./game.js";
import { linkOf } from "./link.js";
import { messageOf, report } from "./notice.js";

const DOWNLOAD_MS = 60_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return `Saved as ${name}.`;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    return "The browser refused to copy it. It is selected, so copy it yourself.";
  }
}

/**
 * The whole game, with the players' names and the mistakes that a review found.
 * @param {Game} game
 * @param {MoveReview[]} reviews
 * @returns {NotedGame}
 */
function recordOf(game, reviews) {
  const { rules, position, moves, annotations, variations } = game;
  const [tags, comments, marks] = [{ ...game.tags }, { ...game.comments }, { ...game.marks }];
  for (const side of SIDES) {
    tags[nameTag(game, side)] = nameOf(game, side);
  }
  reviews.forEach(({ mark, comment }, index) => {
    if (!mark || index + 1 in marks) return;
    marks[index + 1] = mark;
    comments[index + 1] = [...(comments[index + 1] ?? []), comment];
  });
  return { rules, position, moves, tags, comments, marks, annotations, variations };
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./review.js").Review} review
 */
export function offerSaving(session, review) {
  const dialog = dialogById("save-dialog");
  const link = byId("link", HTMLInputElement);
  const position = byId("position", HTMLInputElement);
  const dialect = byId("dialect", HTMLSelectElement);

  /** @type {(id: string, event: string, action: () => Promise<string>) => void} */
  const on = (id, event, action) =>
    byId(id).addEventListener(event, async () => {
      setText(byId("save-result"), await action().catch(messageOf));
    });

  async function fill() {
    const { game, request } = session.moment;
    link.value = new URL(linkOf(game), location.href).href;
    position.value = "";
    position.value =
      dialect.value === "position"
        ? (request.position ?? "")
        : (await post("write", { ...request, format: dialect.value })).text;
    return "";
  }

  on("save-button", "click", () => {
    dialog.showModal();
    return fill();
  });
  session.onChange(() => dialog.open && fill().catch(report)); // Engines may be playing on.
  on("dialect", "change", fill);
  on("copy-link", "click", () => copy(link));
  on("copy-position", "click", async () => (position.value ? copy(position) : fill()));
  on("save-record", "click", async () => {
    const record = recordOf(madeWhole(session.moment.game), review.moves);
    const { text } = await post("write", { ...record, format: "record" });
    return download("supertris.pgn", "application/x-chess-pgn", text);
  });
  on("save-picture", "click", async () => {
    const { ply } = session.moment.game;
    const withLastMove = session.stretch(ply - 1, ply);
    const { text } = await post("write", { ...withLastMove, format: "svg", counts: showsCounts() });
    return download("supertris.svg", "image/svg+xml", text);
  });
}
