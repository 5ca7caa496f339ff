// The module that Emscripten writes.

export interface Glue {
  HEAPU8: Uint8Array;
  addFunction(call: (...values: (number | bigint)[]) => unknown, signature: string): number;
  removeFunction(address: number): void;
  [exported: `_${string}`]: ((...values: (number | bigint)[]) => number | bigint) | undefined;
}

export default function instantiate(options: { wasmBinary: Uint8Array; locateFile: (name: string) => string }): Promise<Glue>;
