// The npm package in Node. scripts/bindings runs it in a project that has installed the package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "wits-ai";

const { load, layouts, WitsEventType, WitsResult, WitsStatus } = api;
const wits = await load();
const GAME = "bindings/tests/data/game.yaml";
const pack = wits.cook(GAME, readFileSync);

const at = (x, z) => ({ position: { x, y: 0, z } });
const refused = (result, act) => assert.throws(act, { name: "WitsException", result });
const run = (world, steps) => Array.from({ length: steps }, () => (world.step(0.1), world.events())).flat();

function walk(world, walker, steps) {
  return Array.from({ length: steps }, () => (world.step(0.1), world.moveBodies([walker], 0.1)[0].position));
}

test("a level is baked, and a walker goes round its wall", () => {
  const world = wits.createWorld(pack);
  const way = walk(world, world.spawn("walker"), 70);
  assert.ok(way.some(({ x }) => Math.abs(x) > 4) && way.some(({ z }) => z > 14));
  assert.ok(world.draw().some((stroke) => stroke.layer === api.WitsLayer.Paths));
});

test("includes and OBJ levels come from the given files, and other formats are refused in words", () => {
  const files = {
    "data/main.yaml": "include: more.yaml\nlevel: {file: floor.obj}",
    "data/more.yaml": "archetypes: {cat: {move: {speed: 1}}}",
    "data/floor.obj": new TextEncoder().encode("v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"),
  };
  const cooked = wits.cook("data/main.yaml", files);
  assert.equal(cooked.triangles().length, 2);
  assert.ok(wits.heap.c.wits_pack_polygons(cooked.address, "cat").polygonCount > 0);
  assert.throws(() => wits.cook("data/more.yaml", {}), /cannot read data\/more.yaml/);
  assert.throws(() => wits.cook("a.yaml", { "a.yaml": "level: {file: a.glb}", "a.glb": "glTF" }), /cannot read glTF; make a pack/);
  assert.throws(() => wits.cook("a.yaml", { "a.yaml": "level: {tiled: a.tmx}" }), /cannot read Tiled maps/);
  assert.throws(() => wits.cook("a.yaml", { "a.yaml": "\narchetype: {}" }), (e) => e.diagnostics[0].line === 2 && /^a.yaml:2:1: .*archetypes/.test(e.message));
});

test("the cast library is built in", () => {
  assert.throws(() => wits.cook("a.yaml", { "a.yaml": "include: <casts>/keap.yaml" }), /did you mean 'keep.yaml'/);
  const world = wits.createWorld(wits.cook("a.yaml", { "a.yaml": "include: <casts>/keep.yaml" }));
  assert.equal(world.getValue(world.spawn("guard"), "item"), "sword");
});

test("callbacks act, keep state and are aborted", () => {
  const world = wits.createWorld(pack);
  let aborted;
  world.bindFact("danger", (call) => call.get("health"));
  world.bindAction("charge", {
    start(call) {
      call.state(8).setFloat64(0, call.time + call.argument("seconds") - 0.01);
      call.hold("fire");
      return WitsStatus.Running;
    },
    tick(call) {
      if (call.time < call.state(8).getFloat64(0)) return WitsStatus.Running;
      call.set("shots", call.get("shots") + 1);
      call.emit("fired", call.random());
      return WitsStatus.Success;
    },
    abort: (call) => (aborted = call.entity),
  });
  const gunner = world.spawn("gunner");
  run(world, 2);
  assert.equal(world.getInputs([gunner])[0].buttons, pack.button("fire"));
  assert.equal(world.getValue(gunner, "shots"), 0);
  assert.equal(run(world, 2).find((event) => event.type === WitsEventType.Emitted).name, "fired");
  assert.equal(world.getValue(gunner, "shots"), 1);
  world.despawn(gunner);
  assert.equal(aborted, gunner);
});

test("the game's rays and fixtures hide a thief", () => {
  let fraction = 0.5;
  const world = wits.createWorld(pack, { castRay: () => fraction });
  const [sentry, thief] = [world.spawn("sentry"), world.spawnCast("burglar")];
  world.setPoses([thief], [at(0, 5)]);
  run(world, 10);
  assert.deepEqual(world.getMemories(sentry), []);
  const cart = world.addFixture({ position: { z: 3 }, halfSize: { x: 3, y: 3, z: 0.5 } });
  fraction = 1;
  run(world, 10);
  assert.deepEqual(world.getMemories(sentry), []);
  world.switchFixture(cart, false);
  run(world, 10);
  assert.equal(world.getAlertness(sentry).target, thief);
  world.remove(cart);
  refused(WitsResult.ErrorGone, () => world.remove(cart));
});

test("events, tickets, stimuli and ranks", () => {
  const world = wits.createWorld(pack);
  const sentry = world.spawn("sentry");
  world.emitStimulus("clatter", { position: at(3, -3).position });
  assert.match(run(world, 1).find((event) => event.type === WitsEventType.Noticed).describe(), /clatter.*\[3, 0, -3\]/);
  world.sendEvent(sentry, "alarm");
  const { ticket } = run(world, 1).find((event) => event.name === "wave");
  world.setAsleep(sentry, true);
  assert.equal(world.finishAction(sentry, ticket), false);
  world.setRank(sentry, "veteran");
  assert.equal(world.getValue(sentry, "nerve"), 5);
});

