/* Playing: the keyboard and the mouse as an entity's controller. */
import type { Camera } from "./camera";
import type { Game } from "./game";
import type { Point } from "./trace";

const STICK: Record<string, Point> = {
  KeyW: [0, 0, -1], ArrowUp: [0, 0, -1], KeyS: [0, 0, 1], ArrowDown: [0, 0, 1],
  KeyA: [-1, 0, 0], ArrowLeft: [-1, 0, 0], KeyD: [1, 0, 0], ArrowRight: [1, 0, 0], KeyE: [0, 1, 0], KeyQ: [0, -1, 0],
};
const CREEP = 0.35;
const LEAST_TURN = 0.03; // radians; finer aim would only lengthen the script

function scaled([x, y, z]: Point, length: number): Point {
  const factor = length / (Math.hypot(x, y, z) || 1);
  return [x, y, z].map((part) => Math.trunc(part * factor * 100) / 100) as Point;
}

export function describeKeys(buttons: string[]): string {
  const keys = buttons.slice(0, 9).map((name, i) => `${["click", "right-click"][i]?.concat(" or ") ?? ""}${String(i + 1)}: ${name}`);
  return ["WASD: move", "Shift: creep", "Q, E: down, up", "mouse: aim", ...keys, "Esc: let go"].join("  ·  ");
}

export class Hands {
  private readonly down = new Set<string>();
  private pointer?: [number, number];
  private look: Point = [0, 0, 0];
  private sent = "";

  /** `place` is where the driven entity is now. */
  constructor(private readonly game: Game, private readonly camera: Camera, private readonly place: () => Point | undefined) {
    window.onblur = () => { this.down.clear(); this.update(); };
  }

  /** Returns whether it is one of those that play. */
  key(code: string, isDown: boolean): boolean {
    if (!this.game.state?.driven || !(code in STICK || /^(Digit[1-9]|Shift|Escape)/.test(code))) return false;
    if (code === "Escape") void this.game.ask({ do: "release" });
    else this.press(code, isDown);
    return true;
  }

  point({ offsetX, offsetY, buttons }: PointerEvent): void {
    this.pointer = [offsetX, offsetY];
    for (const bit of [1, 2]) this.down[buttons & bit ? "add" : "delete"](`Mouse${String(bit)}`);
    this.update();
  }

  /** After a rewind the old moves are repeated, until a key or a button is touched. */
  rest(): void {
    this.down.clear();
    [this.pointer, this.look] = [undefined, [0, 0, 0]];
    this.sent = JSON.stringify(this.input());
  }

  update(): void {
    const [agent, at] = [this.game.state?.driven, this.place()];
    if (!agent) return;
    if (at && this.pointer) {
      const [x, , z] = this.camera.unproject(...this.pointer, at[1]);
      const look = scaled([x - at[0], 0, z - at[2]], 1);
      if (Math.hypot(look[0] - this.look[0], look[2] - this.look[2]) > LEAST_TURN) this.look = look;
    }
    const input = this.input();
    if (JSON.stringify(input) !== this.sent) void this.game.ask({ do: "drive", agent, ...input }, true);
    this.sent = JSON.stringify(input);
  }

  private press(code: string, isDown: boolean): void {
    this.down[isDown ? "add" : "delete"](code);
    this.update();
  }

  private input(): { move: Point; look: Point; hold: string[] } {
    const [x, y, z] = [0, 1, 2].map((axis) => [...this.down].reduce((sum, code) => sum + (STICK[code]?.[axis] ?? 0), 0)) as Point;
    const [sin, cos] = [Math.sin(this.camera.yaw), Math.cos(this.camera.yaw)];
    const move = scaled([x * cos + z * sin, y, z * cos - x * sin], this.down.has("ShiftLeft") || this.down.has("ShiftRight") ? CREEP : 1);
    const hold = (this.game.state?.buttons ?? []).filter((_, i) => this.down.has(`Digit${String(i + 1)}`) || this.down.has(`Mouse${String(i + 1)}`));
    return { move, look: this.look, hold };
  }
}
