// The inspector's first tab: the selection, or else what the tool in hand will make.
import { html, nothing } from "lit";
import { addPart } from "./commands.ts";
import type { Editor } from "./editor.ts";
import { type PartDefaults, partDefaultsOf } from "./model/build.ts";
import { collides } from "./model/collisions.ts";
import { addDriver } from "./model/drivers.ts";
import { relax } from "./model/move.ts";
import { selectables } from "./model/names.ts";
import { partSections } from "./model/part-sections.ts";
import { ringFillings } from "./model/pieces.ts";
import { countOf, isRelaxed, namesIn, type Plan } from "./model/plan.ts";
import { driversOn } from "./model/references.ts";
import {
  breakingStrains,
  oneOf,
  onOrOff,
  type Path,
  propertyRows,
  type Row,
  type RowSpec,
  row,
  type Section,
  type Subject,
  specialRow,
  wholeNumbers,
} from "./model/rows.ts";
import type { Session } from "./model/session.ts";
import { asKind, type SpringKind, springKinds } from "./model/spring-kinds.ts";
import { beadAt } from "./model/strings.ts";
import { sectionsView } from "./row-view.ts";
import { selectAndAnnounce } from "./select-tool.ts";
import { addNames, editNames, headings, labels, text } from "./text.ts";

function settingsOf<K extends "partDefaults" | "settings">(
  editor: Editor,
  key: K,
): Subject<Editor[K]> {
  return {
    items: [editor[key]],
    unnamed: true,
    change(change) {
      editor[key] = change(editor[key]);
      return undefined;
    },
  };
}

const shapeSettings: Record<"chain" | "grid" | "ring", [Path, RowSpec["domain"]][]> = {
  chain: [["links", wholeNumbers(1, 500)]],
  grid: [
    ["columns", wholeNumbers(2, 50)],
    ["rows", wholeNumbers(2, 50)],
    ["braced", onOrOff],
  ],
  ring: [
    ["count", wholeNumbers(3, 500)],
    ["filling", oneOf(ringFillings)],
  ],
};

type NumberField = Exclude<keyof PartDefaults, "kind">;

const materialFields: Record<SpringKind, NumberField[]> = {
  spring: ["stiffness", "damping", "breakStrain"],
  rope: ["stiffness", "damping", "breakStrain"],
  damper: ["damping"],
  rod: [],
};

/** A damper needs some damping, which the springs drawn after it must not be left with. */
function kindRow(editor: Editor): Row {
  const { partDefaults } = editor;
  return specialRow(labels.kind(), oneOf(springKinds), {
    value: partDefaults.kind ?? "spring",
    write(chosen) {
      const kind = chosen as SpringKind;
      const ofSprings = editor.session && partDefaultsOf(editor.session.plan);
      const { damping = 0 } =
        kind === "damper"
          ? asKind(partDefaults, kind)
          : (partDefaults.kind === "damper" && ofSprings) || partDefaults;
      editor.partDefaults = { ...partDefaults, kind, damping };
      return undefined;
    },
  });
}

function toolSections(editor: Editor, { core, plan }: Session): Section[] {
  const property = core.properties(plan.dimensions);
  const field = propertyRows(settingsOf(editor, "partDefaults"), property);
  const partDefaults = (...names: NumberField[]) =>
    names.map((name) =>
      field(name, name, name === "breakStrain" ? { ...breakingStrains(property), rare: true } : {}),
    );
  const settings = (specs: [Path, RowSpec["domain"]][]) =>
    specs.map(([path, domain]) => row(settingsOf(editor, "settings"), path, { domain }));
  const drawing = {
    title: headings.drawing(),
    rows: settings([
      ["step", { ...property.obstacleRadius, min: 1e-12 }],
      ["stretches", onOrOff],
    ]),
  };
  const { tool } = editor;
  if (plan.dimensions === 3 || tool === "string") return [drawing];
  const { kind = "spring" } = editor.partDefaults;
  const isShape = tool === "chain" || tool === "grid" || tool === "ring";
  return [
    ...(isShape ? [{ title: headings[tool](), rows: settings(shapeSettings[tool]) }] : []),
    {
      title: headings.masses(),
      rows:
        plan.dimensions === 1
          ? partDefaults("mass", "width")
          : collides(plan)
            ? partDefaults("mass", "radius")
            : partDefaults("mass"),
    },
    {
      title: headings.springs(),
      rows: [kindRow(editor), ...partDefaults(...materialFields[kind])],
    },
    drawing,
  ];
}

