// You play X against the engine, under any rules.

import { Board, Engine, Move } from "supertris";

const MARKS = ["", "X", "O", "–"]; // By the numbers in `cells` and `squares`.
const NESTED = 4;
const [form] = document.forms;
const [status] = document.getElementsByTagName("p");
const [main] = document.getElementsByTagName("main");

let board = new Board();
let engine = new Engine({ level: form.level.valueAsNumber });
let thinking = new AbortController();

/** @param {string} tag @param {object} properties @param {Node[]} children @param {number} mark */
function element(tag, properties, children = [], mark = 0) {
  const made = Object.assign(document.createElement(tag), properties);
  if (MARKS[mark]) made.dataset.mark = MARKS[mark];
  made.append(...children);
  return made;
}

/** @param {number[]} path @param {string[]} playable @returns {HTMLElement} */
function drawGame(path, playable) {
  const [cells, last] = [board.cells(path), board.history.at(-1)];
  const squares = Array.from(board.squares(path), (state, square) => {
    if (state === NESTED) return drawGame([...path, square], playable);
    const buttons = Array.from(cells.subarray(9 * square, 9 * square + 9), (mark, cell) => {
      const move = Move.fromIndex(9 * square + cell, path);
      const look = { ariaLabel: `${move} ${MARKS[mark]}`, className: move === last ? "last" : "" };
      const action = { disabled: !playable.includes(move), onclick: () => play(move) };
      return element("button", { ...look, ...action }, [], mark);
    });
    return element("div", { className: "grid" }, buttons, state);
  });
  return element("div", { className: "grid" }, squares);
}

function draw() {
  main.replaceChildren(drawGame(board.activeGame, board.turn === "x" ? board.legalMoves() : []));
  const winner = board.outcome()?.winner;
  if (board.isOver()) status.textContent = winner ? `${winner.toUpperCase()} wins.` : "A draw.";
  else status.textContent = board.turn === "x" ? "Your move." : "Thinking…";
}

/** @param {string} move */
async function play(move) {
  board.push(move);
  draw();
  if (board.turn === "x") return;
  const { signal } = thinking;
  const reply = await engine.search(board, { signal }).catch((error) => {
    if (!signal.aborted) status.textContent = error.message;
  });
  if (reply?.move) play(reply.move);
}

form.onsubmit = (event) => {
  event.preventDefault();
  try {
    board = new Board({ rules: form.rules.value });
    engine = new Engine({ level: form.level.valueAsNumber });
    thinking.abort();
    thinking = new AbortController();
    draw();
  } catch (error) {
    status.textContent = String(error);
  }
};

draw();
