import type { Point } from "./trace";

const LEAST_VIEW = 16; // metres

/** Looks at a point without perspective: straight down, with x across and z down, or tilted. */
export class Camera {
  centre: Point = [0, 0, 0];
  /** Pixels to a metre. */
  scale = 10;
  yaw = 0;
  pitch = Math.PI / 2;
  width = 1;
  height = 1;
  /** It widens to keep every body in view, until someone takes it in hand. */
  automatic = true;

  /** Across, down, and towards the viewer. */
  project([px, py, pz]: Point): Point {
    const [dx, y, dz] = [px - this.centre[0], py - this.centre[1], pz - this.centre[2]];
    const x = dx * Math.cos(this.yaw) - dz * Math.sin(this.yaw);
    const z = dx * Math.sin(this.yaw) + dz * Math.cos(this.yaw);
    const [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return [this.width / 2 + x * this.scale, this.height / 2 + (z * sin - y * cos) * this.scale, z * cos + y * sin];
  }

  /** The point at a height that is drawn at a pixel. */
  unproject(across: number, down: number, height: number): Point {
    const x = (across - this.width / 2) / this.scale;
    const z = ((down - this.height / 2) / this.scale + (height - this.centre[1]) * Math.cos(this.pitch)) / Math.sin(this.pitch);
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    return [this.centre[0] + x * cos + z * sin, height, this.centre[2] + z * cos - x * sin];
  }

  shows(point: Point): boolean {
    const [x, y] = this.project(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** `room` is how much wider than the points the view is. */
  fit(points: Point[], room: number): void {
    const [low, high]: [Point, Point] = [[...(points[0] ?? [0, 0, 0])], [...(points[0] ?? [0, 0, 0])]];
    for (const point of points) {
      for (const axis of [0, 1, 2] as const) {
        low[axis] = Math.min(low[axis], point[axis]);
        high[axis] = Math.max(high[axis], point[axis]);
      }
    }
    this.centre = [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2];
    const span = (axis: 0 | 2): number => Math.max(room * (high[axis] - low[axis]) + 4, LEAST_VIEW);
    this.scale = Math.min(this.width / span(0), this.height / span(2));
  }

  tilt(tilted: boolean): void {
    this.yaw = tilted ? 0.5 : 0;
    this.pitch = tilted ? 0.85 : Math.PI / 2;
  }

  turn(across: number, down: number): void {
    this.yaw -= across / 200;
    this.pitch = Math.min(Math.max(this.pitch + down / 200, 0.1), Math.PI / 2);
  }

  zoom(factor: number): void {
    this.automatic = false;
    this.scale *= factor;
  }

  pan(across: number, down: number): void {
    this.automatic = false;
    const [x, z] = [across / this.scale, down / this.scale / Math.sin(this.pitch)];
    this.centre[0] -= x * Math.cos(this.yaw) + z * Math.sin(this.yaw);
    this.centre[2] -= z * Math.cos(this.yaw) - x * Math.sin(this.yaw);
  }
}
