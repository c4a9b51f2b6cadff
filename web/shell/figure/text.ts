import { section } from "../../text/catalogue.ts";

export const text = section("figure", { on: "on", off: "off" });
