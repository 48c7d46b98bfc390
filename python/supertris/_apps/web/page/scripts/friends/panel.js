// The card of a game between friends, and the buttons under the board.

import { html, onPress, setEnabled, setText } from "../dom.js";
import { counted, upper } from "../words.js";
import { clockText, freeSide } from "./words.js";

/** @typedef {"share" | "join" | "resign" | "rematch" | "decline" | "study"} Command */

/**
 * @param {string} label
 * @param {() => unknown} action
 */
function button(label, action) {
  const element = html("button", { type: "button", "data-once": "" }, label);
  onPress(element, action);
  setEnabled(element, false);
  return element;
}

/** @param {FriendView} view */
function rematchLabel({ you, rematch_offer, rematch_id }) {
  if (rematch_id) return "Next game";
  if (!you || !rematch_offer) return "Rematch";
  return rematch_offer === you ? "Withdraw" : "Accept";
}

export class Panel {
  #connection = html("p", { class: "friend-connection", role: "status" }, "Connecting…");
  #facts = { Seat: html("dd"), Rules: html("dd"), Clock: html("dd"), Watching: html("dd") };
  #buttons;

  /** @param {Record<Command, () => unknown>} commands */
  constructor(commands) {
    this.#buttons = {
      share: button("Invite", commands.share),
      join: button("Join", commands.join),
      resign: button("Resign", commands.resign),
      rematch: button("Rematch", commands.rematch),
      decline: button("Decline", commands.decline),
      study: button("Study", commands.study),
    };
    const { share, resign, rematch, study } = this.#buttons;
    /** @type {HTMLElement[]} Under the board. The second is whichever the moment calls for. */
    this.buttons = [share, resign, rematch, study];
    const facts = Object.entries(this.#facts).flatMap(([term, fact]) => [
      html("dt", {}, term),
      fact,
    ]);
    const list = html("dl", { class: "friend-facts" }, ...facts);
    this.element = html("div", {}, this.#connection, list);
  }

  /**
   * @param {FriendView} view
   * @param {boolean} isConnected
   */
  show(view, isConnected) {
    const { you, ending, spectators, rematch_offer: offer } = view;
    const isFull = !freeSide(view);
    const isOffered = you !== null && offer !== null && offer !== you;
    setText(this.#connection, isConnected ? "Connected" : "Reconnecting…");
    this.#connection.classList.toggle("connected", isConnected);
    setText(this.#facts.Seat, you ? `You play ${upper(you)}` : "You are a spectator");
    setText(this.#facts.Rules, view.rules.replaceAll("+", " + "));
    setText(this.#facts.Clock, clockText(view.clock));
    setText(this.#facts.Watching, spectators ? counted(spectators, "spectator") : "Nobody");

    const { share, join, resign, rematch, decline, study } = this.#buttons;
    this.buttons[1] = isOffered ? decline : you ? resign : join;
    setText(rematch, rematchLabel(view));
    rematch.classList.toggle("primary", isOffered);
    setEnabled(share, isConnected);
    setEnabled(join, isConnected && !isFull);
    setEnabled(resign, isConnected && isFull && !ending);
    setEnabled(rematch, isConnected && Boolean(view.rematch_id || (you && ending)));
    setEnabled(decline, isConnected);
    setEnabled(study, Boolean(ending) || !you);
  }
}
