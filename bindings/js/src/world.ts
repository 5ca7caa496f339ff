import { Call } from "./call.js";
import { check, created, exceptionAt, WitsException } from "./errors.js";
import * as api from "./generated/api.js";
import { WitsResult, WitsStatus, type WitsEntity, type WitsHandle, type WitsVec3 } from "./generated/api.js";
import type { Heap } from "./heap.js";
import { array, u32, u64, type Address, type Layout, type Loose, type Signature } from "./layout.js";
import type { Pack } from "./pack.js";
import { liftValue, lowerValue, type Value } from "./values.js";

export interface WorldOptions extends Partial<Pick<api.WitsWorldDef, "seed" | "maxEntities" | "pathBudget" | "rayBudget" | "queryBudget">> {
  /** Receives warnings. */
  log?: (message: string) => void;
  /** The game's physics, in place of the pack's level: the share of the way to the first hit, or 1 for none. */
  castRay?: (ray: api.WitsRay) => number;
}

/** An action that starts ends exactly once: `start` or `tick` returns a result, or `abort` is called. */
export interface Action {
  start: (call: Call) => WitsStatus;
  tick?: (call: Call) => WitsStatus;
  abort?: (call: Call) => void;
}

export interface WorldEvent extends Omit<api.WitsEvent, "name" | "value"> {
  name: string;
  value: Value | undefined;
  /** It in words, without the agent's own name. */
  describe(): string;
}

export type Pose = Loose<api.WitsPose>;

const TEXT_CAPACITY = 500;

/** Holds agents and steps them. Nothing collects it, so call `destroy`. */
export class World {
  readonly #heap: Heap;
  readonly #c: api.Functions;
  readonly #callbacks: Address[] = [];
  #pack: Pack;
  #address: Address = 0;
  #busy = false;

