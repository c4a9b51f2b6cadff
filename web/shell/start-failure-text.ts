import { section } from "../text/catalogue.ts";

export const startText = section("start", {
  failed:
    "Springlab could not start in this browser. Reload the page, or use Chrome 111, Firefox 121, Safari 16.4 or later.",
});
