// What colliding faces cost, as medians of interleaved steps in processor time.
import { createSimulation, readJson } from "../engine/support.mjs";
import { median, table } from "./parts/measure.mjs";

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** So many of `cloth` in a row, each over a sphere of its own. */
function row(count) {
  const { bodies, obstacles, controls, view, ...rest } = readJson("web/scenes/cloth.json");
  const [[cloth], [ground, sphere]] = [bodies, obstacles];
  const copies = (part, place, own) =>
    Array.from({ length: count }, (_, i) => ({
      ...part,
      ...own,
      id: `${part.id}${i}`,
      [place]: part[place].with(0, part[place][0] + 3 * i),
    }));
  return {
    ...rest,
    bodies: copies(cloth, "corner", { pin: [] }),
    obstacles: [ground, ...copies(sphere, "position", { enabled: true })],
    collisions: { ...rest.collisions, enabled: true },
    solver: { ...rest.solver, substeps: 64 },
  };
}

/** The milliseconds of each step of `cloth`, draped, under each of these settings or scenes. */
async function race(steps, settings) {
  const sims = [];
  for (const setting of settings) {
    const isScene = "version" in setting;
    const sim = await createSimulation(isScene ? setting : "cloth");
    if (!isScene)
      for (const entry of Object.entries({ setup: "draped", ...setting })) sim.set(...entry);
    sims.push(sim);
  }
  const times = sims.map(() => []);
  for (let step = 0; step < steps; step++) {
    for (const [index, sim] of sims.entries()) {
      const started = processorTime();
      sim.step();
      times[index].push(processorTime() - started);
    }
  }
  for (const sim of sims) sim.dispose();
  return times;
}

const rows = [];
async function compare(name, steps, first, second) {
  const [base, other] = await race(steps, [first, second]);
  const ratios = other.map((time, step) => time / base[step]).sort((a, b) => a - b);
  rows.push([name, median(base), median(other), median(ratios), ratios[Math.floor(0.9 * steps)]]);
}

const leapfrog = { method: "leapfrog", substeps: 64 };
const [off, on] = [{ collisions: false }, { collisions: true }];
await compare("with collisions against without, as it ships", 180, off, on);
await compare(
  "the same, both at 64 substeps",
  180,
  { ...off, ...leapfrog },
  { ...on, ...leapfrog },
);
await compare("ten such cloths against one", 120, row(1), row(10));
// The smaller cloth's substeps would not be stable for the larger.
const fine = { ...on, method: "leapfrog", substeps: 128 };
await compare("10,816 nodes against 1,089", 120, { ...fine, size: 33 }, { ...fine, size: 104 });
console.log(table(["measure", "ms, base", "ms", "median ratio", "ninth decile"], rows));
