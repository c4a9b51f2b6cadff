// The measure panel: one instrument at a time, over the lab's recording and its modes.

import { html, nothing, render } from "lit";
import type { MeasureSettings } from "../../api.js";
import { readNow } from "../../engine/channels.ts";
import { hasRods } from "../../engine/constraints.ts";
import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import type { Lab } from "../../engine/lab.ts";
import { readRecording, recordedSpan, startRecording } from "../../engine/recording.ts";
import type { Look, View } from "../../engine/view.ts";
import { mayShow } from "../../page/hidden-values.ts";
import type { Playback } from "../../page/playback.ts";
import { titleOf } from "../../page/title.ts";
import { lookUpQuantity, type Quantity } from "../../scene/quantities.ts";
import { type Basis, isSameBasis } from "../../scene/result.ts";
import type { Context } from "../../shell/feature.ts";
import { CsvExport } from "../../widgets/csv-export.ts";
import type { Diagram, DiagramSource } from "../../widgets/diagram.ts";
import { basisNow } from "../../widgets/result.ts";
import { tickView } from "../../widgets/tick.ts";
import { Choices } from "./choices.ts";
import { diagramOf, modesDiagram } from "./diagrams.ts";
import type { Instrument, MeasureContext } from "./instrument.ts";
import { type InstrumentName, instrumentNames, instruments } from "./instruments.ts";
import { type Chain, findChains } from "./model/chains.ts";
import { type FoundModes, ModeFinder } from "./model/mode-finder.ts";
import { guideOf, isListedInFull, largestAxis, listQuantities } from "./model/quantities.ts";
import { NodeRings } from "./node-rings.ts";
import { Ruler } from "./ruler.ts";
import { tabsView } from "./tabs.ts";
import { nameText, text } from "./text.ts";
import { Timeline } from "./timeline.ts";

/** Editing these leaves the modes as they are. */
const ignoredByModes = /^(method|timeStep|substeps|iterations|precision|driver.*)$/;

