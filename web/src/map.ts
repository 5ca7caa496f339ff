/* Draws a moment of a trace over its stage. */
import type { Camera } from "./camera";
import { arc, COLOURS, Pen, toward } from "./pen";
import { drawStage } from "./stage";
import type { Body, Frame, Point, Ray, Stage, Trace } from "./trace";

const SAMPLES = 61;
const FITTED_LEVEL = 120; // metres across, up to which the first view takes in all of it

export interface Showing {
  tick: number;
  agent: string;
  layers: Set<string>;
}

export class MapView {
  private readonly backdrop = document.createElement("canvas");
  private backdropKey = "";
  private backdropStage?: Stage;
  private readonly sides: string[] = [];
  /** Where bodies have been, as far as the trace went at first. */
  private readonly places: Point[];
  private readonly samples: Point[];

  constructor(private readonly canvas: HTMLCanvasElement, readonly trace: Trace, private readonly camera: Camera) {
    const bodies = trace.frames.flatMap((frame) => (frame.value as Frame).bodies).filter((body) => body.radius > 0);
    for (const body of bodies) this.colourOf(body);
    this.places = bodies.map((body) => body.at);
    this.samples = this.places.filter((_, i) => i % Math.ceil(this.places.length / SAMPLES) === 0);
  }

  /** Takes in the bodies of the last tick, if one is out of view. */
  widen(): void {
    const places = this.trace.frameAt(this.trace.lastTick).bodies.filter((body) => body.radius > 0).map((body) => body.at);
    if (this.camera.automatic && !places.every((at) => this.camera.shows(at))) this.fit(places, 1.25);
  }

  fit(more: Point[] = [], room = 1.06): void {
    const stage = this.trace.stageAt(this.trace.header.tick);
    const [x, y, z] = this.places[0] ?? [0, 0, 0];
    const corners = [...stage.level.flat(), ...(stage.walls ?? []).flatMap(([from, to]) => [from, to])];
    const small = corners.every((corner) => Math.hypot(corner[0] - x, corner[2] - z) < FITTED_LEVEL / 1.5);
    const ground = small ? corners.map(([across, , down]): Point => [across, y, down]) : [];
    this.measure();
    this.camera.fit([...this.places, ...more, ...ground, ...(stage.board?.cells.map((cell) => cell.at) ?? [])], room);
  }

  bodyAt(tick: number, x: number, y: number): Body | undefined {
    const gap = (body: Body): number => {
      const [bx, by] = this.camera.project(body.at);
      return Math.hypot(bx - x, by - y) - body.radius * this.camera.scale;
    };
    return this.trace.frameAt(tick).bodies.filter((body) => body.radius > 0 && gap(body) < 14).sort((a, b) => gap(a) - gap(b))[0];
  }

  draw({ tick, agent, layers }: Showing): void {
    this.measure();
    const [key, stage] = [JSON.stringify([this.camera, [...layers]]), this.trace.stageAt(tick)];
    if (key !== this.backdropKey || stage !== this.backdropStage) drawStage(new Pen(this.backdrop, this.camera), stage, this.samples, layers);
    [this.backdropKey, this.backdropStage] = [key, stage];
    const pen = new Pen(this.canvas, this.camera);
    pen.context.drawImage(this.backdrop, 0, 0, this.camera.width, this.camera.height);
    const frame = this.trace.frameAt(tick);
    const selected = frame.bodies.find((body) => body.name === agent);
    const bodies = frame.bodies.filter((body) => body.radius > 0);
    const rays = layers.has("rays") ? this.trace.rays(agent, tick) : [];
    this.drawThings(pen, frame, layers);
    if (layers.has("scores")) this.drawScores(pen, agent, tick);
    for (const body of bodies) if (layers.has("cones") || body === selected) this.drawCones(pen, body);
    for (const ray of rays) this.drawRay(pen, ray);
    if (selected) this.drawBeliefs(pen, selected, bodies);
    for (const body of bodies) this.drawBody(pen, body, body === selected || body.group === agent);
    for (const body of [...bodies].sort((a, b) => Number(b === selected) - Number(a === selected)).slice(0, 64)) {
      const text = body.doing && (body === selected || bodies.length <= 10) ? `${body.name}: ${body.doing}` : body.name;
      pen.label(body.at, this.sizeOf(body) * this.camera.scale + 8, text, this.colourOf(body));
    }
    for (const { end, blocker } of rays) if (end && blocker && blocker !== "level") pen.label(end, -18, blocker, "#ff7a45");
    const newest = new Map((layers.has("stimuli") ? frame.stimuli ?? [] : []).map(([at, , , kind]) => [kind, at]));
    for (const [kind, at] of newest) pen.label(at, -22, kind, "#f0e442");
  }

