// An instance of one of the WebAssembly modules, and the conventions of the C interface.

import { IllegalMoveError, NotationError } from "./errors.js";

/** Those of the C header and of cpp/bindings/wasm. The link fails if a script misnames one. */
type Functions = Record<string, (...args: (number | bigint)[]) => number>;

/** A function that sets an option, and the value if it takes one. `undefined` leaves it unset. */
export type Setting = [set: Functions[string], value?: number | bigint | string | undefined];

/** By the C interface's codes. */
const ERRORS: Record<number, new (message: string) => Error> = {
  [-1]: RangeError,
  [-2]: NotationError,
  [-3]: IllegalMoveError,
  [-5]: RangeError,
  [-8]: RangeError,
  [-9]: RangeError,
};
const WASI_NOT_SUPPORTED = 52;
const SCRATCH_BYTES = 1024;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The bytes of a module that the build has embedded. */
export function decoded(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export class Instance {
  readonly c: Functions;
  /** Where a function may write a small result, to be read before the next call. */
  readonly scratch: number;
  /** These two are replaced whenever the memory grows. */
  bytes!: Uint8Array;
  view!: DataView;

  constructor(module: WebAssembly.Module, worker: WebAssembly.ModuleImports = {}) {
    const viewMemory = () => {
      const { buffer } = exports.memory as WebAssembly.Memory;
      this.bytes = new Uint8Array(buffer);
      this.view = new DataView(buffer);
    };
    const { exports } = new WebAssembly.Instance(module, {
      worker,
      env: { emscripten_notify_memory_growth: viewMemory },
      wasi_snapshot_preview1: this.#system(),
    });
    viewMemory();
    this.c = exports as Functions;
    this.c._initialize();
    this.scratch = this.c.malloc(SCRATCH_BYTES);
  }

  /** Of the system, the core needs only a clock and an empty environment. */
  #system(): WebAssembly.ModuleImports {
    return {
      clock_time_get: (_clock: number, _precision: bigint, nanoseconds: number) => {
        this.view.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        for (const address of [count, size]) this.view.setUint32(address, 0, true);
        return 0;
      },
      environ_get: () => 0,
      fd_close: () => WASI_NOT_SUPPORTED,
      fd_seek: () => WASI_NOT_SUPPORTED,
      fd_write: () => WASI_NOT_SUPPORTED,
    };
  }

  /** Passes on a function's result, unless that is the code of an error. */
  checked(result: number): number {
    if (result < 0) throw this.#lastError();
    return result;
  }

  /** Passes on a new handle, unless it is NULL. */
  made(handle: number): number {
    if (handle === 0) throw this.#lastError();
    return handle;
  }

  #lastError(): Error {
    const start = this.c.supertris_last_error();
    const message = decoder.decode(this.bytes.subarray(start, this.bytes.indexOf(0, start)));
    return new (ERRORS[this.c.supertris_last_error_code()] ?? Error)(message);
  }

  withMemory<T>(size: number, use: (address: number) => T): T {
    const address = this.c.malloc(size);
    if (address === 0) throw new RangeError("there is not enough memory");
    try {
      return use(address);
    } finally {
      this.c.free(address);
    }
  }

  /** Lends `use` a C string, or NULL for no text. */
  withText<T>(text: string | undefined, use: (address: number) => T): T {
    if (text === undefined) return use(0);
    const most = 3 * text.length;
    return this.withMemory(most + 1, (address) => {
      const { written } = encoder.encodeInto(text, this.bytes.subarray(address, address + most));
      this.bytes[address + written] = 0;
      return use(address);
    });
  }

  /** The caller frees it. */
  newBoard(position: string | undefined, rules: string | undefined): number {
    return this.withText(position, (positionText) =>
      this.withText(rules, (rulesText) =>
        this.made(this.c.supertris_board_new(positionText, rulesText)),
      ),
    );
  }

  /** The caller frees them. */
  newOptions(...settings: Setting[]): number {
    const options = this.made(this.c.supertris_options_new());
    for (const [set, ...values] of settings) {
      const [value] = values;
      if (values.length === 0) this.checked(set(options));
      else if (typeof value === "string")
        this.checked(this.withText(value, (text) => set(options, text)));
      else if (value !== undefined) this.checked(set(options, value));
    }
    return options;
  }

  /** What a function writes in the manner of snprintf. */
  readText(write: (out: number, size: number) => number): string {
    const length = write(this.scratch, SCRATCH_BYTES);
    const read = (out: number) => decoder.decode(this.bytes.subarray(out, out + length));
    if (length < SCRATCH_BYTES) return read(this.scratch);
    return this.withMemory(length + 1, (out) => {
      if (write(out, length + 1) !== length) throw this.#lastError();
      return read(out);
    });
  }

  readMoves(write: (out: number, size: number) => number): string[] {
    const text = this.readText(write);
    return text === "" ? [] : text.split(" ");
  }

  readUint64(write: (out: number) => number): bigint {
    this.checked(write(this.scratch));
    return this.view.getBigUint64(this.scratch, true);
  }

  readDouble(write: (out: number) => number): number {
    this.checked(write(this.scratch));
    return this.view.getFloat64(this.scratch, true);
  }
}
