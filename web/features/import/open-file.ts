// A file that the user has chosen or dropped.

import { html } from "lit";
import { hasVagueName, looksLikeTable, tableEndings } from "../../data/files.ts";
import { invalidScene, LabError } from "../../engine/errors.ts";
import { type Imported, importObj, passes } from "../../mesh/import.ts";
import { importMedit, importTetgen } from "../../mesh/solid/import.ts";
import { checkSize, largestText, readSceneFile } from "../../scene/file.ts";
import { part, type Work } from "../../scene/work.ts";
import type { Context } from "../../shell/feature.ts";
import type { LoadTask } from "../../shell/load-task.ts";
import type { Notice } from "../../shell/notice.ts";
import { findPair, partnerName, tetgenEnding } from "./tetgen-files.ts";
import { text } from "./text.ts";

const openableFiles = `.json,application/json,.obj,model/obj,.mesh,.node,.ele,${tableEndings}`;

const meshEnding = /\.(obj|mesh)(\.txt)?$/i;
const otherModelEnding = /\.(3ds|3mf|blend|dae|fbx|glb|gltf|mtl|off|ply|stl|usdz)$/i;
const otherSolidEnding = /\.(edge|face|geo|inp|meshb|msh|neigh|poly|smesh|step|stp|vt[ku])$/i;
/** Of the bar. The rest is for setting the scene up. */
const importShare = 0.6;
const parseShare = 0.2;

/** The half of a TetGen mesh that a lab has been given. Both stay if they fail, for one to be mended. */
const waiting = new WeakMap<Context, readonly File[]>();

function importing(name: string, [first = "", second]: string[]): Work<Imported> {
  const title = name.replace(meshEnding, "").replace(tetgenEnding, "");
  if (second !== undefined) return importTetgen(first, second, title);
  return (/\.mesh(\.txt)?$/i.test(name) ? importMedit : importObj)(first, title);
}

/** From one file, or from TetGen's two. */
async function importMesh(files: [File, ...File[]], task: LoadTask): Promise<Imported> {
  for (const { name, size } of files) checkSize(name, size, largestText);
  try {
    const texts = await Promise.all(files.map((file) => file.text()));
    return await task.run(part(1 / passes, importing(files[0].name, texts)), importShare);
  } catch (error) {
    const { code, params } = error instanceof LabError ? error : invalidScene("");
    const { name } = (params.ending !== ".node" && files[1]) || files[0];
    throw new LabError(code, text.notOpened, { name, cause: error });
  }
}

function importNotice(name: string, { summary, changes }: Imported): Notice {
  return {
    tone: "info",
    heading: text.opened({ name }),
    text: changes.length > 0 ? summary : text.unchanged({ summary }),
    points: changes,
  };
}

function openFile(context: Context, file: File, ...others: File[]): void {
  const advice = otherSolidEnding.test(file.name)
    ? text.notSolid
    : otherModelEnding.test(file.name) && text.notObj;
  if (advice) {
    context.report(new LabError("unsupported", advice, { name: file.name }));
    return;
  }
  let imported: Imported | undefined;
  const read = async (task: LoadTask) => {
    task.name = file.name;
    if (others.length > 0 || meshEnding.test(file.name))
      imported = await importMesh([file, ...others], task);
    const scene =
      imported?.scene ??
      (await readSceneFile(file, file.name, (work) => task.run(work, parseShare)));
    return { scene, values: new Map() };
  };
  context.host.open(read, {
    async prepare(playback, signal) {
      await Promise.all(context.ask("prepareFile", playback, signal));
    },
    installed() {
      waiting.delete(context);
      context.tell("fileOpened");
      if (imported && !context.notice) context.notify(importNotice(file.name, imported));
    },
  });
}

function openTetgen(context: Context, files: readonly File[], first: File): void {
  const pair = findPair(files, waiting.get(context) ?? []);
  waiting.set(context, pair ? [pair.node, pair.ele] : files);
  if (pair) openFile(context, pair.node, pair.ele);
  else
    context.notify({
      tone: "info",
      text: text.needsPartner({ name: first.name, partner: partnerName(first) }),
      actions: [{ label: text.choose(), run: () => chooseFiles(context) }],
    });
}

function chooseFiles(context: Context): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openFiles(context, [...(input.files ?? [])]);
  input.click();
}

async function isSceneByContent(file: File): Promise<boolean> {
  // A folder cannot be read, and is reported when it is opened.
  const opening = await file
    .slice(0, 4096)
    .text()
    .catch(() => "");
  return !looksLikeTable(opening);
}

export async function openFiles(context: Context, files: readonly File[]): Promise<void> {
  // A mesh is often dropped with its materials and textures, or with the model that it was made of.
  const named = (ending: RegExp) => files.filter(({ name }) => ending.test(name));
  const halves = named(tetgenEnding);
  const [solid] = [...named(/\.mesh(\.txt)?$/i), ...halves];
  const file = solid ?? named(/\.(obj|json)$/i)[0] ?? files[0];
  if (!file) return;
  const isScene =
    solid || (files.length === 1 && hasVagueName(file.name) && (await isSceneByContent(file)));
  if (!isScene && context.offerFiles(files)) return;
  if (!context.access.has("share") && !context.access.has("scenes")) return;
  if (halves.includes(file)) openTetgen(context, halves, file);
  else openFile(context, file);
}

export function filePickerView(context: Context, label: string, detail: string) {
  const open = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    openFiles(context, [...(input.files ?? [])]);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  return html`
    <label class="option"><b>${label}</b><span>${detail}</span>
      <input class="unseen" type="file" multiple accept=${openableFiles} @change=${open}>
    </label>`;
}
