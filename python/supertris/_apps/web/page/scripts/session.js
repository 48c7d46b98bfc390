// What is on the board, and every change to it: the user's own game, or an activity's.

import { post, sleep } from "./api.js";
import { Game } from "./game/game.js";
import { linkOf } from "./game/link.js";
import { credit, handOver, isLive, PERSON, TWO_PEOPLE } from "./game/players.js";
import { gameOfTab, keep, linkedGame, showAddress } from "./game/storage.js";
import { isAbort, messageOf, notify, report } from "./notice.js";
import { depthOf, gameOfMove } from "./paths.js";
import { adoptLine } from "./study/verdicts.js";

// A reply that came at once would be easy to miss.
const LEAST_REPLY_MS = 400;
// Time to see the view enter or leave a nested game.
const LEAST_REPLY_AFTER_ZOOM_MS = 1300;
// How long the view stays in a nested game that has just ended.
const LAST_LOOK_MS = 1800;

export class Session {
  /** The user's own game. It waits while an activity has the board. */
  game = gameOfTab() ?? new Game();
  /** @type {Activity | null} */
  activity = null;
  /** @type {Game | null} The one that is on the board, or on its way there. */
  #shown = null;
  /** @type {Moment | null} */
  #moment = null;
  #current = new AbortController();
  /** @type {string | null} The game that the user looks at, or null to follow play. */
  #view = null;
  /** @type {MoveNode | null} The engine answers this move, though it may not end the game so far. */
  #awaitingReply = null;
  /** Whether the activity has yet to answer the move that it was given. */
  #isMoveOffered = false;
  /** @type {Map<string, (fields: URLSearchParams) => unknown>} */
  #claims = new Map();
  #events = new EventTarget();

  /** @param {(moment: Moment) => void} listener */
  onChange(listener) {
    this.#events.addEventListener("change", () => listener(this.moment));
  }

  /** @param {() => void} listener Hears of new notes and side lines in the user's game. */
  onNotes(listener) {
    this.#events.addEventListener("notes", listener);
  }

  /** @param {() => void} listener Hears when an activity begins, changes or ends. */
  onActivity(listener) {
    this.#events.addEventListener("activity", listener);
  }

