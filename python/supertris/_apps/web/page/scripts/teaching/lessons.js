// The introduction's positions. In each, one move by X shows one rule.

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} rules
 * @property {string | null} position
 * @property {string | null} move The one that is asked for, or null for any.
 * @property {string} task
 * @property {(move: string) => string} moral
 */

/** @type {Lesson[]} */
export const CLASSIC_LESSONS = [
  {
    title: "Your cell sends your opponent",
    rules: "classic",
    position: null,
    move: null,
    task: "There are nine small boards. The first move may go anywhere: mark any cell.",
    moral: (move) =>
      `You marked cell ${move.at(-1)} of its board, so O must play in the board in that same place.`,
  },
  {
    title: "Three in a row wins a board",
    rules: "classic",
    position:
      "xo..x..../.x..o..../........./o......../...xoo.ox/o....x.../........./....x..../o...x.... x 1",
    move: "1-9",
    task: "O has sent you to the top left board. Make three in a row there.",
    moral: () => "That board is yours, and closed. Your cell still sends O, to the bottom right.",
  },
  {
    title: "A closed board gives a free move",
    rules: "classic",
    position:
      "ox..o...o/.o..xx.../........./x....x.../...oxx.xo/x....oo.o/.......x./.o..o..o./x..oo..xx x 3",
    move: "3-1",
    task: "O has won the top left board. Send O there anyway, by marking a top left cell.",
    moral: () => "Nobody can play in a closed board, so O may play anywhere. That is a big gift.",
  },
  {
    title: "Three boards in a row win",
    rules: "classic",
    position:
      "xo..x...x/xx.ooo..o/o...x.o../oox..o.../o..xoooox/ox...xxox/.o.xx.xoo/.x..x..x./ox.xxx.oo x 7",
    move: "7-1",
    task: "You have two boards of the bottom row. Win the third.",
    moral: () => "Three boards in a row win the game. Those are all of the classic rules.",
  },
];

/** @type {Record<string, Lesson | undefined>} By the option's word. */
export const OPTION_LESSONS = {
  majority: {
    title: "Majority: more boards win",
    rules: "majority",
    position:
      "oxxxxooox/x.xxo.xx./oxox.oxoo/oo.o..oxx/x...oxxox/xx.ox.xx./oxxxoooox/.o..o.xo./xxxx.xx.o x -",
    move: "5-4",
    task: "Nobody can make three boards in a row any more. Win the last open board.",
    moral: () => "The classic game would be a draw. Under majority, more boards win.",
  },
  freedom: {
    title: "Freedom: a win has its price",
    rules: "freedom",
    position:
      "xo..x..../.x..o..../........./o......../...xoo.ox/o....x.../........./....x..../o...x.... x 1",
    move: "1-9",
    task: "Win the top left board, and see where O may then play.",
    moral: () => "Under freedom, each board that you win lets your opponent play anywhere.",
  },
  sudoku: {
    title: "Sudoku: mind the long rows",
    rules: "sudoku",
    position:
      "...xxxxxo/...o..oo./x..o...o./ox..oooxx/o.......x/.xxo..x.o/o.xx.o..x/o.ox.x.../.x.xooo.. x 5",
    move: "5-7",
    task: "The edges count marks in each long row and column. The limit here is 4. Try the ringed !",
    moral: () =>
      "A fifth mark in one row or column loses at once. A ! warns you of each such move.",
  },
  fractal: {
    title: "Fractal: a tie becomes a game",
    rules: "fractal",
    position:
      "....o..../....x..../....o..../....o..../xoxx.ooxo/....x..../....x..../....o..../....x.... x 5",
    move: "5-5",
    task: "The middle board has one cell left, and nobody can win it. Fill it.",
    moral: () => "A whole new game replaces the tied board. Whoever wins it takes that square.",
  },
  playable: {
    title: "Playable: won boards stay in play",
    rules: "playable",
    position:
      "ox..o...o/.o..xx.../........./x....x.../...oxx.xo/x....oo.o/.......x./.o..o..o./x..oo..xx x 3",
    move: "3-1",
    task: "O has won the top left board. Send O there, by marking a top left cell.",
    moral: () => "O gets no free move, and must play there. The board stays O's whatever follows.",
  },
  wild: {
    title: "Wild: a tie counts for both",
    rules: "wild",
    position:
      "o.xo.o.xo/x.....o../......ooo/.......ox/x.o...ooo/....x..x./xox.x.x.x/xxo.x.o.x/o.xxxooox x 9",
    move: "9-2",
    task: "You have two boards of the bottom row, and cannot win the third. Tie it.",
    moral: () => "Under wild a tied board counts for both players, so it completes your row.",
  },
};
