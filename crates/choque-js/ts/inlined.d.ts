/** The build inlines a WebAssembly module as text, which `decode.ts` reads. */

declare module "*.wasm" {
  const text: string;
  export default text;
}
