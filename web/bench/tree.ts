// The tree of bench/tree.yaml in mistreevous, as a peer for bench/tree.c. Each line of input lists the agents with new
// facts. The answer is the checksum of one tick of all agents, and its seconds.
import { createInterface } from "node:readline";
import { BehaviourTree, State } from "mistreevous";

const ACTIONS = ["drink", "flee", "melee", "take_cover", "shoot", "reload", "advance", "investigate", "rest", "walk_round"];
const NONE = ACTIONS.length;
const [START, TICK, ABORT] = [0, 1, 2];

// Its selectors do not look again at higher branches, so a guard ends an action that is no longer the choice.
const act = (name: string): string => {
  const id = String(ACTIONS.indexOf(name));
  return `action [Act, ${id}] while(IsChosen, ${id})`;
};
const given = (condition: string, then: string): string => `sequence { condition [${condition}] ${then} }`;
const firstOf = (...branches: string[]): string => `selector { ${branches.join(" ")} }`;

const DEFINITION = `root { ${firstOf(
  given("IsHurt", firstOf(given("HasPotion", act("drink")), act("flee"))),
  given(
    "SeesEnemy",
    firstOf(
      given("IsClose", act("melee")),
      given("IsInRange", firstOf(given("IsExposed", act("take_cover")), given("HasAmmo", act("shoot")), act("reload"))),
      act("advance"),
    ),
  ),
  given("Heard", `condition [IsFit] ${act("investigate")}`),
  given("IsTired", act("rest")),
  act("walk_round"),
)} }`;

type Facts = [health: number, potions: number, ammo: number, distance: number, stamina: number, seen: number, covered: number, heard: number];

let checksum = 0;

function record(action: number, moment: number): void {
  checksum = (Math.imul(checksum, 33) + action * 4 + moment) >>> 0;
}

class Soldier {
  facts: Facts = [0, 0, 0, 0, 0, 0, 0, 0];
  action = NONE;
  ticksLeft = 0;

  IsHurt(): boolean { return this.facts[0] < 25; }
  IsFit(): boolean { return this.facts[0] > 40; }
  HasPotion(): boolean { return this.facts[1] > 0; }
  HasAmmo(): boolean { return this.facts[2] > 0; }
  IsClose(): boolean { return this.facts[3] < 2; }
  IsInRange(): boolean { return this.facts[3] < 20; }
  IsTired(): boolean { return this.facts[4] < 20; }
  SeesEnemy(): boolean { return this.facts[5] !== 0; }
  IsExposed(): boolean { return this.facts[6] === 0; }
  Heard(): boolean { return this.facts[7] !== 0; }

  IsChosen(action: number): boolean {
    if (this.IsHurt()) return action === (this.HasPotion() ? 0 : 1);
    if (!this.SeesEnemy()) return action === (this.Heard() && this.IsFit() ? 7 : this.IsTired() ? 8 : 9);
    return action === (this.IsClose() ? 2 : !this.IsInRange() ? 6 : this.IsExposed() ? 3 : this.HasAmmo() ? 4 : 5);
  }

  Act(action: number): State {
    if (action === this.action) {
      record(action, TICK);
      if (--this.ticksLeft > 0) return State.RUNNING;
      this.action = NONE;
      return State.SUCCEEDED;
    }
    if (this.action !== NONE) record(this.action, ABORT);
    record(action, START);
    this.action = action;
    this.ticksLeft = 10 + action * 3;
    return State.RUNNING;
  }
}

const soldiers: Soldier[] = [];
const trees: BehaviourTree[] = [];

createInterface({ input: process.stdin }).on("line", (line) => {
  for (const [agent, ...facts] of JSON.parse(line) as [number, ...Facts][]) {
    const soldier = (soldiers[agent] ??= new Soldier());
    trees[agent] ??= new BehaviourTree(DEFINITION, soldier as unknown as ConstructorParameters<typeof BehaviourTree>[1]);
    soldier.facts = facts;
  }
  const start = performance.now();
  for (const tree of trees)
    do tree.step();
    while (!tree.isRunning());
  console.log(checksum, (performance.now() - start) / 1000);
});
