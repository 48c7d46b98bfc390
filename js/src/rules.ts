// The options of the rules, from the core's table, for a front end's dialog and its labels.

import { Board } from "./board.js";
import { asText } from "./checks.js";
import { c, core } from "./handles.js";

/** A word of the rules: a flag, whose numbers are `null`, or a limit from 1 to `highest`. */
export interface RuleOption {
  word: string;
  /** What the word means without a number. */
  usual: number | null;
  highest: number | null;
}

/** The value of each option. A limit that is off is `null`. */
export interface Rules {
  fractal: number | null;
  freedom: boolean;
  majority: boolean;
  playable: boolean;
  sudoku: number | null;
  wild: boolean;
}

export const Rules = {
  /** Every option, in alphabetical order. */
  get options(): RuleOption[] {
    const rows = core.readText(c.supertris_wasm_rule_options).trim().split("\n");
    return rows.map((row) => {
      const [word, ...numbers] = row.split(" ");
      const [usual = null, highest = null] = numbers.map(Number);
      return { word, usual, highest };
    });
  },

  /**
   * Reads words joined by `+`, such as `board.rules`.
   * @throws {NotationError} If they are not rules.
   */
  parse(text: string): Rules {
    const standard = new Board({ rules: asText("rules", text) }).rules;
    const terms = standard.split("+").map((term) => term.split("="));
    const values = Rules.options.map(({ word, usual }) => {
      const term = terms.find(([name]) => name === word);
      if (usual === null) return [word, term !== undefined];
      return [word, term ? Number(term[1] ?? usual) : null];
    });
    return Object.fromEntries(values);
  },
};
