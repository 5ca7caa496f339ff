// The structs of function pointers that Godot hands to a library, from the engine's own gdnative_api.json.

interface Table {
  type: string;
  version: { major: number; minor: number };
  next: Table | null;
  api: { name: string; return_type: string; arguments: [string, string][] }[];
}

function structs(table: Table | null, opening: string): string[] {
  if (!table) return [];
  const name = `wg_${table.type.toLowerCase()}_${table.version.major}_${table.version.minor}`;
  const members = table.api.map((f) => `    ${f.return_type} (*${f.name})(${f.arguments.map(([type]) => type).join(", ") || "void"});`);
  return [`typedef struct ${name} {`, `    godot_gdnative_api_struct head;${opening}`, ...members, `} ${name};`, ...structs(table.next, "")];
}

export function gdnative(engine: unknown): string {
  const { core, extensions } = engine as { core: Table; extensions: Table[] };
  return [
    "/* Generated from Godot's gdnative_api.json by scripts/bindings. Do not edit. */",
    "#include <gdnative/gdnative.h>",
    "#include <nativescript/godot_nativescript.h>",
    ...structs(core, "\n    unsigned extension_count;\n    const godot_gdnative_api_struct **extensions;"),
    ...structs(extensions.find((table) => table.type === "NATIVESCRIPT") ?? null, ""),
    `#define WG_NATIVESCRIPT ${extensions.findIndex((table) => table.type === "NATIVESCRIPT") + 1}\n`,
  ].join("\n");
}
