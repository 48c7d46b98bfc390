/** @param {Session} _session */
export function offerPuzzles(_session) {}
