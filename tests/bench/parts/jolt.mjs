// The same springs as a soft body of Jolt Physics: SIMD, no workers, and compliance 1/k.

function createWorld(Jolt) {
  const settings = new Jolt.JoltSettings();
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  pairs.EnableCollision(0, 0);
  settings.mMaxWorkerThreads = 0;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectLayerPairFilter = pairs;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    pairs,
    1,
  );
  return new Jolt.JoltInterface(settings);
}

function describeBody(Jolt, { nodes, springs }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  for (const { position, mass, pinned } of nodes) {
    const [x, y, z = 0] = position;
    Object.assign(vertex.mPosition, { x, y, z });
    vertex.mInvMass = pinned ? 0 : 1 / mass;
    shared.mVertices.push_back(vertex);
  }
  for (const { from, to, stiffness } of springs) {
    const edge = new Jolt.SoftBodySharedSettingsEdge(from, to, 1 / stiffness);
    shared.mEdgeConstraints.push_back(edge);
    Jolt.destroy(edge);
  }
  shared.CalculateEdgeLengths();
  shared.Optimize();
  return shared;
}

function createObstacle(Jolt, bodies, { shape, position, radius, normal, friction }) {
  const settings = new Jolt.BodyCreationSettings(
    shape === "sphere"
      ? new Jolt.SphereShape(radius)
      : new Jolt.PlaneShape(new Jolt.Plane(new Jolt.Vec3(...normal), 0)),
    new Jolt.RVec3(...position),
    new Jolt.Quat(0, 0, 0, 1),
    Jolt.EMotionType_Static,
    0,
  );
  // Jolt takes the geometric mean of this and the soft body's, which is 1.
  settings.mFriction = friction ** 2;
  const obstacle = bodies.CreateBody(settings);
  Jolt.destroy(settings);
  return obstacle;
}

let world;

/** Each body is in the world only for its own step, so that several can share it. */
export function startJolt(Jolt, scene, substeps) {
  world ??= createWorld(Jolt);
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const settings = new Jolt.SoftBodyCreationSettings(
    describeBody(Jolt, scene),
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    0,
  );
  Object.assign(settings, {
    mNumIterations: substeps,
    // A rate, which is the same for every node since their masses are.
    mLinearDamping: (scene.airDrag ?? 0) / scene.nodes[0].mass,
    mFriction: 1,
    mUpdatePosition: false,
    mAllowSleeping: false,
  });
  const body = bodies.CreateSoftBody(settings);
  Jolt.destroy(settings);
  const all = [...(scene.obstacles ?? []).map((each) => createObstacle(Jolt, bodies, each)), body];
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return {
    step() {
      for (const each of all) bodies.AddBody(each.GetID(), Jolt.EActivation_Activate);
      world.Step(1 / 60, 1);
      for (const each of all) bodies.RemoveBody(each.GetID());
    },
    positions: () =>
      scene.nodes.flatMap((_, node) => {
        const at = motion.GetVertex(node).mPosition;
        return [at.GetX(), at.GetY(), at.GetZ()].slice(0, scene.dimensions);
      }),
    dispose() {
      for (const each of all) bodies.DestroyBody(each.GetID());
    },
  };
}
