// From the text of a Wavefront OBJ file to a scene, and an account of what was changed.
import type { Scene } from "../api.js";
import { quote } from "../engine/errors.ts";
import type { Work } from "../scene/work.ts";
import { checkText } from "./limits.ts";
import { cleanMesh, type Mesh, rescueScale } from "./mesh.ts";
import { type Obj, readObj } from "./obj.ts";
import { buildScene, surfaceMaterial } from "./scene.ts";
import { connect } from "./springs.ts";
import { errorText, reportText, sceneText } from "./text.ts";
import { surveyTopology, type Topology } from "./topology.ts";

export interface Imported {
  scene: Scene;
  /** What the mesh became. */
  summary: string;
  /** A sentence for each kind of change. */
  changes: string[];
}

/** What all that an import yields adds up to. */
export const passes = 22;

const longestTitle = 100;

function listChanges(
  { skipped, twoCornered }: Obj,
  { changes }: Mesh,
  { turned }: Topology,
): string[] {
  const { merged, unused, repeated, degenerate } = changes;
  const counts = { twoCornered, merged, unused, repeated, degenerate, turned: turned.size };
  const sentences = Object.entries(counts).flatMap(([kind, count]) =>
    count > 0 ? reportText[kind as keyof typeof counts]({ count }) : [],
  );
  const { count, first } = skipped;
  if (first)
    sentences.push(
      reportText.skipped({ count, keyword: quote(first.keyword), line: String(first.line) }),
    );
  return sentences;
}

function kindOf({ faces }: Mesh, { shell, hanging }: Topology) {
  if (hanging.length === 0) return reportText.shell;
  if (shell.length > 0) return reportText.shellAndHanging;
  return faces.length > 0 ? reportText.cloth : reportText.net;
}

export function described(
  scene: Scene,
  format: string,
  title: string | undefined,
  summary: string,
  changes: string[],
): Imported {
  const description = [`${summary} ${sceneText.origin({ format })}`, changes.join(" ")];
  return {
    scene: {
      title: (title || sceneText.title()).slice(0, longestTitle),
      description: description.join("\n\n").trim(),
      ...scene,
    },
    summary,
    changes,
  };
}

/** Without a `title`, it takes the name of the file's first object. */
export function* importObj(text: string, title?: string): Work<Imported> {
  checkText(text, errorText.objFile());
  const obj = yield* readObj(text);
  const mesh = yield* cleanMesh(obj);
  const topology = yield* surveyTopology(mesh);
  const network = yield* connect(mesh, topology);
  const changes = listChanges(obj, mesh, topology);
  if (rescueScale(mesh)) changes.push(reportText.rescaled());
  const material = yield* surfaceMaterial(mesh, topology, network);
  const scene = yield* buildScene(mesh.vertices, topology, network, material);

  const summary = kindOf(
    mesh,
    topology,
  )({
    nodes: reportText.nodes({ count: mesh.vertices.length }),
    springs: reportText.springs({ count: network.links.length }),
  });
  return described(scene, "Wavefront OBJ", title || obj.name, summary, changes);
}
