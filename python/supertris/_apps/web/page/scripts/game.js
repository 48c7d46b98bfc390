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
 * Without the moves that could be redone.
 * @param {Game} game
 * @returns {Game}
 */
export function cutShort(game) {
  const isPlayed = (/** @type {string} */ ply) => Number(ply) <= game.ply;
  return {
    ...game,
    moves: game.moves.slice(0, game.ply),
    tags: filtered(game.tags, (name) => name.toLowerCase() !== "result"),
    comments: filtered(game.comments, isPlayed),
    marks: filtered(game.marks, isPlayed),
  };
}

/**
 * @param {Game} game
 * @param {string} move
 * @returns {Game}
 */
export function withMove(game, move) {
  const played = cutShort(game);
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
 * The name that a record gives the player, if any.
 * @param {Notes} game
 * @param {Side} side
 */
export function taggedName(game, side) {
  return game.tags[side.toUpperCase()] ?? game.tags[side];
}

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
