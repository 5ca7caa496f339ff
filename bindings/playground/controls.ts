// Turns keys and the pointer into a stick.
import type { WitsVec3 } from "wits-ai";

const KEYS: Record<string, [x: number, z: number]> = {
  ArrowLeft: [-1, 0], KeyA: [-1, 0], ArrowRight: [1, 0], KeyD: [1, 0], ArrowUp: [0, -1], KeyW: [0, -1], ArrowDown: [0, 1], KeyS: [0, 1],
};

export class Controls {
  private readonly held = new Set<string>();
  private goal?: WitsVec3;

  constructor(canvas: HTMLCanvasElement, groundAt: (x: number, y: number) => WitsVec3, whistle: () => void) {
    canvas.onkeydown = (event) => {
      if (event.code in KEYS) this.held.add(event.code);
      else if (event.code !== "Space") return;
      else if (!event.repeat) whistle();
      event.preventDefault();
    };
    canvas.onkeyup = (event) => this.held.delete(event.code);
    canvas.onblur = () => {
      this.held.clear();
    };
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointerleave = (event) => {
      this.goal = event.buttons && event.type !== "pointerleave" ? groundAt(event.offsetX, event.offsetY) : undefined;
    };
  }

  stick(position: WitsVec3): WitsVec3 {
    let [x, z] = this.goal ? [this.goal.x - position.x, this.goal.z - position.z] : [0, 0];
    for (const [dx, dz] of [...this.held].map((key) => KEYS[key] ?? ([0, 0] as const))) [x, z] = [x + dx, z + dz];
    const length = Math.max(Math.hypot(x, z), 1);
    return { x: x / length, y: 0, z: z / length };
  }
}
