// Draws the game from above.
import { WitsLayer, type WitsVec3 } from "wits-ai";
import type { Game } from "./game.js";

const LAYERS = WitsLayer.Bodies | WitsLayer.Senses | WitsLayer.Memory | WitsLayer.Paths;
const MARGIN = 2;

export class MapView {
  private readonly pen: CanvasRenderingContext2D;
  private faces: WitsVec3[][] = [];
  private bounds = { x: 0, z: 0, width: 40, depth: 40 };

  constructor(private readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  setLevel(triangles: WitsVec3[][]): void {
    const top = (face: WitsVec3[]) => Math.min(...face.map((corner) => corner.y));
    const upward = ([a, b, c]: WitsVec3[]) => a && b && c && (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z);
    this.faces = triangles.filter(upward).sort((a, b) => top(a) - top(b));
    const range = (axis: "x" | "z") => this.faces.flat().reduce<[number, number]>(([low, high], corner) => [Math.min(low, corner[axis]), Math.max(high, corner[axis])], [-5, 5]);
    const [[left, right], [near, far]] = [range("x"), range("z")];
    this.bounds = { x: (left + right) / 2, z: (near + far) / 2, width: right - left + MARGIN, depth: far - near + MARGIN };
  }

  /** The ground under a point of the canvas. */
  groundAt(x: number, y: number): WitsVec3 {
    const { canvas, bounds, scale } = this;
    return { x: bounds.x + (x - canvas.clientWidth / 2) / scale, y: 0, z: bounds.z + (y - canvas.clientHeight / 2) / scale };
  }

  draw(game: Game): void {
    const { canvas, pen } = this;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "13px system-ui, sans-serif";
    pen.textAlign = "center";
    for (const face of this.faces) {
      this.trace(face, `hsl(215 14% ${Math.min(17 + 7 * (face[0]?.y ?? 0), 60)}%)`);
      pen.closePath();
      pen.fill();
      pen.stroke();
    }
    for (const entity of game.bodies()) {
      pen.beginPath();
      pen.arc(...this.at(game.world.getPose(entity).position), game.world.getInfo(entity).radius * this.scale, 0, 2 * Math.PI);
      pen.fillStyle = entity === game.player ? "#4da3ff" : "#ff7a59";
      pen.fill();
    }
    pen.lineWidth = 1.5;
    for (const { from, to, text, colour } of game.world.draw(LAYERS)) {
      this.trace([from, to], `#${colour.toString(16).padStart(6, "0")}`);
      const [x, y] = this.at(from);
      if (text === null) pen.stroke();
      else pen.fillText(text, x, y - 0.5 * this.scale - 4);
    }
  }

  /** Pixels in a metre. */
  private get scale(): number {
    return Math.min(this.canvas.clientWidth / this.bounds.width, this.canvas.clientHeight / this.bounds.depth);
  }

  private at({ x, z }: WitsVec3): [number, number] {
    const { canvas, bounds, scale } = this;
    return [canvas.clientWidth / 2 + (x - bounds.x) * scale, canvas.clientHeight / 2 + (z - bounds.z) * scale];
  }

  private trace(points: WitsVec3[], colour: string): void {
    this.pen.fillStyle = this.pen.strokeStyle = colour;
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...this.at(point));
  }
}
