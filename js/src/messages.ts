// What the page and a worker say to each other. The page has checked every value.

interface AnyJob {
  position: string;
  rules: string;
  /** Which engine's table the job needs. */
  engine?: number;
}

export interface EngineSettings {
  level?: number | undefined;
  hashMb?: number | undefined;
  seed: bigint;
}

export interface SearchJob extends AnyJob {
  kind: "search";
  settings: EngineSettings;
  seconds: number | undefined;
  depth: number | undefined;
  nodes: bigint | undefined;
  lines: number | undefined;
  moves: string | undefined;
}

export interface SolveJob extends AnyJob {
  kind: "solve";
  seconds: number | undefined;
  hashMb: number | undefined;
}

export interface ForcedWinsJob extends AnyJob {
  kind: "forcedWins";
  within: number;
}

export type Job = SearchJob | SolveJob | ForcedWinsJob;

export type Reply = { progress: unknown } | { result: unknown } | { error: unknown };