  /** @param {(move: string) => void} listener */
  onHint(listener) {
    this.#events.addEventListener("hint", (event) => {
      if (event instanceof CustomEvent) listener(event.detail);
    });
  }

  get moment() {
    if (!this.#moment) throw new Error("The game has not loaded yet.");
    return this.#moment;
  }

  /**
   * Makes a game the user's. If the back end refuses it, this throws and the old one stays.
   * @param {Game} game
   */
  async open(game) {
    const signal = this.#supersede();
    try {
      const { end } = game;
      end.learn(await post("state", game.requestFor(end), signal));
    } catch (error) {
      if (!isAbort(error)) this.#change();
      throw error;
    }
    this.#setActivity(null);
    this.game = this.#shown = game;
    this.#view = null;
    await this.#show(game);
  }

  /**
   * Takes the links that have a field.
   * @param {string} field
   * @param {(fields: URLSearchParams) => unknown} open Throws to refuse one.
   */
  claimLinks(field, open) {
    this.#claims.set(field, open);
  }

  /** @param {string} link From its # on. */
  #claimOn(link) {
    const fields = new URLSearchParams(link.slice(1));
    const [, open] = [...this.#claims].find(([field]) => fields.has(field)) ?? [];
    return open && (() => open(fields));
  }

  /**
   * Whether a link is this page's, and not another program's.
   * @param {string} link
   */
  knowsLink(link) {
    return link.startsWith("#v=") || this.#claimOn(link) !== undefined;
  }

  /** @param {string} link */
  async openLink(link) {
    const claim = this.#claimOn(link);
    await (claim ? claim() : this.open(linkedGame(link)));
  }

  /**
   * A move on the board.
   * @param {string} move A legal one.
   * @returns {boolean} False if it is too late, or not a person's turn.
   */
  play(move) {
    const { mayMove, signal } = this.moment;
    if (!mayMove || signal.aborted || this.#isMoveOffered) return false;
    this.#isMoveOffered = this.activity !== null;
    this.#view = null;
    if (this.activity) this.activity.play(move, this.moment);
    else this.tryMove(move);
    return true;
  }

  /**
   * A move in the user's game, whoever's turn it is.
   * @param {string} move A legal one.
   * @param {number} level Of whoever chose it.
   */
  tryMove(move, level = PERSON) {
    const { game } = this;
    if (this.moment.signal.aborted) return;
    const isGamesOwn = !game.node.branch && isLive(game);
    const isNew = game.play(move);
    // After a take-back, it is the moves taken back that become the side line.
    if (isGamesOwn) game.promote();
    if (isNew) {
      credit(game, level);
      adoptLine(game.node);
    }
    this.#awaitingReply = game.node;
    if (level === PERSON) this.#view = null;
    this.#change();
    keep(game); // The server may be down.
  }

  /**
   * Puts a move's line in view, and goes to that move or to another ply of the line.
   * @param {MoveNode} node
   */
  select(node, ply = node.ply) {
    this.#shown?.select(node);
    this.goTo(ply);
  }

  /** @param {number} ply On the line in view. One past either end does nothing. */
  goTo(ply) {
    const node = this.#shown?.line[ply];
    if (!this.#shown || !node) return;
    this.#shown.node = node;
    this.#view = this.#awaitingReply = null;
    this.#change();
  }

  /** @param {string | null} path A game, or null for the one in play. */
  lookAt(path) {
    // Moves that are still on their way keep every nested game. An undo or another game may not.
    const { node, state } = this.moment;
    if (!this.#shown?.node.history().includes(node)) return;
    this.#view = path === state.in_play && this.#shown.node === node ? null : path;
    this.#change();
  }

  /** @param {boolean} isPaused If not, the engine moves even in the middle of a line. */
  setPaused(isPaused) {
    this.game.isPaused = isPaused;
    this.#awaitingReply = this.game.node;
    this.#change();
  }

  /**
   * @param {Side} side
   * @param {number} level
   */
  setLevel(side, level) {
    handOver(this.game, side, level);
    this.#change();
  }

  /** Keeps and shows a change to the notes or side lines of the user's game. */
  noteChanged() {
    if (this.activity) return;
    keep(this.game);
    this.#events.dispatchEvent(new Event("notes"));
  }

  /** @param {string} move Its cell is ringed until the position changes. */
  showHint(move) {
    this.#events.dispatchEvent(new CustomEvent("hint", { detail: move }));
  }

  /** @param {Activity} activity It takes the board, and then presents its moves. */
  begin(activity) {
    // The browser's Back button then leads to the user's game, and not away from the page.
    if (activity.link && location.hash === linkOf(this.game)) history.pushState(null, "");
    this.#supersede();
    this.#shown = null;
    this.#setActivity(activity);
  }

  /** @param {GameRequest} request The activity's game. */
  async present({ rules, position, moves }) {
    if (!this.activity) return;
    const old = this.#shown;
    const isSame = old?.rules === rules && old.position === position;
    if (isSame && old.moves.join() === moves.join()) return this.refresh();
    const game = isSame ? old : new Game({ rules, position, levels: TWO_PEOPLE });
    const { node } = game;
    game.replaceMoves(moves);
    if (!isSame || game.line[node.ply] !== node) this.#view = null;
    this.#shown = game;
    await this.#show(game);
  }

  /** Asks the activity again for all that it decides. */
  refresh() {
    if (this.#moment && !this.#moment.signal.aborted) this.#arrive(this.#moment);
    else this.#setActivity(this.activity);
  }

  /** @param {GameFields} fields An activity's game, to become the user's. */
  study(fields) {
    return this.open(new Game({ ...fields, levels: TWO_PEOPLE }));
  }

  /** Gives the board back to the user's game. */
  leave() {
    return this.open(this.game);
  }

  /** @param {Activity | null} activity */
  #setActivity(activity) {
    const old = this.activity;
    this.activity = activity;
    if (old !== activity) old?.end?.();
    if (activity) showAddress(activity.link ?? linkOf(this.game));
    this.#events.dispatchEvent(new Event("activity"));
  }

  /** Abandons whatever was requested so far, and gives the signal for what comes next. */
  #supersede() {
    this.#current.abort();
    this.#current = new AbortController();
    return this.#current.signal;
  }

  #change() {
    const [game, old] = [this.#shown, this.#moment];
    if (!game) return;
    this.#show(game).catch((error) => {
      if (isAbort(error)) return;
      // The board would otherwise wait for ever, so it goes back to what it shows.
      if (old?.game === game) {
        game.select(old.node);
        game.isPaused ||= old.isThinking;
        this.#arrive({ ...old, signal: this.#supersede() });
      }
      report(error);
    });
  }

  /** @param {Game} game */
  async #show(game) {
    const [signal, old, view, { node }] = [this.#supersede(), this.#moment, this.#view, game];
    /** @param {string | null} path */
    const stateWith = (path) => post("state", { ...game.requestFor(node), view: path }, signal);
    // Not asking again leaves no wait, after a change of player, in which a move would be lost.
    const isKnown = old?.node === node && old.state.view.path === (view ?? old.state.in_play);
    const state = isKnown ? old.state : await stateWith(view);
    node.learn(state);

    const [lastGame, closed] = [gameOfMove(node.move), state.last_move?.closes ?? node.move];
    const hasEndedGame = lastGame !== "" && depthOf(closed) <= depthOf(lastGame);
    if (hasEndedGame && view === null && old?.node === node.parent) {
      this.#arrive({ game, node, state: await stateWith(lastGame), signal });
      await sleep(LAST_LOOK_MS, signal);
    }
    const zooms = this.#moment !== null && this.#moment.state.view.path !== state.view.path;
    this.#arrive({ game, node, state, signal });
    if (this.moment.isThinking) this.#reply(zooms ? LEAST_REPLY_AFTER_ZOOM_MS : LEAST_REPLY_MS);
  }

  /** @param {Pick<Moment, "game" | "node" | "state" | "signal">} place */
  #arrive({ game, node, state, signal }) {
    const { activity } = this;
    const [isOpen, isAtEnd] = [!state.outcome, node === game.end];
    const isEngines = !activity && game.levels[state.turn] !== PERSON;
    const isDue = node === this.#awaitingReply || (isAtEnd && !game.resultAt(node));
    const mayMove = isOpen && (activity ? isAtEnd && activity.mayMove(state) : !isEngines);
    const isThinking = isOpen && isEngines && isDue && !game.isPaused;
    const request = { rules: game.rules, position: state.position, moves: [] };
    this.#moment = { game, node, state, request, mayMove, isThinking, signal };
    this.#isMoveOffered = false;
    this.#events.dispatchEvent(new Event("change"));
    if (activity) this.#setActivity(activity);
    else keep(game);
  }

  /** @param {number} wait The least that it takes, in milliseconds. */
  async #reply(wait) {
    const { game, state, request, signal } = this.moment;
    const level = game.levels[state.turn];
    try {
      const search = post("search", { ...request, level }, signal);
      const [{ move }] = await Promise.all([search, sleep(wait, signal)]);
      if (move && !signal.aborted) this.tryMove(move, level);
    } catch (error) {
      if (signal.aborted) return;
      this.setPaused(true);
      notify(`The engine could not move. ${messageOf(error)}`);
    }
  }
}
