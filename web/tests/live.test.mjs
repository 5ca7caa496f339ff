// Drives running scenarios in Chromium, each in a copy of the scenarios' folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { browse, pixels, program, root, scratch, shoot, tickOf, wits } from "./browser.mjs";

async function live(name, use) {
  const folder = mkdtempSync(join(scratch, "data-"));
  cpSync(join(root, "scenarios"), folder, { recursive: true });
  const game = spawn(program, ["view", `${name}.yaml`, "--live", "--json"], { cwd: folder, env: { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined } });
  const ended = once(game, "exit");
  let errors = "";
  game.stderr.on("data", (text) => (errors += text));
  try {
    const url = new URL(JSON.parse(await once(game.stdout, "data")).page);
    const ask = async (request) =>
      (await fetch(new URL("/api", url), { method: "POST", headers: { "Wits-Token": url.searchParams.get("token") }, body: JSON.stringify(request) })).json();
    await browse(url.href, async (page) => {
      await page.locator("#time", { hasText: "tick 0" }).waitFor();
      await use(page, folder, ask);
    });
  } finally {
    game.kill("SIGINT");
  }
  assert.deepEqual(await ended, [0, null], errors);
}

const notice = (page, hasText) => page.locator("#notice", { hasText }).waitFor();

async function until(holds) {
  for (const end = Date.now() + 120000; !(await holds()); await setTimeout(20)) assert.ok(Date.now() < end, String(holds));
}

const reach = (page, tick) => until(async () => (await tickOf(page)) >= tick);

async function pause(page) {
  await page.click("#play:has-text('Pause')");
  await page.locator("#play", { hasText: "Play" }).waitFor();
}

async function bodyOf(ask, name) {
  const { lines } = await ask({ do: "poll" });
  return lines.findLast((line) => line?.type === "frame").value.bodies.find((body) => body.name === name);
}

test("it steps, breaks, reloads an edit, shows a broken one, and saves a slider", () =>
  live("firefight", async (page, folder) => {
    await page.click("#forward");
    await page.locator("#time", { hasText: "tick 1" }).waitFor();
    await page.selectOption("#agent", "sharpshooter");
    await page.fill("#break", "target.exists");
    await page.press("#break", "Enter");
    await notice(page, "It will pause when");
    await page.click("#play");
    await notice(page, "The condition holds: target.exists = true");
    await page.selectOption("#question", "does it know of player?");
    await page.locator("#why", { hasText: "sharpshooter knows of player" }).waitFor();

    const file = join(folder, "firefight.yaml");
    const original = readFileSync(file, "utf8");
    const number = page.locator("[data-parameter=keep_off] [type=number]");
    await page.click("[data-tab=tuning]");
    assert.equal(await number.inputValue(), "22");
    assert.match(await page.innerText("[data-parameter=crowded_at]"), /inherited from soldier/);
    writeFileSync(file, original.replace("keep_off: 22", "keep_off: [22"));
    await page.locator("#faults", { hasText: /old data is still running[^]*firefight.yaml:7/ }).waitFor();
    await shoot(page, "live-fault");
    writeFileSync(file, original.replace("keep_off: 22", "keep_off: 25"));
    await until(async () => (await number.inputValue()) === "25");
    assert.equal(await page.innerText("#faults"), "");

    await page.fill("[data-parameter=keep_off] [type=range]", "30");
    assert.equal(await number.inputValue(), "30");
    await page.click("[data-parameter=keep_off] button:text('Save')");
    await page.locator("[data-parameter=keep_off] button:text('Save'):disabled").waitFor();
    assert.equal(readFileSync(file, "utf8"), original.replace("keep_off: 22", "keep_off: 30"));
    await shoot(page, "live-parameters");
    await page.click("#undo");
    await until(async () => (await number.inputValue()) === "25");
    assert.equal(readFileSync(file, "utf8"), original.replace("keep_off: 22", "keep_off: 25"));
  }));

test("a rewind shows the same future again, and another once a value has changed", () =>
  live("firefight", async (page) => {
    const futures = async (tick) => {
      await page.click("#play");
      await reach(page, tick + 5);
      await pause(page);
      await page.fill("#scrub", String(tick));
      return [await pixels(page, "#before"), await pixels(page)];
    };
    const rewind = async (tick) => {
      await page.fill("#scrub", String(tick));
      await page.click("#rewind");
      await page.locator(`#scrub[max="${tick}"]`).waitFor({ state: "attached" });
    };
    await page.selectOption("#agent", "rusher");
    await futures(100);
    await rewind(20);
    assert.equal(...(await futures(100)));
    await rewind(20);
    await page.click("[data-tab=tuning]");
    await page.fill("[data-parameter=run_speed] [type=number]", "1");
    assert.notEqual(...(await futures(100)));
    await shoot(page, "live-futures");
  }));

