// Asks clang what C source declares, and what expressions come to.
import { execFileSync } from "node:child_process";

export interface Location {
  file?: string;
  offset?: number;
  spellingLoc?: Location;
}

export interface Node {
  kind: string;
  name?: string;
  value?: string;
  tagUsed?: string;
  completeDefinition?: boolean;
  loc?: Location;
  type?: { qualType: string };
  inner?: Node[];
}

export const TARGETS = { bits64: "x86_64-linux-gnu", wasm32: "wasm32" };

export function parse(source: string, includes: string, target: string): Node[] {
  const options = ["-x", "c", "-std=c11", `--target=${target}`, "-ffreestanding", "-nostdlibinc", "-fsyntax-only", "-w"];
  const json = execFileSync("clang", [...options, "-I", includes, "-Xclang", "-ast-dump=json", "-"], { input: source, encoding: "utf8", maxBuffer: 1 << 30 });
  // clang names a location's file only where that changes.
  let file = "";
  const withFile = (_key: string, value: Location | null) => {
    if (value?.offset !== undefined) value.file = file = value.file ?? file;
    return value;
  };
  return (JSON.parse(json, withFile) as Node).inner ?? [];
}

function valueOf(node: Node): string | undefined {
  return node.kind === "ConstantExpr" ? node.value : node.inner?.map(valueOf).find((value) => value !== undefined);
}

/** The values of integer constant expressions after `source`, in decimal. */
export function evaluate(source: string, includes: string, target: string, expressions: string[]): (expression: string) => string {
  const probes = expressions.map((expression, i) => `enum { probe_${i} = (${expression}) };\n`).join("");
  const found = parse(source + probes, includes, target).flatMap((node) => node.inner ?? []).filter((node) => node.name?.startsWith("probe_"));
  const values = new Map(found.map((node, i) => [expressions[i], valueOf(node)]));
  return (expression) => {
    const value = values.get(expression);
    if (value === undefined) throw new Error(`clang gave no value for ${expression}`);
    return value;
  };
}
