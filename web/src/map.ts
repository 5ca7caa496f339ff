/* Draws the level, and a frame over it. */
import { Camera } from "./camera";
import type { Body, Frame, Point, Stage, Trace } from "./trace";

/** Okabe and Ito's colours, which the colour-blind can tell apart. */
export const COLOURS = ["#56b4e9", "#e69f00", "#2fc49a", "#e58fc0", "#f0e442", "#ff7a45", "#8f9cff"];

export interface Showing {
  tick: number;
  agent: string;
  navmesh: boolean;
  cones: boolean;
  scores: boolean;
}

function toward([x, y, z]: Point, heading: number, distance: number): Point {
  return [x + Math.sin((heading * Math.PI) / 180) * distance, y, z + Math.cos((heading * Math.PI) / 180) * distance];
}

function arc(at: Point, radius: number, heading = 0, angle = 360, steps = 40): Point[] {
  return Array.from({ length: steps + 1 }, (_, i) => toward(at, heading + angle * (i / steps - 0.5), radius));
}

function normalOf([a, b, c]: Point[]): Point {
  if (!a || !b || !c) return [0, 1, 0];
  const [u, v]: [Point, Point] = [[b[0] - a[0], b[1] - a[1], b[2] - a[2]], [c[0] - a[0], c[1] - a[1], c[2] - a[2]]];
  const n: Point = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return n.map((part) => part / (Math.hypot(...n) || 1)) as Point;
}

class Pen {
  constructor(readonly context: CanvasRenderingContext2D, private readonly camera: Camera) {}

  draw(points: Point[], fill: string | null, stroke: string | null, dashed = false): void {
    const c = this.context;
    c.beginPath();
    for (const point of points) {
      const [x, y] = this.camera.project(point);
      c.lineTo(x, y);
    }
    if (fill) {
      c.closePath();
      c.fillStyle = fill;
      c.fill();
    }
    if (stroke) {
      c.setLineDash(dashed ? [4, 4] : []);
      c.strokeStyle = stroke;
      c.stroke();
    }
  }

  /** Says nothing where it would cover a label that is already there. */
  label(at: Point, lift: number, text: string, colour: string, taken: [number, number, number][]): void {
    const [x, y] = this.camera.project(at);
    const c = this.context;
    c.font = "12px system-ui, sans-serif";
    const half = c.measureText(text).width / 2 + 4;
    if (taken.some(([tx, ty, other]) => Math.abs(tx - x) < half + other && Math.abs(ty - y + lift) < 16)) return;
    taken.push([x, y - lift, half]);
    c.fillStyle = "#0e1116cc";
    c.fillRect(x - half, y - lift - 12, 2 * half, 16);
    c.fillStyle = colour;
    c.fillText(text, x - half + 4, y - lift);
  }
}

export class MapView {
  readonly camera = new Camera();
  private readonly backdrop = document.createElement("canvas");
  private backdropKey = "";
  private readonly sides: string[];
  /** The height of the lowest and of the highest body, at any time. */
  private readonly heights: [number, number];

  constructor(private readonly canvas: HTMLCanvasElement, private readonly trace: Trace) {
    const bodies = trace.frames.flatMap((frame) => (frame.value as Frame).bodies).filter((body) => body.radius > 0);
    this.sides = [...new Set(bodies.map((body) => body.side))];
    this.heights = bodies.reduce<[number, number]>(([low, high], { at }) => [Math.min(low, at[1]), Math.max(high, at[1])], [Infinity, -Infinity]);
    this.measure();
    this.camera.fit([...bodies.map((body) => body.at), ...(trace.stage.board?.cells.map((cell) => cell.at) ?? [])]);
  }

  bodyAt(tick: number, x: number, y: number): Body | undefined {
    const gap = (body: Body): number => {
      const [bx, by] = this.camera.project(body.at);
      return Math.hypot(bx - x, by - y) - body.radius * this.camera.scale;
    };
    return this.trace.frameAt(tick).bodies.filter((body) => body.radius > 0 && gap(body) < 14).sort((a, b) => gap(a) - gap(b))[0];
  }

  draw(showing: Showing): void {
    this.measure();
    const key = JSON.stringify([this.camera, showing.navmesh]);
    if (key !== this.backdropKey) this.drawStage(this.penFor(this.backdrop), this.trace.stage, showing.navmesh);
    this.backdropKey = key;
    const pen = this.penFor(this.canvas);
    pen.context.drawImage(this.backdrop, 0, 0, this.camera.width, this.camera.height);
    const frame = this.trace.frameAt(showing.tick);
    this.drawThings(pen, frame);
    if (showing.scores) this.drawScores(pen, showing);
    const selected = frame.bodies.find((body) => body.name === showing.agent);
    const bodies = frame.bodies.filter((body) => body.radius > 0);
    for (const body of bodies) if (showing.cones || body === selected) this.drawCones(pen, body);
    if (selected) this.drawBeliefs(pen, selected);
    for (const body of bodies) this.drawBody(pen, body, body === selected || body.group === showing.agent);
    const taken: [number, number, number][] = [];
    for (const body of [...bodies].sort((a, b) => Number(b === selected) - Number(a === selected)).slice(0, 64)) {
      const text = body.doing && (body === selected || bodies.length <= 10) ? `${body.name}: ${body.doing}` : body.name;
      pen.label(body.at, this.sizeOf(body) * this.camera.scale + 8, text, this.colourOf(body), taken);
    }
  }

