/** The build inlines these files as text. */

declare module "*.packed" {
  const base64: string;
  export default base64;
}

declare module "*.wasm" {
  const hex: string;
  export default hex;
}
