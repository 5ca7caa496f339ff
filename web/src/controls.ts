/* Joins the buttons, the keyboard and the mouse to a viewer. */
import { byId } from "./dom";
import type { Live } from "./live";
import { showSource } from "./source";
import type { Body } from "./trace";
import type { Viewer } from "./viewer";

const ORDERS_A_SECOND = 5;
const LEAST_DRAG = 4; // pixels

export class Controls {
  private timer = 0;
  private held?: { body: Body; x: number; y: number; dragged: boolean };

  constructor(private readonly viewer: Viewer, private readonly sourceOf: (file: string) => Promise<string | null | undefined>, private readonly live?: Live) {
    this.bindTime();
    this.bindPanels();
    this.bindMap();
  }

  label(): void {
    byId("play", HTMLElement).textContent = this.timer || this.live?.isRunning ? "Pause" : "Play";
  }

  private seek(to?: number): void {
    this.viewer.seek(to);
    this.live?.refresh();
  }

  private stop(): void {
    clearInterval(this.timer);
    this.timer = 0;
    this.label();
  }

  /** Plays what has been recorded, and then lets a live game go on. */
  private togglePlay(): void {
    const { trace, tick } = this.viewer;
    if (this.timer) {
      this.stop();
    } else if (this.live && (this.live.isRunning || tick >= trace.lastTick)) {
      this.live.run(!this.live.isRunning);
    } else {
      const rate = trace.stageAt(tick).board ? ORDERS_A_SECOND : trace.header.rate;
      const [began, from] = [performance.now(), tick < trace.lastTick ? tick : trace.header.tick];
      this.timer = window.setInterval(() => {
        this.seek(from + Math.round(((performance.now() - began) / 1000) * rate));
        if (this.viewer.tick < this.viewer.trace.lastTick) return;
        this.stop();
        this.live?.run(true);
      }, 33);
      this.label();
    }
  }

  private jump(to: number): void {
    this.stop();
    this.live?.heed(to);
    this.seek(to);
  }

  private bindTime(): void {
    const { viewer } = this;
    const actions: [id: string, key: string, act: () => void][] = [
      ["play", " ", () => { this.togglePlay(); }],
      ["back", "ArrowLeft", () => { this.jump(viewer.tick - 1); }],
      ["forward", "ArrowRight", () => { this.jump(viewer.tick + 1); }],
      ["previous", "[", () => { this.jump(viewer.timeline.decision(viewer.agent, viewer.tick, false)); }],
      ["next", "]", () => { this.jump(viewer.timeline.decision(viewer.agent, viewer.tick, true)); }],
    ];
    for (const [id, , act] of actions) byId(id, HTMLElement).onclick = act;
    document.onkeyup = (event) => void this.live?.hands.key(event.code, false);
    document.onkeydown = (event) => {
      const typing = event.target instanceof HTMLInputElement && event.target.id !== "scrub" && event.target.type !== "checkbox";
      if (typing || event.ctrlKey || event.metaKey || event.altKey || byId("source", HTMLDialogElement).open) return;
      const action = actions.find(([, key]) => key === event.key && (key !== " " || event.target === document.body));
      const plays = this.live?.isDriving && this.live.hands.key(event.code, true);
      if (plays || action) event.preventDefault();
      if (!plays) action?.[2]();
    };
  }

  private bindPanels(): void {
    const { viewer } = this;
    document.oninput = ({ target }) => {
      if (target === byId("tilt", HTMLElement)) viewer.camera.tilt(byId("tilt", HTMLInputElement).checked);
      if (target === byId("scrub", HTMLElement)) this.jump(viewer.tick);
      else this.seek();
    };
    document.onclick = ({ target }) => {
      const chosen = target instanceof Element ? target.closest<HTMLElement>("[data-tick], [data-file], [data-option], [data-tab]")?.dataset : undefined;
      const { file, line, tab, option, agent, tick } = chosen ?? {};
      if (file) void this.sourceOf(file).then((text) => { showSource(file, Number(line), text); });
      if (tab) byId("panels", HTMLElement).className = tab;
      if (agent) viewer.agents.value = agent;
      if (tick) this.jump(Number(tick));
      if (!option) return;
      viewer.opened = option;
      this.seek();
    };
  }

  private bindMap(): void {
    const { viewer, live } = this;
    const { canvas, camera } = viewer;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      const body = live?.isDriving && live.isRunning ? undefined : viewer.map.bodyAt(viewer.tick, event.offsetX, event.offsetY);
      this.held = body && live?.canMove ? { body, x: event.offsetX, y: event.offsetY, dragged: false } : undefined;
      if (live?.isDriving && live.isRunning) live.hands.point(event);
      if (body) viewer.agents.value = body.name;
      this.seek();
    };
    canvas.onpointermove = (event) => {
      if (live?.isDriving && live.isRunning) {
        live.hands.point(event);
      } else if (this.held) {
        this.held.dragged ||= Math.hypot(event.offsetX - this.held.x, event.offsetY - this.held.y) > LEAST_DRAG;
        if (this.held.dragged) void live?.move(this.held.body, event.offsetX, event.offsetY, false);
      } else if (event.buttons) {
        camera[byId("tilt", HTMLInputElement).checked && !event.shiftKey ? "turn" : "pan"](event.movementX, event.movementY);
        viewer.draw();
      }
    };
    canvas.onpointerup = (event) => {
      if (this.held?.dragged) void live?.move(this.held.body, event.offsetX, event.offsetY, true);
      if (live?.isDriving && live.isRunning) live.hands.point(event);
      this.held = undefined;
    };
    canvas.ondblclick = () => {
      if (live?.isDriving) return;
      camera.automatic = true;
      viewer.map.fit();
      viewer.map.widen();
      viewer.draw();
    };
    canvas.oncontextmenu = () => !live?.isDriving;
    canvas.onwheel = (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / 600));
      viewer.draw();
    };
    window.onresize = () => { viewer.draw(); };
  }
}
