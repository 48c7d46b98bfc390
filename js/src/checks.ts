// Checks of arguments. WebAssembly would turn a wrong one into some integer without a word.

import { NotationError } from "./errors.js";

// The core has limits of its own, which are no higher. These keep huge values out of its memory.
const LONGEST_TEXT = 1_000_000;
const LONGEST_PATH = 256;
const MOST_HASH_MB = 1024;

export const MOST_DEPTH = 255;
export const MOST_UINT64 = 2n ** 64n - 1n;

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const kind = Array.isArray(value) ? "array" : typeof value;
  const shown = value == null || kind === "number" ? value : `of type ${kind}`;
  return new TypeError(`${name} must be ${wanted}, not ${shown}`);
}

export function asText(name: string, value: unknown): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  if (value.length > LONGEST_TEXT) {
    throw new NotationError(`${name} is too long, with ${value.length} characters`);
  }
  if (value.includes("\0")) throw new NotationError(`${name} cannot hold a null character`);
  return value;
}

export function asInteger(name: string, value: unknown, least: number, most: number): number {
  return Number(asBigint(name, value, least, most));
}

export function asBigint(
  name: string,
  value: unknown,
  least: number,
  most: number | bigint,
): bigint {
  if (typeof value !== "bigint" && !Number.isInteger(value)) {
    throw wrongType(name, "an integer", value);
  }
  const integer = BigInt(value as number | bigint);
  if (integer < least || integer > most) {
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  }
  return integer;
}

export function asHashMb(value: unknown, least: number): number {
  return asInteger("hashMb", value, least, MOST_HASH_MB);
}

export function asSeconds(value: unknown): number {
  if (typeof value !== "number") throw wrongType("time", "a number of seconds", value);
  if (!(value >= 0)) throw new RangeError(`time must be 0 or more seconds, not ${value}`);
  return value;
}

/** The seed that was given, or else a fresh one that a `number` can hold. */
export function asSeed(value: unknown): bigint {
  return asBigint("seed", value ?? Math.floor(Math.random() * 2 ** 53), 0, MOST_UINT64);
}

/** 0 for X and 1 for O. */
export function asSide(name: string, value: unknown): number {
  const side = ["x", "o"].indexOf(asText(name, value).toLowerCase());
  if (side < 0) throw new NotationError(`${name} must be "x" or "o"`);
  return side;
}

export function asPath(value: unknown): number[] {
  if (!Array.isArray(value)) throw wrongType("a path", "an array of integers", value);
  if (value.length > LONGEST_PATH) {
    throw new RangeError(`a path may have at most ${LONGEST_PATH} steps, not ${value.length}`);
  }
  return Array.from(value, (step) => asInteger("each step of a path", step, 0, 8));
}

/** Refuses an unknown name: a misspelt limit would otherwise be ignored. */
export function asOptions<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw wrongType("the options", `an object, such as { ${names.join(", ")} }`, options);
  }
  for (const name of Object.keys(options)) {
    if (!(names as string[]).includes(name)) {
      throw new TypeError(`there is no option "${name}"; the options are ${names.join(", ")}`);
    }
  }
  return options;
}
