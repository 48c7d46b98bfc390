// The game on the page, and every change to it.

import { post, sleep } from "./api.js";
import { cutShort, madeWhole, PERSON, sharedPlies, withMove } from "./game.js";
import { report } from "./notice.js";
import { keep } from "./storage.js";
import { opponentOf } from "./words.js";

/**
 * What the page shows. `signal` aborts as soon as anything else is asked for, so whatever was
 * requested for this moment, an engine's reply above all, can never land in another.
 * @typedef {object} Moment
 * @property {Game} game
 * @property {State} state
 * @property {GameRequest} request The position, for the server.
 * @property {boolean} mayMove Whether it is a person's turn.
 * @property {boolean} isThinking
 * @property {AbortSignal} signal
 */

// A reply that came at once would be easy to miss.
const LEAST_REPLY_MS = 400;
// Time to see the view enter or leave a nested game.
const LEAST_REPLY_AFTER_ZOOM_MS = 1300;

export class Session {
  /** @type {((moment: Moment) => void)[]} */
  #listeners = [];
  #current = new AbortController();
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Game | null} What was last asked for, which may not be on the page yet. */
  #wanted = null;
  /** @type {string[]} By ply, where known. They spare the server from replaying a long game. */
  #positions = [];
  isPaused = false;

  /** @param {(moment: Moment) => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get moment() {
    if (!this.#moment) throw new Error("The game has not loaded yet.");
    return this.#moment;
  }

  /** The game with every change asked for so far, even those that the server has yet to answer. */
  get latest() {
    return this.#wanted ?? this.moment.game;
  }

  /**
   * Shows another game. If the server refuses it, this throws and the old one stays.
   * @param {Game} game
   */
  async open(game) {
    this.isPaused = false;
    await this.#show(game, null, true);
  }

  /**
   * @param {Moment} moment The one in which the move was offered.
   * @param {string} move A legal one.
   * @returns {boolean} False if it is too late, or not a person's turn.
   */
  play({ game, mayMove, signal }, move) {
    if (!mayMove || signal.aborted) return false;
    const isRedo = game.moves[game.ply] === move && this.#levelAt(game.ply + 1) === PERSON;
    const next = isRedo ? { ...game, ply: game.ply + 1 } : withMove(game, move);
    this.#change(next);
    keep(next, false); // The server may be down.
    return true;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#change({ ...this.latest, ply });
  }

  /**
   * Where undo (-1) or redo (1) leads: to a person's turn, if a person plays.
   * @param {-1 | 1} direction
   */
  plyAfterStep(direction) {
    const { ply, moves, levels } = this.latest;
    const hasPerson = levels.x === PERSON || levels.o === PERSON;
    let next = ply + direction;
    if (hasPerson && next !== moves.length && this.#levelAt(next) !== PERSON) next += direction;
    return next >= 0 && next <= moves.length ? next : null;
  }

  /** @param {string | null} path A game, or null for the one in play. */
  lookAt(path) {
    // Moves that are still on their way keep every nested game. An undo or another game may not.
    const [shown, latest] = [this.moment.game, this.latest];
    if (latest.id === shown.id && hasReached(latest, shown)) this.#change(latest, path);
  }

  playOnFromHere() {
    this.isPaused = false;
    this.#change(cutShort(madeWhole(this.moment.game)));
  }

  switchPause() {
    this.isPaused = !this.isPaused;
    this.#change(this.latest);
  }

  /**
   * @param {Side} side
   * @param {number} level
   */
  setLevel(side, level) {
    const game = this.latest;
    this.isPaused = false;
    this.#change({ ...game, levels: { ...game.levels, [side]: level } });
  }

  /**
   * The moves up to a ply, from the latest known position that is not after `from`.
   * @param {number} from
   * @param {number} ply
   */
  stretch(from, ply) {
    return stretchOf(this.moment.game, this.#positions, from, ply);
  }

  /** @param {number} ply */
  #levelAt(ply) {
    const { game, state } = this.moment;
    return game.levels[(ply - game.ply) % 2 === 0 ? state.turn : opponentOf(state.turn)];
  }

  /**
   * @param {Game} game
   * @param {string | null} view
   */
  #change(game, view = null) {
    this.#show(game, view, false).catch(report);
  }

  /**
   * @param {Game} game
   * @param {string | null} view
   * @param {boolean} isUnchecked Its moves after the ply may be illegal.
   */
  async #show(game, view, isUnchecked) {
    this.#current.abort();
    this.#current = new AbortController();
    const { signal } = this.#current;
    const old = this.#moment;
    const positions = this.#positions.slice(0, old ? sharedPlies(old.game, game) + 1 : 0);
    const upTo = (/** @type {number} */ ply) => stretchOf(game, positions, ply, ply);
    this.#wanted = game;
    try {
      if (isUnchecked && game.ply < game.moves.length) {
        await post("state", upTo(game.moves.length), signal);
      }
      // Not asking again leaves no wait, after a change of player, in which a move would be lost.
      const isShown = old && !isUnchecked && shows(old, game, view);
      const state = isShown ? old.state : await post("state", { ...upTo(game.ply), view }, signal);
      positions[game.ply] = state.position;
      this.#positions = positions;
      this.#arrive(game, state, signal);
    } catch (error) {
      if (old && !signal.aborted) this.#arrive(old.game, old.state, signal);
      throw error;
    }
  }

  /**
   * @param {Game} game
   * @param {State} state
   * @param {AbortSignal} signal
   */
  #arrive(game, state, signal) {
    const level = game.levels[state.turn];
    const mayMove = !state.outcome && level === PERSON;
    const isThinking =
      !state.outcome && level !== PERSON && game.ply === game.moves.length && !this.isPaused;
    const request = { rules: game.rules, position: state.position, moves: [] };
    const zooms = this.#moment !== null && this.#moment.state.view.path !== state.view.path;
    this.#wanted = game;
    this.#moment = { game, state, request, mayMove, isThinking, signal };
    for (const listener of this.#listeners) listener(this.#moment);
    const wait = zooms ? LEAST_REPLY_AFTER_ZOOM_MS : LEAST_REPLY_MS;
    keep(game, state.outcome !== null);
    if (isThinking) this.#reply(this.#moment, level, wait).catch(report);
  }

  /**
   * @param {Moment} moment
   * @param {number} level
   * @param {number} wait The least that it takes, in milliseconds.
   */
  async #reply({ game, request, signal }, level, wait) {
    const [{ move }] = await Promise.all([
      post("search", { ...request, level }, signal),
      sleep(wait, signal),
    ]);
    if (move && !signal.aborted) this.#change(withMove(game, move));
  }
}

/**
 * Whether a game is at the other's position, or has gone on from there.
 * @param {Game} game
 * @param {Game} other
 */
function hasReached(game, other) {
  return game.ply >= other.ply && sharedPlies(game, other) >= other.ply;
}

/**
 * Whether a moment has this game's position, and this view of it.
 * @param {Moment} moment
 * @param {Game} game
 * @param {string | null} view
 */
function shows({ game: shown, state }, game, view) {
  const isSamePosition = shown.ply === game.ply && hasReached(game, shown);
  return isSamePosition && state.view.path === (view ?? state.in_play);
}

/**
 * @param {Game} game
 * @param {string[]} positions
 * @param {number} from
 * @param {number} ply
 * @returns {GameRequest}
 */
function stretchOf(game, positions, from, ply) {
  let start = Math.max(from, 0);
  while (start > 0 && !positions[start]) start--;
  const position = positions[start] ?? game.position;
  return { rules: game.rules, position, moves: game.moves.slice(start, ply) };
}
