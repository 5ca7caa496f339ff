/* Draws shapes of the world on a canvas. */
import type { Camera } from "./camera";
import type { Point } from "./trace";

/** Okabe and Ito's colours, which the colour-blind can tell apart. */
export const COLOURS = ["#56b4e9", "#e69f00", "#2fc49a", "#e58fc0", "#f0e442", "#ff7a45", "#8f9cff"];

export function toward([x, y, z]: Point, heading: number, distance: number): Point {
  return [x + Math.sin((heading * Math.PI) / 180) * distance, y, z + Math.cos((heading * Math.PI) / 180) * distance];
}

export function arc(at: Point, radius: number, heading = 0, angle = 360, steps = 40): Point[] {
  return Array.from({ length: steps + 1 }, (_, i) => toward(at, heading + angle * (i / steps - 0.5), radius));
}

export class Pen {
  readonly context: CanvasRenderingContext2D;
  private readonly taken: [number, number, number][] = [];

  /** Clears the canvas. */
  constructor(canvas: HTMLCanvasElement, readonly camera: Camera) {
    canvas.width = Math.ceil(camera.width * devicePixelRatio);
    canvas.height = Math.ceil(camera.height * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = "round";
    this.context = context;
  }

  /** A number of pixels, in metres. */
  pixels(count: number): number {
    return count / this.camera.scale;
  }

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
  label(at: Point, lift: number, text: string, colour: string): void {
    const [across, y] = this.camera.project(at);
    const c = this.context;
    c.font = "12px system-ui, sans-serif";
    const half = c.measureText(text).width / 2 + 4;
    const x = this.camera.shows(at) ? Math.min(Math.max(across, half), this.camera.width - half) : across;
    if (this.taken.some(([tx, ty, other]) => Math.abs(tx - x) < half + other && Math.abs(ty - y + lift) < 16)) return;
    this.taken.push([x, y - lift, half]);
    c.fillStyle = "#0e1116cc";
    c.fillRect(x - half, y - lift - 12, 2 * half, 16);
    c.fillStyle = colour;
    c.fillText(text, x - half + 4, y - lift);
  }
}
