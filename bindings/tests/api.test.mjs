// The description of the API, and the check that guards the released one. WITS_BINDINGS is the build folder.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const out = process.env.WITS_BINDINGS;
const scratch = mkdtempSync(join(tmpdir(), "wits-api-"));
after(() => rmSync(scratch, { recursive: true }));

const tool = (...words) => spawnSync("node", [join(out, "tool.mjs"), ...words], { encoding: "utf8" });
const described = join(out, "api.json");
const api = JSON.parse(readFileSync(described, "utf8"));
const all = api.headers.flatMap((header) => header.declarations);
const find = (name) => all.find((declaration) => declaration.name === name);

test("the headers keep the released API", () => {
  const { status, stderr } = tool("check", described, "bindings/api/baseline.json");
  assert.equal(status, 0, stderr);
});

test("the reference is up to date", () => {
  tool("reference", described, join(scratch, "reference.md"));
  assert.ok(readFileSync(join(scratch, "reference.md"), "utf8") === readFileSync("docs/api-reference.md", "utf8"), "run scripts/bindings reference");
});

test("it has every function that the headers name, and the system's compiler agrees with its numbers", () => {
  const includes = api.headers.map((header) => `#include <wits/${header.name}>\n`).join("");
  const code = execFileSync("cc", ["-E", "-P", "-Iinclude", "-"], { input: includes, encoding: "utf8" });
  assert.deepEqual([...code.matchAll(/\b(wits_\w+)\(/g)].map((match) => match[1]).filter((name) => !find(name)), []);
  const claims = all.flatMap((d) => [
    ...(d.fields ? [`sizeof(${d.name}) == ${d.size.bits64}`, ...d.fields.map((f) => `offsetof(${d.name}, ${f.name}) == ${f.offset.bits64}`)] : []),
    ...(d.values ?? []).map((v) => `${v.name} == ${v.value}`),
    ...(d.kind === "constant" && d.type.includes("int") ? [`${d.name} == ${d.value}u`] : []),
  ]);
  assert.ok(claims.length > 500);
  execFileSync("cc", ["-fsyntax-only", "-Iinclude", "-xc", "-"], { input: includes + claims.map((claim) => `_Static_assert(${claim}, "");\n`).join("") });
});

test("it has comments, callbacks and the layout for WebAssembly", () => {
  assert.match(find("wits_despawn").comment, /^Aborts what it is doing/);
  assert.equal(find("wits_result").values[2].comment, "out of memory");
  assert.match(find("wits_pose").fields[0].comment, /of the feet/);
  assert.deepEqual(find("wits_allocator").size, { bits64: 24, wasm32: 12 });
  assert.deepEqual(find("wits_log_fn").parameters, [{ name: "user", type: "void *" }, { name: "message", type: "const char *" }]);
  assert.equal(find("wits_event").fields.find((field) => field.name === "type").holds, "wits_event_type");
});

const EDITS = [
  ["a function is removed", "world.h", /^.*wits_exists\(.*$/m, "", /wits_exists is gone/],
  ["a parameter changes", "world.h", /(wits_step\(wits_world \*world, )double/, "$1float", /wits_step was/],
  ["a callback changes", "world.h", /void (wits_log_fn)/, "bool $1", /wits_log_fn was/],
  ["a number changes", "calls.h", "WITS_FAILURE = 2", "WITS_FAILURE = 3", /WITS_FAILURE was/],
  ["a constant changes", "world.h", /(WITS_MAX_FRAMES) \w+/, "$1 7u", /WITS_MAX_FRAMES was/],
  ["a struct with no size grows", "world.h", "} wits_pose;", "float more; } wits_pose;", /wits_pose was/],
  ["a field goes into the padding of a struct with a size", "calls.h", /(struct wits_action_def \{\s+uint32_t size;)/, "$1 uint32_t more;", /wits_action_def was/],
  ["a struct with a size grows at its end", "calls.h", "} wits_action_def;", "double more; } wits_action_def;", null],
  ["a spare word is put to use", "groups.h", /uint32_t spare\[8\];(\s+\} wits_census)/, "float more; uint32_t spare[7];$1", null],
  ["the last spare word is put to use", "world.h", /uint32_t spare\[1\];(\s+\} wits_input)/, "float more;$1", null],
  ["a field is added and the spare words stay", "groups.h", /(uint32_t spare\[8\];\s+\} wits_census)/, "float more; $1", /wits_census was/],
  ["spare words go to a field that changes the alignment", "groups.h", /uint32_t spare\[8\];(\s+\} wits_census)/, "double more; uint32_t spare[6];$1", /wits_census was/],
  ["a function and a number are added", "calls.h", /(WITS_FAILURE = 2)([^;]*;)/, "$1, WITS_MORE = 9$2 void wits_more(void);", null],
];

tool("baseline", described, join(scratch, "baseline.json"));
for (const [what, header, from, to, complaint] of EDITS)
  test(`the check ${complaint ? "fails" : "passes"} when ${what}`, () => {
    cpSync("include", join(scratch, "include"), { recursive: true });
    const path = join(scratch, "include/wits", header);
    const text = readFileSync(path, "utf8");
    assert.notEqual(text.replace(from, to), text);
    writeFileSync(path, text.replace(from, to));
    assert.equal(tool("describe", join(scratch, "include"), join(scratch, "api.json")).stderr, "");
    const { status, stderr } = tool("check", join(scratch, "api.json"), join(scratch, "baseline.json"));
    assert.equal(status, complaint ? 1 : 0, stderr);
    assert.match(stderr, complaint ?? /^$/);
  });