export class Measure implements MeasureContext {
  readonly context: Context;
  readonly finder = new ModeFinder(() => this.context.update());
  readonly choices = new Choices();
  forces = false;
  velocities = false;
  readonly #live = Object.assign(document.createElement("div"), { className: "instrument" });
  readonly #timeline: Timeline;
  readonly #rings: NodeRings;
  readonly #ruler: Ruler;
  readonly #made = new Map<InstrumentName, Instrument>();
  #lab: Lab | undefined;
  readonly #export = new CsvExport(() => this.context.redraw());
  /** The one that was asked for, and the one on show, which differs if that is not offered. */
  #wanted: InstrumentName = "chart";
  #tab: InstrumentName = "chart";
  /** What has been worked out about the model, until that changes. */
  #known: {
    quantities?: Quantity[];
    chains?: Chain[];
    hasRods?: boolean;
    suitable?: InstrumentName[];
    unsettled?: [error: unknown];
  } = {};
  /** Why some of the settings cannot be followed, as found in this frame. */
  readonly #notes = new Set<string>();
  /** In a large scene, the nodes and springs that the user has asked for. */
  #picked = { nodes: [] as number[], springs: [] as number[] };

  constructor(context: Context) {
    this.context = context;
    this.#timeline = new Timeline(context);
    this.#rings = new NodeRings(context.stage);
    this.#ruler = new Ruler(context.stage);
  }

  readonly act = (action: () => unknown): void => {
    action();
    this.context.redraw();
  };

  get look(): Look {
    return this.context.stage.look;
  }

  get moving(): boolean {
    return this.context.playing || this.#timeline.skipping;
  }

  get #open(): boolean {
    return this.context.drawer === "measure";
  }

  get #instrument(): Instrument {
    const instrument = this.#made.get(this.#tab) ?? new instruments[this.#tab].Class(this);
    this.#made.set(this.#tab, instrument);
    return instrument;
  }

  get settings(): MeasureSettings {
    return this.choices.settings;
  }

  get tab(): InstrumentName {
    return this.#wanted;
  }

  set tab(name: InstrumentName) {
    this.#wanted = name;
    if (this.#open) this.choices.instrument = name;
    this.context.setupChanged();
    this.context.redraw();
  }

  choose(changes: MeasureSettings): void {
    this.choices.change(changes);
    this.context.setupChanged();
    this.context.redraw();
  }

  /** Those that mean something for this scene, and give nothing away. */
  suitable(playback: Playback): InstrumentName[] {
    const { built } = playback.experiment;
    this.#known.suitable ??= instrumentNames.filter((name) => {
      const { reveals, suits } = instruments[name];
      return (
        (!reveals || mayShow(built, reveals)) && (suits?.(built, this.chains(playback)) ?? true)
      );
    });
    return this.#known.suitable;
  }

  /** For a new lab, or none. */
  attach(lab: Lab | undefined, sameScene = false): void {
    this.close();
    for (const instrument of this.#made.values()) instrument.abandon?.();
    this.finder.clear();
    this.#ruler.place(undefined);
    for (const name of instrumentNames)
      if (!(lab && sameScene && instruments[name].outlastsEdits)) this.#made.delete(name);
    this.#picked = { nodes: [], springs: [] };
    this.#known = {};
    this.#lab = lab;
    if (lab && this.context.access.has("measure")) startRecording(lab);
    if (!lab) render(nothing, this.#live);
  }

  changed(playback: Playback): void {
    if (playback.lab !== this.#lab) this.attach(playback.lab, true);
    this.#known = {};
    this.#timeline.stop();
  }

  close(): void {
    this.#timeline.stop();
    this.#export.forget();
    this.#rings.clear();
    for (const instrument of this.#made.values()) instrument.close?.();
  }

  runOf({ lab }: Playback): number {
    const { count, current } = recordedSpan(lab);
    return count > 0 ? (readRecording(lab, { kind: "run" }, current, 1)[0] ?? 0) : 0;
  }

  runBasis(playback: Playback, settings?: Basis["settings"]): Basis {
    return basisNow(playback, { ...settings, run: this.runOf(playback) });
  }

  modeBasis(playback: Playback): Basis {
    return basisNow(playback, {}, ignoredByModes);
  }

  modesOf(playback: Playback): FoundModes | undefined {
    if (!mayShow(playback.experiment.built, "modes")) return undefined;
    const basis = this.modeBasis(playback);
    this.finder.request(playback.experiment, basis);
    const { result } = this.finder;
    return isSameBasis(result?.basis, basis) ? result?.value : undefined;
  }

  quantities({ experiment }: Playback): Quantity[] {
    this.#known.quantities ??= listQuantities(experiment.built, this.#picked);
    return this.#known.quantities;
  }

  quantity({ experiment: { built } }: Playback, name: string | undefined): Quantity | undefined {
    const quantity = name === undefined ? undefined : lookUpQuantity(built, name);
    if (name !== undefined && !quantity) this.noteMissing(name);
    if (!quantity || !mayShow(built, quantity.kind)) return undefined;
    const cause = quantity.kind === "displacement" && this.#whyUnsettled(built.lab);
    if (!cause) return quantity;
    this.#notes.add(text.noEquilibrium({ cause: explain(cause) }));
    return undefined;
  }

  noteMissing(name: string): void {
    this.#notes.add(text.missing({ name }));
  }

  #whyUnsettled(lab: Lab): unknown {
    try {
      if (!this.#known.unsettled) readNow(lab, { kind: "displacement" });
    } catch (error) {
      this.#known.unsettled = [error];
    }
    return this.#known.unsettled?.[0];
  }

  chains({ experiment }: Playback): Chain[] {
    this.#known.chains ??= findChains(experiment.built);
    return this.#known.chains;
  }

  mainPositions(playback: Playback): Quantity[] {
    const { lab } = playback;
    const positions = this.quantities(playback).filter(({ kind }) => kind === "position");
    const guide = guideOf(lab, positions[0]?.index ?? 0);
    this.#known.hasRods ??= hasRods(lab);
    // What hangs from a rod swings sideways.
    const falls = lab.dimensions > 1 && lab.get("gravity", 1) !== 0 && !this.#known.hasRods;
    const axis = guide.length > 0 ? largestAxis(guide) : Number(falls);
    return positions.filter((each) => each.axis === axis).slice(0, lab.dimensions > 1 ? 1 : 2);
  }

  view() {
    return this.#live;
  }

  beforeDraw(playback: Playback): void {
    if (this.#open) this.#prepare(playback, this.#wanted);
  }

  /** Of those on offer. While the panel is open, only of the one that it shows. */
  diagrams(playback: Playback): DiagramSource[] {
    const offered = this.context.access.has("measure") ? this.#offered(playback) : [];
    return (this.#open ? [this.#tab] : offered).map((name) => ({
      name,
      label: nameText[name](),
      isOpen: this.#open,
      read: () => this.#diagram(playback, name),
    }));
  }

  #diagram(playback: Playback, name: InstrumentName): Diagram {
    this.#prepare(playback, name);
    this.#show(playback);
    const found = name === "modes" && this.modesOf(playback);
    return found
      ? modesDiagram(playback, found)
      : diagramOf(playback, this.#instrument, this.#live);
  }

  #prepare(playback: Playback, wanted: InstrumentName): void {
    if (recordedSpan(playback.lab).count === 0) startRecording(playback.lab);
    const offered = this.#offered(playback);
    const tab = offered.includes(wanted) ? wanted : (offered[0] ?? "chart");
    if (tab !== this.#tab) {
      this.#made.get(this.#tab)?.close?.();
      this.#made.get(this.#tab)?.abandon?.();
      this.#export.forget();
      this.#tab = tab;
    }
    this.#notes.clear();
    this.#guarded(() => this.#instrument.beforeDraw?.(playback));
  }

  overlay(playback: Playback, view: View): void {
    if (this.#open) this.#instrument.overlay?.(view);
    this.#rings.draw(view, (this.#open && this.#instrument.ringed?.(playback)) || []);
    this.#ruler.draw(playback, view);
  }

  draw(playback: Playback): void {
    if (this.#open) this.#show(playback);
  }

  #show(playback: Playback): void {
    const recording = recordedSpan(playback.lab).count > 0;
    const instrument = this.#instrument;
    const own = recording ? this.#guarded(() => instrument.view(playback)) : undefined;
    if (!recording) this.#notes.add(text.tooLarge());
    const title =
      this.#tab === "chart" ? titleOf(playback) : `${titleOf(playback)} ${nameText[this.#tab]()}`;
    render(
      html`
        ${tabsView(this.#offered(playback), this.#tab, (name) => (this.tab = name))}
        ${this.context.ask("ownDataView", playback)}
        ${[...this.#notes].map((note) => html`<p class="callout">${note}</p>`)}
        ${own}
        ${own ? this.#export.view(title, () => instrument.columns(playback)) : nothing}
        ${recording ? this.#timeline.view(playback) : nothing}
        ${this.#extras(playback)}`,
      this.#live,
    );
    if (own) instrument.draw?.(playback);
  }

  #offered(playback: Playback): InstrumentName[] {
    return this.suitable(playback).filter((name) => this.context.access.offers(name));
  }

  /** What the engine refuses is said in the panel, and does not stop the lab. */
  #guarded<Value>(action: () => Value): Value | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof LabError)) throw error;
      this.#notes.add(explain(error));
      return undefined;
    }
  }

  #extras(playback: Playback) {
    const { built } = playback.experiment;
    const numberBox = (label: string, list: number[], count: number) => {
      const add = ({ target }: Event) => {
        const box = target as HTMLInputElement;
        if (!box.reportValidity() || box.value === "") return;
        list.push(box.valueAsNumber);
        this.act(() => (this.#known.quantities = undefined));
      };
      return html`<label class="field"><span>${label}</span><input type="number" min="0" max=${count - 1} placeholder="0–${count - 1}" @change=${add}></label>`;
    };
    const listsQuantities = !isListedInFull(built) && instruments[this.#tab].hasMenus;
    return html`
      <div class="ticks">
        ${!mayShow(built, "force") ? nothing : tickView(text.forceArrows(), this.forces, (checked) => this.act(() => (this.forces = checked)))}
        ${tickView(text.velocityArrows(), this.velocities, (checked) => this.act(() => (this.velocities = checked)))}
        ${tickView(text.ruler(), this.#ruler.shown, (checked) => this.act(() => this.#ruler.place(checked ? playback : undefined)))}
      </div>
      ${listsQuantities ? html`<div class="fields">${numberBox(text.addNode(), this.#picked.nodes, built.lab.nodeCount)}${numberBox(text.addSpring(), this.#picked.springs, built.lab.springCount)}</div>` : nothing}`;
  }
}
