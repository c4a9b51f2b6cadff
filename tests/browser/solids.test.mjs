// Solid meshes opened in the page, and the look of cloth.
import assert from "node:assert/strict";
import { test } from "node:test";
import { meditText, pair, tetgenTexts } from "../engine/solids.mjs";
import { button, frames, useBrowser, whenReady } from "./support.mjs";

const rig = useBrowser();
const still = { reducedMotion: "reduce", viewport: { width: 900, height: 600 } };

test("a solid opens from one file, from two, and from one after the other", async (t) => {
  const page = await rig.lab(t, "", still);
  const [node, ele] = tetgenTexts(pair);
  async function drop(files, expected) {
    await page.evaluate((named) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of named) dataTransfer.items.add(new File([text], name));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      lab.shadowRoot.querySelector(".scene").dispatchEvent(event);
    }, Object.entries(files));
    await says(expected);
  }
  async function says(hasText) {
    await page.locator(".notice", { hasText }).waitFor();
    await whenReady(page);
  }
  const title = () => page.locator(".title").textContent();
  const chosen = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });

  await drop({ "a.mesh": meditText(pair) }, "A solid of 5 nodes, 9 springs and 2 tetrahedra.");
  // With TetGen's input, and its other output.
  await drop({ "b.node": "", "b.1.face": "", "b.1.ele": ele, "b.1.node": node }, "Opened b.1.node");
  await drop({ "c.ele": ele }, "choose the other half, c.node.");
  await drop({ "d.node": node }, "choose the other half, d.ele.");
  await drop({ "d.ele": ele.replace("4 5", "4 6") }, /d\.ele was not opened.*no vertex 6.*line 3/s);
  assert.equal(await title(), "b.1");
  await drop({ "d.ele": ele }, "Opened d.node");
  await drop({ "e.msh": "$MeshFormat" }, "Export a solid as MEDIT text");

  await drop({ "f.node": node }, "f.ele");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose the file").click(),
  ]);
  await chooser.setFiles(chosen("f.ele", ele));
  await says("Opened f.node");

  await button(page, "Share").click();
  await button(page, "File").click();
  await page
    .locator("input[type=file]")
    .setInputFiles([chosen("g.node", node), chosen("h.ele", ele)]);
  await says("Opened g.node");

  const sceneNow = () => page.evaluate(() => lab.simulation.toScene());
  await page.evaluate(() => lab.simulation.step(40));
  const landed = await sceneNow();
  const link = await page.evaluate(() => lab.link({ state: true }));
  await page.goto("about:blank");
  await page.goto(link);
  await page.evaluate(() => {
    window.lab = document.querySelector("spring-lab");
  });
  await whenReady(page);
  const linked = await sceneNow();
  for (const key of ["nodes", "tetrahedra", "restVolumes", "volumeStiffness"])
    assert.deepEqual(linked[key], landed[key], key);
});

test("cloth is chequered, in another colour behind, and keeps its pattern when saved", async (t) => {
  const page = await rig.lab(t, "", still);
  /** The colours along a row of cells of a sheet that faces the camera, or faces away. */
  async function row(way, stretch = 1) {
    await page.evaluate(
      async ([way, stretch]) => {
        const edges = [
          [way, 0, 0],
          [0, 1, 0],
        ];
        const bodies = [
          { shape: "cloth", id: "c", size: 15, corner: [-way / 2, 0, 0], edges, stiffness: 1 },
        ];
        await lab.load({ version: 1, dimensions: 3, bodies, view: { yaw: 0, pitch: 0 } });
        const scene = lab.simulation.toScene();
        for (const { position } of scene.nodes) position[0] *= stretch;
        await lab.load(scene);
      },
      [way, stretch],
    );
    await frames(page, 2);
    return page.evaluate(() => {
      const canvas = lab.shadowRoot.querySelector(".scene canvas");
      const box = canvas.getBoundingClientRect();
      const ratio = canvas.width / box.width;
      return Array.from({ length: 14 }, (_, cell) => {
        const [a, b] = [105, 121].map((node) => lab.nodePoint(node + cell));
        const [x, y] = [(a.x + b.x) / 2 - box.left, (a.y + b.y) / 2 - box.top];
        return [...canvas.getContext("2d").getImageData(x * ratio, y * ratio, 1, 1).data];
      });
    });
  }
  const isChequered = (cells) => {
    const steps = cells.slice(1).map(([, green], at) => green - cells[at][1]);
    return steps.slice(1).every((step, at) => step * steps[at] < -100);
  };
  const [front, back, stretched] = [await row(1), await row(-1), await row(1, 1.4)];
  for (const cells of [front, back, stretched]) assert.ok(isChequered(cells), String(cells));
  assert.ok(front.every(([red, , blue]) => blue > red + 30));
  assert.ok(back.every(([red, , blue]) => red > blue + 30));
});
