// The solver panel: the method and its time step, with a word on each.

import { html, nothing } from "lit";
import type { Scheme } from "../../api.js";
import { mayShow } from "../../page/hidden-values.ts";
import type { Playback } from "../../page/playback.ts";
import { controlView } from "../../shell/controls.ts";
import type { Context, Feature } from "../../shell/feature.ts";
import { formatReading } from "../../text/numbers.ts";
import { icon } from "../../widgets/icons.ts";
import { methodText, schemeText, text } from "./text.ts";

function solverView(context: Context, playback: Playback) {
  const { lab, experiment } = playback;
  const control = (name: string) =>
    controlView(context, playback, experiment.control(name), "solver");
  const method = String(experiment.control("method").read());
  const { substeps, stableStep } = lab;
  const note = html`${control("method")}<p class="aside">${methodText[method as keyof typeof methodText]()}</p>`;
  if (lab.implicit) {
    const scheme = experiment.control("scheme").read() as Scheme;
    return html`
      ${note}
      ${control("scheme")}<p class="aside">${schemeText[scheme]()}</p>
      ${control("timeStep")} ${control("substeps")} ${control("iterations")} ${control("tolerance")}
      <p class="aside">${text.stopping()}</p>
      ${control("precision")}`;
  }
  return html`
    ${note}
    ${control("timeStep")} ${control("substeps")}
    <p class="aside">
      ${text.substeps({ count: substeps, seconds: formatReading(lab.get("timeStep") / substeps, 3) })}
      ${method !== "euler" && Number.isFinite(stableStep) && mayShow(experiment.built, "modes") ? text.stable({ seconds: formatReading(stableStep, 2) }) : nothing}
      ${lab.get("substeps") === 0 ? text.tryOne() : text.tryAuto()}
    </p>
    ${control("precision")}`;
}

export const solver: Feature = {
  create: (context) => ({
    panels: [
      {
        name: "solver",
        label: text.panel,
        isForEmbeds: () => false,
        drawer: { icon: icon("solver"), view: (playback) => solverView(context, playback) },
      },
    ],
  }),
};
