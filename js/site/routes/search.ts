// The engine's move and best lines.

import { TABLE_MB } from "built/facts.json";
import { Engine, type EngineOptions } from "supertris";
import { type Asked, boardOf } from "../games.js";

type Request = Asked & { level?: number; time?: number; lines?: number; seed?: number };

export async function search(request: Request, signal: AbortSignal) {
  const { level, time, lines, seed } = request;
  const found = await withEngine({ level, seed }, (engine) =>
    engine.search(boardOf(request), { time, lines, signal }),
  );
  return {
    move: found.move,
    score: found.score,
    ends_in: found.endsIn,
    lines: found.lines.map(({ score, pv }) => lineOf(score, pv)),
    depth: found.depth,
    nodes: Number(found.nodes),
  };
}

/** Each request has an engine of its own, as on the server, and leaves its worker to the next. */
export function withEngine<Result>(
  options: EngineOptions,
  use: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const engine = new Engine({ ...options, hashMb: TABLE_MB });
  return use(engine).finally(() => engine.clear());
}

export function lineOf(score: number, pv: string[]) {
  const endsIn = Math.abs(score) === 1 ? pv.length : null;
  const length = endsIn === null ? "" : ` in ${Math.floor((endsIn + Number(score > 0)) / 2)}`;
  return { move: pv[0], score, ends_in: endsIn, text: scoreText(score) + length, pv };
}

/** Rounding never makes an estimate look like a proof. */
export function scoreText(score: number): string {
  const size = Math.abs(score);
  if (size === 1) return score > 0 ? "win" : "loss";
  const isTieToEven = size % 0.5 === 0.125; // Python rounds these two down, and toFixed up.
  const digits = Math.min(isTieToEven ? size - 0.005 : size, 0.99).toFixed(2);
  return `${score < 0 && digits !== "0.00" ? "-" : "+"}${digits}`;
}
