/* The side panels, about the selected agent. */
import { byId, fill, make, row } from "./dom";
import { COLOURS } from "./map";
import type { Body, Line, Point, Trace } from "./trace";

function questionOf({ name, other = "" }: Line): string {
  if (name === "sees") return `does it see ${other}, or not?`;
  if (name === "knows") return `does it know of ${other}?`;
  return name === "position" ? "this position?" : "this action?";
}

function showWhy(trace: Trace, lines: Line[], tick: number): void {
  const answers = new Map(lines.filter((line) => line.type === "answer").map((line) => [questionOf(line), line]));
  const select = byId("question", HTMLSelectElement);
  const questions = [...answers.keys()].sort((a, b) => b[0]?.localeCompare(a[0] ?? "") ?? 0);
  const chosen = answers.has(select.value) ? select.value : "this action?";
  if (questions.join() !== [...select.options].map((option) => option.value).join())
    select.replaceChildren(...questions.map((question) => new Option(question, question)));
  select.value = chosen;
  const sentences = tick < trace.answersEnd ? answers.get(chosen)?.lines ?? []
    : [{ depth: 0, text: "The trace is too long for this page to hold answers here. Ask `wits why`." }];
  fill("why", sentences.map((sentence) => row(sentence.text, { time: "time" in sentence ? sentence.time : undefined }, sentence.depth)));
}

function showChoice(lines: Line[]): void {
  const end = lines.findLastIndex((line) => line.type === "chose");
  let start = end;
  while (lines[start - 1]?.type === "scored") start--;
  const options = lines.slice(Math.max(start, 0), Math.max(end, 0));
  const pie = make("div", "pie");
  const slices: string[] = [];
  let sum = 0;
  const rows = options.map((option, i) => {
    const [score, share] = option.value as Point;
    const swatch = make("span", "swatch");
    swatch.style.background = COLOURS[i % COLOURS.length] ?? "";
    slices.push(`${swatch.style.background} ${String(sum)}turn ${String((sum += share))}turn`);
    const name = make(option.node === lines[end]?.node ? "strong" : "span", "what", option.name ?? "");
    return make("div", "row", swatch, name, `${score.toPrecision(3)}, ${(100 * share).toFixed(0)}%`);
  });
  pie.style.background = `conic-gradient(${slices.join()})`;
  fill("utility", rows.length > 0 ? [pie, ...rows] : []);
}

function showMemory(body: Body | undefined, bodies: Body[]): void {
  fill("memory", (body?.knows ?? []).map(([who, at, level, sense, visible]) => {
    const meter = document.createElement("meter");
    meter.value = level;
    const truth = bodies.find((other) => other.name === who)?.at;
    const error = truth ? `${Math.hypot(truth[0] - at[0], truth[1] - at[1], truth[2] - at[2]).toFixed(1)} m from the truth` : "gone";
    return make("div", "row", meter, make("span", "what", who), visible ? "in sight" : `by ${sense}, ${error}`);
  }));
}

function showDealings(agent: string, body: Body | undefined, bodies: Body[]): void {
  const part = ({ role, goal }: Body): string => (role ? `, as ${role}` : "") + (goal ? `, ordered to ${goal}` : "");
  const texts = [
    ...(body?.group ? [`In ${body.group}${part(body)}`] : []),
    ...bodies.filter((member) => member.group === agent).map((member) => `Has ${member.name}${part(member)}`),
    ...(body?.tokens ?? []).map((pool) => `Holds a token of ${pool}`),
  ];
  fill("dealings", texts.map((text) => make("div", "", text)));
}

export function showPanels(trace: Trace, agent: string, tick: number): void {
  const lines = trace.of(agent, tick);
  const { bodies } = trace.frameAt(tick);
  const body = bodies.find((other) => other.name === agent);
  fill("tree", trace.running(agent, tick).map((line) => {
    const path = (line.node ?? "").split("/");
    return row(path.at(-1) ?? "", line, path.length - 2);
  }));
  showWhy(trace, lines, tick);
  showChoice(lines);
  showMemory(body, bodies);
  showDealings(agent, body, bodies);
}
