// One lab in the wasm, by handle. It knows indices and properties, but nothing of scenes.
import type { Energy } from "../api.js";
import {
  sl_breakable,
  sl_energy,
  sl_obstacle_shape,
  sl_reading,
  sl_status,
} from "./bindings.generated.ts";
import type { Core } from "./core.ts";
import { naming, placeOf } from "./errors.ts";
import { type EngineExports, xyz } from "./exports.ts";
import { implicitMethods, type Properties, type PropertyName } from "./properties.ts";

export type Moment = "now" | "start";

export interface Probe {
  node: number;
  axis: number;
  velocity: boolean;
  /** For any but "node", `node` is the index of a grip. */
  reading?: (typeof sl_reading)[number];
}

export class Lab {
  readonly core: Core;
  readonly handle: number;
  readonly dimensions: number;
  readonly nodeCount: number;
  readonly springCount: number;
  readonly properties: Properties;
  /** For a refusal that is about one spring. */
  springId?: (spring: number) => string | undefined;
  readonly #wasm: EngineExports;

  constructor(core: Core, dimensions: number, nodes: number, springs: number) {
    this.core = core;
    this.#wasm = core.wasm;
    this.handle = core.handle(core.wasm._sl_create(dimensions, nodes, springs));
    this.dimensions = dimensions;
    this.nodeCount = nodes;
    this.springCount = springs;
    this.properties = core.properties(dimensions);
  }

  destroy(): void {
    this.#wasm._sl_destroy(this.handle);
  }

