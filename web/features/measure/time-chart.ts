// Any recorded quantities against time, with a cursor and two marks.

import { html, nothing } from "lit";
import type { Column } from "../../analysis/csv.ts";
import { type Channel, readRecording, recordedSpan } from "../../engine/recording.ts";
import type { Playback } from "../../page/playback.ts";
import { mostCharted } from "../../scene/instrument-schema.ts";
import { isEnergy, type Quantity } from "../../scene/quantities.ts";
import { isSameBasis } from "../../scene/result.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import { icon } from "../../widgets/icons.ts";
import { type Ink, type Line, type Pen, Plot, type Range, rangeOf } from "../../widgets/plot.ts";
import { basisNow } from "../../widgets/result.ts";
import { swatch } from "../../widgets/swatch.ts";
import { AliasingCheck, recordedColumn, recordedTimes } from "./aliasing.ts";
import { conditionsNow } from "./conditions.ts";
import type { MeasureContext } from "./instrument.ts";
import {
  columnOf,
  type Instrument,
  menuView,
  quantityMenu,
  type RingedNode,
  reading,
  unitText,
  withUnit,
} from "./instrument.ts";
import { distinctLines } from "./lines.ts";
import { withoutRounding } from "./model/rounding.ts";
import { mostHeld, type Run, Runs, seriesIn } from "./model/runs.ts";
import { type KeptRun, keptRuns, runListView, runName } from "./run-list.ts";
import { chartText, kindText, text } from "./text.ts";

/** In steps. */
const wholeRecording = 8192;
const usualWindow = 1200;
const windows = [300, usualWindow, 3600, wholeRecording];

/** A recorded moment. Its run tells it from another that is later recorded at the same time. */
interface Mark {
  time: number;
  run: number;
}

function partWithin([low, high]: Range, times: number[], values: number[]) {
  const [from, to] = [
    times.findIndex((time) => time >= low),
    times.findLastIndex((time) => time <= high) + 1,
  ];
  return from < 0
    ? { times: [], values: [] }
    : { times: times.slice(from, to), values: values.slice(from, to) };
}

const ofNode = /^(position|displacement|velocity|momentum|acceleration)$/;
/** Up to so many, each node has a colour of its own in the picture. */
const mostColoured = 6;

/** For quantities in one unit. */
function axisName(quantities: Quantity[]): string {
  const [first] = quantities as [Quantity];
  if (quantities.length === 1) return withUnit(first);
  const [kind = "", other] = new Set(
    quantities.map((each) =>
      isEnergy(each) ? "energy" : each.kind.replace("momenta", "momentum"),
    ),
  );
  const unit = unitText(first.unit);
  if (other || !Object.hasOwn(kindText, kind)) return unit;
  return text.withUnit({ name: kindText[kind as keyof typeof kindText](), unit });
}

export class TimeChart implements Instrument {
  readonly #measure: MeasureContext;
  /** One for each unit. */
  readonly #plots = new Map<Quantity["unit"], Plot>();
  readonly #aliasing: AliasingCheck;
  readonly #runs = new Runs();
  #cursor: number | undefined;
  #marks: Mark[] = [];

  constructor(measure: MeasureContext) {
    this.#measure = measure;
    this.#aliasing = new AliasingCheck(measure);
  }

