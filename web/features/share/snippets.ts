// The markup that a lecturer pastes. It is built as DOM and serialised, so a scene's text can only
// ever be text.

import { drawNow } from "../../shell/element.ts";
import { basicPanels } from "../../shell/panel.ts";
import { text } from "./text.ts";

function markup(tag: string, attributes: Record<string, string>, content = ""): string {
  // In a document with no window, nothing loads.
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = content;
  return element.outerHTML;
}

const usualHeight = 640;

/** What a lab needs in a phone's column, with a line to spare for readings that come and go. */
export function heightOnPhone(lab: HTMLElement): number {
  lab.style.width = "340px";
  drawNow(lab);
  const height = lab.offsetHeight;
  lab.removeAttribute("style");
  return 20 * Math.ceil(height / 20 + 1);
}

/**
 * The plain link is for printouts, and for systems that strip frames. The frame is not lazy, or it
 * would print blank until it had been scrolled to.
 */
export function iframeSnippet(link: string, title: string, onPhone = 820): string {
  // A style attribute can hold no media query. This steps up where the window is under 700 px wide.
  const height = `clamp(${usualHeight}px, (700px - 100vw) * 999, ${onPhone}px)`;
  const frame = markup("iframe", {
    src: link,
    title,
    width: "100%",
    height: String(usualHeight),
    style: `border: 0; height: ${height}`,
    allow: "fullscreen",
  });
  return `${frame}\n<p>${markup("a", { href: link }, text.openInLab({ title }))}</p>`;
}

export const playerScript = "springlab-player.js";

/** The smallest that has all these panels. */
export function scriptFor(panels: readonly string[]): string {
  const isBasic = (name: string) => basicPanels.some((panel) => panel.name === name);
  return panels.every(isBasic) ? playerScript : "springlab.js";
}

export function elementSnippet(element: HTMLElement, address: string, script: string): string {
  const scripts = /^(en)?$/.test(element.lang) ? [script] : [`lang/${element.lang}.js`, script];
  const tags = scripts.map((each) => markup("script", { src: new URL(each, address).href }));
  return [...tags, element.outerHTML].join("\n");
}