test("saves and reloads", () => {
  const world = wits.createWorld(pack, { seed: 7n });
  const walker = world.spawn("walker");
  walk(world, walker, 5);
  const save = world.save();
  const end = [walk(world, walker, 5), world.hash()];
  world.load(save);
  assert.deepEqual([walk(world, walker, 5), world.hash()], end);
  const faster = wits.cook("a.yaml", { "a.yaml": readFileSync(GAME, "utf8").replace("speed: 4", "speed: 6") });
  world.reload(faster);
  faster.destroy();
  run(world, 3);
  assert.equal(world.getInput(walker).speed, 6);
});

test("the low layer has every function, and passes structs both ways", () => {
  const { heap } = wits;
  const { c } = heap;
  assert.ok(Object.keys(c).length > 200);
  for (const name of Object.keys(c)) heap.exported(name);
  assert.equal(c.wits_version(), api.WITS_VERSION);
  assert.deepEqual(c.wits_place_value({ x: 1, z: 3 }, 4).as.place, { point: { x: 1, y: 0, z: 3 }, frame: 4 });
  const points = heap.scope(() => {
    const search = c.wits_search_create(heap.put(api.WitsSearchDef, { mesh: c.wits_pack_navmesh(pack.address, "walker") }, c.wits_search_defaults), 0);
    c.wits_search_begin(search, { z: 5 }, { z: 15 });
    assert.equal(c.wits_search_advance(search, 0), api.WitsPathStatus.Found);
    const count = c.wits_search_points(search, 0, 0);
    const found = heap.take(layouts.array(api.WitsVec3, count), (room) => c.wits_search_points(search, room, count));
    c.wits_search_destroy(search);
    return found;
  });
  assert.ok(points.length >= 4 && points.at(-1).z === 15);
});

test("memory is given back, and may grow in the middle of a step", async () => {
  const own = await load();
  const round = (grow) => {
    const small = own.cook("samples/hello.yaml", readFileSync);
    const world = own.createWorld(small, { castRay: () => (own.heap.free(own.heap.allocate(grow)), 1) });
    small.destroy();
    world.spawn("guard");
    world.spawn("thief", at(0, 3));
    assert.ok(run(world, 5).some((event) => event.type === WitsEventType.Sighted));
    world.destroy();
  };
  const size = own.heap.bytes.length;
  for (let i = 0; i < 500; i++) round(0);
  assert.equal(own.heap.bytes.length, size);
  round(size);
  assert.ok(own.heap.bytes.length > size);
  refused(WitsResult.ErrorArgument, () => own.createWorld(pack));
});

test("misuse: a stale id", () => {
  const world = wits.createWorld(pack);
  const gone = world.spawn("walker");
  world.despawn(gone);
  for (const id of [gone, 0n, 2n ** 64n - 1n])
    for (const act of [() => world.despawn(id), () => world.getInputs([id]), () => world.setPose(id, {}), () => world.getMemories(id), () => world.finishAction(id, 1)])
      refused(WitsResult.ErrorGone, act);
});

test("misuse: a destroyed world or pack", () => {
  const own = wits.cook(GAME, readFileSync);
  const world = wits.createWorld(own);
  own.destroy();
  own.destroy();
  for (const act of [() => own.button("fire"), () => wits.createWorld(own), () => world.reload(own)]) refused(WitsResult.ErrorGone, act);
  world.spawn("sentry");
  world.spawn("thief", at(0, 3));
  const [event] = run(world, 5);
  world.destroy();
  world.destroy();
  for (const act of [() => world.step(0.1), () => world.events(), () => world.save(), () => event.describe()]) refused(WitsResult.ErrorGone, act);
});

test("misuse: the world inside a callback, and a call after it", () => {
  const world = wits.createWorld(pack);
  let act = () => world.destroy();
  let kept;
  world.bindFact("danger", (call) => ((kept = call), act(), 1));
  const gunner = world.spawn("gunner");
  refused(WitsResult.ErrorBusy, () => world.step(0.1));
  act = () => world.despawn(gunner);
  refused(WitsResult.ErrorBusy, () => world.step(0.1));
  refused(WitsResult.ErrorGone, () => kept.hold("fire"));
  act = () => {};
  world.bindAction("charge", { start: () => assert.fail("jammed") });
  assert.throws(() => world.step(0.1), /jammed/);
  assert.equal(world.events()[0].type, WitsEventType.ActionFailed);
});

test("misuse: NaN, wrong types and damaged bytes", () => {
  const world = wits.createWorld(pack);
  const walker = world.spawn("walker");
  const hash = world.hash();
  for (const act of [() => world.step(NaN), () => world.setPose(walker, at(NaN, 0)), () => world.setValue(walker, "health", NaN), () => world.drive(walker, { move: { x: NaN } }, 0.1)])
    refused(WitsResult.ErrorArgument, act);
  for (const act of [() => world.step(), () => world.despawn(1), () => world.spawn(7), () => world.setPose(walker, { position: [1, 2, 3] }), () => world.load("save"), () => wits.createWorld({})])
    assert.throws(act, TypeError);
  for (const act of [() => world.finishAction(walker, NaN), () => world.setPoses([walker], []), () => wits.createWorld(pack, { rayBudget: -1 })]) assert.throws(act, RangeError);
  refused(WitsResult.ErrorCorrupt, () => world.load(new Uint8Array(100)));
  refused(WitsResult.ErrorCorrupt, () => wits.openPack(new Uint8Array(100)));
  assert.equal(world.hash(), hash);
});
