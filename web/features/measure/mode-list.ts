// The normal modes: each with its shape, frequency and energy, and a click to start in it.

import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Column } from "../../analysis/csv.ts";
import { explain } from "../../engine/explain.ts";
import { idleEnergy } from "../../engine/recording.ts";
import type { Playback } from "../../page/playback.ts";
import { partName } from "../../scene/quantities.ts";
import { standingOf } from "../../scene/result.ts";
import { axisNames } from "../../scene/trace.ts";
import { formatCount } from "../../text/numbers.ts";
import { badge } from "../../widgets/result.ts";
import { dampingText } from "./damping.ts";
import type { MeasureContext } from "./instrument.ts";
import { type Instrument, reading } from "./instrument.ts";
import type { FoundModes } from "./model/mode-finder.ts";
import { compareText, dispersionText, modesText, spectrumText, sweepText, text } from "./text.ts";

const pageLength = 10;

/** In 1D the displacements are drawn upwards, as a string would show them. */
function shapePicture({ modes, positions }: FoundModes, dimensions: number, mode: number) {
  const shape = modes.shape(mode);
  const largest = Math.max(...shape.map(Math.abs));
  const flatten = ([x = 0, y = 0, z = 0]: Float64Array): [number, number] => [
    x - 0.5 * z,
    0.3 * z - y,
  ];
  const part = (all: Float64Array, index: number) =>
    all.subarray(index * dimensions, (index + 1) * dimensions);
  const places = modes.nodes.map((node) => flatten(part(positions, node)));
  const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
  const middle = [xs, ys].map((all) => (Math.min(...all) + Math.max(...all)) / 2);
  const scale = Math.min(
    70 / (Math.max(...xs) - Math.min(...xs)),
    26 / (Math.max(...ys) - Math.min(...ys)),
    1e30,
  );
  const strokes = places.map(([x, y], i) => {
    const [dx, dy] = dimensions === 1 ? [0, -2.2 * (shape[i] ?? 0)] : flatten(part(shape, i));
    const from = [
      45 + scale * (x - (middle[0] ?? 0)),
      20 + scale * (y - (middle[1] ?? 0)),
    ] as const;
    const to = [from[0] + (7 * dx) / largest, from[1] + (7 * dy) / largest];
    return { line: `M${from}L${to}`, dot: `M${to}h0` };
  });
  return html`
    <svg viewBox="0 0 90 40" aria-hidden="true">
      ${dimensions === 1 ? svg`<path class="rest" d="M2 20h86" />` : nothing}
      <path class="rest" d=${strokes.map(({ line }) => line).join("")} />
      <path d=${strokes.map(({ dot }) => dot).join("")} stroke-width=${Math.min(1 + 12 / Math.sqrt(places.length), 5)} />
    </svg>`;
}

/** A shifted end bends the whole body, and no mode can have that shape. */
export function anchorNote({ lab, experiment }: Playback) {
  const moves = experiment.built.outline.drivers?.some(
    ({ kind }, index) => kind === "anchor" && lab.get("driverAmplitude", index) !== 0,
  );
  return moves ? html`<p class="aside">${modesText.movingAnchor()}</p>` : nothing;
}

export function waitingForModes({ finder }: MeasureContext) {
  return html`<p class="aside ${finder.error ? "" : "waiting"}" role="status">${finder.error ? explain(finder.error) : modesText.finding()}</p>`;
}

export class ModeList implements Instrument {
  readonly #measure: MeasureContext;
  #page = 0;

  constructor(measure: MeasureContext) {
    this.#measure = measure;
  }

