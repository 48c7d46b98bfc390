// The server's stateless routes, over the npm package. tests/apps/web/site holds the two together.

import { OPTIONS } from "built/facts.json";
import { Board, forcedWins } from "supertris";
import { forced } from "./routes/forced.js";
import { read } from "./routes/read.js";
import { review } from "./routes/review.js";
import { search } from "./routes/search.js";
import { state } from "./routes/state.js";
import { write } from "./routes/write.js";

type Route = (body: never, signal: AbortSignal) => unknown;

const ROUTES = { forced, options: () => OPTIONS, read, review, search, state, write };

/** Its `id` alone, sent later, withdraws it. */
export interface Question {
  id: number;
  route: keyof typeof ROUTES;
  body: unknown;
}

export type Answer = { id: number } & ({ result: unknown } | { refusal: string });

const underWay = new Map<number, AbortController>();

async function answer({ id, route, body }: Question): Promise<Answer> {
  const controller = new AbortController();
  underWay.set(id, controller);
  try {
    return { id, result: await (ROUTES[route] as Route)(body as never, controller.signal) };
  } catch (error) {
    return { id, refusal: (error as Error).message };
  } finally {
    underWay.delete(id);
  }
}

self.onmessage = async ({ data }: MessageEvent<Question | number>) => {
  if (typeof data === "number") underWay.get(data)?.abort();
  else self.postMessage(await answer(data));
};

// Loads the engine while the person thinks. If that fails, the first search will say why.
forcedWins(new Board(), 0).catch(() => {});
