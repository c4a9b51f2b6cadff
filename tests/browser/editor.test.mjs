// The editor by mouse, keyboard and touch.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, counts, drag, openEditor, places, scaleOf, scene, tool, type } from "./editing.mjs";
import {
  assertNear,
  button,
  frames,
  get,
  nodePoint,
  positions,
  pull,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();
const stepped = (page, steps) =>
  page.evaluate((count) => {
    lab.pause();
    lab.reset();
    lab.simulation.step(count);
    return [...lab.simulation.positions()];
  }, steps);

test("draw a truss, pin it, run it, break it, undo, share it, and get the same motion", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  const at = await scaleOf(page);
  // A little off the grid, as a hand is.
  const draw = (a, b) => drag(page, at(a[0] + 0.05, a[1]), at(b[0], b[1] - 0.07));
  const path = [
    [2, 3],
    [2.5, 4],
    [3, 3],
    [3.5, 4],
    [4, 3],
    [4.5, 4],
    [5, 3],
    [4, 3],
    [3, 3],
  ];
  for (let i = 1; i < path.length; i++) await draw(path[i - 1], path[i]);
  await draw([2.5, 4], [3.5, 4]);
  // Or a click on each end.
  await page.mouse.click(...at(3.5, 4));
  await page.mouse.click(...at(4.5, 4));
  assert.deepEqual(await counts(page), [7, 11]);
  assert.deepEqual((await places(page)).at(-1), [5, 3]);
  assert.ok(await page.locator(".key-help").isHidden(), "help with the keys is for the keys");

  await tool(page, "Pin");
  await page.mouse.click(...at(5, 3));
  const truss = await scene(page);
  assert.deepEqual(
    truss.nodes.flatMap(({ pinned }, index) => (pinned ? index : [])),
    [0, 6],
  );

  await button(page, "Play").click();
  await page.waitForFunction(() => lab.simulation.time > 1);
  const sag = 3 - (await positions(page))[3];
  assert.ok(sag > 0.005 && sag < 0.1, `it sags by ${sag} m`);
  assert.deepEqual(await counts(page), [7, 11]);

  await tool(page, "Select");
  await page.mouse.click(...at(4, 3));
  await type(page, "Mass", "90 kg");
  await button(page, "Play").click();
  await page.waitForFunction(() => lab.simulation.energy().fracture > 0);
  await page
    .locator(".legend")
    .getByText(/broken/)
    .waitFor();
  assert.ok((await counts(page))[1] < 11);

  await button(page, "Pause").click();
  await pull(page, 1, 12);
  await page.mouse.up();
  await tool(page, "Undo");
  assert.deepEqual(await counts(page), [7, 11], "the first Undo mends it");
  const collapse = await stepped(page, 120);
  const loadedLink = await page.evaluate(() => lab.link());
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await scene(page), truss, "and the next takes the load off");

  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const friend = await rig.visit(t, link);
  assert.deepEqual(await stepped(friend, 120), await stepped(page, 120));
  assert.equal(await friend.locator(".title").textContent(), "My scene");
  await friend.goto(loadedLink);
  await friend.waitForFunction(() => lab.simulation.toScene().nodes[4].mass === 90);
  assert.deepEqual(await stepped(friend, 120), collapse);
});

