// Drives the debugger's page in Chromium. WITS is the program; with SHOTS, screenshots go to that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "wits-page-"));
const browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

function wits(...words) {
  return execFileSync(process.env.WITS ?? join(root, "build/wits"), words, { cwd: root, encoding: "utf8", stdio: "pipe" });
}

async function visit(source, options, use) {
  const file = join(scratch, "page.html");
  wits("view", source, "-o", file, ...options);
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  await use(page);
  assert.deepEqual(errors, []);
  await page.close();
}

async function show(page, agent, tick) {
  await page.selectOption("#agent", agent);
  await page.fill("#scrub", String(tick));
}

const tickOf = async (page) => Number(await page.inputValue("#scrub"));
const pixels = (page) => page.locator("#map").evaluate((canvas) => canvas.toDataURL());

const cases = [
  ["heist", "sentry", 270, "#why", /investigate[^]*because sentry notices clatter/],
  ["skirmish", "raider#2", 30, "#utility", /\d+%/],
  ["firefight", "grenadier", 360, "#why", /hears from rifleman[^]*rifleman sees player/],
  ["reef", null, 300, "#tree", /\.yaml:\d+/],
  ["herd", "cropper#3", 560, "#dealings", /In machine_stampede.*ordered to machine_flee/],
];
for (const [name, agent, tick, panel, expected] of cases) {
  test(`${name} is drawn, scrubbed and explained`, () =>
    visit(`scenarios/${name}.yaml`, ["--ticks", String(2 * tick)], async (page) => {
      const atFirst = await pixels(page);
      await show(page, agent ?? (await page.inputValue("#agent")), tick);
      assert.match(await page.innerText(panel), expected);
      const fromAbove = await pixels(page);
      assert.notEqual(fromAbove, atFirst);
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
      await page.check("#tilt");
      assert.notEqual(await pixels(page), fromAbove);
      if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}-3d.png`) });
    }));
}

test("the timeline steps, jumps between decisions, searches and plays", () =>
  visit("scenarios/heist.yaml", ["--ticks", "400"], async (page) => {
    await show(page, "sentry", 270);
    await page.click("#back");
    assert.equal(await tickOf(page), 269);
    await page.click("#previous");
    assert.match(await page.innerText("#time"), /^7\.37 s/);
    await page.click("#back");
    assert.doesNotMatch(await page.innerText("#tree"), /investigate/);
    await show(page, "porter", 1);
    await page.fill("#search", "notices clatter");
    await page.click("#events .row");
    assert.deepEqual([await page.inputValue("#agent"), await tickOf(page)], ["sentry", 221]);
    await page.click("#play");
    await page.locator("#time", { hasText: /^8\./ }).or(page.locator("#time", { hasText: /^(9|1\d)\./ })).waitFor();
  }));

test("a trace that was cut short opens, a click selects, other questions are answered, and names stay text", () => {
  const name = "</script><img src=x onerror=alert(1)>";
  const [scenario, trace] = [join(scratch, "two.yaml"), join(scratch, "two.jsonl")];
  writeFileSync(scenario, `
factions: {watch: {hostile: thieves}, thieves: {}}
archetypes:
  guard: {faction: watch, senses: [sight], brain: {name: MARK, do: idle}}
  thief: {faction: thieves, body: {}, brain: {name: lurk, do: idle}}
cast: {guard: {archetype: guard}, thief: {archetype: thief, at: [0, 0, 5]}, last: {archetype: thief, at: [0, 0, 10]}}
run: {duration: 2s}`);
  wits("run", scenario, "--trace", trace);
  writeFileSync(trace, readFileSync(trace, "utf8").replaceAll("MARK", name.replace("/", "\\/")).slice(0, -9));
  return visit(trace, [], async (page) => {
    assert.equal(await page.getAttribute("#scrub", "max"), "54");
    assert.ok((await page.innerText("#events")).includes(name));
    assert.equal(await page.locator("img").count(), 0);
    await page.selectOption("#question", "does it know of thief?");
    assert.match(await page.innerText("#why"), /guard sees thief/);
    await page.click("#map");
    assert.equal(await page.inputValue("#agent"), "thief");
  });
});
