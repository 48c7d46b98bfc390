// A review lives in the game's own notes: a comment on each move, a mark on a mistake, and the better
// move as a side line. They are those that `supertris analyse` writes, so each reads the other's.

/** @typedef {{score: number, text: string}} Score It is the mover's, and 1 only for a proved win. */
/** @typedef {Score & {mark: string | null, better: (Score & {move: string}) | null}} Verdict */

/** @type {Record<string, string>} */
export const MARK_NAMES = { "??": "blunder", "?": "mistake", "?!": "inaccuracy" };
const MOVES_IN_A_BETTER_LINE = 7;
const SCORE = String.raw`([+-]0\.\d\d|(?:win|loss)(?: in \d+)?)`;
const COMMENT = new RegExp(`^score ${SCORE}(?:; (\\w+), better is ([1-9-]+) with ${SCORE})?$`);

/** @param {string} comment */
export const isVerdict = (comment) => COMMENT.test(comment);

/**
 * The comments that a person wrote.
 * @param {MoveNode} node
 */
export const remarksOf = ({ comments }) => comments.filter((comment) => !isVerdict(comment));

/** @param {string} text */
function scoreOf(text) {
  return { text, score: text.startsWith("win") ? 1 : text.startsWith("loss") ? -1 : Number(text) };
}

/**
 * @param {MoveNode} node
 * @returns {Verdict | null}
 */
export function verdictOf({ comments }) {
  const [, text, name, move, betterText] = comments.findLast(isVerdict)?.match(COMMENT) ?? [];
  if (!text) return null;
  const mark = Object.keys(MARK_NAMES).find((each) => MARK_NAMES[each] === name) ?? null;
  return { ...scoreOf(text), mark, better: move ? { move, ...scoreOf(betterText) } : null };
}

/**
 * The line that starts with the better move, unless it has been deleted.
 * @param {MoveNode} node
 */
export function betterLine(node) {
  const better = verdictOf(node)?.better?.move;
  return node.parent?.children.find(({ move }) => move === better);
}

/**
 * Whether a side line is as a review left it.
 * @param {MoveNode} first
 */
function isReviewsOwn(first) {
  /** @param {MoveNode} node */
  const isBare = (node) =>
    !node.mark &&
    node.annotations.length + node.preface.length === 0 &&
    node.children.length <= 1 &&
    node.comments.length === (node === first ? 1 : 0);
  return first.rank > 0 && verdictOf(first) !== null && first.onward().every(isBare);
}

/**
 * A review's line that someone lengthens is theirs, so no later review may replace it.
 * @param {MoveNode} added
 */
export function adoptLine({ branch }) {
  if (branch && isReviewsOwn(branch)) branch.comments = [];
}

/**
 * Notes a move's review. It replaces an earlier review's notes, but nobody else's.
 * @param {Game} game
 * @param {MoveNode} node
 * @param {MoveReview} review
 */
export function noteReview(game, node, { mark, comment, best }) {
  const oldLine = betterLine(node);
  if (oldLine && isReviewsOwn(oldLine) && !game.line.includes(oldLine)) game.remove(oldLine);
  if (node.mark === verdictOf(node)?.mark) node.mark = "";
  node.comments = [...remarksOf(node), comment];
  node.mark ||= mark ?? "";
  if (!mark || !node.parent || betterLine(node)) return;
  const [first] = node.parent.grow(best.pv.slice(0, MOVES_IN_A_BETTER_LINE));
  first.comments = [`score ${best.text}`];
}

/**
 * The line in view, unless it is a side line with no review of its own. Then the review of the line
 * that it leaves stays in sight.
 * @param {Game} game
 */
export function reviewedLine({ line }) {
  for (;;) {
    const first = line[line.length - 1].branch;
    if (!first?.parent) return line;
    const { children } = first.parent;
    const mistake = children.slice(0, first.rank).find((each) => betterLine(each) === first);
    // A better move comes with its score.
    if (line.slice(first.ply + (mistake ? 1 : 0)).some(verdictOf)) return line;
    line = [...line.slice(0, first.ply), ...(mistake ?? children[0]).onward()];
  }
}

/**
 * The verdicts on that line.
 * @param {Game} game
 */
export function reviewedMoves(game) {
  return reviewedLine(game).flatMap((node) => {
    const [verdict, { parent, ply, move }] = [verdictOf(node), node];
    if (!verdict || !parent) return [];
    return {
      ...verdict,
      node,
      ply,
      move,
      side: game.turnAt(ply).side,
      /** The position in which the move was made. */
      get before() {
        return game.requestFor(parent);
      },
    };
  });
}
