// dist/engine.mjs: the engine with no DOM.
import type * as api from "../api.js";
import { loadCore } from "../engine/load.ts";
import { importObj } from "../mesh/import.ts";
import { importMedit, importTetgen } from "../mesh/solid/import.ts";
import { builtInNames } from "../scene/built-in.ts";
import { Experiment } from "../scene/experiment.ts";
import { publicSimulation } from "../scene/simulation.ts";
import { finish } from "../scene/work.ts";

export { fit, readTable } from "../data/public.ts";
export { mark, valuesFor } from "../worksheet/public.ts";

export const sceneNames: typeof api.sceneNames = builtInNames;

export const createSimulation: typeof api.createSimulation = async (scene) =>
  publicSimulation(new Experiment(await loadCore(), scene));

export const sceneFromObj: typeof api.sceneFromObj = (text) => finish(importObj(text)).scene;

export const sceneFromMedit: typeof api.sceneFromMedit = (text) => finish(importMedit(text)).scene;

export const sceneFromTetgen: typeof api.sceneFromTetgen = (nodeText, eleText) =>
  finish(importTetgen(nodeText, eleText)).scene;
