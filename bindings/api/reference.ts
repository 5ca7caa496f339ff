// Writes the description as a page of Markdown.
import type { Api, Declaration, Header, Parameter } from "./model.js";

const prose = (text: string) => text.replace(/`[^`]*`|\b(?:wits|WITS)_\w+|<\w+>/g, (word) => (word.startsWith("`") ? word : `\`${word}\``));
const cell = (text: string) => prose(text).replaceAll("|", "\\|").replaceAll("\n\n", " ");
const table = (heads: string[], rows: string[][]) => [heads, heads.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

function declarator({ name, type }: Parameter): string {
  const [, element = type, counts = ""] = /^(.*?) ?(\[.*)$/.exec(type) ?? [];
  return `${element}${element.endsWith("*") ? "" : " "}${name}${counts}`;
}

/** The line of C for a declaration that needs no table. */
function line(d: Declaration): string | undefined {
  switch (d.kind) {
    case "function":
    case "callback":
      return `${d.kind === "callback" ? "typedef " : ""}${declarator({ name: d.name, type: d.returns })}(${d.parameters.map(declarator).join(", ") || "void"});`;
    case "constant":
      return `#define ${d.name} ${d.type === "const char *" ? `"${d.value}"` : `${d.value} /* ${d.type} */`}`;
    case "alias":
      return `typedef ${declarator(d)};`;
    case "opaque":
      return `typedef struct ${d.name} ${d.name};`;
    default:
      return undefined;
  }
}

function details(d: Declaration): string[] {
  if (d.kind === "enum") return [table(["name", "number", "meaning"], d.values.map((v) => [`\`${v.name}\``, String(v.value), cell(v.comment)]))];
  if (d.kind !== "struct" && d.kind !== "union") return [];
  const rows = d.fields.map((f) => [`\`${declarator(f)}\``, String(f.offset.bits64), cell(f.comment)]);
  return [`A ${d.kind} of ${d.size.bits64} bytes${d.growable ? ", which may grow" : ""}${d.spare > 0 ? `, with ${4 * d.spare} spare at its end` : ""}.`, table(["field", "offset", "meaning"], rows)];
}

/** A comment in a header also covers the bare declarations of the same kind that follow it. */
function groups(declarations: Declaration[]): [Declaration, ...Declaration[]][] {
  const found: [Declaration, ...Declaration[]][] = [];
  for (const d of declarations) {
    const last = found.at(-1);
    if (last?.[0].kind === d.kind && !d.comment && line(d)) last.push(d);
    else found.push([d]);
  }
  return found;
}

function section(header: Header): string[] {
  const entries = groups(header.declarations).flatMap((group) => {
    const lines = group.map(line).filter(Boolean);
    const title = `### ${group.map((d) => `\`${d.name}\``).join(", ")}`;
    return [title, lines.length > 0 ? ["```c", ...lines, "```"].join("\n") : "", prose(group[0].comment), ...details(group[0])];
  });
  return [`## ${header.name}`, prose(header.comment), ...entries];
}

export function reference(api: Api): string {
  const contents = api.headers.map((h) => [`[${h.name}](#${h.name.replace(".", "")})`, cell(h.comment.split(/(?<=\.)\s/)[0] ?? "")]);
  const opening = "`scripts/bindings reference` writes this page from the headers in `include/wits/`. [Embedding](api.md) says how the calls\nfit together. Sizes and offsets are those of 64-bit platforms.";
  return ["# API reference", opening, table(["header", "about"], contents), ...api.headers.flatMap(section)].filter(Boolean).join("\n\n") + "\n";
}