test("box-select, duplicate, move, cut and delete, and drop in a chain, a grid and a ring", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  const at = await scaleOf(page);
  await tool(page, "Grid");
  await type(page, "Columns", "2");
  await type(page, "Rows", "2");
  await drag(page, at(5, 1), at(6, 2));
  assert.deepEqual(await counts(page), [6, 7]);

  await page.mouse.click(...at(7.5, 4));
  await drag(page, at(4.5, 0.5), at(6.5, 2.5));
  await page.getByRole("heading", { name: "4 masses" }).waitFor();
  await tool(page, "Duplicate");
  assert.deepEqual(await counts(page), [10, 13]);
  await drag(page, at(5.25, 0.75), at(6, 1));
  assert.deepEqual(await counts(page), [8, 12], "the two squares share a side");
  await page.keyboard.press("Delete");
  assert.deepEqual(await counts(page), [6, 7]);

  await tool(page, "Snap");
  await drag(page, at(3, 3), at(3.2, 3.3));
  assertNear((await places(page))[1], [3.2, 3.3], 0.02);
  await tool(page, "Chain");
  await drag(page, at(3.2, 3.3), at(5, 2));
  assert.deepEqual(await counts(page), [13, 15], "both its ends are tied");
  await tool(page, "Ring");
  await page.mouse.click(...at(7.5, 4));
  assert.deepEqual(await counts(page), [26, 39]);
  assert.deepEqual((await places(page)).at(-1), [6.85, 3.35], "it is moved clear of the walls");

  await tool(page, "Knife");
  await drag(page, at(5.3, 0.5), at(5.3, 1.5));
  assert.deepEqual(await counts(page), [26, 37]);
  await button(page, "Reset").click();
  assert.deepEqual(await counts(page), [26, 37], "a cut before the run is an edit");
  await tool(page, "Undo");
  assert.deepEqual(await counts(page), [26, 39]);
  await tool(page, "Redo");
  assert.deepEqual(await counts(page), [26, 37]);
});

test("a lecturer adds a block to a built-in scene, names a slider and writes a note", async (t) => {
  const page = await rig.lab(t, "scene=double-spring&m1=2");
  await openEditor(page);
  const [from, wall] = [await nodePoint(page, "block2"), await nodePoint(page, "rightWall")];
  await tool(page, "Spring");
  await drag(page, [from.x, from.y], [wall.x - (wall.x - from.x) / 3, from.y]);
  const { nodes, springs } = await scene(page);
  assert.deepEqual([nodes[1].mass, nodes[4].position, springs[3].restLength], [2, [7.5], 1]);

  await page.getByRole("combobox", { name: "Select by name" }).selectOption("Mass 4");
  await type(page, "Mass", "-3");
  await page.getByRole("alert").getByText("Mass must be more than 0.").waitFor();
  assert.equal(await box(page, "Mass").inputValue(), "-3");
  // A click on the scene takes what was typed for what was selected.
  await box(page, "Mass").fill("3");
  await page.mouse.click(from.x, from.y);
  assert.deepEqual(
    (await scene(page)).nodes.map(({ mass }) => mass),
    [1, 2, 1, 1, 3],
  );

  await page.getByRole("combobox", { name: "Select by name" }).selectOption("Mass 4");
  await button(page, "Make a slider of Mass").click();
  await type(page, "Label", "<b>Load</b>");
  await type(page, "Name in links", "load");
  await type(page, "Symbol", "\\mu_3");
  await page.locator(".controls").getByRole("textbox", { name: "<b>Load</b> μ₃, in kg" }).fill("5");
  await page.keyboard.press("Enter");
  await button(page, "Scene").click();
  await type(page, "Title", "Three <i>blocks</i>");
  await type(page, "Note", "Find the third mode.");
  assert.equal(await page.locator(".title").textContent(), "Three <i>blocks</i>");

  const link = await page.evaluate(() => lab.link());
  await tool(page, "Undo");
  await tool(page, "Undo");
  assert.equal(await get(page, "load"), 5);
  await tool(page, "Undo");
  assert.equal(await get(page, "load"), 3, "a slider's change is undone too");
  await page.evaluate(() => {
    for (let i = 0; i < 12; i++) lab.shadowRoot.querySelector('[title^="Undo"]').click();
  });
  assert.match(await page.evaluate(() => lab.link()), /#scene=double-spring&.*m1=2/);

  await page.goto(link);
  await page.waitForFunction(() => lab.simulation.toScene().description === "Find the third mode.");
  await button(page, "Measure").click();
  await button(page, "Modes").click();
  assert.equal(await page.evaluate(() => lab.simulation.modes().angularFrequencies.length), 3);
  assert.equal(await get(page, "load"), 5);
});

test("the keyboard alone draws, pins, moves, selects, cuts and undoes", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  const keys = async (list) => {
    for (const key of list.split(" "))
      await page.keyboard.press(key.replace(/Left|Right|Up|Down/, "Arrow$&"));
  };
  const said = () => page.locator(".lab > [role=status]").textContent();
  await page.getByRole("application").focus();
  await keys("n n");
  assert.equal(await said(), "3, 3 m, on Mass 1");
  await keys("Enter Right Right Up Enter p Enter");
  assert.deepEqual((await scene(page)).nodes[2], {
    position: [4, 3.5],
    velocity: [0, 0],
    mass: 1,
    radius: 0.15,
    pinned: true,
  });
  await keys("v Enter Shift+Up Up Enter Right Enter");
  assert.deepEqual((await places(page))[2], [4.5, 4]);
  await keys("Up Enter Left Left Left Left Down Down Down Down Enter");
  assert.equal(await said(), "2 masses and 1 spring selected");
  await keys("Control+d");
  assert.deepEqual(await counts(page), [5, 3]);
  await keys("Control+z k Enter Up Up Up Up Enter");
  assert.deepEqual(await counts(page), [3, 1]);
  await keys("Control+z Escape Control+a Delete");
  assert.deepEqual(await counts(page), [0, 0]);
  await keys("m Enter Space");
  await page.waitForFunction(() => lab.simulation.velocities()[1] < 0);
});

