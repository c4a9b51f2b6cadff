// What is said when a run stops by itself.

import type { ControlValue } from "../api.js";
import { LabError } from "../engine/errors.ts";
import { explain } from "../engine/explain.ts";
import { readRecording, recordedSpan, seek } from "../engine/recording.ts";
import { mayShow } from "../page/hidden-values.ts";
import type { Halt, Playback } from "../page/playback.ts";
import { diagnose } from "../scene/diagnosis.ts";
import { formatList, formatReading } from "../text/numbers.ts";
import { choiceLabel } from "./controls.ts";
import type { Context } from "./feature.ts";
import type { Notice } from "./notice.ts";
import { text } from "./text.ts";

function describeSetting([name, value]: [string, ControlValue]): string {
  const count = Number(value);
  if (name === "iterations") return text.iterations({ count });
  if (name === "timeStep") return text.timeStep({ seconds: formatReading(count, 6) });
  if (name !== "substeps") return choiceLabel(String(value));
  return value === "auto" ? text.automaticSubsteps() : text.substeps({ count });
}

/** By the recording if that reaches so far back, since its charts then stay. */
function returnToGoodStep(context: Context, { lab, view }: Playback): void {
  const { count } = recordedSpan(lab);
  const frame =
    count > 0 ? readRecording(lab, { kind: "time" }, 0, count).indexOf(lab.lastGoodTime) : -1;
  if (frame >= 0) seek(lab, frame);
  else lab.returnToGoodStep();
  view.rewind();
  view.follow();
  context.stage.putPinBack();
  context.designChanged();
}

/** Also takes the lab back from the wreck, as the notice says. */
function blowUpNotice(context: Context, playback: Playback): Notice {
  const { lab, experiment } = playback;
  const { cause, remedy } = diagnose(lab);
  const failedAt = formatReading(lab.time(), 3);
  returnToGoodStep(context, playback);
  experiment.start.noteFailure();
  const run = () => {
    try {
      for (const [name, value] of remedy) experiment.set(name, value);
      experiment.reset();
      context.host.setPlaying(true);
    } catch (error) {
      context.report(error);
    }
  };
  return {
    tone: "error",
    text: text.blewUp({ time: failedAt, cause, settings: formatList(remedy.map(describeSetting)) }),
    actions: [{ label: text.restart(), run }],
    isAboutPicture: true,
    endsOnPlay: true,
  };
}

function pauseTimeNotice(context: Context, { lab, experiment }: Playback): Notice {
  const steps = Math.round((lab.time() - lab.time("start")) / lab.get("timeStep"));
  const { total, error, fracture } = lab.energy();
  const ratio = total / (total - error);
  // A run that has come to rest has so little energy left that any error would dwarf it.
  const drifted = ratio > 0 && Math.min(Math.abs(ratio - 1), Math.abs(lab.errorRatio)) >= 0.01;
  const { access } = context;
  const notes = access.known.find(({ name, drawer }) => drawer?.explains && access.has(name))?.name;
  const readWhy = (name: string) => context.drawer !== name && context.toggleDrawer(name);
  const runAgain = () => {
    experiment.reset();
    context.host.setPlaying(true);
  };
  const showsEnergy = mayShow(experiment.built, "energy");
  const sentences = [
    text.pausedAt({ time: formatReading(lab.time(), 4), count: steps }),
    showsEnergy &&
      lab.brokenCount > 0 &&
      text.broke({ count: lab.brokenCount, energy: formatReading(fracture, 3) }),
    drifted ? text.drifted({ ratio: formatReading(ratio, 3) }) : text.whatNext(),
  ];
  return {
    tone: "info",
    text: sentences.filter(Boolean).join(" "),
    actions: [
      ...(drifted && notes ? [{ label: text.readWhy(), run: () => readWhy(notes) }] : []),
      { label: text.runAgain(), run: runAgain },
    ],
    isAboutPicture: true,
    endsOnPlay: true,
  };
}

/** Walls can hold a ruined run below the engine's own limit for ever, so the page stops sooner. */
const divergentError = 100;

export function checkDivergence({ lab }: Playback): Halt | undefined {
  if (!(lab.errorRatio > divergentError)) return undefined;
  return {
    reason: "failure",
    error: new LabError("diverged", text.swamped),
  };
}

export function isBlowUp(halt: Halt): boolean {
  return (
    halt.reason === "failure" && halt.error instanceof LabError && halt.error.code === "diverged"
  );
}

export function haltNotice(context: Context, playback: Playback, halt: Halt): Notice {
  if (halt.reason === "pause-time") return pauseTimeNotice(context, playback);
  return isBlowUp(halt)
    ? blowUpNotice(context, playback)
    : { tone: "error", text: explain(halt.error), endsOnPlay: true };
}
