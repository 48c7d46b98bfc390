// What scripts/static_site.py takes from the Python package, so that it is stated only there.

declare module "built/facts.json" {
  export const OPTIONS: RuleOption[];
  /** The names of tags that have a usual spelling. */
  export const KNOWN_NAMES: string[];
  export const MAX_VARIATION_DEPTH: number;
  /** The least score that a move must give away to get each mark, worst first. */
  export const LEAST_LOSSES: Record<string, number>;
  export const MARK_NAMES: Record<string, string>;
  export const LIMITS: Record<
    "BODY_BYTES" | "GAMES_IN_A_FILE" | "MOVES" | "SECONDS" | "TABLE_MB",
    number
  >;
}
