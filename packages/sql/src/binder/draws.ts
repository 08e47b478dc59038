/**
 * An alias stands for its expression wherever it is used, so `random() AS r` would be drawn again at each use.
 * Here each such call becomes a column, which is computed once: as late as the first clause that reads it allows.
 */

import {
  type Assignment,
  type Column,
  type ColumnId,
  type Expression,
  mapArgs,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  scalarFunction,
} from '@ordinaldb/exec';

export class Draws<Step> {
  readonly #draws = new Map<ColumnId, Assignment & { steps: Set<Step> }>();
  readonly #planned = new Set<ColumnId>();

  /** The value with a column in place of each volatile call that takes no argument. */
  hoist(value: Expression): Expression {
    if (value.args.length > 0) return mapArgs(value, (arg) => this.hoist(arg));
    if (value.kind !== 'call' || !scalarFunction(value.name)?.volatile) return value;
    const column = newColumn(value.name, value.type);
    this.#draws.set(column.id, { column, value, steps: new Set() });
    return column;
  }

  /** Notes that a step reads a column, if that is a draw. */
  readAt({ id }: Column, step: Step): void {
    this.#draws.get(id)?.steps.add(step);
  }

  isReadAt({ id }: Column, step: Step): boolean {
    return this.#draws.get(id)?.steps.has(step) ?? false;
  }

  /** Adds the draws that a step reads and the plan lacks, or with no step all that are left. */
  plan(input: Plan, step?: Step): Plan {
    const due = [...this.#draws.values()].filter(
      ({ column, steps }) => !this.#planned.has(column.id) && (step === undefined || steps.has(step)),
    );
    if (due.length === 0) return input;
    for (const { column } of due) this.#planned.add(column.id);
    return {
      kind: 'project',
      input,
      assignments: [...passOn(outputOf(input)), ...due.map(({ column, value }) => ({ column, value }))],
    };
  }
}
