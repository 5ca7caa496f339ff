/* Joins the controls to the map, the panels and the timeline. */
import { byId } from "./dom";
import { MapView } from "./map";
import { showPanels } from "./panels";
import { Timeline } from "./timeline";
import { Trace } from "./trace";

const trace = new Trace(byId("trace", HTMLElement).textContent);
const canvas = byId("map", HTMLCanvasElement);
const scrub = byId("scrub", HTMLInputElement);
const agent = byId("agent", HTMLSelectElement);
const search = byId("search", HTMLInputElement);
const play = byId("play", HTMLButtonElement);
const map = new MapView(canvas, trace);
const timeline = new Timeline(trace);
let timer = 0;

function checked(id: string): boolean {
  return byId(id, HTMLInputElement).checked;
}

function drawMap(): void {
  map.draw({ tick: scrub.valueAsNumber, agent: agent.value, navmesh: checked("show-navmesh"), cones: checked("show-cones"), scores: checked("show-scores") });
}

function seek(to = scrub.valueAsNumber): void {
  scrub.valueAsNumber = to;
  const tick = scrub.valueAsNumber;
  byId("time", HTMLElement).textContent = `${trace.timeAt(tick).toFixed(2)} s, tick ${String(tick)}`;
  drawMap();
  showPanels(trace, agent.value, tick);
  timeline.show(agent.value, tick, search.value);
}

/** A battle's ticks are orders, and are shown more slowly. */
function togglePlay(): void {
  clearInterval(timer);
  const rate = trace.stage.board ? 5 : trace.header.rate;
  const [began, from] = [performance.now(), scrub.valueAsNumber < trace.lastTick ? scrub.valueAsNumber : trace.header.tick];
  timer = timer ? 0 : window.setInterval(() => {
    seek(from + Math.round(((performance.now() - began) / 1000) * rate));
    if (scrub.valueAsNumber >= trace.lastTick) togglePlay();
  }, 33);
  play.textContent = timer ? "Pause" : "Play";
}

function jump(to: number): void {
  if (timer) togglePlay();
  seek(to);
}

const actions: [id: string, key: string, act: () => void][] = [
  ["play", " ", togglePlay],
  ["back", "ArrowLeft", () => { jump(scrub.valueAsNumber - 1); }],
  ["forward", "ArrowRight", () => { jump(scrub.valueAsNumber + 1); }],
  ["previous", "[", () => { jump(timeline.decision(agent.value, scrub.valueAsNumber, false)); }],
  ["next", "]", () => { jump(timeline.decision(agent.value, scrub.valueAsNumber, true)); }],
];
for (const [id, , act] of actions) byId(id, HTMLElement).onclick = act;
document.onkeydown = (event) => {
  const action = actions.find(([, key]) => key === event.key);
  if (!action || event.target === search || (event.key === " " && event.target !== document.body)) return;
  event.preventDefault();
  action[2]();
};
document.oninput = (event) => {
  if (event.target === byId("tilt", HTMLElement)) map.camera.tilt(checked("tilt"));
  if (event.target === scrub) jump(scrub.valueAsNumber);
  else seek();
};
document.onclick = (event) => {
  const chosen = event.target instanceof Element ? event.target.closest<HTMLElement>("[data-tick]")?.dataset : undefined;
  if (chosen?.agent) agent.value = chosen.agent;
  if (chosen) jump(Number(chosen.tick));
};
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  const body = map.bodyAt(scrub.valueAsNumber, event.offsetX, event.offsetY);
  if (body && trace.agents().includes(body.name)) agent.value = body.name;
  seek();
};
canvas.onpointermove = (event) => {
  if (!event.buttons) return;
  if (checked("tilt") && !event.shiftKey) map.camera.turn(event.movementX, event.movementY);
  else map.camera.pan(event.movementX, event.movementY);
  drawMap();
};
canvas.onwheel = (event) => {
  event.preventDefault();
  map.camera.scale *= Math.exp(-event.deltaY / 600);
  drawMap();
};
window.onresize = drawMap;

document.title = `${trace.header.scenario} – Wits`;
byId("title", HTMLElement).textContent = `${trace.header.scenario}, seed ${String(trace.header.seed)}`;
agent.replaceChildren(...trace.agents().map((name) => new Option(name, name)));
agent.value = trace.events.find((line) => line.type === "detected")?.agent ?? agent.value;
scrub.min = String(trace.header.tick);
scrub.max = String(trace.lastTick);
seek(trace.header.tick + 1);
