/* An agent's last utility choice: the shares as a pie, and the curves behind an option's score. */
import { fill, make } from "./dom";
import { COLOURS } from "./pen";
import type { Line, Point, Trace } from "./trace";

const [WIDTH, HEIGHT] = [64, 30];

function shape(tag: string, attributes: Record<string, string | number>, ...children: Element[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function curveOf(trace: Trace, line: Line): HTMLElement {
  const [input, response, along] = line.value as Point;
  const responses = trace.curve(line.ticket, line.tick) ?? [];
  const [low, high] = [Math.min(0, response, ...responses), Math.max(response, ...responses, 1e-9)];
  const place = (x: number, y: number): [number, number] => [3 + x * (WIDTH - 6), HEIGHT - 3 - ((y - low) / (high - low)) * (HEIGHT - 6)];
  const [cx, cy] = place(along, response);
  const points = responses.map((y, i) => place(i / (responses.length - 1), y).join()).join(" ");
  const picture = responses.length > 0 ? [shape("svg", { width: WIDTH, height: HEIGHT }, shape("polyline", { points }), shape("circle", { cx, cy, r: 2.5 }))] : [];
  const short = (number: number): string => String(Number(number.toPrecision(3)));
  return make("div", "curve", ...picture, make("div", "", make("div", "", line.name ?? ""), make("small", "", `${short(input)} → ${short(response)}`)));
}

/** `opened` is the option whose curves to show, in place of the winner's. */
export function showChoice(trace: Trace, all: Line[], opened: string | undefined): void {
  const end = all.findLastIndex((line) => line.type === "chose");
  const chosen = all[end];
  let start = end;
  while (start > 0 && all[start - 1]?.tick === chosen?.tick && all[start - 1]?.type !== "chose") start--;
  const options = new Map<string, { score: number; share: number; reasons: Line[] }>();
  let reasons: Line[] = [];
  for (const line of all.slice(Math.max(start, 0), Math.max(end, 0))) {
    if (line.type === "considered") reasons.push(line);
    if (line.type !== "scored") continue;
    const [score, share] = line.value as Point;
    const option = options.get(line.name ?? "") ?? { score, share: 0, reasons };
    options.set(line.name ?? "", { ...(score > option.score ? { score, reasons } : option), share: option.share + share });
    reasons = [];
  }
  const shown = opened && options.has(opened) ? opened : [chosen?.name ?? "", ...options.keys()].find((name) => options.get(name)?.reasons.length);
  const slices: string[] = [];
  let sum = 0;
  const rows = [...options].sort(([, a], [, b]) => b.share - a.share || b.score - a.score).flatMap(([name, option], i) => {
    const swatch = make("span", "swatch");
    swatch.style.background = option.share > 0 ? COLOURS[i % COLOURS.length] ?? "" : "#39424f";
    slices.push(`${swatch.style.background} ${String(sum)}turn ${String((sum += option.share))}turn`);
    const element = make("div", "row", swatch, make(name === chosen?.name ? "strong" : "span", "what", name), `${option.score.toPrecision(3)}, ${(100 * option.share).toFixed(0)}%`);
    element.dataset.option = name;
    return name === shown ? [element, make("div", "curves", ...option.reasons.map((line) => curveOf(trace, line)))] : [element];
  });
  const pie = make("div", "pie");
  pie.style.background = `conic-gradient(${slices.join()})`;
  fill("utility", rows.length > 0 ? [pie, ...rows] : []);
}
