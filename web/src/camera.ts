import type { Point } from "./trace";

/** Looks at a point without perspective: straight down, with x across and z down, or tilted. */
export class Camera {
  centre: Point = [0, 0, 0];
  /** Pixels to a metre. */
  scale = 10;
  yaw = 0;
  pitch = Math.PI / 2;
  width = 1;
  height = 1;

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

  fit(points: Point[]): void {
    const [low, high]: [Point, Point] = [[...(points[0] ?? [0, 0, 0])], [...(points[0] ?? [0, 0, 0])]];
    for (const point of points) {
      for (const axis of [0, 1, 2] as const) {
        low[axis] = Math.min(low[axis], point[axis]);
        high[axis] = Math.max(high[axis], point[axis]);
      }
    }
    this.centre = [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2];
    this.scale = Math.min(this.width / (1.06 * (high[0] - low[0]) + 4), this.height / (1.06 * (high[2] - low[2]) + 4));
  }

  tilt(tilted: boolean): void {
    this.yaw = tilted ? 0.5 : 0;
    this.pitch = tilted ? 0.85 : Math.PI / 2;
  }

  turn(across: number, down: number): void {
    this.yaw -= across / 200;
    this.pitch = Math.min(Math.max(this.pitch + down / 200, 0.1), Math.PI / 2);
  }

  pan(across: number, down: number): void {
    const [x, z] = [across / this.scale, down / this.scale / Math.sin(this.pitch)];
    this.centre[0] -= x * Math.cos(this.yaw) + z * Math.sin(this.yaw);
    this.centre[2] -= z * Math.cos(this.yaw) - x * Math.sin(this.yaw);
  }
}
