/* The side panels, about the selected agent. */
import { fill, make, row } from "./dom";
import type { Body, Line, Trace } from "./trace";

const AVERAGED = 10; // frames

function showPlan(lines: Line[]): void {
  const plan = lines.findLast((line) => line.type === "planned" || line.type === "no_plan");
  const steps = lines.filter((line) => line.tick === plan?.tick && ["method", "plan_step", "method_refused"].includes(line.type));
  const rows = steps.sort((a, b) => Number(a.type === "method_refused") - Number(b.type === "method_refused")).map((line) => {
    const refused = line.type === "method_refused";
    const element = row(refused ? line.text ?? "" : (line.text ?? "").replace(/^plans (by|to) /, ""), {}, refused ? 0 : line.ticket ?? 0);
    element.classList.add(line.type);
    return element;
  });
  fill("plan", plan ? [row(plan.text ?? "", plan), ...rows] : []);
}

function showCosts(trace: Trace, tick: number): void {
  const frames = trace.recent("costs", tick, AVERAGED).map((line) => line.value as Record<string, number>);
  const costs = Object.keys(frames[0] ?? {}).map((part) => [part, frames.reduce((sum, frame) => sum + (frame[part] ?? 0), 0) / frames.length] as const);
  const total = costs.reduce((sum, [, cost]) => sum + cost, 0);
  fill("costs", costs.filter(([, cost]) => cost > 0).map(([part, cost]) => make("div", "row", meterOf(cost / total), make("span", "what", part), `${cost.toFixed(1)} µs`)));
}

function meterOf(level: number): HTMLElement {
  const meter = document.createElement("meter");
  meter.value = level;
  return meter;
}

function showMemory(body: Body | undefined, bodies: Body[]): void {
  fill("memory", (body?.knows ?? []).map(([who, level, sense, at]) => {
    const truth = bodies.find((other) => other.name === who)?.at;
    const error = truth && at ? `${Math.hypot(truth[0] - at[0], truth[1] - at[1], truth[2] - at[2]).toFixed(1)} m from the truth` : "gone";
    return make("div", "row", meterOf(level), make("span", "what", who), at ? `by ${sense}, ${error}` : "in sight");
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

export function showPanels(trace: Trace, lines: Line[], agent: string, tick: number): void {
  const { bodies } = trace.frameAt(tick);
  const body = bodies.find((other) => other.name === agent);
  fill("tree", trace.running(agent, tick).map((line) => {
    const path = (line.node ?? "").split("/");
    return row(path.at(-1) ?? "", line, path.length - 2);
  }));
  showPlan(lines);
  showCosts(trace, tick);
  showMemory(body, bodies);
  showDealings(agent, body, bodies);
}
