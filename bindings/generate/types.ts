// What the generators share: the meaning of a C type, and the spelling of names.
import { declarationsOf, type Api, type Declaration } from "../api/model.js";

export const NOTICE = "Generated from the headers by scripts/bindings. Do not edit.";

const SCALARS = ["void", "bool", "char", "uint8_t", "uint16_t", "int32_t", "uint32_t", "uint64_t", "size_t", "float", "double"] as const;

export type Scalar = (typeof SCALARS)[number];

export type Type =
  | { kind: "scalar"; name: Scalar }
  | { kind: "text" }
  | { kind: "pointer"; to: Type; constant: boolean }
  | { kind: "array"; of: Type; count: number }
  | Declaration;

export type Resolver = (spelling: string) => Type;

export function resolver(api: Api): Resolver {
  const declared = new Map(declarationsOf(api).map((d) => [d.name, d]));
  return function resolve(spelling): Type {
    const [, element, count, rest] = /^(.*?) ?\[(\d+)\](.*)$/.exec(spelling) ?? [];
    if (element) return { kind: "array", of: resolve(element + (rest ?? "")), count: Number(count) };
    if (spelling === "const char *") return { kind: "text" };
    if (spelling.endsWith("*")) return { kind: "pointer", to: resolve(spelling.slice(0, -1).trim()), constant: spelling.startsWith("const ") };
    const name = spelling.replace(/^const /, "");
    const scalar = SCALARS.find((known) => known === name);
    const found = scalar ? ({ kind: "scalar", name: scalar } as const) : declared.get(name);
    if (!found) throw new Error(`the bindings have no type for ${spelling}`);
    return found;
  };
}

export const pascal = (name: string) => name.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
export const camel = (name: string) => pascal(name).replace(/^./, (letter) => letter.toLowerCase());

/** An enumerator without the words that its enum starts with: WITS_EVENT_SIGHTED of wits_event_type is SIGHTED. */
export function member(enumName: string, name: string): string {
  return name.replace(new RegExp(`^wits_(${enumName.split("_")[1] ?? ""}_(?!\\d))?`, "i"), "");
}