  place(node: number, position: number[], velocity?: number[]): void {
    this.core.check(this.#wasm._sl_place(this.handle, node, ...xyz(position), ...xyz(velocity)));
  }

  connect(spring: number, from: number, to: number): void {
    this.core.check(this.#wasm._sl_connect(this.handle, spring, from, to));
  }

  setFaces(faces: readonly number[][]): void {
    this.core.check(
      this.core.withIntegers(faces.flat(), (pointer) =>
        this.#wasm._sl_set_faces(this.handle, pointer, faces.length),
      ),
    );
  }

  seedDisorder(seed: number): void {
    this.core.check(this.#wasm._sl_seed_disorder(this.handle, seed));
  }

  addObstacle(shape: (typeof sl_obstacle_shape)[number], normal?: number[]): void {
    this.core.check(
      this.#wasm._sl_add_obstacle(this.handle, sl_obstacle_shape.indexOf(shape), ...xyz(normal)),
    );
  }

  addGrip(nodes: readonly number[], direction: number[], travel: number): void {
    this.core.check(
      this.core.withIntegers(nodes, (pointer) =>
        this.#wasm._sl_add_grip(this.handle, pointer, nodes.length, ...xyz(direction), travel),
      ),
    );
  }

  /** Each node of the loop, with the spring from it to the next. */
  addMembrane(links: readonly [node: number, spring: number][]): void {
    this.core.check(
      this.core.withIntegers(links.flat(), (pointer) =>
        this.#wasm._sl_add_membrane(this.handle, pointer, links.length),
      ),
    );
  }

  addProbe({ node, axis, velocity, reading = "node" }: Probe, duration: number): void {
    this.core.check(
      this.#wasm._sl_add_probe(
        this.handle,
        node,
        axis,
        velocity,
        sl_reading.indexOf(reading),
        duration,
      ),
    );
  }

  begin(time: number): void {
    this.#checkNaming(this.#wasm._sl_begin(this.handle, time));
  }

  /** The rigid spring that the last refusal or blow-up was about. */
  get faultySpring(): number | undefined {
    return nodeOrNone(this.#wasm._sl_faulty_spring(this.handle));
  }

  /** What `auto` has chosen for the motion so far, or zero. */
  chosenSubsteps(moment: Moment): number {
    return this.#wasm._sl_chosen_substeps(this.handle, moment === "start");
  }

  resumeSubsteps(count: number): void {
    this.core.check(this.#wasm._sl_resume_substeps(this.handle, count));
  }

  step(count: number): void {
    this.core.check(this.#wasm._sl_step(this.handle, count));
  }

  /**
   * Works for a millisecond or two, and returns how many steps it completed. A step that it leaves
   * under way is seen by nothing else, and an edit makes it start again.
   */
  advance(mostSteps: number): number {
    return this.core.handle(this.#wasm._sl_advance(this.handle, mostSteps));
  }

  /** The part that is done of the step under way, or zero. */
  get progress(): number {
    return this.#wasm._sl_progress(this.handle);
  }

  reset(): void {
    this.core.check(this.#wasm._sl_reset(this.handle));
  }

  /** Of the latest step whose numerical error was small. */
  get lastGoodTime(): number {
    return this.#wasm._sl_last_good_time(this.handle);
  }

  /** Edits since then stay, and a recording starts afresh. */
  returnToGoodStep(): void {
    this.core.check(this.#wasm._sl_return_to_good_step(this.handle));
  }

  settle(): void {
    this.core.check(this.#wasm._sl_settle(this.handle));
  }

  keepAsStart(): void {
    this.core.check(this.#wasm._sl_keep_as_start(this.handle));
  }

  clearTrace(): void {
    this.core.check(this.#wasm._sl_clear_trace(this.handle));
  }

  get(property: PropertyName, index = 0): number {
    return this.#wasm._sl_get(this.handle, this.properties[property].id, index);
  }

  set(property: PropertyName, index: number, value: number): void {
    this.#checkNaming(this.#wasm._sl_set(this.handle, this.properties[property].id, index, value));
  }

  setMany(property: PropertyName, indices: readonly number[], value: number): void {
    const { id } = this.properties[property];
    this.#checkNaming(
      this.core.withIntegers(indices, (pointer) =>
        this.#wasm._sl_set_many(this.handle, id, pointer, indices.length, value),
      ),
    );
  }

  /** Gives each index its own value: all of them, or none. */
  setEach(property: PropertyName, indices: readonly number[], values: ArrayLike<number>): void {
    const { id } = this.properties[property];
    // A value that is missing is refused, rather than read from beyond the list.
    const each = Float64Array.from(indices, (_, i) => values[i] ?? Number.NaN);
    this.#checkNaming(
      this.core.withIntegers(indices, (indexPointer) =>
        this.core.withDoubles(each, (valuePointer) =>
          this.#wasm._sl_set_each(this.handle, id, indexPointer, indices.length, valuePointer),
        ),
      ),
    );
  }

  setMass(node: number, kilograms: number): void {
    this.core.check(this.#wasm._sl_set_mass(this.handle, node, kilograms));
  }

  setStiffness(spring: number, newtonsPerMetre: number): void {
    this.core.check(this.#wasm._sl_set_stiffness(this.handle, spring, newtonsPerMetre));
  }

  grab(node: number): void {
    this.core.check(this.#wasm._sl_drag_begin(this.handle, node));
  }

  moveTo(position: ArrayLike<number>): void {
    this.core.check(this.#wasm._sl_drag_move(this.handle, ...xyz(position)));
  }

  /** Moves the held node during the next step, rather than at once. */
  carryTo(position: ArrayLike<number>, topSpeed = Infinity): void {
    this.core.check(this.#wasm._sl_drag_carry(this.handle, ...xyz(position), topSpeed));
  }

  release(velocity?: ArrayLike<number>): void {
    this.core.check(this.#wasm._sl_drag_end(this.handle, ...xyz(velocity)));
  }

  cut(springs: readonly number[]): void {
    this.core.check(
      this.core.withIntegers(springs, (pointer) =>
        this.#wasm._sl_cut(this.handle, pointer, springs.length),
      ),
    );
  }

  /** Of the springs that have broken or been cut since the start. */
  get brokenCount(): number {
    return this.#wasm._sl_broken_count(this.handle);
  }

  /** The indices of those that are broken, in a list that is `length` long. */
  broken(list: (typeof sl_breakable)[number], length: number): number[] {
    const count = this.brokenCount;
    const pointer = this.#wasm._sl_damage_stamps(this.handle, sl_breakable.indexOf(list));
    const stamps = this.core.integers(pointer, length);
    return [...stamps.keys()].filter((index) => (stamps[index] as number) < count);
  }

  time(moment: Moment = "now"): number {
    return this.#wasm._sl_time(this.handle, moment === "start");
  }

  travel(grip: number, moment: Moment = "now"): number {
    return this.#wasm._sl_travel(this.handle, grip, moment === "start");
  }

  /** The scene's own at the start. Each change of frequency since has shifted it. */
  driverPhase(driver: number, moment: Moment = "now"): number {
    return this.#wasm._sl_driver_phase(this.handle, driver, moment === "start");
  }

  /** The same for each obstacle's press, and changes of its period. */
  pressPhases(moment: Moment = "now"): number[] {
    return Array.from({ length: this.core.limits.obstacles }, (_, obstacle) =>
      this.#wasm._sl_press_phase(this.handle, obstacle, moment === "start"),
    ).filter((phase) => !Number.isNaN(phase));
  }

  /** The count for the next step. Under `auto` it may change with the state. */
  get substeps(): number {
    return this.#wasm._sl_substeps(this.handle);
  }

  /** A substep no longer than this is stable under every explicit method but Euler's. */
  get stableStep(): number {
    return this.#wasm._sl_stable_step(this.handle);
  }

  /** How many implicit solves have run out of iterations. */
  get unconverged(): number {
    return this.#wasm._sl_unconverged(this.handle);
  }

  /** Whether the method solves equations for each step. Most such schemes remove energy. */
  get implicit(): boolean {
    const method = this.properties.method.choices[this.get("method")];
    return implicitMethods.some((name) => name === method);
  }

  /** How many matrices its steps have factored. */
  get factorisations(): number {
    return this.#wasm._sl_factorisations(this.handle);
  }

  /** The energy error as a multiple of the scene's own scale. */
  get errorRatio(): number {
    return this.#wasm._sl_error_ratio(this.handle);
  }

  get heldNode(): number | undefined {
    return nodeOrNone(this.#wasm._sl_held_node(this.handle));
  }

  /** A free node that starts outside the walls. */
  get nodeOutsideWalls(): number | undefined {
    return nodeOrNone(this.#wasm._sl_stray_node(this.handle));
  }

  /** A copy, node by node. */
  vectors(quantity: "position" | "velocity", moment: Moment = "now"): Float64Array {
    const { dimensions, nodeCount } = this;
    const byAxis = this.#byAxis(quantity, moment);
    return byAxis.map(
      (_, i) => byAxis[(i % dimensions) * nodeCount + Math.floor(i / dimensions)] as number,
    );
  }

  vectorOf(quantity: "position" | "velocity", node: number, moment: Moment = "now"): number[] {
    const byAxis = this.#byAxis(quantity, moment);
    return Array.from(
      { length: this.dimensions },
      (_, axis) => byAxis[axis * this.nodeCount + node] as number,
    );
  }

  energy(): Energy {
    return this.core.struct(sl_energy, this.#wasm._sl_read_energy(this.handle));
  }

  #checkNaming(status: number): void {
    const check = () => this.core.check(status);
    const name = sl_status[status];
    const spring =
      name === "impossible-rod" || name === "slack-rod" ? this.faultySpring : undefined;
    if (spring === undefined) check();
    else {
      const id = this.springId?.(spring);
      const path = `springs[${spring}]`;
      naming(placeOf(path, { id }), check, { within: path, ...(id !== undefined && { id }) });
    }
  }

  #byAxis(quantity: "position" | "velocity", moment: Moment): Float64Array {
    const pointer = this.#wasm._sl_coordinates(
      this.handle,
      moment === "start",
      quantity === "velocity",
    );
    return this.core.doubles(pointer, this.nodeCount * this.dimensions);
  }
}

export function nodeOrNone(index: number): number | undefined {
  return index < 0 ? undefined : index;
}
