import { section } from "../../text/catalogue.ts";

export const text = section("language", {
  panel: "Language",
  machineMade: "Machine translation",
  original: "The original",
  aside: "A translation may have mistakes. Names in links and scenes stay in English.",
});
