// The same springs as a soft body of Jolt Physics: SIMD, no workers, and compliance 1/k.

function createWorld(Jolt) {
  const settings = new Jolt.JoltSettings();
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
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
    mLinearDamping: 0,
    mUpdatePosition: false,
    mAllowSleeping: false,
  });
  const body = bodies.CreateSoftBody(settings);
  Jolt.destroy(settings);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return {
    step() {
      bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
      world.Step(1 / 60, 1);
      bodies.RemoveBody(body.GetID());
    },
    positions: () =>
      scene.nodes.flatMap((_, node) => {
        const at = motion.GetVertex(node).mPosition;
        return [at.GetX(), at.GetY(), at.GetZ()].slice(0, scene.dimensions);
      }),
    dispose: () => bodies.DestroyBody(body.GetID()),
  };
}
