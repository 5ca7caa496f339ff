import { WitsError, WitsResult, type WitsDiagnostic } from "./generated/api.js";
import type { Heap } from "./heap.js";
import type { Address } from "./layout.js";

/** A call that the library refused. */
export class WitsException extends Error {
  override name = "WitsException";

  /** `diagnostics` has the errors and warnings of data that did not cook. */
  constructor(readonly result: WitsResult, message: string, readonly diagnostics: WitsDiagnostic[] = []) {
    super(message);
  }
}

/** @internal */
export function exceptionAt(heap: Heap, error: Address): WitsException {
  const { result, message } = WitsError.read(heap, error);
  return new WitsException(result, message);
}

/** @internal For calls that leave no message of their own. */
export function check(heap: Heap, result: WitsResult): void {
  if (result !== WitsResult.Ok) throw new WitsException(result, heap.c.wits_result_text(result) ?? "");
}

/** @internal For calls that give an object, or NULL and an error. */
export function created(heap: Heap, create: (error: Address) => Address): Address {
  return heap.scope(() => {
    const error = heap.temporary(WitsError.size);
    const made = create(error);
    if (made === 0) throw exceptionAt(heap, error);
    return made;
  });
}
