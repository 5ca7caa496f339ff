/* Everything from the data reaches the page through these, as text. */

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Leaves it alone if it would look the same, so that a click or a selection in it survives. */
export function fill(id: string, children: Node[]): void {
  const parent = byId(id, HTMLElement);
  const same = parent.childNodes.length === children.length && children.every((child, i) => child.isEqualNode(parent.childNodes[i] ?? null));
  if (!same) parent.replaceChildren(...children);
}

export function offer(select: HTMLSelectElement, values: string[], otherwise: string): void {
  const chosen = values.includes(select.value) ? select.value : otherwise;
  if (values.join("\n") !== [...select.options].map((option) => option.value).join("\n"))
    select.replaceChildren(...values.map((value) => new Option(value, value)));
  if (select.value !== chosen) select.value = chosen;
}

/** Opens the file at that line when it is clicked. */
export function link(file: string, line = 0): HTMLElement {
  const place = make("button", "place", `${file.split("/").at(-1) ?? ""}:${String(line)}`);
  place.title = `${file}:${String(line)}`;
  Object.assign(place.dataset, { file, line: String(line) });
  return place;
}

export function row(text: string, about: { time?: number; tick?: number; file?: string; line?: number } = {}, depth = 0): HTMLElement {
  const what = make("span", "what", text);
  what.style.paddingLeft = `${String(12 * depth)}px`;
  const element = make("div", "row", make("span", "when", about.time === undefined ? "" : `${about.time.toFixed(2)} s`), what);
  if (about.tick !== undefined) element.dataset.tick = String(about.tick);
  if (about.file) element.append(link(about.file, about.line));
  return element;
}
