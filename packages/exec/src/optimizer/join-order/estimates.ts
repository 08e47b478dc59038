import { isInteger } from '@ordinaldb/columns';
import type { ColumnId, Expression } from '../../plan/expression.ts';
import type { External } from '../../plan/plan.ts';
import { type Assignment, type Plan, passOn, type Scan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';
import { applyTest, type ColumnEstimate, type ColumnEstimates, estimateOf } from './selectivity.ts';

export interface Estimate {
  /** At least 1. */
  readonly rows: number;
  /** The rows before filters, which bound the combinations that several of its columns can have. */
  readonly wholeRows: number;
  readonly columns: ColumnEstimates;
}

/** How many rows a list, a series or a recursion is taken to make of one. */
const FAN_OUT = 10;

/** An estimate in which no column has more values than there are rows. */
export function estimate(rowCount: number, columns: ColumnEstimates, wholeRows = rowCount): Estimate {
  const rows = Math.min(Math.max(1, rowCount), Number.MAX_SAFE_INTEGER);
  const capped = new Map<ColumnId, ColumnEstimate>();
  for (const [id, column] of columns) capped.set(id, column.distinct > rows ? { ...column, distinct: rows } : column);
  return { rows, wholeRows: Math.max(rows, wholeRows), columns: capped };
}

/** The sizes of plans, from footers alone. Joins, and the definitions of CTEs, are recorded by whoever orders them. */
export class Estimates {
  readonly #statistics: Statistics;
  readonly #plans = new Map<Plan, Estimate>();
  readonly #ctes = new Map<number, Estimate>();

  constructor(statistics: Statistics) {
    this.#statistics = statistics;
  }

  of(plan: Plan): Estimate {
    const known = this.#plans.get(plan) ?? this.#derive(plan);
    this.#plans.set(plan, known);
    return known;
  }

  record(plan: Plan, known: Estimate): void {
    this.#plans.set(plan, known);
  }

  define(cteId: number, definition: Plan): void {
    this.#ctes.set(cteId, this.of(definition));
  }

  #derive(plan: Plan): Estimate {
    switch (plan.kind) {
      case 'scan':
        return this.#scan(plan);
      case 'external':
        return filter(external(plan), plan.filter);
      case 'values':
        return estimate(plan.rows.length, new Map());
      case 'cteScan': {
        const assignments = plan.columns.map(({ column, source }) => ({ column, value: source }));
        return project(this.#ctes.get(plan.cte.id) as Estimate, assignments);
      }
      case 'filter':
        return filter(this.of(plan.input), plan.predicate);
      case 'project':
        return project(this.of(plan.input), plan.assignments);
      case 'aggregate':
        return group(this.of(plan.input), plan.keys);
      case 'limit':
      case 'topN': {
        const input = this.of(plan.input);
        const partitions = plan.kind === 'topN' ? group(input, passOn(plan.partition)).rows : 1;
        return estimate(Math.min(input.rows, plan.count * partitions), input.columns);
      }
      case 'unnest':
      case 'series':
      case 'recursive': {
        const input = this.of(plan.kind === 'recursive' ? plan.seed : plan.input);
        return estimate(input.rows * FAN_OUT, input.columns);
      }
      case 'union':
        return plan.inputs.map((input) => this.of(input)).reduce(unite);
      case 'sort':
      case 'window':
      case 'with':
        return this.of(plan.input);
      case 'join': {
        const [left, right] = [this.of(plan.left), this.of(plan.right)];
        return estimate(
          left.rows + (plan.type === 'full' ? right.rows : 0),
          new Map([...left.columns, ...right.columns]),
        );
      }
    }
  }

  #scan({ table, columns, filter: predicate, matched, expectedRows }: Scan): Estimate {
    const known = columns.map(({ column, source }): [ColumnId, ColumnEstimate] => {
      const { rowCount, nullCount, range } = this.#statistics.column(table, source);
      return [
        column.id,
        {
          distinct: Math.max(1, this.#statistics.distinctCount(table, source)),
          nullShare: Math.min(1, nullCount / Math.max(1, rowCount)),
          range: range && [Number(range[0]), Number(range[1])],
        },
      ];
    });
    const whole = estimate(this.#statistics.rowCount(table), new Map(known));
    const narrowed = applyTest(predicate ?? matched, whole.columns);
    return estimate(expectedRows ?? whole.rows * narrowed.share, narrowed.columns, whole.rows);
  }
}

/** Footers give no counts of distinct values, so an integer is taken to fill its range. */
function external({ table, columns }: External): Estimate {
  const known = columns.flatMap(({ column, source }): [ColumnId, ColumnEstimate][] => {
    const bounds = isInteger(column.type) || column.type.kind === 'date' ? table.bounds(source) : undefined;
    if (!bounds) return [];
    const range = [Number(bounds.min), Number(bounds.max)] as const;
    return [[column.id, { distinct: range[1] - range[0] + 1, nullShare: 0, range }]];
  });
  return estimate(table.rowCount, new Map(known));
}

function filter(input: Estimate, predicate: Expression | undefined): Estimate {
  const { share, columns } = applyTest(predicate, input.columns);
  return estimate(input.rows * share, columns, input.wholeRows);
}

function project(input: Estimate, assignments: readonly Assignment[]): Estimate {
  const columns = new Map<ColumnId, ColumnEstimate>();
  for (const { column, value } of assignments) {
    const known = estimateOf(value, input.columns);
    if (known) columns.set(column.id, known);
  }
  return { ...input, columns };
}

/** Keys tend to depend on one another, so each further one counts for less: the root, the fourth root, and so on. */
function group(input: Estimate, keys: readonly Assignment[]): Estimate {
  const { columns } = project(input, keys);
  const counts = keys.map(({ column }) => columns.get(column.id)?.distinct ?? input.rows).sort((a, b) => b - a);
  const groups = counts.reduce((product, count, index) => product * count ** (0.5 ** index), 1);
  return estimate(Math.min(input.rows, groups), columns);
}

function unite(a: Estimate, b: Estimate): Estimate {
  const columns = new Map(a.columns);
  for (const [id, column] of b.columns) if (column.distinct > (columns.get(id)?.distinct ?? 0)) columns.set(id, column);
  return estimate(a.rows + b.rows, columns, a.wholeRows + b.wholeRows);
}
