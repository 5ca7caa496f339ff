// Reads a folder of headers into a description.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { evaluate, parse, TARGETS, type Node } from "./clang.js";
import { commentAbove, commentBeside, openingComment } from "./comments.js";
import { declarationsOf, type Api, type Bytes, type Constant, type Declaration, type Field, type Signature } from "./model.js";

interface Placed {
  offset: number;
  declaration: Declaration;
}

const UNMEASURED: Bytes = { bits64: 0, wasm32: 0 };

const spell = (type: string) => type.replace(/\b(struct|union|enum) /g, "").replace(/\b_Bool\b/g, "bool").replace(/\s+/g, " ").trim();
const typeOf = (node: Node) => spell(node.type?.qualType ?? "");
const placeOf = (node: Node) => node.loc?.spellingLoc ?? node.loc;
const offsetOf = (node: Node) => placeOf(node)?.offset ?? 0;
const children = (node: Node, kind: string) => node.inner?.filter((child) => child.kind === kind) ?? [];
const returnsOf = (node: Node) => typeOf(node).replace(/ ?\(.*/, "");

/** clang keeps no names for the parameters of a function type, so they come from the text. */
function callback(name: string, comment: string, node: Node, text: string): Signature {
  const list = /\(([^)]*)\)/.exec(text.slice(offsetOf(node)))?.[1] ?? "void";
  const parameters = (list === "void" ? [] : list.split(",")).map((words) => ({ name: /\w+$/.exec(words)?.[0] ?? "", type: spell(words.replace(/\w+$/, "")) }));
  return { kind: "callback", name, comment, returns: returnsOf(node), parameters };
}

/** The struct, after a named callback for each of its fields that spells one out. */
function record(name: string, comment: string, node: Node, text: string): Declaration[] {
  const callbacks: Signature[] = [];
  const fields = children(node, "FieldDecl").map((child): Field => {
    const field = { name: child.name ?? "", comment: commentBeside(text, offsetOf(child)), type: typeOf(child), offset: UNMEASURED };
    if (!field.type.includes("(")) return field;
    const type = `${name}_${field.name}_fn`;
    callbacks.push(callback(type, `The type of ${name}.${field.name}, which has no name in C.`, child, text));
    return { ...field, type: `${type} *` };
  });
  const growable = fields[0]?.name === "size" && fields[0].type === "uint32_t";
  const last = fields.at(-1);
  const spare = last?.name === "spare" ? Number(/^uint32_t ?\[(\d+)\]$/.exec(last.type)?.[1] ?? 0) : 0;
  if (spare > 0) fields.pop();
  return [...callbacks, { kind: node.tagUsed === "union" ? "union" : "struct", name, comment, size: UNMEASURED, alignment: UNMEASURED, growable, spare, fields }];
}

function declared(node: Node, text: string, defined: Set<string | undefined>): Declaration[] {
  const name = node.name ?? "";
  const comment = commentAbove(text, offsetOf(node));
  switch (node.kind) {
    case "FunctionDecl":
      return [{ kind: "function", name, comment, returns: returnsOf(node), parameters: children(node, "ParmVarDecl").map((p) => ({ name: p.name ?? "", type: typeOf(p) })) }];
    case "RecordDecl":
      return node.completeDefinition ? record(name, comment, node, text) : [];
    case "EnumDecl":
      return [{ kind: "enum", name, comment, values: children(node, "EnumConstantDecl").map((v) => ({ name: v.name ?? "", comment: commentBeside(text, offsetOf(v)), value: 0 })) }];
    case "TypedefDecl":
      if (typeOf(node).includes("(")) return [callback(name, comment, node, text)];
      if (typeOf(node) !== name) return [{ kind: "alias", name, comment, type: typeOf(node) }];
      return defined.has(name) ? [] : [{ kind: "opaque", name, comment }];
    default:
      throw new Error(`${name} is a ${node.kind}, which no binding can carry`);
  }
}

