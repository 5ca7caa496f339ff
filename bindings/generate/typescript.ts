// The low layer for WebAssembly: types, layouts and calls, in terms of js/src/layout.ts and heap.ts.
import { declarationsOf, type Api, type Declaration, type Signature } from "../api/model.js";
import { camel, member, NOTICE, pascal, resolver, type Resolver, type Scalar, type Type } from "./types.js";

/** A TypeScript type, and the expression for its layout. */
type Spelling = [type: string, layout: string];

const SCALARS: Record<Scalar, Spelling> = {
  void: ["void", "c.nothing"], bool: ["boolean", "c.bool"], char: ["number", "c.u8"], uint8_t: ["number", "c.u8"], uint16_t: ["number", "c.u16"], int32_t: ["number", "c.i32"],
  uint32_t: ["number", "c.u32"], uint64_t: ["bigint", "c.u64"], size_t: ["number", "c.u32"], float: ["number", "c.f32"], double: ["number", "c.f64"],
};

const doc = (comment: string) => (comment ? `/** ${comment.replaceAll("\n\n", " ")} */\n` : "");

function spell(type: Type, resolve: Resolver): Spelling {
  switch (type.kind) {
    case "scalar":
      return SCALARS[type.name];
    case "text":
      return ["string | null", "c.text"];
    case "pointer":
      return ["c.Address", "c.u32"];
    case "array": {
      if (type.of.kind === "scalar" && type.of.name === "char") return ["string", `c.characters(${type.count})`];
      const [element, layout] = spell(type.of, resolve);
      return [`(${element})[]`, `c.array(${layout}, ${type.count})`];
    }
    case "alias":
      return [pascal(type.name), spell(resolve(type.type), resolve)[1]];
    case "enum":
      return [pascal(type.name), "c.i32"];
    default:
      return [pascal(type.name), pascal(type.name)];
  }
}

/** The function's type, and the layouts of its result and parameters. */
function signature(d: Signature, resolve: Resolver): Spelling {
  for (const type of [d.returns, ...d.parameters.map((p) => p.type)].map(resolve))
    if (type.kind === "struct" && type.fields.length === 1) throw new Error(`WebAssembly passes ${type.name} as a scalar, which ${d.name} would not`);
  const [result, resultLayout] = spell(resolve(d.returns), resolve);
  const parameters = d.parameters.map(({ name, type }) => {
    const resolved = resolve(type);
    const [spelt, layout] = spell(resolved, resolve);
    return { layout, typed: `${camel(name)}: ${d.kind === "function" && resolved.kind === "struct" ? `c.Loose<${spelt}>` : spelt}` };
  });
  return [`(${parameters.map((p) => p.typed).join(", ")}) => ${result}`, `{ result: ${resultLayout}, parameters: [${parameters.map((p) => p.layout).join(", ")}] }`];
}

function declare(d: Declaration, resolve: Resolver): string {
  const name = pascal(d.name);
  switch (d.kind) {
    case "constant":
      return `export const ${d.name} = ${d.type === "const char *" ? `"${d.value}"` : d.value}${d.type === "uint64_t" ? "n" : ""};`;
    case "alias":
      return `export type ${name} = ${spell(resolve(d.type), resolve)[0]};`;
    case "enum":
      return `export enum ${name} {\n${d.values.map((v) => `${doc(v.comment)}${pascal(member(d.name, v.name))} = ${v.value},\n`).join("")}}`;
    case "callback": {
      const [type, layouts] = signature(d, resolve);
      return `export type ${name} = ${type};\nexport const ${name}: c.Signature<${name}> = ${layouts};`;
    }
    case "struct":
    case "union": {
      const fields = d.fields.map((f) => ({ ...f, key: camel(f.name), spelling: spell(resolve(f.holds ?? f.type), resolve) }));
      const members = fields.map((f) => `${doc(f.comment)}${f.key}: ${f.spelling[0]};\n`).join("");
      const places = fields.map((f) => `${f.key}: [${f.offset.wasm32}, ${f.spelling[1]}]`).join(", ");
      return `export interface ${name} {\n${members}}\nexport const ${name} = c.struct<${name}>(${d.size.wasm32}, { ${places} });`;
    }
    default:
      return "";
  }
}

/** A layout is a value, so it must come after those that it is made of. Callbacks use structs, but not the reverse. */
function ordered(declarations: Declaration[], resolve: Resolver): Declaration[] {
  const done = new Set<Declaration>();
  const add = (type: Type): void => {
    if (type.kind === "array") add(type.of);
    if (type.kind === "struct" || type.kind === "union") for (const field of type.fields) add(resolve(field.type));
    if (type.kind === "callback") for (const parameter of type.parameters) add(resolve(parameter.type));
    if ("comment" in type) done.add(type);
  };
  declarations.forEach(add);
  return [...done];
}

const functionsOf = (api: Api) => declarationsOf(api).filter((d): d is Signature => d.kind === "function");

export function typescript(api: Api): string {
  const resolve = resolver(api);
  const types = ordered(declarationsOf(api), resolve).filter((d) => d.kind !== "function" && d.kind !== "opaque");
  const functions = functionsOf(api).map((d) => ({ ...d, spelling: signature(d, resolve) }));
  return [
    `// ${NOTICE}\nimport * as c from "../layout.js";`,
    ...types.map((d) => doc(d.comment) + declare(d, resolve)),
    `/** The C API as it is. */\nexport interface Functions {\n${functions.map((d) => `${doc(d.comment)}${d.name}: ${d.spelling[0]};\n`).join("")}}`,
    `export const SIGNATURES: Record<keyof Functions, c.Signature<unknown>> = {\n${functions.map((d) => `${d.name}: ${d.spelling[1]},\n`).join("")}};\n`,
  ].join("\n\n");
}

export function wasmExports(api: Api): string[] {
  return ["malloc", "free", "wt_set_reader", ...functionsOf(api).map((d) => d.name)].map((name) => `_${name}`);
}