  private measure(): void {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
  }

  private colourOf({ side }: Body): string {
    if (!this.sides.includes(side)) this.sides.push(side);
    return COLOURS[this.sides.indexOf(side) % COLOURS.length] ?? "#ffffff";
  }

  private sizeOf(body: Body): number {
    return Math.max(body.radius, 5 / this.camera.scale);
  }

  private drawThings(pen: Pen, frame: Frame, layers: Set<string>): void {
    for (const [[x, y, z], half, radius, heading] of frame.blocks ?? []) {
      const at: Point = [x, y - half[1], z];
      const corner = (ahead: number, aside: number): Point => toward(toward(at, heading, ahead * half[2]), heading + 90, aside * half[0]);
      pen.draw(radius > 0 ? arc(at, radius) : [corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1)], "#b08d5755", "#b08d57");
    }
    for (const [at, radius, strength] of layers.has("stimuli") ? frame.stimuli ?? [] : []) {
      pen.draw(arc(at, radius), null, `rgba(240, 228, 66, ${String(0.2 * strength)})`);
      pen.draw(arc(at, pen.pixels(2), 0, 360, 8), `rgba(240, 228, 66, ${String(strength)})`, null);
    }
  }

  private drawScores(pen: Pen, agent: string, tick: number): void {
    const candidates = this.trace.candidates(agent, tick);
    const scores = candidates.flatMap(({ score }) => score ?? []);
    const [least, most] = [Math.min(...scores), Math.max(...scores)];
    for (const { at, score } of candidates) {
      const heat = score === null ? null : most > least ? (score - least) / (most - least) : 1;
      const colour = heat === null ? "#7d889866" : `hsl(${String(270 - 215 * heat)} 75% ${String(50 + 10 * heat)}%)`;
      pen.draw(arc(at, pen.pixels(heat === null ? 2 : 3 + 2 * heat), 45, 360, 4), colour, null);
    }
  }

  private drawCones(pen: Pen, body: Body): void {
    for (const [turn, angle, far] of body.cones ?? []) {
      const edge = arc(body.at, far, body.heading + turn, angle);
      pen.draw(angle < 360 ? [body.at, ...edge] : edge, angle < 360 ? `${this.colourOf(body)}0e` : null, `${this.colourOf(body)}55`);
    }
  }

  private drawRay(pen: Pen, { from, to, end }: Ray): void {
    pen.draw([from, end ?? to], null, end ? "#ff7a45aa" : "#2fc49aaa");
    if (!end) return;
    pen.draw([end, to], null, "#ff7a4544", true);
    for (const heading of [45, 135]) pen.draw([toward(end, heading, pen.pixels(5)), toward(end, heading, -pen.pixels(5))], null, "#ff7a45");
  }

  /** Its path, where it is searching, and a ring where it believes each other to be, with a line to the truth. */
  private drawBeliefs(pen: Pen, body: Body, bodies: Body[]): void {
    pen.context.lineWidth = 2;
    pen.draw([body.at, ...(body.path ?? [])], null, this.colourOf(body), true);
    pen.context.lineWidth = 1;
    for (const at of body.beliefs ?? []) pen.draw(arc(at, pen.pixels(3), 0, 360, 8), "#e58fc088", null);
    for (const [who, , , at] of body.knows ?? []) {
      const truth = bodies.find((other) => other.name === who)?.at;
      if (truth) pen.draw([at ?? body.at, truth], null, at ? "#ffffff66" : "#ffffff44", Boolean(at));
      if (at) pen.draw(arc(at, Math.max(0.5, pen.pixels(7))), "#ffffff18", "#ffffff", true);
    }
  }

  private drawBody(pen: Pen, body: Body, marked: boolean): void {
    const size = this.sizeOf(body);
    pen.draw([toward(body.at, body.heading, 1.9 * size), ...arc(body.at, size, body.heading + 180, 250, 16)], this.colourOf(body), "#0e1116");
    if (marked) pen.draw(arc(body.at, size + pen.pixels(4)), null, "#ffffff");
  }
}
