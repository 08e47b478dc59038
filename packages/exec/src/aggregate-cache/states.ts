/** Partial states as a table that a plan can read. */

import type { ExternalTable, Field } from '@ordinaldb/columns';
import { OPEN } from '../pipeline/column-statistics.ts';
import { type Flow, materializedPipeline, withSteps } from '../pipeline/flow.ts';
import { type Piece, rowCountOf } from '../pipeline/spill-buffer.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { External } from '../plan/plan.ts';

/** The pieces stay in memory for as long as the query runs. */
export class CachedStates implements ExternalTable {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly rowCount: number;
  readonly #pieces: readonly Piece[];

  private constructor(name: string, fields: readonly Field[], pieces: readonly Piece[]) {
    this.name = name;
    this.fields = fields;
    this.rowCount = rowCountOf(pieces);
    this.#pieces = pieces;
  }

  static plan(name: string, columns: readonly Column[], pieces: readonly Piece[], filter?: Expression): External {
    const table = new CachedStates(name, columns, pieces);
    return { kind: 'external', table, columns: columns.map((column, source) => ({ column, source })), filter };
  }

  bounds(): undefined {
    return undefined;
  }

  frames(): never {
    throw new Error('Cached states are read where they lie.');
  }

  flow({ columns, filter }: External): Flow {
    const pipeline = materializedPipeline(
      columns.map(({ column }) => ({ column })),
      this.#pieces,
      columns.map(({ source }) => source),
    );
    const flow: Flow = { pipelines: [pipeline], statistics: () => OPEN, buffers: [] };
    return filter ? withSteps(flow, { kind: 'filter', predicate: filter }) : flow;
  }
}