test("a player is dragged and played, and the saved script plays the same", () =>
  live("heist", async (page, folder, ask) => {
    await page.selectOption("#agent", "cat");
    const start = await bodyOf(ask, "cat");
    await page.click("#drive");
    await page.locator("#keys", { hasText: "WASD" }).waitFor();
    await reach(page, 3);
    await pause(page);
    const { x, y, width, height } = await page.locator("#map").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 20, y + height / 2 - 20, { steps: 3 });
    await page.mouse.up();
    await page.click("#play");
    await reach(page, (await tickOf(page)) + 3);
    const dragged = await bodyOf(ask, "cat");
    assert.ok(dragged.at[0] > start.at[0] + 0.3 && dragged.at[2] < start.at[2] - 0.3);

    await page.mouse.move(x + width - 20, y + height / 2);
    await page.keyboard.down("d");
    await page.keyboard.down("1");
    await reach(page, (await tickOf(page)) + 20);
    await shoot(page, "live-play");
    await page.keyboard.up("d");
    await page.keyboard.up("1");
    await reach(page, (await tickOf(page)) + 10);
    await pause(page);
    const end = await bodyOf(ask, "cat");
    assert.ok(end.at[0] > dragged.at[0] + 0.3);
    assert.ok(Math.abs(end.heading - 90) < 5);

    await page.click("#script");
    await notice(page, /^Saved heist_played_1.yaml$/);
    const [script, trace] = [join(folder, "heist_played_1.yaml"), join(folder, "again.jsonl")];
    assert.match(readFileSync(script, "utf8"), /teleport[^]*hold: /);
    assert.equal(JSON.parse(wits("run", script, "--json")).tick, await tickOf(page));
    const tick = 3 * Math.floor((await tickOf(page)) / 3) - 2;
    wits("run", script, "--trace", trace);
    const places = (lines) => lines.find((line) => line?.type === "frame" && line.tick === tick).value.bodies.map(({ name, at }) => [name, at]);
    assert.deepEqual(places(readFileSync(trace, "utf8").trim().split("\n").map((line) => JSON.parse(line))), places((await ask({ do: "poll" })).lines));
  }));

/** A pixel in each solid patch of a colour on the map: the bodies of one side. */
const patches = (page, colour) =>
  page.locator("#map").evaluate((canvas, [red, green, blue]) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const has = (at) => data[4 * at] === red && data[4 * at + 1] === green && data[4 * at + 2] === blue;
    const found = [];
    for (let at = 0; at < data.length / 4; at++) {
      const [x, y] = [at % width, Math.floor(at / width)];
      const solid = has(at) && [-2, 2, -2 * width, 2 * width, width + 1, -width - 1].every((step) => has(at + step));
      if (solid && !found.some((other) => Math.hypot(other[0] - x, other[1] - y) < 12)) found.push([x, y]);
    }
    return found;
  }, colour);

const ORANGE = [0xe6, 0x9f, 0];

test("a body is dragged while the game is paused and nobody is driven", () =>
  live("firefight", async (page, _, ask) => {
    await page.click("#forward");
    await page.locator("#time", { hasText: "tick 1" }).waitFor();
    const [start, { x, y }] = [await bodyOf(ask, "player"), await page.locator("#map").boundingBox()];
    const [[across, down]] = await patches(page, ORANGE);
    await page.mouse.move(x + across, y + down);
    await page.mouse.down();
    await page.mouse.move(x + across, y + down + 90, { steps: 3 });
    await page.mouse.up();
    await until(async () => Math.abs((await patches(page, ORANGE))[0]?.[1] - down - 90) < 10);
    assert.equal(await tickOf(page), 1);
    await page.click("#forward");
    await page.locator("#time", { hasText: "tick 2" }).waitFor();
    assert.ok((await bodyOf(ask, "player")).at[2] > start.at[2] + 3);
  }));

test("the view widens to a herd that appears after the start", () =>
  live("herd", async (page) => {
    assert.deepEqual(await patches(page, ORANGE), []);
    await page.click("#play");
    await until(async () => (await patches(page, ORANGE)).length > 0 || (await tickOf(page)) > 150);
    assert.notDeepEqual(await patches(page, ORANGE), []);
  }));

for (const name of ["skirmish", "reef", "herd"]) {
  test(`${name} runs live and can be rewound`, () =>
    live(name, async (page) => {
      await page.click("#play");
      await reach(page, 12);
      await page.fill("#scrub", "5");
      await page.locator("#play", { hasText: "Play" }).waitFor();
      await page.click("#rewind");
      await page.locator('#scrub[max="5"]').waitFor({ state: "attached" });
      await page.locator("#why .row").first().waitFor();
    }));
}
