/* The marks over the slider, and the list of events. */
import { byId, fill, row } from "./dom";
import { countUpTo, type Line, type Trace } from "./trace";

const LISTED = 60;

export class Timeline {
  private events: Line[] = [];
  private key = "";

  constructor(private readonly trace: Trace) {}

  /** The nearest tick, one way or the other, at which the agent began a named branch. */
  decision(agent: string, tick: number, forward: boolean): number {
    const starts = this.trace.of(agent).filter((line) => line.type === "branch_started");
    return (forward ? starts.find((line) => line.tick > tick) : starts.findLast((line) => line.tick < tick))?.tick ?? tick;
  }

  show(agent: string, tick: number, search: string): void {
    const key = JSON.stringify([agent, search, this.trace.events.length, Math.floor(this.trace.lastTick / 15)]);
    if (this.key !== key) this.choose(agent, search);
    this.key = key;
    const now = countUpTo(this.events, tick);
    const first = Math.max(now - LISTED, 0);
    const rows = this.events.slice(first, now + LISTED).map((line) => {
      const element = row(`${line.agent ?? ""} ${line.text ?? ""}`, line);
      element.classList.toggle("later", line.tick > tick);
      element.dataset.agent = line.agent ?? "";
      return element;
    });
    fill("events", rows.length > 0 ? rows : [row(search ? "No event matches." : `Nothing has happened to ${agent || "anyone"} yet.`)]);
    const [list, present] = [byId("events", HTMLElement), rows[Math.max(now - first - 1, 0)]];
    if (present?.isConnected) list.scrollTop = present.offsetTop - list.offsetTop - list.clientHeight / 2;
  }

  private choose(agent: string, search: string): void {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (line: Line): boolean => words.every((word) => `${line.agent ?? ""} ${line.text ?? ""}`.toLowerCase().includes(word));
    this.events = this.trace.events.filter((line) => (words.length > 0 ? matches(line) : line.agent === agent));
    const canvas = byId("marks", HTMLCanvasElement);
    canvas.width = canvas.clientWidth;
    canvas.height = 1;
    const context = canvas.getContext("2d");
    const first = this.trace.header.tick;
    for (const line of this.events) {
      if (!context) return;
      context.fillStyle = line.type === "branch_started" ? "#56b4e9" : "#7d889888";
      context.fillRect(Math.floor(((line.tick - first) / (this.trace.lastTick - first)) * (canvas.width - 2)), 0, 2, 1);
    }
  }
}
