// Why a part of a scene is refused. engine/text.ts says how errors are written.
import { section } from "../../text/catalogue.ts";

export const text = section("part", {
  zero: "{field} must not be zero",
  needsDimensions: "{field} {value} needs a scene with more dimensions",
  radiusIn1D: "{field} must be 0, as a node in 1 dimension has a width instead, but it is {value}",
  solidIn2D: "{field} must be false, as only springs in 2 dimensions can be solid",
  widthIn1D: "{field} must be 0, as only nodes in 1 dimension have a width, but it is {value}",
  springToItself: "A spring must join two different masses",
  notTriangle: "{field} must be a list of {length} (a triangle's node indices), but it is {value}",
  wallsInsideOut: "The upper walls must be beyond the lower ones on every axis",
  windNeedsFaces: "wind acts on faces, so it needs a scene with 3 dimensions and some faces",

  anchorIsFree: '{field} must be pinned for the kind "anchor"',
  forceOnPin: '{field} must be free for the kind "force"',
  anchoredTwice: "{field} is already moved by another anchor",
  centreOfForce: '{field} is only for the kind "anchor"',
  groundWithNode: '{field} must be left out for the kind "ground", which shakes every free node',
  anchorJumps:
    '{field} cannot be {value} for an anchor, which cannot jump. Use "pulse", "triangle" or "table"',
  needsField: '{field} needs the field "{name}"',
  fewSamples: "{field} must hold at least two samples",
  unevenTable: "{field} must hold one value for each of the {length} times, but it holds {found}",
  timesFall: "{field} must be later than the time before it, but it is {value}",
  grippedTwice: "Pin {node} is already moved by a grip or an anchor",

  membranesIn2D: "membranes need a scene with 2 dimensions",
  shortLoop: "{field} must list at least 3 nodes, each once",
  openLoop: "A membrane needs a spring from each of its masses to the next",
  noArea: '{field} encloses no area, so it needs the field "restArea"',

  radiusOfPlane: "{field} must name only spheres, as a plane has no radius",
  noPress: '{field} must name only planes that have the field "press"',

  notCorner: "{field} must be a list of {length} (x and y), but it is {value}",
  notPoint: "{field} must be a list of {length} (x, y and z), but it is {value}",
  notEdges:
    "{field} must be a list of {length} (a vector for each edge from the corner), but it is {value}",
  notEnds: "{field} must be a list of {length} (one for each end), but it is {value}",
  notStrain: '{field} must be "never" or a positive number, but it is {value}',
});
