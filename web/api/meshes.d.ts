import type { Scene } from "./scene.js";

/** Turns the text of a Wavefront OBJ file into cloth or a shell. */
export declare function sceneFromObj(text: string): Scene;

/** Turns the text of a MEDIT `.mesh` file of tetrahedra into a solid. */
export declare function sceneFromMedit(text: string): Scene;

/** Turns the text of TetGen's `.node` and `.ele` files into a solid. */
export declare function sceneFromTetgen(nodeText: string, eleText: string): Scene;
