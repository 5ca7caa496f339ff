// Files that esbuild puts into the bundle.
declare module "*.yaml" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
