// One lab's state on the page: its playback, its open drawer and its notice. It knows no feature.

import { render } from "lit";
import { LabError } from "../engine/errors.ts";
import { explain } from "../engine/explain.ts";
import type { Size, View } from "../engine/view.ts";
import { languageOf } from "../page/languages.ts";
import { type FrameClient, wake } from "../page/loop.ts";
import { labAddress } from "../page/origin.ts";
import type { Halt, Playback } from "../page/playback.ts";
import type { Change } from "../scene/experiment.ts";
import { encodeLink } from "../scene/link.ts";
import type { Design, Setup } from "../scene/setup.ts";
import { useLanguage } from "../text/language.ts";
import type { DiagramSource } from "../widgets/diagram.ts";
import type { Access } from "./access.ts";
import { readAccess } from "./attributes.ts";
import type { Ask, Context, Extension, Feature, Host, Tell } from "./feature.ts";
import { checkDivergence, haltNotice, isBlowUp } from "./halts.ts";
import { KeyboardInput } from "./keyboard.ts";
import { layout } from "./layout.ts";
import { Meters } from "./meters.ts";
import type { Notice } from "./notice.ts";
import { OrbitInput } from "./orbit.ts";
import { basicPanels, type Drawer, type Panel } from "./panel.ts";
import { PointerInput } from "./pointer.ts";
import { remarksOn } from "./remarks.ts";
import { Stage, type StageOwner, type Tool } from "./stage.ts";
import { lossNotice } from "./start-tools.ts";
import { text } from "./text.ts";
import { TopBar } from "./top-bar.ts";

/** A link may hold any number of bad values. */
const mostListed = 200;

type Hook = (...given: unknown[]) => never;

export class Shell implements Context, FrameClient, StageOwner {
  readonly host: Host;
  readonly root: ShadowRoot;
  readonly frame = Object.assign(document.createElement("div"), { className: "frame" });
  readonly stage = new Stage(this);
  readonly #keyboard = new KeyboardInput(this.stage);
  readonly orbit = new OrbitInput(this.stage);
  readonly #pointer = new PointerInput(this.stage, this.orbit);
  readonly #meters = new Meters();
  readonly #topBar = new TopBar(this);
  readonly #extensions: Extension[];
  readonly #panels: Panel[];
  playback: Playback | undefined;
  access: Access;
  drawer: string | undefined;
  notice: Notice | undefined;
  dirty = false;
  #announcement = "";
  #renderQueued = false;
  /** The name of the diagram whose panel was open until another, such as Share, took its place. */
  #covered: string | undefined;
  /** What the last frame showed that no event tells of. */
  #seen = { camera: "", runHasBegun: false };

  constructor(host: Host, root: ShadowRoot, features: readonly Feature[]) {
    this.host = host;
    this.root = root;
    root.replaceChildren(this.frame);
    for (const type of "click pointerdown pointerup keydown input change drop".split(" "))
      this.frame.addEventListener(type, () => this.speak(), { capture: true, passive: true });
    this.#extensions = features.map((feature) => feature.create(this));
    this.#panels = [...basicPanels, ...this.#extensions.flatMap(({ panels }) => panels ?? [])];
    this.access = readAccess(host.element, this.#panels, this.#limits);
  }

  readonly tell: Tell = (name, ...given) => {
    for (const extension of this.#extensions) (extension[name] as Hook | undefined)?.(...given);
  };

  readonly ask: Ask = (name, ...given) =>
    this.#extensions.flatMap(
      (extension) => (extension[name] as Hook | undefined)?.(...given) ?? [],
    );

  readonly #limits = () => this.ask("limits")[0];

  offerFiles(files: readonly File[]): boolean {
    return this.#extensions.some(({ takesFiles }) => takesFiles?.(files));
  }

  get playing(): boolean {
    return this.host.playing;
  }

  get running(): boolean {
    return this.playing && this.playback !== undefined && !this.#openDrawer?.fillsLab;
  }

  get #openDrawer(): Drawer | undefined {
    const panel = this.#panels.find(({ name }) => name === this.drawer);
    return panel && this.access.has(panel.name) ? panel.drawer : undefined;
  }

  get arrows() {
    const shows = (of: "forces" | "velocities") => this.ask("showsArrows", of).includes(true);
    return { forces: shows("forces"), velocities: shows("velocities") };
  }

  get editing(): boolean {
    return this.ask("editing").includes(true);
  }

  get toolInHand(): Tool | undefined {
    return this.ask("toolInHand")[0];
  }

