import type { Kernel } from "../kernel/kernel";
import type { Unit } from "../map/unit";
import type { World } from "../map/world";
import { Field, type FlowField } from "./field";
import { FieldMap } from "./field-map";
import { type SeedRequest, seedsOf } from "./seeds";
import { Steps } from "./steps";

export interface FieldRequest extends SeedRequest {
  readonly maxCost: number;
}

export function flowField(world: World, kernel: Kernel, request: FieldRequest, unit: Unit): FlowField {
  const seeds = seedsOf(world, request, unit);
  return new Field(new Steps(new FieldMap(world, unit), kernel, seeds, request.maxCost));
}
