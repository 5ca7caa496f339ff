/* The controls that only a running game has. */
import { byId, fill, row } from "./dom";
import { type Game, notify, type State } from "./game";
import { describeKeys, Hands } from "./hands";
import type { Body } from "./trace";
import { Tuning } from "./tuning";
import type { Viewer } from "./viewer";

export class Live {
  readonly hands: Hands;
  /** The view keeps to the game's last tick. */
  private following = true;
  private selected = "";
  private shown?: State;
  private moving = false;
  private readonly tuning: Tuning;

  constructor(private readonly game: Game, private readonly viewer: Viewer) {
    this.tuning = new Tuning(game);
    this.hands = new Hands(game, viewer.camera, () => this.drivenBody()?.at);
    byId("rewind", HTMLElement).onclick = () => void this.rewind();
    byId("drive", HTMLElement).onclick = () => void this.toggleDriving();
    byId("script", HTMLElement).onclick = () => void this.saveScript();
    byId("stop-comparing", HTMLElement).onclick = () => { viewer.compare(); };
    byId("break", HTMLInputElement).onchange = () => void game.ask({ do: "break", when: byId("break", HTMLInputElement).value.trim() });
  }

  get isRunning(): boolean {
    return this.game.state?.paused === false;
  }

  get isDriving(): boolean {
    return Boolean(this.game.state?.driven) && this.following;
  }

  get canMove(): boolean {
    return Boolean(this.game.state?.can.move) && this.following;
  }

  run(running: boolean): void {
    this.following ||= running;
    notify("");
    void this.game.ask({ do: running ? "resume" : "pause" });
  }

  /** The view has been sent to a tick. One past the last takes a step. */
  heed(tick: number): void {
    this.following = tick >= this.viewer.trace.lastTick;
    if (tick > this.viewer.trace.lastTick) void this.game.ask({ do: "step" });
    else if (this.isRunning) this.run(false);
  }

  async move(body: Body, x: number, y: number, isLast: boolean): Promise<void> {
    if (this.moving && !isLast) return;
    this.moving = true;
    await this.game.ask({ do: "move", agent: body.name, to: this.viewer.camera.unproject(x, y, body.at[1]) });
    this.moving = false;
  }

  /** After news from the game. */
  update(): void {
    this.viewer.take(this.game.trace);
    const driven = this.isDriving && this.isRunning ? this.drivenBody() : undefined;
    if (driven) {
      this.viewer.camera.centre = [...driven.at];
      this.viewer.camera.automatic = false;
      this.hands.update();
    } else if (this.following && !this.moving) {
      this.viewer.map.widen();
    }
    this.viewer.seek(this.following ? this.game.trace.lastTick : this.viewer.tick);
    this.refresh();
  }

  /** After that, or a change of agent or tick. */
  refresh(): void {
    const [{ state }, { agent, tick }] = [this.game, this.viewer];
    if (!state) return;
    if (agent !== this.selected) void this.game.ask({ do: "select", agent }, true);
    this.selected = agent;
    void this.tuning.show(agent);
    const [rewind, drive] = [byId("rewind", HTMLButtonElement), byId("drive", HTMLButtonElement)];
    rewind.disabled = state.earliest < 0 || tick < state.earliest || tick >= state.tick;
    drive.disabled = !state.can.drive;
    drive.textContent = state.driven ? `Let go of ${state.driven}` : `Play as ${agent}`;
    byId("script", HTMLButtonElement).disabled = byId("break", HTMLInputElement).disabled = !state.can.edit;
    byId("break", HTMLInputElement).classList.toggle("armed", Boolean(state.condition));
    byId("keys", HTMLElement).textContent = state.driven ? describeKeys(state.buttons) : "";
    if (state.why_paused !== (this.shown?.why_paused ?? "")) notify(state.why_paused);
    if (state.revision !== this.shown?.revision) this.showFaults(state);
    this.shown = state;
  }

  private showFaults(state: State): void {
    const errors = state.faults.filter((fault) => fault.is_error);
    const rows = errors.map((fault) => row(fault.message, fault));
    fill("faults", errors.length > 0 ? [row("The old data is still running, because the new has errors:"), ...rows] : []);
    if (state.condition_fault) notify(`Cannot break on that: ${state.condition_fault}`);
    else if (state.condition !== (this.shown?.condition ?? "")) notify(state.condition ? `It will pause when ${state.condition}` : "");
    else if (errors.length === 0 && state.revision > 1) notify("The data has been reloaded.");
    if (state.condition) byId("break", HTMLInputElement).value = state.condition;
  }

  private drivenBody(): Body | undefined {
    return this.game.trace.frameAt(this.game.trace.lastTick).bodies.find((body) => body.name === this.game.state?.driven);
  }

  private async rewind(): Promise<void> {
    const { trace, tick } = this.viewer;
    if (!(await this.game.ask({ do: "rewind", tick }))) return;
    this.following = true;
    this.hands.rest();
    this.viewer.compare(trace);
    notify("Change something, then play to see both futures.");
  }

  private async toggleDriving(): Promise<void> {
    byId("drive", HTMLElement).blur();
    this.hands.rest();
    if (this.game.state?.driven) await this.game.ask({ do: "release" });
    else if (await this.game.ask({ do: "drive", agent: this.viewer.agent })) this.run(true);
  }

  private async saveScript(): Promise<void> {
    const reply = await this.game.ask<{ path: string; exact: boolean }>({ do: "script" });
    if (reply) notify(`Saved ${reply.path}${reply.exact ? "" : ". It leaves out reloads, breaks and those who are not of the cast, so it may play differently."}`);
  }
}
