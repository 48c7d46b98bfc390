/** @param {Session} _session */
export function offerFriends(_session) {}
