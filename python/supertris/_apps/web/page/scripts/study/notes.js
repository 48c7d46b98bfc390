// What is said about the move on the board and about the game, and the tools for side lines.

import { byId, html, onPress, setEnabled, setText } from "../dom.js";
import { shortened } from "../paths.js";
import { moveText, upper } from "../words.js";
import { isVerdict, MARK_NAMES, remarksOf, verdictOf } from "./verdicts.js";

/** @param {Moment} moment */
function verdictText({ game, node }) {
  const verdict = verdictOf(node);
  if (!verdict) return "";
  const { text, mark, better } = verdict;
  const score = `Score for ${upper(game.turnAt(node.ply).side)}: ${text}`;
  if (!mark || !better) return score;
  return `${score}; ${MARK_NAMES[mark]}, better is ${shortened(better.move)} with ${better.text}`;
}

/** @param {Session} session */
function offerComments(session) {
  const field = byId("comment", HTMLTextAreaElement);
  /** @type {MoveNode | null} It stays the same during the typing, though engines may play on. */
  let subject = null;

  function fill() {
    const { game, node } = session.moment;
    if (document.activeElement === field && subject?.history()[0] === game.root) return;
    subject = node;
    field.value = remarksOf(node).join("\n\n");
    field.placeholder = `Comment on ${node.parent ? moveText(game, node) : "the game"}`;
  }

  field.addEventListener("input", () => {
    if (!subject) return;
    const remarks = field.value.split(/\n\s*\n/).map((text) => text.trim());
    subject.comments = [...remarks.filter(Boolean), ...subject.comments.filter(isVerdict)];
    session.noteChanged();
  });
  field.addEventListener("blur", fill);
  session.onChange(fill);
}

/** @param {Session} session */
function offerLineTools(session) {
  /** @type {{game: Game, restore: () => void}[]} The side lines that were deleted. */
  let deleted = [];

  /** @type {(id: string, change: (game: Game) => void) => void} */
  const offer = (id, change) =>
    onPress(byId(id), () => {
      const { game } = session;
      change(game);
      session.noteChanged();
      session.select(game.node);
    });

  offer("promote", (game) => game.promote());
  offer("delete", (game) => {
    const { branch } = game.node;
    if (branch) deleted.push({ game, restore: game.remove(branch) });
  });
  offer("restore", () => deleted.pop()?.restore());
  session.onChange(({ node }) => {
    deleted = deleted.filter(({ game }) => game === session.game);
    for (const id of ["promote", "delete"]) setEnabled(byId(id), node.branch !== undefined);
    setEnabled(byId("restore"), deleted.length > 0);
  });
}

/** @param {Session} session */
export function showNotes(session) {
  offerComments(session);
  offerLineTools(session);

  function draw() {
    const { moment } = session;
    const tags = Object.entries(moment.game.tags);
    setText(byId("verdict"), verdictText(moment));
    byId("tags").hidden = tags.length === 0;
    byId("tag-list").replaceChildren(
      ...tags.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    );
  }

  session.onChange(draw);
  session.onNotes(draw);
}
