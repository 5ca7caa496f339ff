/* The lines of a trace, and what can be read from them at a tick. docs/debugger.md has the format. */

export type Point = [number, number, number];

export interface Stage {
  level: Point[][];
  navmesh: Point[][];
  board: { sides: number; spacing: number; cells: { at: Point; terrain: string; cost: number }[] } | null;
  /** Of a tile map: 1 blocks walking, 2 sight, and 3 both. */
  walls: [from: Point, to: Point, blocks: number][] | null;
  /** The height of its surface. */
  water?: number | null;
  /** The kind is a wits_cover_kind. */
  covers: [hide: Point, heading: number, kind: number][] | null;
}

export interface Body {
  name: string;
  side: string;
  at: Point;
  heading: number;
  radius: number;
  doing?: string;
  /** Each is turned from the body's own heading. */
  cones?: [turn: number, angle: number, far: number][];
  /** One who is in sight has no remembered place. */
  knows?: [who: string, meter: number, sense: string, at: Point | null][];
  path?: Point[];
  /** Where its search thinks that the quarry may be. */
  beliefs?: Point[];
  tokens?: string[];
  group?: string;
  role?: string;
  goal?: string;
}

export interface Frame {
  bodies: Body[];
  stimuli?: [at: Point, radius: number, strength: number, kind: string][];
  blocks?: [at: Point, halfSize: Point, radius: number, heading: number][];
}

export interface Ray {
  by: string;
  from: Point;
  to: Point;
  end?: Point;
  blocker?: string;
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
  ticket?: number;
  standing?: boolean;
}

export interface Header {
  scenario: string;
  seed: number;
  rate: number;
  tick: number;
}

const INNER = new Set(["started", "succeeded", "failed", "aborted", "candidate", "rated", "scored", "queried", "answer",
  "plan_step", "method_refused", "action_argument", "wrote", "token_denied", "aimed", "slotted", "hushed", "considered", "alternative"]);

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

const NO_STAGE: Stage = { level: [], navmesh: [], board: null, walls: null, covers: null };

export class Trace {
  header: Header = { scenario: "", seed: 0, rate: 30, tick: 0 };
  /** Those that are worth listing. */
  readonly events: Line[] = [];
  lastTick = 0;
  answersEnd = Infinity;
  private readonly byAgent = new Map<string, Line[]>();
  private readonly byType = new Map<string, Line[]>();

  /** Each comes no earlier than those that it has. */
  append(lines: (Line | Header | null)[]): void {
    const later: Line[] = [];
    for (const line of lines) {
      if (line && "scenario" in line) this.header = line;
      else if (line) later.push(line);
    }
    for (const line of later.sort((a, b) => a.tick - b.tick)) {
      this.lastTick = Math.max(this.lastTick, line.tick);
      if (line.type === "answers_end") this.answersEnd = line.tick;
      if (line.type === "afresh") for (const own of this.byAgent.values()) own.push(line);
      const [lists, key] = line.agent ? [this.byAgent, line.agent] : [this.byType, line.type];
      if (!lists.has(key)) lists.set(key, []);
      lists.get(key)?.push(line);
      if (line.agent && !line.standing && !INNER.has(line.type)) this.events.push(line);
    }
  }

  get frames(): Line[] {
    return this.byType.get("frame") ?? [];
  }

  /** The last lines of nobody's, of one type, up to a tick. */
  recent(type: string, tick: number, count: number): Line[] {
    const lines = this.byType.get(type) ?? [];
    const end = countUpTo(lines, tick);
    return lines.slice(Math.max(end - count, 0), end);
  }

  stageAt(tick: number): Stage {
    return ((this.recent("stage", tick, 1)[0] ?? this.byType.get("stage")?.[0])?.value as Stage | undefined) ?? NO_STAGE;
  }

  curve(ticket: number | undefined, tick: number): number[] | undefined {
    const curves = this.recent("curve", tick, Infinity).map((line) => line.value as { ticket: number; responses: number[] });
    return curves.findLast((curve) => curve.ticket === ticket)?.responses;
  }

  /** Those of the agent's last look, if that was within a second. */
  rays(agent: string, tick: number): Ray[] {
    for (const line of this.recent("rays", tick, this.header.rate + 1).reverse()) {
      const own = (line.value as Ray[]).filter((ray) => ray.by === agent);
      if (own.length > 0 && line.tick >= tick - this.header.rate) return own;
    }
    return [];
  }

  agents(): string[] {
    const bodies = [this.frames[0], this.frames.at(-1)].flatMap((line) => (line?.value as Frame | undefined)?.bodies ?? []);
    return [...new Set([...this.byAgent.keys(), ...bodies.map((body) => body.name)])].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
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
    if (!before || !after || after.tick === before.tick) return frame;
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
      if (["dies", "removed", "afresh"].includes(line.type)) running = [];
      if (!["succeeded", "failed", "aborted"].includes(line.type)) continue;
      const index = running.findLastIndex((start) => start.node === line.node && start.line === line.line);
      if (index >= 0) running.splice(index, 1);
    }
    return running;
  }

  /** The candidates of the agent's last query; one that a filter removed has no score. */
  candidates(agent: string, tick: number): { at: Point; score: number | null }[] {
    const lines = this.of(agent, tick).filter((line) => ["queried", "candidate", "rated"].includes(line.type));
    const start = lines.findLastIndex((line) => line.type === "queried");
    const found = [];
    for (let i = start + 1; start >= 0 && lines[i]?.type === "candidate"; i += 2) {
      const [at, rated] = [lines[i]?.value, lines[i + 1]];
      if (Array.isArray(at)) found.push({ at: at as Point, score: typeof rated?.value !== "number" ? null : rated.value });
    }
    return found;
  }
}
