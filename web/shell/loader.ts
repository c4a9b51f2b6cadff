// The life of one element: loading, live attributes, and freeing the wasm's memory when it goes.

import { LabError } from "../engine/errors.ts";
import { explain } from "../engine/explain.ts";
import { loadCore } from "../engine/load.ts";
import { prepareLanguage, watchLanguage } from "../page/languages.ts";
import { addClient, removeClient, wake } from "../page/loop.ts";
import { Playback } from "../page/playback.ts";
import { prefersStillness } from "../page/stillness.ts";
import { builtInNames, defaultSceneName, namingMethod } from "../scene/built-in.ts";
import { decodeSettings } from "../scene/link.ts";
import { opening, settingValues } from "../scene/opening.ts";
import type { Settings, Setup } from "../scene/setup.ts";
import { nearest } from "../scene/spelling.ts";
import { finish } from "../scene/work.ts";
import { readSetup, writeAccess } from "./attributes.ts";
import type { Feature, Host } from "./feature.ts";
import { Paper } from "./figure/paper.ts";
import { type LoadOptions, LoadTask, type Source } from "./load-task.ts";
import { Shell } from "./shell.ts";
import { adoptStyles } from "./styles.ts";
import { text } from "./text.ts";

export class Loader implements Host {
  readonly element: HTMLElement;
  readonly shell: Shell;
  /** Of the latest load. A failure is also shown in place, so nobody has to catch it. */
  ready: Promise<void> = Promise.resolve();
  readonly #features: readonly Feature[];
  readonly #paper: Paper;
  readonly #resizes = new ResizeObserver(wake);
  #stopWatchingLanguage = () => {};
  #present = false;
  #everPresent = false;
  /** Loads that wait for the element to be put in a page. */
  readonly #waiting: (() => void)[] = [];
  /** The latest load, until it has ended. */
  #task: LoadTask | undefined;
  #loads = 0;
  /** What the `values` attribute last set. */
  #attribute: Settings = { values: new Map() };
  /** The latest source, unless that was the attributes. */
  #chosen: Source | undefined;

  constructor(element: HTMLElement, features: readonly Feature[]) {
    this.element = element;
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    this.#features = features;
    this.shell = new Shell(this, root, features);
    this.#paper = new Paper(this.shell);
    this.#loadAttributes(false);
  }

  /** Gives the element up to another script's loader, which opens the same set-up. */
  handOver(makeNext: () => Loader): void {
    const setup = this.#task ? undefined : this.shell.setup(false);
    const source = setup ? async () => setup : this.#chosen;
    const { playing } = this;
    this.#loads++;
    this.#task?.cancel();
    this.#leavePage();
    for (const resume of this.#waiting.splice(0)) resume();
    const next = makeNext();
    if (this.element.isConnected) next.connected();
    if (setup) next.setPlaying(playing);
    const installed = () => setup && next.shell.emitChange("scene", next.shell.playback?.builtIn);
    if (source) next.load(source, { atOnce: !setup, installed });
    this.ready = next.ready;
  }

  get playing(): boolean {
    return !this.element.hasAttribute("paused");
  }

  get #student(): string | undefined {
    return this.element.getAttribute("student")?.trim() || undefined;
  }

  setPlaying(playing: boolean): void {
    this.element.toggleAttribute("paused", !playing);
  }

