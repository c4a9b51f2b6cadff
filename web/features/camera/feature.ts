// The buttons in the corner of the scene: how a body is drawn, pins, and the zoom.

import type { Playback } from "../../page/playback.ts";
import type { Context, Feature } from "../../shell/feature.ts";
import { zoomStep } from "../../shell/orbit.ts";
import { toolButton } from "../../widgets/tool-button.ts";
import styles from "./camera.css";
import { listenForPins } from "./pinning.ts";
import { text } from "./text.ts";

function toolsView(context: Context, playback: Playback) {
  if (!context.access.shows("view", playback)) return [];
  const { stage } = context;
  const flipSurface = () => {
    playback.surface = !playback.surface;
    context.setupChanged();
    context.update();
  };
  const flipPinning = () => {
    const pinning = !stage.pinning;
    context.tell("putToolDown");
    stage.pinning = pinning;
    context.update();
  };
  return [
    stage.canShowSurface(playback) &&
      toolButton("spring", text.springs(), flipSurface, !playback.surface),
    !context.editing && toolButton("pin", text.pin(), flipPinning, stage.pinning),
  ].filter(Boolean);
}

function zoomView(context: Context, playback: Playback) {
  if (!context.access.shows("view", playback) && !context.editing) return [];
  const zoom = (factor: number) => () => {
    playback.view.zoom(factor);
    context.update();
  };
  const resetView = () => {
    context.tell("resetView");
    playback.view.camera = playback.view.ownCamera;
    context.update();
  };
  return [
    toolButton("minus", text.zoomOut(), zoom(1 / zoomStep)),
    toolButton("plus", text.zoomIn(), zoom(zoomStep)),
    toolButton("home", text.resetView(), resetView),
  ];
}

export const camera: Feature = {
  styles: [styles],
  create(context) {
    listenForPins(context);
    return {
      panels: [{ name: "view", label: text.panel, suits: ({ lab }) => lab.dimensions === 3 }],
      toolsView: (playback) => toolsView(context, playback),
      zoomView: (playback) => zoomView(context, playback),
    };
  },
};
