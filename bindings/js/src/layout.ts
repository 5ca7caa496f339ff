// How JavaScript's values lie in WebAssembly's memory, and pass to and from its functions.

/** A pointer into that memory; 0 is NULL. */
export type Address = number;

/** A struct as it may be written: what is left out keeps the value that it has in memory. */
export type Loose<T> = T extends (infer Item)[] ? Loose<Item>[] : T extends object ? { [Key in keyof T]?: Loose<T[Key]> } : T;

export interface Memory {
  readonly view: DataView;
  readonly bytes: Uint8Array;
  /** Zeroed bytes that last until the innermost scope ends. */
  temporary(size: number): Address;
}

export type Raw = number | bigint;

export interface Layout<T> {
  size: number;
  /** Emscripten's letter for how it is passed. With none, it is passed as the address of a copy. */
  letter?: "v" | "i" | "j" | "f" | "d";
  read(memory: Memory, at: Address): T;
  write(memory: Memory, at: Address, value: Loose<T>): void;
  lift(memory: Memory, raw: Raw): T;
  lower(memory: Memory, value: Loose<T>): Raw;
}

export interface Signature<Fn> {
  result: Layout<unknown>;
  parameters: Layout<unknown>[];
  /** Never set; it carries the function's type. */
  typed?: Fn;
}

type Access = "Uint8" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64";

function scalar<T>(access: Access, size: number, letter: Layout<T>["letter"], lift: (memory: Memory, raw: number) => T, lower: (memory: Memory, value: unknown) => number): Layout<T> {
  const [get, set] = [`get${access}`, `set${access}`] as const;
  return {
    size, letter, lower,
    lift: (memory, raw) => lift(memory, Number(raw)),
    read: (memory, at) => lift(memory, memory.view[get](at, true)),
    write(memory, at, value) {
      // Lowering may grow the memory, so the view is taken afterwards.
      const raw = lower(memory, value);
      memory.view[set](at, raw, true);
    },
  };
}

function mistyped(wanted: string, value: unknown): never {
  throw new TypeError(`expected ${wanted}, not ${value === null ? "null" : typeof value}`);
}

const numeric = (_: Memory, value: unknown) => (typeof value === "number" ? value : mistyped("a number", value));

function integer(access: Access, size: number, low: number, high: number): Layout<number> {
  return scalar(access, size, "i", (_, raw) => (low < 0 ? raw : raw >>> 0), (memory, value) => {
    const number = numeric(memory, value);
    if (!Number.isInteger(number) || number < low || number > high) throw new RangeError(`expected a whole number from ${low} to ${high}, not ${number}`);
    return number;
  });
}

function copy<T>(memory: Memory, layout: Layout<T>, value: Loose<T>): Address {
  const at = memory.temporary(layout.size);
  layout.write(memory, at, value);
  return at;
}

function compound<T>(size: number, read: Layout<T>["read"], write: Layout<T>["write"]): Layout<T> {
  const layout: Layout<T> = { size, read, write, lift: (memory, raw) => read(memory, Number(raw) >>> 0), lower: (memory, value) => copy(memory, layout, value) };
  return layout;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const decode = (memory: Memory, at: Address) => decoder.decode(memory.bytes.subarray(at, memory.bytes.indexOf(0, at)));
const encode = (value: unknown) => encoder.encode(typeof value === "string" ? value : mistyped("a string", value));
const big = (value: unknown) => (typeof value === "bigint" ? value : mistyped("a bigint", value));

export const nothing: Layout<undefined> = { size: 0, letter: "v", read: () => undefined, write: () => undefined, lift: () => undefined, lower: () => 0 };
export const bool = scalar("Uint8", 1, "i", (_, raw) => raw !== 0, (_, value) => Number(typeof value === "boolean" ? value : mistyped("a boolean", value)));
export const u8 = integer("Uint8", 1, 0, 0xff);
export const u16 = integer("Uint16", 2, 0, 0xffff);
export const i32 = integer("Int32", 4, -0x80000000, 0x7fffffff);
export const u32 = integer("Uint32", 4, 0, 0xffffffff);
export const f32 = scalar("Float32", 4, "f", (_, raw) => raw, numeric);
export const f64 = scalar("Float64", 8, "d", (_, raw) => raw, numeric);

export const u64: Layout<bigint> = {
  size: 8,
  letter: "j",
  read: (memory, at) => memory.view.getBigUint64(at, true),
  write(memory, at, value) {
    memory.view.setBigUint64(at, big(value), true);
  },
  lift: (_, raw) => BigInt.asUintN(64, BigInt(raw)),
  lower: (_, value) => big(value),
};

/** A `const char *`. What is written is a temporary copy. */
export const text = scalar("Uint32", 4, "i", (memory, raw) => (raw === 0 ? null : decode(memory, raw >>> 0)), (memory, value) => {
  if (value === null) return 0;
  const bytes = encode(value);
  const at = memory.temporary(bytes.length + 1);
  memory.bytes.set(bytes, at);
  return at;
});

export function characters(count: number): Layout<string> {
  return compound<string>(count, decode, (memory, at, value) => {
    memory.bytes.fill(0, at, at + count).set(encode(value).subarray(0, count - 1), at);
  });
}

export function array<T>(item: Layout<T>, count: number): Layout<T[]> {
  return compound<T[]>(
    item.size * count,
    (memory, at) => Array.from({ length: count }, (_, i) => item.read(memory, at + i * item.size)),
    (memory, at, values) => {
      if (values.length > count) throw new RangeError(`expected at most ${count} items, not ${values.length}`);
      values.slice(0, count).forEach((value, i) => {
        item.write(memory, at + i * item.size, value);
      });
    },
  );
}

/** Also a union, of which all members are read and only those that are given are written. */
export function struct<T>(size: number, places: { [Key in keyof T]: [offset: number, layout: Layout<T[Key]>] }): Layout<T> {
  const fields = new Map(Object.entries<[number, Layout<unknown>]>(places));
  return compound<T>(
    size,
    (memory, at) => {
      const value: Record<string, unknown> = {};
      for (const [key, [offset, layout]] of fields) value[key] = layout.read(memory, at + offset);
      return value as T;
    },
    (memory, at, value: unknown) => {
      if (typeof value !== "object" || value === null || Array.isArray(value)) mistyped(`an object with ${[...fields.keys()].join(", ")}`, value);
      for (const [key, [offset, layout]] of fields) {
        const member = (value as Record<string, unknown>)[key];
        if (member !== undefined) layout.write(memory, at + offset, member);
      }
    },
  );
}