/** Macros that stand for a value. Integers are left for `measure`. */
function constants(text: string): Placed[] {
  return [...text.matchAll(/^#define (WITS_\w+) +(?!__|extern)([^\s/].*?)(?: *\/\*.*)?$/gm)].map(({ 1: name = "", 2: body = "", index: offset }) => {
    const [type, value]: [Constant["type"], string] = body.startsWith('"') ? ["const char *", body.slice(1, -1)] : /^[\d.e+-]+f$/.test(body) ? ["float", String(parseFloat(body))] : ["int32_t", ""];
    return { offset, declaration: { kind: "constant", name, comment: commentAbove(text, offset), type, value } };
  });
}

/** Fills in every number, by running `visit` once to learn the expressions and again with their values. */
function measure(declarations: Declaration[], source: string, includes: string): void {
  const visit = (wide: (expression: string) => string, narrow: (expression: string) => string) => {
    const bytes = (expression: string) => ({ bits64: Number(wide(expression)), wasm32: Number(narrow(expression)) });
    for (const d of declarations) {
      if (d.kind === "enum") for (const value of d.values) value.value = Number(wide(value.name));
      if (d.kind === "struct" || d.kind === "union") {
        d.size = bytes(`sizeof(${d.name})`);
        d.alignment = bytes(`_Alignof(${d.name})`);
        for (const field of d.fields) field.offset = bytes(`offsetof(${d.name}, ${field.name})`);
      }
      if (d.kind === "constant" && d.type.includes("int")) {
        d.value = wide(d.name);
        const [size, signed] = [wide(`sizeof(${d.name})`), wide(`0 * (${d.name}) - 1 < 0`)];
        d.type = size === "8" ? "uint64_t" : signed === "1" ? "int32_t" : "uint32_t";
      }
    }
  };
  const expressions = new Set<string>();
  const note = (expression: string) => {
    expressions.add(expression);
    return "0";
  };
  visit(note, note);
  visit(evaluate(source, includes, TARGETS.bits64, [...expressions]), evaluate(source, includes, TARGETS.wasm32, [...expressions]));
}

function linkEnums(declarations: Declaration[]): void {
  const enums = new Set(declarations.filter((d) => d.kind === "enum").map((d) => d.name));
  for (const field of declarations.flatMap((d) => (d.kind === "struct" ? d.fields : []))) {
    const name = /^(?:a|one) (wits_\w+)/.exec(field.comment)?.[1];
    if (name && enums.has(name) && /^u?int32_t$/.test(field.type)) field.holds = name;
  }
}

/** `includes` is the folder that holds wits/. */
export function describe(includes: string): Api {
  const names = readdirSync(join(includes, "wits")).filter((name) => name.endsWith(".h")).sort();
  const source = ["<stddef.h>", ...names.map((name) => `"wits/${name}"`)].map((file) => `#include ${file}\n`).join("");
  const nodes = parse(source, includes, TARGETS.bits64).filter((node) => node.name?.startsWith("wits_"));
  const defined = new Set(nodes.filter((node) => node.completeDefinition ?? node.kind === "EnumDecl").map((node) => node.name));
  const headers = names.map((name) => {
    // clang's offsets count bytes.
    const text = readFileSync(join(includes, "wits", name), "latin1");
    const own = nodes.filter((node) => basename(placeOf(node)?.file ?? "") === name);
    const placed = own.flatMap((node) => declared(node, text, defined).map((declaration) => ({ offset: offsetOf(node), declaration })));
    const declarations = [...placed, ...constants(text)].sort((a, b) => a.offset - b.offset).map(({ declaration }) => declaration);
    return { name, comment: openingComment(text), includes: [...text.matchAll(/^#include "wits\/(.*)"/gm)].map((match) => match[1] ?? ""), declarations };
  });
  const all = declarationsOf({ headers });
  const twice = all.find((d, i) => all.findIndex((other) => other.name === d.name) !== i);
  if (twice) throw new Error(`${twice.name} is declared twice`);
  measure(all, source, includes);
  linkEnums(all);
  return { headers };
}