test("a finger draws and selects on a phone, and two fingers zoom and draw nothing", async (t) => {
  const page = await rig.lab(t, "scene=sandbox", {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  const at = await scaleOf(page);
  const client = await page.context().newCDPSession(page);
  const touch = (kind, ...points) =>
    client.send("Input.dispatchTouchEvent", {
      type: `touch${kind}`,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("Start", at(3, 3));
  await touch("Move", at(3.5, 2));
  await touch("Move", at(4, 1));
  await touch("End");
  assert.deepEqual((await places(page))[2], [4, 1]);
  await page.touchscreen.tap(...at(4, 1));
  await page.touchscreen.tap(...at(7, 1));
  assert.deepEqual(await counts(page), [4, 3]);

  await button(page, "Select").tap();
  await page.touchscreen.tap(...at(2.5, 3));
  await page.getByRole("heading", { name: "Spring 0" }).waitFor();
  await button(page, "Spring").tap();

  await touch("Start", at(3, 2));
  await touch("Start", at(3, 2), at(5, 2));
  await touch("Move", at(2, 2), at(6, 2));
  await touch("End");
  assert.deepEqual(await counts(page), [4, 3]);
  const zoomed = await scaleOf(page);
  assertNear((zoomed(1)[0] - zoomed(0)[0]) / (at(1)[0] - at(0)[0]), 2, 0.05);

  await button(page, "Select").tap();
  await page.touchscreen.tap(...zoomed(4, 1));
  await button(page, "Delete").tap();
  assert.deepEqual(await counts(page), [3, 1]);
});

test("in 3D, bodies and obstacles are added, selected, moved and edited", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  await button(page, "Scene").click();
  await button(page, "New 3D").click();
  await tool(page, "Sphere");
  await type(page, "Radius", "0.4");
  await tool(page, "Cloth");
  await type(page, "Size", "9");
  await page.getByRole("checkbox", { name: "Pin the top corners" }).uncheck();
  const before = await places(page);
  assert.equal(before.length, 81);

  await page.getByRole("application").press("Escape");
  await frames(page);
  const { x, y } = await nodePoint(page, 40);
  await drag(page, [x, y], [x, y + 40]);
  await page.getByRole("heading", { name: "Cloth", exact: true }).waitFor();
  const drops = (await places(page)).map((position, index) => before[index][1] - position[1]);
  assert.ok(drops[0] > 0.1);
  assertNear(
    drops,
    drops.map(() => drops[0]),
    1e-9,
  );
  assert.ok((await page.evaluate(() => lab.link())).length < 1200, "the link holds a recipe");

  const [sphere] = (await scene(page)).obstacles.slice(1);
  const heights = (await stepped(page, 40)).filter((_, index) => index % 3 === 1);
  assertNear(Math.max(...heights), sphere.position[1] + 0.4, 0.03, "the cloth lies on the sphere");
});

test("the page says which sliders went with a part", async (t) => {
  const page = await rig.lab(t, "scene=membrane&paused");
  await openEditor(page);
  await page.getByRole("combobox", { name: "Select by name" }).selectOption("Mass 3");
  await tool(page, "Delete");
  assert.match(await page.locator(".notice").textContent(), /holds no fluid.*“Area stiffness”/s);
});

test("an imported mesh is selected and moved as a whole", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  await button(page, "Scene").click();
  await page.locator("input[type=file]").setInputFiles("tests/fixtures/meshes/cube.obj");
  await button(page, "Dismiss").click();
  await openEditor(page);
  const before = await places(page);
  await pull(page, 0, 0, 30);
  await page.mouse.up();
  const drops = (await places(page)).map((position, index) => before[index][1] - position[1]);
  assert.ok(drops[0] > 0);
  assertNear(drops, Array(8).fill(drops[0]), 1e-9);
});

test("the knife cuts a running scene with no editor, and Reset mends it", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&paused");
  const at = await scaleOf(page);
  await button(page, "Knife").click();
  await drag(page, at(1.85, 2.5), at(1.85, 1));
  assert.deepEqual(await counts(page), [25, 72 - 5 - 8]);
  await page.evaluate(() => lab.simulation.step(5));
  const friend = await rig.visit(t, await page.evaluate(() => lab.link({ state: true })));
  assert.deepEqual(await counts(friend), [25, 59]);
  await button(page, "Knife").click();
  await pull(page, 0, -12);
  await page.mouse.up();
  await button(page, "Reset").click();
  assert.deepEqual(await counts(page), [25, 72]);
});

test("the editor is not offered where it would get round what a lecturer has limited", async (t) => {
  const hiding = {
    version: 1,
    dimensions: 1,
    nodes: [{ position: [0] }],
    controls: [{ name: "m", property: "mass", hidden: true }],
  };
  const page = await rig.host(
    t,
    `<spring-lab paused></spring-lab>
    <spring-lab paused controls="m1"></spring-lab>
    <spring-lab paused panels="playback notes"></spring-lab>
    <spring-lab paused controls="m1" panels="edit"></spring-lab>
    <spring-lab paused><script type="application/json">${JSON.stringify(hiding)}</script></spring-lab>`,
  );
  const offered = await page.evaluate(() =>
    [...document.querySelectorAll("spring-lab")].map((each) =>
      Boolean(each.shadowRoot.querySelector('[data-drawer="edit"]')),
    ),
  );
  assert.deepEqual(offered, [true, false, false, true, false]);
});

test("a lesson with a hidden value can be edited, and the inspector does not show it", async (t) => {
  const page = await rig.lab(t, "scene=single-spring&paused");
  await openEditor(page);
  assert.equal(await box(page, "Stiffness").inputValue(), "");
  await page.getByRole("combobox", { name: "Select by name" }).selectOption("Spring");
  assert.equal(await box(page, "Stiffness").inputValue(), "");
  await type(page, "Stiffness", "12");
  assert.equal(await get(page, "k"), 12);
});

test("opening the editor keeps a cut and a drag that were made before the run, and each can go back", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&paused");
  const [at, drawn] = [await scaleOf(page), await places(page)];
  await pull(page, 0, -12);
  await page.mouse.up();
  await button(page, "Knife").click();
  await drag(page, at(1.85, 2.5), at(1.85, 1));
  const [cut, dragged] = [await counts(page), await places(page)];
  assert.deepEqual(cut, [25, 59]);
  assert.notDeepEqual(dragged, drawn);
  await page.evaluate(() => lab.simulation.step(3));

  await openEditor(page);
  assert.deepEqual([await counts(page), await places(page)], [cut, dragged]);
  await tool(page, "Undo");
  assert.deepEqual([await counts(page), await places(page)], [[25, 72], dragged]);
  await tool(page, "Redo");
  await button(page, "Scene").click();
  await type(page, "Title", "Mine");
  await button(page, "Restore").click();
  assert.deepEqual([await counts(page), await places(page)], [cut, drawn]);
});
