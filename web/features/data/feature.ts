// Measured data: a table laid over the model, fitted, or made to drive the scene.
import { html } from "lit";
import { isTableFile, looksLikeTable } from "../../data/files.ts";
import { dataOf } from "../../scene/data.ts";
import type { Feature } from "../../shell/feature.ts";
import { plotStyles } from "../../widgets/plot.ts";
import styles from "./data.css";
import { DataPanel } from "./panel.ts";
import { takePasted } from "./source-view.ts";
import { text } from "./text.ts";

const dataIcon = html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="M4 4v16h16M7 17L20 6M8.5 11.5h.3M12.5 16h.3M13.5 7.5h.3M18.5 11.5h.3" /></svg>`;

export const data: Feature = {
  styles: [styles, plotStyles],
  create(context) {
    const panel = new DataPanel(context);
    const { source } = panel;
    const isOffered = () => context.playback !== undefined && context.access.has("data");
    const open = () => context.drawer !== "data" && context.toggleDrawer("data");

    function paste(event: ClipboardEvent): void {
      const [target] = event.composedPath();
      const isInBox =
        target instanceof Element && target.matches("input, textarea, [contenteditable]");
      const content = event.clipboardData?.getData("text/plain") ?? "";
      if (
        event.defaultPrevented ||
        isInBox ||
        context.editing ||
        !isOffered() ||
        !looksLikeTable(content)
      )
        return;
      event.preventDefault();
      open();
      takePasted(source, content);
    }
    context.frame.addEventListener("paste", paste);

    return {
      panels: [
        {
          name: "data",
          label: text.panel,
          isForEmbeds: () => source.stored !== undefined,
          drawer: {
            icon: dataIcon,
            view: (playback) => panel.view(playback),
            // Until there is data, the way in is under Measure, and the header has no button for it.
            isAvailable: () =>
              source.stored !== undefined ||
              context.drawer === "data" ||
              !context.access.has("measure"),
            replacesTrace: () => true,
            isWide: true,
            needsControls: true,
            isOfOneScene: true,
          },
        },
      ],
      // With nothing in focus, a paste goes to the page.
      takePage: () => document.addEventListener("paste", paste),
      attach: (playback) => (playback ? panel.fitter.stop() : panel.clear()),
      opened({ experiment }, setup) {
        panel.clear();
        source.restore(dataOf(experiment.built.outline, setup), setup);
        if (source.stored && context.access.has("data")) context.showDrawer("data");
      },
      ownSetup: () => source.setup(context.playback?.experiment.built.outline.data),
      drawerChanged: () => panel.fitter.stop(),
      afterDraw: (playback) => context.drawer === "data" && panel.draw(playback),
      diagrams(playback) {
        const read = () => panel.diagram(playback) ?? { charts: [] };
        return source.stored && isOffered()
          ? [{ name: "data", label: text.panel(), isOpen: context.drawer === "data", read }]
          : [];
      },
      takesFiles(files) {
        const file = files.find(({ name }) => isTableFile(name));
        const hasScene = files.some(({ name }) => /\.(obj|json)$/i.test(name));
        if (!file || hasScene || !isOffered()) return false;
        open();
        source.takeFile(file);
        return true;
      },
      ownDataView: () =>
        isOffered()
          ? html`<button class="plain own-data" @click=${open}>${dataIcon}${text.invitation()}</button>`
          : undefined,
    };
  },
};
