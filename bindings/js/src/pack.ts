import { created, WitsException } from "./errors.js";
import { WitsCastInfo, WitsPackDef, WitsResult, WitsVec3, type WitsDiagnostic, type WitsName } from "./generated/api.js";
import type { Heap } from "./heap.js";
import { array, u32, type Address } from "./layout.js";

/** Cooked data, which many worlds may share. Its memory goes when it and its worlds are all destroyed. */
export class Pack {
  readonly #heap: Heap;
  readonly #address: Address;
  #users = 1;
  #destroyed = false;

  /** @internal */
  constructor(heap: Heap, bytes: Uint8Array, warnings: WitsDiagnostic[] = []) {
    this.#heap = heap;
    this.warnings = warnings;
    this.#address = created(heap, (error) => heap.c.wits_pack_create(heap.put(WitsPackDef, { bytes: heap.putBytes(bytes), byteCount: bytes.length }, heap.c.wits_pack_defaults), error));
  }

  /** What cooking it found doubtful. */
  readonly warnings: WitsDiagnostic[];

  /** For the calls of `heap.c`. */
  get address(): Address {
    if (this.#destroyed) throw new WitsException(WitsResult.ErrorGone, "the pack has been destroyed");
    return this.#address;
  }

  /** A button's bit in an input. */
  button(name: string): bigint {
    const bit = this.#heap.c.wits_pack_button(this.address, name);
    if (bit === 0n) throw new WitsException(WitsResult.ErrorName, `the data declares no button '${name}'`);
    return bit;
  }

  /** The text of a name, or "" if the pack has no such name. */
  text(name: WitsName): string {
    return this.#heap.c.wits_pack_text(this.address, name) ?? "";
  }

  /** The entries of the data's `cast`. */
  cast(): { name: string; archetype: string; count: number }[] {
    const entries = this.#heap.list(WitsCastInfo, (index, at) => this.#heap.c.wits_pack_cast(this.address, index, at));
    return entries.map(({ name, archetype, count }) => ({ name: this.text(name), archetype: this.text(archetype), count }));
  }

  /** The level's triangles, as three corners each. */
  triangles(): WitsVec3[][] {
    const { vertices, indices, triangleCount } = this.#heap.c.wits_pack_triangles(this.address);
    return array(array(u32, 3), triangleCount).read(this.#heap, indices).map((corners) => corners.map((i) => WitsVec3.read(this.#heap, vertices + i * WitsVec3.size)));
  }

  destroy(): void {
    if (!this.#destroyed) this.release();
    this.#destroyed = true;
  }

  /** @internal Keeps the memory for a world, until `release`. */
  retain(heap: Heap): Address {
    if (heap !== this.#heap) throw new WitsException(WitsResult.ErrorArgument, "the pack comes from another call of load()");
    const address = this.address;
    this.#users++;
    return address;
  }

  /** @internal */
  release(): void {
    if (--this.#users === 0) this.#heap.c.wits_pack_destroy(this.#address);
  }

  /** @internal For one who has retained it. */
  textForWorld(name: WitsName): string {
    return this.#heap.c.wits_pack_text(this.#address, name) ?? "";
  }
}
