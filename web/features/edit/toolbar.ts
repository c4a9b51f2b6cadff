// The editor's buttons over the scene, and a line that says what the tool in hand does.
import { html, nothing } from "lit";
import type { Playback } from "../../page/playback.ts";
import { type IconName, icon } from "../../widgets/icons.ts";
import { addPart, canDuplicate, deleteSelection, duplicateSelection } from "./commands.ts";
import type { Editor, ToolName } from "./editor.ts";
import type { Addition } from "./model/additions.ts";
import { sandboxName } from "./model/blank.ts";
import { countOf, isBuilding } from "./model/plan.ts";
import type { Session } from "./model/session.ts";
import { addNames, names, text, toolHelp } from "./text.ts";

const toolKinds: Record<ToolName, { key: string; dimensions: number[] }> = {
  select: { key: "V", dimensions: [1, 2, 3] },
  mass: { key: "M", dimensions: [1, 2] },
  spring: { key: "S", dimensions: [1, 2] },
  pin: { key: "P", dimensions: [1, 2, 3] },
  chain: { key: "C", dimensions: [1, 2] },
  grid: { key: "G", dimensions: [2] },
  ring: { key: "R", dimensions: [2] },
  string: { key: "T", dimensions: [2] },
  knife: { key: "K", dimensions: [1, 2, 3] },
};

const additions: Addition[] = ["cloth", "rod", "solid", "sphere", "plane"];

export function toolsFor({ lab }: Playback) {
  return (Object.keys(toolKinds) as ToolName[])
    .filter((name) => toolKinds[name].dimensions.includes(lab.dimensions))
    .map((name) => ({ name, label: names[name](), ...toolKinds[name] }));
}

interface ButtonState {
  title: string;
  pressed?: boolean;
  enabled?: boolean;
}

/** Never truly disabled, which would drop the keyboard's focus. */
function button(
  name: IconName & keyof typeof names,
  run: (event: MouseEvent) => void,
  { title, pressed, enabled = true }: ButtonState,
) {
  return html`
    <button title=${title} aria-pressed=${pressed ?? nothing} aria-disabled=${enabled ? nothing : true} @click=${(event: MouseEvent) => enabled && run(event)}>
      ${icon(name)}<span>${names[name]()}</span>
    </button>`;
}

/** Undefined in a sandbox that is untouched, whose own hint says more. */
export function helpFor(
  { toolInHand, session }: Editor,
  { builtIn, lab }: Playback,
): string | undefined {
  if (!toolInHand) return toolHelp.running();
  if (builtIn === sandboxName && toolInHand === "spring") return undefined;
  if (session && isBuilding(session.plan) && ["mass", "spring", "chain"].includes(toolInHand))
    return toolHelp.storeys();
  return toolHelp[lab.dimensions === 3 && toolInHand === "select" ? "selectIn3D" : toolInHand]();
}

export function toolbarView(editor: Editor, playback: Playback, session: Session) {
  const { context, settings, toolInHand, toUndo } = editor;
  const { toRedo } = session;
  const takeHand = () => {
    editor.putKnifeDown();
    if (editor.atStart) context.host.setPlaying(true);
  };
  const choose = (tool: ToolName) => (event: MouseEvent) => {
    editor.choose(tool);
    // Chosen by key, so it will be used by key.
    if (event.detail === 0) context.stage.scene.box.focus();
  };
  // The shortcuts are the scene's. A click would leave the focus on the button, or in Safari nowhere.
  const focusScene = ({ detail }: MouseEvent) =>
    detail > 0 && context.stage.scene.box.focus({ preventScroll: true });
  const flipSnap = () => {
    settings.snap = !settings.snap;
    context.update();
  };
  return html`
    <div class="toolbar" @click=${focusScene}>
      <div role="group" aria-label=${text.tools()}>
        ${toolsFor(playback).map(({ name, label, key }) => button(name, choose(name), { title: text.withKey({ tool: label, key }), pressed: toolInHand === name }))}
        ${button("hand", takeHand, { title: text.handTitle(), pressed: !toolInHand })}
      </div>
      ${
        playback.lab.dimensions === 3
          ? html`<div role="group" aria-label=${text.add()}>${additions.map((what) => button(what, () => addPart(editor, what), { title: addNames[what]() }))}</div>`
          : nothing
      }
      <div class="changes" role="group" aria-label=${text.changes()}>
        ${button("snap", flipSnap, { title: text.snapTitle(), pressed: settings.snap })}
        ${button("duplicate", () => duplicateSelection(editor), { title: text.duplicateTitle(), enabled: canDuplicate(session) })}
        ${button("delete", () => deleteSelection(editor), { title: text.deleteTitle(), enabled: countOf(session.selection) > 0 })}
        ${button("undo", () => editor.undo(), { title: toUndo ? text.undoEdit({ edit: toUndo() }) : text.undoTitle(), enabled: toUndo !== undefined })}
        ${button("redo", () => editor.redo(), { title: toRedo ? text.redoEdit({ edit: toRedo() }) : text.redoTitle(), enabled: toRedo !== undefined })}
      </div>
    </div>`;
}
