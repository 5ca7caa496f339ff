// The npm package and the playground in Chromium. With SHOTS, screenshots go to that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const out = process.env.WITS_BINDINGS;
const installed = join(out, "js/project/node_modules/wits-ai");
const browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
after(() => browser.close());

async function visit(address, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  await use(page);
  assert.deepEqual(errors, []);
  await page.close();
}

async function play([module, yaml]) {
  const wits = await (await import(module)).load();
  const world = wits.createWorld(wits.cook("game.yaml", { "game.yaml": yaml }));
  const walker = world.spawn("walker");
  for (let i = 0; i < 50; i++) {
    world.step(0.1);
    world.moveBodies([walker], 0.1);
  }
  return [String(world.hash()), world.getPose(walker).position.z > 10];
}

test("a page imports the package with no bundler, bakes a level and ends as Node does", async (t) => {
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(/\.(js|wasm)$/.test(url) ? readFileSync(join(installed, url)) : "");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const yaml = readFileSync("bindings/tests/data/game.yaml", "utf8");
  const [hash] = await play([pathToFileURL(join(installed, "index.js")).href, yaml]);
  await visit(`http://127.0.0.1:${server.address().port}/`, async (page) => assert.deepEqual(await page.evaluate(play, ["/index.js", yaml]), [hash, true]));
});

test("the playground takes edits, shows faults, and can be played", () =>
  visit(pathToFileURL(join(out, "playground/index.html")).href, async (page) => {
    const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ timeout: 60000 });
    const shoot = (name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
    await shows("#log", "guard starts patrol");
    assert.equal(await page.textContent("#faults"), "");
    const yaml = await page.inputValue("#source");

    await page.fill("#source", yaml.replace("target.visible", "target.visibel"));
    await shows("#faults button", /line 12: .*visible/);
    await page.click("#faults button");
    assert.match(await page.locator("#source").evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)), /visibel/);
    await shoot("fault");

    await page.fill("#source", yaml.replace("name: patrol", "name: stroll").replace("range: 16", "range: 90").replace("clue_age < 8", "clue_age < 60"));
    await shows("#log", "guard starts stroll");
    await page.focus("#map");
    await page.keyboard.press("ArrowRight", { delay: 1000 });
    await page.keyboard.press("Space");
    await shows("#log", /guard notices whistle at \[(11\.|12|13)/);
    await shows("#log", "guard starts chase");
    await shoot("chase");
    await shows("#log", "guard catches you");
    assert.notEqual(await page.textContent("#caught"), "0");
  }));
