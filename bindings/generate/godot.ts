// The low layer for Godot: tables of types and functions for godot/src/types.h, and constants for GDScript.
import { declarationsOf, type Api, type Signature } from "../api/model.js";
import { member, NOTICE, pascal, resolver, type Resolver, type Scalar } from "./types.js";

const KINDS: Record<Scalar, string> = {
  void: "VOID", bool: "BOOL", char: "CHAR", uint8_t: "UNSIGNED", uint16_t: "UNSIGNED", int32_t: "SIGNED", uint32_t: "UNSIGNED", uint64_t: "UNSIGNED", size_t: "UNSIGNED", float: "REAL", double: "REAL",
};

/** Writes each definition once, after those that it refers to. */
class Tables {
  readonly lines: string[] = [];
  private readonly symbols = new Map<string, string>();

  constructor(private readonly resolve: Resolver) {}

  /** The address of the table for a type. A callback's is made for its `slot`, the method that it calls. */
  type(spelling: string, slot = ""): string {
    const key = spelling.endsWith("_fn *") ? `${spelling} ${slot}` : spelling;
    const known = this.symbols.get(key);
    if (known) return known;
    const symbol = `type_${this.symbols.size}`;
    this.symbols.set(key, `&${symbol}`);
    this.lines.push(`static const wg_type ${symbol};`);
    const body = this.body(spelling, symbol, slot);
    this.lines.push(`static const wg_type ${symbol} = {.name = "${spelling}", ${body}};`);
    return `&${symbol}`;
  }

  /** The fields of a wg_function that give its signature. */
  signature(d: Signature, name: string): string {
    const parameters = d.parameters.map((p) => `{"${p.name}", ${this.type(p.type, p.name)}, 0}`);
    return `.name = "${name}", .result = ${this.type(d.returns)}, .count = ${parameters.length}${parameters.length > 0 ? `, .parameters = {${parameters.join(", ")}}` : ""}`;
  }

  private body(spelling: string, symbol: string, slot: string): string {
    const type = this.resolve(spelling);
    const sized = (kind: string) => `.kind = WG_${kind}, .size = sizeof(${spelling})`;
    switch (type.kind) {
      case "scalar":
        return type.name === "void" ? ".kind = WG_VOID" : sized(KINDS[type.name]);
      case "text":
        return sized("TEXT");
      case "alias":
        return this.body(type.type, symbol, slot);
      case "enum":
        return sized("SIGNED");
      case "array":
        return `${sized("ARRAY")}, .count = ${type.count}, .inner = ${this.type(spelling.replace(/ ?\[\d+\]/, ""))}`;
      case "pointer":
        if (type.to.kind === "callback") return `.kind = WG_CALLBACK, .size = sizeof(void *), .thunk = ${this.thunk(type.to, symbol, slot)}`;
        return `${sized("POINTER")}, .writable = ${String(!type.constant)}, .inner = ${this.type(spelling.replace(/^const | ?\*$/g, ""))}`;
      case "struct":
      case "union": {
        if (type.name === "wits_vec3") return sized("VECTOR");
        const fields = type.fields.map((f) => `{"${f.name}", ${this.type(f.type, f.name)}, offsetof(${type.name}, ${f.name})}`);
        this.lines.push(`static const wg_field ${symbol}_fields[] = {${fields.join(", ")}};`);
        return `${sized("STRUCT")}, .count = ${fields.length}, .fields = ${symbol}_fields`;
      }
      default:
        return ".kind = WG_OPAQUE";
    }
  }

  private thunk(d: Signature, symbol: string, slot: string): string {
    const signature = this.signature(d, slot);
    const returns = d.returns !== "void";
    this.lines.push(
      `static ${d.returns} ${symbol}_thunk(${d.parameters.map((p) => `${p.type} ${p.name}`).join(", ")})\n{`,
      `    static const wg_function signature = {${signature}};`,
      ...(returns ? [`    ${d.returns} result = ${d.returns === "wits_status" ? "WITS_FAILURE" : "0"};`] : []),
      `    wg_call_back(&signature, (void *[]){${d.parameters.map((p) => `&${p.name}`).join(", ")}}, ${returns ? "&result" : "NULL"});`,
      returns ? "    return result;\n}" : "}",
    );
    return `(void (*)(void))${symbol}_thunk`;
  }
}

export function godotTables(api: Api): string {
  const tables = new Tables(resolver(api));
  const declarations = declarationsOf(api);
  const functions = declarations.filter((d): d is Signature => d.kind === "function").map((d) => {
    const call = `${d.name}(${d.parameters.map((p, i) => `*(${p.type} *)arguments[${i}]`).join(", ")})`;
    tables.lines.push(`static void call_${d.name}(void **arguments, void *result)\n{\n    (void)arguments, (void)result;\n    ${d.returns === "void" ? "" : `*(${d.returns} *)result = `}${call};\n}`);
    return `    {${tables.signature(d, d.name)}, .call = call_${d.name}},`;
  });
  const named = declarations.filter((d) => ["struct", "union", "alias"].includes(d.kind)).map((d) => d.name);
  const types = [...named, "uint8_t", "uint32_t", "uint64_t", "float"].map((name) => tables.type(name));
  return [
    `/* ${NOTICE} */\n#include "types.h"\n`, ...api.headers.map((header) => `#include <wits/${header.name}>`), "", ...tables.lines,
    "const wg_function wg_functions[] = {", ...functions, "    {0}};", `const wg_type *const wg_types[] = {${types.join(", ")}, NULL};\n`,
  ].join("\n");
}

export function godotConstants(api: Api): string {
  const lines = declarationsOf(api).flatMap((d) => {
    if (d.kind === "enum") return [`enum ${pascal(d.name.replace("wits_", ""))} {`, ...d.values.map((v) => `\t${member(d.name, v.name)} = ${v.value},`), "}"];
    if (d.kind !== "constant") return [];
    const value = d.type === "const char *" ? `"${d.value}"` : d.type === "float" ? `float(${d.value})` : BigInt.asIntN(64, BigInt(d.value)).toString();
    return [`const ${d.name.replace("WITS_", "")} = ${value}`];
  });
  return [`# ${NOTICE}`, "class_name Wits", "", ...lines, ""].join("\n");
}
