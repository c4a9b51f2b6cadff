import { section } from "../../text/catalogue.ts";

export const text = section("measure", {
  panel: "Measure",
  instrument: "Instrument",
  tooLarge: "This scene is too large to record.",
  forceArrows: "Force arrows",
  velocityArrows: "Velocity arrows",
  ruler: "Ruler",
  rulerEnd: "End {end} of the ruler, which is {length} m long",
  addNode: "Put in the menus: node",
  addSpring: "spring",
  limit: "Leapfrog’s limit at rest: {seconds} s",
  limitPerSubstep: "Leapfrog’s limit at rest: {seconds} s a substep",

  masses: "Masses",
  springs: "Springs",
  others: "Others",
  missing: "This scene has nothing named “{name}”, so that choice is left out.",
  noEquilibrium: "No displacement can be shown, as no equilibrium was found. {cause}",

  ofRun: "{run}: {name}",
  aliasedColumn: "{name} [aliased: needs a shorter time step]",
  oldColumn: "{name} [old: measured before a change]",
  partialColumn: "{name} [unfinished]",

  timeline: "Timeline",
  skip: "Skip {seconds} s ahead",
  stop: "Stop",

  withUnit: "{name} ({unit})",
  countUnit: "count",
  seconds: "{value} s",
  metres: "{value} m",
  joules: "{value} J",
  hertz: "{value} Hz",
  radiansPerSecond: "{value} rad/s",
  timeAxis: "time (s)",

  aliasedCurve:
    "{rate} samples a second cannot follow {names}, so what is drawn has false, slower swings.",
  aliasedPeaks: "{rate} samples a second cannot follow {names}, so its peaks would be false.",
  restart: "Restart with a time step of {seconds} s",
});

export const nameText = section("measure.names", {
  chart: "Chart",
  profile: "Profile",
  phase: "Phase",
  curve: "Curve",
  poincare: "Poincaré section",
  spectrum: "Spectrum",
  modes: "Modes",
  list: "Shapes",
  "mode-energy": "Mode energies",
  dispersion: "Dispersion",
  sweep: "Sweep",
  compare: "Compare",
});

export const chartText = section("measure.chart", {
  add: "Add",
  aQuantity: "a quantity…",
  show: "Show",
  everything: "everything",
  keys: "Time chart. Arrows move the cursor, and Enter marks a point.",
  mark: "Click to mark a point",
  clearMarks: "Click to start again",
  now: "now",
  cursor: "cursor",
  first: "first",
  second: "second",
  change: "change",
  remove: "Remove {name}",
  holdThis: "Hold this run",
  hold: "Hold",
  before: "Before: {label}",
  held: "Held: {label}",
  notCharted: "(It has none of these quantities.)",
  removeRun: "Remove the run with {label}",
});

/** For an axis that several quantities of one kind share. */
export const kindText = section("measure.kind", {
  position: "position",
  displacement: "displacement",
  velocity: "velocity",
  momentum: "momentum",
  acceleration: "acceleration",
  length: "length",
  stretch: "stretch",
  force: "force",
  angle: "angle",
  energy: "energy",
});

export const phaseText = section("measure.phase", {
  plot: "Plot",
  against: "against",
});

export const profileText = section("measure.profile", {
  along: "Displacement along",
  place: "position at rest",
  displacement: "displacement",
  displacementAlong: "displacement {axis}",
  widest: "At t = {time} s the widest displacement is {value} m, at {place} m.",
  level: "level",
  widestStacked: "At t = {time} s the widest displacement is {value} m, at level {place}.",
  atRest: "Every mass is at its equilibrium.",
  atTime: "{name} at t = {time} s",
});

export const poincareText = section("measure.poincare", {
  method:
    "A copy of this run gives a dot each time that the driver begins a period. Grey dots are from before it settled.",
  switchedOff:
    "The driver is switched off, so it has no period. Give it an amplitude and a frequency.",
  progress: "{done} of at most {all} periods so far.",
  repeats: {
    one: "The motion settles, and repeats with every period of the driver.",
    other: "The motion settles, and repeats after {count} periods of the driver.",
  },
  neverRepeats: "The motion did not repeat in {all} periods of the driver.",
});

