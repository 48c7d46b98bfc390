// The dialog that lists the puzzles by set and grade, with the user's progress.

import { html, onPress, redraw, setEnabled, setText } from "../dom.js";
import { keyOf, progress } from "./progress.js";
import { findPuzzle, GRADES, gradeOf, puzzleSets, unsolved } from "./sets.js";

/** @type {Record<PuzzleStanding, {sign: string, words: string}>} */
const STANDINGS = {
  perfect: { sign: "★", words: "solved at the first try" },
  solved: { sign: "✓", words: "solved" },
  tried: { sign: "•", words: "tried" },
};

/** @param {Puzzle[]} puzzles */
const solvedCount = (puzzles) => puzzles.length - unsolved(puzzles).length;

export class PuzzleList {
  #setButtons = html("div", { class: "puzzle-sets", role: "group", "aria-label": "Rules" });
  #about = html("p", { class: "puzzle-about" });
  #gradeButtons = html("div", { class: "puzzle-grades", role: "group", "aria-label": "Grade" });
  #heading = html("h3");
  #puzzleButtons = html("div", { class: "puzzle-numbers", role: "group", "aria-label": "Puzzles" });
  #start = html("button", { type: "button", class: "primary", autofocus: "" });
  /** @type {HTMLDialogElement} */
  #dialog = html(
    "dialog",
    { id: "puzzles-dialog", "aria-labelledby": "puzzles-title", "data-once": "" },
    html(
      "div",
      { class: "buttons" },
      html("h2", { id: "puzzles-title" }, "Puzzles"),
      html("button", { type: "button", click: () => this.#dialog.close() }, "Close"),
      this.#start,
    ),
    this.#setButtons,
    this.#about,
    this.#gradeButtons,
    this.#heading,
    this.#puzzleButtons,
    html(
      "p",
      { class: "quiet puzzle-legend" },
      ...Object.values(STANDINGS).map(({ sign, words }) => html("span", {}, `${sign} ${words}`)),
    ),
  );

  #open;
  /** @type {PuzzleSet[]} */
  #sets = [];
  /** @type {Puzzle[]} Those of the chosen set and grade. */
  #listed = [];

  /** @param {(puzzle: Puzzle) => unknown} open */
  constructor(open) {
    this.#open = open;
    onPress(this.#start, () => this.#choose(unsolved(this.#listed)[0] ?? this.#listed[0]));
    document.body.append(this.#dialog);
  }

  /** Opens at the grade of the last puzzle. */
  async show() {
    this.#sets = await puzzleSets();
    const last = findPuzzle(this.#sets, progress().last);
    this.#draw(last?.set ?? this.#sets[0], last?.puzzle.length);
    this.#dialog.showModal();
  }

  /** @param {Puzzle} puzzle */
  #choose(puzzle) {
    this.#dialog.close();
    this.#open(puzzle);
  }

  /**
   * @param {PuzzleSet} set
   * @param {number} length By default, that of the set's first unsolved puzzle.
   */
  #draw(set, length = (unsolved(set.puzzles)[0] ?? set.puzzles[0])?.length ?? 1) {
    this.#listed = gradeOf(set, length);
    redraw(this.#setButtons, ...this.#sets.map((each) => this.#setButton(each, each === set)));
    setText(this.#about, set.about);
    const grades = GRADES.map((_, index) => this.#gradeButton(set, index + 1, length));
    redraw(this.#gradeButtons, ...grades);
    const solved = solvedCount(this.#listed);
    const tally = this.#listed.length ? `${solved} of ${this.#listed.length} solved` : "None yet";
    this.#heading.replaceChildren(GRADES[length - 1], html("span", { class: "quiet" }, tally));
    redraw(this.#puzzleButtons, ...this.#listedButtons());
    setText(this.#start, solved > 0 && solved < this.#listed.length ? "Continue" : "Start");
    setEnabled(this.#start, this.#listed.length > 0);
  }

  /**
   * @param {PuzzleSet} set
   * @param {boolean} isChosen
   */
  #setButton(set, isChosen) {
    const { name, puzzles } = set;
    return html(
      "button",
      { type: "button", "data-key": name, "aria-pressed": isChosen, click: () => this.#draw(set) },
      `${name} `,
      html("small", {}, `${solvedCount(puzzles)}/${puzzles.length}`),
    );
  }

  /**
   * @param {PuzzleSet} set
   * @param {number} length
   * @param {number} chosen
   */
  #gradeButton(set, length, chosen) {
    const grade = gradeOf(set, length);
    const click = () => this.#draw(set, length);
    return html(
      "button",
      { type: "button", "data-key": length, "aria-pressed": length === chosen, click },
      html("small", {}, "Win in "),
      html("strong", {}, `${length}`),
      html("progress", { value: solvedCount(grade), max: grade.length || 1, "aria-hidden": true }),
    );
  }

  #listedButtons() {
    const { standings, last } = progress();
    return this.#listed.map((puzzle, index) => {
      const standing = standings[keyOf(puzzle)];
      const { sign = "", words = "new" } = STANDINGS[standing] ?? {};
      const attributes = {
        type: "button",
        class: standing ?? null,
        "aria-label": `Puzzle ${index + 1}, ${words}`,
        "aria-current": keyOf(puzzle) === last || null,
        click: () => this.#choose(puzzle),
      };
      return html("button", attributes, `${index + 1}`, html("span", {}, sign));
    });
  }
}
