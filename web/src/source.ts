/* Shows a data file at a line. */
import { byId, make } from "./dom";

export function showSource(file: string, line: number, text: string | null | undefined): void {
  const rows = text?.split(/\r?\n/).map((words, i) => make("div", i + 1 === line ? "here" : "", make("span", "when", String(i + 1)), words));
  byId("source-name", HTMLElement).textContent = `${file}:${String(line)}`;
  byId("source-text", HTMLElement).replaceChildren(...(rows ?? ["This file was not at hand."]));
  byId("source", HTMLDialogElement).showModal();
  rows?.[line - 1]?.scrollIntoView({ block: "center" });
}