  close(): void {
    for (const plot of this.#plots.values()) plot.clear();
    this.#plots.clear();
  }

  beforeDraw(playback: Playback): void {
    const { lab } = playback;
    if (recordedSpan(lab).count === 0) return;
    const basis = basisNow(playback);
    const last = this.#runs.current?.conditions;
    const conditions =
      last && isSameBasis(last.basis, basis) ? last : conditionsNow(playback, basis);
    this.#runs.follow(lab, conditions, this.#chosen(playback), this.#measure.runOf(playback));
  }

  /** In a row of like beads, nothing else shows which one a curve belongs to. */
  ringed(playback: Playback): RingedNode[] {
    if (playback.lab.nodeCount <= mostColoured) return [];
    const chains = this.#measure.chains(playback);
    const chosen = this.#chosen(playback);
    const lines = this.#lines(playback, chosen);
    return chosen.flatMap(({ kind, index: node }, i) =>
      ofNode.test(kind) && chains.some(({ nodes }) => nodes.includes(node))
        ? [{ node, ink: (lines[i] as Line).ink }]
        : [],
    );
  }

  view(playback: Playback) {
    const measure = this.#measure;
    const { act } = measure;
    const runs = this.#runs;
    const chosen = this.#chosen(playback);
    const keep = (quantities: string[]) => measure.choose({ chart: { quantities } });
    const names = chosen.map(({ name }) => name);
    const others = measure
      .quantities(playback)
      .filter(({ name }) => !names.includes(name) && names.length < mostCharted);
    const step = playback.lab.get("timeStep");
    const window = this.#window(playback);
    if (!this.#marks.every((mark) => this.#isRecorded(playback, mark))) this.#marks = [];
    const aliasing = this.#aliasing.view(playback, chosen, ...this.#frames(playback));
    for (const { name } of this.#aliasing.aliased) runs.current?.aliased.add(name);
    const canHold = runs.held.length < mostHeld && (runs.current?.times.length ?? 0) > 1;
    const isDrawn = (run: Run) => chosen.some((quantity) => seriesIn(run, playback.lab, quantity));
    return html`
      <div class="fields">
        ${quantityMenu(chartText.add(), others, undefined, (name) => keep([...names, name]), chartText.aQuantity())}
        ${menuView(
          chartText.show(),
          [...new Set([...windows, window])]
            .sort((a, b) => a - b)
            .map((steps) => [
              String(steps),
              steps === wholeRecording
                ? chartText.everything()
                : text.seconds({ value: reading(steps * step, 3) }),
            ]),
          String(window),
          (steps) =>
            measure.choose({ chart: { duration: Number((Number(steps) * step).toPrecision(6)) } }),
        )}
        <button class="plain" aria-disabled=${!canHold} @click=${() => act(() => canHold && runs.hold(runs.current as Run))}>${chartText.holdThis()}</button>
      </div>
      <div class="charts" tabindex="0" role="application" aria-label=${chartText.keys()}
        @pointermove=${(event: PointerEvent) => this.#point(event, playback)} @click=${(event: MouseEvent) => this.#point(event, playback, true)}
        @pointerleave=${() => act(() => (this.#cursor = undefined))} @keydown=${(event: KeyboardEvent) => this.#key(event, playback)}>
        ${[...new Set(chosen.map(({ unit }) => unit))].map((unit) => this.#plotFor(unit).box)}
      </div>
      ${runListView(measure, runs, this.#kept(playback, chosen), isDrawn)}
      ${aliasing}
      ${this.#readout(playback, chosen, keep)}`;
  }

  draw(playback: Playback): void {
    const { lab } = playback;
    const { count, current } = recordedSpan(lab);
    const [first, shown] = this.#frames(playback);
    const times = readRecording(lab, { kind: "time" }, first, shown);
    const chosen = this.#chosen(playback);
    const kept = this.#kept(playback, chosen);
    const x = this.#timeRange(playback, times, kept);
    const units = [...new Set(chosen.map(({ unit }) => unit))];
    const paintMarks = (pen: Pen) => {
      if (current < count - 1) pen.verticalLine(lab.time(), { ink: "wall" });
      for (const { time } of this.#marks) pen.verticalLine(time, { ink: "text" });
      if (this.#cursor !== undefined) pen.verticalLine(this.#cursor, { ink: "text", dashed: true });
    };
    const looks = this.#lines(playback, chosen);
    for (const unit of units) {
      const own = chosen.filter((quantity) => quantity.unit === unit);
      const clean = withoutRounding(lab, unit);
      const series = own.map((quantity) =>
        Array.from(
          this.#runs.valuesAt(times, quantity) ?? readRecording(lab, quantity, first, shown),
          clean,
        ),
      );
      const lines = looks.filter((_, i) => chosen[i]?.unit === unit);
      const earlier = kept.flatMap(({ run, line }) =>
        own.flatMap((quantity, i) => {
          const values = seriesIn(run, lab, quantity);
          const look = own.length > 1 ? { ...line, dashed: i % 2 === 1 } : line;
          return values ? [{ ...partWithin(x, run.times, values), look }] : [];
        }),
      );
      const paint = (pen: Pen) => {
        for (const curve of earlier) pen.path(curve.times, curve.values, curve.look);
        paintMarks(pen);
      };
      const y = rangeOf(...series, ...earlier.map(({ values }) => values.map(clean)));
      const style = {
        x: text.timeAxis(),
        y: axisName(own),
        lines,
        height: Math.max(19 / units.length, 10),
      };
      this.#plotFor(unit).show(
        style,
        { data: [times, ...series], x, y, paint },
        this.#measure.look,
      );
    }
  }

  key(playback: Playback): KeyEntry[] {
    const chosen = this.#chosen(playback);
    const kept = this.#kept(playback, chosen).filter(({ run }) =>
      chosen.some((quantity) => seriesIn(run, playback.lab, quantity)),
    );
    return [
      ...this.#lines(playback, chosen).map((line, i): KeyEntry => [line, chosen[i]?.label() ?? ""]),
      ...kept.map((each): KeyEntry => [each.line, runName(this.#runs, each)]),
    ];
  }

  #kept(playback: Playback, chosen: Quantity[]): KeptRun[] {
    return keptRuns(this.#runs, this.#lines(playback, chosen));
  }

  /** In steps. */
  #window({ lab }: Playback): number {
    const { duration } = this.#measure.settings.chart ?? {};
    const steps = duration === undefined ? usualWindow : Math.round(duration / lab.get("timeStep"));
    return Math.min(Math.max(steps, 2), wholeRecording);
  }

  /** The current run, and as much of the kept ones around it as the window has room for. */
  #timeRange(playback: Playback, times: Float64Array, kept: KeptRun[]): Range {
    const [step, window] = [playback.lab.get("timeStep"), this.#window(playback)];
    const [first = 0, last = 0] = [times[0], times.at(-1)];
    const span = window === wholeRecording && kept.length > 0 ? Infinity : window * step;
    const reached = kept.filter(({ run }) => (run.times.at(-1) ?? 0) >= last - span);
    const start = Math.min(
      first,
      ...reached.map(({ run }) => Math.max(run.times[0] ?? 0, last - span)),
    );
    const ends = reached.map(({ run }) =>
      (run.times[0] ?? 0) <= start + span ? (run.times.at(-1) ?? 0) : 0,
    );
    const least = this.#measure.settings.chart?.duration && window < wholeRecording ? window : 300;
    return [start, Math.min(Math.max(last, start + least * step, ...ends), start + span)];
  }

  #frames(playback: Playback): [first: number, count: number] {
    const { count, current } = recordedSpan(playback.lab);
    const window = this.#window(playback);
    const first = Math.max(current - window, 0);
    return [first, Math.min(count - first, window + 1)];
  }

  #plotFor(unit: Quantity["unit"]): Plot {
    const plot = this.#plots.get(unit) ?? new Plot();
    this.#plots.set(unit, plot);
    return plot;
  }

  #chosen(playback: Playback): Quantity[] {
    const all = this.#measure.quantities(playback);
    const names = this.#measure.settings.chart?.quantities;
    const found = (names ?? []).flatMap((name) => this.#measure.quantity(playback, name) ?? []);
    // A part has two names, its id and its index.
    const chosen = [...new Map(found.map((quantity) => [quantity.name, quantity])).values()];
    if (chosen.length > 0 || names?.length === 0) return chosen;
    // A scene that has one of these is about it.
    const subject = all.find(({ kind }) => kind === "pull" || kind === "area");
    return subject ? [subject] : this.#measure.mainPositions(playback);
  }

  /** In a small scene a node's curves prefer its own colour. */
  #lines({ lab, view }: Playback, chosen: Quantity[]): Line[] {
    return distinctLines(
      chosen.map(({ kind, index = 0 }) =>
        ofNode.test(kind) && lab.nodeCount <= mostColoured && !lab.get("pinned", index)
          ? (view.inkOf(index) as Ink)
          : undefined,
      ),
    );
  }

  /** The recorded frame nearest to a time. */
  #frameAt({ lab }: Playback, time: number): number {
    const { count, current } = recordedSpan(lab);
    return Math.min(
      Math.max(current + Math.round((time - lab.time()) / lab.get("timeStep")), 0),
      count - 1,
    );
  }

  #markAt(playback: Playback, time: number): Mark {
    const frame = this.#frameAt(playback, time);
    const read = (kind: "time" | "run") => readRecording(playback.lab, { kind }, frame, 1)[0] ?? 0;
    return { time: read("time"), run: read("run") };
  }

