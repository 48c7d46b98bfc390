// What scripts/static_site.py takes from the Python package, so that it is stated only there.

declare module "built/facts.json" {
  export const OPTIONS: RuleOption[];
  /** The names of tags that have a usual spelling. */
  export const KNOWN_NAMES: string[];
  /** The least score that a move must give away to get each mark, worst first. */
  export const LEAST_LOSSES: Record<string, number>;
  export const MARK_NAMES: Record<string, string>;

  // The server's limits, and the library's.
  export const BODY_BYTES: number;
  export const GAMES_IN_A_FILE: number;
  export const MOVES: number;
  export const SECONDS: number;
  export const TABLE_MB: number;
  export const MAX_COMMENTS: number;
  export const MAX_COMMENT_TEXT: number;
  export const MAX_TAGS: number;
  export const MAX_VARIATIONS: number;
  export const MAX_VARIATION_DEPTH: number;
}
