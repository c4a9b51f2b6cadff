// A set-up from an element's attributes, and an element from a set-up.

import { ownsPage } from "../page/origin.ts";
import type { Playback } from "../page/playback.ts";
import { defaultSceneName } from "../scene/built-in.ts";
import { fetchScene, parseSceneText } from "../scene/file.ts";
import { type Decoded, decodeSettings, encodeSettings } from "../scene/link.ts";
import { type Setup, splitNames } from "../scene/setup.ts";
import { language } from "../text/language.ts";
import { Access, type Limits } from "./access.ts";
import type { LoadTask } from "./load-task.ts";
import type { Panel } from "./panel.ts";

export const tagName = "spring-lab";

/** While the page is being parsed, an element is connected before its children exist. */
async function childrenParsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) =>
    document.addEventListener("readystatechange", resolve, { once: true }),
  );
}

/** `byName` passes over `src` and inline JSON, for when `scene` has just been set. */
async function readScene(element: HTMLElement, byName: boolean, task: LoadTask): Promise<unknown> {
  const src = element.getAttribute("src")?.trim();
  const inline = element.querySelector(':scope > script[type="application/json" i]');
  if (src && !byName) return fetchScene(src, (work) => task.run(work, 0.2));
  if (inline && !byName) return parseSceneText(inline.textContent ?? "", "the inline scene");
  return element.getAttribute("scene")?.trim().toLowerCase() || defaultSceneName;
}

export async function readSetup(
  element: HTMLElement,
  byName: boolean,
  task: LoadTask,
): Promise<Decoded<Setup>> {
  await childrenParsed();
  const scene = await readScene(element, byName, task);
  return { scene, ...(await decodeSettings(element.getAttribute("values") ?? "")) };
}

const accessNames = ["controls", "panels"] as const;

/** An attribute goes before what the scene itself says. */
export function readAccess(
  element: HTMLElement,
  known: Panel[],
  limits: () => Limits | undefined,
  playback?: Playback,
): Access {
  const [controls, panels] = accessNames.map((name) => {
    const list = element.getAttribute(name);
    return list === null ? playback?.experiment.built.outline.view?.[name] : splitNames(list);
  });
  const isOwn = ownsPage && element.getRootNode() === document;
  return new Access(known, { controls, panels }, isOwn, limits);
}

export function writeAccess(
  element: HTMLElement,
  setup: Pick<Setup, "controls" | "panels">,
  names: readonly (typeof accessNames)[number][] = accessNames,
): void {
  for (const name of names) {
    const list = setup[name];
    if (list) element.setAttribute(name, list.join(" "));
    else element.removeAttribute(name);
  }
}

/** What a copy of this lab speaks, wherever it is put. English is kept only if it was chosen. */
export function keptLanguage(setup: Setup): string | undefined {
  const { tag } = language();
  return tag !== "en" || setup.language ? tag : undefined;
}

/** It does nothing until it is put in a page, so its outerHTML serves as a snippet. */
export async function makeElement(setup: Setup): Promise<HTMLElement> {
  const { scene, paused, student } = setup;
  const element = document.createElement(tagName);
  const attributes = {
    lang: keptLanguage(setup),
    scene: typeof scene === "string" ? scene : undefined,
    values: (await encodeSettings(setup)) || undefined,
    student,
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  writeAccess(element, setup);
  element.toggleAttribute("paused", paused === true);
  if (typeof scene !== "string") {
    const script = Object.assign(document.createElement("script"), { type: "application/json" });
    // With no "<" in it, nothing in a scene can end the script. Escaping all but ASCII keeps it
    // whole in a page of any encoding.
    script.textContent = JSON.stringify(scene).replace(
      /[<\u007f-\uffff]/g,
      (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    element.append(script);
  }
  return element;
}
