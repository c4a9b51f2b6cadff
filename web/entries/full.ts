// dist/springlab.js: <spring-lab> with every feature, in the order of their panels.

import "../shell/start-failure.ts";
import { camera } from "../features/camera/feature.ts";
import { data } from "../features/data/feature.ts";
import { edit } from "../features/edit/feature.ts";
import { gallery } from "../features/gallery/feature.ts";
import { history } from "../features/history/feature.ts";
import { importing } from "../features/import/feature.ts";
import { languages } from "../features/language/feature.ts";
import { maths } from "../features/maths/feature.ts";
import { measure } from "../features/measure/feature.ts";
import { notes } from "../features/notes/feature.ts";
import { present } from "../features/present/feature.ts";
import { share } from "../features/share/feature.ts";
import { shelf } from "../features/shelf/feature.ts";
import { solver } from "../features/solver/feature.ts";
import { stopwatch } from "../features/stopwatch/feature.ts";
import { tangle } from "../features/tangle/feature.ts";
import { worksheet } from "../features/worksheet/feature.ts";
import { defineLab } from "../shell/element.ts";

const features = [
  stopwatch,
  shelf,
  tangle,
  camera,
  edit,
  measure,
  // Here, or the next would take a zip of answers for a table.
  worksheet,
  data,
  solver,
  maths,
  notes,
  present,
  share,
  gallery,
  importing,
  languages,
  history,
];

defineLab(features, { isFull: true });
