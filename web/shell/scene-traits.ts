// What a layout must know of a scene's picture.

import type { Playback } from "../page/playback.ts";

const mostRods = 24;

/** Rods, strings and a building's columns are not coloured by it. */
export function showsStrain({ experiment, lab }: Playback): boolean {
  const { bodies, view } = experiment.built.outline;
  if (lab.dimensions === 1 && view?.layout === "storeys") return false;
  if (bodies?.length && bodies.every(({ shape }) => shape === "string")) return false;
  const springs = Array.from({ length: Math.min(lab.springCount, mostRods) }, (_, index) => index);
  return lab.springCount === 0 || !springs.every((spring) => lab.get("rigid", spring));
}

/** A 1D scene that needs height more than width. */
export function isTall({ view, experiment, lab }: Playback): boolean {
  return (
    view.isUpright || (lab.dimensions === 1 && experiment.built.outline.view?.layout === "storeys")
  );
}
