import assert from "node:assert/strict";
import { test } from "node:test";
import { createSimulation } from "./support.mjs";

/** A list that fails the test if any entry is read. */
function untouchable(length) {
  return new Proxy(new Array(length), {
    get: (list, key) => (/^\d/.test(String(key)) ? assert.fail("an entry was read") : list[key]),
  });
}

test("a scene past a limit is refused before any of it is read", async () => {
  const scene = { version: 1, dimensions: 2 };
  await assert.rejects(createSimulation({ ...scene, nodes: untouchable(300_001) }), {
    code: "too-large",
    message: /nodes.*300000/,
  });
  await assert.rejects(createSimulation({ ...scene, springs: untouchable(2_000_001) }), {
    code: "too-large",
    message: /springs.*2000000/,
  });
  const bodies = [{ shape: "grid", id: "huge", size: 2e9, min: [0, 0], max: [1, 1], stiffness: 1 }];
  await assert.rejects(createSimulation({ ...scene, bodies }), {
    code: "too-large",
    message: /bodies\[0\]/,
  });
});

test("a scene at both limits runs", async () => {
  const count = 300_000;
  const sim = await createSimulation({
    version: 1,
    dimensions: 3,
    gravity: [0, -10, 0],
    nodes: Array.from({ length: count }, (_, i) => ({
      position: [i % 500, 0, Math.floor(i / 500)],
    })),
    springs: Array.from({ length: 2_000_000 }, (_, i) => ({
      from: i % count,
      to: (i + 1 + Math.floor(i / count)) % count,
      stiffness: 1,
    })),
  });
  sim.step(3);
  assert.ok(Math.abs(sim.positions().at(-2) + 0.0125) < 1e-12);
  sim.dispose();
});

test("a size past the control's range leaves the network as it was", async () => {
  const sim = await createSimulation("spring-network");
  sim.step(5);
  const before = sim.toScene();
  for (const size of [1, 101, 2.5])
    assert.throws(() => sim.set("size", size), { code: "invalid-value", message: /from 2 to 100/ });
  assert.deepEqual(sim.toScene(), before);
});
