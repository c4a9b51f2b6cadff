// One experiment as a page runs it: playing or paused, with a view.

import type { ControlValue, SceneView, Simulation } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError } from "../engine/errors.ts";
import type { Lab } from "../engine/lab.ts";
import type { Camera, View } from "../engine/view.ts";
import type { Change, Experiment } from "../scene/experiment.ts";
import { parseNumber } from "../scene/numbers.ts";
import { type Opened, opening } from "../scene/opening.ts";
import type { Design, Display, Setup } from "../scene/setup.ts";
import { publicSimulation } from "../scene/simulation.ts";
import { stateOf } from "../scene/state.ts";
import { finish } from "../scene/work.ts";
import { inEnglish, phrase } from "../text/language.ts";
import { Clock } from "./clock.ts";
import { openView, refreshView } from "./scene-view.ts";
import { text } from "./text.ts";

/** Why a run stopped by itself. */
export type Halt = { reason: "pause-time" } | { reason: "failure"; error: unknown };

/** Finer than a pixel, and short in a link. */
const roundedCamera = (camera: Camera) => camera.map((value) => Number(value.toPrecision(5)));

export class Playback {
  readonly experiment: Experiment;
  readonly simulation: Simulation;
  /** What was wrong with the set-up, short of its scene. */
  readonly problems: unknown[];
  readonly clock = new Clock();
  onChange: (change: Change) => void = () => {};
  view: View;
  speed: number;
  /** Whether a body's faces are drawn, rather than its springs. */
  surface: boolean;
  /** Indices of the quantities in the trace. */
  traceAxes: [x: number, y: number];
  /** A new object each time that the design is changed. */
  lastChange: { what: string } | undefined;
  #region: Pick<SceneView, "min" | "max"> | undefined;

  constructor({ experiment, problems }: Opened, display: Display, region?: Playback["region"]) {
    const { outline, trace } = experiment.built;
    this.experiment = experiment;
    this.simulation = publicSimulation(experiment);
    this.#region = region;
    this.view = openView(experiment.built, region);
    this.speed = outline.view?.speed ?? 1;
    this.surface = outline.view?.surface ?? true;
    this.traceAxes = [trace?.x ?? 0, trace?.y ?? 0];
    this.problems = [...problems, ...this.applyDisplay(display)];
    experiment.onChange = (change) => this.#changed(change);
  }

  get lab(): Lab {
    return this.experiment.lab;
  }

  get core(): Core {
    return this.lab.core;
  }

  get defaults(): ReadonlyMap<string, ControlValue> {
    return this.experiment.defaults;
  }

  get builtIn(): string | undefined {
    return this.experiment.builtIn;
  }

  /** The one that is shown in place of the scene's own. */
  get region(): Pick<SceneView, "min" | "max"> | undefined {
    return this.#region;
  }

  /** Only what differs from the scene's own way. */
  get display(): Display {
    const { lab, outline, trace } = this.experiment.built;
    const [x, y] = this.traceAxes;
    const [camera, own] = [this.view.camera, this.view.ownCamera].map(roundedCamera);
    return {
      speed: this.speed === (outline.view?.speed ?? 1) ? undefined : String(this.speed),
      trace:
        trace && (x !== trace.x || y !== trace.y)
          ? [x, y].map((index) => trace.quantities[index]?.name ?? "")
          : undefined,
      // Only in 3D is the camera the user's to keep.
      camera: lab.dimensions === 3 && String(camera) !== String(own) ? camera : undefined,
      surface: this.surface === (outline.view?.surface ?? true) ? undefined : this.surface,
    };
  }

  /** Takes what it can, and returns what was wrong with the rest. */
  applyDisplay({ speed, trace, camera, surface }: Display): unknown[] {
    this.surface = surface ?? this.surface;
    const settings = [
      () => speed !== undefined && this.#setSpeed(speed),
      () => trace && this.#setTraceAxes(trace),
      () => camera && this.#setCamera(camera),
    ];
    return settings.flatMap((set) => {
      try {
        set();
        return [];
      } catch (error) {
        return [error];
      }
    });
  }

