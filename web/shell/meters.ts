// The readings that change on every frame: the clock, the energy bar and the strain legend.

import { html, nothing, render } from "lit";
import type { Playback } from "../page/playback.ts";
import { isUnconverged } from "../page/unconverged.ts";
import { formatClock, formatFixed, formatReading, typeset } from "../text/numbers.ts";
import { EnergyBar } from "./energy-bar.ts";
import { text } from "./text.ts";

function holder(className: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className });
}

export class Meters {
  readonly clock = holder("clock");
  readonly energy = new EnergyBar();
  readonly legend = holder("legend");
  readonly slope = holder("slope");

  show(playback: Playback, playing: boolean, showsSprings: boolean): void {
    const { lab, clock, speed, view } = playback;
    const timeStep = lab.get("timeStep");
    const slowed = playing && clock.keptUp < 0.9;
    render(
      html`<span><var>t</var> = ${formatClock(lab.time(), timeStep)} s</span>
        ${slowed ? html`<span class="slowed">${text.slowed({ speed: formatReading(speed * clock.keptUp, 1) })}</span>` : nothing}
        ${isUnconverged(lab) ? html`<span class="slowed unconverged" title=${text.unconvergedHelp()}>${text.unconverged()}</span>` : nothing}`,
      this.clock,
    );
    const broken = lab.brokenCount;
    const strain = formatReading(100 * view.strainRange, 2);
    render(
      html`${broken > 0 ? html`<b class="broken">${text.broken.pieces({ count: broken, springs: html`<span>${text.springs({ count: broken })}</span>` })}</b>` : nothing}${
        showsSprings && lab.springCount > 0
          ? html`<span>${text.squeezed({ percent: strain })}</span><i></i><span>${text.stretched({ percent: strain })}</span>`
          : nothing
      }`,
      this.legend,
    );
    const slope = this.slope.isConnected ? view.traceSlope(...playback.traceAxes) : Number.NaN;
    render(
      Number.isNaN(slope)
        ? nothing
        : text.slope.pieces({ slope: html`<b>${typeset(formatFixed(slope, 3))}</b>` }),
      this.slope,
    );
    this.energy.show(playback, playing);
  }
}
