// The buttons over a 3D scene.
import { html, nothing } from "lit";
import type { Player } from "../page/player.ts";
import type { Bench } from "./bench.ts";
import { icon } from "./icons.ts";
import { zoomStep } from "./orbit.ts";

export function viewTools(bench: Bench, player: Player) {
  const { stage } = bench;
  const tool = (
    name: Parameters<typeof icon>[0],
    label: string,
    act: () => void,
    pressed?: boolean,
  ) => {
    const click = () => {
      act();
      bench.update();
    };
    const isSwitch = pressed !== undefined;
    return html`<button aria-label=${label} title=${label} aria-pressed=${pressed ?? nothing} @click=${click}>${icon(name)}${isSwitch ? html`<span>${label}</span>` : nothing}</button>`;
  };
  const flipSurface = () => {
    player.surface = !player.surface;
  };
  const flipPinning = () => {
    stage.pinning = !stage.pinning;
  };
  return html`
    <div class="view-tools" role="group" aria-label="View">
      ${stage.canShowSurface(player) ? tool("springs", "Springs", flipSurface, !player.surface) : nothing}
      ${tool("pin", "Pin", flipPinning, stage.pinning)}
      ${tool("minus", "Zoom out", () => player.view.zoom(1 / zoomStep))}
      ${tool("plus", "Zoom in", () => player.view.zoom(zoomStep))}
      ${tool("home", "Reset the view", () => player.view.placeCamera())}
    </div>`;
}
