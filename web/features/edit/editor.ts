// The editor of one lab: which tool is in hand, and the edits that reach the running scene.

import type { Playback } from "../../page/playback.ts";
import type { Change } from "../../scene/experiment.ts";
import type { Design } from "../../scene/setup.ts";
import type { Context } from "../../shell/feature.ts";
import { sandboxName } from "./model/blank.ts";
import { type PartDefaults, partDefaultsOf } from "./model/build.ts";
import { collides } from "./model/collisions.ts";
import { describeLosses, explainRefusal } from "./model/names.ts";
import type { RingFilling } from "./model/pieces.ts";
import type { Edit, Plan, Region, Selection } from "./model/plan.ts";
import { type EditName, Session } from "./model/session.ts";
import { gridStepOf, regionOf } from "./model/space.ts";
import { editNames, names, text } from "./text.ts";

/** Changes come in bursts while a slider moves. */
const quietMilliseconds = 250;

export type ToolName =
  "select" | "mass" | "spring" | "pin" | "chain" | "grid" | "ring" | "string" | "knife";

export type InspectorTab = "parts" | "world" | "sliders" | "scene";

/** What decides the region on show. */
const framingOf = ({ walls, view }: Plan) => String([walls?.min, walls?.max, view?.layout]);

/** Cuts are no part of a plan until they are an edit, so undoing that edit must mend them. */
const uncut = ({ cuts: _, ...design }: Design): Design => design;

