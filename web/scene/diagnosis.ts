// Why a run blew up, and the settings under which it will not.
import type { ControlValue } from "../api.js";
import type { Lab } from "../engine/lab.ts";
import { rodText } from "../engine/text.ts";
import { inEnglish } from "../text/language.ts";
import { formatNumber } from "../text/numbers.ts";
import { blowUpText as text } from "./text.ts";

export interface Diagnosis {
  cause: string;
  /** The cause and the remedy, for a programmer. */
  advice: string;
  /** Solver controls to set, in this order. */
  remedy: [name: string, value: ControlValue][];
}

function findCause(lab: Lab, explicitEuler: boolean): string {
  if (lab.faultySpring !== undefined) return rodText.lostLength();
  const substep = lab.get("timeStep") / lab.substeps;
  // The safe step is a cautious one, and a little past it mirror walls are the likelier cause.
  const mirrored = lab.properties.wallRule.choices[lab.get("wallRule")] === "mirror";
  const step = formatNumber(substep, 3);
  if (mirrored && !explicitEuler && substep < 2 * lab.stableStep) return text.mirrorWalls({ step });
  if (!lab.implicit && substep > lab.stableStep) {
    const steps = { step, safe: formatNumber(lab.stableStep, 2) };
    return explicitEuler ? text.eulerOvershoot(steps) : text.overshoot(steps);
  }
  if (explicitEuler) return text.euler();
  return lab.implicit ? text.implicit() : text.violent();
}

function shorterStep(lab: Lab, timeStep: number): Diagnosis["remedy"] {
  const rounded = Math.max(Number(timeStep.toPrecision(2)), lab.properties.timeStep.min);
  return timeStep < lab.get("timeStep") ? [["timeStep", rounded]] : [];
}

function findRemedy(lab: Lab, explicitEuler: boolean): Diagnosis["remedy"] {
  if (lab.implicit) {
    const iterations = Math.min(4 * lab.get("iterations"), lab.properties.iterations.max);
    const remedy = shorterStep(lab, lab.get("timeStep") / 2);
    // The midpoint rule can blow up however well it is solved.
    if (lab.properties.scheme.choices[lab.get("scheme")] === "midpoint")
      remedy.unshift(["scheme", "tr-bdf2"]);
    return [...remedy, ["iterations", iterations]];
  }
  const [timeStep, mostSubsteps] = [lab.get("timeStep"), lab.properties.substeps.max];
  // At its most careful `auto` takes a thirtieth of the stable step.
  const careful = lab.stableStep / 30;
  const substep = timeStep / lab.substeps;
  if (explicitEuler || (lab.get("substeps") !== 0 && substep > careful)) {
    const remedy = shorterStep(lab, 0.75 * careful * mostSubsteps);
    if (explicitEuler) remedy.unshift(["method", "leapfrog"]);
    return [...remedy, ["substeps", "auto"]];
  }
  // `auto` has failed, or would. Under a shorter time step it takes fewer substeps of the same
  // length, so the cure must name their number.
  const wanted = Math.ceil(timeStep / Math.min(substep / 4, careful));
  return [
    ...shorterStep(lab, (timeStep * mostSubsteps) / wanted),
    ["substeps", Math.min(wanted, mostSubsteps)],
  ];
}

export function diagnose(lab: Lab): Diagnosis {
  const explicitEuler = lab.properties.method.choices[lab.get("method")] === "euler";
  const cause = () => findCause(lab, explicitEuler);
  const remedy = findRemedy(lab, explicitEuler);
  const settings = remedy
    .map(([name, value]) => `${name} to ${JSON.stringify(value)}`)
    .join(" and ");
  return { cause: cause(), advice: `${inEnglish(cause)} Set ${settings}, then reset.`, remedy };
}