  private measure(): void {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
  }

  private penFor(canvas: HTMLCanvasElement): Pen {
    canvas.width = Math.ceil(this.camera.width * devicePixelRatio);
    canvas.height = Math.ceil(this.camera.height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = "round";
    return new Pen(context, this.camera);
  }

  private colourOf(body: Body): string {
    return COLOURS[this.sides.indexOf(body.side) % COLOURS.length] ?? "#ffffff";
  }

  private sizeOf(body: Body): number {
    return Math.max(body.radius, 5 / this.camera.scale);
  }

  /** Low faces go first, so that a wide floor covers nothing. Roofs over everyone's heads are left off. */
  private drawStage(pen: Pen, stage: Stage, navmesh: boolean): void {
    const origin = this.camera.project([0, 0, 0])[2];
    const faces = stage.level
      .map((corners) => ({
        corners,
        normal: normalOf(corners),
        low: Math.min(...corners.map((corner) => corner[1])),
        top: Math.max(...corners.map((corner) => corner[1])),
        depth: corners.reduce((sum, corner) => sum + this.camera.project(corner)[2], 0),
      }))
      .filter(({ normal, low }) => this.camera.project(normal)[2] > origin + 1e-6 && low < this.heights[1] + 5)
      .sort((a, b) => a.top - b.top || a.depth - b.depth);
    for (const { corners, normal, top } of faces) {
      const light = 13 + 7 * normal[1] + 3 * normal[0] + 2 * normal[2] + 17 * Math.tanh((top - this.heights[0]) / 3) * (top > this.heights[0] ? 1 : 0.35);
      const colour = `hsl(217 16% ${String(light)}%)`;
      pen.draw(corners, colour, colour);
    }
    for (const polygon of navmesh ? stage.navmesh : []) pen.draw(polygon, "#56b4e914", "#56b4e955");
    if (!stage.board) return;
    const { sides, spacing, cells } = stage.board;
    const terrains = [...new Set(cells.map((cell) => cell.terrain))];
    for (const { at, terrain, cost } of cells) {
      const colour = `hsl(${String(130 + 67 * terrains.indexOf(terrain))} ${cost > 0 ? "18" : "0"}% ${String(18 + 12 * at[1])}%)`;
      pen.draw(arc(at, spacing / 2 / Math.cos(Math.PI / sides), sides === 4 ? 45 : 0, 360, sides), colour, "#0e1116");
    }
  }

  private drawThings(pen: Pen, frame: Frame): void {
    for (const [[x, y, z], half, radius, heading] of frame.blocks ?? []) {
      const at: Point = [x, y - half[1], z];
      const corner = (ahead: number, aside: number): Point => toward(toward(at, heading, ahead * half[2]), heading + 90, aside * half[0]);
      pen.draw(radius > 0 ? arc(at, radius) : [corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1)], "#b08d5755", "#b08d57");
    }
    for (const [at, radius, strength] of frame.stimuli ?? [])
      pen.draw(arc(at, radius), null, `rgba(240, 228, 66, ${String(0.25 * strength)})`);
  }

  private drawScores(pen: Pen, { agent, tick }: Showing): void {
    const candidates = this.trace.candidates(agent, tick);
    const scores = candidates.flatMap(({ score }) => score ?? []);
    const [least, most] = [Math.min(...scores), Math.max(...scores)];
    for (const { at, score } of candidates) {
      const heat = score === null ? null : most > least ? (score - least) / (most - least) : 1;
      const colour = heat === null ? "#7d889866" : `hsl(${String(270 - 215 * heat)} 75% ${String(50 + 10 * heat)}%)`;
      pen.draw(arc(at, (heat === null ? 2 : 3 + 2 * heat) / this.camera.scale, 45, 360, 4), colour, null);
    }
  }

  private drawCones(pen: Pen, body: Body): void {
    for (const [heading, angle, far] of body.cones ?? []) {
      const edge = arc(body.at, far, heading, angle);
      pen.draw(angle < 360 ? [body.at, ...edge] : edge, `${this.colourOf(body)}10`, `${this.colourOf(body)}55`);
    }
  }

  /** Its path, a line to each whom it sees, and a ring where it believes each other to be. */
  private drawBeliefs(pen: Pen, body: Body): void {
    pen.context.lineWidth = 2;
    pen.draw([body.at, ...(body.path ?? [])], null, this.colourOf(body), true);
    pen.context.lineWidth = 1;
    for (const [, at, , , visible] of body.knows ?? []) {
      pen.draw([body.at, at], null, visible ? "#ffffff88" : "#ffffff44", !visible);
      if (!visible) pen.draw(arc(at, Math.max(0.5, 7 / this.camera.scale)), "#ffffff18", "#ffffff", true);
    }
  }

  private drawBody(pen: Pen, body: Body, marked: boolean): void {
    const size = this.sizeOf(body);
    pen.draw([toward(body.at, body.heading, 1.9 * size), ...arc(body.at, size, body.heading + 180, 250, 16)], this.colourOf(body), "#0e1116");
    if (marked) pen.draw(arc(body.at, size + 4 / this.camera.scale), null, "#ffffff");
  }
}