  /** @internal */
  constructor(heap: Heap, pack: Pack, { log, castRay, seed, maxEntities, pathBudget, rayBudget, queryBudget }: WorldOptions) {
    [this.#heap, this.#c, this.#pack] = [heap, heap.c, pack];
    const def: Loose<api.WitsWorldDef> = { pack: pack.retain(heap), seed, maxEntities, pathBudget, rayBudget, queryBudget };
    def.log = log && this.#callback(api.WitsLogFn, (_, message) => {
      log(message ?? "");
    });
    def.castRays = castRay && this.#callback(api.WitsRaysFn, (_, rays, count) => {
      for (let at = rays; at < rays + count * api.WitsRay.size; at += api.WitsRay.size) api.WitsRay.write(heap, at, { fraction: castRay(api.WitsRay.read(heap, at)) });
    });
    try {
      this.#address = created(heap, (error) => heap.c.wits_world_create(heap.put(api.WitsWorldDef, def, heap.c.wits_world_defaults), error));
    } catch (thrown) {
      this.#release();
      throw thrown;
    }
  }

  /** For the calls of `heap.c`. */
  get address(): Address {
    if (this.#busy) throw new WitsException(WitsResult.ErrorBusy, "the world is in another call; a callback may use only its Call");
    if (this.#address === 0) throw new WitsException(WitsResult.ErrorGone, "the world has been destroyed");
    return this.#address;
  }

  destroy(): void {
    if (this.#address === 0) return;
    this.#c.wits_world_destroy(this.address);
    this.#address = 0;
    this.#release();
  }

  spawn(archetype: string, pose: Pose = {}): WitsEntity {
    return this.#make((world) => this.#c.wits_spawn(world, archetype, this.#heap.put(api.WitsPose, pose)));
  }

  /** Spawns a member of an entry of the data's `cast`. */
  spawnCast(name: string, member = 0): WitsEntity {
    return this.#make((world) => this.#c.wits_spawn_cast(world, name, member));
  }

  despawn(entity: WitsEntity): void {
    this.#change((world) => this.#c.wits_despawn(world, entity));
  }

  exists(entity: WitsEntity): boolean {
    return this.#c.wits_exists(this.address, entity);
  }

  getInfo(entity: WitsEntity): api.WitsEntityInfo {
    return this.#read(api.WitsEntityInfo, this.#c.wits_get_info, entity);
  }

  setAsleep(entity: WitsEntity, asleep: boolean): void {
    this.#change((world) => this.#c.wits_set_asleep(world, entity, asleep));
  }

  setRank(entity: WitsEntity, rank: string): void {
    this.#change((world) => this.#c.wits_set_rank(world, entity, rank));
  }

  getPose(entity: WitsEntity): api.WitsPose {
    return this.#read(api.WitsPose, this.#c.wits_get_pose, entity);
  }

  setPose(entity: WitsEntity, pose: Pose): void {
    this.#change((world) => this.#c.wits_set_pose(world, entity, this.#heap.put(api.WitsPose, pose)));
  }

  /** Sets every pose that it can, and then throws if any failed. */
  setPoses(entities: WitsEntity[], poses: Pose[]): void {
    const count = entities.length;
    if (poses.length !== count) throw new RangeError(`there are ${count} entities, but ${poses.length} poses`);
    this.#change((world) => this.#c.wits_set_poses(world, this.#heap.put(array(u64, count), entities), this.#heap.put(array(api.WitsPose, count), poses), count));
  }

  /** Writes a fact, a parameter or a blackboard key. */
  setValue(entity: WitsEntity, name: string, value: Value): void {
    this.#change((world) => this.#c.wits_set_value(world, entity, name, lowerValue(this.#heap, value)));
  }

  /** Reads one of those, or a built-in fact such as "target". */
  getValue(entity: WitsEntity, name: string): Value | undefined {
    return liftValue(this.#pack, this.#read(api.WitsValue, (world, id, at) => this.#c.wits_get_value(world, id, name, at), entity));
  }

  /** Delivers a declared event to an agent's next decision. */
  sendEvent(entity: WitsEntity, event: string, value?: Value): void {
    this.#change((world) => this.#c.wits_send_event(world, entity, event, value === undefined ? 0 : this.#heap.put(api.WitsValue, lowerValue(this.#heap, value))));
  }

  /** Answers an ActionStarted event. False if the action was aborted first. */
  finishAction(entity: WitsEntity, ticket: number, succeeded = true): boolean {
    const result = this.#use((world) => this.#c.wits_finish_action(world, entity, ticket, succeeded));
    if (result === WitsResult.ErrorGone && this.exists(entity)) return false;
    this.#change(() => result);
    return true;
  }

  /** Senses, decides and steers. If a callback throws, the step is finished first. */
  step(seconds: number): void {
    this.#change((world) => this.#c.wits_step(world, seconds));
  }

  /** The events of the last step. */
  events(): WorldEvent[] {
    const heap = this.#heap;
    return heap.list(api.WitsEvent, (index, at) => this.#c.wits_get_event(this.address, index, at)).map((raw) => ({
      ...raw,
      name: this.#pack.textForWorld(raw.name),
      value: liftValue(this.#pack, raw.value),
      describe: () => this.#use((world) => {
        // Reading a union gives every member, and only the place and the entity carry all of its bits.
        const event = heap.put(api.WitsEvent, { ...raw, value: { type: raw.value.type, as: { place: raw.value.as.place, entity: raw.value.as.entity } } });
        return this.#c.wits_describe_event(world, event, heap.temporary(TEXT_CAPACITY), TEXT_CAPACITY) ?? "";
      }),
    }));
  }

  getInput(entity: WitsEntity): api.WitsInput {
    return this.#read(api.WitsInput, this.#c.wits_get_input, entity);
  }

  getInputs(entities: WitsEntity[]): api.WitsInput[] {
    const count = entities.length;
    return this.#read(array(api.WitsInput, count), (world, _, at) => this.#c.wits_get_inputs(world, this.#heap.put(array(u64, count), entities), at, count), 0n);
  }

  /** Moves each by its own input with the library's motor, and gives the new poses. */
  moveBodies(entities: WitsEntity[], seconds: number): api.WitsPose[] {
    const count = entities.length;
    return this.#heap.take(array(api.WitsPose, count), (at) => {
      this.#change((world) => this.#c.wits_move_bodies(world, this.#heap.put(array(u64, count), entities), at, count, seconds));
    });
  }

  /** Moves one body by the game's own input, such as a player's, with that motor. */
  drive(entity: WitsEntity, input: Loose<api.WitsInput>, seconds: number): api.WitsPose {
    const pose = this.#read(api.WitsPose, (world, id, at) => {
      check(this.#heap, this.#c.wits_get_pose(world, id, at));
      return this.#c.wits_motor_move(world, id, this.#heap.put(api.WitsInput, input), seconds, at);
    }, entity);
    this.setPose(entity, pose);
    return pose;
  }

  /** Makes a stimulus, by default where its source is. */
  emitStimulus(kind: string, { source, target, scale, position }: { source?: WitsEntity; target?: WitsEntity; scale?: number; position?: WitsVec3 }): WitsHandle {
    const stimulus = { kind, source, target, scale, place: position && { point: position, frame: 0 } };
    return this.#make((world) => this.#c.wits_emit_stimulus(world, this.#heap.put(api.WitsStimulus, stimulus, this.#c.wits_stimulus_defaults)));
  }

  addFixture(fixture: Omit<Loose<api.WitsFixture>, "size">): WitsHandle {
    return this.#make((world) => this.#c.wits_add_fixture(world, this.#heap.put(api.WitsFixture, { ...fixture, size: undefined }, this.#c.wits_fixture_defaults)));
  }

  /** Turns a lamp on or off, or shuts or opens a door. Give its handle, or its name in the level. */
  switchFixture(fixture: WitsHandle | string, active: boolean): void {
    this.#change((world) => this.#c.wits_switch_fixture(world, typeof fixture === "string" ? this.#c.wits_find_fixture(world, fixture) : fixture, active));
  }

  remove(handle: WitsHandle): void {
    this.#change((world) => this.#c.wits_remove(world, handle));
  }

  getAlertness(entity: WitsEntity): api.WitsAlertness {
    return this.#read(api.WitsAlertness, this.#c.wits_get_alertness, entity);
  }

  getMemories(entity: WitsEntity): api.WitsMemory[] {
    this.getInfo(entity);
    return this.#heap.list(api.WitsMemory, (index, at) => this.#c.wits_get_memory(this.address, entity, index, at));
  }

  /** Lines and labels for a debug display, of one entity or of all. */
  draw(layers: number = api.WitsLayer.All, entity: WitsEntity = 0n): api.WitsStroke[] {
    const strokes: api.WitsStroke[] = [];
    const collect = this.#heap.callback(api.WitsDrawFn, (_, at) => strokes.push(api.WitsStroke.read(this.#heap, at)));
    try {
      check(this.#heap, this.#c.wits_draw(this.address, entity, layers, collect, 0));
    } finally {
      this.#heap.forget(collect);
    }
    return strokes;
  }

  /** Carries out a declared action inside the step. One that throws has failed. */
  bindAction(name: string, { start, tick, abort }: Action): void {
    const run = (act?: Action["start"]) => act && this.#callback(api.WitsActionFn, (_, call) => this.#lend(call, act), WitsStatus.Failure);
    this.#change((world) => {
      const stop = abort && this.#callback(api.WitsAbortFn, (_, call) => {
        this.#lend(call, abort);
      });
      return this.#c.wits_bind_action(world, this.#heap.put(api.WitsActionDef, { name, start: run(start), tick: run(tick), abort: stop }, this.#c.wits_action_defaults));
    });
  }

  /** Computes a fact that is declared `computed: true`. `compute` must give the declared type, and change nothing. */
  bindFact(name: string, compute: (call: Call) => Value): void {
    this.#change((world) => {
      const read = this.#callback(api.WitsFactFn, (_, call, value) => {
        api.WitsPayload.write(this.#heap, value, lowerValue(this.#heap, this.#lend(call, compute)).as ?? {});
      });
      return this.#c.wits_bind_fact(world, this.#heap.put(api.WitsFactDef, { name, read }, this.#c.wits_fact_defaults));
    });
  }

  hash(): bigint {
    return this.#c.wits_hash(this.address);
  }

  save(): Uint8Array {
    const heap = this.#heap;
    const size = heap.take(u32, (at) => this.#c.wits_save(this.address, 0, 0, at));
    return heap.scope(() => {
      const at = heap.temporary(size);
      this.#change((world) => this.#c.wits_save(world, at, size, heap.temporary(u32.size)));
      return heap.bytes.slice(at, at + size);
    });
  }

  /** Replaces the world's state. On failure the world is as it was. */
  load(save: Uint8Array): void {
    this.#change((world) => this.#c.wits_load(world, this.#heap.putBytes(save), save.length));
  }

  /** Moves the running world to newer data. */
  reload(pack: Pack): void {
    this.#change((world) => {
      const address = pack.retain(this.#heap);
      try {
        return this.#c.wits_reload(world, address);
      } finally {
        // An abort may have thrown, so only the world knows which pack it has now.
        const spare = this.#c.wits_world_get_info(world).pack === address ? this.#pack : pack;
        if (spare !== pack) this.#pack = pack;
        spare.release();
      }
    });
  }

  /** Has the world to itself for one call, in a scope for temporaries. */
  #use<T>(call: (world: Address) => T): T {
    const world = this.address;
    this.#busy = true;
    try {
      return this.#heap.scope(() => call(world));
    } finally {
      this.#busy = false;
    }
  }

  #failure(): WitsException {
    return exceptionAt(this.#heap, this.#c.wits_world_error(this.#address));
  }

  #change(call: (world: Address) => WitsResult): void {
    if (this.#use(call) !== WitsResult.Ok) throw this.#failure();
  }

  #make(call: (world: Address) => bigint): bigint {
    const made = this.#use(call);
    if (made === 0n) throw this.#failure();
    return made;
  }

  #read<T>(layout: Layout<T>, call: (world: Address, entity: WitsEntity, at: Address) => WitsResult, entity: WitsEntity): T {
    return this.#use((world) => this.#heap.take(layout, (at) => {
      check(this.#heap, call(world, entity, at));
    }));
  }

  #lend<T>(call: Address, use: (call: Call) => T): T {
    return Call.lend(this.#heap, this.#pack, call, use);
  }

  #callback<Fn extends (...values: never[]) => unknown>(signature: Signature<Fn>, call: NoInfer<Fn>, fallback?: number): Address {
    const address = this.#heap.callback(signature, call, fallback);
    this.#callbacks.push(address);
    return address;
  }

  #release(): void {
    for (const callback of this.#callbacks) this.#heap.forget(callback);
    this.#pack.release();
  }
}
