// The measured amplitude and phase of a driven scene, against frequency.
import { html, nothing } from "lit";
import type { Driver } from "../../api.js";
import { LabError, messageOf } from "../../engine/errors.ts";
import { runInSlices } from "../../measure/slices.ts";
import {
  highestPoint,
  type SweepPlan,
  type SweepPoint,
  sweep,
  sweepLength,
} from "../../measure/sweep.ts";
import type { Player } from "../../page/player.ts";
import { parseNumber } from "../../scene/numbers.ts";
import { Plot, type Range, rangeOf } from "../plot.ts";
import { type Instrument, menuView, quantityMenu, reading } from "./instrument.ts";
import type { Measure } from "./measure.ts";
import { dampingText } from "./mode-list.ts";

export class SweepChart implements Instrument {
  readonly #measure: Measure;
  readonly #plots = [new Plot(), new Plot()] as const;
  #source = "";
  #key: string | undefined;
  readonly #typed: (string | undefined)[] = [];
  #range: Range | undefined;
  #points: SweepPoint[] = [];
  /** The sweep before, which stays in the background to compare with. */
  #earlier: SweepPoint[] = [];
  #cancel: (() => void) | undefined;
  #problem = "";
  #outdated = false;

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  changed(): void {
    this.#outdated = this.#points.length > 0;
  }

