// The same scene under several methods at once, with their energies on one chart.
import { html } from "lit";
import { messageOf } from "../../engine/errors.ts";
import { type Channel, readRecording, recordedSpan } from "../../engine/recording.ts";
import { isLinear } from "../../engine/response.ts";
import type { View } from "../../engine/view.ts";
import {
  Comparison,
  type Contender,
  mostComparedNodes,
  type Runner,
} from "../../measure/comparison.ts";
import type { Player } from "../../page/player.ts";
import { choiceLabel } from "../controls.ts";
import { type Line, Plot, type Range, rangeOf } from "../plot.ts";
import { swatch } from "../swatch.ts";
import { tickView } from "../tick.ts";
import { type Instrument, reading, withUnit } from "./instrument.ts";
import type { Measure } from "./measure.ts";

const lines: Record<Contender, Line> = {
  euler: { ink: "tension" },
  "symplectic-euler": { ink: "mass-3" },
  leapfrog: { ink: "mass-2" },
  rk4: { ink: "trace" },
  newton: { ink: "compression" },
  "local-global": { ink: "mass-5", dashed: true },
  "l-bfgs": { ink: "mass-4", dashed: true },
  exact: { ink: "text", dashed: true },
};

const longestCurve = 1200;
const catchUpMilliseconds = 8;

export class CompareChart implements Instrument {
  readonly #measure: Measure;
  readonly #plots = [new Plot(), new Plot()] as const;
  readonly #chosen = new Set<Contender>(["euler", "leapfrog", "newton", "exact"]);
  #comparison: Comparison | undefined;
  /** The work that hand and edits had done when the copies were made. */
  #interference = 0;
  #problem = "";

  constructor(measure: Measure) {
    this.#measure = measure;
  }

  changed(): void {
    this.#comparison?.close();
    this.#comparison = undefined;
    this.#problem = "";
  }

  close(): void {
    this.changed();
    for (const plot of this.#plots) plot.clear();
  }

  /** Before the scene is drawn. The copies start again whenever the lab has left their path. */
  follow(player: Player): void {
    const { lab } = player;
    const { hand, edits } = lab.energy();
    const ahead = this.#comparison?.runners.some(
      ({ experiment }) => experiment.lab.time() > lab.time() + lab.get("timeStep") / 2,
    );
    if (
      ahead ||
      lab.heldNode !== undefined ||
      (this.#comparison && hand + edits !== this.#interference)
    )
      this.changed();
    if (lab.nodeCount > mostComparedNodes)
      this.#problem = `Methods are compared for at most ${mostComparedNodes} nodes, and this scene has ${lab.nodeCount}.`;
    if (this.#problem || lab.heldNode !== undefined) return;
    try {
      this.#comparison ??= new Comparison(
        player.experiment,
        this.#offered(player).filter((name) => this.#chosen.has(name)),
      );
      this.#interference = hand + edits;
      if (!this.#comparison.catchUp(lab.time(), catchUpMilliseconds)) this.#measure.bench.redraw();
    } catch (error) {
      this.#problem = messageOf(error);
    }
  }

  overlay(view: View): void {
    for (const { name, experiment, failure } of this.#comparison?.runners ?? []) {
      if (!failure) view.drawGhost(experiment.lab, lines[name].ink);
    }
  }

  view(player: Player) {
    const row = (name: Contender) => {
      const runner = this.#comparison?.runners.find((each) => each.name === name);
      const choose = (checked: boolean) =>
        this.#measure.act(() => {
          this.#chosen[checked ? "add" : "delete"](name);
          this.changed();
        });
      const energy = runner?.experiment.lab.energy().total ?? 0;
      const result =
        runner &&
        (runner.failure ||
          (this.#asRatio ? `×${reading(energy / runner.startEnergy)}` : `${reading(energy)} J`));
      return html`<li data-method=${name}>${tickView(html`${swatch(lines[name])}${choiceLabel(name)}`, this.#chosen.has(name), choose)}<b>${result}</b></li>`;
    };
    return html`
      <ul class="contenders">${this.#offered(player).map(row)}</ul>
      <p class="aside" role="status">${this.#problem || `Energy since t = ${reading(this.#comparison?.startTime ?? player.lab.time())} s, all with the lab’s time step and substeps. Outlines show where each has got to.`}</p>
      ${this.#plots.map((plot) => plot.box)}`;
  }

  draw(player: Player): void {
    const runners = this.#comparison?.runners ?? [];
    const step = player.lab.get("timeStep");
    const end = player.lab.time();
    const count =
      Math.min(Math.round((end - (this.#comparison?.startTime ?? end)) / step), longestCurve) + 1;
    const times = Array.from({ length: count }, (_, i) => end - (count - 1 - i) * step);
    const start = times[0] ?? 0;
    const x: Range = [start, start + Math.max(count - 1, 100) * step];

    // One that has blown up, or is behind, ends early.
    const curve = ({ experiment: { lab } }: Runner, channel: Channel, divisor: number) => {
      const { current } = recordedSpan(lab);
      const first = current - Math.round((lab.time() - start) / step);
      const from = Math.min(Math.max(first, 0), current + 1);
      const values = readRecording(lab, channel, from, current + 1 - from);
      return times
        .map((_, i) => (values[first + i - from] ?? Number.NaN) / divisor)
        .map((value) => (Number.isNaN(value) ? null : value));
    };
    const show = (plot: Plot, y: string, curves: (number | null)[][], limit: Range) => {
      const [low, high] = rangeOf(...curves);
      const style = { x: "time (s)", y, lines: runners.map(({ name }) => lines[name]), height: 12 };
      plot.show(
        style,
        { data: [times, ...curves], x, y: [Math.max(low, limit[0]), Math.min(high, limit[1])] },
        this.#measure.look,
      );
    };
    const energies = runners.map((runner) =>
      curve(runner, { kind: "total" }, this.#asRatio ? runner.startEnergy : 1),
    );
    // So that one method's blow-up does not flatten the rest.
    const limit: Range =
      this.#asRatio && !player.experiment.setup.outline.drivers
        ? [-Infinity, 5]
        : [-Infinity, Infinity];
    show(this.#plots[0], this.#asRatio ? "energy ÷ its start" : "energy (J)", energies, limit);
    const [watched] = this.#measure.usualQuantities(player);
    if (watched)
      show(
        this.#plots[1],
        withUnit(watched),
        runners.map((runner) => curve(runner, watched, 1)),
        [-Infinity, Infinity],
      );
  }

  get #asRatio(): boolean {
    return this.#comparison?.runners.every(({ startEnergy }) => startEnergy > 1e-100) ?? true;
  }

  #offered({ lab }: Player): Contender[] {
    return (Object.keys(lines) as Contender[]).filter((name) => name !== "exact" || isLinear(lab));
  }
}
