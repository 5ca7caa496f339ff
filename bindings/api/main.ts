// The command line of the API's tool. scripts/bindings runs it.
import { mkdirSync, readFileSync, writeFileSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { csharp } from "../generate/csharp.js";
import { gdnative } from "../generate/gdnative.js";
import { godotConstants, godotTables } from "../generate/godot.js";
import { typescript, wasmExports } from "../generate/typescript.js";
import { baselineOf, breaches, type Baseline } from "./baseline.js";
import { describe } from "./describe.js";
import { reachedFrom, type Api } from "./model.js";
import { reference } from "./reference.js";

const json = (value: unknown) => JSON.stringify(value, null, 1) + "\n";
const read = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));
const bound = (path: string) => reachedFrom(read(path) as Api, ["wits.h", "cook.h"]);

const WRITERS: Record<string, (input: string) => string> = {
  describe: (includes) => json(describe(includes)),
  baseline: (api) => json(baselineOf(read(api) as Api)),
  reference: (api) => reference(read(api) as Api),
  csharp: (api) => csharp(bound(api)),
  typescript: (api) => typescript(bound(api)),
  "wasm-exports": (api) => json(wasmExports(bound(api))),
  "godot-tables": (api) => godotTables(bound(api)),
  "godot-constants": (api) => godotConstants(bound(api)),
  gdnative: (engine) => gdnative(read(engine)),
};

const [command = "", input, other] = process.argv.slice(2);
const writer = WRITERS[command];
if (writer && input && other) {
  const text = writer(input);
  mkdirSync(dirname(other), { recursive: true });
  // An untouched file spares whatever is built from it.
  if (!existsSync(other) || readFileSync(other, "utf8") !== text) writeFileSync(other, text);
} else if (command === "check" && input && other) {
  const broken = breaches(read(other) as Baseline, read(input) as Api);
  if (broken.length > 0) {
    console.error(["The headers break the released API:", ...broken].join("\n  "));
    process.exitCode = 1;
  }
} else {
  console.error(`usage: ${Object.keys(WRITERS).join("|")} INPUT OUTPUT, or check API BASELINE`);
  process.exitCode = 2;
}
