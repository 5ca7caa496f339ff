// One instance of the WebAssembly module: its memory, its functions and its table of callbacks.
import { SIGNATURES, type Functions } from "./generated/api.js";
import type { Glue } from "./glue.js";
import type { Address, Layout, Loose, Memory, Raw, Signature } from "./layout.js";

export class Heap implements Memory {
  /** Every C function, under its C name. Pointers are addresses, and nothing checks them. */
  readonly c: Functions;
  readonly #glue: Glue;
  #view: DataView;
  #viewed: Uint8Array;
  #temporaries: Address[] = [];
  #depth = 0;
  /** What the callbacks of the innermost C call have thrown. */
  #thrown: unknown[] = [];

  /** @internal */
  constructor(glue: Glue) {
    this.#glue = glue;
    this.#viewed = glue.HEAPU8;
    this.#view = new DataView(glue.HEAPU8.buffer);
    this.c = Object.fromEntries(Object.entries(SIGNATURES).map(([name, signature]) => [name, this.#wrap(name, signature)])) as unknown as Functions;
  }

  /** Any call may grow the memory, so keep neither this nor `view`. */
  get bytes(): Uint8Array {
    return this.#glue.HEAPU8;
  }

  get view(): DataView {
    if (this.#viewed !== this.bytes) [this.#viewed, this.#view] = [this.bytes, new DataView(this.bytes.buffer)];
    return this.#view;
  }

  /** Zeroed bytes, which last until `free`. */
  allocate(size: number): Address {
    const at = Number.isInteger(size) && size >= 0 && size < 2 ** 31 ? Number(this.exported("malloc")(size || 1)) >>> 0 : 0;
    if (at === 0) throw new RangeError(`cannot allocate ${size} bytes`);
    this.bytes.fill(0, at, at + size);
    return at;
  }

  free(at: Address): void {
    this.exported("free")(at);
  }

  /** Runs `use`, and then frees the temporaries that it made. */
  scope<T>(use: () => T): T {
    const mark = this.#temporaries.length;
    this.#depth++;
    try {
      return use();
    } finally {
      this.#depth--;
      while (this.#temporaries.length > mark) this.free(this.#temporaries.pop() ?? 0);
    }
  }

  temporary(size: number): Address {
    if (this.#depth === 0) throw new Error("a temporary needs a scope; wrap the calls in heap.scope(() => ...)");
    const at = this.allocate(size);
    this.#temporaries.push(at);
    return at;
  }

  /** A temporary copy of a value. `defaults` is the struct's defaults call, if it has one. */
  put<T>(layout: Layout<T>, value: Loose<NoInfer<T>>, defaults?: (at: Address, size: number) => void): Address {
    const at = this.temporary(layout.size);
    defaults?.(at, layout.size);
    layout.write(this, at, value);
    return at;
  }

  /** A temporary copy of some bytes. */
  putBytes(bytes: Uint8Array): Address {
    if (!(bytes instanceof Uint8Array)) throw new TypeError("expected a Uint8Array");
    const at = this.temporary(bytes.length);
    this.bytes.set(bytes, at);
    return at;
  }

  /** What `fill` writes to an address. */
  take<T>(layout: Layout<T>, fill: (at: Address) => unknown): T {
    return this.scope(() => {
      const at = this.temporary(layout.size);
      fill(at);
      return layout.read(this, at);
    });
  }

  /** All the items of a C call that lists by index, and returns false past the last. */
  list<T>(layout: Layout<T>, get: (index: number, at: Address) => boolean): T[] {
    return this.scope(() => {
      const [items, at] = [[] as T[], this.temporary(layout.size)];
      while (get(items.length, at)) items.push(layout.read(this, at));
      return items;
    });
  }

  /** A C function pointer, until `forget`. If `call` throws, C gets `fallback`, and the C call throws as it returns. */
  callback<Fn extends (...values: never[]) => unknown>(signature: Signature<Fn>, call: NoInfer<Fn>, fallback = 0): Address {
    const letters = [signature.result, ...signature.parameters].map((layout) => layout.letter ?? "i").join("");
    return this.#glue.addFunction((...raw) => {
      try {
        return signature.result.lower(this, call(...(signature.parameters.map((layout, i) => layout.lift(this, raw[i] ?? 0)) as never[])));
      } catch (thrown) {
        this.#thrown.push(thrown);
        return fallback;
      }
    }, letters);
  }

  forget(callback: Address): void {
    this.#glue.removeFunction(callback);
  }

  /** @internal */
  exported(name: string): (...values: Raw[]) => Raw {
    const found = this.#glue[`_${name}`];
    if (!found) throw new Error(`wits.wasm lacks ${name}; it is of another version`);
    return found;
  }

  #wrap(name: string, { result, parameters }: Signature<unknown>): (...values: unknown[]) => unknown {
    return (...values) =>
      this.scope(() => {
        const raw = parameters.map((layout, i) => layout.lower(this, values[i]));
        const room = result.letter ? undefined : this.temporary(result.size);
        const [outer, thrown] = [this.#thrown, [] as unknown[]];
        this.#thrown = thrown;
        const returned = room ? this.exported(name)(room, ...raw) : this.exported(name)(...raw);
        this.#thrown = outer;
        if (thrown.length > 0) throw thrown[0];
        return result.lift(this, room ?? returned);
      });
  }
}
