import type { Runtime } from '@ordinaldb/runtime';
import type { MergeLimits } from '../merge/policy.ts';
import type { SegmentFactory } from './segment-factory.ts';
import type { Complete } from './staging.ts';

/** What a store and all its transactions share. */
export interface StoreContext {
  readonly runtime: Runtime;
  readonly factory: SegmentFactory;
  readonly limits: MergeLimits & { readonly logRows: number };
  readonly complete: Complete;
  readonly readOnly: boolean;
}
