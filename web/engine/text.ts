// An error's message may begin with a small letter and end with no stop: explain.ts adds both.
// Only a sentence's first word may be {field}.
import { section } from "../text/catalogue.ts";

export const text = section("error", {
  aList: "a list of {length}",
  anObject: "an object",
  theFile: "the file {name}",
  theScene: "the scene",
  didYouMean: 'Did you mean "{meant}"?',

  notNumber: "{field} must be a number, but it is {value}",
  notWhole: "{field} must be a whole number, but it is {value}",
  notSwitch: "{field} must be true or false, but it is {value}",
  notAChoice: "{field} must be one of {choices}, but it is {value}",
  notPositive: "{field} must be more than 0",
  negative: "{field} must be 0 or more",
  notBetween: "{field} must be from {min} to {max}",
  below: "{field} must be at least {min}",
  above: "{field} must be at most {max}",
  tooSmall: "{field} is too small",
  tooLarge: "{field} is too large",
  tooNegative: "{field} is too far below 0",

  noMemory: "there is not enough memory",
  noWasm:
    "Springlab needs WebAssembly with SIMD, which is missing or blocked here. Use Chrome 111, Firefox 121, Safari 16.4 or later; a page's security policy must allow 'wasm-unsafe-eval'. ({cause})",
  wrongArithmetic:
    "This browser does its arithmetic wrongly, as iOS 16.4 and 16.5 did, so the lab would show wrong physics. Update it, or use another",
  unpacksTooLarge: "it unpacks to more than the limit of {megabytes} MB",
  tooManyModes:
    "normal modes are found for at most {most} free degrees of freedom, and {mostInAll} in all; this scene has {found} free",
  hessianTooLarge:
    "the dense Hessian needs nodes × dimensions to be at most {most}, but it is {found}",
  flatRegion: "max must exceed min on both axes",
  rodOfNoLength: "a rod's from and to must be two different points",
});

/** By their names in the core, for those that a page can meet. */
export const statusText = section("status", {
  BAD_HANDLE: "This lab has been closed",
  OUT_OF_RANGE: "This value is too large or too small",
  SPRING_TO_ITSELF: "A spring must join two different masses",
  WIDTH_NEEDS_1D: "A mass has a width only in a scene with 1 dimension",
  RADIUS_NEEDS_SPACE: "A mass has a radius only in 2 or 3 dimensions. In 1, give it a width",
  SOLID_NEEDS_2D: "A spring can be solid only in a scene with 2 dimensions",
  NO_ROOM: "The walls are too close together. They must be further apart than any mass is wide",
  OUTSIDE_WALLS: "A mass that is not pinned must start between the walls",
  IMPOSSIBLE_ROD:
    "A rigid spring cannot have its rest length. Either that is 0, or pins, rails, walls, obstacles or other rigid springs hold its ends at another distance",
  SLACK_ROD: "A spring cannot be both rigid and slack. For a rope, use a stiff slack spring",
  JOINTS_NEED_METHOD:
    "This method cannot follow rigid springs, rails, strings or dry friction. Use leapfrog or RK4",
  TOO_MANY_RODS: "Too many rigid springs meet each other. Use fewer",
  TOO_LARGE: "The scene has too many masses or springs",
  OUT_OF_MEMORY: "There is not enough memory. Use fewer masses and springs",
  TOO_MANY_SUBSTEPS:
    "One time step would need too many substeps. Shorten the time step, lower the stiffness or damping, or raise the mass",
  FACTOR_TOO_LARGE:
    "This scene needs too much memory for that solver. Use fewer masses, or an explicit method such as leapfrog",
  EIGEN_TOO_LARGE: "This scene has too many masses for its eigenvalues to be found",
  FALLS_FOR_EVER:
    "There is no equilibrium, as a body falls or slides for ever. Under gravity, each needs a pin, a wall or an obstacle that holds it up",
  NO_EQUILIBRIUM:
    "No equilibrium was found before the search gave up, though there may be one. Run with damping until the scene is nearly at rest, or soften the stiffest springs",
  PARTS_REST_ON_PARTS:
    "Parts would rest on each other, and only an equilibrium without collisions can be worked out",
  WIND_BLOWS: "Nothing comes to rest in a wind. Set the wind to zero first",
  DIVERGED: "The run blew up, and has stopped",
  NOT_LINEAR:
    "Only a small 1D scene without walls, grips or breakable springs has an exact solution",
  TOO_MANY_CONTACTS:
    "More parts touch at once than there is memory for. Use a smaller thickness, a shorter time step or fewer masses",
  NO_GRAPHICS: "WebGL 2 is not available",
});

export const rodText = section("rodCause", {
  lostLength:
    "A rigid spring could not keep its length. Either a driver pulls it further than it reaches, or the time step is too long for how fast it turns.",
});

export const explainText = section("explain", {
  sentence: "{words}.",
  scene: "The scene",
  entry: 'An entry of "{name}"',
  field: 'The field "{name}"',
  valueOf: "The value of {name}",
  missing: "missing",
  orWord: 'It may also be "{word}".',
  check: "Check {label}.",
  seeField: "See {place} in the scene.",
  seeLine: "See line {line}.",
});

/** By the field's name in a scene, or the property's in the core. */
export const fieldText = section("field", {
  airDrag: "Air drag",
  amplitude: "Amplitude",
  angularFrequency: "Angular frequency",
  areaStiffness: "Area stiffness",
  bendingStiffness: "Bending stiffness",
  breakStrain: "Breaking strain",
  centre: "Centre",
  collisions: "Collisions",
  cubic: "Cubic term",
  damping: "Damping",
  direction: "Direction",
  drag: "Drag",
  dryFriction: "Dry friction",
  duration: "Duration",
  friction: "Friction",
  gravity: "Gravity",
  guide: "Rail direction",
  gust: "Gusts",
  gustPeriod: "Time between gusts",
  _speed: "Speed",
  iterations: "Iterations",
  label: "Label",
  mass: "Mass",
  method: "Method",
  name: "Name",
  normal: "Normal",
  period: "Period",
  phase: "Phase",
  position: "Position",
  precision: "Precision",
  quadratic: "Quadratic term",
  quadraticDrag: "Quadratic drag",
  radius: "Radius",
  restArea: "Rest area",
  restLength: "Rest length",
  restitution: "Bounce",
  rigid: "Rigid",
  scheme: "Scheme",
  size: "Size",
  slack: "Slack",
  solid: "Solid",
  speed: "Speed",
  startAngle: "Starting angle",
  stiffness: "Stiffness",
  stroke: "Stroke",
  substeps: "Substeps",
  symbol: "Symbol",
  tension: "Tension",
  thickness: "Thickness",
  timeStep: "Time step",
  title: "Title",
  tolerance: "Tolerance",
  velocity: "Velocity",
  volumeStiffness: "Volume stiffness",
  waveform: "Waveform",
  width: "Width",
});
