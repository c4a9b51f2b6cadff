// The maths panel.

import { html } from "lit";
import { mayShow } from "../../page/hidden-values.ts";
import type { Playback } from "../../page/playback.ts";
import type { Setup } from "../../scene/setup.ts";
import type { Feature } from "../../shell/feature.ts";
import equationStyles from "../../widgets/equation.css";
import { equationView } from "../../widgets/equation.ts";
import { icon } from "../../widgets/icons.ts";
import { plotStyles } from "../../widgets/plot.ts";
import formulas from "./formulas.json";
import styles from "./maths.css";
import { Maths } from "./maths.ts";
import { text } from "./text.ts";

const isAskedFor = ({ experiment }: Playback, setup: Partial<Setup> | undefined) =>
  (setup?.instrument ?? experiment.built.outline.view?.instrument) === "maths";

export const maths: Feature = {
  styles: [equationStyles, styles, plotStyles],
  create(context) {
    const maths = new Maths(context);
    const isOpen = () => context.drawer === "maths";
    return {
      panels: [
        {
          name: "maths",
          label: text.panel,
          suits: ({ experiment }) => mayShow(experiment.built, "energy"),
          isForEmbeds: (playback) => isAskedFor(playback, context.setup(false)),
          drawer: {
            icon: icon("maths"),
            view: (playback) => maths.view(playback),
            isWide: true,
            needsControls: true,
            isOfOneScene: true,
            isText: true,
          },
        },
      ],
      attach: (_, sameScene) => maths.attach(sameScene),
      opened: (playback, setup) =>
        isAskedFor(playback, setup) &&
        context.access.shows("maths", playback) &&
        context.showDrawer("maths"),
      settingsApplied(playback, { instrument }) {
        if (instrument === "maths" && context.access.shows("maths", playback))
          context.showDrawer("maths");
        else if (instrument === "none" && isOpen()) context.showDrawer(undefined);
      },
      designChanged: () => maths.modelChanged(),
      drawerChanged: () => maths.close(),
      afterDraw: (playback) => isOpen() && maths.draw(playback),
      diagrams(playback) {
        const read = () => maths.diagram(playback);
        return context.access.shows("maths", playback)
          ? [{ name: "maths", label: text.panel(), isOpen: isOpen(), read }]
          : [];
      },
      // A figure cannot set them.
      paperView: () =>
        isOpen()
          ? html`<div class="paper-text">${[formulas.energy, formulas.gradient, formulas.hessian].map(equationView)}</div>`
          : undefined,
      showsArrows: (of) => of === "forces" && isOpen(),
    };
  },
};
