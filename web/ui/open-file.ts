// A file that the user has chosen or dropped.
import { html } from "lit";
import { LabError, messageOf } from "../engine/errors.ts";
import { type Imported, importObj, passes } from "../import/import.ts";
import { runInSlices } from "../measure/slices.ts";
import { checkSize, largestText, readSceneFile } from "../scene/file.ts";
import type { Bench } from "./bench.ts";
import type { Notice } from "./notices.ts";

const openableFiles = ".json,application/json,.obj,model/obj";

const meshEnding = /\.obj(\.txt)?$/i;
const otherModelEnding = /\.(3ds|3mf|blend|dae|fbx|glb|gltf|mtl|off|ply|stl|usdz)$/i;
/** A smaller mesh opens before a notice could be read. */
const leastBytesForProgress = 300e3;
/** Of the bar. The rest is for setting the scene up, which cannot be sliced. */
const importShare = 0.8;

const latestFiles = new WeakMap<Bench, object>();

/** Undefined if `isWanted` turns false on the way. */
function importInSlices(
  text: string,
  title: string,
  isWanted: () => boolean,
  progressed: (fraction: number) => void,
): Promise<Imported | undefined> {
  let imported: Imported | undefined;
  let passesDone = 0;
  function* work(): Generator<void, void> {
    const importing = importObj(text, title);
    while (!imported && isWanted()) {
      const { done, value } = importing.next();
      if (done) imported = value;
      else passesDone += value;
      yield;
    }
  }
  return new Promise((resolve, reject) =>
    runInSlices(
      work(),
      (done) => (done ? resolve(imported) : progressed(passesDone / passes)),
      reject,
    ),
  );
}

/** A hidden tab has no frames, so it does not wait for one. */
function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200);
  });
}

async function openMesh(bench: Bench, file: File, isLatest: () => boolean): Promise<void> {
  const { player } = bench;
  const isWanted = () => isLatest() && bench.player === player;
  const isLarge = file.size >= leastBytesForProgress;
  let ownNotice = bench.notice;
  let imported: Imported | undefined;

  function showProgress(progress: number): void {
    // Whatever has been said since matters more.
    if (!isLarge || !isWanted() || (bench.notice && bench.notice !== ownNotice)) return;
    // Each notice draws the whole lab again.
    if (progress > 0 && progress < (ownNotice?.progress ?? 0) + 0.03) return;
    ownNotice = { tone: "info", text: `Opening ${file.name}…`, progress };
    bench.notify(ownNotice);
  }

  async function readScene(): Promise<unknown> {
    checkSize(file.name, file.size, largestText);
    showProgress(0);
    try {
      const title = file.name.replace(meshEnding, "");
      imported = await importInSlices(await file.text(), title, isWanted, (fraction) =>
        showProgress(importShare * fraction),
      );
    } catch (error) {
      const code = error instanceof LabError ? error.code : "invalid-scene";
      throw new LabError(code, `${file.name} was not opened: ${messageOf(error)}`);
    }
    if (!imported) throw new LabError("invalid-scene", `${file.name} gave way to another scene`);
    showProgress(importShare);
    if (isLarge) await painted();
    return imported.scene;
  }

  const opened = await bench.host.open(readScene());
  if (opened && imported) bench.notify(importNotice(file.name, imported));
  else if (bench.notice === ownNotice && ownNotice?.progress !== undefined) bench.notify(undefined);
}

function importNotice(name: string, { summary, changes }: Imported): Notice {
  return {
    tone: "info",
    heading: `Opened ${name}`,
    text: changes.length > 0 ? summary : `${summary} Nothing needed changing.`,
    points: changes,
  };
}

export function openFile(bench: Bench, file: File): void {
  if (otherModelEnding.test(file.name)) {
    const advice = "export the model as Wavefront OBJ, and open the file that ends in .obj";
    bench.report(new LabError("unsupported", `${file.name} was not opened: ${advice}`));
    return;
  }
  const ticket = {};
  latestFiles.set(bench, ticket);
  if (meshEnding.test(file.name)) openMesh(bench, file, () => latestFiles.get(bench) === ticket);
  else bench.host.open(readSceneFile(file, file.name));
}

export function filePickerView(bench: Bench, label: string, detail: string) {
  const open = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) openFile(bench, file);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  };
  return html`
    <label class="option"><b>${label}</b><span>${detail}</span>
      <input class="unseen" type="file" accept=${openableFiles} @change=${open}>
    </label>`;
}
