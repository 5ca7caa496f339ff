// Cooks YAML and OBJ files that JavaScript supplies.
import { created, WitsException } from "./errors.js";
import { WitsCookDef, WitsDiagnostic, WitsResult } from "./generated/api.js";
import type { Heap } from "./heap.js";
import { text, u32, type Address, type Signature } from "./layout.js";

/** Files by their paths, or a function that reads one, such as Node's readFileSync. */
export type Files = Record<string, string | Uint8Array> | ((path: string) => string | Uint8Array | undefined);

const READER: Signature<(path: string, size: Address) => Address> = { result: u32, parameters: [text, u32] };

/** A file that cannot be had becomes a diagnostic, at the line that names it. */
function contentOf(files: Files, path: string): Uint8Array | undefined {
  try {
    const content = typeof files === "function" ? files(path) : Object.hasOwn(files, path) ? files[path] : undefined;
    return typeof content === "string" ? new TextEncoder().encode(content) : content instanceof Uint8Array ? content : undefined;
  } catch {
    return undefined;
  }
}

function withFiles<T>(heap: Heap, files: Files, use: () => T): T {
  const setReader = heap.exported("wt_set_reader");
  const reader: Address = heap.callback(READER, (path, size) => {
    const content = contentOf(files, path);
    // The game's function may itself have cooked something.
    setReader(reader);
    if (!content) return 0;
    const at = heap.allocate(content.length + 1);
    heap.bytes.set(content, at);
    u32.write(heap, size, content.length);
    return at;
  });
  setReader(reader);
  try {
    return use();
  } finally {
    setReader(0);
    heap.forget(reader);
  }
}

export const describeDiagnostic = ({ file, line, column, message }: WitsDiagnostic): string => `${file ?? ""}${line > 0 ? `:${line}:${column}` : ""}: ${message ?? ""}`;

/** @internal */
export function cook(heap: Heap, path: string, files: Files): { bytes: Uint8Array; warnings: WitsDiagnostic[] } {
  const { c } = heap;
  const cooked = withFiles(heap, files, () => created(heap, (error) => c.wits_cook(heap.put(WitsCookDef, { path }, c.wits_cook_defaults), error)));
  try {
    const diagnostics = heap.list(WitsDiagnostic, (index, at) => c.wits_cooked_diagnostic(cooked, index, at));
    let start = 0;
    const size = heap.take(u32, (at) => (start = c.wits_cooked_bytes(cooked, at)));
    if (start === 0) throw new WitsException(WitsResult.ErrorData, diagnostics.filter((d) => d.isError).map(describeDiagnostic).join("\n"), diagnostics);
    return { bytes: heap.bytes.slice(start, start + size), warnings: diagnostics };
  } finally {
    c.wits_cooked_destroy(cooked);
  }
}
