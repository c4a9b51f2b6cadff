// Whether a lab's implicit solves have lately been stopping short of the answer.
import type { Lab } from "../engine/lab.ts";

/** A remark that came and went with each step could not be read. */
const heldSteps = 60;

const watched = new WeakMap<Lab, { count: number; time: number }>();

/** To be asked on every frame. */
export function isUnconverged(lab: Lab): boolean {
  const [count, now] = [lab.unconverged, lab.time()];
  const seen = watched.get(lab) ?? { count: 0, time: Number.NaN };
  let time = count > seen.count ? now : seen.time;
  if (!lab.implicit || now < time || now > time + heldSteps * lab.get("timeStep"))
    time = Number.NaN;
  watched.set(lab, { count, time });
  return !Number.isNaN(time);
}
