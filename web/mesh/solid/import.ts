// From the text of a mesh of tetrahedra to a scene, and an account of what was changed.
import { part, type Work } from "../../scene/work.ts";
import { described, type Imported, passes } from "../import.ts";
import { checkText } from "../limits.ts";
import { rescueScale } from "../mesh.ts";
import { buildScene } from "../scene.ts";
import { errorText, reportText } from "../text.ts";
import { cleanSolid, type Listing } from "./cells.ts";
import { solidMaterial } from "./material.ts";
import { readMedit } from "./medit.ts";
import { readTetgen } from "./tetgen.ts";

/** Reading takes about 3 passes, cleaning 5, the material 2 and the scene 2. */
const ownPasses = 12;

function* importSolid(reading: Work<Listing>, format: string, title?: string): Work<Imported> {
  const listing = yield* reading;
  const solid = yield* cleanSolid(listing);
  const { vertices, tetrahedra, network } = solid;
  const { curvedCells, otherCells } = listing;
  const counts = { otherCells, curvedCells, ...solid.changes };
  const changes = Object.entries(counts).flatMap(([kind, count]) =>
    count > 0 ? reportText[kind as keyof typeof counts]({ count }) : [],
  );
  if (rescueScale(solid)) changes.push(reportText.rescaled());
  const material = yield* solidMaterial(solid);
  const scene = yield* buildScene(vertices, { shell: vertices, hanging: [] }, network, material);
  const summary = reportText.solid({
    nodes: reportText.nodes({ count: vertices.length }),
    springs: reportText.springs({ count: network.links.length }),
    tetrahedra: reportText.tetrahedra({ count: tetrahedra.length }),
  });
  return described(scene, format, title, summary, changes);
}

export function importMedit(text: string, title?: string): Work<Imported> {
  checkText(text, errorText.otherFile({ ending: ".mesh" }));
  return part(passes / ownPasses, importSolid(readMedit(text), "MEDIT", title));
}

export function importTetgen(nodeText: string, eleText: string, title?: string): Work<Imported> {
  const reading = part(1.5, readTetgen(nodeText, eleText));
  return part(passes / ownPasses, importSolid(reading, "TetGen", title));
}