export class Editor {
  readonly context: Context;
  /** Made when the editor is first opened on a scene, and kept until another scene is opened. */
  session: Session | undefined;
  tool: ToolName = "select";
  tab: InspectorTab = "parts";
  region: Region = { min: [], max: [] };
  partDefaults: PartDefaults = { mass: 1, width: 0, stiffness: 1, damping: 0 };
  settings = {
    snap: true,
    step: 1,
    stretches: false,
    links: 8,
    columns: 4,
    rows: 3,
    count: 12,
    braced: true,
    filling: "spokes" as RingFilling,
  };
  /** By box: what is typed in it but not yet taken, and why it was refused. */
  readonly entries = new Map<string, { text: string; complaint?: () => string }>();
  /** The control whose settings are unfolded. */
  expandedSlider: number | undefined;
  /** Whether the inspector also shows the rows that few lessons need. */
  showsAll = false;
  /** The labels of the rows that have been set since the selection was made. */
  readonly keptInView = new Set<string>();
  #wasOpen = false;
  #lastRecorded: Playback["lastChange"];
  /** By the lab's record of a change. One that is not here was to the start. */
  readonly #sources = new WeakMap<object, string>();
  #timer: number | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  get open(): boolean {
    const { drawer, access } = this.context;
    return drawer === "edit" && access.has("edit") && this.session !== undefined;
  }

  /** Whether the picture shows the plan, rather than what a run has made of it. */
  get atStart(): boolean {
    const lab = this.context.playback?.lab;
    return !this.context.playing && lab?.time() === lab?.time("start") && !this.damaged;
  }

  get damaged(): boolean {
    return (this.context.playback?.lab.brokenCount ?? 0) > 0;
  }

  /** Undefined while the pointer is a hand, as it is in a run. */
  get toolInHand(): ToolName | undefined {
    return this.tool === "knife" || (this.open && this.atStart) ? this.tool : undefined;
  }

  /** The scene has gone. */
  forget(): void {
    this.session = undefined;
    this.#wasOpen = false;
    this.tool = "select";
    this.tab = "parts";
    this.expandedSlider = undefined;
    this.entries.clear();
  }

  opened({ builtIn }: Playback): void {
    if (builtIn !== sandboxName || !this.context.access.has("edit")) return;
    this.tool = "spring";
    this.context.showDrawer("edit");
  }

  drawerChanged(): void {
    const { playback, drawer } = this.context;
    const open = drawer === "edit";
    if (!playback || open === this.#wasOpen) return;
    this.#wasOpen = open;
    this.putKnifeDown();
    if (open) {
      this.session ??= this.#begin(playback);
      this.context.stage.pinning = false;
      this.#keepCuts(playback);
      this.rewind();
      this.fit();
    } else {
      playback.showRegion(undefined);
    }
  }

  /** Going back to the start mends springs, so those that were cut before the run become an edit. */
  #keepCuts({ experiment }: Playback): void {
    if (!experiment.start.changes.cuts) return;
    this.context.host.setPlaying(false);
    this.apply(editNames.cut, () => ({
      plan: experiment.toSceneWithCuts() as Plan,
      selection: {},
    }));
  }

  /** The lab's own controls, a drag or a script may have changed the scene. */
  designChanged(): void {
    clearTimeout(this.#timer);
    if (this.open || this.session?.toUndo)
      this.#timer = setTimeout(() => this.recordOutsideChange(), quietMilliseconds);
  }

  changed({ lastChange }: Playback, change: Change): void {
    if (lastChange && change.type === "control") this.#sources.set(lastChange, `:${change.name}`);
    if (lastChange && change.type === "edit") this.#sources.set(lastChange, "property");
  }

  /** Makes the latest change from outside the editor a step of the history. */
  recordOutsideChange(): void {
    const { playback } = this.context;
    const change = playback?.lastChange;
    if (!playback || !change || change === this.#lastRecorded || !this.session) return;
    this.#lastRecorded = change;
    const plan = playback.experiment.toScene("start") as Plan;
    const source = this.#sources.get(change) ?? "start";
    this.session.record(
      () => editNames.change(change),
      source,
      plan,
      uncut(playback.experiment.design),
    );
    this.#afterStep();
  }

  /** Takes what is still in a box or a slider, as the page is about to go. */
  finishTyping(): void {
    if (this.entries.size > 0) this.context.root.activeElement?.dispatchEvent(new Event("change"));
    this.recordOutsideChange();
  }

  /** Pauses at the start, which is what edits change. */
  rewind(): void {
    this.context.host.setPlaying(false);
    if (!this.atStart) this.context.playback?.experiment.reset();
  }

  fit(): void {
    this.recordOutsideChange();
    if (!this.session || !this.open) return;
    this.region = regionOf(this.session.plan);
    this.context.playback?.showRegion(this.region);
    this.context.update();
  }

  choose(tool: ToolName): void {
    this.tool = tool;
    this.tab = tool === "knife" ? this.tab : "parts";
    this.entries.clear();
    if (tool !== "knife") this.rewind();
    if (tool !== "knife" && tool !== "select") this.select({});
    this.context.update();
  }

  putKnifeDown(): void {
    if (this.tool === "knife") this.tool = "select";
    this.context.update();
  }

  select(selection: Selection): void {
    if (!this.session) return;
    this.session.selection = selection;
    this.keptInView.clear();
    this.expandedSlider = undefined;
    this.tab = "parts";
    this.entries.clear();
    this.context.update();
  }

  /** Unfolds a control's settings, or folds them if they were the ones on show. */
  toggleSlider(index: number | undefined): void {
    this.expandedSlider = index === this.expandedSlider ? undefined : index;
    this.entries.clear();
    this.context.update();
  }

  /** Throws if the result is no scene, and then nothing has changed. */
  commit(name: EditName, make: (session: Session) => Edit | Plan | undefined): void {
    this.recordOutsideChange();
    const { session } = this;
    const made = session && make(session);
    if (!session || !made) return;
    const edit: Edit = "plan" in made ? made : { plan: made, selection: session.selection };
    if (edit.plan === session.plan) return;
    const before = session.plan;
    const start = () => this.context.playback?.experiment.start;
    const hadChangedStart = start()?.changed;
    session.edit(name, edit, start());
    this.context.announce(text.done({ edit: name() }));
    // In the list of sliders, their going is plain to see.
    const unseen = this.tab === "sliders" ? [] : describeLosses(before, session.plan);
    const losses = edit.loss ? [edit.loss] : unseen;
    if (hadChangedStart && !start()?.changed) losses.push(text.startReplaced());
    const undo = () => {
      this.rewind();
      this.undo();
    };
    if (losses.length > 0)
      this.context.notify({
        tone: "info",
        text: losses.join(" "),
        actions: [{ label: names.undo(), run: undo }],
        endsOnPlay: true,
        endsOnChange: true,
      });
    this.#afterStep(before);
  }

  /** The same, with a failure shown over the scene. */
  apply(name: EditName, make: (session: Session) => Edit | Plan | undefined): void {
    try {
      this.commit(name, make);
    } catch (error) {
      const reason = explainRefusal(error, this.session?.plan);
      this.context.notify({ tone: "error", text: text.refused({ reason }) });
    }
  }

  /** What Undo would take back. Damage from a run is the latest thing to have happened. */
  get toUndo(): EditName | undefined {
    return this.damaged ? editNames.damage : this.session?.toUndo;
  }

  undo(): void {
    this.recordOutsideChange();
    if (this.toUndo === undefined) return;
    this.context.announce(text.undone({ edit: this.toUndo() }));
    if (this.damaged) {
      this.rewind();
    } else {
      this.#stepHistory("undo");
    }
  }

  redo(): void {
    this.recordOutsideChange();
    if (this.session?.toRedo === undefined) return;
    this.context.announce(text.redone({ edit: this.session.toRedo() }));
    this.#stepHistory("redo");
  }

  #stepHistory(way: "undo" | "redo"): void {
    const before = this.session?.plan;
    this.context.host.setPlaying(false);
    this.session?.[way]();
    this.entries.clear();
    this.#afterStep(before);
  }

  #begin(playback: Playback): Session {
    const plan = playback.experiment.toScene("start") as Plan;
    this.#lastRecorded = playback.lastChange;
    this.partDefaults = partDefaultsOf(plan);
    this.settings.step = gridStepOf(regionOf(plan));
    return new Session(playback.lab.core, plan, uncut(playback.experiment.design), (design) =>
      this.#run(design),
    );
  }

  #run(design: Design): void {
    this.context.replace(design);
    this.#lastRecorded = undefined;
    // The list was of controls that may have gone, and would leave new ones out.
    this.context.host.element.removeAttribute("controls");
  }

  /** The history is at another step. */
  #afterStep(before?: Plan): void {
    const { session, context } = this;
    if (!session) return;
    const ownRegion = (plan: Plan) => String([plan.view?.min, plan.view?.max]);
    // A region that is typed is shown at once. One that a drag has widened would move under the pointer.
    const isRetyped =
      before && this.tab === "world" && ownRegion(before) !== ownRegion(session.plan);
    if (isRetyped || (before && framingOf(before) !== framingOf(session.plan))) this.fit();
    if (before && collides(before) !== collides(session.plan))
      this.partDefaults = { ...this.partDefaults, radius: partDefaultsOf(session.plan).radius };
    context.tell("edited");
    context.update();
  }
}
