// Playing a friend on another device: the button, and the links that lead to such a game.

import { lacks } from "../api.js";
import { byId } from "../dom.js";
import { report } from "../notice.js";
import { askForInvitation, explainPlayByLink } from "./inviting.js";
import { visit } from "./visit.js";

/** @param {Session} session */
export function offerFriends(session) {
  /** @param {string} id */
  async function open(id) {
    if (lacks.friends) throw new Error(lacks.friends);
    if (!/^[\w-]{1,64}$/.test(id)) throw new Error("It names no game between friends.");
    await visit(session, id);
  }

  session.claimLinks("friend", (fields) => open(fields.get("friend") ?? ""));
  byId("friend-button").addEventListener("click", () => {
    const asking = lacks.friends
      ? explainPlayByLink(session, lacks.friends)
      : askForInvitation((id) => void open(id).catch(report));
    asking.catch(report);
  });
}
