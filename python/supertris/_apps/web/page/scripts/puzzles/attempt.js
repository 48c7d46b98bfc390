// A puzzle on the board: the solver's moves, the defence, hints and the solution.

import { sleep } from "../api.js";
import { focusBoard } from "../board/keyboard.js";
import { classes, html, onPress, setEnabled, setText } from "../dom.js";
import { messageOf, notify, report } from "../notice.js";
import { gameOfMove, parentOf, shortened } from "../paths.js";
import { endingText } from "../teaching/endings.js";
import { opponentOf, upper } from "../words.js";
import { judge } from "./judging.js";
import { puzzleLink } from "./link.js";
import { noteAttempt } from "./progress.js";
import { GRADES, lengthOf } from "./sets.js";

// Time to see one move before the next is made.
const REPLY_MS = 600;
const SOLUTION_STEP_MS = 900;
const NESTED_START =
  "Play is in a nested game, but you must win the main game, so look at that too.";

/**
 * `waiting` is for the reply, `showing` is while the solution plays, and `shown` is after it.
 * @typedef {"solving" | "waiting" | "wrong" | "solved" | "showing" | "shown"} Phase
 */

/** @param {string} name */
const button = (name) => html("button", { type: "button", "data-once": "" }, name);

/** @implements {Activity} */
export class Attempt {
  title = "Puzzle";
  showsMoves = true;
  #retry = button("Retry");
  #hint = button("Hint");
  #reveal = button("Solution");
  #next = button("Next");
  buttons = [this.#retry, this.#hint, this.#reveal, this.#next];
  #steps = html("div", { class: "puzzle-steps", role: "img" });

  #session;
  #puzzle;
  /** The solution, which follows the solver if a move of theirs is as fast as its own. */
  #line;
  /** How many of its moves have been made. */
  #ply = 0;
  /** @type {string[]} The moves after those that are wrong, or not yet judged. */
  #astray = [];
  /** @type {Phase} */
  #phase = "solving";
  /** @type {Refutation | null} */
  #refutation = null;
  #clue = "";
  #work = new AbortController();

  /**
   * @param {Session} session
   * @param {Required<Puzzle>} puzzle
   * @param {string} name
   * @param {Record<"goOn" | "showList", () => unknown>} ways Out of this puzzle.
   */
  constructor(session, puzzle, name, { goOn, showList }) {
    this.#session = session;
    this.#puzzle = puzzle;
    this.#line = puzzle.solution;
    this.link = this.sharedLink = puzzleLink(puzzle);
    const [all, study] = [button("All puzzles"), button("Study it")];
    const grade = html("span", { class: "chip" }, GRADES[puzzle.length - 1]);
    this.panel = html(
      "div",
      { class: "puzzle" },
      html("p", { class: "puzzle-name" }, name, grade),
      this.#steps,
      html("div", { class: "slots" }, all, study),
    );
    onPress(this.#retry, () => this.#run((signal) => this.#tryAgain(signal)));
    onPress(this.#hint, () => this.#giveHint());
    onPress(this.#reveal, () => this.#run((signal) => this.#showSolution(signal)));
    onPress(this.#next, goOn);
    onPress(all, showList);
    onPress(study, () => this.#study().catch(report));
  }

  async start() {
    this.#session.begin(this);
    this.#drawControls();
    await this.#session.present(this.#game);
  }

  end() {
    this.#work.abort();
  }

  mayMove() {
    return this.#phase === "solving";
  }

  get refusal() {
    return this.#phase === "wrong" ? "Retry takes the wrong move back." : "";
  }

  /** @param {string} move */
  play(move) {
    this.#run((signal) => this.#answer(move, signal));
  }

  /**
   * @param {Moment} moment
   * @returns {Partial<Headline>}
   */
  headline({ game, node, state }) {
    if (node !== game.end || (state.view.path !== "" && state.view.game.outcome)) return {};
    const side = game.turnAt(1).side;
    const [solver, defender] = [upper(side), upper(opponentOf(side))];
    if (this.#phase === "wrong") {
      const { verdict, reason } = this.#refutation ?? {};
      return { side, status: verdict, detail: "Press Retry to take it back", advice: reason };
    }
    if (this.#phase === "waiting") return { status: `${defender} is thinking…` };
    if (this.#phase !== "solving") {
      const title = this.#phase === "solved" ? "Solved" : "The solution";
      const status = `${title}: ${solver} wins in ${this.#puzzle.length}`;
      return { side, status, detail: endingText(state.view.game, state) || undefined };
    }
    const place = state.target === state.in_play ? "Free move" : `In board ${state.target.at(-1)}`;
    const [move, reply] = this.#line.slice(0, this.#ply).slice(-2).map(shortened);
    return {
      status: `${solver} to play and win in ${this.#movesLeft}`,
      detail: move ? `${move} is right. ${defender} answered ${reply}` : place,
      advice: this.#clue || (!move && state.in_play ? NESTED_START : undefined),
    };
  }

  get #movesLeft() {
    return lengthOf(this.#line.length - this.#ply);
  }

  /** @returns {GameRequest} */
  get #game() {
    const { rules, position } = this.#puzzle;
    return { rules, position, moves: [...this.#line.slice(0, this.#ply), ...this.#astray] };
  }

  /**
   * Starts a sequence of steps, in place of any that is under way.
   * @param {(signal: AbortSignal) => Promise<void>} steps
   */
  #run(steps) {
    this.#work.abort();
    this.#work = new AbortController();
    this.#clue = "";
    steps(this.#work.signal).catch(report);
  }

  /**
   * @param {Phase} phase
   * @param {AbortSignal} signal
   */
  async #show(phase, signal) {
    this.#phase = phase;
    this.#drawControls();
    // A look at an earlier move or another level supersedes this, but the puzzle must go on.
    await this.#session.present(this.#game).catch(report);
    signal.throwIfAborted();
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #answer(move, signal) {
    const isSolution = move === this.#line[this.#ply];
    const judging = isSolution
      ? this.#line.slice(this.#ply)
      : judge(this.#game, move, this.#movesLeft, signal);
    const legal = this.#session.moment.state.legal_moves.find((each) => each.move === move);
    this.#astray = [move];
    // A move that ends the game has no reply to wait for.
    const [verdict] = await Promise.allSettled([
      judging,
      legal?.target !== null && this.#pause(signal),
    ]);
    signal.throwIfAborted();
    if (verdict.status === "rejected") {
      await this.#tryAgain(signal);
      notify(
        `That is not the solution's move, but it could not be judged: ${messageOf(verdict.reason)}`,
      );
    } else if (Array.isArray(verdict.value)) await this.#accept(verdict.value, signal);
    else await this.#refute(verdict.value, signal);
  }

  /** @param {AbortSignal} signal */
  async #pause(signal) {
    await this.#show("waiting", signal);
    await sleep(REPLY_MS, signal);
  }

  /**
   * @param {string[]} rest The solution from the solver's move on.
   * @param {AbortSignal} signal
   */
  async #accept(rest, signal) {
    this.#line = [...this.#line.slice(0, this.#ply), ...rest];
    this.#ply += Math.min(rest.length, 2);
    this.#astray = [];
    const isSolved = this.#ply === this.#line.length;
    if (isSolved) noteAttempt(this.#puzzle, "solved");
    await this.#show(isSolved ? "solved" : "solving", signal);
    if (isSolved) this.#offer(this.#next);
  }

  /**
   * @param {Refutation} refutation
   * @param {AbortSignal} signal
   */
  async #refute(refutation, signal) {
    noteAttempt(this.#puzzle, "tried");
    this.#refutation = refutation;
    if (refutation.reply) this.#astray.push(refutation.reply);
    await this.#show("wrong", signal);
    this.#offer(this.#retry);
  }

  /**
   * Saves the keyboard the way from a board that takes no more moves.
   * @param {HTMLElement} control
   */
  #offer(control) {
    if (document.activeElement?.matches(".cell:focus-visible")) control.focus();
  }

  /** @param {AbortSignal} signal */
  async #tryAgain(signal) {
    if (this.#astray.length === 0) this.#ply = 0;
    this.#astray = [];
    await this.#show("solving", signal);
    focusBoard();
  }

  /** @param {AbortSignal} signal */
  async #showSolution(signal) {
    noteAttempt(this.#puzzle, "tried");
    const isAstray = this.#astray.length > 0;
    this.#astray = [];
    if (!isAstray) this.#ply++;
    while (this.#ply < this.#line.length) {
      await this.#show("showing", signal);
      await sleep(SOLUTION_STEP_MS, signal);
      this.#ply++;
    }
    await this.#show("shown", signal);
  }

  #giveHint() {
    const { mayMove, state } = this.#session.moment;
    if (!mayMove) return this.#session.goTo(this.#ply);
    noteAttempt(this.#puzzle, "tried");
    const rest = this.#line.slice(this.#ply);
    const clue = this.#clue ? "" : clueTo(rest, state);
    this.#clue = clue || `Play ${shortened(rest[0])}, the ringed cell.`;
    this.#session.refresh();
    if (!clue) this.#session.showHint(rest[0]);
  }

  #study() {
    noteAttempt(this.#puzzle, "tried");
    return this.#session.study(this.#game);
  }

  #drawControls() {
    const [phase, { length }] = [this.#phase, this.#puzzle];
    const isOver = phase === "solved" || phase === "shown";
    setEnabled(this.#retry, this.#game.moves.length > 0);
    setEnabled(this.#hint, phase === "solving");
    setEnabled(this.#reveal, !isOver && phase !== "showing");
    setText(this.#next, isOver ? "Next" : "Skip");
    this.#retry.classList.toggle("primary", phase === "wrong");
    this.#next.classList.toggle("primary", isOver);

    const made = lengthOf(this.#ply);
    const steps = Array.from({ length }, (_, step) => {
      const [done, failed] = [step < made, step === made && phase === "wrong"];
      const text = done ? "✓" : failed ? "✕" : `${step + 1}`;
      return html("span", { class: classes({ done, failed, due: step === made }) }, text);
    });
    this.#steps.replaceChildren(...steps);
    this.#steps.ariaLabel = `Moves made: ${made} of ${length}`;
  }
}

/**
 * Words that lead towards a solution's first move, or nothing if any would give it away.
 * @param {string[]} line
 * @param {State} state
 */
function clueTo(line, state) {
  const [first, last] = [line[0], line[line.length - 1]];
  /** @param {string} move */
  const boardOf = (move) => {
    const game = gameOfMove(move);
    const around = game ? ` of nested game ${shortened(game)}` : " of the main game";
    return `board ${parentOf(move).at(-1)}${game === state.in_play ? "" : around}`;
  };
  if (state.target !== parentOf(first)) return `Hint: play in ${boardOf(first)}.`;
  if (line.length % 2 === 0) {
    return `Hint: in the end, ${upper(opponentOf(state.turn))} has only moves that lose.`;
  }
  return line.length > 1 ? `Hint: the last blow falls in ${boardOf(last)}.` : "";
}