  #isRecorded(playback: Playback, { time, run }: Mark): boolean {
    const nearest = this.#markAt(playback, time);
    return nearest.time === time && nearest.run === run;
  }

  #readout(playback: Playback, chosen: Quantity[], keep: (keys: string[]) => void) {
    const lines = this.#lines(playback, chosen);
    const moments = [
      ...this.#marks.map(({ time }) => time),
      this.#cursor ?? playback.lab.time(),
    ].slice(0, 2);
    const heads =
      this.#marks.length === 0
        ? [this.#cursor === undefined ? chartText.now() : chartText.cursor()]
        : [chartText.first(), chartText.second(), chartText.change()];
    const row = (quantity: Channel, unit?: string) => {
      const values = moments
        .map(
          (time) => readRecording(playback.lab, quantity, this.#frameAt(playback, time), 1)[0] ?? 0,
        )
        .map(withoutRounding(playback.lab, unit));
      const [from = 0, to] = values;
      return [...values, ...(to === undefined ? [] : [to - from])].map(
        (value) => html`<td>${reading(value, quantity.kind === "time" ? 5 : 4)}</td>`,
      );
    };
    const remove = (key: string) =>
      keep(chosen.map((quantity) => quantity.name).filter((other) => other !== key));
    return html`
      <table class="terms readout" data-result=${this.#marks.length > 0 ? "current" : nothing}>
        <tr><th scope="col">${this.#marks.length === 2 ? chartText.clearMarks() : chartText.mark()}</th>${heads.map((head) => html`<th scope="col">${head}</th>`)}<td></td></tr>
        <tr><th scope="row">${text.timeAxis()}</th>${row({ kind: "time" })}<td></td></tr>
        ${chosen.map(
          (quantity, i) => html`
            <tr>
              <th scope="row">${swatch(lines[i] ?? { ink: "text" })}${withUnit(quantity)}</th>${row(quantity, quantity.unit)}
              <td><button class="dismiss" aria-label=${chartText.remove({ name: quantity.label() })} @click=${() => remove(quantity.name)}>${icon("close")}</button></td>
            </tr>`,
        )}
      </table>`;
  }

  #mark(playback: Playback): void {
    if (this.#cursor !== undefined)
      this.#marks =
        this.#marks.length === 2 ? [] : [...this.#marks, this.#markAt(playback, this.#cursor)];
  }

  #point(event: MouseEvent, playback: Playback, marks = false): void {
    this.#measure.act(() => {
      this.#cursor = [...this.#plots.values()].find(({ box }) => box.isConnected)?.valueAt(event);
      if (marks) this.#mark(playback);
    });
  }

  #key(event: KeyboardEvent, playback: Playback): void {
    const { lab } = playback;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction && event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    this.#measure.act(() => {
      this.#cursor =
        (this.#cursor ?? lab.time()) +
        (direction ?? 0) * (event.shiftKey ? 10 : 1) * lab.get("timeStep");
      if (!direction) this.#mark(playback);
    });
  }

  /** The whole recording, and then each held run. */
  columns(playback: Playback): Column[] {
    const { count } = recordedSpan(playback.lab);
    const chosen = this.#chosen(playback);
    const held = this.#kept(playback, chosen).filter(({ run }) => run !== this.#runs.previous);
    return [
      recordedTimes(playback, 0, count),
      ...chosen.map((quantity) => recordedColumn(playback, quantity, 0, count)),
      ...held.flatMap(({ run, label }) =>
        [
          { label: text.timeAxis(), values: run.times },
          ...chosen.flatMap((quantity) => {
            const values = seriesIn(run, playback.lab, quantity);
            return values ? [columnOf(quantity, values, run.aliased.has(quantity.name))] : [];
          }),
        ].map((column) => ({ ...column, label: text.ofRun({ run: label, name: column.label }) })),
      ),
    ];
  }
}
