export type { PerftOptions, PlayoutResult } from "./counting.js";
export { divide, perft, playouts } from "./counting.js";
export * from "./play.js";
