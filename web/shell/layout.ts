// The arrangement of one lab.

import { html, nothing } from "lit";
import type { Playback } from "../page/playback.ts";
import { titleOf } from "../page/title.ts";
import { phrase } from "../text/language.ts";
import { icon } from "../widgets/icons.ts";
import { controlView } from "./controls.ts";
import { drawerButton, drawerView, type OfferedDrawer, offeredDrawers } from "./drawers.ts";
import type { Context } from "./feature.ts";
import { keepKeysFromHost } from "./keyboard.ts";
import type { Meters } from "./meters.ts";
import { noticeView } from "./notice-view.ts";
import { isTall, showsStrain } from "./scene-traits.ts";
import { startToolsView } from "./start-tools.ts";
import { text } from "./text.ts";
import type { TopBar } from "./top-bar.ts";
import { traceCard } from "./trace-card.ts";
import { lonePlayButton, transportView } from "./transport.ts";

function viewTools(context: Context, playback: Playback) {
  const tools = [...context.ask("toolsView", playback), ...context.ask("zoomView", playback)];
  return tools.length > 0
    ? html`<div class="view-tools" role="group" aria-label=${text.view()}>${tools}</div>`
    : nothing;
}

/** In letters. A longer one scrolls. */
const longestWholeHint = 200;

function hintView({ access, editing }: Context, { experiment }: Playback) {
  const hint = (editing || access.has("hint")) && phrase(experiment.built.outline.view?.hint);
  const isLong = hint && hint.length > longestWholeHint;
  return hint
    ? html`<p class="hint ${isLong ? "long" : ""}">${icon("hint")}<span tabindex=${isLong || editing ? 0 : nothing}><b>${text.tryThis()}</b> ${hint}</span></p>`
    : nothing;
}

function stageHead(context: Context, playback: Playback, meters: Meters) {
  return html`
    ${context.ask("toolbarView", playback)}
    <div class="stage-head ${context.editing ? "editing" : ""}">
      ${context.ask("helpView", playback)[0] ?? hintView(context, playback)}
      ${context.ask("showsDrawing").includes(true) || !showsStrain(playback) ? nothing : meters.legend}
      ${playback.lab.dimensions < 3 ? viewTools(context, playback) : nothing}
    </div>`;
}

function stageCard(context: Context, playback: Playback, meters: Meters, notice: unknown) {
  const { outline, lab } = playback.experiment.built;
  const { box } = context.stage.scene;
  const [tool] = context.ask("toolInHand");
  const side = context.ask("stageView", playback);
  const handHelp = [text.keyHelp(), text.throwKeyHelp(), text.cameraKeyHelp()]
    .slice(0, lab.dimensions)
    .join(" · ");
  box.setAttribute("role", "application");
  box.setAttribute("aria-label", titleOf(playback));
  box.setAttribute("aria-describedby", "description key-help");
  return html`
    <div class="stage card ${tool ? "tooled" : ""}">
      ${stageHead(context, playback, meters)}
      <div class="stage-body ${context.notice?.isAboutPicture && !context.editing ? "notice-below" : ""}">
        <div class="stage-row">
          ${box}
          <p class="key-help" id="key-help">${tool?.keyHelp ?? handHelp}</p>
          ${side.length > 0 ? html`<div class="stage-side">${side}</div>` : nothing}
          ${lab.dimensions === 3 ? viewTools(context, playback) : nothing}
          ${context.access.has("playback") ? nothing : startToolsView(context, playback)}
        </div>
        ${notice}
      </div>
      ${context.playing || context.access.has("playback") ? nothing : lonePlayButton(context)}
      <p id="description" hidden>${phrase(outline.description) ?? text.plainDescription({ nodes: lab.nodeCount, springs: lab.springCount })}</p>
    </div>`;
}

function controlsCard(context: Context, playback: Playback, offered: OfferedDrawer[]) {
  const { inView } = context.access.split(playback);
  const more = offered.find(({ name }) => name === "more");
  if (inView.length === 0) return nothing;
  return html`
    <div class="controls card" role="group" aria-label=${text.controls()}>
      <div class="control-list">${inView.map((control) => controlView(context, playback, control, "main"))}</div>
      ${more ? drawerButton(context, more) : nothing}
    </div>`;
}

function labView(context: Context, playback: Playback, meters: Meters, topBar: TopBar) {
  const { access } = context;
  const { lab, trace } = playback.experiment.built;
  const offered = offeredDrawers(context, playback);
  const drawer = offered.find(({ name }) => name === context.drawer);
  const { inView } = access.split(playback);
  const aside =
    trace && access.has("trace") && !drawer?.replacesTrace?.(playback)
      ? traceCard(context, playback, trace, meters.slope)
      : undefined;
  const { shelf, stopwatch } = playback.experiment.built.outline.view ?? {};
  // A tall scene can spare the width, unless it has a column of its own beside it.
  const hasRoom = isTall(playback)
    ? !(drawer?.isWide && (shelf || stopwatch))
    : lab.dimensions > 1 && !drawer?.isWide;
  const side = context.ask("sideView", playback);
  const fitsBeside = hasRoom && inView.length > 0 && side.length === 0;
  const arrangement = aside ? "with-aside" : fitsBeside ? "controls-beside" : "stage-alone";
  // Just the lab and a panel, which a projector shows side by side.
  const isTwoUp = drawer && !drawer.fillsLab && side.length === 0;
  return html`
    ${topBar.view(playback, offered)}
    ${context.ask("bannerView")}
    <div class="body ${isTwoUp ? "two-up" : ""}">
      ${side}
      <div class="main">
        <div class="cards ${arrangement} dimensions-${lab.dimensions} ${isTall(playback) ? "tall" : ""}">
          ${stageCard(context, playback, meters, drawer?.fillsLab ? nothing : noticeView(context))}
          ${aside ?? nothing}
          <div class="deck">
            ${access.has("playback") ? transportView(context, playback, meters.clock) : nothing}
            ${access.shows("energy", playback) ? meters.energy.box : nothing}
          </div>
          ${controlsCard(context, playback, offered)}
        </div>
      </div>
      ${drawer ? drawerView(context, playback, drawer) : nothing}
    </div>`;
}

export function layout(context: Context, meters: Meters, topBar: TopBar, announcement: string) {
  const { playback } = context;
  const keyDown = (event: KeyboardEvent) => {
    keepKeysFromHost(event);
    if (context.ask("takesKey", event).includes(true)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.key === "Escape" && !event.isComposing && context.drawer) {
      event.stopPropagation();
      context.toggleDrawer(context.drawer);
    }
  };
  // A finger on something that takes no focus leaves the focus where it was.
  const press = ({ target }: Event) => (target as Element).closest(".menu") || topBar.closeMenu();
  return html`
    <div class="lab" @pointerdown=${{ handleEvent: press, capture: true }} @keydown=${keyDown} @keypress=${keepKeysFromHost}>
      ${playback ? labView(context, playback, meters, topBar) : html`<div class="empty">${noticeView(context)}</div>`}
      <p class="unseen" role="status">${announcement}</p>
      ${context.stage.palette.probes}
    </div>`;
}
