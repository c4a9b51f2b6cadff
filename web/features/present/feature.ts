// Presentation mode: the whole screen, with large type and thick lines.

import { html } from "lit";
import type { Feature } from "../../shell/feature.ts";
import { icon } from "../../widgets/icons.ts";
import styles from "./present.css";
import { text } from "./text.ts";

export const present: Feature = {
  styles: [styles],
  create(context) {
    const { element } = context.host;
    const { frame } = context;
    const isActive = () => frame.classList.contains("presenting");
    const set = (active: boolean) => {
      frame.classList.toggle("presenting", active);
      frame.removeAttribute("popover");
      context.update();
    };
    // As in a sandbox or on an iPhone. A popover is not held in by a host's transforms or clipping.
    const fillPage = () => {
      if (!isActive() || !frame.showPopover || !frame.isConnected) return;
      frame.popover = "manual";
      frame.showPopover();
    };
    const toggle = () => {
      set(!isActive());
      if (isActive()) (element.requestFullscreen?.() ?? Promise.reject()).catch(fillPage);
      else if (element.matches(":fullscreen")) document.exitFullscreen();
    };
    element.addEventListener("fullscreenchange", () => set(element.matches(":fullscreen")));
    return {
      panels: [{ name: "present", label: text.panel }],
      headerView: () =>
        context.access.has("present")
          ? html`<button class="tab" aria-label=${text.panel()} title=${text.panel()} aria-pressed=${isActive()} @click=${toggle}>
              ${icon("present")}<span>${text.panel()}</span>
            </button>`
          : undefined,
      takesKey({ key }) {
        const leaves = key === "Escape" && isActive() && !context.drawer;
        if (leaves) toggle();
        return leaves;
      },
    };
  },
};
