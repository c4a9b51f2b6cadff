import { section } from "../../text/catalogue.ts";

export const text = section("import", {
  notOpened: "The file {name} was not opened. {cause}",
  notObj:
    "The file {name} was not opened. Export the model as Wavefront OBJ, and open the file that ends in .obj",
  notSolid:
    "The file {name} was not opened. Export a solid as MEDIT text that ends in .mesh, or open the .node and .ele files that TetGen makes",
  needsPartner:
    "The file {name} is half of a TetGen mesh. Now drop or choose the other half, {partner}.",
  choose: "Choose the file",
  opened: "Opened {name}",
  unchanged: "{summary} Nothing needed changing.",
});
