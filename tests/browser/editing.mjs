// Using the editor as a person does.
import { frames, nodePoint, openPanel } from "./support.mjs";

export const scene = (page) => page.evaluate(() => lab.simulation.toScene());
export const places = async (page) => (await scene(page)).nodes.map(({ position }) => position);
export const counts = async (page) => {
  const { nodes, springs } = await scene(page);
  return [nodes.length, springs.length];
};
export const tool = (page, name) =>
  page.locator(".toolbar").getByRole("button", { name, exact: true }).click();
export const box = (page, name) =>
  page
    .locator(".drawer")
    .getByRole("textbox", { name: new RegExp(`^${name}(,|$)`) })
    .first();

export async function type(page, name, text) {
  await box(page, name).fill(text);
  await box(page, name).press("Tab");
}

/** From metres to the screen, by the first two nodes, which must differ in x. */
export async function scaleOf(page) {
  await frames(page);
  const [[x0, y0 = 0], [x1]] = await places(page);
  const [a, b] = [await nodePoint(page, 0), await nodePoint(page, 1)];
  const scale = (b.x - a.x) / (x1 - x0);
  return (x, y = 0) => [a.x + scale * (x - x0), a.y - scale * (y - y0)];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function openEditor(page) {
  await openPanel(page, "Edit");
  await frames(page);
}

const drawer = (page) => page.locator(".drawer");
export const choose = (page, name, label) =>
  drawer(page).getByRole("combobox", { name, exact: true }).first().selectOption({ label });
export const tick = (page, name) => drawer(page).getByRole("checkbox", { name, exact: true });
export const tab = (page, name) => drawer(page).getByRole("button", { name, exact: true }).click();

/** Clicks midway between these nodes, or on the one. */
export async function clickOn(page, ...nodes) {
  await frames(page);
  const [a, b = a] = await Promise.all(nodes.map((node) => nodePoint(page, node)));
  await page.mouse.click((a.x + b.x) / 2, (a.y + b.y) / 2);
}
