// The card "How to play": the options in force, and the ways into the introduction.

import { ruleOptions } from "../api.js";
import { chooseCard } from "../cards.js";
import { byId, html } from "../dom.js";
import { report } from "../notice.js";
import { keepSetting, setting } from "../settings.js";
import { capitalised, counted } from "../words.js";
import { Introduction } from "./introduction.js";
import { CLASSIC_LESSONS, OPTION_LESSONS } from "./lessons.js";

/**
 * What an option's limit means, and what the board shows of it.
 * @param {RuleOption} option
 * @param {number} limit
 */
function limitText({ word, highest }, limit) {
  if (word === "sudoku") {
    return `The limit is ${limit}. The numbers on the edges count X's marks on the top and left, and O's on the bottom and right. A box marks the limit, and ! a move that passes it.`;
  }
  const depth = limit === highest ? "" : `Games nest ${counted(limit, "level")} deep. `;
  return `${depth}Once started, a nested game is played to its end. If it has no three in a row, more boards win it.`;
}

/** @param {Session} session */
export function showRules(session) {
  const options = ruleOptions();
  /** @param {import("./lessons.js").Lesson[]} lessons */
  const teach = (lessons) => new Introduction(session, lessons).start();
  /** @type {State["rules"] | null} */
  let shown = null;
  /** @param {string} word */
  const choiceOf = (word) => Object.entries(shown ?? {}).find(([name]) => name === word)?.[1];

  /** @param {RuleOption} option */
  function item(option) {
    const { word, summary } = option;
    const [value, lesson] = [choiceOf(word), OPTION_LESSONS[word]];
    const button = { type: "button", class: "link", click: () => lesson && teach([lesson]) };
    return html(
      "li",
      {},
      html("strong", {}, `${capitalised(word)}. `),
      `${summary} `,
      typeof value === "number" && `${limitText(option, value)} `,
      lesson !== undefined && html("button", button, `Try ${word}`),
    );
  }

  async function draw() {
    const all = await options;
    const inForce = all.filter(({ word }) => choiceOf(word));
    byId("options-in-force").replaceChildren(...inForce.map(item));
    byId("other-options").replaceChildren(
      ...all.filter((each) => !inForce.includes(each)).map(item),
    );
  }

  session.onChange(({ state: { rules }, game }) => {
    if (rules.text === shown?.text) return;
    // A small window shows one card, and a newcomer has more use for this one than for no moves.
    const isNewcomer = !shown && !session.activity && !setting("has-visited");
    if (isNewcomer && game.line.length === 1) chooseCard("rules");
    keepSetting("has-visited", "true");
    shown = rules;
    // A line may break after a plus, but not inside a word.
    const words = rules.text.split(/(?<=\+)/);
    byId("rules").replaceChildren(...words.map((word) => html("span", {}, word)));
    draw().catch(report);
  });
  byId("introduction-button").addEventListener("click", () => {
    const inForce = Object.entries(OPTION_LESSONS).filter(([word]) => choiceOf(word));
    teach([...CLASSIC_LESSONS, ...inForce.flatMap(([, lesson]) => lesson ?? [])]);
  });
}
