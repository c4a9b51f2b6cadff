import type { Lab } from "./lab.ts";

/** Whether faces collide, and some of them cross or touch now. */
export function isTangled(lab: Lab): boolean {
  return Boolean(lab.core.wasm._sl_is_tangled(lab.handle));
}
