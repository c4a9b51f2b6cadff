// Finds text that cannot be read. It runs in the page, so it may use nothing from outside itself.

/** What is cut off, split inside a word, on top of other text, or run into its neighbour. */
export function illegible() {
  const root = lab.shadowRoot;
  const problems = new Set();
  const styles = new Map();
  const styleOf = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const isShown = (element) =>
    element.checkVisibility({ checkVisibilityCSS: true }) &&
    !element.closest(".unseen, math, option, textarea") &&
    styleOf(element).clipPath === "none";

  /** The part of a box that is in sight. What can be scrolled to is not counted as cut off. */
  function inSight(box, element, name) {
    let { left, right, top, bottom } = box;
    for (let outer = element; outer; outer = outer.parentElement) {
      const { display, overflowX, overflowY } = styleOf(outer);
      if (display === "contents") continue;
      const clips = overflowX !== "visible";
      if (!clips && !outer.matches(".card:not(.transport), .header, button")) continue;
      const edge = outer.getBoundingClientRect();
      const scrolls = overflowY === "auto" && !outer.matches(".hint > *");
      const sideways = Math.max(edge.left - left, right - edge.right) > 1.5;
      const upright = Math.max(edge.top - top, bottom - edge.bottom) > 1.5;
      if ((sideways && !outer.matches(".matrix-box")) || (upright && !scrolls))
        problems.add(`${name} does not fit in .${outer.classList[0] ?? outer.localName}`);
      if (outer.matches(".menu-list")) break;
      if (!clips) continue;
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
      if (left >= right || top >= bottom) return undefined;
    }
    return { left, right, top, bottom };
  }

  const pieces = [];
  const range = document.createRange();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !element || !isShown(element)) continue;
    const name = `“${node.data.trim().slice(0, 30)}”`;
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    const em = Number.parseFloat(styleOf(element).fontSize);
    for (const { left, right, top, bottom } of lines) {
      // A line's box is taller than its letters.
      const middle = (top + bottom) / 2;
      const letters = { left, right, top: middle - 0.36 * em, bottom: middle + 0.4 * em };
      const box = inSight(letters, element, name);
      if (box) pieces.push({ ...box, element, name, em });
    }
    if (lines.length < 2) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{Script=Latin}\d]{2,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1)
        problems.add(`“${word}” is split`);
    }
  }

  const numberHint = ({ type, placeholder }) => (type === "number" ? placeholder : "");
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const element of root.querySelectorAll("select, input[type=text], input[type=number]")) {
    if (!isShown(element)) continue;
    const words = element.selectedOptions?.[0]?.text ?? (element.value || numberHint(element));
    const name = `the box with “${words}”`;
    const { fontWeight, fontSize, fontFamily, paddingLeft } = styleOf(element);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = element.type !== "text" ? 16 : 0;
    const room = element.clientWidth - 2 * Number.parseFloat(paddingLeft) - arrow;
    if (pen.measureText(words).width > room + 2) problems.add(`${name} is too narrow`);
    const box = inSight(element.getBoundingClientRect(), element.parentElement, name);
    if (box) pieces.push({ ...box, element, name });
  }

  const heading = ({ element }) => element.closest("th, h2, h3, .title, .segments button, .tab");
  const line = ({ element }) => element.closest(".labels > span, label, p, li, th, td");
  pieces.forEach((a, index) => {
    for (const b of pieces.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (down <= 1) continue;
      const isSubscript = a.element.localName === "sub" && line(a) === line(b);
      if (across > 1 && !isSubscript) problems.add(`${a.name} overlaps ${b.name}`);
      else if (across > -0.4 * a.em && heading(a) && heading(b) && heading(a) !== heading(b))
        problems.add(`${a.name} runs into ${b.name}`);
    }
  });
  return [...problems];
}
