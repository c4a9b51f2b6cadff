// The worksheets that come with Springlab. Each builds on a built-in scene.
import type { Scene } from "../../../api.js";
import { builtInScene } from "../../../scene/built-in.ts";
import type { Context, ListedWorksheet } from "../../../shell/feature.ts";
import hookesLaw from "./hookes-law.json";
import pendulum from "./pendulum.json";
import resonance from "./resonance.json";
import waves from "./waves.json";

/** Its other fields take the place of the scene's own, and those of `view` join the scene's. */
type Entry = Partial<Scene> & { buildsOn: string; summary: string };

const entries = [hookesLaw, pendulum, resonance, waves] as unknown as Entry[];

function sceneOf({ buildsOn, summary: _, ...changes }: Entry): Scene {
  const scene = builtInScene(buildsOn);
  // The steps choose the instruments, and the equations would answer some of the questions.
  const {
    hint: _hint,
    instrument: _instrument,
    equations: _equations,
    shelf: _shelf,
    ...view
  } = scene.view ?? {};
  return { ...scene, ...changes, view: { ...view, ...changes.view } };
}

export function listWorksheets(context: Context): ListedWorksheet[] {
  const open = (entry: Entry) =>
    context.host.open(async () => ({ scene: sceneOf(entry), values: new Map() }), {
      installed() {
        context.showDrawer(undefined);
        context.root.getElementById("student-id")?.focus();
      },
    });
  return entries.map((entry) => ({
    title: entry.title ?? "",
    summary: entry.summary,
    scene: entry.buildsOn,
    open: () => open(entry),
  }));
}
