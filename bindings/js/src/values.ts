// The values that pass between a game and its agents, as plain JavaScript.
import { WitsType, type WitsEntity, type WitsPlace, type WitsValue, type WitsVec3 } from "./generated/api.js";
import type { Heap } from "./heap.js";
import type { Loose } from "./layout.js";
import type { Pack } from "./pack.js";

/** A name is its text. */
export type Value = boolean | number | string | WitsEntity | WitsVec3 | WitsPlace;

/** @internal */
export function lowerValue(heap: Heap, value: Value): Loose<WitsValue> {
  switch (typeof value) {
    case "boolean":
      return { type: WitsType.Bool, as: { number: Number(value) } };
    case "number":
      return { type: WitsType.Number, as: { number: value } };
    case "string":
      return { type: WitsType.Name, as: { name: heap.c.wits_name_of(value) } };
    case "bigint":
      return { type: WitsType.Entity, as: { entity: value } };
    default:
      return "point" in value ? { type: WitsType.Place, as: { place: value } } : { type: WitsType.Vector, as: { vector: value } };
  }
}

/** @internal */
export function liftValue(pack: Pack, { type, as }: WitsValue): Value | undefined {
  switch (type) {
    case WitsType.Bool:
      return as.number !== 0;
    case WitsType.Number:
      return as.number;
    case WitsType.Vector:
      return as.vector;
    case WitsType.Place:
      return as.place;
    case WitsType.Entity:
      return as.entity;
    case WitsType.Name:
      return pack.textForWorld(as.name);
    default:
      return undefined;
  }
}
