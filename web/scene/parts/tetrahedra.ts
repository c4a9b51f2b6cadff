import { invalidScene } from "../../engine/errors.ts";
import { brokenTetrahedra, setTetrahedra } from "../../engine/tetrahedra.ts";
import { section } from "../../text/catalogue.ts";
import { tuple, whole } from "../fields.ts";
import { namedControl } from "../standard-controls.ts";
import { signedVolume } from "../tetrahedra.ts";
import { each } from "../work.ts";
import { type List, renameAll } from "./part.ts";

const text = section("tetrahedra", {
  notFour: "{field} must be a list of {length} (a tetrahedron's node indices), but it is {value}",
  in3D: "tetrahedra need a scene with 3 dimensions",
  repeated: "{field} must list 4 different nodes",
  uneven: "{field} must hold one value for each of the {length} tetrahedra, but it holds {found}",
  flat: 'A tetrahedron has no volume, as its corners lie in one plane. Move one, or give the field "restVolumes"',
  zero: "{field} must not be zero",
  tooLarge: "{field} has too large a volume",
});

/** The core's. */
const [leastVolume, mostVolume] = [1e-60, 1e30];

export const tetrahedra: List<number[]> = {
  key: "tetrahedra",
  most: (core) => core.wasm._sl_max_tetrahedra(),
  isCopied: true,
  entry: ({ core }) => tuple(whole(0, core.limits.nodes - 1), 4, text.notFour),

  long: {
    share: 0.04,
    *adding({ lab, nodes, outline }, contents) {
      const { tetrahedra: own = [], restVolumes: given } = outline;
      if (given && given.length !== own.length) {
        const counts = { length: own.length, found: given.length };
        throw invalidScene(text.uneven, { field: "restVolumes", ...counts });
      }
      const count = contents.tetrahedra.length;
      if (count === 0) return yield 1;
      if (lab.dimensions !== 3) throw invalidScene(text.in3D, { field: "tetrahedra" });

      const positions = lab.vectors("position", "start");
      const listed: number[][] = [];
      const volumes: number[] = [];
      const corners = new Int32Array(4 * count);
      yield* each(contents.tetrahedra, (tetrahedron, index) => {
        const field = `tetrahedra[${index}]`;
        const found = tetrahedron.map((node) => nodes.lookUp(node) ?? nodes.find(node, field));
        if (found.some((node, at) => found.indexOf(node) < at))
          throw invalidScene(text.repeated, { field });
        const volume =
          given?.[index] ??
          signedVolume(found.map((node) => positions.subarray(3 * node, 3 * node + 3)));
        if (Math.abs(volume) > mostVolume) throw invalidScene(text.tooLarge, { field });
        if (Math.abs(volume) < leastVolume) {
          if (given?.[index] !== undefined)
            throw invalidScene(text.zero, { field: `restVolumes[${index}]` });
          const message = `${field} has no volume, as its nodes lie in one plane; move one, or give restVolumes`;
          throw invalidScene(text.flat, { field }, message);
        }
        corners.set(found, 4 * index);
        listed.push(tetrahedron);
        volumes.push(volume);
      });
      setTetrahedra(lab, corners, volumes);
      outline.tetrahedra = listed;
      outline.restVolumes = volumes;
    },
  },

  withNodes: renameAll,
  broken: ({ lab, outline }) => brokenTetrahedra(lab, outline.tetrahedra?.length ?? 0),
  defaultControls: () => [namedControl("volume", "volumeStiffness", { symbol: "K" })],
};

/** The tetrahedra add these too. */
export const restVolumes: List<number> = {
  key: "restVolumes",
  beside: "tetrahedra",
  most: tetrahedra.most,
  entry: ({ number }) => number,
  long: { share: 0, *adding() {} },
};
