// The energy bar and its readings.

import { html, nothing, render } from "lit";
import type { Scene } from "../api.js";
import { EnergyGauge } from "../page/energy-gauge.ts";
import type { Playback } from "../page/playback.ts";
import { formatFixed, formatList, formatReading, typeset } from "../text/numbers.ts";
import { energyText, text } from "./text.ts";

/** An error above this part of the energy is pointed out. */
const notableError = 0.01;
/** An error that has shrunk again is shown for this many frames, so that it does not flicker. */
const errorLingers = 300;
/** For a part that is far larger than its changes. */
const mostDigits = 5;

/** With as many decimals as suit `scale`, so that the digits hold still and rounding reads as zero. */
function joules(value: number, scale: number, noise: number): string {
  if (!(scale > noise)) return "0 J";
  const size = Math.max(scale, Math.abs(value) / 10 ** (mostDigits - 3));
  const decimals = 2 - Math.floor(Math.log10(size));
  const rounded =
    Math.abs(value) > noise ? Math.round(value * 10 ** decimals) / 10 ** decimals + 0 : 0;
  const number =
    decimals >= 0 && decimals <= 5
      ? formatFixed(rounded, decimals)
      : formatReading(rounded, mostDigits);
  return `${typeset(number)} J`;
}

/** In joules if there is nothing for it to be a part of. */
function errorText(error: number, part: number | undefined): string {
  if (part === undefined) return `${error < 0 ? "−" : "+"}${formatReading(Math.abs(error), 2)} J`;
  const percent = Math.abs(100 * part);
  if (percent < 0.01) return `< ${formatFixed(0.01, 2)}%`;
  if (part >= 9) return `×${formatReading(1 + part, 2)}`;
  return `${part < 0 ? "−" : "+"}${percent < 10 ? formatFixed(percent, 2) : formatReading(percent, 3)}%`;
}

/** Whatever does the work that is booked to drivers. */
function moversIn({ drivers, grips, obstacles }: Scene): string {
  const plates = obstacles?.filter((obstacle) => "press" in obstacle);
  const lists = { drivers, grips, plates };
  const names = Object.keys(lists) as (keyof typeof lists)[];
  return formatList(names.flatMap((name) => (lists[name]?.length ? energyText[name]() : [])));
}

export class EnergyBar {
  readonly box = Object.assign(document.createElement("div"), { className: "energy card" });
  /** The method is on screen to be changed, so its error is of interest however small. */
  showsMethod = false;
  readonly #gauge = new EnergyGauge();
  /** The rows that have had something to say in this run. They stay, or they would flicker. */
  readonly #used = new Set<string>();
  #errorFramesLeft = 0;

  constructor() {
    this.box.setAttribute("role", "group");
  }

  rewind(): void {
    this.#gauge.rewind();
    this.#used.clear();
    this.#errorFramesLeft = 0;
  }

  show(playback: Playback, playing: boolean): void {
    const { box } = this;
    if (!box.isConnected) return;
    if (box.ariaLabel !== text.energyPanel()) box.setAttribute("aria-label", text.energyPanel());
    render(this.#view(playback, playing), box);
  }

  #view({ lab, experiment }: Playback, playing: boolean) {
    const { energy, noise, scale, height, errorShare } = this.#gauge.read(lab, playing);
    const { dissipated, hand, wind, drivers, edits, error } = energy;
    const part = (key: "kinetic" | "elastic" | "gravitational" | "dissipated" | "fracture") => ({
      key,
      label: energyText[key](),
      value: energy[key],
      size: energy[key],
    });
    const parts = [
      part("kinetic"),
      part("elastic"),
      { ...part("gravitational"), size: height },
      {
        ...part("dissipated"),
        // Collisions take their share with no damper in sight.
        ...(experiment.built.outline.collisions && { label: energyText.heat() }),
        size: Math.max(dissipated, 0),
      },
      part("fracture"),
      {
        key: "air",
        label: wind > 0 ? energyText.fromAir() : energyText.toAir(),
        value: Math.abs(wind),
        size: Math.max(-wind, 0),
      },
    ];
    const movers = moversIn(experiment.built.outline);
    const rows = [
      ...parts,
      { key: "drivers", label: energyText.by({ movers }), value: movers ? drivers : 0 },
      { key: "edits", label: energyText.byEdits(), value: edits },
      { key: "hand", label: energyText.byHand(), value: hand },
    ];
    const amount = (value: number) => joules(value, scale, noise);
    const used = this.#used.add("kinetic");
    const nought = amount(0);
    for (const { key, value } of rows)
      if (!used.has(key) && value !== 0 && amount(value) !== nought) used.add(key);
    if (height > noise) used.add("gravitational");
    const isNotable = errorShare === undefined || Math.abs(errorShare) > notableError;
    this.#errorFramesLeft = isNotable ? errorLingers : this.#errorFramesLeft - 1;

    const held = parts.reduce((sum, { size }) => sum + size, 0);
    const whole = Math.max(held, held - error);
    const width = (size: number) =>
      `width: ${(size > noise ? (100 * size) / whole : 0).toFixed(2)}%`;
    const reading = (key: string, label: string, value: string) =>
      html`<li class=${key}>${label} <b>${value}</b></li>`;
    const showsError = this.#errorFramesLeft > 0 || this.showsMethod;
    const errorClass = isNotable ? "error notable" : "error";
    const isRemoved = lab.implicit && (errorShare === undefined ? error < 0 : errorShare < 1e-4);
    const errorRow = () =>
      isRemoved
        ? reading(
            errorClass,
            energyText.removed(),
            energyText.removedAmount({ amount: amount(-error) }),
          )
        : reading(errorClass, energyText.error(), errorText(error, errorShare));

    // The hand's row has its room kept, or it could move the picture in the middle of a drag.
    return html`
      <div class="bar" aria-hidden="true">
        ${parts.map(({ key, size }) => html`<i class=${key} .style=${width(size)}></i>`)}
        ${showsError ? html`<i class="error" .style=${width(Math.min(Math.abs(error), whole))}></i>` : nothing}
      </div>
      <ul>
        ${rows.map(({ key, label, value }) => (used.has(key) ? reading(key, label, amount(value)) : nothing))}
        ${showsError ? errorRow() : nothing}
        ${used.has("hand") ? nothing : reading("hand unused", energyText.byHand(), nought)}
      </ul>`;
  }
}
