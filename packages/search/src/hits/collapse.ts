import { type Scalar, type ScalarType, VARCHAR } from '@ordinaldb/columns';
import type { Plan } from '@ordinaldb/exec';
import { call, caseOf, compare, failWith, newColumn } from '@ordinaldb/exec';
import type { Row } from '../aggregations/rows.ts';
import type { Key, Scope } from '../aggregations/scope.ts';
import { emptyField, type Field } from '../fields/field.ts';
import { requireType, withValues } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import type { Hit } from './fetch.ts';
import { PAGE_KEYS, Page } from './page.ts';
import { showValue } from './source.ts';

/** Keeps the best hit for each value of a field, with pages of its other hits if those are asked for. */
export class Collapse {
  readonly key: Key;
  readonly #field: Field;
  readonly #inner: readonly { readonly name: string; readonly page: Page }[];

  constructor(json: Json, context: Context) {
    const members = json.members(['field', 'inner_hits', 'max_concurrent_group_searches']);
    const name = json.required('field', members.field);
    const field =
      context.tables.indices.length === 0
        ? emptyField(name.string(), VARCHAR)
        : context.mapping.field(name.string(), name);
    if (!field) throw name.expected('a field of the index', 'BAD_VALUE');
    this.#field = withValues(field, name);
    requireType(this.#field, ['keyword', 'number'], name, 'collapse');
    const all = this.#field.value;
    let value = all;
    if (all.type.kind === 'list') {
      const [least, greatest] = [call('list_min', [all]), call('list_max', [all])];
      const problem = name.remark(`a document has several values in ${quote(field.name)}, so it has no one group.`);
      value = caseOf([[compare(least, '<>', greatest), failWith(least, problem)]], least);
    }
    this.key = { value, column: newColumn(field.name, value.type) };
    this.#inner = (members.inner_hits?.oneOrMany(LIMITS.orderCriteria) ?? []).map((body) => {
      const options = body.members(['name', ...PAGE_KEYS]);
      return {
        name: options.name?.string() ?? field.name,
        page: new Page(body, options, context, 3),
      };
    });
  }

  isOrderOf({ sort }: Page): boolean {
    return sort.length === 1 && sort[0].column.name === this.#field.name;
  }

  /** The first of each value, of candidates that have the key. */
  firstOfEach(input: Plan, { keys }: Page): Plan {
    const order = keys.map(({ column, descending, nullsFirst }) => ({ column, descending, nullsFirst }));
    return { kind: 'topN', input, partition: [this.key.column], keys: order, count: 1 };
  }

  async annotate(scope: Scope, rows: readonly Row[], hits: readonly Hit[]): Promise<void> {
    const values = rows.map((row) => row(this.key.column) as Scalar | null);
    for (const [index, value] of values.entries()) {
      if (value === null) continue;
      hits[index].fields = {
        ...(hits[index].fields as object),
        [this.#field.name]: [showValue(value, this.key.column.type as ScalarType)],
      };
    }
    if (this.#inner.length === 0 || rows.length === 0) return;
    const groups = await scope
      .inner(
        [this.key],
        values.map((value) => ({ path: [value], docCount: 1, response: {} })),
      )
      .counted(() => ({}));
    for (const { name, page } of this.#inner) {
      for (const [index, result] of (await page.results(groups)).entries())
        hits[index].inner_hits = { ...(hits[index].inner_hits as object), [name]: result };
    }
  }
}
