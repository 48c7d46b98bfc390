// The "Save and share" dialog: a link, a position, a record and a picture.

import { lacks, post } from "../api.js";
import { showsCounts } from "../board/counts.js";
import { byId, copy, dialogById, html, setText } from "../dom.js";
import { linkOf } from "../game/link.js";
import { nameOf, nameTag } from "../game/players.js";
import { messageOf, report } from "../notice.js";
import { SIDES } from "../words.js";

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

/**
 * The whole game, with the players' names.
 * @param {Game} game
 * @param {Record<string, string>} [moreTags]
 */
function recordOf(game, moreTags) {
  const record = game.toRecord();
  for (const side of SIDES) record.tags[nameTag(game, side)] = nameOf(game, side);
  return { ...record, tags: { ...record.tags, ...moreTags } };
}

/**
 * @param {Session} session
 * @param {import("../study/review.js").Review} review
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
    link.value = new URL(session.activity?.sharedLink ?? linkOf(game), location.href).href;
    position.value = "";
    position.value =
      dialect.value === "position"
        ? (request.position ?? "")
        : (await post("write", { ...request, format: dialect.value })).text;
    return "";
  }

  dialect.hidden = Boolean(lacks.dialects);
  byId("save-picture").hidden = Boolean(lacks.pictures);
  setText(byId("save-note"), lacks.pictures ?? "");
  on("save-button", "click", () => {
    dialog.showModal();
    return fill();
  });
  session.onChange(() => dialog.open && fill().catch(report)); // Engines may be playing on.
  on("dialect", "change", fill);
  on("copy-link", "click", async () => copy(link));
  on("copy-position", "click", async () => (position.value ? copy(position) : fill()));
  on("save-record", "click", async () => {
    const [{ game }, tags] = [session.moment, session.activity?.tags];
    if (review.isRunning) setText(byId("save-result"), "Waiting for the review to finish…");
    await review.finished;
    const { text } = await post("write", { ...recordOf(game, tags), format: "record" });
    return download("supertris.pgn", "application/x-chess-pgn", text);
  });
  on("save-picture", "click", async () => {
    const { game, node } = session.moment;
    const withLastMove = game.requestFor(node);
    const { text } = await post("write", { ...withLastMove, format: "svg", counts: showsCounts() });
    return download("supertris.svg", "image/svg+xml", text);
  });
}
