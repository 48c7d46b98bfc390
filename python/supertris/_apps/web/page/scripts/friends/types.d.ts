// The messages of a game between friends, as in friends/messages.py and friends/table.py.

interface TimeControl {
  seconds: number;
  increment: number;
}

interface FriendSeat {
  name: string;
  is_present: boolean;
  seconds: number | null;
}

interface FriendEnding {
  winner: Side | null;
  reason: Outcome["reason"] | "resignation" | "time" | "length";
}

interface FriendView {
  /** Null for a spectator. */
  you: Side | null;
  rules: string;
  clock: TimeControl | null;
  seats: Partial<Record<Side, FriendSeat>>;
  spectators: number;
  /** All of them, once the connection has put them together. */
  moves: string[];
  /** Whose clock runs. */
  running: Side | null;
  ending: FriendEnding | null;
  rematch_offer: Side | null;
  rematch_id: string | null;
}

interface Invitation {
  name: string;
  rules: string;
  side: Side | null;
  clock: TimeControl | null;
}

type FriendAction =
  | { do: "join"; secret: string; name: string }
  | { do: "play"; ply: number; move: string }
  | { do: "resign" }
  | { do: "rematch"; wanted: boolean };
