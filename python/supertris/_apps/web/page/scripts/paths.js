// Paths as text, such as 5-3. The root's is empty.

/** @param {string} path */
export const depthOf = (path) => Math.ceil(path.length / 2);

/**
 * @param {string} path
 * @param {number} depth
 */
export const prefixOf = (path, depth) => path.slice(0, Math.max(2 * depth - 1, 0));

/** @param {string} path */
export const parentOf = (path) => prefixOf(path, depthOf(path) - 1);

/**
 * @param {string} path
 * @param {number} index From 0.
 */
export const childOf = (path, index) => (path ? `${path}-${index + 1}` : `${index + 1}`);

/**
 * The index, from 0, that a path takes at a depth.
 * @param {string} path
 * @param {number} depth
 */
export const stepOf = (path, depth) => Number(path[2 * depth]) - 1;

/**
 * Only the end of a deep path says anything to a reader.
 * @param {string} path
 */
export const shortened = (path) => (depthOf(path) <= 5 ? path : `…${path.slice(-5)}`);

/**
 * The game whose board a move marks.
 * @param {string} move
 */
export const gameOfMove = (move) => parentOf(parentOf(move));
