/* The connection to a running game. docs/debugger.md has the protocol. */
import { byId } from "./dom";
import { type Header, type Line, Trace } from "./trace";

const PAUSE_BETWEEN_POLLS = { running: 15, paused: 100, lost: 1000 }; // milliseconds

export interface Fault {
  file: string;
  line: number;
  message: string;
  is_error: boolean;
}

export interface State {
  epoch: number;
  from: number;
  more: boolean;
  tick: number;
  paused: boolean;
  catching_up: boolean;
  why_paused: string;
  condition: string;
  condition_fault: string;
  revision: number;
  faults: Fault[];
  edits: number;
  earliest: number;
  driven: string;
  buttons: string[];
  can: { move: boolean; drive: boolean; edit: boolean };
}

export function notify(text: string): void {
  byId("notice", HTMLElement).textContent = text;
}

export class Game {
  trace = new Trace();
  state?: State;
  private readonly token = new URLSearchParams(location.search).get("token") ?? "";
  private queue: Promise<unknown> = Promise.resolve();

  /** Requests go in order. One that fails shows why, unless `quietly`, and gives undefined. */
  ask<T>(request: { do: string } & Record<string, unknown>, quietly = false): Promise<T | undefined> {
    const reply = this.queue.then(async () => {
      try {
        const response = await fetch("api", { method: "POST", headers: { "Wits-Token": this.token }, body: JSON.stringify(request) });
        const answer = (await response.json()) as T & { error?: string };
        if (answer.error && !quietly) notify(answer.error);
        return answer.error ? undefined : answer;
      } catch {
        notify("The game has gone.");
        return undefined;
      }
    });
    this.queue = reply;
    return reply;
  }

  /** Keeps `trace` and `state` up to date for ever. `trace` is replaced when the lines begin again. */
  async follow(changed: () => void): Promise<never> {
    for (let lost = false; ; ) {
      const reply = await this.ask<{ lines: (Line | Header | null)[]; state: State }>({ do: "poll", epoch: this.state?.epoch, from: this.state?.from });
      if (reply) {
        const differs = JSON.stringify(reply.state) !== JSON.stringify(this.state);
        if (reply.state.epoch !== this.state?.epoch) this.trace = new Trace();
        if (lost) notify("");
        this.trace.append(reply.lines);
        this.state = reply.state;
        if (differs && !reply.state.more && !reply.state.catching_up) changed();
      }
      lost = !reply;
      const pause = PAUSE_BETWEEN_POLLS[!reply ? "lost" : reply.state.paused && !reply.state.more && !reply.state.catching_up ? "paused" : "running"];
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
