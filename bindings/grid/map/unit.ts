import type { CostTable } from "../../cells/costs";

/** The unit that one call is about. */
export interface Unit {
  readonly unitSize: number;
  readonly costTable: CostTable;
  /** Packed points. */
  readonly blocked: readonly number[];
}
