/** Text is not valid rules, a move or a position. The message says why. */
export class NotationError extends Error {
  override name = "NotationError";
}

/** A move cannot be played in this position. The message says why. */
export class IllegalMoveError extends Error {
  override name = "IllegalMoveError";
}