export const modeEnergyText = section("measure.modeEnergy", {
  show: "Show",
  soFar: "the run so far",
  periods: { one: "{count} period", other: "{count} periods" },
  mode: "mode {number}",
  reached: "A copy of this run has reached t = {time} s.",
  broke: "A spring breaks where the curves end.",
  none: "No mode has any energy. Drag a mass, or click a mode under Shapes.",
  recurrence:
    "Mode {number} has {percent}% of its energy back at t = {time} s, after {periods} of its periods.",
  scope: "These are the energies of small motions. The lowest mode’s period is {period} s.",
  means: "Each point is the mean over {seconds} s.",
});

export const dispersionText = section("measure.dispersion", {
  waveNumberAxis: "wave number (rad/m)",
  mode: "mode",
  uneven:
    "These modes have no single wave number, as the chain’s masses, springs and spacing do not repeat along it.",
  cell: {
    one: "The masses are all alike, and {length} m apart.",
    other: "The chain repeats every {count} masses, or {length} m.",
  },
  gap: "No wave travels between {low} and {high} rad/s.",
  others: {
    one: "{count} mode is left out, as it is not a single wave along the whole chain.",
    other: "{count} modes are left out, as they are not single waves along the whole chain.",
  },
  dots: "Each dot is a mode, with the wave number of its shape.",
  lines: "The line is for an endless chain.",
});

export const spectrumText = section("measure.spectrum", {
  of: "Spectrum of",
  frequencyAxis: "frequency (Hz)",
  amplitudeAxis: "amplitude ({unit})",
  amplitudeOf: "amplitude of {name}",
  peak: "peak (Hz)",
  period: "period (s)",
  mode: "mode (Hz), dashed",
  noMode: "none near",
  beat: "Beat period {period}",
  waiting: "Waiting for some motion.",
  noMotion: "There is no motion in this record. Drag a mass, or press Reset.",
  catchingUp: "The copy is still catching up.",
  notYetResolved: "These peaks are not yet told apart.",
  unresolved: "These peaks are too close to tell apart.",
  record: "From {seconds} s of motion, which tells apart peaks {hertz} Hz apart.",
  replayed: "It is too fast for the recording, so a copy is sampled {rate} times a second.",
  skip: "Skip ahead for a longer record.",
  diedAway: "The motion has died away, so a longer record cannot help.",
  full: "The recording is full, so it can get no longer.",
});

export const modesText = section("measure.modes", {
  shapeAxis: "displacement (relative)",
  inKey: "Mode {number}: {frequency}",
  lowest: "The lowest {shown} of {count} modes.",
  finding: "Finding the modes…",
  findingAgain: "Finding the new ones…",
  findingDamping: "Finding their damping…",
  count: { one: "{count} mode", other: "{count} modes" },
  summary: "{modes}: {zero} zero, {unstable} unstable.",
  click: "Click one to start in it.",
  lower: "Lower",
  higher: "Higher",
  start: "Start in mode {number}",
  zero: "zero",
  costsNothing: "costs no energy",
  unstable: "unstable",
  grows: "grows at {rate} /s",
  ratio: "ζ = {ratio}",
  estimatedRatio: "ζ ≈ {ratio}, an estimate",
  criticalRatio: "ζ = {ratio}, critically damped",
  overdampedRatio: "ζ = {ratio}, overdamped",
  movingAnchor:
    "These energies are measured as if the anchor were at rest, so they are only rough while it moves.",
  ratioColumn: "damping ratio",
  estimatedColumn: "damping ratio [estimated]",
  shapeColumn: "shape: {name} {axis}",
  broken: "Springs have broken. These are the modes of the whole scene, so no energies are shown.",
  estimated:
    "The dampers couple too many modes to solve for together, so each ζ is estimated from its own mode’s shape.",
  scope:
    "Modes describe small motions about the equilibrium, or about the rest shape of a free body. They leave out walls, obstacles, collisions, dry friction and quadratic drag, and the frequencies are those without damping.",
});