  close(): void {
    this.#stop();
    for (const plot of this.#plots) plot.clear();
  }

  view(player: Player) {
    const { act } = this.#measure;
    const sources = this.#sources(player);
    if (sources.length === 0)
      return html`<p class="aside">This scene has no free node to drive.</p>`;
    const usual = this.#usualRange(player);
    const box = (label: string, end: 0 | 1) => html`
      <label class="field"><span>${label}</span>
        <input type="text" inputmode="decimal" .value=${this.#typed[end] ?? reading(usual[end], 2)} @input=${({ target }: Event) => (this.#typed[end] = (target as HTMLInputElement).value)}>
      </label>`;
    return html`
      <div class="fields">
        ${menuView(
          "Drive by",
          sources.map(({ key, label }) => [key, label]),
          this.#source,
          (key) => act(() => (this.#source = key)),
        )}
        ${quantityMenu("Watch", this.#positions(player), this.#watched(player), (key) => act(() => (this.#key = key)))}
      </div>
      <div class="fields">
        ${box("From", 0)}${box("to", 1)}<span class="unit">rad/s</span>
        <button class="solid" @click=${() => act(() => (this.#cancel ? this.#stop() : this.#start(player)))}>${this.#cancel ? "Cancel" : "Run the sweep"}</button>
        ${this.#cancel ? html`<progress aria-label="Progress" .value=${this.#points.length / sweepLength}></progress>` : nothing}
      </div>
      <p class="sweep-result" role="status">${this.#cancel ? nothing : this.#result(player)}</p>
      ${this.#plots.map((plot) => plot.box)}`;
  }

  draw(player: Player): void {
    const x = this.#range ?? this.#usualRange(player);
    const frequencies = (points: SweepPoint[]) =>
      points.map(({ angularFrequency }) => angularFrequency);
    const values = [
      ({ amplitude }: SweepPoint) => amplitude,
      ({ lag }: SweepPoint) => (180 * lag) / Math.PI,
    ];
    values.forEach((read, index) => {
      const [now, before] = [this.#points.map(read), this.#earlier.map(read)];
      this.#plots[index]?.show(
        {
          x: "ω (rad/s)",
          y: index === 0 ? "amplitude (m)" : "phase lag (°)",
          lines: [{ ink: "trace", dotted: true }],
          height: index === 0 ? 13 : 10.5,
        },
        {
          data: [frequencies(this.#points), now],
          x,
          y: index === 0 ? [0, rangeOf(now, before)[1]] : rangeOf(now, [0, 180]),
          paint: (pen) => pen.path(frequencies(this.#earlier), before, { ink: "wall" }),
        },
        this.#measure.look,
      );
    });
  }

  #result(player: Player) {
    if (this.#problem) return html`<span class="complaint">${this.#problem}</span>`;
    const found = this.#measure.modesOf(player);
    const lowest = found?.kinds.indexOf("swinging") ?? -1;
    const damping = found && lowest >= 0 ? dampingText(found.dampingRatios[lowest] ?? 0) : "";
    const top = highestPoint(this.#points);
    const peak = this.#points[top];
    const summary = !peak
      ? "A copy of the scene is driven at each frequency until its swing is steady."
      : top === 0 || top === this.#points.length - 1
        ? "There is no peak in this range."
        : html`Peak <b>${reading(peak.amplitude)} m</b> at <b>${reading(peak.angularFrequency)} rad/s</b>${this.#outdated ? ", before the last change" : ""}.`;
    const unsteady = this.#points.filter(({ steady }) => !steady).length;
    return html`${summary} ${damping && `The lowest mode has ${damping}.`}
      ${unsteady > 0 ? `${unsteady} of the points never became steady, so they are rough; add some damping.` : nothing}`;
  }

  #positions(player: Player) {
    return this.#measure
      .quantities(player)
      .filter(({ kind, index }) => kind === "position" && !player.lab.get("pinned", index));
  }

  #watched(player: Player) {
    const all = this.#positions(player);
    return all.find(({ key }) => key === this.#key) ?? all[0];
  }

  /** The scene's own drivers, and a test force on any node. */
  #sources(player: Player): { key: string; label: string; driver: number | Driver }[] {
    const { lab, outline } = player.experiment.setup;
    const own = (outline.drivers ?? []).map(({ id, kind }, index) => ({
      key: `driver ${index}`,
      label: id ?? `${kind} ${index + 1}`,
      driver: index,
    }));
    const tests = this.#positions(player).map(({ key, label, index = 0, axis }) => ({
      key,
      label: `1 N on ${label.replace(" position", "")}`,
      driver: {
        kind: "force" as const,
        node: index,
        amplitude: 1,
        angularFrequency: 1,
        direction: Array.from({ length: lab.dimensions }, (_, i) => Number(i === axis)),
      },
    }));
    return tests.length > 0 ? [...own, ...tests] : [];
  }

  #usualRange(player: Player): Range {
    const spec = [...player.experiment.setup.controls.values()].find(
      (control) => control.spec.property === "driverFrequency",
    )?.spec;
    if (spec?.min && spec.max) return [spec.min, spec.max];
    const found = this.#measure.modesOf(player);
    const swinging =
      found?.modes.frequencies.filter((_, mode) => found.kinds[mode] === "swinging").slice(0, 10) ??
      [];
    return [0.2 * (swinging[0] ?? 1), 1.5 * (swinging.at(-1) ?? 5)];
  }

  #plan(player: Player): SweepPlan {
    const usual = this.#usualRange(player);
    const [low = 0, high = 0] = usual.map((value, end) =>
      parseNumber(end ? "to" : "from", this.#typed[end] ?? reading(value, 2), "rad/s"),
    );
    if (!(low > 0 && high > low && high <= 1000 * low)) {
      throw new LabError(
        "invalid-value",
        "The range must rise from a positive frequency to at most 1000 times that.",
      );
    }
    const sources = this.#sources(player);
    const { driver = 0 } = sources.find(({ key }) => key === this.#source) ?? sources[0] ?? {};
    return { driver, channel: this.#watched(player) ?? { kind: "position" }, low, high };
  }

  #start(player: Player): void {
    const failed = (error: unknown) =>
      this.#measure.act(() => {
        this.#stop();
        this.#problem = messageOf(error);
      });
    try {
      const plan = this.#plan(player);
      this.#earlier = String(this.#range) === String([plan.low, plan.high]) ? this.#points : [];
      this.#points = [];
      this.#range = [plan.low, plan.high];
      this.#problem = "";
      this.#outdated = false;
      this.#cancel = runInSlices(
        sweep(player.experiment, plan, this.#points),
        (done) => this.#measure.act(() => done && this.#stop()),
        failed,
      );
    } catch (error) {
      failed(error);
    }
  }

  #stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