  /** A playback of another design of this scene, shown in the same way. */
  revised(design: Design): Playback {
    const playback = new Playback(finish(opening(this.core, design)), {}, this.#region);
    // A trace may have gone with its node, which is no fault.
    playback.applyDisplay(this.display);
    playback.view.camera = this.view.camera;
    return playback;
  }

  /** Runs for one frame. */
  advance(seconds: number, budget: number): Halt | undefined {
    const { lab, outline } = this.experiment.built;
    const timeStep = lab.get("timeStep");
    let toPause = Math.round(((outline.view?.pauseAt ?? Infinity) - lab.time()) / timeStep);
    if (toPause <= 0) toPause = Infinity;
    try {
      this.clock.advance(seconds, this.speed / timeStep, budget, {
        advance(mostSteps) {
          const completed = lab.advance(Math.min(mostSteps, toPause));
          toPause -= completed;
          return toPause > 0 ? completed : undefined;
        },
        progress: () => lab.progress,
      });
    } catch (error) {
      return { reason: "failure", error };
    }
    this.view.follow();
    return toPause === 0 ? { reason: "pause-time" } : undefined;
  }

  /** Makes the present positions and velocities the start, unless a run has torn something. */
  keepAsStart(): void {
    if (this.experiment.start.keepPresent()) this.lastChange = { what: text.start() };
  }

  restoreStart(): void {
    this.lastChange = { what: text.start() };
    this.experiment.restoreStart();
  }

  /** Shows this region rather than the scene's own, or the scene's own again. */
  showRegion(region: Playback["region"]): void {
    this.#region = region;
    this.#renewView(this.lab.dimensions === 3);
  }

  /** How a set-up says that it starts paused or playing: not at all, where it would play anyway. */
  pausedAs(paused: boolean): boolean | undefined {
    return paused || (this.experiment.built.outline.view?.paused ? false : undefined);
  }

  /** What opens this lab again, from its start or from `now`. */
  setup(now: boolean): Setup {
    const { experiment, lab, display } = this;
    if (!now) return { ...experiment.design, ...display };
    if (lab.brokenCount > 0)
      return { scene: experiment.forSharing(experiment.toScene()), values: new Map(), ...display };
    return {
      ...experiment.design,
      state: stateOf(lab, "now", experiment.built.drivers.count),
      ...display,
    };
  }

  #setSpeed(speed: string): void {
    const number = inEnglish(() => parseNumber("_speed", speed));
    if (!(number > 0 && number <= 1e30))
      throw new LabError("invalid-value", text.notASpeed, { field: "_speed", value: speed });
    this.speed = number;
  }

  #setTraceAxes(wanted: readonly string[]): void {
    const names = this.experiment.built.trace?.quantities.map(({ name }) => name) ?? [];
    const [x = -1, y = -1] = wanted.map((name) => names.indexOf(name));
    if (x < 0 || y < 0)
      throw new LabError("invalid-value", text.notATrace, {
        field: "_trace",
        choices: names,
        value: wanted.join(),
      });
    this.traceAxes = [x, y];
  }

  #setCamera(numbers: readonly number[]): void {
    if (numbers.length > 6 || numbers.some((value) => Math.abs(value) > this.core.anyNumber.max))
      throw new LabError("invalid-value", text.notACamera, {
        field: "_camera",
        value: numbers.join(),
      });
    this.view.camera = this.view.ownCamera.map((own, index) => numbers[index] ?? own) as Camera;
  }

  #renewView(keepsCamera: boolean): void {
    const old = this.view;
    this.view = openView(this.experiment.built, this.#region);
    if (keepsCamera) this.view.camera = old.camera;
    old.close();
  }

  #changed(change: Change): void {
    if (change.type === "disposed") {
      this.view.close();
    } else if (this.view.lab !== this.lab) {
      this.#renewView(true);
    }
    if (change.type === "edit") this.lastChange = { what: text.property() };
    if (change.type === "control")
      this.lastChange = {
        what: phrase(this.experiment.control(change.name).spec.label) ?? change.name,
      };
    if (change.type === "edit" || change.type === "control" || change.type === "reset")
      refreshView(this.view, this.experiment.built);
    if (change.type === "reset") this.view.rewind();
    if (change.type === "motion") this.view.follow();
    if (change.type === "reset" || change.type === "motion") this.clock.settle();
    this.onChange(change);
  }
}
