/** A plan as nested SELECTs, in which every column goes by its id. Trino's optimizer flattens them and orders the joins. */
import {
  type AggregateCall,
  and,
  asTest,
  type Column,
  call,
  caseOf,
  constant,
  isNull,
  type Join,
  not,
  originOf,
  outputOf,
  type Plan,
  type Scan,
  type SortKey,
} from '@ordinaldb/exec';
import { orderBy, windowOf, writeAggregate, writeWindowCall } from './aggregates.ts';
import { nameOf, writeExpression } from './expressions.ts';
import { untranslatable, writeValue } from './literals.ts';

/** SQL drops the order of a subquery, so its keys are carried up to where the order is needed. */
interface Relation {
  readonly sql: string;
  readonly order: readonly SortKey[];
}

/** A SELECT needs a column, even where only its number of rows matters. */
export const select = (items: readonly string[], from: string): string =>
  `SELECT ${items.join(', ') || '0 AS nothing'} FROM ${from}`;
export const as = (sql: string, column: Column): string => `${sql} AS ${nameOf(column)}`;
const sortedBy = (keys: readonly SortKey[]): string =>
  orderBy(keys.map(({ column, ...direction }) => ({ value: column, ...direction })));
const unordered = (sql: string): Relation => ({ sql, order: [] });

/** `outputs` are expressions of the plan's columns. */
export function writeQuery(plan: Plan, outputs: readonly string[], writeScan: (scan: Scan) => string): string {
  const { sql, order } = new PlanWriter(writeScan).relation(plan);
  return (
    select(
      outputs.map((output, index) => `${output} AS o${index}`),
      `(${sql})`,
    ) + sortedBy(order)
  );
}

/** Trino 434 turns a distinct count of what it finds to be a constant into a count of rows. It cannot fold `random()`. */
function shielded(counting: AggregateCall, input: Plan): AggregateCall {
  const { name, distinct, argument } = counting;
  if (name !== 'count' || !distinct || !argument || (argument.kind === 'column' && originOf(input, argument)))
    return counting;
  const always = not(isNull(call('random', [])));
  return { ...counting, argument: caseOf([[always, argument]], constant(null, argument.type)) };
}

class PlanWriter {
  readonly #writeScan: (scan: Scan) => string;

  constructor(writeScan: (scan: Scan) => string) {
    this.#writeScan = writeScan;
  }

