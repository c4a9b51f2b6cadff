// The panel of other scenes.

import { html } from "lit";
import type { Feature } from "../../shell/feature.ts";
import { icon } from "../../widgets/icons.ts";
import styles from "./gallery.css";
import { Gallery } from "./gallery.ts";
import { text } from "./text.ts";

export const gallery: Feature = {
  styles: [styles],
  create(context) {
    const gallery = new Gallery(context);
    return {
      panels: [
        {
          name: "scenes",
          label: text.panel,
          isUsual: ({ ownsPage }) => ownsPage,
          isForEmbeds: () => false,
          drawer: {
            icon: icon("scenes"),
            title: text.title,
            view: () => gallery.view(),
            leads: true,
            staysInView: true,
            fillsLab: true,
            isOfOneScene: true,
          },
        },
      ],
      afterDraw: () => gallery.draw(),
      attach: () => gallery.close(),
      drawerChanged: () => gallery.close(),
      brandView: () =>
        context.access.has("scenes")
          ? html`<span class="brand">${icon("logo")}<span>Springlab</span></span>`
          : undefined,
    };
  },
};
