/* Opens the trace that is written into the page, or else the game that served it. */
import { Controls } from "./controls";
import { Game } from "./game";
import { Live } from "./live";
import { type Header, type Line, type Sentence, Trace } from "./trace";
import { Viewer } from "./viewer";
import { written } from "./why";

function replay(json: string): void {
  const { lines, sources } = JSON.parse(json) as { lines: (Line | Header | null)[]; sources: Record<string, string | null> | null };
  const trace = new Trace();
  trace.append(lines);
  const viewer = new Viewer(trace, written);
  new Controls(viewer, (file) => Promise.resolve(sources?.[file])).label();
  viewer.seek(trace.header.tick + 1);
}

function attach(): void {
  const game = new Game();
  let session: { live: Live; controls: Controls } | undefined;
  document.body.classList.add("live");
  void game.follow(() => {
    if (!session) {
      const viewer = new Viewer(game.trace, async (_, question) => (await game.ask<{ lines: Sentence[] }>({ do: "why", ...question }))?.lines ?? []);
      const live = new Live(game, viewer);
      session = { live, controls: new Controls(viewer, async (file) => (await game.ask<{ text: string | null }>({ do: "source", file }, true))?.text, live) };
    }
    session.live.update();
    session.controls.label();
  });
}

const json = document.getElementById("trace")?.textContent;
if (json) replay(json);
else attach();