  overlay(playback: Playback, view: View): void {
    this.tell("overlay", playback, view);
  }

  readAccess(playback = this.playback): void {
    this.access = readAccess(this.host.element, this.#panels, this.#limits, playback);
  }

  /** Keeps what must be kept of the scene, as another is about to take its place. */
  leaveScene(chosen = false): void {
    if (this.playback) this.tell("flush");
    this.tell("leave", chosen);
  }

  /** Takes a playback of another scene. */
  install(playback: Playback, setup: Setup): void {
    this.readAccess(playback);
    this.#take(playback, false);
    // Another scene starts from the top, wherever the last was scrolled to.
    for (const box of this.frame.querySelectorAll(".lab, .main, .drawer-body")) box.scrollTop = 0;
    this.tell("opened", playback, setup);
    this.#show(playback);
  }

  /** Frees the playback, and has none. */
  clear(): void {
    this.#take(undefined, false);
    this.#show(undefined);
  }

  replace(design: Design): void {
    const playback = this.playback?.revised(design);
    if (!playback) return;
    this.#take(playback, true);
    this.readAccess();
    this.#show(playback);
    this.emitChange("scene", playback.builtIn);
  }

  revise(design: Design, what: string): boolean {
    this.tell("flush");
    try {
      this.replace(design);
    } catch (error) {
      this.report(error);
      return false;
    }
    if (this.playback) this.playback.lastChange = { what };
    return true;
  }

  /** Frees the old playback. */
  #take(playback: Playback | undefined, sameScene: boolean): void {
    this.#pointer.cancel();
    this.#keyboard.leave();
    const old = this.playback;
    this.playback = playback;
    if (old) old.onChange = () => {};
    old?.experiment.dispose();
    if (playback) playback.onChange = (change) => this.#changed(change);
    this.notice = undefined;
    this.stage.pinning = false;
    this.#meters.energy.rewind();
    const open = this.#panels.find(({ name }) => name === this.drawer)?.drawer;
    if (!sameScene && open?.isOfOneScene) this.drawer = undefined;
    if (!sameScene) this.#covered = undefined;
    if (!sameScene) this.#topBar.forget();
    this.tell("attach", playback, sameScene);
  }

