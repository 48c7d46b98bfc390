// The server's JSON, as in schema.py, and what the parts of the page share.

type Side = "x" | "o";

interface RuleOption {
  word: string;
  summary: string;
  usual: number | null;
  highest: number | null;
}

interface Outcome {
  winner: Side | null;
  reason: "line" | "majority" | "sudoku" | "draw";
}

interface Grid {
  is_game: boolean;
  takes_marks: boolean;
  outcome: Outcome | null;
  line: number[] | null;
  cells: (Side | null)[] | null;
  squares: Grid[] | null;
}

interface LegalMove {
  move: string;
  target: string | null;
  loses: boolean;
  closes: string | null;
  outcome: Outcome | null;
  starts_game: boolean;
}

interface View {
  path: string;
  game: Grid;
  counts: Record<Side, Record<"rows" | "columns", number[]>>;
  parents: string[];
}

interface State {
  rules: Record<"majority" | "freedom" | "playable" | "wild", boolean> &
    Record<"sudoku" | "fractal", number | null> & { text: string };
  position: string;
  turn: Side;
  target: string;
  in_play: string;
  outcome: Outcome | null;
  legal_moves: LegalMove[];
  last_move: LegalMove | null;
  view: View;
}

interface Line {
  move: string;
  score: number;
  ends_in: number | null;
  text: string;
  pv: string[];
}

interface Search {
  move: string | null;
  score: number;
  ends_in: number | null;
  lines: Line[];
  depth: number;
}

interface MoveReview {
  player: Side;
  move: string;
  score: number;
  mark: string | null;
  comment: string;
  best: Line;
}

/** How to read a text. An empty notation or encoding is one that is not stated. */
type ReadOptions = Record<"rules" | "notation" | "encoding", string>;

interface GameRequest {
  rules: string;
  position: string | null;
  moves: string[];
}

/** What is said about the moves of a game or a variation. Every ply counts from the game's start. */
interface MoveNotes {
  comments: Record<number, string[]>;
  marks: Record<number, string>;
  annotations: Record<number, string[]>;
  variations: Variation[];
}

interface NotedLine extends Partial<MoveNotes> {
  moves: string[];
}

/** Other moves in place of those after the first `ply`. */
interface Variation extends NotedLine {
  ply: number;
  result?: string;
  comments_above?: number;
}

interface Notes extends MoveNotes {
  tags: Record<string, string>;
}

type NotedGame = GameRequest & Notes;

/** Each route's request and answer. */
interface Routes {
  state: [Partial<GameRequest> & { first?: Side; view?: string | null }, State];
  search: [GameRequest & { level?: number; time?: number; lines?: number }, Search];
  review: [GameRequest & { time: number }, { moves: MoveReview[] }];
  forced: [GameRequest & { within: number }, Record<"wins" | "losses", Record<string, number>>];
  write: [GameRequest & Partial<Notes> & { format: string; counts?: boolean }, { text: string }];
}

type Game = import("./game/game.js").Game;
type MoveNode = import("./game/tree.js").MoveNode;
type Session = import("./session.js").Session;

/** What a game is made from. `ply` is how many of its moves are on the board: all by default. */
type GameFields = Partial<NotedGame & { levels: Record<Side, number>; ply: number }>;

/** What the page shows. */
interface Moment {
  game: Game;
  /** The move on the board. The game's own `node` may already be on its way to another. */
  node: MoveNode;
  state: State;
  /** The position, for the back end. */
  request: GameRequest;
  /** Whether the board takes a move. */
  mayMove: boolean;
  isThinking: boolean;
  /**
   * Aborts as soon as anything else is asked for, so whatever was requested for this moment, an
   * engine's reply above all, can never land in another.
   */
  signal: AbortSignal;
}

/** The words around the board: two short lines above it, and a sentence or two below. */
interface Headline extends Record<"status" | "detail" | "advice", string> {
  /** Whose symbol stands beside them: null for a draw's. */
  side: Side | null;
}

/** What takes the board from the user's own game for a time, with no engine help and no saving. */
interface Activity {
  /** The heading of its card. */
  title: string;
  /** The contents of that card. */
  panel: HTMLElement;
  /** At most four, in place of those under the board. */
  buttons?: HTMLElement[];
  /** Shown above the board. */
  players?: Record<Side, Node | string>;
  /** Whether the move list is there, by which earlier positions can be seen. */
  showsMoves?: boolean;
  /** The page's address, from its # on. */
  link?: string;
  /** What "Save and share" offers in place of a link to the moves. */
  sharedLink?: string;
  /** For the record that it saves. */
  tags?: Record<string, string>;
  /** Is asked only in an unfinished position, after the last move presented. */
  mayMove(state: State): boolean;
  /** Is given a legal move. The board then waits for `present` or `refresh`. */
  play(move: string, moment: Moment): void;
  /** What it leaves out is as in any game. */
  headline?(moment: Moment): Partial<Headline>;
  /** The answer to a press on the board when it takes no move. */
  refusal?: string;
  /** What Leave does, if not to go to the user's own game. */
  leave?(): Promise<void>;
  /** Is called when something else takes the board. */
  end?(): void;
}
