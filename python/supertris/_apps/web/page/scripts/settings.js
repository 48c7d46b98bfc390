// What the browser remembers of the user's choices.

/**
 * Storage can be full or forbidden, and browsers limit how often an address may change. Play must
 * go on regardless.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @param {string} name */
export const setting = (name) => attempt(() => localStorage.getItem(`supertris:${name}`));

/**
 * @param {string} name
 * @param {string} value
 */
export function keepSetting(name, value) {
  attempt(() => localStorage.setItem(`supertris:${name}`, value));
}
