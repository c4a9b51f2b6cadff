// The whole lab as one page. It is built as DOM and serialised, so a scene's text stays text.

import pageMarkup from "generated:page";
import { ownSource } from "../page/origin.ts";
import { languageScript } from "../text/language-script.ts";
import { tagName } from "./attributes.ts";

/** `picture` is shown where scripts are off. Its `src` is a data URL. */
export async function offlinePage(
  element: HTMLElement,
  title: string,
  picture?: { src: string; alt: string },
): Promise<string> {
  const page = new DOMParser().parseFromString(pageMarkup, "text/html");
  page.title = `${title} · Springlab`;
  page.querySelector(tagName)?.replaceWith(page.importNode(element, true));
  // No text from the scene goes in here, since browsers parse <noscript> in two different ways.
  if (picture)
    page.querySelector("noscript")?.prepend(Object.assign(page.createElement("img"), picture));
  const script = page.querySelector("script[data-springlab-page]");
  script?.removeAttribute("src");
  const translation = globalThis.springlabLanguages?.[element.lang];
  page.documentElement.lang = element.lang || "en";
  if (translation) script?.append(languageScript(element.lang, translation));
  script?.append(await ownSource());
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
