// The one wasm instance that every simulation in a page or process shares.
import type { ErrorCode } from "../api.js";
import { sl_status } from "./bindings.generated.ts";
import { LabError, statusError } from "./errors.ts";
import type { EngineExports } from "./exports.ts";
import { type Domain, type Properties, readProperties } from "./properties.ts";
import { text } from "./text.ts";

/** A struct of the generated bindings. */
interface Struct<Fields> {
  size: number;
  read(memory: DataView, at: number): Fields;
}

export class Core {
  readonly wasm: EngineExports;
  readonly limits: {
    nodes: number;
    springs: number;
    probes: number;
    obstacles: number;
    hessianRows: number;
  };
  /** Any finite number that the core can take. */
  readonly anyNumber: Domain;
  readonly #properties: Properties[] = [];

  constructor(wasm: EngineExports) {
    this.wasm = wasm;
    this.limits = {
      nodes: wasm._sl_max_nodes(),
      springs: wasm._sl_max_springs(),
      probes: wasm._sl_max_probes(),
      obstacles: wasm._sl_max_obstacles(),
      hessianRows: wasm._sl_max_hessian_rows(),
    };
    const max = wasm._sl_max_magnitude();
    this.anyNumber = { kind: "real", unit: "", min: -max, max, choices: [] };
  }

  properties(dimensions: number): Properties {
    this.#properties[dimensions] ??= readProperties(this.wasm, dimensions);
    return this.#properties[dimensions];
  }

  /** Throws the error that a status stands for. */
  check(status: number): void {
    if (status === 0) return;
    const code = this.wasm.UTF8ToString(this.wasm._sl_error_code(status)) as ErrorCode;
    const name = (sl_status[status] ?? "").toUpperCase().replaceAll("-", "_");
    throw statusError(name, code, this.wasm.UTF8ToString(this.wasm._sl_error_message(status)));
  }

  /** Takes the result of a call that returns a handle or a count, or minus a status. */
  handle(result: number): number {
    this.check(Math.max(-result, 0));
    return result;
  }

  // Memory growth detaches a view, so none may be kept across a call into the wasm.
  doubles(pointer: number, count: number): Float64Array {
    return new Float64Array(this.wasm.HEAPU8.buffer, pointer, count);
  }

  integers(pointer: number, count: number): Int32Array {
    return new Int32Array(this.wasm.HEAPU8.buffer, pointer, count);
  }

  /** A copy of the struct at `pointer`. */
  struct<Fields>({ read }: Struct<Fields>, pointer: number): Fields {
    return read(new DataView(this.wasm.HEAPU8.buffer), pointer);
  }

  /** Copies of each struct of an array, in turn. `visit` must not call into the wasm. */
  eachStruct<Fields>(
    { read, size }: Struct<Fields>,
    pointer: number,
    count: number,
    visit: (fields: Fields) => void,
  ): void {
    const memory = new DataView(this.wasm.HEAPU8.buffer);
    for (let index = 0; index < count; index++) visit(read(memory, pointer + index * size));
  }

  /** Lends `use` a copy of the values in wasm memory. */
  withIntegers<T>(values: ArrayLike<number>, use: (pointer: number) => T): T {
    return this.#withMemory(4 * values.length, (pointer) => {
      this.integers(pointer, values.length).set(values);
      return use(pointer);
    });
  }

  withDoubles<T>(values: ArrayLike<number>, use: (pointer: number) => T): T {
    return this.#withMemory(8 * values.length, (pointer) => {
      this.doubles(pointer, values.length).set(values);
      return use(pointer);
    });
  }

  /** A copy of what `fill` writes. It returns a status. */
  readDoubles(count: number, fill: (pointer: number) => number): Float64Array {
    return this.#withMemory(8 * count, (pointer) => {
      this.check(fill(pointer));
      return this.doubles(pointer, count).slice();
    });
  }

  #withMemory<T>(bytes: number, use: (pointer: number) => T): T {
    const pointer = this.wasm._malloc(bytes + 8);
    if (!pointer) throw new LabError("too-large", text.noMemory);
    try {
      return use(pointer);
    } finally {
      this.wasm._free(pointer);
    }
  }
}
