// The data under the model's curve, or their spectra, and the choice of a stretch.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { fewestSamples, isResolved, type Spectrum } from "../../analysis/spectrum.ts";
import type { DataChoices } from "../../api.js";
import { stretchOf } from "../../data/columns.ts";
import type { Overlay } from "../../data/fit.ts";
import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import { parseNumber } from "../../scene/numbers.ts";
import type { Context } from "../../shell/feature.ts";
import { language } from "../../text/language.ts";
import { formatCount, formatList } from "../../text/numbers.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { type Drawing, Plot } from "../../widgets/plot.ts";
import { segmentsView } from "../../widgets/segments.ts";
import { swatch } from "../../widgets/swatch.ts";
import {
  clearPeaks,
  curveDrawings,
  dataLine,
  isDotted,
  modelLine,
  spectrumDrawing,
  spectrumOf,
} from "./plots.ts";
import type { Selection } from "./selection.ts";
import type { Source } from "./source.ts";
import { text } from "./text.ts";
import { reading, withUnit } from "./values.ts";

const fewestInStretch = 8;
/** In pixels. Anything shorter is a click. */
const shortestDrag = 8;

/** To a fraction of the interval between samples, so that it reads well and takes the same ones. */
function tidyTime(time: number, { all: { times } }: Selection): number {
  const interval = ((times.at(-1) ?? 1) - (times[0] ?? 0)) / times.length || 1;
  return Number(time.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(interval)), 0), 15)));
}

