// Sharing a few workers between searches.
//
// Without a SharedArrayBuffer, which needs special HTTP headers, nothing can signal to a worker
// that is busy. So a task that ends early takes its worker with it.

import { wrongType } from "./checks.js";
import type { Job, Reply } from "./messages.js";
import { loadEngine, type StartThread, type Thread } from "./threads.js";

const MOST_WORKERS = 8;

interface Seat {
  thread: Thread;
  /** The engine whose table the worker holds. */
  engine?: number | undefined;
  task?: Task<unknown> | undefined;
}

/** The one that has gone longest without a new task comes first. */
const seats = new Set<Seat>();
const waiting = new Set<Task<unknown>>();
let loading: Promise<StartThread> | undefined;

export class Task<Result> {
  readonly result: Promise<Result>;
  #resolve!: (result: unknown) => void;
  #reject!: (reason: unknown) => void;
  #seat: Seat | undefined;
  readonly #job: Job;
  readonly #signal: AbortSignal | undefined;
  readonly #onProgress: ((progress: unknown) => void) | undefined;
  readonly #onAbort = () => this.#fail(this.#signal?.reason);

  constructor(job: Job, signal?: AbortSignal, onProgress?: (progress: Result) => void) {
    if (signal != null && typeof signal.addEventListener !== "function") {
      throw wrongType("signal", "an AbortSignal", signal);
    }
    if (signal?.aborted) throw signal.reason;
    this.#job = job;
    this.#signal = signal;
    this.#onProgress = onProgress as (progress: unknown) => void;
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve as (result: unknown) => void;
      this.#reject = reject;
    });
    signal?.addEventListener("abort", this.#onAbort);
    waiting.add(this);
    Task.#dispatch();
  }

  /** Gives this result now, and abandons the work. */
  finish(result: Result): void {
    this.#end();
    this.#resolve(result);
  }

  #fail(reason: unknown): void {
    this.#end();
    this.#reject(reason);
  }

  #end(): void {
    this.#signal?.removeEventListener("abort", this.#onAbort);
    waiting.delete(this);
    if (this.#seat?.task === this) discard(this.#seat);
    Task.#dispatch();
  }

  #receive(seat: Seat, reply: Reply): void {
    if ("result" in reply) {
      seat.task = undefined;
      seat.thread.rest();
      this.finish(reply.result as Result);
    } else if ("error" in reply) {
      this.#fail(reply.error);
    } else {
      try {
        this.#onProgress?.(reply.progress);
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  #begin(startThread: StartThread): void {
    const { engine } = this.#job;
    const all = [...seats];
    const idle = all.filter((seat) => !seat.task);
    // An engine's searches take turns on one worker. Only in a full house does it lose its table.
    const seat =
      all.find((seat) => engine !== undefined && seat.engine === engine) ??
      idle.find((seat) => seat.engine === undefined) ??
      (seats.size < MOST_WORKERS ? Task.#newSeat(startThread) : idle[0]);
    if (!seat || seat.task) return;
    waiting.delete(this);
    seats.delete(seat);
    seats.add(Object.assign(seat, { engine, task: this }));
    this.#seat = seat;
    seat.thread.work(this.#job);
  }

  static #newSeat(startThread: StartThread): Seat {
    const seat: Seat = {
      thread: startThread(
        (reply) => {
          if (seat.task) seat.task.#receive(seat, reply);
        },
        (error) => (seat.task ? seat.task.#fail(error) : discard(seat)),
      ),
    };
    return seat;
  }

  static async #dispatch(): Promise<void> {
    if (waiting.size === 0) return;
    try {
      loading ??= loadEngine();
      const startThread = await loading;
      for (const task of waiting) task.#begin(startThread);
    } catch (error) {
      loading = undefined; // The network may come back.
      const failed = [...waiting];
      waiting.clear();
      for (const task of failed) task.#fail(error);
    }
  }
}

/** The next job that needs a worker gets this engine's, and no new one is started for it. */
export function vacateSeat(engine: number): void {
  for (const seat of seats) if (seat.engine === engine && !seat.task) seat.engine = undefined;
}

function discard(seat: Seat): void {
  seats.delete(seat);
  seat.task = undefined;
  seat.thread.terminate();
}
