// The words for the places that C has marked in a picture.

import type { Label } from "../engine/page-graphics.ts";
import type { Playback } from "../page/playback.ts";
import { axisNames, subscript } from "../scene/trace.ts";
import { formatCount, formatFixed, formatNumber, typeset } from "../text/numbers.ts";
import { pictureText } from "./picture-text.ts";
import { text } from "./text.ts";

type Labelled = "mass" | "stiffness" | "damping" | "restLength";

const mostSharingASymbol = 3;

/** The control that sets this property of this node or spring, and of no more than so many. */
export function controlOf(
  { experiment }: Playback,
  property: Labelled,
  index: number,
  mostParts = 1,
) {
  const controls = [...experiment.built.controls.values()];
  return controls.find(
    ({ spec, indices }) =>
      spec.property === property && indices.length <= mostParts && indices.includes(index),
  )?.spec;
}

function symbolOf(playback: Playback, property: Labelled, index: number): string | undefined {
  const own = controlOf(playback, property, index);
  return (own ?? controlOf(playback, property, index, mostSharingASymbol))?.symbol;
}

/** All the numbers on one axis are written the same way, with or without an exponent. */
export function tickLabel({ kind, value }: Label, all: Label[]): string {
  const largest = Math.max(
    ...all.filter((other) => other.kind === kind).map((other) => Math.abs(other.value)),
  );
  const isExtreme = value !== 0 && (largest < 1e-3 || largest >= 1e6);
  if (!isExtreme) return typeset(formatCount(Number(value.toPrecision(12)) + 0, false));
  const [mantissa = 0, exponent] = value.toExponential(11).split("e").map(Number);
  return typeset(`${formatNumber(mantissa, 12)}e${exponent}`);
}

/** A rod or a rope is known by its length. */
function springSymbol(playback: Playback, spring: number): string | undefined {
  const { lab } = playback;
  const hasLength = lab.get("rigid", spring) || lab.get("slack", spring);
  const length = hasLength ? symbolOf(playback, "restLength", spring) : undefined;
  return length ?? symbolOf(playback, "stiffness", spring);
}

function angleLabel(label: Label, all: Label[]): string {
  const angles = all.filter(({ kind }) => kind === "angle");
  return pictureText.angle({
    symbol: `θ${angles.length > 1 ? subscript(angles.indexOf(label) + 1) : ""}`,
    degrees: typeset(formatFixed(Math.round((label.value * 180) / Math.PI) + 0, 0)),
  });
}

/** Whether its text is a symbol alone, to be set as mathematics. */
export function isSymbol({ kind }: Label): boolean {
  return !/tick|grid|natural-length|equilibrium|angle|displacement/.test(kind);
}

export function sceneLabel(playback: Playback, label: Label, all: Label[]): string | undefined {
  const { kind, value } = label;
  if (kind === "axis") return axisNames[value];
  if (kind === "gravity") return "g";
  if (kind === "area") return text.area({ percent: formatFixed(100 * value, 1) });
  if (kind === "grid") return text.grid({ length: tickLabel(label, all) });
  if (kind === "spring") return springSymbol(playback, value);
  if (kind === "damper") return symbolOf(playback, "damping", value);
  if (kind === "natural-length") return pictureText.naturalLength();
  if (kind === "equilibrium") return pictureText.equilibrium();
  if (kind === "angle") return angleLabel(label, all);
  if (kind === "displacement") return pictureText.displacement({ length: tickLabel(label, all) });
  if (kind.endsWith("tick")) return `${tickLabel(label, all)} m`;
  const id = playback.experiment.built.nodes.ids[value];
  return symbolOf(playback, "mass", value) ?? (id && id.length <= 2 ? id : undefined);
}
