// What the lab offers while a student works through a step.
import type { WorksheetStep } from "../../../api.js";
import type { Playback } from "../../../page/playback.ts";
import type { Limits } from "../../../shell/access.ts";
import type { Context } from "../../../shell/feature.ts";

/** An edit would write the student's values into the scene, and the steps take the hint's place. */
const never = ["edit", "knife", "hint"];

/** Panels that measure nothing, which a list of instruments leaves alone. */
const always = ["playback", "worksheet", "notes", "share", "scenes", "present", "language"];

/** Those that a step can choose among. */
export function instrumentsOf(context: Context, playback: Playback) {
  const inside = context.ask("instruments").flat();
  const panels = context.access
    .suitable(playback)
    .filter(({ name }) => ![...never, ...always].includes(name));
  return panels.flatMap(({ name, label }): { name: string; label: string }[] => {
    const own = inside.filter(({ panel }) => panel === name);
    return own.length > 0 ? own : [{ name, label: label() }];
  });
}

export function limitsOf(context: Context, step: WorksheetStep | undefined): Limits {
  const { controls, instruments } = step ?? {};
  const related = context
    .ask("instruments")
    .flat()
    .flatMap(({ name, panel }) =>
      instruments?.includes(name) ? panel : instruments?.includes(panel) ? name : [],
    );
  const offered = instruments && new Set([...always, ...instruments, ...related]);
  return { controls, offers: (name) => !never.includes(name) && (offered?.has(name) ?? true) };
}

/** Opens the first that the step names, if that is in a drawer, and closes one that it has not. */
export function showFirstInstrument(context: Context, { instruments }: WorksheetStep): void {
  const { access, drawer } = context;
  const [first = ""] = instruments ?? [];
  const inside = context
    .ask("instruments")
    .flat()
    .find(({ name }) => name === first);
  const hasDrawer = access.known.some((panel) => panel.name === first && panel.drawer);
  if (inside && access.has(inside.panel)) context.tell("showInstrument", first);
  else if (hasDrawer && access.has(first)) context.showDrawer(first);
  else if (drawer && drawer !== "more" && !access.has(drawer)) context.showDrawer(undefined);
}