export const sweepText = section("measure.sweep", {
  nothingToDrive: "This scene has no free node to drive.",
  driveBy: "Drive by",
  force: "force {number}",
  anchor: "anchor {number}",
  ground: "ground {number}",
  testForce: "1 N on {name}",
  testForceAlong: "1 N on {name} {axis}",
  watch: "Watch",
  from: "From",
  to: "to",
  unit: "rad/s",
  range: "the range",
  low: "The “From” frequency",
  high: "The “to” frequency",
  badRange: "The range must rise from a positive frequency to at most 1000 times that.",
  run: "Run the sweep",
  runAgain: "Run the sweep again.",
  frequencyAxis: "ω (rad/s)",
  amplitude: "amplitude",
  amplitudeOf: "amplitude of {name}",
  ratioAxis: "output ÷ input",
  ratio: "Output ÷ input",
  logarithmic: "Log axes",
  up: "Going up",
  down: "Going down",
  notSteady: "not steady",
  jumps: "It jumps at {frequencies} rad/s.",
  jumpsThere: "It jumps there.",
  wayColumn: "way (1 up, −1 down)",
  steadyColumn: "steady (1 yes, 0 no)",
  switchedOff: "This driver’s amplitude is zero. Raise it, or choose another under “Drive by”.",
  notPeriodic: "This driver does not repeat, so the sweep puts a sine of {amplitude} in its place.",
  relativeToGround: "Motion is measured relative to the ground.",
  lagAxis: "phase lag (°)",
  keys: "Sweep chart. Arrows move the cursor.",
  pointAt: "Point at a curve to read it.",
  at: "At {frequency} rad/s:",
  lag: "lag {degrees}°",
  earlier: "earlier: {label}",
  unfinished: "unfinished",
  introduction: "A copy of the scene is driven at each frequency until its swing is steady.",
  lowestMode: "The lowest mode has {damping}.",
  lowestModeNow: "The lowest mode now has {damping}.",
  peak: "Peak {amplitude} at {frequency}.",
  noPeak: "There is no peak in this range.",
  highestAtEnd:
    "The swing is widest at an end of this range, and the peaks inside it are lower. Move that end to measure one.",
  unsteadyTop: "No peak can be given, since the widest swing was not steady.",
  unsteadyPeak: "No peak can be given, since one that was not steady might grow to be the highest.",
  still: "What is watched did not move. Watch something else, or drive harder.",
  flatTop: "No peak stands out in this range. Widen it.",
  inexactTop:
    "No peak can be given, since the numerical method itself adds or takes energy, which changes the height. Choose Leapfrog or RK4, or a shorter time step.",
  modeOutside: "The nearest mode is outside it, at {frequency} rad/s.",
  unresolvedTop: "The peak is too narrow to place in so wide a range. Narrow the range around it.",
  mayMissPeak: "A narrow peak may lie unseen between two points. Narrow the range to be sure.",
  unsteady: {
    one: "{count} of the points never became steady, so it is rough.",
    other: "{count} of the points never became steady, so they are rough.",
  },
  addDamping: "Add some damping.",
  whyUnsteady: "There the damping is too light, or the motion does not repeat with the driver.",
  stopped: {
    one: "The last sweep was stopped after {count} frequency.",
    other: "The last sweep was stopped after {count} frequencies.",
  },
});

export const compareText = section("measure.compare", {
  exact: "Exact",
  tooLarge: "This scene has {nodes} nodes, and methods are compared for at most {most}.",
  since:
    "Energy since t = {time} s, all with the lab’s time step and substeps. Outlines show where each has got to.",
  behind: "The methods have only reached t = {time} s. Pause to let them catch up.",
  fromNow: "Compare from now",
  diverged: "blew up",
  refuses: "cannot run this",
  ratio: "×{ratio}",
  gain: "+{value} J",
  ratioAxis: "energy ÷ its start",
  energyAxis: "energy (J)",
});

export const conditionText = section("measure.conditions", {
  number: "{name} = {value}",
  withUnit: "{value} {unit}",
  choice: "{name}: {value}",
  on: "on",
  off: "off",
  withheld: "another {name}",
  scene: "before an edit",
  state: "another start",
  pins: "other pins",
  cuts: "other cuts",
  student: "another student",
  more: "more",
  same: "as now",
});
