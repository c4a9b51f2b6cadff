// The instruments, and the arrows and ruler over the scene.

import { html, nothing } from "lit";
import type { Playback } from "../../page/playback.ts";
import type { Feature } from "../../shell/feature.ts";
import { formatReading } from "../../text/numbers.ts";
import { icon } from "../../widgets/icons.ts";
import { plotStyles } from "../../widgets/plot.ts";
import { type InstrumentName, isInstrument } from "./instruments.ts";
import styles from "./measure.css";
import { Measure } from "./measure.ts";
import { nameText, text } from "./text.ts";

/** Larger scenes are not solved for their modes just to show their limit. */
const mostRowsForLimit = 300;

/** 2/ω for the fastest mode. Motion can stiffen a body, so a run may fail sooner. */
function stabilityView(measure: Measure, playback: Playback) {
  const { lab } = playback;
  if (lab.nodeCount * lab.dimensions > mostRowsForLimit) return undefined;
  const fastest = measure.modesOf(playback)?.modes.frequencies.at(-1) ?? 0;
  const limit = lab.substeps === 1 ? text.limit : text.limitPerSubstep;
  return html`<p class="limit">${fastest > 0 ? limit({ seconds: formatReading(2 / fastest, 4) }) : nothing}</p>`;
}

export const measure: Feature = {
  styles: [styles, plotStyles],
  create(context) {
    const measure = new Measure(context);
    const { choices } = measure;
    let lastDrawer: string | undefined;
    const show = (name: InstrumentName) => {
      measure.tab = name;
      if (context.access.has("measure")) context.showDrawer("measure");
    };
    // Maths is the other drawer that a scene can name as its instrument.
    const noteDrawer = () => {
      const { drawer } = context;
      const before = choices.instrument;
      if (drawer === "measure") choices.instrument = measure.tab;
      else if (drawer === "maths") choices.instrument = drawer;
      else if (!drawer && (lastDrawer === "measure" || lastDrawer === "maths"))
        choices.instrument = "none";
      lastDrawer = drawer;
      if (choices.instrument !== before) context.setupChanged();
    };
    return {
      panels: [
        {
          name: "measure",
          label: text.panel,
          isForEmbeds: () => isInstrument(choices.instrument),
          drawer: {
            icon: icon("measure"),
            view: () => measure.view(),
            // A lesson's instrument takes the place of a trace that it did not ask for.
            replacesTrace: ({ experiment }) => !experiment.built.outline.view?.trace?.nodes,
            isWide: true,
            staysInView: true,
            needsControls: true,
            isOfOneScene: true,
          },
        },
      ],
      attach(playback, sameScene) {
        measure.attach(playback?.lab, sameScene);
        if (playback && sameScene) choices.edited(playback.experiment.built.outline.view);
      },
      opened(playback, setup) {
        choices.open(playback.experiment.built.outline.view, setup);
        lastDrawer = context.drawer;
        if (isInstrument(choices.instrument)) show(choices.instrument);
      },
      settingsApplied(_, { instrument, measure: settings }) {
        if (settings) measure.choose(settings);
        if (isInstrument(instrument)) show(instrument);
        else if (instrument === "none" && context.drawer === "measure")
          context.showDrawer(undefined);
      },
      ownSetup: () => choices.chosen,
      changed: (playback) => measure.changed(playback),
      drawerChanged() {
        measure.close();
        noteDrawer();
      },
      instruments: () =>
        (context.playback ? measure.suitable(context.playback) : []).map((name) => ({
          name,
          label: nameText[name](),
          panel: "measure",
        })),
      diagrams: (playback) => measure.diagrams(playback),
      showInstrument: (name) => isInstrument(name) && show(name),
      beforeDraw: (playback) => measure.beforeDraw(playback),
      overlay: (playback, view) => measure.overlay(playback, view),
      afterDraw: (playback) => measure.draw(playback),
      showsArrows: (of) => measure[of],
      controlNoteView: (playback, { spec }) =>
        spec.property === "timeStep" ? stabilityView(measure, playback) : undefined,
    };
  },
};
