/* The selected agent's parameters, as sliders. */
import { byId, link, make } from "./dom";
import { type Game, notify } from "./game";

interface Parameter {
  name: string;
  value: number | boolean;
  written: string;
  unit: string;
  description: string;
  archetype: string;
  rank: string;
  cast: string;
  of: string;
  file: string;
  line: number;
  min: number | null;
  max: number | null;
}

function originOf({ archetype, rank, cast, of }: Parameter): string {
  if (cast) return `set by cast entry ${cast}`;
  return rank ? `from rank ${rank} of ${archetype}` : archetype === of ? `${of}'s own` : `inherited from ${archetype}`;
}

function writtenValue({ written, value }: Parameter): number | boolean {
  return typeof value === "boolean" ? /^(true|yes|on)$/i.test(written) : parseFloat(written) / (written.endsWith("ms") ? 1000 : 1) || 0;
}

function input(type: string, name: string): HTMLInputElement {
  return Object.assign(document.createElement("input"), { type, name, ariaLabel: name });
}

/** Without declared bounds, a slider reaches to three times the value. */
function slider(p: Parameter, value: number): HTMLInputElement {
  const reach = 3 * Math.max(Math.abs(value), Math.abs(Number(writtenValue(p)))) || 1;
  const [min, max] = [p.min ?? (value < 0 ? -reach : 0), p.max ?? Math.max(reach, p.min ?? 0)];
  const step = 10 ** Math.floor(Math.log10((max - min) / 100 || 1));
  return Object.assign(input("range", p.name), { min, max, step, value });
}

export class Tuning {
  private key = "";

  constructor(private readonly game: Game) {
    byId("undo", HTMLButtonElement).onclick = () => void game.ask({ do: "undo" });
  }

  async show(agent: string): Promise<void> {
    const { state } = this.game;
    const key = JSON.stringify([agent, state?.revision, state?.epoch]);
    byId("undo", HTMLButtonElement).disabled = !state?.edits;
    if (key === this.key) return;
    this.key = key;
    const reply = await this.game.ask<{ parameters: Parameter[] }>({ do: "parameters", agent }, true);
    const rows = (reply?.parameters ?? []).map((parameter) => this.rowOf(agent, parameter));
    byId("parameters", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : ["It has none that a slider can set."]));
  }

  private rowOf(agent: string, p: Parameter): HTMLElement {
    let { value } = p;
    const inputs = typeof value === "boolean" ? [Object.assign(input("checkbox", p.name), { checked: value })]
      : [slider(p, value), Object.assign(input("number", p.name), { value, step: "any", min: p.min ?? "", max: p.max ?? "" })];
    const save = Object.assign(document.createElement("button"), { textContent: "Save", title: `Write it to ${p.file}, for all who take it from there` });
    const refresh = (): void => void (save.disabled = Math.abs(Number(value) - Number(writtenValue(p))) <= 1e-6 * Math.abs(Number(value)));
    for (const control of inputs) {
      control.oninput = (event) => {
        event.stopPropagation();
        if (!control.validity.valid || (control.type === "number" && !control.value)) return;
        value = control.type === "checkbox" ? control.checked : control.valueAsNumber;
        for (const other of inputs) if (other !== control) other.value = String(value);
        refresh();
        void this.game.ask({ do: "set", agent, name: p.name, value });
      };
    }
    save.onclick = async () => {
      if (await this.game.ask({ do: "save", agent, name: p.name, value })) notify(`Saved ${p.name} in ${p.file}`);
    };
    refresh();
    const unit = p.unit || (p.written.endsWith("s") && typeof value === "number" ? "s" : "");
    const about = make("div", "about", make("span", "what", [p.description.replace(/\.$/, ""), originOf(p)].filter(Boolean).join(" · ")), link(p.file, p.line));
    const element = make("div", "parameter", make("span", "name", p.name), ...inputs, make("span", "unit", unit), save, about);
    element.dataset.parameter = p.name;
    return element;
  }
}
