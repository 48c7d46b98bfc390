// Loading the engine, and starting a worker for it in a browser or in Node.

import { decoded } from "./instance.js";
import type { Job, Reply } from "./messages.js";

export interface Thread {
  /** Also keeps Node running until the next `rest`. */
  work(job: Job): void;
  rest(): void;
  terminate(): void;
}

export type StartThread = (
  onReply: (reply: Reply) => void,
  onError: (error: unknown) => void,
) => Thread;

interface NodeWorker {
  postMessage(message: unknown): void;
  on<T>(event: string, listener: (value: T) => void): void;
  ref(): void;
  unref(): void;
  terminate(): void;
}

/** The engine is a file of its own, which nothing downloads before this is called. */
export async function loadEngine(): Promise<StartThread> {
  const { engineBase64, workerSource } = await import("./engine-data.js");
  // Every worker shares the compiled module, and so the code that V8 has optimised in it.
  const module = await WebAssembly.compile(decoded(engineBase64));
  return (typeof Worker === "undefined" ? inNode : inBrowser)(module, workerSource);
}

// A script in a blob needs no help from a bundler, and starts from a CDN's origin too.
function inBrowser(module: WebAssembly.Module, source: string): StartThread {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return (onReply, onError) => {
    const worker = new Worker(url);
    worker.onmessage = (event) => onReply(event.data);
    worker.onerror = (event) => {
      const cause = event.message ?? "does the Content-Security-Policy allow worker-src blob:?";
      onError(new Error(`the engine's worker failed: ${cause}`));
    };
    return {
      work: (job) => worker.postMessage({ module, job }),
      rest() {},
      terminate: () => worker.terminate(),
    };
  };
}

async function inNode(module: WebAssembly.Module, source: string): Promise<StartThread> {
  const name = "node:worker_threads"; // In a variable, so that bundlers do not look for it.
  const threads = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  const script = `const self = require("${name}").parentPort;\n${source}`;
  return (onReply, onError) => {
    // The parent's flags could make Node read the script as an ES module.
    const worker: NodeWorker = new threads.Worker(script, { eval: true, execArgv: [] });
    worker.on("message", onReply);
    worker.on("error", onError);
    return {
      work(job) {
        worker.ref();
        worker.postMessage({ module, job });
      },
      rest: () => worker.unref(),
      terminate: () => worker.terminate(),
    };
  };
}
