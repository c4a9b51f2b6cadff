// The race against the peers, in Node. WORKLOAD chooses scenes by a part of their names.
import { cpus } from "node:os";
import { raceAll } from "./parts/race.mjs";

console.log(`${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log(await raceAll(process.env.WORKLOAD));
// Jolt's idle thread pool would keep the process alive.
process.exit();
