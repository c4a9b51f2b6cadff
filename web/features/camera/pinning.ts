// While Pin is pressed, a click pins or frees a node, and a box does so right through the body.
import type { Point } from "../../engine/view.ts";
import type { Context } from "../../shell/feature.ts";

export function listenForPins({ stage, orbit }: Context): void {
  const { box } = stage.scene;
  const outline = Object.assign(document.createElement("div"), { className: "pin-box" });
  let press: { event: PointerEvent; start: Point; node: number | undefined } | undefined;
  const end = () => {
    press = undefined;
    outline.remove();
  };

  const begin = (event: PointerEvent) => {
    const { playback } = stage.owner;
    if (!stage.pinning || !playback || event.button !== 0 || event.shiftKey) return;
    if ((event.target as Element).closest("button")) return;
    event.stopImmediatePropagation();
    // Two fingers are for the camera.
    if (event.isTrusted && !event.isPrimary) {
      if (press) orbit.press(press.event);
      orbit.press(event);
      return end();
    }
    const start = stage.scene.toLocal(event);
    press = { event, start, node: stage.pick(playback, start, event.pointerType) };
    if (event.isTrusted) box.setPointerCapture(event.pointerId);
  };

  const follow = (event: PointerEvent) => {
    const { playback } = stage.owner;
    if (!playback || event.pointerId !== press?.event.pointerId) return;
    const { start, node } = press;
    const point = stage.scene.toLocal(event);
    const [left, top] = [Math.min(start.x, point.x), Math.min(start.y, point.y)];
    const [width, height] = [Math.abs(start.x - point.x), Math.abs(start.y - point.y)];
    if (event.type === "pointermove") {
      press.event = event;
      outline.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      return box.append(outline);
    }
    end();
    // Another scene may have opened meanwhile.
    if (!stage.pinning) return;
    const view = stage.current(playback);
    const isInside = (each: number) => {
      const { x, y } = view.pointOf(each);
      return x >= left && x <= left + width && y >= top && y <= top + height;
    };
    // A click that slips a little is still a click.
    const isBox = Math.hypot(width, height) > stage.look.textSize;
    const nodes = isBox ? [...Array(playback.lab.nodeCount).keys()].filter(isInside) : [];
    if (nodes.length > 0) stage.togglePins(playback, nodes);
    else if (node !== undefined) stage.togglePins(playback, [node]);
  };

  box.addEventListener("pointerdown", begin, { capture: true });
  box.addEventListener("pointermove", follow);
  box.addEventListener("pointerup", follow);
  box.addEventListener("pointercancel", end);
  // A box may be drawn downwards, which would otherwise scroll the page.
  box.addEventListener(
    "touchstart",
    (event) => press && event.cancelable && event.preventDefault(),
    { passive: false },
  );
}
