// samples/hello.c for Node: a game loop with one guard and one thief. Run it from the project's root.
import { readFileSync } from "node:fs";
import { load, WitsEventType } from "wits-ai";

const wits = await load();
const pack = wits.cook("samples/hello.yaml", readFileSync);
const world = wits.createWorld(pack);

// The game owns the bodies, and tells the world where they are.
const guardPose = { position: { x: 0, y: 0, z: 0 }, forward: { x: 1, y: 0, z: 0 } };
const thiefPose = { position: { x: 14, y: 0, z: 8 } };
const guard = world.spawn("guard", guardPose);
const thief = world.spawn("thief", thiefPose);

const dt = 1 / 30;
for (let frame = 1; frame <= 300; frame++) {
  world.step(dt);
  const time = (frame * dt).toFixed(1);
  for (const event of world.events()) {
    if (event.type === WitsEventType.BranchStarted || event.type === WitsEventType.Sighted) console.log(`${time} s  guard ${event.describe()}`);
    if (event.type === WitsEventType.ActionStarted && event.name === "arrest" && typeof event.value === "bigint") {
      console.log(`${time} s  "You are under arrest!"`);
      world.despawn(event.value);
      world.finishAction(event.entity, event.ticket);
    }
  }

  // The guard's output is a stick and a direction to face, like a player's.
  const { move, look, speed } = world.getInput(guard);
  guardPose.position.x += move.x * speed * dt;
  guardPose.position.z += move.z * speed * dt;
  if (look.x !== 0 || look.z !== 0) guardPose.forward = look;
  world.setPose(guard, guardPose);

  thiefPose.position.z -= dt;
  if (world.exists(thief)) world.setPose(thief, thiefPose);
}

world.destroy();
pack.destroy();
