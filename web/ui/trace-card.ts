// The Lissajous trace, with a menu as the name of each axis.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Player } from "../page/player.ts";
import type { Trace } from "../scene/trace.ts";
import type { Bench } from "./bench.ts";

export function traceCard(bench: Bench, player: Player, { quantities }: Trace) {
  const axisMenu = (axis: 0 | 1, label: string) => {
    const chosen = player.traceAxes[axis];
    const choose = ({ target }: Event) => {
      player.traceAxes[axis] = (target as HTMLSelectElement).selectedIndex;
      bench.setupChanged();
    };
    return html`
      <select class="axis" aria-label=${label} .style=${`--ink: var(--${player.view.inkOf(quantities[chosen]?.node ?? 0)})`} @change=${choose}>
        ${quantities.map(({ name, symbol, unit }, index) => html`<option value=${name} .selected=${live(index === chosen)}>${symbol} (${unit})</option>`)}
      </select>`;
  };
  const clear = () => {
    player.lab.clearTrace();
    bench.redraw();
  };
  const [x, y] = player.traceAxes.map((index) => quantities[index]?.symbol);
  return html`
    <div class="trace card" role="group" aria-label="Trace of ${y} against ${x}">
      <div class="trace-head">
        ${axisMenu(1, "Vertical axis")}
        <button class="quiet" @click=${clear}>Clear</button>
      </div>
      ${bench.stage.trace.box}
      ${bench.meters.slope}
      <div class="trace-foot">${axisMenu(0, "Horizontal axis")}</div>
    </div>`;
}
