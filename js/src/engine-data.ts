// All that only searches need, which the build keeps in a file of its own.

export { default as engineBase64 } from "built/engine.wasm";
export { default as workerSource } from "built/worker.txt";