function menuView(editor: Editor, plan: Plan) {
  const offered = selectables(plan);
  const chosen = offered.findIndex(
    ({ selection }) => JSON.stringify(selection) === JSON.stringify(editor.session?.selection),
  );
  const choose = ({ target }: Event) => {
    if (editor.atStart) editor.choose("select");
    selectAndAnnounce(
      editor,
      offered[Number((target as HTMLSelectElement).value)]?.selection ?? {},
    );
  };
  return html`
    <select aria-label=${text.selectByName()} @change=${choose}>
      <option value="-1" .selected=${chosen < 0}>${text.selectPrompt()}</option>
      ${offered.map(({ label }, index) => html`<option value=${index} .selected=${index === chosen}>${label}</option>`)}
    </select>`;
}

function actionsView(editor: Editor, { plan, selection }: Session) {
  const { nodes = [], springs = [] } = selection;
  const [node] = nodes.length === 1 ? nodes : [];
  const action = (label: string, run: () => void) =>
    html`<button class="plain" @click=${run}>${label}</button>`;
  if (countOf(selection) === 0 && plan.dimensions === 2)
    return html`<div class="actions">${action(addNames.disc(), () => addPart(editor, "sphere"))}${action(addNames.plane(), () => addPart(editor, "plane"))}</div>`;
  const driving = (target: number, drive: string, show: string) => {
    const drivers = driversOn(plan, [target]);
    if (drivers.length === 0)
      return action(drive, () =>
        editor.apply(editNames.addDriver, () => addDriver(plan, target, editor.settings.step)),
      );
    const isShown = drivers.every((driver) => selection.drivers?.includes(driver));
    return isShown ? nothing : action(show, () => selectAndAnnounce(editor, { drivers }));
  };
  const [body = -1] = countOf(selection) === 1 ? (selection.bodies ?? []) : [];
  if (plan.bodies?.[body]?.shape === "string") {
    const [start, end] = [beadAt(plan, [body, 0]), beadAt(plan, [body, 1])];
    return html`
      <div class="actions">
        ${start === undefined ? nothing : driving(start, text.driveStart(), text.showStartDriver())}
        ${end === undefined ? nothing : driving(end, text.driveEnd(), text.showEndDriver())}
      </div>`;
  }
  const strained = springs.some((spring) => !isRelaxed(plan, spring));
  if (node === undefined)
    return strained
      ? html`<div class="actions">${action(text.relax(), () => editor.apply(editNames.relax, () => relax(plan, springs)))}</div>`
      : nothing;
  const names = namesIn(plan, "nodes");
  const isTraced = plan.view?.trace?.nodes?.some((each) => names.lookUp(each) === node);
  const trace = () =>
    editor.apply(editNames.trace, () => ({
      ...plan,
      view: { ...plan.view, trace: isTraced ? undefined : { nodes: [names.reference(node)] } },
    }));
  return html`
    <div class="actions">
      ${driving(node, text.drive(), text.showDriver())}
      ${action(isTraced ? text.removeTrace() : text.trace(), trace)}
    </div>`;
}

export function partsTab(editor: Editor, session: Session) {
  const { core, plan, selection } = session;
  const sections =
    countOf(selection) > 0
      ? partSections(core, plan, selection, editor.settings.stretches)
      : toolSections(editor, session);
  return html`${menuView(editor, plan)}${sectionsView(editor, sections)}${actionsView(editor, session)}`;
}
