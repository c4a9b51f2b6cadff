// What a feature is, and all that it and the shell know of each other.
import type { View } from "../engine/view.ts";
import type { Halt, Playback } from "../page/playback.ts";
import type { Control } from "../scene/controls.ts";
import type { Change } from "../scene/experiment.ts";
import type { Design, Settings, Setup } from "../scene/setup.ts";
import type { DiagramSource } from "../widgets/diagram.ts";
import type { Access, Limits } from "./access.ts";
import type { LoadOptions, Source } from "./load-task.ts";
import type { Notice } from "./notice.ts";
import type { OrbitInput } from "./orbit.ts";
import type { Panel } from "./panel.ts";
import type { Stage, Tool } from "./stage.ts";

export interface Feature {
  /** Style sheets, as text. One that several features list is used once. */
  styles?: readonly string[];
  /** Called once for each lab, before it has a scene. */
  create(context: Context): Extension;
}

/** A feature's part in one lab. It has only the hooks that it needs. */
export interface Extension extends Partial<Events>, Partial<Questions>, Partial<Slots> {
  panels?: Panel[];
}

/** What features are told, in the order that they are listed. */
export interface Events {
  /** This is the one lab of Springlab's own page. */
  takePage(): void;
  /** Whatever is still being typed must be taken now. */
  flush(): void;
  /** The scene is about to go. `chosen` if the user or a script has asked for another. */
  leave(chosen: boolean): void;
  /** There is a new playback, or none. `sameScene` if it is only another design. */
  attach(playback: Playback | undefined, sameScene: boolean): void;
  /** After `attach`, for another scene. */
  opened(playback: Playback, setup: Setup): void;
  /** After `opened`, for a scene from the user's file. */
  fileOpened(): void;
  /** The experiment has changed, by more than its motion. */
  changed(playback: Playback, change: Change): void;
  /** The `values` attribute has changed. */
  settingsApplied(playback: Playback, settings: Settings): void;
  designChanged(): void;
  setupChanged(): void;
  /** The lab may now speak another language. */
  languageChanged(): void;
  /** An edit has been made or undone. */
  edited(): void;
  drawerChanged(): void;
  /** Another tool is being taken up. */
  putToolDown(): void;
  resetView(): void;
  /** One of those that `instruments` lists is wanted on show. */
  showInstrument(name: string): void;
  beforeDraw(playback: Playback): void;
  /** Draws over the scene. */
  overlay(playback: Playback, view: View): void;
  afterDraw(playback: Playback): void;
}

/** A ready-made worksheet, as the gallery lists it. */
export interface ListedWorksheet {
  title: string;
  summary: string;
  /** The built-in scene whose picture stands for it. */
  scene: string;
  open(): void;
}

/** What features are asked. */
export interface Questions {
  /** The picture is a drawing board. */
  editing(): boolean;
  /** The picture shows a drawing, and not what a run has made of it. */
  showsDrawing(): boolean;
  hasEdits(): boolean;
  toolInHand(): Tool | undefined;
  showsArrows(of: "forces" | "velocities"): boolean;
  /** True if it took the key. */
  takesKey(event: KeyboardEvent): boolean;
  /** True if it took these dropped files, in which case no later feature is asked. */
  takesFiles(files: readonly File[]): boolean;
  /** What is offered for now, within what the lab offers. It is no part of the set-up. */
  limits(): Limits | undefined;
  /** Those inside its panel, which `limits` can name one by one. */
  instruments(): { name: string; label: string; panel: string }[];
  worksheets(): ListedWorksheet[];
  /** What it can draw in a picture, or on paper. */
  diagrams(playback: Playback): DiagramSource[];
  /** What it adds to the set-up. */
  ownSetup(): Partial<Setup>;
  /** In place of the plain link to the set-up. */
  link(now: boolean): Promise<string>;
  /** The last slow step before a scene from the user's file is shown. */
  prepareFile(playback: Playback, signal: AbortSignal): Promise<void>;
}

/** The places where features may put markup. */
export interface Slots {
  brandView(): unknown;
  /** After the buttons of the drawers. */
  headerView(): unknown;
  bannerView(): unknown;
  /** A card beside the lab, which stays while drawers open and close. */
  sideView(playback: Playback): unknown;
  toolbarView(playback: Playback): unknown;
  /** In place of the scene's hint. */
  helpView(playback: Playback): unknown;
  /** On the stage, beside the picture. */
  stageView(playback: Playback): unknown;
  /** In the corner of the scene: tools, and after them the camera's buttons. */
  toolsView(playback: Playback): unknown;
  zoomView(playback: Playback): unknown;
  controlNoteView(playback: Playback, control: Control): unknown;
  /** Under the lab, on a printed page. */
  paperView(playback: Playback): unknown;
  /** The rest are placed by other features. The first goes in the gallery, with its search. */
  ownScenesView(matches: (title: string) => boolean): unknown;
  /** Under Measure. */
  ownDataView(playback: Playback): unknown;
  /** In the editor, with what concerns the whole scene. */
  sceneToolsView(playback: Playback): unknown;
  filePickerView(label: string, detail: string): unknown;
}

type Asked = Questions & Slots;
export type Ask = <Name extends keyof Asked>(
  name: Name,
  ...given: Parameters<Asked[Name]>
) => NonNullable<ReturnType<Asked[Name]>>[];

export type Tell = <Name extends keyof Events>(
  name: Name,
  ...given: Parameters<Events[Name]>
) => void;

/** What the element does for its shell. */
export interface Host {
  readonly element: HTMLElement;
  readonly playing: boolean;
  /** Of the latest load. */
  readonly ready: Promise<void>;
  setPlaying(playing: boolean): void;
  /** Opens a scene that the user chose. A failure is reported, and keeps the current one. */
  open(source: Source, options?: LoadOptions): Promise<void>;
  /** The same with the attributes left as they are, and a failure also thrown. */
  load(source: Source, options?: LoadOptions): Promise<void>;
}

export interface Context {
  readonly host: Host;
  readonly root: ShadowRoot;
  /** Holds all that the lab shows. */
  readonly frame: HTMLElement;
  readonly stage: Stage;
  readonly orbit: OrbitInput;
  readonly playback: Playback | undefined;
  readonly playing: boolean;
  readonly editing: boolean;
  readonly access: Access;
  /** The name of the open one. */
  readonly drawer: string | undefined;
  readonly notice: Notice | undefined;
  readonly tell: Tell;
  /** The answers of the features that have one. */
  readonly ask: Ask;

  /** Offers files to each feature in turn. False if none took them. */
  offerFiles(files: readonly File[]): boolean;
  /** What opens this lab again as it is offered now, from its start or from `now`. */
  setup(now: boolean): Setup | undefined;
  /** Runs another design of the same scene. If that throws, nothing has changed. */
  replace(design: Design): void;
  /** The same, recorded as a change to `what`. A failure is reported, and gives false. */
  revise(design: Design, what: string): boolean;
  halt(halt: Halt): void;
  /** The model or its start has changed. */
  designChanged(): void;
  /** Something has changed that a link would record, though perhaps not the model. */
  setupChanged(): void;

  showDrawer(name: string | undefined): void;
  /** Also moves the keyboard's focus. */
  toggleDrawer(name: string): void;
  /** Renders the markup once, however many changes come in one task. */
  update(): void;
  /** Renders it at once. */
  render(): void;
  /** Asks for a new picture. */
  redraw(): void;
  /** To a screen reader. */
  announce(text: string): void;
  notify(notice: Notice | undefined): void;
  /** Shows a failure, and tells the host page. */
  report(error: unknown): void;
}
