/** A fragment's merged states, as a table that a plan can read. */

import type { ExternalTable, Field } from '@ordinaldb/columns';
import { expectedRows, type Flow, projected, withSteps } from '../pipeline/flow.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { External } from '../plan/plan.ts';

/** What the flow reads stays in memory for as long as the query runs. */
export class CachedStates implements ExternalTable {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly rowCount: number;
  readonly #columns: readonly Column[];
  readonly #flow: Flow;

  private constructor(name: string, columns: readonly Column[], flow: Flow) {
    this.name = name;
    this.fields = this.#columns = columns;
    this.rowCount = expectedRows(flow);
    this.#flow = flow;
  }

  static plan(name: string, columns: readonly Column[], flow: Flow, filter?: Expression): External {
    const table = new CachedStates(name, columns, flow);
    return { kind: 'external', table, columns: columns.map((column, source) => ({ column, source })), filter };
  }

  bounds(): undefined {
    return undefined;
  }

  frames(): never {
    throw new Error('Cached states are read where they lie.');
  }

  flow({ columns, filter }: External): Flow {
    const flow = projected(
      this.#flow,
      columns.map(({ column, source }) => ({ column, value: this.#columns[source] })),
    );
    return filter ? withSteps(flow, { kind: 'filter', predicate: filter }) : flow;
  }
}
