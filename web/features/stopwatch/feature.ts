// A stopwatch beside the scene. A scene may open with it, and a button calls it up in any other.

import { html, nothing, render } from "lit";
import type { Playback } from "../../page/playback.ts";
import type { Context, Extension, Feature } from "../../shell/feature.ts";
import { formatClock, formatCount } from "../../text/numbers.ts";
import { icon } from "../../widgets/icons.ts";
import styles from "./stopwatch.css";
import { Stopwatch } from "./stopwatch.ts";
import { text } from "./text.ts";

const keys = { startOrStop: "T", lapOrClear: "L" };

const isInScene = ({ experiment }: Playback) => experiment.built.outline.view?.stopwatch === true;

const written = ({ lab }: Playback, seconds: number) => formatClock(seconds, lab.get("timeStep"));

function create(context: Context): Extension {
  const watch = new Stopwatch();
  const face = Object.assign(document.createElement("p"), { className: "face", role: "timer" });
  /** Whether the user has called it up or put it away. */
  let wanted: boolean | undefined;

  const isOffered = () => context.access.has("stopwatch") && !context.editing;
  const isShown = (playback: Playback) => isOffered() && (wanted ?? isInScene(playback));

  function showTime(playback: Playback): void {
    watch.follow(playback.lab.time());
    if (isShown(playback)) render(html`<b>${written(playback, watch.seconds)}</b> s`, face);
  }

  function startOrStop(playback: Playback): void {
    watch.follow(playback.lab.time());
    watch.running = !watch.running;
    const seconds = written(playback, watch.seconds);
    context.announce(watch.running ? text.started() : text.stopped({ seconds }));
  }

  function lapOrClear(playback: Playback): void {
    watch.follow(playback.lab.time());
    if (watch.running) {
      const { number, seconds, total } = watch.lap();
      const times = { lap: written(playback, seconds), total: written(playback, total) };
      context.announce(text.lapTime({ number, ...times }));
    } else {
      watch.clear();
      context.announce(text.cleared());
    }
  }

  function view(playback: Playback) {
    showTime(playback);
    const button = (style: string, action: string, key: string, act: typeof startOrStop) =>
      html`<button class=${style} title=${text.withKey({ action, key })} aria-keyshortcuts=${key} @click=${() => act(playback)}>${action}</button>`;
    const laps = watch.laps.map(
      ({ number, seconds, total }) =>
        html`<li><span>${formatCount(number)}</span><b>${written(playback, seconds)}</b><span>${written(playback, total)}</span></li>`,
    );
    return html`
      <div class="stopwatch" role="group" aria-label=${text.title()}>
        ${face}
        ${button("solid", watch.running ? text.stop() : text.start(), keys.startOrStop, startOrStop)}
        ${button("plain", watch.running ? text.lap() : text.clear(), keys.lapOrClear, lapOrClear)}
        ${laps.length > 0 ? html`<ul class="laps" tabindex="0" aria-label=${text.laps()}>${laps}</ul>` : nothing}
      </div>`;
  }

  function toggleView(playback: Playback) {
    const toggle = () => {
      wanted = !isShown(playback);
      context.update();
    };
    return html`<button aria-label=${text.title()} title=${text.title()} aria-pressed=${isShown(playback)} @click=${toggle}>${icon("stopwatch")}</button>`;
  }

  return {
    panels: [{ name: "stopwatch", label: text.title, isForEmbeds: isInScene }],
    attach(playback, sameScene) {
      watch.jumpTo(playback?.lab.time() ?? 0);
      if (sameScene) return;
      watch.clear();
      wanted = undefined;
    },
    changed({ lab }, { type }) {
      if (type === "reset") watch.jumpTo(lab.time());
    },
    afterDraw: showTime,
    takesKey({ key, ctrlKey, metaKey, altKey, repeat, target }) {
      const { playback } = context;
      const isTyping = (target as Element).matches("select, textarea, input:not([type=range])");
      if (!playback || !isShown(playback) || isTyping || ctrlKey || metaKey || altKey) return false;
      const act = { [keys.startOrStop]: startOrStop, [keys.lapOrClear]: lapOrClear }[
        key.toUpperCase()
      ];
      if (!repeat) act?.(playback);
      return act !== undefined;
    },
    toolsView: (playback) => (isOffered() ? toggleView(playback) : undefined),
    stageView: (playback) => (isShown(playback) ? view(playback) : undefined),
  };
}

export const stopwatch: Feature = { styles: [styles], create };
