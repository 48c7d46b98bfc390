// A game between friends, for as long as it has the board.

import { html } from "../dom.js";
import { isAbort, notify, report } from "../notice.js";
import { opponentOf, SIDES, upper } from "../words.js";
import { nameField, showDialog, takeName } from "./dialog.js";
import { listGame, secret } from "./memory.js";
import { Panel } from "./panel.js";
import { PlayerView } from "./player.js";
import { Connection } from "./server.js";
import { reachablePages, showLink } from "./sharing.js";
import * as words from "./words.js";

const PAGE_TITLE = document.title;
const OFFLINE = "The connection is lost, but the game is safe. Reconnecting…";

/**
 * Gives a game the board. If the server turns us away, this gives it back and throws.
 * @param {Session} session
 * @param {string} id
 * @returns {Promise<void>} When the game is shown.
 */
export async function visit(session, id) {
  try {
    await new Promise((resolve, reject) => session.begin(new Visit(session, id, resolve, reject)));
  } catch (error) {
    if (!isAbort(error)) await session.leave();
    throw error;
  }
}

/**
 * All in a view but the time, which the clocks show by themselves.
 * @param {FriendView | null} view
 */
const gist = (view) => JSON.stringify(view, (key, value) => (key === "seconds" ? null : value));

/** @implements {Activity} */
class Visit {
  title = "Friend";
  showsMoves = true;
  #session;
  #id;
  #ended = new AbortController();
  #connection;
  #players = { x: new PlayerView("x"), o: new PlayerView("o") };
  players = { x: this.#players.x.element, o: this.#players.o.element };
  /** @type {FriendView | null} */
  #view = null;
  /** @type {string | null} What is wrong with the connection. */
  #problem = null;
  /** @type {FriendAction & {do: "play" | "join"} | null} Sent again after a lost connection. */
  #unanswered = null;
  /** @type {HTMLDialogElement | null} It is out of date once the game begins or ends. */
  #dialog = null;
  #panel = new Panel({
    share: () => this.#share().catch(report),
    join: () => this.#askToJoin(),
    resign: () => this.#askToResign(),
    rematch: () => this.#rematch(),
    decline: () => this.#connection.send({ do: "rematch", wanted: false }),
    study: () => this.#study().catch(report),
  });
  panel = this.#panel.element;
  buttons = this.#panel.buttons;

  /**
   * @param {Session} session
   * @param {string} id
   * @param {(nothing: unknown) => void} onShown
   * @param {(error: Error) => void} onFailure
   */
  constructor(session, id, onShown, onFailure) {
    this.#session = session;
    this.#id = id;
    this.link = `#${new URLSearchParams({ friend: id })}`;
    const { signal } = this.#ended;
    signal.addEventListener("abort", () => onFailure(signal.reason));
    /** @type {import("./server.js").Listener} */
    const listener = {
      onView: (view) => this.#receive(view).then(onShown, report),
      onRefusal: (cause) => {
        this.#unanswered = null;
        session.refresh();
        notify(words.sentence(cause));
      },
      onLoss: (cause, isGone) => {
        if (isGone) listGame(id, null);
        if (cause && !this.#view) onFailure(new Error(words.sentence(cause)));
        else this.#loseConnection(cause ? words.sentence(cause) : OFFLINE);
      },
    };
    this.#connection = new Connection(id, listener, signal);
  }

  get refusal() {
    if (this.#unanswered) return "Your move is on its way.";
    return this.#problem ?? (this.#view ? words.refusalOf(this.#view) : "Connecting…");
  }

  get tags() {
    return this.#view ? words.tagsOf(this.#view) : {};
  }

  mayMove() {
    const view = this.#view;
    if (!view || view.ending || words.freeSide(view)) return false;
    return view.you === words.turnOf(view) && !this.#problem && !this.#unanswered;
  }

  /**
   * The move appears when the server has stored it, and no sooner.
   * @param {string} move
   * @param {Moment} moment
   */
  play(move, { node }) {
    this.#sendUntilAnswered({ do: "play", ply: node.ply, move });
  }

  /** @param {Moment} moment */
  headline({ game, node }) {
    const isLatest = this.#view !== null && node === game.end;
    const headline = this.#view && isLatest ? words.headlineOf(this.#view) : {};
    return this.#problem ? { ...headline, advice: this.#problem } : headline;
  }

  end() {
    this.#ended.abort();
    this.#dialog?.close();
    for (const side of SIDES) this.#players[side].stop();
    document.title = PAGE_TITLE;
  }

  /** @param {FriendView} view */
  async #receive(view) {
    const [old, wasOffline] = [this.#view, this.#problem !== null];
    this.#view = view;
    this.#problem = null;
    for (const side of SIDES) this.#players[side].show(view);
    if (!wasOffline && gist(view) === gist(old)) return;

    const sent = this.#unanswered;
    const isAnswered = sent?.do === "play" ? view.moves.length > sent.ply : view.you !== null;
    if (isAnswered || view.ending) this.#unanswered = null;
    else if (sent && wasOffline) this.#connection.send(sent);
    if (view.you) listGame(this.#id, words.listingOf(view, view.you));
    if (old && view.rematch_id && !old.rematch_id) return visit(this.#session, view.rematch_id);

    this.#greet(view, old);
    this.#panel.show(view, true);
    document.title = this.mayMove() ? `Your move · ${PAGE_TITLE}` : PAGE_TITLE;
    await this.#session.present({ rules: view.rules, position: null, moves: view.moves });
  }

  /**
   * Opens and closes the dialogs that go with a free seat, and tells of what the board does not show.
   * @param {FriendView} view
   * @param {FriendView | null} old
   */
  #greet(view, old) {
    const [free, wasFree] = [words.freeSide(view), old && words.freeSide(old)];
    if (!old && free && view.you) this.#share().catch(report);
    else if (!old && free) this.#askToJoin();
    if ((wasFree && !free) || (view.ending && !old?.ending)) this.#dialog?.close();
    if (wasFree && !free && view.you !== wasFree)
      notify(`${words.nameOf(view, wasFree)} has joined.`);
    const wasDeclined = view.you && old?.rematch_offer === view.you && !view.rematch_offer;
    if (wasDeclined) notify("The offer of a rematch is off.");
  }

  /** @param {string} problem */
  #loseConnection(problem) {
    if (problem === this.#problem) return;
    this.#problem = problem;
    for (const side of SIDES) this.#players[side].stop();
    if (this.#view) this.#panel.show(this.#view, false);
    this.#session.refresh();
  }

  /** @param {FriendAction & {do: "play" | "join"}} action */
  #sendUntilAnswered(action) {
    this.#unanswered = action;
    this.#connection.send(action);
  }

  async #share() {
    const wasFree = this.#view && words.freeSide(this.#view);
    const pages = await reachablePages();
    this.#ended.signal.throwIfAborted();
    const free = this.#view && words.freeSide(this.#view);
    if (free === wasFree) this.#dialog = showLink(pages, this.link, Boolean(free));
  }

  #askToJoin() {
    const view = this.#view;
    const free = view && words.freeSide(view);
    if (!view || !free) return;
    const terms = [`You play ${upper(free)}`, view.rules, words.clockText(view.clock)];
    this.#dialog = showDialog({
      title: `${view.seats[opponentOf(free)]?.name || "A friend"} invites you to play`,
      contents: [
        html(
          "p",
          { class: "friend-terms" },
          ...terms.map((t) => html("span", { class: "chip" }, t)),
        ),
        html("div", { class: "fields" }, nameField()),
      ],
      dismissal: "Just watch",
      action: "Join the game",
      onSubmit: (fields) =>
        this.#sendUntilAnswered({ do: "join", secret: secret(), name: takeName(fields) }),
    });
  }

  #askToResign() {
    this.#dialog = showDialog({
      title: "Resign this game?",
      contents: [html("p", {}, "Your friend will win.")],
      dismissal: "Play on",
      action: "Resign",
      onSubmit: () => {
        if (this.#problem) throw new Error("the connection is lost");
        this.#connection.send({ do: "resign" });
      },
    });
  }

  #rematch() {
    const view = this.#view;
    if (view?.rematch_id) visit(this.#session, view.rematch_id).catch(report);
    else this.#connection.send({ do: "rematch", wanted: view?.rematch_offer !== view?.you });
  }

  async #study() {
    const view = this.#view;
    if (!view) return;
    const { rules, moves } = view;
    await this.#session.study({ rules, position: null, moves, tags: this.tags });
  }
}
