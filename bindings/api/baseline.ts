// What a release promises, and whether the headers still keep it.
import { declarationsOf, type Api, type Bytes, type Declaration } from "./model.js";

/** For each name, all that compiled programs and bindings depend on. */
export type Baseline = Record<string, string>;

const GROWS = ", ...";

const both = (bytes: Bytes) => `${bytes.bits64}/${bytes.wasm32}`;

function promises(d: Declaration): [string, string][] {
  switch (d.kind) {
    case "function":
    case "callback":
      return [[d.name, `${d.kind} ${d.returns} (${d.parameters.map((p) => p.type).join(", ")})`]];
    case "struct":
    case "union": {
      const members = d.fields.map((field) => field.name).join(", ");
      const fields = d.fields.map((f): [string, string] => [`${d.name}.${f.name}`, `${f.type} at ${both(f.offset)}${f.holds ? ` holding ${f.holds}` : ""}`]);
      const shape = d.growable ? d.kind : `${d.kind} of ${both(d.size)} bytes aligned to ${both(d.alignment)}`;
      return [[d.name, `${shape}: ${members}${d.growable || d.spare > 0 ? GROWS : ""}`], ...fields];
    }
    case "enum":
      return [[d.name, "enum"], ...d.values.map((v): [string, string] => [v.name, `${d.name} ${v.value}`])];
    case "constant":
      return [[d.name, d.name.startsWith("WITS_VERSION") ? d.type : `${d.type} ${d.value}`]];
    case "alias":
      return [[d.name, d.type]];
    case "opaque":
      return [[d.name, "opaque"]];
  }
}

export function baselineOf(api: Api): Baseline {
  return Object.fromEntries(declarationsOf(api).flatMap(promises).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A line for each promise that is broken. */
export function breaches(released: Baseline, api: Api): string[] {
  const present = baselineOf(api);
  return Object.entries(released).flatMap(([name, was]) => {
    const now = present[name];
    if (now === undefined) return [`${name} is gone`];
    const grown = was.endsWith(GROWS) && now.startsWith(was.slice(0, -"...".length));
    return now === was || grown ? [] : [`${name} was "${was}" and is now "${now}"`];
  });
}