export class Chart {
  #tab: "curve" | "spectrum" = "curve";
  readonly #context: Context;
  readonly #source: Source;
  readonly #plots = [new Plot(), new Plot()] as const;
  readonly #band = Object.assign(document.createElement("div"), {
    className: "band",
    hidden: true,
  });
  #press: PointerEvent | undefined;
  #spectrum: { of: Selection; spectrum: Spectrum | undefined } | undefined;
  /** What was last drawn, since a long record is too slow to draw on every frame. */
  #drawn: unknown[] = [];
  #complaint: { of: Selection; error: unknown } | undefined;

  constructor(context: Context, source: Source) {
    this.#context = context;
    this.#source = source;
  }

  drawings(selection: Selection, overlay: Overlay | undefined): Drawing[] {
    if (this.#tab === "curve") return curveDrawings(selection, overlay);
    const spectrum = this.#spectrumOf(selection);
    return spectrum ? [spectrumDrawing(selection, spectrum, overlay)] : [];
  }

  key({ stretch }: Selection): KeyEntry[] {
    const isCurve = this.#tab === "curve";
    return [
      [{ ...dataLine, dotted: isCurve && isDotted(stretch) }, text.data()],
      [{ ...modelLine, dashed: !isCurve }, text.model()],
    ];
  }

  draw(selection: Selection, overlay: Overlay | undefined): void {
    const { look } = this.#context.stage;
    const now = [
      selection,
      overlay,
      this.#tab,
      this.#plots[0].box.offsetWidth,
      JSON.stringify(look),
      language(),
    ];
    if (now.every((each, index) => each === this.#drawn[index])) return;
    this.#drawn = now;
    const drawings = this.drawings(selection, overlay);
    for (const [index, plot] of this.#plots.entries()) {
      const drawing = drawings[index];
      plot.box.hidden = !drawing && index > 0;
      if (drawing) plot.show(...drawing, look);
      else plot.clear();
    }
  }

  clear(): void {
    for (const plot of this.#plots) plot.clear();
    [this.#drawn, this.#spectrum, this.#complaint] = [[], undefined, undefined];
  }

  view(selection: Selection, overlay: Overlay | undefined) {
    const isCurve = this.#tab === "curve";
    const choose = (tab: "curve" | "spectrum") => {
      this.#tab = tab;
      this.#context.update();
    };
    const rms = overlay && withUnit(reading(overlay.rms), selection.reading.quantity?.unit);
    const drag = (event: PointerEvent) => isCurve && this.#drag(event, selection);
    const complaint = this.#complaint?.of === selection && explain(this.#complaint.error);
    return html`
      <div class="chart-head">
        ${segmentsView(text.chart(), { curve: text.curve(), spectrum: text.spectrum() }, this.#tab, choose)}
        ${this.key(selection).map(([line, label]) => html`<span>${swatch(line)}${label}</span>`)}
        ${rms ? html`<span class="rms">${text.rms({ value: rms })}</span>` : nothing}
      </div>
      <div class="data-charts ${this.#tab}" @pointerdown=${drag} @pointermove=${drag} @pointerup=${drag} @pointercancel=${drag}>
        ${this.#plots.map(({ box }) => box)}${this.#band}
      </div>
      ${isCurve ? nothing : this.#peaksView(selection)}
      ${this.#stretchView(selection)}
      ${complaint ? html`<p class="complaint" role="alert">${complaint}</p>` : nothing}`;
  }

  #spectrumOf(selection: Selection): Spectrum | undefined {
    if (this.#spectrum?.of !== selection)
      this.#spectrum = { of: selection, spectrum: spectrumOf(selection.stretch) };
    return this.#spectrum.spectrum;
  }

  #peaksView(selection: Selection) {
    const spectrum = this.#spectrumOf(selection);
    const peaks = spectrum ? clearPeaks(spectrum) : [];
    if (!spectrum || peaks.length === 0)
      return html`<p>${text.noPeak({ least: fewestSamples })}</p>`;
    const list = formatList(
      peaks.map(({ hertz }) =>
        text.peak({ hertz: reading(hertz, 4), seconds: reading(1 / hertz, 4) }),
      ),
    );
    const isClear = isResolved({ ...spectrum, peaks });
    return html`<p>${text.peaks({ count: peaks.length, list })} ${isClear ? nothing : text.unresolved()}</p>`;
  }

  #stretchView(selection: Selection) {
    const { choices } = this.#source;
    const { all, stretch } = selection;
    const box = (end: "from" | "to", usual = 0) => {
      const change = ({ target }: Event) => {
        const typed = (target as HTMLInputElement).value.trim();
        this.#choose(selection, () => ({
          [end]: typed ? parseNumber(text[end](), typed, "s") : undefined,
        }));
      };
      const shown = formatCount(choices[end] ?? tidyTime(usual, selection), false);
      return html`
        <label class="field"><span>${text[end]()}</span>
          <input type="text" inputmode="decimal" autocomplete="off" .value=${this.#isTyping ? shown : live(shown)} @change=${change}> s
        </label>`;
    };
    const useAll = () => this.#choose(selection, () => ({ from: undefined, to: undefined }));
    return html`
      <div class="fields stretch">
        ${box("from", all.times[0])}${box("to", all.times.at(-1))}
        ${
          stretch.times.length < all.times.length
            ? html`<button class="plain" @click=${useAll}>${text.useAll()}</button><p class="aside">${text.samples({ count: stretch.times.length })}</p>`
            : html`<p class="aside">${this.#tab === "curve" ? text.dragHelp() : nothing}</p>`
        }
      </div>`;
  }

  get #isTyping(): boolean {
    return this.#context.root.activeElement?.matches(".stretch input") ?? false;
  }

  #choose(selection: Selection, read: () => DataChoices): void {
    try {
      const changes = read();
      const { times } = stretchOf(selection.all, { ...this.#source.choices, ...changes });
      const areTimes = Object.values(changes).every((time) => !(Math.abs(time) > 1e300));
      if (!areTimes || times.length < Math.min(fewestInStretch, selection.all.times.length))
        throw new LabError("invalid-value", text.tooShort);
      this.#source.choose(changes);
    } catch (error) {
      this.#complaint = { of: selection, error };
      this.#context.update();
    }
  }

  #drag(event: PointerEvent, selection: Selection): void {
    const area = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown" && event.button === 0) {
      this.#press = event;
      area.setPointerCapture(event.pointerId);
    }
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const [left, right] = [press, event].sort((a, b) => a.clientX - b.clientX) as [
      PointerEvent,
      PointerEvent,
    ];
    const [width, edge] = [right.clientX - left.clientX, area.getBoundingClientRect()];
    const isOver = event.type === "pointerup" || event.type === "pointercancel";
    // The page around the lab may have scaled it.
    const percent = (pixels: number) => `${(100 * pixels) / edge.width}%`;
    Object.assign(this.#band.style, {
      left: percent(left.clientX - edge.left),
      width: percent(width),
    });
    this.#band.hidden = isOver || width < shortestDrag;
    if (isOver) this.#press = undefined;
    if (event.type !== "pointerup" || width < shortestDrag) return;
    const [from, to] = [left, right].map((end) =>
      tidyTime(this.#plots[0].valueAt(end) ?? 0, selection),
    );
    this.#choose(selection, () => ({ from, to }));
  }
}
