// The playground's page: cooks the text as it is edited, and plays it.
import { load, WitsException, type Wits, type WitsDiagnostic } from "wits-ai";
import wasm from "wits-ai/wits.wasm";
import { Controls } from "./controls.js";
import { Game, TICK } from "./game.js";
import { MapView } from "./map.js";
import yard from "./yard.yaml";

const FILE = "game.yaml";
const TYPING_PAUSE_MS = 400;

function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

const source = element("source", HTMLTextAreaElement);
const canvas = element("map", HTMLCanvasElement);
const map = new MapView(canvas);
let game: Game | undefined;
let castText = "";
let stopped = false;

function show(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

function goTo(line: number): void {
  const lines = source.value.split("\n");
  const start = lines.slice(0, Math.max(line - 1, 0)).reduce((sum, text) => sum + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTop = (source.scrollHeight * line) / lines.length - source.clientHeight / 2;
}

function report(status: string, faults: Pick<WitsDiagnostic, "line" | "message" | "isError">[]): void {
  show("status", status);
  element("faults", HTMLElement).replaceChildren(...faults.map(({ line, message, isError }) => {
    const button = Object.assign(document.createElement("button"), { className: isError ? "error" : "", textContent: `${line > 0 ? `line ${line}: ` : ""}${message ?? ""}` });
    button.onclick = () => {
      goTo(line);
    };
    return button;
  }));
}

/** Shows what the library refuses. False if it did. */
function attempt(status: string, act: () => void): boolean {
  try {
    act();
    return true;
  } catch (thrown) {
    if (!(thrown instanceof WitsException)) throw thrown;
    report(status, thrown.diagnostics.length > 0 ? thrown.diagnostics : [{ line: 0, message: thrown.message, isError: 1 }]);
    return false;
  }
}

/** The game goes on under the new data, unless its cast has changed. */
function apply(wits: Wits, afresh: boolean): void {
  attempt("Not applied", () => {
    const pack = wits.cook(FILE, { [FILE]: source.value });
    try {
      const cast = JSON.stringify(pack.cast());
      if (game && !afresh && cast === castText) {
        game.world.reload(pack);
      } else {
        const next = new Game(wits, pack);
        game?.world.destroy();
        [game, castText] = [next, cast];
      }
      map.setLevel(pack.triangles());
      stopped = false;
      report("Playing", pack.warnings);
    } finally {
      pack.destroy();
    }
  });
}

function play(): void {
  const controls = new Controls(canvas, (x, y) => map.groundAt(x, y), () => attempt("Playing", () => game?.whistle()));
  let played = performance.now() / 1000;
  const advance = (playing: Game, now: number) => {
    // A tab that was hidden does not catch up.
    for (played = Math.max(played, now - 0.25); played < now; played += TICK) playing.tick(controls.stick(playing.world.getPose(playing.player).position));
    map.draw(playing);
    show("log", playing.log.join("\n"));
    show("caught", String(playing.caught));
  };
  requestAnimationFrame(function frame(milliseconds) {
    stopped ||= !attempt("Stopped", () => {
      if (game) advance(game, milliseconds / 1000);
    });
    requestAnimationFrame(frame);
  });
}

void load(wasm).then((wits) => {
  let pause: number | undefined;
  source.value = yard;
  source.oninput = () => {
    clearTimeout(pause);
    pause = window.setTimeout(apply, TYPING_PAUSE_MS, wits, false);
  };
  element("restart", HTMLButtonElement).onclick = () => {
    apply(wits, true);
    canvas.focus();
  };
  apply(wits, true);
  canvas.focus();
  play();
});
