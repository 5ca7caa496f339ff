/* The lines of a trace, and what can be read from them at a tick. docs/commands.md has the format. */

export type Point = [number, number, number];

export interface Stage {
  level: Point[][];
  navmesh: Point[][];
  board: { sides: number; spacing: number; cells: { at: Point; terrain: string; cost: number }[] } | null;
}

export interface Body {
  name: string;
  side: string;
  at: Point;
  heading: number;
  radius: number;
  doing?: string;
  cones?: [heading: number, angle: number, far: number][];
  knows?: [who: string, at: Point, meter: number, sense: string, visible: boolean][];
  path?: Point[];
  tokens?: string[];
  group?: string;
  role?: string;
  goal?: string;
}

export interface Frame {
  bodies: Body[];
  stimuli?: [at: Point, radius: number, strength: number][];
  blocks?: [at: Point, halfSize: Point, radius: number, heading: number][];
}

export interface Sentence {
  depth: number;
  text: string;
  time?: number;
  file?: string;
  line?: number;
}

export interface Line {
  tick: number;
  time: number;
  type: string;
  agent?: string | null;
  text?: string;
  name?: string;
  other?: string;
  node?: string;
  file?: string;
  line?: number;
  reason?: number;
  value?: unknown;
  lines?: Sentence[];
}

interface Header {
  scenario: string;
  seed: number;
  rate: number;
  tick: number;
}

const INNER = new Set(["started", "succeeded", "failed", "aborted", "candidate", "rated", "scored", "queried", "answer",
  "plan_step", "method_refused", "action_argument", "wrote", "token_denied", "aimed", "slotted", "hushed"]);

/** How many of some lines, which are in order, are at or before a tick. */
export function countUpTo(lines: Line[], tick: number): number {
  let low = 0;
  for (let high = lines.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((lines[middle]?.tick ?? 0) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Trace {
  readonly header: Header;
  readonly stage: Stage;
  readonly frames: Line[];
  /** Those that are worth listing. */
  readonly events: Line[];
  readonly lastTick: number;
  readonly answersEnd: number;
  private readonly byAgent = new Map<string, Line[]>();

  constructor(json: string) {
    const [header, ...rest] = JSON.parse(json) as [Header, ...(Line | null)[]];
    const lines = rest.filter((line) => line !== null).sort((a, b) => a.tick - b.tick);
    this.header = header;
    this.stage = (lines.find((line) => line.type === "stage")?.value as Stage | undefined) ?? { level: [], navmesh: [], board: null };
    this.frames = lines.filter((line) => line.type === "frame");
    this.events = lines.filter((line) => line.agent && !INNER.has(line.type));
    this.lastTick = lines.at(-1)?.tick ?? header.tick;
    this.answersEnd = lines.find((line) => line.type === "answers_end")?.tick ?? Infinity;
    for (const line of lines) {
      if (!line.agent) continue;
      if (!this.byAgent.has(line.agent)) this.byAgent.set(line.agent, []);
      this.byAgent.get(line.agent)?.push(line);
    }
  }

  agents(): string[] {
    return [...this.byAgent.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }

  of(agent: string, upTo = Infinity): Line[] {
    const lines = this.byAgent.get(agent) ?? [];
    return lines.slice(0, countUpTo(lines, upTo));
  }

  /** Bodies are placed between the frames on either side. */
  frameAt(tick: number): Frame {
    const index = Math.max(countUpTo(this.frames, tick) - 1, 0);
    const [before, after] = [this.frames[index], this.frames[index + 1]];
    const frame = (before?.value as Frame | undefined) ?? { bodies: [] };
    if (!before || !after) return frame;
    const share = Math.max(tick - before.tick, 0) / (after.tick - before.tick);
    const next = new Map((after.value as Frame).bodies.map((body) => [body.name, body.at]));
    const move = (body: Body): Body => {
      const to = next.get(body.name) ?? body.at;
      return { ...body, at: body.at.map((from, axis) => from + ((to[axis] ?? from) - from) * share) as Point };
    };
    return { ...frame, bodies: frame.bodies.map(move) };
  }

  timeAt(tick: number): number {
    const frame = this.frames[countUpTo(this.frames, tick) - 1];
    return frame ? frame.time + (tick - frame.tick) / this.header.rate : tick / this.header.rate;
  }

  running(agent: string, tick: number): Line[] {
    let running: Line[] = [];
    for (const line of this.of(agent, tick)) {
      if (line.type === "started") running.push(line);
      if (line.type === "dies" || line.type === "removed") running = [];
      if (!["succeeded", "failed", "aborted"].includes(line.type)) continue;
      const index = running.findLastIndex((start) => start.node === line.node && start.line === line.line);
      if (index >= 0) running.splice(index, 1);
    }
    return running;
  }

  /** The candidates of the agent's last query; one that a filter removed has no score. */
  candidates(agent: string, tick: number): { at: Point; score: number | null }[] {
    const lines = this.of(agent, tick);
    const start = lines.findLastIndex((line) => line.type === "queried");
    const found = [];
    for (let i = start + 1; start >= 0 && lines[i]?.type === "candidate"; i += 2) {
      const [at, rated] = [lines[i]?.value, lines[i + 1]];
      if (Array.isArray(at)) found.push({ at: at as Point, score: rated?.reason || typeof rated?.value !== "number" ? null : rated.value });
    }
    return found;
  }
}
