// What scripts/wasm builds, and the bundler then embeds in the package's JavaScript.

declare module "built/*.wasm" {
  const base64: string;
  export default base64;
}

declare module "built/*.txt" {
  const text: string;
  export default text;
}
