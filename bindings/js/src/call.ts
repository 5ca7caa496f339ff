import { check, WitsException } from "./errors.js";
import { WitsResult, WitsValue, type WitsEntity } from "./generated/api.js";
import type { Heap } from "./heap.js";
import type { Address } from "./layout.js";
import type { Pack } from "./pack.js";
import { liftValue, lowerValue, type Value } from "./values.js";

/** One agent during one callback. Using it afterwards throws. */
export class Call {
  readonly #heap: Heap;
  readonly #pack: Pack;
  #address: Address;
  #state?: DataView;

  private constructor(heap: Heap, pack: Pack, address: Address) {
    this.#heap = heap;
    this.#pack = pack;
    this.#address = address;
  }

  /** @internal */
  static lend<T>(heap: Heap, pack: Pack, address: Address, use: (call: Call) => T): T {
    const call = new Call(heap, pack, address);
    try {
      return use(call);
    } finally {
      if (call.#state) heap.bytes.set(new Uint8Array(call.#state.buffer), heap.c.wits_call_state(address, call.#state.byteLength));
      call.#address = 0;
    }
  }

  /** For the calls of `heap.c`. */
  get address(): Address {
    if (this.#address === 0) throw new WitsException(WitsResult.ErrorGone, "the callback that was given this call has returned");
    return this.#address;
  }

  get entity(): WitsEntity {
    return this.#heap.c.wits_call_entity(this.address);
  }

  /** The world's time in seconds. */
  get time(): number {
    return Number(this.#heap.c.wits_call_time(this.address)) / 1e6;
  }

  /** A stored fact, parameter or blackboard key of this agent. */
  get(name: string): Value {
    return this.#declared(name, this.#heap.c.wits_call_get(this.address, name));
  }

  argument(name: string): Value {
    return this.#declared(name, this.#heap.c.wits_call_argument(this.address, name));
  }

  /** The first bytes of the action's own `state`, which go back into the world when the callback returns. */
  state(size: number): DataView {
    const at = this.#heap.c.wits_call_state(this.address, size);
    if (at === 0) throw new WitsException(WitsResult.ErrorFull, `the action must declare 'state: ${size}'`);
    this.#state ??= new DataView(this.#heap.bytes.slice(at, at + size).buffer);
    if (this.#state.byteLength !== size) throw new RangeError("one callback must ask for one size of state");
    return this.#state;
  }

  /** Writes a blackboard key of this agent. */
  set(name: string, value: Value): void {
    check(this.#heap, this.#heap.c.wits_call_set(this.address, name, lowerValue(this.#heap, value)));
  }

  /** Holds a button until this action ends. */
  hold(button: string): void {
    check(this.#heap, this.#heap.c.wits_call_hold(this.address, button));
  }

  emit(event: string, value?: Value): void {
    const heap = this.#heap;
    check(heap, heap.scope(() => heap.c.wits_call_emit(this.address, event, value === undefined ? 0 : heap.put(WitsValue, lowerValue(heap, value)))));
  }

  /** A draw from [0, 1) that is the same in every run. */
  random(purpose = 0): number {
    return this.#heap.c.wits_call_random(this.address, purpose);
  }

  /** Says that the action needs no tick for so long. */
  rest(seconds: number): void {
    this.#heap.c.wits_call_rest(this.address, seconds);
  }

  #declared(name: string, raw: WitsValue): Value {
    const value = liftValue(this.#pack, raw);
    if (value === undefined) throw new WitsException(WitsResult.ErrorName, `the data declares no '${name}' here`);
    return value;
  }
}
