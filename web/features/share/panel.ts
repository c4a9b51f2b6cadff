// The share panel: a link, an embed, or a file.

import { html, nothing } from "lit";
import { labAddress } from "../../page/origin.ts";
import type { Playback } from "../../page/playback.ts";
import { dataOf, linkLeavesOutData } from "../../scene/data.ts";
import { sceneControls } from "../../shell/access.ts";
import { labelOf } from "../../shell/controls.ts";
import { formatFixed, formatList } from "../../text/numbers.ts";
import { copyFrom } from "../../widgets/download.ts";
import { segmentsView } from "../../widgets/segments.ts";
import { tickView } from "../../widgets/tick.ts";
import { pictureTab } from "./picture-tab.ts";
import { type FileKind, hostedAddress, type Share, type ShareTab } from "./share.ts";
import { playerScript, scriptFor } from "./snippets.ts";
import { text } from "./text.ts";
import type { TickKind } from "./ticks.ts";

/** Mail programs and learning systems cut links past about this length. */
const longestSafeLink = 2000;

const example = "https://example.edu/springlab/";

function tick(label: unknown, checked: boolean, set: (checked: boolean) => void, share: Share) {
  return tickView(label, checked, (now) => {
    set(now);
    share.say("");
    share.context.setupChanged();
    share.remake();
  });
}

function copyField(
  share: Share,
  id: string,
  label: string,
  content: string | undefined,
  rows: number,
) {
  // The run has gone on since the text was made.
  const current = async () => {
    if (!share.fallback) await share.remake();
    share.context.render();
    return share.context.root.getElementById(id) as HTMLTextAreaElement | null;
  };
  const copy = async () => {
    const field = await current();
    if (!field) return;
    share.say((await copyFrom(field)) ? text.copied() : text.clipboardBlocked());
  };
  const select = async () => share.fromNow && (await current())?.select();
  return html`
    <div class="copy">
      <label for=${id}>${label}</label>
      <button class="solid" aria-label=${text.copyNamed({ what: label })} ?disabled=${content === undefined} @click=${copy}>${text.copy()}</button>
      <textarea id=${id} readonly rows=${rows} spellcheck="false" .value=${content ?? ""} @focus=${select}></textarea>
    </div>`;
}

function addressField(share: Share) {
  const hosted = /^https?:/.test(labAddress());
  const wrong = share.typedAddress.trim() !== "" && !hostedAddress(share.typedAddress);
  const type = ({ target }: Event) => {
    share.typedAddress = (target as HTMLInputElement).value;
    share.remake();
  };
  const field = html`
    <label for="address">${text.address()}</label>
    <input type="text" id="address" inputmode="url" spellcheck="false" placeholder=${hosted ? labAddress() : example}
      aria-invalid=${wrong} .value=${share.typedAddress} @input=${type}>
    ${wrong ? html`<p class="complaint" role="alert">${text.notAnAddress({ example })}</p>` : nothing}`;
  return hosted
    ? html`<details class="address"><summary>${text.elsewhere()}</summary>${field}</details>`
    : html`
      <div class="address callout">
        <p>${labAddress() ? text.fromDisk() : text.noAddress()}</p>
        ${field}
      </div>`;
}

function saveButton(share: Share, kind: FileKind, label: string, detail: string) {
  return html`<button class="option" @click=${() => share.save(kind)}><b>${label}</b><span>${detail}</span></button>`;
}

const offlineButton = (share: Share) =>
  saveButton(share, "html", text.offline(), text.offlineHelp());

function tooLargeView(share: Share, playback: Playback) {
  return html`
    <p class="callout">${text.tooLarge()}</p>
    ${share.tab === "embed" ? studentsView(share, playback) : nothing}
    ${offlineButton(share)}`;
}

function studentsView(share: Share, playback: Playback) {
  const { ticks, context } = share;
  const choice = (kind: TickKind, name: string, label: string) =>
    tick(
      label,
      ticks.isTicked(kind, name, playback, context.access),
      (checked) => ticks.set(`${kind} ${name}`, checked),
      share,
    );
  return html`
    <fieldset><legend>${text.studentsControls()}</legend>${sceneControls(playback).map((control) => choice("control", control.spec.name, labelOf(control)))}</fieldset>
    <fieldset><legend>${text.studentsPanels()}</legend>${context.access.suitable(playback).map(({ name, label }) => choice("panel", name, label()))}</fieldset>`;
}

/** Where the ticks themselves are not on show, what they come to. */
function studentsSummary(share: Share, playback: Playback) {
  const { ticks, context } = share;
  const controls = ticks.controls(playback, context.access);
  const panels = ticks.has("panel")
    ? ticks.panels(playback, context.access)
    : context.access.panels;
  const offered = {
    controls: controls ? text.controls({ count: controls.length }) : text.everyControl(),
    panels: panels ? text.panels({ count: panels.length }) : text.everyPanel(),
  };
  return html`<p class="aside">${text.studentsGet(offered)}</p>`;
}