  #show(playback: Playback | undefined): void {
    if (!playback) {
      this.stage.scene.release();
      this.stage.trace.release();
    }
    this.#seen.camera = String(playback?.view.camera);
    this.render();
    // Now, so that the page does not shift when the lab first comes into sight.
    if (playback) this.#showMeters(playback);
    this.designChanged();
  }

  setup(now: boolean): Setup | undefined {
    const { playback, access } = this;
    if (!playback) return undefined;
    const { controls, panels } = access;
    const paused = playback.pausedAs(!this.playing);
    return Object.assign(
      {
        ...playback.setup(now),
        paused,
        controls,
        panels,
        language: this.host.element.lang || undefined,
      },
      ...this.ask("ownSetup"),
    );
  }

  async link(now: boolean): Promise<string> {
    const [own] = this.ask("link", now);
    return own ?? `${labAddress()}#${await encodeLink(this.setup(now) as Setup)}`;
  }

  readLayout(): Size {
    this.dirty = this.stage.measure() || this.dirty;
    return this.stage.pixels;
  }

  runFrame(seconds: number, budget: number): void {
    this.speak();
    if (this.playback && this.running)
      this.halt(this.playback.advance(seconds, budget) ?? checkDivergence(this.playback));
    this.dirty = false;
    if (!this.playback) return;
    this.stage.followThrow(this.playback);
    this.tell("beforeDraw", this.playback);
    if (!this.#openDrawer?.fillsLab) this.stage.draw(this.playback);
    this.tell("afterDraw", this.playback);
    this.#showMeters(this.playback);
    this.#noticeChanges(this.playback);
  }

  redraw(): void {
    this.dirty = true;
    wake();
  }

  render(): void {
    this.speak();
    const focused = this.root.activeElement?.closest(".drawer") && this.root.activeElement;
    render(layout(this, this.#meters, this.#topBar, this.#announcement), this.frame);
    this.#meters.energy.showsMethod = this.frame.querySelector(".control.of-method") !== null;
    // A button that has done its work and gone would leave the keyboard nowhere.
    if (focused?.isConnected === false)
      (this.root.getElementById("drawer-title") ?? this.stage.scene.box).focus({
        preventScroll: true,
      });
    this.redraw();
  }

  update(): void {
    if (this.#renderQueued) return;
    this.#renderQueued = true;
    queueMicrotask(() => {
      this.#renderQueued = false;
      this.render();
    });
  }

  designChanged(): void {
    this.tell("designChanged");
    this.setupChanged();
    this.update();
  }

  setupChanged(): void {
    this.tell("setupChanged");
  }

  announce(words: string): void {
    this.#announcement = words;
    this.update();
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
    this.update();
  }

  report(error: unknown, notice: Notice = { tone: "error", text: explain(error) }): void {
    this.notify(notice);
    const code = error instanceof LabError ? error.code : "unsupported";
    // It must not bubble, or window.onerror would take it for a script's crash.
    this.host.element.dispatchEvent(
      new CustomEvent("error", { detail: { code, message: notice.text } }),
    );
  }

  /** Shows them all together, and tells the host page of each. */
  reportAll(errors: unknown[]): void {
    for (const error of errors) this.report(error);
    if (errors.length > 1)
      this.notify({
        tone: "error",
        text: text.manyProblems({ count: errors.length }),
        points: errors.slice(0, mostListed).map((error) => explain(error)),
      });
  }

  emitChange(name: string, value: unknown): void {
    this.host.element.dispatchEvent(
      new CustomEvent("change", { bubbles: true, detail: { name, value } }),
    );
  }

  togglePlay(): void {
    this.host.setPlaying(!this.playing);
  }

  playingChanged(): void {
    this.playback?.clock.settle();
    if (this.playing && this.notice?.endsOnPlay) this.notice = undefined;
    this.designChanged();
  }

  toggleDrawer(drawer: string): void {
    this.showDrawer(this.drawer === drawer ? undefined : drawer);
    const next = this.root.querySelector<HTMLElement>(
      this.drawer ? ".drawer h2" : `[data-drawer="${drawer}"]`,
    );
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }

  showDrawer(drawer: string | undefined): void {
    this.#covered = drawer && this.playback && this.diagramInUse(this.playback)?.name;
    this.drawer = drawer;
    this.#topBar.closeMenu();
    this.tell("drawerChanged");
    this.render();
  }

  diagramInUse(playback: Playback): DiagramSource | undefined {
    const all = this.ask("diagrams", playback).flat();
    return all.find(({ isOpen }) => isOpen) ?? all.find(({ name }) => name === this.#covered);
  }

  /** Labs on one page may differ in language. */
  speak(): void {
    useLanguage(languageOf(this.host.element));
  }

  #noticeChanges({ view, experiment }: Playback): void {
    const before = this.#seen;
    this.#seen = { camera: String(view.camera), runHasBegun: experiment.start.runHasBegun };
    if (this.#seen.camera !== before.camera) this.setupChanged();
    if (this.#seen.runHasBegun !== before.runHasBegun) this.update();
  }

  #showMeters(playback: Playback): void {
    this.#meters.show(
      playback,
      this.playing,
      !(playback.surface && this.stage.canShowSurface(playback)),
    );
  }

  halt(halt: Halt | undefined): void {
    const { playback } = this;
    if (!halt || !playback) return;
    const notice = haltNotice(this, playback, halt);
    if (isBlowUp(halt)) this.#meters.energy.rewind();
    this.host.setPlaying(false);
    if (halt.reason === "failure") {
      this.report(halt.error, notice);
    } else {
      this.notify(notice);
    }
  }

  #changed(change: Change): void {
    if (change.type === "disposed") {
      this.playback = undefined;
      this.leaveScene();
      this.clear();
      this.notify({ tone: "info", text: text.disposed() });
      return;
    }
    if (change.type === "motion") {
      this.redraw();
      return;
    }
    if (this.playback) this.tell("changed", this.playback, change);
    const goesOn = change.type === "control" && change.name === this.notice?.control;
    if (this.notice?.endsOnChange && change.type !== "reset" && !goesOn) this.notice = undefined;
    if (change.type === "reset") {
      this.stage.putPinBack();
      this.#pointer.cancel();
      this.#keyboard.leave();
      this.#meters.energy.rewind();
      if (this.notice?.endsOnPlay) this.notice = undefined;
    }
    this.designChanged();
    if (change.type === "control") {
      remarksOn(this.playback).delete(change.name);
      if (change.lost && this.playback)
        this.notify(lossNotice(this, this.playback, change.name, change.lost));
      if (!this.playback?.experiment.isStudents(change.name))
        this.emitChange(change.name, change.value);
    }
  }
}