  relation(plan: Plan): Relation {
    switch (plan.kind) {
      case 'scan':
        return unordered(this.#writeScan(plan));
      case 'values': {
        const { columns, rows } = plan;
        const write = (row: (typeof rows)[number]): string =>
          `ROW(${['0', ...columns.map(({ type }, index) => writeValue(row[index] ?? null, type))]})`;
        const values = `(VALUES ${(rows.length > 0 ? rows : [[]]).map(write)}) t(${['nothing', ...columns.map(nameOf)]})`;
        return unordered(`${select(columns.map(nameOf), values)} WHERE ${rows.length > 0}`);
      }
      case 'union':
        return unordered(
          plan.inputs.map((input) => select(plan.columns.map(nameOf), this.#from(input))).join(' UNION ALL '),
        );
      case 'join':
        return unordered(this.#join(plan));
      case 'with': {
        const { sql, order } = this.relation(plan.input);
        return { sql: `WITH w${plan.cte.id} AS ${this.#from(plan.definition)} SELECT * FROM (${sql})`, order };
      }
      case 'cteScan':
        return unordered(
          select(
            plan.columns.map(({ column, source }) => as(nameOf(source), column)),
            `w${plan.cte.id}`,
          ),
        );
      case 'recursive':
        throw untranslatable('WITH RECURSIVE');
      case 'external':
        throw untranslatable(`A query of ${plan.table.name}`);
      default:
        return this.#step(plan, this.relation(plan.input));
    }
  }

  #from(plan: Plan): string {
    return `(${this.relation(plan).sql})`;
  }

  #step(plan: Exclude<Extract<Plan, { input: Plan }>, { kind: 'with' }>, { sql, order }: Relation): Relation {
    const from = `(${sql})`;
    switch (plan.kind) {
      case 'filter':
        return { sql: `SELECT * FROM ${from} WHERE ${writeExpression(plan.predicate)}`, order };
      case 'project': {
        const items = new Map(order.map(({ column }) => [column.id, nameOf(column)]));
        for (const { column, value } of plan.assignments) items.set(column.id, as(writeExpression(value), column));
        return { sql: select([...items.values()], from), order };
      }
      case 'sort':
        return { sql, order: plan.keys };
      case 'limit': {
        const count = Number.isFinite(plan.count) ? plan.count : 'ALL';
        return { sql: `SELECT * FROM ${from}${sortedBy(order)} OFFSET ${plan.offset} LIMIT ${count}`, order };
      }
      case 'unnest': {
        const all = writeExpression(plan.list);
        const items = plan.keepsNulls ? all : `filter(${all}, item -> item IS NOT NULL)`;
        const unnested = `UNNEST(${plan.distinct ? `array_distinct(${items})` : items}) t(${nameOf(plan.item)})`;
        return unordered(
          `SELECT * FROM ${from} ${plan.outer ? `LEFT JOIN ${unnested} ON true` : `CROSS JOIN ${unnested}`}`,
        );
      }
      case 'series': {
        const [start, stop, step] = [plan.start, plan.stop, plan.step].map((value) => writeExpression(value));
        const items = `IF(sign(${stop} - ${start}) * sign(${step}) >= 0, sequence(${start}, ${stop}, ${step}))`;
        return unordered(`SELECT * FROM ${from} CROSS JOIN UNNEST(${items}) t(${nameOf(plan.item)})`);
      }
      case 'aggregate': {
        const keys = plan.keys.map(({ column, value }) => as(writeExpression(value), column));
        const calls = plan.calls.map((call) => as(writeAggregate(shielded(call, plan.input)), call.column));
        return unordered(
          `${select([...keys, ...calls], from)} GROUP BY ${keys.map((_, index) => index + 1).join(', ') || '()'}`,
        );
      }
      case 'window':
        return unordered(
          select(['*', ...plan.calls.map((call) => as(writeWindowCall(call, plan), call.column))], from),
        );
      case 'topN': {
        const partition = windowOf({ ...plan, keys: [] });
        const totals = (plan.totals ?? []).map(({ column, source }) =>
          as(`sum(${nameOf(source)}) OVER (${partition})`, column),
        );
        const numbered = select(
          [...outputOf(plan.input).map(nameOf), ...totals, `row_number() OVER (${windowOf(plan)}) AS place`],
          from,
        );
        return {
          sql: `${select(outputOf(plan).map(nameOf), `(${numbered})`)} WHERE place <= ${Math.min(plan.count, Number.MAX_SAFE_INTEGER)}`,
          order: [...plan.partition.map((column) => ({ column, descending: false, nullsFirst: false })), ...plan.keys],
        };
      }
    }
  }

  #join(plan: Join): string {
    const [left, right] = [this.#from(plan.left), this.#from(plan.right)];
    const test = writeExpression(and([...plan.keys.map(asTest), ...(plan.condition ? [plan.condition] : [])]));
    const existsIn = (side: string): string => `EXISTS (SELECT 1 FROM ${side} WHERE ${test})`;
    switch (plan.type) {
      case 'semi':
      case 'anti':
        return `SELECT * FROM ${left} WHERE ${plan.type === 'anti' ? 'NOT ' : ''}${existsIn(right)}`;
      case 'rightSemi':
      case 'rightAnti':
        return `SELECT * FROM ${right} WHERE ${plan.type === 'rightAnti' ? 'NOT ' : ''}${existsIn(left)}`;
      case 'mark':
        return select(['*', as(existsIn(right), plan.mark as Column)], left);
      case 'single': {
        const columns = outputOf(plan.right);
        const found = `(SELECT found FROM (${select(['*', `ROW(${['0', ...columns.map(nameOf)]}) AS found`], right)}) WHERE ${test})`;
        const fields = columns.map((column, index) => as(`partner[${index + 2}]`, column));
        const own = outputOf(plan.left).map(nameOf);
        return select([...own, ...fields], `(${select([...own, `${found} AS partner`], left)})`);
      }
      default:
        return `SELECT * FROM ${left} ${plan.type} JOIN ${right} ON ${test}`;
    }
  }
}
