// Runs in Node and in a browser.

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** For work that is the same every time, so that any delay is the machine's. */
export function least(values) {
  return Math.min(...values);
}

/**
 * The milliseconds of each task, summed up by `pick`. They take turns, so that they meet the same
 * load. A task that runs elsewhere returns a promise of its own time.
 */
export async function interleave(pick, rounds, tasks) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const started = performance.now();
      const elsewhere = task();
      times[index].push(elsewhere ? await elsewhere : performance.now() - started);
    }
  }
  return times.map(pick);
}

/** The RMS over nodes. */
export function millimetresApart(positions, reference, nodes) {
  const squared = reference.reduce((sum, value, i) => sum + (positions[i] - value) ** 2, 0);
  return 1000 * Math.sqrt(squared / nodes);
}

export function table(headings, rows) {
  const cell = (value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  return [headings, headings.map(() => "---"), ...rows]
    .map((row) => `| ${row.map(cell).join(" | ")} |\n`)
    .join("");
}
