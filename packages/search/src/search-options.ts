/** The keys of a search body that say how it is run, rather than what it finds. */

import { DOUBLE } from '@ordinaldb/columns';
import { call, constant, type Expression, exactly } from '@ordinaldb/exec';
import { parseDuration } from './dates/math.ts';
import { inPart } from './fields/values.ts';
import type { Page } from './hits/page.ts';
import { resolveIndices } from './indices/names.ts';
import type { Clause } from './queries/clause.ts';
import type { Context } from './request/context.ts';
import { RequestError } from './request/errors.ts';
import type { Json, Members } from './request/json.ts';
import { LIMITS } from './request/limits.ts';

const MOST_SLICES = 1024;

export function readTimeout(json: Json | undefined): number | undefined {
  if (!json || /^-1(ms)?$/.test(json.text())) return undefined;
  const millis = parseDuration(json.text());
  if (!millis || millis < 0) throw json.expected('a duration such as "30s"');
  return millis;
}

export function checkScroll(
  { collapse, search_after: after }: Members<['collapse', 'search_after']>,
  { from, size }: Page,
  totalCap: number,
): void {
  const stray = collapse ?? after;
  if (stray) throw stray.refuse('a scroll cannot have this.', 'BAD_VALUE');
  if (from > 0 || size === 0 || totalCap !== Number.POSITIVE_INFINITY)
    throw new RequestError(
      'action_request_validation_exception',
      'A scroll needs a "size" above 0, no "from" and an exact total.',
    );
}

/** Ids decide, so that the slices of separate scrolls agree whatever is merged between their starts. */
export function sliceOf(json: Json, context: Context): Expression {
  const members = json.as('x_content_parse_exception').members(['id', 'max', 'field']);
  const [id, count] = [json.required('id', members.id).integer(0), json.required('max', members.max).integer(2)];
  if (id >= count) throw json.as('x_content_parse_exception').refuse('"id" must be below "max".');
  const most = context.limit('max_slices_per_scroll', MOST_SLICES);
  if (count > most) throw json.refuse(`"max" is above the limit of ${most}.`, 'LIMIT_EXCEEDED');
  return inPart(context.mapping.metadata('_id'), id, count);
}

/** The first entry that names an index gives its boost. */
export function boostedByIndex(clause: Clause, json: Json, { tables, query }: Context): Clause {
  const boosts = json
    .oneOrMany(LIMITS.listedFields)
    .flatMap((item) => item.entries())
    .map(([names, boost]) => ({ indices: resolveIndices(query.schemas, names), boost: boost.number(0) }));
  const factor = tables.computed('boost', DOUBLE, (index) =>
    constant(boosts.find(({ indices }) => indices.has(index))?.boost ?? 1, DOUBLE),
  );
  return { ...clause, score: call('multiply', [clause.score, factor]) };
}

/** The members whose values move as a dashboard's window does. */
const BOUNDS = new Set(['gt', 'gte', 'lt', 'lte', 'from', 'to', 'extended_bounds', 'hard_bounds']);

/** Equal for the requests of one panel of a dashboard. */
export const shapeOf = (request: unknown): string =>
  JSON.stringify(request, (key, value) => (BOUNDS.has(key) ? null : exactly(key, value)));

/** The greatest total to report, or -1 for none. */
export function readTotalCap(json: Json | undefined): number {
  if (!json) return Number.POSITIVE_INFINITY;
  if (![true, false, 'true', 'false'].includes(json.value as boolean)) return json.integer(-1);
  return json.boolean() ? Number.POSITIVE_INFINITY : -1;
}