  view(playback: Playback) {
    const { finder } = this.#measure;
    const isCurrent = this.#measure.modesOf(playback) !== undefined;
    if (!finder.result) return waitingForModes(this.#measure);
    const found = finder.result.value;
    const standing = standingOf(finder.result, this.#measure.modeBasis(playback));
    const { modes, kinds } = found;
    const pages = Math.ceil(modes.count / pageLength);
    const page = Math.min(this.#page, Math.max(pages - 1, 0));
    // The modes of the whole body would find energy in pieces that have only drifted apart.
    const broken = playback.lab.brokenCount > 0;
    const energies = broken || !isCurrent ? [] : [...modes.energies(playback.lab)];
    const sum = energies.reduce((all, energy) => all + Math.abs(energy), 0);
    const total = sum > idleEnergy(playback.lab).noise ? sum : 0;
    const counted = (kind: string) => kinds.filter((each) => each === kind).length;
    const turn = (label: string, to: number) =>
      html`<button class="plain" aria-disabled=${to < 0 || to >= pages} @click=${() => to >= 0 && to < pages && this.#measure.act(() => (this.#page = to))}>${label}</button>`;
    const shown = [...kinds.keys()].slice(page * pageLength, (page + 1) * pageLength);
    const advice = {
      current: modesText.click(),
      old: html`${badge("old")} ${modesText.findingAgain()}`,
      partial: html`${badge("unfinished")} ${modesText.findingDamping()}`,
    }[standing];
    const estimated = shown.some(
      (mode) => kinds[mode] === "oscillating" && found.damping[mode]?.exact === false,
    );
    return html`
      <div class="fields">
        <p class="mode-count">${modesText.summary.pieces({ modes: html`<b>${modesText.count({ count: modes.count })}</b>`, zero: counted("zero"), unstable: counted("unstable") })} ${advice}</p>
        ${pages > 1 ? html`<span>${turn(modesText.lower(), page - 1)} ${turn(modesText.higher(), page + 1)}</span>` : nothing}
      </div>
      ${broken ? html`<p class="callout">${modesText.broken()}</p>` : nothing}
      <ul class="modes" data-result=${standing}>${shown.map((mode) => this.#row(playback, found, mode, energies[mode], total))}</ul>
      ${estimated ? html`<p class="aside">${modesText.estimated()}</p>` : nothing}
      ${anchorNote(playback)}
      <p class="aside">${modesText.scope()}</p>`;
  }

  /** A row for each mode. */
  columns(playback: Playback): Column[] {
    const found = this.#measure.modesOf(playback);
    if (!found) return [];
    const { modes, kinds, damping } = found;
    const { built, lab } = playback.experiment;
    const frequencies = modes.frequencies.map((value, mode) =>
      kinds[mode] === "zero" ? 0 : value,
    );
    const shapes = kinds.map((_, mode) => modes.shape(mode));
    const ratios = kinds.map((kind, mode) => (kind === "oscillating" ? damping[mode] : undefined));
    const isEstimated = ratios.some((each) => each?.exact === false);
    return [
      { label: dispersionText.mode(), values: kinds.map((_, mode) => mode + 1) },
      { label: sweepText.frequencyAxis(), values: frequencies },
      {
        label: spectrumText.frequencyAxis(),
        values: frequencies.map((value) => value / (2 * Math.PI)),
      },
      {
        label: isEstimated ? modesText.estimatedColumn() : modesText.ratioColumn(),
        values: ratios.map((each) => each?.ratio ?? Number.NaN),
      },
      { label: compareText.energyAxis(), values: lab.brokenCount > 0 ? [] : modes.energies(lab) },
      ...modes.nodes.flatMap((node, row) =>
        axisNames.slice(0, lab.dimensions).map((axis, i) => ({
          label: modesText.shapeColumn({ name: partName(built, "nodes", node), axis }),
          unit: "1/√kg",
          values: shapes.map((shape) => shape[row * lab.dimensions + i] ?? 0),
        })),
      ),
    ];
  }

  #row(
    playback: Playback,
    found: FoundModes,
    mode: number,
    energy: number | undefined,
    total: number,
  ) {
    const { modes, kinds } = found;
    const { lab } = playback;
    const frequency = modes.frequencies[mode] ?? 0;
    const kind = kinds[mode];
    const share = total > 0 ? Math.abs(energy ?? 0) / total : 0;
    const details =
      kind === "oscillating"
        ? html`<b>${text.hertz({ value: reading(frequency / (2 * Math.PI)) })}</b><span>${text.radiansPerSecond({ value: reading(frequency) })}</span><span>${dampingText(found.damping[mode])}</span>`
        : kind === "zero"
          ? html`<b class="zero">${modesText.zero()}</b><span>${modesText.costsNothing()}</span>`
          : html`<b class="unstable">${modesText.unstable()}</b><span>${modesText.grows({ rate: reading(-frequency, 3) })}</span>`;
    return html`
      <li>
        <button class="mode" aria-disabled=${this.#measure.modesOf(playback) !== found} @click=${() => this.#start(playback, mode)}>
          <span class="mode-number"><span class="unseen">${modesText.start({ number: mode + 1 })}</span><span aria-hidden="true">${formatCount(mode + 1)}</span></span>
          ${guard([found, mode], () => shapePicture(found, lab.dimensions, mode))}
          <span class="mode-frequency">${details}</span>
          <span class="mode-energy" .style=${`--share: ${Math.round(1000 * share) / 10}%`}>${energy === undefined ? nothing : text.joules({ value: reading(share < 1e-6 ? 0 : energy, 3) })}</span>
        </button>
      </li>`;
  }

  #start(playback: Playback, mode: number): void {
    const { lab } = playback;
    const modes = this.#measure.modesOf(playback)?.modes;
    if (!modes) return;
    const shortest = Array.from(
      { length: lab.springCount },
      (_, spring) => Math.abs(lab.get("restLength", spring)) || Infinity,
    ).reduce((a, b) => Math.min(a, b), Infinity);
    modes.makeStart(
      lab,
      mode,
      (lab.dimensions === 1 ? 0.35 : 0.15) * (Number.isFinite(shortest) ? shortest : 1),
    );
    playback.experiment.reset();
    playback.keepAsStart();
    this.#measure.finder.carryOver(this.#measure.modeBasis(playback));
    this.#measure.context.host.setPlaying(true);
  }
}
