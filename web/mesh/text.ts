// engine/text.ts says how errors are written.
import { section } from "../text/catalogue.ts";

export const errorText = section("meshError", {
  notText: "a mesh must be the text of {name}, but it is {value}",
  objFile: "an OBJ file",
  otherFile: "a {ending} file",
  tooLarge: "the mesh is larger than the limit of {megabytes} MB",
  vertices: "the mesh passes the limit of {count} vertices; simplify it first",
  pieces: "the mesh passes the limit of {count} triangles and line segments; simplify it first",
  tetrahedra: "the mesh passes the limit of {count} tetrahedra; make it coarser first",
  nodes: "the mesh passes the limit of {count} nodes; simplify it first",
  springs: "the mesh passes the limit of {count} springs; simplify it first",
  intricate: "the mesh's concave polygons are too intricate; export it as triangles",
  noSize: "no face has any area and no line has any length, so there is no mesh",
  noElements: "the file ends with no faces (f) or lines (l), so it holds no mesh",
  nullByte: "this has a null byte, as binary and UTF-16 files do; save it as UTF-8 text",
  noKeyword: "The statement {value} must start with a keyword, such as v, f or l, and then a space",
  notNumber: "The word {value} is not a number",
  decimalComma:
    "The word {value} is not a number; write decimals with a point, and put only spaces between numbers",
  hugeNumber: "The number {value} is too large",
  badVertex: "a vertex needs 3 numbers, and may add a weight or a colour, but this has {found}",
  shortFace: "a face needs 3 vertices, but this has {found}",
  shortLine: "a line needs 2 vertices, but this has {found}",
  notIndex: "The word {value} is not a vertex index, such as 7, 7/2, 7//3 or 7/2/3",
  vertexZero: "there is no vertex 0, as they count from 1",
  notYetListed: "there is no vertex {index}, as only {found} come before this line",
  neverListed: "there is no vertex {index}, as the file has {found}",

  notWhole: "The number {value} must be whole, and 0 or more",
  not3D: "the mesh has {found} dimensions, but a solid needs 3",
  noTetrahedra:
    "the file ends with no tetrahedra, so it holds no solid; mesh the volume with them, as gmsh -3 or tetgen -p does; in Gmsh, a file with physical groups also needs a Physical Volume",
  noVolume: "no tetrahedron has any volume, so there is no solid",
  wrongWidth: "each entry of {name} needs {length} numbers, but this has {found}",
  wrongCount: "this line promises {length} entries of {name}, but {found} follow",
  noCount: "The keyword {value} must be followed by a number",
  notMedit:
    "a MEDIT file starts with a keyword, such as MeshVersionFormatted, but this has {value}",
  twice: "The keyword {value} comes twice, but a file can hold only one mesh",
  notListed: "there is no vertex {index}, as they run from {min} to {max}",
  noVertices: "the file lists no vertices",
  outOfOrder: "vertices must be numbered in order, so this should be {index}, but it is {value}",
  badCorners: "a tetrahedron needs 4 or 10 corners, but this line gives it {found}",
  swapped: "this looks like a .ele file, so the two files may be swapped",
});

export const reportText = section("meshReport", {
  nodes: { one: "{count} node", other: "{count} nodes" },
  springs: { one: "{count} spring", other: "{count} springs" },
  shell: "A shell of {nodes} and {springs}.",
  shellAndHanging: "A shell and hanging parts of {nodes} and {springs}.",
  cloth: "Cloth of {nodes} and {springs}.",
  net: "A net of lines of {nodes} and {springs}.",
  solid: "A solid of {nodes}, {springs} and {tetrahedra}.",
  tetrahedra: { one: "{count} tetrahedron", other: "{count} tetrahedra" },
  repeatedCells: {
    one: "Dropped {count} repeated tetrahedron.",
    other: "Dropped {count} repeated tetrahedra.",
  },
  flatCells: {
    one: "Dropped {count} tetrahedron of no volume.",
    other: "Dropped {count} tetrahedra of no volume.",
  },
  turnedCells: {
    one: "Turned {count} tetrahedron the right way out.",
    other: "Turned {count} tetrahedra the right way out.",
  },
  curvedCells: {
    one: "Kept only the corners of {count} curved tetrahedron.",
    other: "Kept only the corners of {count} curved tetrahedra.",
  },
  otherCells: {
    one: "Left out {count} cell that is not a tetrahedron.",
    other: "Left out {count} cells that are not tetrahedra.",
  },
  twoCornered: {
    one: "Read {count} face of two corners as a line.",
    other: "Read {count} faces of two corners as lines.",
  },
  merged: {
    one: "Merged {count} coincident vertex.",
    other: "Merged {count} coincident vertices.",
  },
  unused: { one: "Dropped {count} unused vertex.", other: "Dropped {count} unused vertices." },
  repeated: {
    one: "Dropped {count} repeated face or line.",
    other: "Dropped {count} repeated faces or lines.",
  },
  degenerate: {
    one: "Dropped {count} face or line of no size.",
    other: "Dropped {count} faces or lines of no size.",
  },
  turned: {
    one: "Turned {count} face the right way out.",
    other: "Turned {count} faces the right way out.",
  },
  skipped: {
    one: "Skipped {count} statement, {keyword} on line {line}.",
    other: "Skipped {count} statements, from {keyword} on line {line}.",
  },
  rescaled: "Moved it to the origin and made it 1 m across, as its numbers were extreme.",
});

/** Written into the scene, as an author's own words would be. */
export const sceneText = section("meshScene", {
  title: "Imported mesh",
  origin: "It was imported from a {format} file, and does not collide with itself.",
  brace: "Brace stiffness",
  edge: "Edge stiffness",
  line: "Line stiffness",
  bend: "Bend stiffness",
  shear: "Shear stiffness",
  volume: "Volume stiffness",
  braces: "Braces inside",
  wind: "Wind",
  pinned: "Pinned",
  gravity: "Gravity",
  friction: "Ground friction",
  throwHint: "Pick it up and throw it. Then soften it.",
  bracedHint: "Pick it up and throw it. Then soften it, or take out its braces.",
  pullHint: "Grab it and pull, or let go of its pins.",
  clothHint: "Grab it and pull, turn up the wind, or let go of its pins.",
});
