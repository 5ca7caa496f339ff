// Drives replays in Chromium.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browse, pixels, scratch, shoot, tickOf, wits } from "./browser.mjs";

function visit(source, options, use) {
  const file = join(scratch, "page.html");
  wits("view", source, "-o", file, ...options);
  return browse(pathToFileURL(file).href, use);
}

async function show(page, agent, tick) {
  await page.selectOption("#agent", agent);
  await page.fill("#scrub", String(tick));
}

function traceOf(name, ticks) {
  const trace = join(scratch, `${name}.trace`);
  wits("run", `scenarios/${name}.yaml`, "--ticks", String(ticks), "--trace", trace, "--trace-costs");
  return trace;
}

const cases = [
  ["heist", "sentry", 270, "#why", /investigate[^]*because sentry notices clatter/],
  ["skirmish", "raider#2", 30, "#utility", /\d+%/],
  ["firefight", "grenadier", 360, "#why", /hears from rifleman[^]*rifleman sees player/],
  ["reef", null, 300, "#tree", /\.yaml:\d+/],
  ["herd", "cropper#3", 540, "#dealings", /In machine_stampede.*ordered to machine_flee/],
];
for (const [name, agent, tick, panel, expected] of cases) {
  test(`${name} is drawn, scrubbed and explained`, () =>
    visit(traceOf(name, 2 * tick), [], async (page) => {
      const atFirst = await pixels(page);
      await show(page, agent ?? (await page.inputValue("#agent")), tick);
      assert.match(await page.innerText(panel), expected);
      const fromAbove = await pixels(page);
      assert.notEqual(fromAbove, atFirst);
      await shoot(page, name);
      await page.check("#tilt");
      assert.notEqual(await pixels(page), fromAbove);
      await shoot(page, `${name}-3d`);
    }));
}

test("it tells why not, opens a node's line, and has rays, cover and costs", () =>
  visit("scenarios/firefight.yaml", ["--ticks", "400"], async (page) => {
    await show(page, "rifleman", 360);
    await page.selectOption("#question", "not flush_out?");
    assert.match(await page.innerText("#why"), /passes over rifleman.common.flush_out[^]*reads grenades as 0[^]*instead/);
    assert.match(await page.innerText("#costs"), /sense\s+[\d.]+ µs/);
    for (const layer of ["rays", "cover", "navmesh"]) {
      const before = await pixels(page);
      await page.click(`[data-layer=${layer}]`);
      assert.notEqual(await pixels(page), before, layer);
    }
    await page.click("#tree .place >> nth=0");
    assert.match(await page.innerText("#source .here"), /uses_cover/);
    await shoot(page, "source");
  }));

test("a choice has its curves, and a plan its refused methods", async () => {
  await visit("scenarios/skirmish.yaml", ["--ticks", "40"], async (page) => {
    await show(page, "raider#2", 30);
    const winner = await page.innerText("#utility .curves");
    assert.match(winner, /→/);
    assert.ok((await page.locator("#utility svg polyline").count()) > 0);
    await page.click("#utility [data-option=advance]");
    assert.notEqual(await page.innerText("#utility .curves"), winner);
  });
  await visit("scenarios/herd.yaml", ["--from", "12", "--to", "20"], async (page) => {
    assert.deepEqual([await page.getAttribute("#scrub", "min"), await page.getAttribute("#scrub", "max")], ["301", "600"]);
    await show(page, "cropper#3", 490);
    assert.match(await page.innerText("#plan"), /plans \w+ in 1 step\n[^]*gives up/);
  });
});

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
    assert.equal(await page.getAttribute("#scrub", "max"), "57");
    assert.ok((await page.innerText("#events")).includes(name));
    assert.equal(await page.locator("img").count(), 0);
    await page.selectOption("#question", "does it know of thief?");
    assert.match(await page.innerText("#why"), /guard sees thief/);
    await page.click("#map");
    assert.equal(await page.inputValue("#agent"), "thief");
  });
});
