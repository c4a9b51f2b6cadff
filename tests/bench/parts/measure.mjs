// Runs in Node and in a browser.

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** For work that is the same every time, so that any delay is the machine's. */
export function least(values) {
  return Math.min(...values);
}

/** In milliseconds. Node gives processor time, which other work on the machine disturbs less. */
export function now() {
  if (!globalThis.process) return performance.now();
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The milliseconds of each task in each round. They take turns, so that they meet the same load. A
 * task that runs elsewhere returns a promise of its own time.
 */
export async function timeInTurns(rounds, tasks) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) {
      const started = now();
      const elsewhere = task();
      times[index].push(elsewhere ? await elsewhere : now() - started);
    }
  }
  return times;
}

/** The same, with each task's times summed up by `pick`. */
export async function interleave(pick, rounds, tasks) {
  return (await timeInTurns(rounds, tasks)).map(pick);
}

/** Of two tasks' times, round by round. */
export function medianRatio(times, others) {
  return median(times.map((time, round) => time / others[round]));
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
