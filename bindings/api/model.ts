// The description of the C API, as written to api.json. Types are spelt as in C; generate/types.ts resolves them.

/** A size or an offset in bytes, for 64-bit platforms and for WebAssembly. */
export interface Bytes {
  bits64: number;
  wasm32: number;
}

export interface Named {
  name: string;
  comment: string;
}

export interface Parameter {
  name: string;
  type: string;
}

export interface Field extends Named {
  type: string;
  offset: Bytes;
  /** The enum whose numbers it holds, where its comment says so. */
  holds?: string;
}

export interface Enumerator extends Named {
  value: number;
}

export interface Signature extends Named {
  kind: "function" | "callback";
  returns: string;
  parameters: Parameter[];
}

export interface Struct extends Named {
  kind: "struct" | "union";
  size: Bytes;
  alignment: Bytes;
  /** It starts with its own size, so it may grow at its end. */
  growable: boolean;
  /** The zeroed 32-bit words after its fields, which later fields may take. */
  spare: number;
  fields: Field[];
}

export interface Enum extends Named {
  kind: "enum";
  values: Enumerator[];
}

export interface Constant extends Named {
  kind: "constant";
  type: "int32_t" | "uint32_t" | "uint64_t" | "float" | "const char *";
  /** As text, since JSON cannot hold every 64-bit number. */
  value: string;
}

export interface Alias extends Named {
  kind: "alias";
  type: string;
}

export interface Opaque extends Named {
  kind: "opaque";
}

export type Declaration = Signature | Struct | Enum | Constant | Alias | Opaque;

export interface Header extends Named {
  /** The headers beside it that it includes. */
  includes: string[];
  declarations: Declaration[];
}

export interface Api {
  headers: Header[];
}

export function declarationsOf(api: Api): Declaration[] {
  return api.headers.flatMap((header) => header.declarations);
}

/** The part of the API that a program sees by including these headers. */
export function reachedFrom(api: Api, names: string[]): Api {
  const reached = new Set(names);
  for (const name of reached) api.headers.find((header) => header.name === name)?.includes.forEach((inner) => reached.add(inner));
  return { headers: api.headers.filter((header) => reached.has(header.name)) };
}
