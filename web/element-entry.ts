// dist/springlab.js: defines <spring-lab>, and runs the page when it is inside index.html.
import { ownsPage } from "./page/origin.ts";
import { followAddress } from "./ui/address-bar.ts";
import { tagName } from "./ui/attributes.ts";
import { hostOf, SpringLab } from "./ui/element.ts";

customElements.define(tagName, SpringLab);

const lab = ownsPage ? document.querySelector(tagName) : null;
if (lab instanceof SpringLab) followAddress(hostOf(lab));
