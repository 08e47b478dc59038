/** `rescore`: a second query, which changes the scores of the best hits alone. */

import { BOOLEAN, DOUBLE, FLOAT } from '@ordinaldb/columns';
import {
  and,
  call,
  caseOf,
  cast,
  constant,
  type Expression,
  FALSE,
  isIn,
  newColumn,
  type Plan,
  TRUE,
} from '@ordinaldb/exec';
import { forEachRow } from '../aggregations/rows.ts';
import { compileQuery } from '../queries/compile.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

/** Each step holds the one before it twice. */
const MOST_STEPS = 8;
const MODES = { total: 'add', avg: 'add', multiply: 'multiply', max: 'greatest', min: 'least' };

const times = (score: Expression, factor: number): Expression => call('multiply', [score, constant(factor, DOUBLE)]);

/** Whether a row is among the best so many of those that pass a test. */
function amongBest(test: Expression, score: Expression, count: number, { tables, query }: Context): Expression {
  return tables.later(BOOLEAN, async () => {
    const [rank, document] = [newColumn('score', FLOAT), tables.document];
    await tables.prepare([score]);
    const scan = tables.scan([score, document], TRUE, await tables.match(test));
    const input: Plan = {
      kind: 'project',
      input: scan,
      assignments: [
        { column: rank, value: cast(score, FLOAT) },
        { column: document, value: document },
      ],
    };
    const keys = [rank, document].map((column) => ({ column, descending: column === rank, nullsFirst: false }));
    const documents: bigint[] = [];
    if (count > 0)
      await forEachRow(query, { kind: 'topN', input, partition: [], keys, count }, (row) =>
        documents.push(row(document) as bigint),
      );
    return documents.length === 0 ? FALSE : isIn(document, documents);
  });
}

/** The score of hits, and the test of the rows that can be one: those in a window, or in the first `hitCount`. */
export function rescore(json: Json, test: Expression, hitCount: number, context: Context) {
  const steps = json.oneOrMany(MOST_STEPS).map((step) => {
    const members = step.members(['window_size', 'query']);
    const [window, most] = [members.window_size?.integer(0) ?? 10, context.limit('max_rescore_window', LIMITS.window)];
    if (window > most) throw step.refuse(`"window_size" is above the limit of ${most}.`, 'LIMIT_EXCEEDED');
    return { window, options: step.required('query', members.query) };
  });
  let { score } = context.main;
  const isCandidate = amongBest(test, score, Math.max(hitCount, ...steps.map(({ window }) => window)), context);
  for (const { window, options } of steps) {
    const members = options.members(['rescore_query', 'query_weight', 'rescore_query_weight', 'score_mode']);
    const second = compileQuery(options.required('rescore_query', members.rescore_query), context);
    const mode = members.score_mode?.choice(Object.keys(MODES) as (keyof typeof MODES)[]) ?? 'total';
    const own = times(score, members.query_weight?.number() ?? 1);
    const both = call(MODES[mode], [own, times(second.score, members.rescore_query_weight?.number() ?? 1)]);
    const next = caseOf(
      [[and([amongBest(isCandidate, score, window, context), second.test]), times(both, mode === 'avg' ? 0.5 : 1)]],
      own,
    );
    score = context.tables.later(DOUBLE, async () => next);
  }
  return { score, isCandidate };
}
