// Wits as WebAssembly, for browsers and Node.
import { cook, type Files } from "./cook.js";
import instantiate from "./glue.js";
import { Heap } from "./heap.js";
import { Pack } from "./pack.js";
import { World, type WorldOptions } from "./world.js";

export type { Call } from "./call.js";
export { describeDiagnostic, type Files } from "./cook.js";
export { WitsException } from "./errors.js";
export * from "./generated/api.js";
export * as layouts from "./layout.js";
export type { Value } from "./values.js";
export type { Action, Pose, WorldEvent, WorldOptions } from "./world.js";
export type { Heap, Pack, World };

export interface Wits {
  /** The low layer. */
  readonly heap: Heap;
  /** Cooks the YAML file at `path` and bakes its level. The exception lists every error in the data. */
  cook(path: string, files: Files): Pack;
  /** Opens what `wits cook` wrote. */
  openPack(bytes: Uint8Array): Pack;
  createWorld(pack: Pack, options?: WorldOptions): World;
}

async function read(url: URL): Promise<Uint8Array> {
  // Through a variable, so that bundlers for the browser leave it alone.
  const files = "node:fs/promises";
  if (url.protocol === "file:") return ((await import(/* @vite-ignore */ /* webpackIgnore: true */ files)) as typeof import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url.href}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Starts an instance of the library. `wasm` is wits.wasm or its address, by default beside this module. */
export async function load(wasm: URL | Uint8Array = new URL("wits.wasm", import.meta.url)): Promise<Wits> {
  const heap = new Heap(await instantiate({ wasmBinary: wasm instanceof URL ? await read(wasm) : wasm, locateFile: (name) => name }));
  return {
    heap,
    cook(path, files) {
      const { bytes, warnings } = cook(heap, path, files);
      return new Pack(heap, bytes, warnings);
    },
    openPack: (bytes) => new Pack(heap, bytes),
    createWorld: (pack, options = {}) => new World(heap, pack, options),
  };
}
