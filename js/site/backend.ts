// The static site's back end, which the build puts in the place of the page's backend.js.

import type { BackEnd } from "page/api.js";
import type { Answer, Question } from "./worker.js";

const NOT_LOADED = "The game could not be loaded. Check the connection, and reload the page.";

// A browser offers service workers only over HTTPS and on loopback. The page plays without.
addEventListener("load", () => {
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
});

const worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
const waiting = new Map<number, (answer: Answer) => void>();
let questionsAsked = 0;
let hasFailed = false;

worker.onmessage = ({ data }: MessageEvent<Answer>) => waiting.get(data.id)?.(data);
worker.onerror = () => {
  hasFailed = true;
  for (const [id, settle] of waiting) settle({ id, refusal: NOT_LOADED });
};

async function ask<Result>(route: Question["route"], body: unknown, signal?: AbortSignal | null) {
  signal?.throwIfAborted();
  if (hasFailed) throw new Error(NOT_LOADED);
  const id = questionsAsked++;
  const withdraw = () => worker.postMessage(id);
  signal?.addEventListener("abort", withdraw);
  worker.postMessage({ id, route, body } satisfies Question);
  const answer = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  signal?.removeEventListener("abort", withdraw);
  signal?.throwIfAborted();
  if ("refusal" in answer) throw new Error(answer.refusal);
  return answer.result as Result;
}

export const backEnd: BackEnd = {
  lacks: {
    dialects:
      "This site reads and writes supertris's own formats. For others, run supertris serve.",
    pictures: "Saving a picture needs supertris serve.",
    friends: "A live game needs a server, and this site has none: run supertris serve --lan.",
  },
  post: ask,
  read: (data, options, signal) => ask("read", { data: new Blob([data]), ...options }, signal),
  ruleOptions: () => ask("options", null),
};
