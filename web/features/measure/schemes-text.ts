import { section } from "../../text/catalogue.ts";

export const schemesText = section("measure.schemes", {
  midpoint: "Implicit midpoint",
  "tr-bdf2": "Implicit TR-BDF2",
  backward: "Newton, local/global and L-BFGS here all take steps of backward Euler.",
});
