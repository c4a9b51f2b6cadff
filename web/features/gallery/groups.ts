// The gallery's headings, each with its scenes from the easiest to the hardest.
import { builtInNames } from "../../scene/built-in.ts";
import { text, topics } from "./text.ts";

export interface Group {
  heading(): string;
  names: readonly string[];
}

const listed: Group[] = [
  {
    heading: text.oscillations,
    names: [
      "hanging-mass",
      "single-spring",
      "series-parallel",
      "pendulum",
      "damping",
      "dry-friction",
      "resonance",
      "double-spring",
      "beats",
      "coupled-pendulums",
    ],
  },
  {
    heading: text.waves,
    names: [
      "wave-string",
      "slinky",
      "standing-waves",
      "two-strings",
      "chain-modes",
      "diatomic-chain",
    ],
  },
  { heading: text.engineering, names: ["isolation", "quarter-car", "absorber", "building"] },
  { heading: text.nonlinear, names: ["spring-pendulum", "double-pendulum", "duffing", "fput"] },
  {
    heading: text.materials,
    names: ["spring-network", "cloth", "rod", "solid", "membrane", "fracture"],
  },
  {
    heading: text.contact,
    names: ["carts", "trampoline", "jellies", "flag", "cloth-pile", "soft-solid"],
  },
  {
    heading: text.numerical,
    names: ["integrators", "spring-3d", "three-springs", "spring-network-original"],
  },
];

const { harmonic, pendulum, decaying, forced, superposition, momentum } = topics;
export const topicsOf: Record<string, (() => string)[] | undefined> = {
  "hanging-mass": [harmonic],
  "single-spring": [harmonic],
  pendulum: [harmonic, pendulum],
  damping: [decaying],
  "dry-friction": [decaying],
  resonance: [forced],
  beats: [superposition],
  "wave-string": [superposition],
  "standing-waves": [superposition],
  carts: [momentum],
};

const grouped = listed.flatMap(({ names }) => names);

/** The last has the sandbox, and so no scene can be left out. */
export const groups: readonly Group[] = [
  ...listed.map((group) => ({
    ...group,
    names: group.names.filter((name) => builtInNames.includes(name)),
  })),
  { heading: text.others, names: builtInNames.filter((name) => !grouped.includes(name)) },
].filter(({ names }) => names.length > 0);
