// Making one `Game` from another.

export const PERSON = 0;
export const STRONGEST_LEVEL = 10;
export const DEFAULT_LEVEL = 5;
/** @type {Side[]} */
export const SIDES = ["x", "o"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/**
 * @param {Partial<Game>} fields
 * @returns {Game}
 */
export function newGame(fields = {}) {
  return {
    id: newId(),
    rules: "classic",
    position: null,
    moves: [],
    tags: {},
    comments: {},
    marks: {},
    annotations: {},
    variations: [],
    levels: { x: PERSON, o: DEFAULT_LEVEL },
    ply: fields.moves?.length ?? 0,
    ...fields,
  };
}

/**
 * @template T
 * @param {Record<string, T>} record
 * @param {(key: string) => boolean} isKept
 */
function filtered(record, isKept) {
  return Object.fromEntries(Object.entries(record).filter(([key]) => isKept(key)));
}

/**
 * @param {MoveNotes} notes
 * @param {(ply: number) => boolean} isKept Is given the ply of the move that a note is about.
 * @returns {MoveNotes}
 */
function notesWhere({ comments, marks, annotations, variations }, isKept) {
  const isKeyKept = (/** @type {string} */ ply) => isKept(Number(ply));
  return {
    comments: filtered(comments, isKeyKept),
    marks: filtered(marks, isKeyKept),
    annotations: filtered(annotations, isKeyKept),
    variations: variations.filter(({ ply }) => isKept(ply + 1)),
  };
}

/**
 * Without the moves that could be redone. If variations branch from those, they all stay: the
 * moves become a variation of whichever is played next.
 * @param {Game} game
 * @returns {Game}
 */
export function cutShort(game) {
  const { ply, moves } = game;
  const tags = filtered(game.tags, (name) => name.toLowerCase() !== "result");
  if (ply === moves.length) return { ...game, tags };
  const played = notesWhere(game, (each) => each <= ply);
  const left = notesWhere(game, (each) => each > ply);
  if (left.variations.length > 0) {
    const nested = left.variations.filter((each) => each.ply > ply);
    const siblings = left.variations.filter((each) => each.ply === ply);
    played.variations.push(
      { ...left, ply, moves: moves.slice(ply), variations: nested },
      ...siblings.map(({ comments_above: _, ...sibling }) => sibling),
    );
  }
  return { ...game, ...played, tags, moves: moves.slice(0, ply) };
}

/**
 * Undoes a `cutShort` that no move has followed yet, since a variation must replace a move.
 * @param {Game} game
 * @returns {Game}
 */
export function madeWhole(game) {
  const left = game.variations.find(({ ply }) => ply === game.moves.length);
  if (!left) return game;
  return {
    ...game,
    moves: [...game.moves, ...left.moves],
    comments: { ...game.comments, ...left.comments },
    marks: { ...game.marks, ...left.marks },
    annotations: { ...game.annotations, ...left.annotations },
    variations: [...game.variations.filter((each) => each !== left), ...(left.variations ?? [])],
  };
}

/**
 * @param {Game} game
 * @param {string} move
 * @returns {Game}
 */
export function withMove(game, move) {
  const whole = madeWhole(game);
  // A move that is played again keeps its notes, and is no variation of itself.
  if (whole.moves[game.ply] === move) return cutShort({ ...whole, ply: game.ply + 1 });
  const played = cutShort(whole);
  return { ...played, moves: [...played.moves, move], ply: game.ply + 1 };
}

/**
 * How many items two lists have in common at their starts.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedLength(one, other) {
  const parting = one.findIndex((item, index) => item !== other[index]);
  return parting < 0 ? one.length : parting;
}

/**
 * How far two games go together.
 * @param {GameRequest} one
 * @param {GameRequest} other
 * @returns {number} The number of moves, or -1 if they start differently.
 */
export function sharedPlies(one, other) {
  if (one.rules !== other.rules || one.position !== other.position) return -1;
  return sharedLength(one.moves, other.moves);
}

/**
 * The tag that names the player, or that would. Chess tools call X White and O Black.
 * @param {Notes} game
 * @param {Side} side
 */
export function nameTag({ tags }, side) {
  const names = [side.toUpperCase(), side, side === "x" ? "White" : "Black"];
  return names.find((name) => name in tags) ?? names["White" in tags || "Black" in tags ? 2 : 0];
}

/**
 * The name that a record gives the player, if any.
 * @param {Notes} game
 * @param {Side} side
 * @returns {string | undefined}
 */
export const taggedName = (game, side) => game.tags[nameTag(game, side)];

/**
 * @param {Game} game
 * @param {Side} side
 */
export function nameOf(game, side) {
  const level = game.levels[side];
  const name = taggedName(game, side);
  if (level === PERSON) return name ?? "Person";
  const isOurs = name === undefined || /^(Person|supertris level \d+)$/.test(name);
  return isOurs ? `supertris level ${level}` : name;
}
