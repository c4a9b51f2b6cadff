// What a sweep drives, what it watches and over which range: the choices, and their fields.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Driver } from "../../api.js";
import { LabError } from "../../engine/errors.ts";
import type { Playback } from "../../page/playback.ts";
import { parseNumber } from "../../scene/numbers.ts";
import { lookUpQuantity, partName, type Quantity } from "../../scene/quantities.ts";
import { axisNames } from "../../scene/trace.ts";
import { spokenName } from "../../text/language.ts";
import { formatNumber } from "../../text/numbers.ts";
import type { Range } from "../../widgets/plot.ts";
import { type MeasureContext, menuView, quantityMenu, reading } from "./instrument.ts";
import { oscillatingFrequencies } from "./model/mode-finder.ts";
import { guideOf, largestAxis } from "./model/quantities.ts";
import type { SweepPlan } from "./model/sweep.ts";
import { sweepText } from "./text.ts";

export interface Source {
  /** As the settings name it. */
  name: string | number;
  label: string;
  /** With its present amplitude. */
  driver: Driver;
  /** Of one of the scene's own. */
  index?: number;
}

/** These only ever grow, or stand still in a sweep. */
const neverSwings = /^(time|dissipated|fracture|hand|wind|drivers|edits|error|broken|travel)$/;
const ends = ["from", "to"] as const;

function parseEnd(typed: string, end: number): number {
  return parseNumber(end ? "high" : "low", typed, "rad/s");
}

function testForce({ experiment: { built } }: Playback, { name, index, axis }: Quantity): Source {
  const { dimensions } = built.lab;
  const words = { name: partName(built, "nodes", index), axis: axisNames[axis] ?? "" };
  const direction = Array.from({ length: dimensions }, (_, i) => Number(i === axis));
  return {
    name,
    label: dimensions > 1 ? sweepText.testForceAlong(words) : sweepText.testForce(words),
    driver: { kind: "force", node: index, amplitude: 1, angularFrequency: 1, direction },
  };
}