  connected(): void {
    this.#stopWatchingLanguage();
    this.#stopWatchingLanguage = watchLanguage(this.element, this.#followLanguage);
    if (this.#present) this.#followLanguage();
    // It may have come from another document.
    adoptStyles(this.shell.root, this.#features);
    this.#paper.watch(this.element.ownerDocument.defaultView);
    if (this.#present) {
      this.shell.stage.palette.forget();
      this.shell.redraw();
      return;
    }
    const { shell, element } = this;
    if (!this.#everPresent && prefersStillness()) this.setPlaying(false);
    this.#present = this.#everPresent = true;
    shell.readAccess();
    shell.render();
    addClient(element, shell);
    for (const target of [element, shell.stage.scene.box, shell.stage.trace.box])
      this.#resizes.observe(target);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  readonly #followLanguage = async (): Promise<void> => {
    await prepareLanguage(this.element);
    if (!this.#present) return;
    this.shell.render();
    this.shell.tell("languageChanged");
  };

  /** A move is a removal and an insertion, so the lab is freed only if it stays out. */
  disconnected(): void {
    queueMicrotask(() => {
      if (this.element.isConnected || !this.#present) return;
      const setup = this.shell.setup(true);
      this.#leavePage();
      // Kept as plain data, in case it is put back.
      if (setup && !this.#task) this.load(async () => setup);
    });
  }

  #leavePage(): void {
    this.#present = false;
    removeClient(this.element);
    this.#stopWatchingLanguage();
    this.#paper.watch(null);
    this.#resizes.disconnect();
    this.shell.leaveScene();
    this.shell.clear();
  }

  attributeChanged(name: string, before: string | null, value: string | null): void {
    const { shell } = this;
    if (name === "paused") {
      if ((before === null) === (value === null) || !shell.playback) return;
      shell.playingChanged();
      shell.emitChange("paused", value !== null);
    } else if (name === "scene" || name === "src") {
      this.#loadAttributes(name === "scene" && value !== null && shell.playback !== undefined);
    } else if (name === "student") {
      if (this.#everPresent && before !== value)
        this.ready = this.ready.catch(() => {}).then(() => this.#applyStudent());
    } else if (name === "values") {
      // Until the lab is first connected, the load that is waiting will read the attribute itself.
      if (this.#everPresent)
        this.ready = this.ready.catch(() => {}).then(() => this.#applyValues());
    } else {
      shell.readAccess();
      if (shell.playback && !this.#task) shell.reportAll(shell.access.problems(shell.playback));
      if (shell.playback) shell.designChanged();
    }
  }

  async open(source: Source, options: LoadOptions = {}): Promise<void> {
    const accepted = ({ controls }: Setup) => {
      // The list of controls was for the scene that has gone.
      writeAccess(this.element, { controls }, ["controls"]);
      this.setPlaying(!prefersStillness());
    };
    await this.load(source, { ...options, accepted }).catch(() => {});
  }

  /** Only the latest load takes effect. One that fails or is cancelled leaves a scene running. */
  load(source: Source, options: LoadOptions = {}): Promise<void> {
    const ticket = ++this.#loads;
    this.#task?.cancel();
    const task = new LoadTask(this.shell);
    this.#task = task;
    this.#chosen = source;
    let setup: Setup | undefined;
    const remembering: Source = async () => {
      setup = await source(task);
      return setup;
    };
    const failed = async (error: unknown): Promise<void> => {
      if (ticket !== this.#loads) return this.ready;
      task.end();
      if (!this.shell.playback) await this.#showStandIn(setup, ticket);
      if (ticket !== this.#loads) return this.ready;
      this.#task = undefined;
      if (task.signal.aborted) return;
      this.shell.speak();
      this.shell.report(error, { tone: "error", text: (options.describe ?? explain)(error) });
      throw error;
    };
    this.ready = this.#run(remembering, task, options).catch(failed);
    this.ready.catch(() => {});
    return this.ready;
  }

  /** For the public calls that need a running lab. */
  requirePlayback(): Playback {
    if (!this.shell.playback)
      throw new LabError(
        "invalid-value",
        "this lab has no scene yet; put it in a page and await its ready promise",
      );
    return this.shell.playback;
  }

  async #presence(signal: AbortSignal): Promise<void> {
    while (!this.#present && !signal.aborted)
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  async #run(source: Source, task: LoadTask, options: LoadOptions): Promise<void> {
    const { signal } = task;
    const wait = async () => {
      if (!options.atOnce) await this.#presence(signal);
      signal.throwIfAborted();
    };
    await wait();
    const spoken = prepareLanguage(this.element);
    const [core, setup] = await Promise.all([loadCore(), source(task), spoken]).finally(
      () => spoken,
    );
    const design = { ...setup, student: setup.student ?? this.#student };
    const playback = new Playback(await task.run(opening(core, design), 1), setup);
    try {
      await options.prepare?.(playback, signal);
      await wait();
    } catch (error) {
      playback.experiment.dispose();
      throw error;
    }
    this.shell.leaveScene(this.shell.playback !== undefined && !options.followsHistory);
    options.accepted?.(setup);
    // A lab that is only being put back carries on as it was.
    const isDecided = setup.paused !== undefined || setup.state !== undefined;
    if (playback.experiment.built.outline.view?.paused && !isDecided) this.setPlaying(false);
    this.#task = undefined;
    this.#install(playback, setup, setup.problems);
    options.installed?.();
  }

  /** Something to look at beside the message: the scene that was probably meant, or the usual one. */
  async #showStandIn(failed: Setup | undefined, ticket: number): Promise<void> {
    const core = await loadCore().catch(() => undefined);
    if (!core || !this.#present || ticket !== this.#loads) return;
    const meant =
      typeof failed?.scene === "string" ? nearest(failed.scene, builtInNames) : undefined;
    const setup = {
      scene: meant ?? defaultSceneName,
      values: (meant && failed?.values) || new Map(),
    };
    const playback = new Playback(finish(opening(core, setup)), {});
    this.shell.install(playback, setup);
  }

  #loadAttributes(byName: boolean): void {
    this.load((task) => readSetup(this.element, byName, task), {
      accepted: (setup) => {
        this.#attribute = setup;
      },
    });
    this.#chosen = undefined;
  }

  #install(playback: Playback, setup: Setup, problems: unknown[] = []): void {
    const { shell } = this;
    shell.speak();
    const replaces = shell.playback !== undefined;
    shell.install(playback, setup);
    shell.reportAll([...problems, ...playback.problems, ...shell.access.problems(playback)]);
    if (replaces) shell.emitChange("scene", playback.builtIn);
  }

  #applyStudent(): void {
    const { shell } = this;
    const experiment = this.#task ? undefined : shell.playback?.experiment;
    if (!experiment?.built.outline.worksheet || experiment.student === this.#student) return;
    if (shell.revise({ ...experiment.design, student: this.#student }, text.student()))
      shell.reportAll(shell.playback?.problems ?? []);
  }

  async #applyValues(): Promise<void> {
    const { shell } = this;
    const settings = await decodeSettings(this.element.getAttribute("values") ?? "");
    const { playback } = shell;
    // Values that were set just before a new scene are for that scene, which reads them itself.
    if (!playback || this.#task) return;
    const meant = ({ values }: Settings) =>
      namingMethod(playback.experiment.builtIn, values, "l-bfgs");
    const given = meant(settings);
    // A name that has left the attribute goes back to the scene's own value.
    const dropped = [...meant(this.#attribute).keys()].filter(
      (name) => !given.has(name) && playback.defaults.has(name),
    );
    const values = new Map([
      ...dropped.map((name): [string, string] => [name, String(playback.defaults.get(name))]),
      ...given,
    ]);
    this.#attribute = settings;
    if (shell.notice?.tone === "error" && !shell.notice.endsOnPlay) shell.notify(undefined);
    const problems = [
      ...settings.problems,
      ...finish(settingValues(playback.experiment, values)),
      ...playback.applyDisplay(settings),
    ];
    const { state, pins, cuts } = settings;
    if (state !== undefined || pins || cuts)
      shell.revise({ ...playback.experiment.design, state, pins, cuts }, text.start());
    if (shell.playback) shell.tell("settingsApplied", shell.playback, settings);
    shell.reportAll([
      ...problems,
      ...(shell.playback === playback ? [] : (shell.playback?.problems ?? [])),
    ]);
    shell.designChanged();
  }
}
