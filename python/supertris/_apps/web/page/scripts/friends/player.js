// A player's name and clock, above the board. The server keeps the time, and this only shows it.

import { classes, html, setText } from "../dom.js";
import { upper } from "../words.js";

const TICK_MS = 100;
const LOW_SECONDS = 10;

/** @param {number} seconds */
function timeText(seconds) {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

export class PlayerView {
  #side;
  #name = html("bdi", { class: "friend-name" });
  #note = html("span", { class: "friend-note" });
  #clock = html("span", { role: "timer", hidden: "" });
  #ticking = 0;
  element = html("span", { class: "friend" }, this.#name, this.#note, this.#clock);

  /** @param {Side} side */
  constructor(side) {
    this.#side = side;
    this.#clock.ariaLabel = `${upper(side)}'s clock`;
  }

  /** @param {FriendView} view One that has just arrived. */
  show({ seats, you, clock, running }) {
    const seat = seats[this.#side];
    const isYou = you === this.#side;
    const otherwise = isYou ? "You" : you ? "Friend" : "Player";
    setText(this.#name, seat ? seat.name || otherwise : "Free seat");
    setText(this.#note, isYou && seat?.name ? "you" : seat?.is_present === false ? "away" : "");
    this.#clock.hidden = !clock;

    const [isRunning, arrivedAt] = [running === this.#side, performance.now()];
    const tick = () => {
      const spent = isRunning ? (performance.now() - arrivedAt) / 1000 : 0;
      const seconds = Math.max((seat?.seconds ?? clock?.seconds ?? 0) - spent, 0);
      setText(this.#clock, timeText(seconds));
      this.#clock.className = classes({ running: isRunning, low: seconds < LOW_SECONDS });
    };
    this.stop();
    tick();
    if (isRunning) this.#ticking = setInterval(tick, TICK_MS);
  }

  stop() {
    clearInterval(this.#ticking);
    this.#clock.classList.remove("running");
  }
}
