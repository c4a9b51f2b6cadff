// No failure at start may leave a blank page. An entry imports this first, and it imports nothing
// that can fail.
import { startText } from "./start-failure-text.ts";

export function showStartFailure(element: HTMLElement): void {
  const message = Object.assign(document.createElement("p"), { textContent: startText.failed() });
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 0; padding: 1em; font: 1rem system-ui, sans-serif";
  (element.shadowRoot ?? element.attachShadow({ mode: "open" })).replaceChildren(message);
}

class FailedLab extends HTMLElement {
  connectedCallback(): void {
    showStartFailure(this);
  }
}

// This runs once the script has ended, whether or not it threw.
queueMicrotask(
  () => customElements.get("spring-lab") ?? customElements.define("spring-lab", FailedLab),
);
