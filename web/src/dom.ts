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

export function fill(id: string, children: Node[]): void {
  byId(id, HTMLElement).replaceChildren(...children);
}

export function row(text: string, about: { time?: number; tick?: number; file?: string; line?: number } = {}, depth = 0): HTMLElement {
  const what = make("span", "what", text);
  what.style.paddingLeft = `${String(12 * depth)}px`;
  const element = make("div", "row", make("span", "when", about.time === undefined ? "" : `${about.time.toFixed(2)} s`), what);
  if (about.tick !== undefined) element.dataset.tick = String(about.tick);
  if (about.file) {
    const place = make("span", "place", `${about.file.split("/").at(-1) ?? ""}:${String(about.line)}`);
    place.title = `${about.file}:${String(about.line)}`;
    element.append(place);
  }
  return element;
}
