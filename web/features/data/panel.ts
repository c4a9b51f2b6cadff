// The data panel, from the file at its top to the figure at its foot.
import { html, nothing } from "lit";
import type { Overlay } from "../../data/fit.ts";
import { explain } from "../../engine/explain.ts";
import { mayShow } from "../../page/hidden-values.ts";
import type { Playback } from "../../page/playback.ts";
import { titleOf } from "../../page/title.ts";
import type { Context } from "../../shell/feature.ts";
import { paintFigure } from "../../shell/figure/figure.ts";
import { CsvExport } from "../../widgets/csv-export.ts";
import type { Diagram } from "../../widgets/diagram.ts";
import { download, fileName } from "../../widgets/download.ts";
import { stillChart } from "../../widgets/still-chart.ts";
import { Chart } from "./chart.ts";
import { driveButton } from "./drive.ts";
import { errorsNote, fitView, warningsText } from "./fit-view.ts";
import { Fitter } from "./fitter.ts";
import { adjustableControls, type Selection, selectionOf } from "./selection.ts";
import { Source } from "./source.ts";
import { columnsView, fileView, pickerView } from "./source-view.ts";
import { text } from "./text.ts";
import { reading, valuesText, withUnit } from "./values.ts";

function columnsOf({ stretch, reading }: Selection, overlay: Overlay | undefined) {
  const unit = reading.quantity?.unit ?? "";
  const measured = [
    { label: text.time(), unit: "s", values: stretch.times },
    { label: text.data(), unit, values: stretch.values },
  ];
  if (!overlay) return measured;
  return [
    ...measured,
    { label: text.model(), unit, values: overlay.curve },
    { label: text.residualsRow(), unit, values: overlay.residuals },
  ];
}

export class DataPanel {
  readonly source: Source;
  readonly fitter: Fitter;
  readonly #context: Context;
  readonly #chart: Chart;
  readonly #export = new CsvExport(() => this.#context.update());
  #selected: { from: unknown[]; selection: Selection } | undefined;
  /** The table that the picker has been opened over. */
  #replacing: unknown;

  constructor(context: Context) {
    this.#context = context;
    this.source = new Source(context);
    this.fitter = new Fitter(context, this.source);
    this.#chart = new Chart(context, this.source);
  }

  /** Frees what belongs to the data and the scene that were on show. */
  clear(): void {
    this.fitter.clear();
    this.#chart.clear();
    this.#export.forget();
    this.#selected = this.#replacing = undefined;
  }

  /** On each frame while it is open. */
  draw(playback: Playback): void {
    this.source.read();
    const selection = this.#selection(playback);
    if (!selection?.reading.quantity || selection.problem) return;
    this.fitter.follow(playback, selection);
    this.#chart.draw(selection, this.fitter.shown(playback, selection).overlay);
  }

  view(playback: Playback) {
    const { source } = this;
    const { stored, loading, problem } = source;
    const selection = this.#selection(playback);
    const isReplacing = stored !== undefined && this.#replacing === stored;
    const toggle = () => {
      this.#replacing = isReplacing ? undefined : stored;
      this.#context.update();
    };
    const remove = () => {
      this.clear();
      source.remove();
    };
    const cancel = () => (source.table || !stored ? loading?.controller.abort() : remove());
    return html`
      ${stored ? fileView(source, isReplacing, toggle, remove) : html`<p>${text.introduction()}</p>`}
      ${problem ? html`<p class="complaint" role="alert">${explain(problem)}</p>` : nothing}
      ${
        loading && loading.progress > 0
          ? html`<div class="fields">
              <progress aria-label=${text.reading(loading)} .value=${loading.progress}></progress>
              <button class="plain" @click=${cancel}>${text.cancel()}</button>
            </div>`
          : nothing
      }
      ${!stored || isReplacing ? pickerView(source) : nothing}
      ${selection ? this.#dataView(playback, selection) : nothing}`;
  }

  #selection({ experiment: { built } }: Playback): Selection | undefined {
    const { table, choices } = this.source;
    if (!table) return undefined;
    const { timeColumn, column, timeUnit, unit, quantity } = choices;
    const from = [
      table,
      built,
      mayShow(built, "force"),
      timeColumn,
      column,
      timeUnit,
      unit,
      quantity,
      choices.from,
      choices.to,
    ];
    if (!this.#selected?.from.every((each, index) => each === from[index]))
      this.#selected = { from, selection: selectionOf(table, choices, built) };
    return this.#selected.selection;
  }

  #dataView(playback: Playback, selection: Selection) {
    const { source, fitter } = this;
    const { quantity } = selection.reading;
    if (!quantity) return html`<p class="callout">${text.nothingToMeasure()}</p>`;
    const scope = { context: this.#context, playback, source, fitter, selection };
    const { overlay, problem = selection.problem } = fitter.shown(playback, selection);
    const isDriver = quantity.kind === "drive";
    return html`
      ${columnsView(source, selection)}
      ${problem ? html`<p class="complaint" role="alert">${explain(problem)}</p>` : nothing}
      ${
        selection.problem
          ? nothing
          : html`
            ${isDriver ? html`<div class="actions">${driveButton(scope)}</div>` : nothing}
            ${this.#chart.view(selection, overlay)}
            ${isDriver ? nothing : fitView(scope)}
            <div class="actions">
              <button class="plain" @click=${() => this.#saveFigure(playback)}>${text.figure()}</button>
              ${isDriver ? nothing : driveButton(scope)}
            </div>
            ${this.#export.view(this.#stem, () => columnsOf(selection, overlay))}`
      }`;
  }

  /** Of the names of files that are saved. */
  get #stem(): string {
    return `${(this.source.stored?.name ?? "").replace(/\.\w+$/, "")} ${text.fit()}`;
  }

  /** Undefined until a column is matched with a quantity. */
  diagram(playback: Playback): Diagram | undefined {
    const selection = this.#selection(playback);
    if (!selection?.reading.quantity || selection.problem) return undefined;
    // A slider may have moved since the panel was closed.
    this.fitter.follow(playback, selection);
    const { overlay } = this.fitter.shown(playback, selection);
    const fit = this.fitter.fit?.value === overlay ? this.fitter.fit?.value : undefined;
    const rms = overlay && withUnit(reading(overlay.rms), selection.reading.quantity.unit);
    const facts = [
      ...(fit ? valuesText(playback, fit) : []),
      ...(rms ? [text.rms({ value: rms })] : []),
      text.samples({ count: selection.stretch.times.length }),
    ];
    const caveats = fit
      ? [errorsNote(fit, adjustableControls(playback, this.#context.access)), ...warningsText(fit)]
      : [];
    return {
      charts: this.#chart.drawings(selection, overlay).map(stillChart),
      key: this.#chart.key(selection).slice(0, overlay ? 2 : 1),
      notes: [facts.join("  ·  "), ...caveats],
    };
  }

  #saveFigure(playback: Playback): void {
    const canvas = document.createElement("canvas");
    paintFigure(canvas, 1800, {
      stage: this.#context.stage,
      playback,
      diagram: this.diagram(playback),
      size: { width: 840, height: 630 },
      theme: "light",
      hasScene: false,
      title: `${titleOf(playback)} · ${this.source.stored?.name ?? text.unnamed()}`,
    });
    download(fileName(this.#stem, "png"), canvas.toDataURL());
  }
}
