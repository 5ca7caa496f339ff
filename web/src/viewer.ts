/* What is on show: a trace at a tick, an agent, and perhaps another future beside it. */
import { Camera } from "./camera";
import { showChoice } from "./choice";
import { byId, offer } from "./dom";
import { MapView } from "./map";
import { showPanels } from "./panels";
import { Timeline } from "./timeline";
import type { Trace } from "./trace";
import { type Oracle, Why } from "./why";

export class Viewer {
  readonly camera = new Camera();
  readonly canvas = byId("map", HTMLCanvasElement);
  readonly agents = byId("agent", HTMLSelectElement);
  map: MapView;
  timeline: Timeline;
  /** The utility option whose curves are shown. */
  opened?: string;
  private before?: MapView;
  private readonly scrub = byId("scrub", HTMLInputElement);
  private readonly why: Why;

  constructor(trace: Trace, oracle: Oracle) {
    this.map = new MapView(this.canvas, trace, this.camera);
    this.timeline = new Timeline(trace);
    this.why = new Why(oracle);
    document.title = `${trace.header.scenario} – Wits`;
    byId("title", HTMLElement).textContent = `${trace.header.scenario}, seed ${String(trace.header.seed)}`;
    this.map.fit();
    this.take(trace);
  }

  get trace(): Trace {
    return this.map.trace;
  }

  get tick(): number {
    return this.scrub.valueAsNumber;
  }

  get agent(): string {
    return this.agents.value;
  }

  /** A trace that has grown, or another in its place. */
  take(trace: Trace): void {
    if (trace !== this.trace) [this.map, this.timeline] = [new MapView(this.canvas, trace, this.camera), new Timeline(trace)];
    const names = trace.agents();
    offer(this.agents, names, trace.events.find((line) => line.type === "detected")?.agent ?? trace.events[0]?.agent ?? names[0] ?? "");
    this.scrub.min = String(trace.header.tick);
    this.scrub.max = String(trace.lastTick);
  }

  /** Shows a future that was rewound beside the present one, or with none stops. */
  compare(trace?: Trace): void {
    const width = this.canvas.clientWidth;
    this.before = trace && new MapView(byId("before", HTMLCanvasElement), trace, this.camera);
    document.body.classList.toggle("comparing", Boolean(trace));
    this.camera.scale *= this.canvas.clientWidth / width;
    this.draw();
  }

  draw(): void {
    const layers = new Set([...document.querySelectorAll<HTMLElement>("[data-layer]:checked")].map((box) => box.dataset.layer ?? ""));
    this.map.draw({ tick: this.tick, agent: this.agent, layers });
    if (!this.before) return;
    const tick = Math.min(this.tick, this.before.trace.lastTick);
    this.before.draw({ tick, agent: this.agent, layers });
    const caption = (trace: Trace, at: number): string => trace.running(this.agent, at).at(-1)?.node ?? "";
    byId("before-caption", HTMLElement).textContent = `Before${tick < this.tick ? ", as far as it went" : ""}: ${caption(this.before.trace, tick)}`;
    byId("map-caption", HTMLElement).textContent = `Now: ${caption(this.trace, this.tick)}`;
  }

  seek(to = this.tick): void {
    this.scrub.valueAsNumber = to;
    const { trace, agent, tick } = this;
    const lines = trace.of(agent, tick);
    byId("time", HTMLElement).textContent = `${trace.timeAt(tick).toFixed(2)} s, tick ${String(tick)}`;
    this.draw();
    showPanels(trace, lines, agent, tick);
    showChoice(trace, lines, this.opened);
    this.why.show(trace, lines, agent, tick);
    this.timeline.show(agent, tick, byId("search", HTMLInputElement).value);
  }
}
