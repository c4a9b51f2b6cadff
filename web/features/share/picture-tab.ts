// The choices for a picture or a clip, under its preview.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Playback } from "../../page/playback.ts";
import { singleClick } from "../../widgets/single-click.ts";
import { tickView } from "../../widgets/tick.ts";
import { clipType } from "./clip.ts";
import { sizes } from "./picture-maker.ts";
import type { Share } from "./share.ts";
import { text as shareText, pictureText as text } from "./text.ts";

const clipSeconds = [5, 10, 20, 30];

export function pictureTab(share: Share, playback: Playback) {
  const { picture } = share;
  const { shows, clip, canvas, progress } = picture;
  const graph = picture.graph(playback);
  const menu = (
    label: string,
    key: "wanted" | "size" | "seconds",
    options: [string | number, string][],
  ) => {
    const chosen = key === "wanted" ? (graph?.name ?? "") : picture[key];
    const choose = ({ target }: Event) => {
      Object.assign(picture, { [key]: options[(target as HTMLSelectElement).selectedIndex]?.[0] });
      share.say("");
    };
    return html`
      <label class="field"><span>${label}</span>
        <select ?disabled=${clip && key !== "wanted"} @change=${choose}>
          ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
        </select>
      </label>`;
  };
  const tick = (name: keyof typeof shows) =>
    tickView(text[name](), shows[name], (checked) => {
      shows[name] = checked;
      share.say("");
    });
  const graphs = picture.graphs(playback).map(({ name, label }): [string, string] => [name, label]);
  const sizeNames = Object.entries(sizes).map(([key, { width, height }]): [string, string] => [
    key,
    text.sized({ name: text[key as keyof typeof sizes](), width: `${width}`, height: `${height}` }),
  ]);
  const toggle = () => (picture.clip ? picture.stopClip() : picture.record(playback));
  Object.assign(canvas, { role: "img", ariaLabel: shareText.preview() });
  progress.ariaLabel = text.recording();
  return html`
    ${canvas}
    <div class="fields">
      ${graphs.length > 0 ? menu(text.graph(), "wanted", [["", text.none()], ...graphs]) : nothing}
      ${menu(text.size(), "size", sizeNames)}
    </div>
    <div class="ticks">${graph ? tick("scene") : nothing}${tick("title")}${tick("values")}${tick("dark")}</div>
    <div class="fields">
      <button class="solid" @click=${() => share.save("png")}>${text.save()}</button>
      ${
        clipType()
          ? html`<button class="plain" @click=${singleClick(toggle)}>${clip ? text.stop() : text.record()}</button>
            ${
              clip
                ? progress
                : menu(
                    text.length(),
                    "seconds",
                    clipSeconds.map((seconds) => [seconds, text.seconds({ seconds })]),
                  )
            }`
          : nothing
      }
    </div>
    <p class="aside">${clipType() ? text.clipHelp() : text.noRecorder()}</p>
    ${picture.fallback ? html`<div class="callout"><p>${text.copyClip()}</p><video controls src=${picture.fallback}></video></div>` : nothing}`;
}
