// The introduction: a few lessons, each learnt by making one move.

import { focusBoard } from "../board/keyboard.js";
import { html, onPress, setEnabled, setText } from "../dom.js";
import { notify, report } from "../notice.js";

/** @typedef {import("./lessons.js").Lesson} Lesson */

/** @implements {Activity} */
export class Introduction {
  title = "Introduction";
  #heading = html("h3");
  #text = html("p", { role: "status" });
  #progress = html("progress", { "aria-label": "Lessons done" });
  panel = html("div", { class: "lesson" }, this.#heading, this.#text, this.#progress);
  #back = html("button", { type: "button" }, "Back");
  #next = html("button", { type: "button", "data-once": "" });
  buttons = [this.#back, this.#next];
  refusal = "That is done. The button below goes on.";

  #session;
  #lessons;
  #index = 0;
  /** @type {string | null} */
  #played = null;

  /**
   * @param {Session} session
   * @param {Lesson[]} lessons
   */
  constructor(session, lessons) {
    this.#session = session;
    this.#lessons = lessons;
    /** That of the friend's game or the puzzle which it interrupts, if any. */
    this.link = session.activity?.link;
    onPress(this.#back, () => this.#turnTo(this.#index - 1));
    onPress(this.#next, () => this.#turnTo(this.#index + 1));
  }

  start() {
    this.#session.begin(this);
    this.#turnTo(0);
  }

  leave() {
    return this.link ? this.#session.openLink(this.link) : this.#session.leave();
  }

  mayMove() {
    return this.#played === null;
  }

  /** @param {string} move */
  play(move) {
    if (move === (this.#lesson.move ?? move)) {
      this.#played = move;
      this.#show().then(() => this.#next.focus(), report);
    } else {
      this.#session.refresh();
      notify("That is a legal move, but try the ringed cell.");
    }
  }

  /** @param {Moment} moment */
  headline({ node }) {
    return node.parent ? {} : { detail: this.#lesson.title };
  }

  get #lesson() {
    return this.#lessons[this.#index];
  }

  /** @param {number} index Past the last lesson is the game that was interrupted. */
  #turnTo(index) {
    const isOver = index === this.#lessons.length;
    if (!isOver) [this.#index, this.#played] = [index, null];
    (isOver ? this.leave() : this.#show()).then(focusBoard, report);
  }

  async #show() {
    const [{ title, rules, position, move, task, moral }, played] = [this.#lesson, this.#played];
    const isLast = this.#index === this.#lessons.length - 1;
    setText(this.#heading, title);
    setText(this.#text, played ? moral(played) : task);
    this.#progress.value = (this.#index + (played ? 1 : 0)) / this.#lessons.length;
    setEnabled(this.#back, this.#index > 0);
    setText(this.#next, isLast ? "Back to your game" : played ? "Next" : "Skip");
    this.#next.classList.toggle("primary", played !== null);
    await this.#session.present({ rules, position, moves: played ? [played] : [] });
    if (move && !played) this.#session.showHint(move);
  }
}
