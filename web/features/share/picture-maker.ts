// What has been chosen for a picture or a clip, and the making of them.
import { explain } from "../../engine/explain.ts";
import type { Playback } from "../../page/playback.ts";
import { titleOf } from "../../page/title.ts";
import type { Context } from "../../shell/feature.ts";
import { type Figure, paintFigure } from "../../shell/figure/figure.ts";
import { traceDiagram } from "../../shell/figure/pictures.ts";
import { timeOf, valuesOf } from "../../shell/figure/values.ts";
import { text as shellText } from "../../shell/text.ts";
import type { DiagramSource } from "../../widgets/diagram.ts";
import { download, downloadsMayBeBlocked, fileName } from "../../widgets/download.ts";
import { Clip } from "./clip.ts";
import { pictureText, text } from "./text.ts";

/**
 * In pixels, but `across` is the width in units of which the text is 16 high. A clip is narrower,
 * so that it can be encoded as it runs, and both its sides must be even.
 */
export const sizes = {
  slide: { width: 1920, height: 1080, across: 960, clipWidth: 1280 },
  large: { width: 3840, height: 2160, across: 960, clipWidth: 1920 },
  page: { width: 2100, height: 1400, across: 840, clipWidth: 1200 },
  column: { width: 1200, height: 1500, across: 520, clipWidth: 832 },
  square: { width: 1440, height: 1440, across: 720, clipWidth: 960 },
};

/** A running lab's preview is drawn no more often. */
const previewMilliseconds = 100;
/** Every second frame of a screen at 60 Hz. */
const clipMilliseconds = 28;

export class PictureMaker {
  readonly canvas = Object.assign(document.createElement("canvas"), {
    className: "figure-preview",
  });
  readonly progress = document.createElement("progress");
  readonly shows = { scene: true, title: true, values: true, dark: false };
  size: keyof typeof sizes = "slide";
  seconds = 10;
  /** The name of a graph, or "" for none. */
  wanted = "trace";
  clip: Clip | undefined;
  /** The address of the last clip, for saving by hand where it may not have been saved. */
  fallback: string | undefined;
  readonly #context: Context;
  readonly #say: (status: string) => void;
  #painted = 0;

  constructor(context: Context, say: (status: string) => void) {
    this.#context = context;
    this.#say = say;
  }

  /** For another scene. */
  attach(): void {
    this.wanted = "trace";
  }

  graphs(playback: Playback): DiagramSource[] {
    const { access, stage } = this.#context;
    const read = () => traceDiagram(stage, playback);
    const trace = { name: "trace", label: shellText.tracePanel(), isOpen: false, read };
    return [
      ...(access.shows("trace", playback) ? [trace] : []),
      ...this.#context.ask("diagrams", playback).flat(),
    ];
  }

  graph(playback: Playback): DiagramSource | undefined {
    return this.graphs(playback).find(({ name }) => name === this.wanted);
  }

  /** After each frame of the lab. */
  draw(playback: Playback, isOnShow: boolean): void {
    const context = this.#context;
    const now = performance.now();
    if (this.clip) {
      // A canvas that is left alone gives the recorder no frames.
      context.redraw();
      if (now - this.#painted < clipMilliseconds) return;
      this.#painted = now;
      paintFigure(this.canvas, sizes[this.size].clipWidth, {
        ...this.#figure(playback),
        isMoving: true,
      });
      this.progress.value = this.clip.progress;
    } else if (!isOnShow) {
      // The picture is of the instrument that was last looked at.
      if (context.drawer)
        this.wanted = this.graphs(playback).find(({ isOpen }) => isOpen)?.name ?? this.wanted;
    } else if (!context.playing || now - this.#painted > previewMilliseconds) {
      this.#painted = now;
      paintFigure(this.canvas, sizes[this.size].across, this.#figure(playback));
    }
  }

  /** As the data URL of a PNG. */
  still(playback: Playback): string {
    return this.#png(sizes[this.size].width, this.#figure(playback));
  }

  /** The same for an offline copy, which must show nothing that its students are not offered. */
  standIn(playback: Playback): string {
    const { stage } = this.#context;
    const size = { width: 960, height: 420 };
    return this.#png(size.width, { stage, playback, size, theme: "light", hasScene: true });
  }

  async record(playback: Playback): Promise<void> {
    const context = this.#context;
    this.#forgetClip();
    try {
      paintFigure(this.canvas, sizes[this.size].clipWidth, this.#figure(playback));
      const title = titleOf(playback);
      this.clip = new Clip(this.canvas, this.seconds);
      context.host.setPlaying(true);
      this.#say("");
      const file = await this.clip.file;
      if (file.size === 0) return this.#say(pictureText.noFrames());
      const name = fileName(title, file.type.replace("video/", ""));
      download(name, file);
      if (downloadsMayBeBlocked) this.fallback = URL.createObjectURL(file);
      this.#say(downloadsMayBeBlocked ? "" : text.saving({ name }));
    } catch (error) {
      this.#say(text.notSaved({ cause: explain(error) }));
    } finally {
      this.clip = undefined;
      context.update();
    }
  }

  /** What has been recorded so far is saved. */
  stopClip(): void {
    this.clip?.stop();
  }

  drawerChanged(): void {
    this.stopClip();
    this.#forgetClip();
  }

  #forgetClip(): void {
    if (this.fallback) URL.revokeObjectURL(this.fallback);
    this.fallback = undefined;
  }

  #png(width: number, figure: Figure): string {
    const canvas = document.createElement("canvas");
    paintFigure(canvas, width, figure);
    return canvas.toDataURL();
  }

  #figure(playback: Playback): Figure {
    const { stage, access } = this.#context;
    const { scene, title, values, dark } = this.shows;
    const { width, height, across } = sizes[this.size];
    const diagram = this.graph(playback)?.read();
    const hasScene = scene || !diagram;
    return {
      stage,
      playback,
      diagram,
      hasScene,
      size: { width: across, height: (across * height) / width },
      theme: dark ? "dark" : "light",
      title: title ? titleOf(playback) : undefined,
      corner: hasScene ? timeOf(playback) : undefined,
      values: values ? valuesOf(playback, access) : undefined,
    };
  }
}
