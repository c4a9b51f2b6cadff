// What the share panel has been told, and what it has made from that.

import type { SpringLabElement } from "../../element.js";
import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import { labAddress } from "../../page/origin.ts";
import type { Playback } from "../../page/playback.ts";
import { titleOf } from "../../page/title.ts";
import { sceneText } from "../../scene/file.ts";
import { encodeLink } from "../../scene/link.ts";
import { savedScene } from "../../scene/saving.ts";
import type { Setup } from "../../scene/setup.ts";
import { keptLanguage, makeElement } from "../../shell/attributes.ts";
import type { Context } from "../../shell/feature.ts";
import { offlinePage } from "../../shell/offline-page.ts";
import { download, downloadsMayBeBlocked, fileName } from "../../widgets/download.ts";
import { PictureMaker } from "./picture-maker.ts";
import { elementSnippet, heightOnPhone, iframeSnippet, scriptFor } from "./snippets.ts";
import { text } from "./text.ts";
import { Ticks } from "./ticks.ts";

export type ShareTab = "link" | "embed" | "file" | "picture";
export type FileKind = "html" | "json" | "png";

/** Chromium opens no longer address. */
const longestLink = 2 ** 21;

/** Changes come in bursts while a slider moves. */
const quietMilliseconds = 150;

/** Any other last part of an address is a folder, also one with a dot, such as "lab-v1.2". */
const pageEnding = /\.([sx]?html?|php|aspx?|jsp|cgi)$/i;

/** A typed address as a URL of the lab's page, or undefined if it is none. */
export function hostedAddress(typed: string): string | undefined {
  const trimmed = typed.trim();
  try {
    const address = new URL(
      /^[a-z][\w+.-]*:(?!\d)/i.test(trimmed) ? trimmed : `https://${trimmed}`,
    );
    address.hash = "";
    address.pathname = address.pathname
      .replace(/\/springlab(-player)?\.js$/, "/")
      .replace(/\/[^/]+$/, (last) => (pageEnding.test(last) ? last : `${last}/`));
    return /^https?:$/.test(address.protocol) && !/\s/.test(trimmed) ? address.href : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if any is too large to open. */
async function linksOf(address: string, ...setups: Setup[]): Promise<string[] | undefined> {
  try {
    const links = await Promise.all(
      setups.map(async (each) => `${address}#${await encodeLink(each)}`),
    );
    return links.every(({ length }) => length <= longestLink) ? links : undefined;
  } catch (error) {
    if (error instanceof LabError && error.code === "too-large") return undefined;
    throw error;
  }
}

export class Share {
  readonly context: Context;
  readonly picture: PictureMaker;
  tab: ShareTab = "link";
  fromNow = false;
  typedAddress = "";
  ticks = new Ticks();
  made:
    | { link: string; iframe: string; element: string; preview: HTMLElement; time: number }
    | undefined;
  /** The scene is too large for a link, and so for a snippet too. */
  tooLarge = false;
  /** The last file, for copying by hand where it may not have been saved. */
  fallback: { kind: FileKind; name: string; content: string } | undefined;
  status = "";
  #timer: number | undefined;
  #makes = 0;

  constructor(context: Context) {
    this.context = context;
    this.picture = new PictureMaker(context, (status) => this.say(status));
  }

  get address(): string {
    return hostedAddress(this.typedAddress) ?? labAddress();
  }

  /** What was chosen for one scene does not pass to the next. */
  attach(ticks: Setup["ticks"]): void {
    this.ticks = new Ticks(ticks);
    this.fromNow = false;
    this.picture.attach();
    this.made = this.fallback = undefined;
    this.tooLarge = false;
    this.#makes++;
  }

  async link(now: boolean): Promise<string> {
    const setup = this.#setup(now);
    return setup ? `${this.address}#${await encodeLink(setup)}` : this.address;
  }

  /** Makes the link and snippets again, if they are on show. */
  refresh(): void {
    clearTimeout(this.#timer);
    if (this.context.drawer !== "share") {
      this.made = this.fallback = undefined;
      this.tooLarge = false;
      this.status = "";
    } else if (this.made || this.tooLarge) {
      this.#timer = setTimeout(() => this.remake(), quietMilliseconds);
    } else {
      this.remake();
    }
  }

  async remake(): Promise<void> {
    const { playback } = this.context;
    const setup = this.#setup();
    if (!playback || !setup) return;
    const ticket = ++this.#makes;
    // A large scene takes seconds to pack, and a file needs none of this.
    if (this.tab === "file" || this.tab === "picture" || !this.address) {
      this.made = undefined;
      this.tooLarge = false;
      this.context.update();
      return;
    }
    const { address } = this;
    const title = titleOf(playback);
    const time = playback.lab.time();
    const embedded = {
      ...setup,
      language: keptLanguage(setup),
      panels: this.ticks.panels(playback, this.context.access),
    };
    const links = await linksOf(address, setup, embedded);
    const element = links && (await makeElement(embedded));
    if (ticket !== this.#makes) return;
    this.tooLarge = !element;
    if (!element) {
      this.made = undefined;
      this.context.update();
      return;
    }
    const [link, framed] = links as [string, string];
    const folder = /^(https?|file):/.test(address) ? address : "file:///";
    const snippet = elementSnippet(element, folder, scriptFor(embedded.panels));
    // A preview that has not changed keeps running.
    const preview = snippet === this.made?.element ? this.made.preview : element;
    const made = { link, iframe: iframeSnippet(framed, title), element: snippet, preview, time };
    this.made = made;
    this.context.update();
    // The preview loads once it is on show, and only then has a height.
    const fitFrame = () => {
      if (!preview.isConnected) return;
      made.iframe = iframeSnippet(framed, title, heightOnPhone(preview));
      this.context.update();
    };
    (preview as SpringLabElement).ready.then(fitFrame, () => {});
  }

  async save(kind: FileKind): Promise<void> {
    const { playback } = this.context;
    if (!playback) return;
    try {
      const name = fileName(titleOf(playback), kind);
      const content = await this.#content(playback, kind);
      download(
        name,
        kind === "png"
          ? content
          : new Blob([content], { type: kind === "html" ? "text/html" : "application/json" }),
      );
      this.fallback = downloadsMayBeBlocked ? { kind, name, content } : undefined;
      this.say(downloadsMayBeBlocked ? "" : text.saving({ name }));
    } catch (error) {
      this.say(text.notSaved({ cause: explain(error) }));
    }
  }

  say(status: string): void {
    this.status = status;
    this.context.update();
  }

  /** The set-up as students get it. */
  #setup(now = this.fromNow): Setup | undefined {
    const { playback, access } = this.context;
    const setup = this.context.setup(now);
    return playback && setup && this.ticks.applyTo(setup, playback, access);
  }

  async #content(playback: Playback, kind: FileKind): Promise<string> {
    if (kind === "png") return this.picture.still(playback);
    const setup = this.#setup() as Setup;
    if (kind === "json") return sceneText(savedScene(playback.experiment, setup, this.fromNow));
    const picture = { src: this.picture.standIn(playback), alt: text.picture() };
    return offlinePage(await makeElement(setup), titleOf(playback), picture);
  }
}
