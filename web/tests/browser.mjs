// What the page's tests share. WITS is the program; with SHOTS, screenshots go to that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.WITS ?? join(root, "build/wits");
export const scratch = mkdtempSync(join(tmpdir(), "wits-page-"));
const browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function wits(...words) {
  return execFileSync(program, words, { cwd: root, encoding: "utf8", stdio: "pipe" });
}

/** Fails on any error in the page or its console. */
export async function browse(url, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const errors = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120000));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(url);
  await use(page);
  assert.deepEqual(errors, []);
  await page.close();
}

export async function shoot(page, name) {
  if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
}

export const tickOf = async (page) => Number(await page.inputValue("#scrub"));
export const pixels = (page, canvas = "#map") => page.locator(canvas).evaluate((element) => element.toDataURL());
