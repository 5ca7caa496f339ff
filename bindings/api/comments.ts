// Finds the comments that belong to a place in a header.

function unwrap(comment: string): string {
  const paragraphs = comment.slice(2, -2).replace(/^ *\*/gm, "").split(/\n *\n/);
  return paragraphs.map((paragraph) => paragraph.replace(/\s+/g, " ").trim()).filter(Boolean).join("\n\n");
}

export function openingComment(text: string): string {
  return text.startsWith("/*") ? unwrap(text.slice(0, text.indexOf("*/") + 2)) : "";
}

/** The comments that stand on their own lines straight above the line of `offset`. */
export function commentAbove(text: string, offset: number): string {
  const before = text.slice(0, text.lastIndexOf("\n", offset) + 1).replace(/\nstruct \w+;\n$/, "").trimEnd();
  if (!before.endsWith("*/")) return "";
  const start = before.lastIndexOf("/*");
  if (start === 0 || before.slice(before.lastIndexOf("\n", start), start).trim() !== "") return "";
  return [commentAbove(text, start), unwrap(before.slice(start))].filter(Boolean).join("\n\n");
}

/** The comment after the field or enumerator at `offset`, or else the one above it. */
export function commentBeside(text: string, offset: number): string {
  const rest = text.slice(offset);
  const listed = /^\w+,[\s\\]*\d+,[\s\\]*"(.*?)"\)/.exec(rest)?.[1];
  const trailing = /^\w+(?: =\s+)?[^\n]*?(\/\*[^]*?\*\/)/.exec(rest)?.[1];
  return listed ?? (trailing ? unwrap(trailing) : commentAbove(text, offset));
}
