// The editors' schema, through a validator.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "yaml";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const validate = new Ajv({ strictTypes: false }).compile(JSON.parse(read("docs/wits.schema.json")));

test("every scenario and cast fits it", () => {
  const paths = readdirSync(new URL("scenarios", root), { recursive: true }).filter((path) => path.endsWith(".yaml"));
  assert.ok(paths.length > 10);
  for (const path of paths) assert.ok(validate(parse(read(`scenarios/${path}`))), `${path}: ${JSON.stringify(validate.errors)}`);
});

test("a misspelt key does not", () => {
  assert.equal(validate(parse("archetypes: {guard: {senses: [sight: {fra: 9}]}}")), false);
  assert.equal(validate.errors[0].params.additionalProperty, "fra");
});
