// The notes panel: a scene's description and its equations.

import { html, nothing } from "lit";
import type { Playback } from "../../page/playback.ts";
import type { Feature } from "../../shell/feature.ts";
import { phrase } from "../../text/language.ts";
import equationStyles from "../../widgets/equation.css";
import { equationView } from "../../widgets/equation.ts";
import { icon } from "../../widgets/icons.ts";
import { markdownView } from "../../widgets/markdown.ts";
import { text } from "./text.ts";

function notesView({ experiment }: Playback) {
  const { description = "", view } = experiment.built.outline;
  return html`
    ${description ? markdownView(phrase(description)) : nothing}
    ${view?.equations?.length ? html`<h3>${text.equations()}</h3><div class="equations">${view.equations.map(phrase).map(equationView)}</div>` : nothing}`;
}

function hasNotes({ experiment }: Playback): boolean {
  const { description, view } = experiment.built.outline;
  return Boolean(description || view?.equations?.length);
}

const drawer = {
  icon: icon("notes"),
  view: notesView,
  isAvailable: hasNotes,
  isText: true,
  explains: true,
  staysInView: true,
};

export const notes: Feature = {
  styles: [equationStyles],
  create: (context) => ({
    panels: [{ name: "notes", label: text.panel, drawer }],
    paperView: (playback) =>
      context.drawer === "notes"
        ? html`<div class="paper-text">${notesView(playback)}</div>`
        : undefined,
  }),
};
