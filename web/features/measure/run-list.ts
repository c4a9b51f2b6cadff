// The earlier runs on the time chart: their looks, and their list with what differed.

import { html, nothing } from "lit";
import { icon } from "../../widgets/icons.ts";
import type { Ink, Line } from "../../widgets/plot.ts";
import { badge } from "../../widgets/result.ts";
import { swatch } from "../../widgets/swatch.ts";
import { differenceText } from "./conditions.ts";
import type { MeasureContext } from "./instrument.ts";
import { distinctLines } from "./lines.ts";
import { mostHeld, type Run, type Runs } from "./model/runs.ts";
import { chartText } from "./text.ts";

export interface KeptRun {
  run: Run;
  line: Line;
  label: string;
}

/** The run before is grey, and held ones have inks that the current curves leave. */
export function keptRuns({ held, previous, current }: Runs, taken: Line[]): KeptRun[] {
  const inks: (Ink | undefined)[] = [...taken.map(({ ink }) => ink), ...held.map(() => undefined)];
  const lines = distinctLines(inks).slice(taken.length);
  return [...held, ...(previous ? [previous] : [])].map((run, i) => ({
    run,
    line: { ...(lines[i] ?? { ink: "spring" }), faint: true },
    label: differenceText(run.conditions, (current ?? run).conditions),
  }));
}

export function runName(runs: Runs, { run, label }: Omit<KeptRun, "line">): string {
  return (run === runs.previous ? chartText.before : chartText.held)({ label });
}

/** `isDrawn` is false for a run that has none of the charted quantities. */
export function runListView(
  { act }: MeasureContext,
  runs: Runs,
  kept: KeptRun[],
  isDrawn: (run: Run) => boolean,
) {
  const item = ({ run, line, label }: KeptRun) => html`
    <li>
      <span>${swatch(line)}${runName(runs, { run, label })}
        ${isDrawn(run) ? nothing : chartText.notCharted()} ${run.aliased.size > 0 ? badge("tooFast") : nothing}</span>
      ${run === runs.previous && runs.held.length < mostHeld ? html`<button class="plain" @click=${() => act(() => runs.hold(run))}>${chartText.hold()}</button>` : nothing}
      <button class="dismiss" aria-label=${chartText.removeRun({ label })} @click=${() => act(() => runs.remove(run))}>${icon("close")}</button>
    </li>`;
  return kept.length > 0 ? html`<ul class="runs">${kept.map(item)}</ul>` : nothing;
}
