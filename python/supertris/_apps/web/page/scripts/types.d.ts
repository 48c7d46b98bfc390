// The server's JSON, as in schema.py, and the game as the page keeps it.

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
}

interface View {
  path: string;
  game: Grid;
  counts: Record<Side, Record<"rows" | "columns", number[]>>;
  parents: string[];
}

interface State {
  rules: { text: string; sudoku: number | null; fractal: number | null };
  position: string;
  turn: Side;
  target: string;
  in_play: string;
  outcome: Outcome | null;
  legal_moves: LegalMove[];
  view: View;
}

interface Line {
  move: string;
  score: number;
  text: string;
  pv: string[];
}

interface Search {
  move: string | null;
  score: number;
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

/** Other moves in place of those after the first `ply`. */
interface Variation extends Partial<MoveNotes> {
  ply: number;
  moves: string[];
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
  write: [GameRequest & Partial<Notes> & { format: string; counts?: boolean }, { text: string }];
}

/** Never changed: a move makes a new one. */
interface Game extends NotedGame {
  /** Its name among the recent games. */
  id: string;
  /** The engine's level for each side, or 0 for a person. */
  levels: Record<Side, number>;
  /** How many of the moves are on the board. The others can be redone. */
  ply: number;
}
