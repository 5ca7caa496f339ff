/* Draws what does not move: the level, a board or a tile map, the navmesh and cover. */
import { arc, type Pen, toward } from "./pen";
import type { Point, Stage } from "./trace";

function normalOf([a, b, c]: Point[]): Point {
  if (!a || !b || !c) return [0, 1, 0];
  const [u, v]: [Point, Point] = [[b[0] - a[0], b[1] - a[1], b[2] - a[2]], [c[0] - a[0], c[1] - a[1], c[2] - a[2]]];
  const n: Point = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return n.map((part) => part / (Math.hypot(...n) || 1)) as Point;
}

function isOver(corners: Point[], [x, y, z]: Point): boolean {
  const spans = (axis: 0 | 2, at: number): boolean => corners.some((corner) => corner[axis] < at) && corners.some((corner) => corner[axis] > at);
  return corners.every((corner) => corner[1] === corners[0]?.[1] && corner[1] > y + 1.5) && spans(0, x) && spans(2, z);
}

/** The part of a face that is below a height. */
function below(corners: Point[], height: number): Point[] {
  return corners.flatMap((a, i): Point[] => {
    const b = corners[(i + 1) % corners.length] ?? a;
    const share = (height - a[1]) / (b[1] - a[1]);
    const crossing: Point[] = a[1] < height === b[1] < height ? [] : [[a[0] + (b[0] - a[0]) * share, height, a[2] + (b[2] - a[2]) * share]];
    return a[1] < height ? [a, ...crossing] : crossing;
  });
}

/** Low faces go first, so that a wide floor covers nothing. Flat ones at a height that roofs anyone over are faint. */
function drawLevel(pen: Pen, { level, water }: Stage, places: Point[]): void {
  const [lowest, highest] = places.length > 0 ? [Math.min(...places.map((at) => at[1])), Math.max(...places.map((at) => at[1]))] : [0, 0];
  const roofs = new Set(level.filter((corners) => places.some((at) => isOver(corners, at))).map((corners) => corners[0]?.[1]));
  const origin = pen.camera.project([0, 0, 0])[2];
  const faces = level
    .map((corners) => ({
      corners,
      normal: normalOf(corners),
      low: Math.min(...corners.map((corner) => corner[1])),
      top: Math.max(...corners.map((corner) => corner[1])),
      depth: corners.reduce((sum, corner) => sum + pen.camera.project(corner)[2], 0),
    }))
    .filter(({ normal, low, top }) => (pen.camera.project(normal)[2] > origin + 1e-6 || (low < top && Math.abs(normal[1]) < 1e-6 && pen.camera.pitch > 1.57)) && low < highest + 5)
    .sort((a, b) => a.top - b.top || a.depth - b.depth);
  for (const { corners, normal, low, top } of faces) {
    const light = 13 + 7 * normal[1] + 3 * normal[0] + 2 * normal[2] + 24 * Math.tanh((top - lowest) / 2.5) * (top > lowest ? 1 : 0.25);
    const colour = `hsl(217 16% ${String(light)}%)`;
    const faint = low === top && roofs.has(top);
    pen.context.globalAlpha = faint ? 0.18 : 1;
    const surface = water ?? -Infinity;
    if (top >= surface) pen.draw(corners, colour, faint ? null : colour);
    if (low >= surface) continue;
    const sunk = below(corners, surface);
    const depth = surface - sunk.reduce((sum, corner) => sum + corner[1], 0) / sunk.length;
    const blue = `hsl(205 55% ${String(29 + 2 * normal[0] + 2 * normal[2] - 17 * Math.tanh(depth / 12))}%)`;
    pen.draw(sunk, blue, faint ? null : blue);
  }
  pen.context.globalAlpha = 1;
}

function drawBoard(pen: Pen, { sides, spacing, cells }: NonNullable<Stage["board"]>): void {
  const terrains = [...new Set(cells.map((cell) => cell.terrain))];
  for (const { at, terrain, cost } of cells) {
    const colour = `hsl(${String(130 + 67 * terrains.indexOf(terrain))} ${cost > 0 ? "18" : "0"}% ${String(18 + 12 * at[1])}%)`;
    pen.draw(arc(at, spacing / 2 / Math.cos(Math.PI / sides), sides === 4 ? 45 : 0, 360, sides), colour, "#0e1116");
  }
}

/** `places` are some where bodies stand. */
export function drawStage(pen: Pen, stage: Stage, places: Point[], layers: Set<string>): void {
  drawLevel(pen, stage, places);
  for (const [[x, y, z], [right, , bottom], blocks] of stage.walls ?? [])
    pen.draw([[x, y, z], [right, y, z], [right, y, bottom], [x, y, bottom]], ["", "#1f3f5c", "#2c4a33", "#4d5668"][blocks] ?? null, null);
  for (const polygon of layers.has("navmesh") ? stage.navmesh : []) pen.draw(polygon, "#56b4e914", "#56b4e955");
  if (stage.board) drawBoard(pen, stage.board);
  for (const [at, heading, kind] of layers.has("cover") ? stage.covers ?? [] : []) {
    const size = Math.max(0.3, pen.pixels(3));
    pen.draw([toward(at, heading - 90, size), toward(at, heading, size), toward(at, heading + 90, size)], null, kind === 1 ? "#2fc49a" : "#e58fc0");
  }
}
