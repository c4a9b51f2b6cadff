// The panels that are one click away.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Playback } from "../page/playback.ts";
import { icon } from "../widgets/icons.ts";
import { controlView } from "./controls.ts";
import type { Context } from "./feature.ts";
import { noticeView } from "./notice-view.ts";
import type { Drawer } from "./panel.ts";
import { text } from "./text.ts";

export interface OfferedDrawer extends Drawer {
  name: string;
  title(): string;
}

function moreControls(context: Context, playback: Playback): OfferedDrawer[] {
  const { more } = context.access.split(playback);
  const view = () => more.map((control) => controlView(context, playback, control, "more"));
  const drawer = { name: "more", title: text.moreControls, icon: icon("more"), view };
  return more.length > 0 ? [{ ...drawer, hasNoButton: true }] : [];
}

/** In the order of their buttons. */
export function offeredDrawers(context: Context, playback: Playback): OfferedDrawer[] {
  const { access } = context;
  const suitable = access.suitable(playback);
  const all = access.known
    .filter((panel) => suitable.includes(panel) || panel.drawer?.isOfPage)
    .flatMap(({ name, label, drawer }) =>
      drawer && access.has(name) && (drawer.isAvailable?.(playback) ?? true)
        ? { name, title: label, ...drawer }
        : [],
    );
  return [
    ...all.filter(({ leads }) => leads),
    ...all.filter(({ leads }) => !leads),
    ...moreControls(context, playback),
  ];
}

export function drawerButton(context: Context, { name, title, icon }: OfferedDrawer) {
  return html`
    <button class="tab" data-drawer=${name} aria-label=${title()} title=${title()}
      aria-expanded=${context.drawer === name} @click=${() => context.toggleDrawer(name)}>
      ${icon}<span>${title()}</span>
    </button>`;
}

export function drawerView(context: Context, playback: Playback, drawer: OfferedDrawer) {
  const { name, title, needsControls, fillsLab } = drawer;
  // Keyed, so that it does not open as far down as the last one was scrolled.
  return keyed(
    name,
    html`
    <div class="drawer card ${name} ${needsControls ? "needs-controls" : ""} ${fillsLab ? "fills-lab" : ""}" id="drawer" role="group" aria-labelledby="drawer-title">
      <div class="drawer-head">
        <h2 id="drawer-title" tabindex="-1">${title()}</h2>
        <button class="dismiss" aria-label=${text.close({ panel: title() })} @click=${() => context.toggleDrawer(name)}>${icon("close")}</button>
      </div>
      ${fillsLab ? noticeView(context) : nothing}
      <div class="drawer-body" tabindex=${drawer.isText ? 0 : nothing}>${drawer.view(playback)}</div>
    </div>`,
  );
}