export class SweepControls {
  readonly #measure: MeasureContext;
  #typed: (string | undefined)[] = [];

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  get #settings() {
    return this.#measure.settings.sweep ?? {};
  }

  /** `runButton` goes at the end of the range's row. */
  view(playback: Playback, runButton: unknown) {
    const measure = this.#measure;
    const sources = this.#sources(playback);
    const texts = this.rangeTexts(playback);
    const box = (end: 0 | 1) => html`
      <label class="field"><span>${sweepText[ends[end]]()}</span>
        <input type="text" inputmode="decimal" .value=${live(texts[end] ?? "")} @input=${({ target }: Event) => this.#type(end, (target as HTMLInputElement).value)}>
      </label>`;
    const watchable = measure.quantities(playback).filter((each) => this.#canWatch(playback, each));
    return html`
      <div class="fields">
        ${menuView(
          sweepText.driveBy(),
          sources.map(({ name, label }) => [String(name), label]),
          String(this.source(playback)?.name),
          (key) =>
            measure.choose({
              sweep: { driver: sources.find(({ name }) => String(name) === key)?.name },
            }),
        )}
        ${quantityMenu(sweepText.watch(), watchable, this.watched(playback), (quantity) => measure.choose({ sweep: { quantity } }))}
      </div>
      <div class="fields">${box(0)}${box(1)}<span class="unit">${sweepText.unit()}</span>${runButton}</div>`;
  }

  source(playback: Playback): Source | undefined {
    const sources = this.#sources(playback);
    const { driver } = this.#settings;
    const index = playback.experiment.built.drivers.lookUp(driver);
    const test = typeof driver === "string" && lookUpQuantity(playback.experiment.built, driver);
    const chosen = sources.find((each) =>
      index === undefined ? test && each.name === test.name : each.index === index,
    );
    if (driver !== undefined && !chosen) this.#measure.noteMissing(String(driver));
    return chosen ?? sources[0];
  }

  /** At first it is along the driver's direction, and of the node that it pushes if that is listed. */
  watched(playback: Playback): Quantity | undefined {
    const chosen = this.#measure.quantity(playback, this.#settings.quantity);
    if (chosen && this.#canWatch(playback, chosen)) return chosen;
    const { driver } = this.source(playback) ?? {};
    const node = playback.experiment.built.nodes.lookUp(driver?.node);
    const guide = node === undefined ? [] : guideOf(playback.lab, node);
    const axis = largestAxis(driver?.direction ?? (guide.length > 0 ? guide : [1]));
    const all = this.#positions(playback);
    const along = all.filter((each) => each.axis === axis);
    return along.find(({ index }) => index === node) ?? along[0] ?? all[0];
  }

  usualRange(playback: Playback): Range {
    const spec = [...playback.experiment.built.controls.values()].find(
      (control) => control.spec.property === "driverFrequency",
    )?.spec;
    // Old modes will do while new ones are found, and keep the boxes still.
    const found = this.#measure.modesOf(playback) ?? this.#measure.finder.result?.value;
    const oscillating = oscillatingFrequencies(found).slice(0, 10);
    const [low, high] =
      spec?.min && spec.max
        ? [spec.min, spec.max]
        : [0.2 * (oscillating[0] ?? 1), 1.5 * (oscillating.at(-1) ?? 5)];
    const { from = low, to = high } = this.#settings;
    return [from, to];
  }

  /** A box that nobody has set follows the modes, or holds what `otherwise` has for it. */
  rangeTexts(playback: Playback, otherwise?: string[]): string[] {
    return this.usualRange(playback).map((value, end) => {
      const set = this.#settings[ends[end as 0 | 1]];
      const text =
        set === undefined ? (otherwise?.[end] ?? reading(value, 2)) : formatNumber(set, 10);
      return this.#typed[end] ?? text;
    });
  }

  /** Throws if it cannot be run. */
  plan(playback: Playback): SweepPlan {
    const found = this.#measure.modesOf(playback);
    // Or the modes, when they come, would change the range under the sweep.
    if (!found) this.#typed = this.rangeTexts(playback);
    const [low = 0, high = 0] = this.rangeTexts(playback).map(parseEnd);
    if (!(low > 0 && high > low && high <= 1000 * low))
      throw new LabError("invalid-value", sweepText.badRange);
    const { driver, index } = this.source(playback) as Source;
    if (driver.amplitude === 0) throw new LabError("invalid-value", sweepText.switchedOff);
    return {
      driver: index ?? driver,
      channel: this.watched(playback) ?? { kind: "position" },
      low,
      high,
      logarithmic: this.#settings.logarithmic,
      modes: found && oscillatingFrequencies(found),
    };
  }

  #type(end: 0 | 1, typed: string): void {
    this.#typed[end] = typed;
    try {
      const value = parseEnd(typed, end);
      if (value >= 1e-30 && value <= 1e30) this.#measure.choose({ sweep: { [ends[end]]: value } });
    } catch {
      // It may be half typed. Running the sweep says what is wrong with it.
    }
    this.#measure.context.redraw();
  }

  /** The other drivers are left out of a sweep. */
  #canWatch(playback: Playback, { kind, index }: Quantity): boolean {
    return kind === "drive" ? index === this.source(playback)?.index : !neverSwings.test(kind);
  }

  #positions(playback: Playback): Quantity[] {
    return this.#measure
      .quantities(playback)
      .filter(({ kind, index }) => kind === "position" && !playback.lab.get("pinned", index));
  }

  /** The scene's own drivers, and a test force on any node. */
  #sources(playback: Playback): Source[] {
    const { lab, outline } = playback.experiment.built;
    const own = (outline.drivers ?? []).map((driver, index) => ({
      name: driver.id ?? index,
      label: spokenName(driver.id) ?? sweepText[driver.kind]({ number: index + 1 }),
      driver: { ...driver, amplitude: lab.get("driverAmplitude", index) },
      index,
    }));
    const tests = this.#positions(playback).map((position) => testForce(playback, position));
    return tests.length > 0 ? [...own, ...tests] : [];
  }
}
