import { section } from "../../text/catalogue.ts";

export const text = section("gallery", {
  panel: "Other scenes",
  title: "Scenes",
  search: "Search the scenes",
  courses: "Courses",
  found: { one: "{count} match", other: "{count} matches" },
  nothingFound: "Nothing matches “{words}”. Try fewer words, or a topic such as “wave”.",
  worksheets: "Worksheets",
  worksheetsHelp: "About 20 minutes each. Every student gets their own values.",
  oscillations: "Oscillations",
  waves: "Waves",
  engineering: "Engineering vibrations",
  nonlinear: "Nonlinear motion and chaos",
  materials: "Soft bodies and materials",
  contact: "Collisions and contact",
  numerical: "Numerical methods",
  others: "Build your own",
});

/** Textbooks' words that a scene's own may lack. They are searched, and never shown. */
export const topics = section("gallery.topic", {
  harmonic: "simple harmonic motion, oscillator, SHM, period, free vibration",
  pendulum: "simple pendulum",
  decaying: "damped oscillation, vibration",
  forced: "forced, driven oscillation, vibration",
  superposition: "interference, superposition of waves",
  momentum: "conservation of momentum, elastic, inelastic collision",
});