function leftOutView(share: Share, { experiment }: Playback) {
  const { broken, pins } = experiment.start.ofTheRun;
  const parts = [
    ...(broken > 0 ? [text.brokenSprings({ count: broken })] : []),
    ...(pins > 0 ? [text.pins({ count: pins })] : []),
  ];
  return share.fromNow || parts.length === 0
    ? nothing
    : html`<p class="callout">${text.leftOut({ parts: formatList(parts) })}</p>`;
}

/** What goes with a link or a file that the user may not expect to. */
function personalView({ context, tab }: Share, { experiment: { student } }: Playback) {
  const setup = context.setup(false);
  const data =
    setup &&
    dataOf(setup.scene, setup) &&
    (tab !== "file" && linkLeavesOutData(setup) ? text.dataLeftOut() : text.dataGoes());
  return [student && text.forStudent({ student }), data].map((words) =>
    words ? html`<p class="callout">${words}</p>` : nothing,
  );
}

function linkTab(share: Share, playback: Playback) {
  const link = share.made?.link;
  return html`
    ${addressField(share)}
    ${copyField(share, "link", text.link(), link, 4)}
    ${studentsSummary(share, playback)}
    ${
      link && link.length > longestSafeLink
        ? html`<p class="callout">${text.longLink({ length: link.length, most: longestSafeLink })}</p>
          ${offlineButton(share)}`
        : nothing
    }`;
}

function embedTab(share: Share, playback: Playback) {
  return html`
    ${addressField(share)}
    ${studentsView(share, playback)}
    ${copyField(share, "iframe", text.frame(), share.made?.iframe, 2)}
    ${copyField(share, "element", text.element(), share.made?.element, 2)}
    <p class="aside">${
      scriptFor(share.ticks.panels(playback, share.context.access)) === playerScript
        ? text.usesPlayer({ script: playerScript })
        : text.mayUsePlayer()
    }</p>
    <h3>${text.preview()}</h3>
    <div class="preview">${share.made?.preview}</div>`;
}

function fileTab(share: Share, playback: Playback) {
  return html`
    ${studentsSummary(share, playback)}
    ${offlineButton(share)}
    ${saveButton(share, "json", text.saveScene(), playback.experiment.start.changed ? text.saveChangedHelp() : text.saveSceneHelp())}
    ${share.context.ask("filePickerView", text.open(), text.openHelp())}`;
}

function fallbackView(share: Share) {
  if (!share.fallback) return nothing;
  const { kind, name, content } = share.fallback;
  return html`
    <div class="callout">
      <p>${kind === "png" ? text.copyPicture() : text.copyText({ name })}</p>
      ${kind === "png" ? html`<img src=${content} alt=${text.picture()}>` : copyField(share, "saved", name, content, 4)}
    </div>`;
}

const tabViews = { link: linkTab, embed: embedTab, file: fileTab };

export function sharePanel(share: Share, playback: Playback) {
  const choose = (tab: ShareTab) => {
    share.tab = tab;
    share.fallback = undefined;
    share.say("");
    if (!share.made) share.remake();
  };
  const tabLabels = {
    link: text.link(),
    embed: text.embed(),
    file: text.file(),
    picture: text.pictureTab(),
  };
  return html`
    ${segmentsView(text.way(), tabLabels, share.tab, choose)}
    ${share.tab === "picture" ? pictureTab(share, playback) : setupView(share, playback, tabViews[share.tab])}
    ${fallbackView(share)}
    <div class="share-status" role="status">${share.status && html`<p>${share.status}</p>`}</div>`;
}

/** For the ways that share the set-up itself. */
function setupView(share: Share, playback: Playback, tabView: typeof linkTab) {
  const fromNow =
    share.fromNow && share.made && share.tab !== "file"
      ? text.fromMoment({ time: formatFixed(share.made.time, 2) })
      : text.fromNow();
  return html`
    <div class="ticks">
      ${tick(
        fromNow,
        share.fromNow,
        (checked) => {
          share.fromNow = checked;
        },
        share,
      )}
      ${tick(
        text.startPaused(),
        share.ticks.paused ?? !share.context.playing,
        (checked) => share.ticks.set("paused", checked),
        share,
      )}
    </div>
    ${leftOutView(share, playback)}
    ${personalView(share, playback)}
    ${share.context.access.has("measure") ? html`<p class="aside">${text.instrumentsLeftOut()}</p>` : nothing}
    ${share.tooLarge && share.tab !== "file" ? tooLargeView(share, playback) : tabView(share, playback)}`;
}
