// The ways of giving a worksheet to students.
import { html, nothing } from "lit";
import type { Scene, Worksheet } from "../../../api.js";
import { labAddress } from "../../../page/origin.ts";
import type { Playback } from "../../../page/playback.ts";
import { originalTitleOf, titleOf } from "../../../page/title.ts";
import { withData } from "../../../scene/data.ts";
import { sceneText } from "../../../scene/file.ts";
import { encodeLink } from "../../../scene/link.ts";
import type { Setup } from "../../../scene/setup.ts";
import { makeElement } from "../../../shell/attributes.ts";
import { offlinePage } from "../../../shell/offline-page.ts";
import { copyFrom, download, fileName } from "../../../widgets/download.ts";
import { identityOf } from "../../../worksheet/answer-file.ts";
import { scormPackage } from "../../../worksheet/scorm-package.ts";
import { scormAttribute } from "../student/learning-system.ts";
import { text as studentText, authorText as text } from "../text.ts";
import type { Author } from "./author.ts";

/** Mail programs cut links past about this length. */
const longestSafeLink = 2000;

/** With these a student could read the formulas, or wander off. */
const forTeachers = ["edit", "knife", "scenes", "share"];

export class HandOut {
  readonly #author: Author;
  #link: string | undefined;
  #status = "";

  constructor(author: Author) {
    this.#author = author;
  }

  /** The scene has changed. */
  forget(): void {
    this.#link = undefined;
    this.#status = "";
  }

  view() {
    const option = (label: string, detail: string, save: () => Promise<void>) =>
      html`<button class="option" @click=${() => this.#attempt(save)}><b>${label}</b><span>${detail}</span></button>`;
    return html`
      <p class="callout">${text.notForExams()}</p>
      ${option(text.scorm(), text.scormHelp(), () => this.#savePage(true))}
      ${option(text.page(), text.pageHelp(), () => this.#savePage(false))}
      ${/^https?:/.test(labAddress()) ? option(text.link(), text.linkHelp(), () => this.#copyLink()) : nothing}
      ${this.#link ? html`<textarea id="worksheet-link" readonly rows="2" aria-label=${text.linkText()} .value=${this.#link}></textarea>` : nothing}
      ${option(text.keepScene(), text.keepSceneHelp(), async () => this.#saveScene())}
      <p class="aside" role="status">${this.#status}</p>`;
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    const { context } = this.#author;
    await action().catch((error) => context.report(error));
    context.update();
  }

  #setup(): Setup & { scene: Scene } {
    const { context } = this.#author;
    const scene = this.#author.settledScene();
    const { access } = context;
    const panels = access
      .suitable(context.playback as Playback)
      .map(({ name }) => name)
      .filter((name) => access.has(name) && !forTeachers.includes(name));
    return {
      ...(context.setup(false) as Setup),
      scene,
      panels,
      paused: undefined,
      ticks: undefined,
    };
  }

  #save(ending: string, content: BlobPart, type: string): void {
    const name = fileName(titleOf(this.#author.context.playback as Playback), ending);
    download(name, new Blob([content], { type }));
    this.#status = studentText.saved({ name });
  }

  async #savePage(isScorm: boolean): Promise<void> {
    const setup = this.#setup();
    const playback = this.#author.context.playback as Playback;
    const title = titleOf(playback);
    const element = await makeElement(setup);
    element.toggleAttribute(scormAttribute, isScorm);
    const page = await offlinePage(element, title);
    const identity = identityOf(originalTitleOf(playback), setup.scene.worksheet as Worksheet);
    if (isScorm) this.#save("zip", scormPackage(title, identity, page), "application/zip");
    else this.#save("html", page, "text/html");
  }

  #saveScene(): void {
    const setup = this.#setup();
    this.#save("json", sceneText(withData(setup.scene, setup)), "application/json");
  }

  async #copyLink(): Promise<void> {
    const { context } = this.#author;
    const link = `${labAddress()}#${await encodeLink(this.#setup())}`;
    this.#link = link;
    context.render();
    const field = context.root.getElementById("worksheet-link") as HTMLTextAreaElement | null;
    const outcome = field && (await copyFrom(field)) ? text.copied() : text.clipboardBlocked();
    this.#status = link.length > longestSafeLink ? `${outcome} ${text.longLink()}` : outcome;
  }
}
