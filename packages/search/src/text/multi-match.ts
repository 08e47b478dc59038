import type { Field } from '../fields/mapping.ts';
import { best, combine } from '../queries/bool.ts';
import { boosted, type Clause, COMMON_KEYS, finished, type QueryCompiler, wordClause } from '../queries/clause.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import {
  leniently,
  MATCH_KEYS,
  type MatchOptions,
  type MatchType,
  matchClause,
  minimumFor,
  orZeroTerms,
  tokensOf,
} from './match.ts';

/** What each type asks of a field, and how much the fields that are not the best add to a score. */
const TYPES = {
  best_fields: ['words', 0],
  most_fields: ['words', 1],
  cross_fields: ['words', 0],
  phrase: ['phrase', 0],
  phrase_prefix: ['phrase_prefix', 0],
  bool_prefix: ['bool_prefix', 1],
} as const satisfies Record<string, [MatchType, number]>;

export interface WeightedField {
  readonly field: Field;
  readonly boost: number;
  /** A field that only a `*` named may well be of the wrong type for the text. */
  readonly isLenient: boolean;
}

/** Reads names such as `subject^2` and `body.*`. */
export function readFields(list: Json, { mapping }: Context, isLenient = false): WeightedField[] {
  const found = new Map<string, WeightedField>();
  const items = list.oneOrMany(LIMITS.listedFields);
  for (const item of items.length > 0 ? items : [list.holding('*')]) {
    const [name, weight] = item.string().split('^');
    const fields = name.includes('*') ? mapping.fieldsUnder(name, item) : [mapping.field(name, item) ?? []].flat();
    for (const field of fields) {
      const boost = (weight === undefined ? 1 : item.holding(weight).number(0)) * (found.get(field.name)?.boost ?? 1);
      found.set(field.name, { field, boost, isLenient: isLenient || name === '*' });
    }
  }
  return [...found.values()];
}

/** The best of a clause for each field. Gives `undefined` if there are fields, and `compile` gave it for them all. */
export function inFields(
  fields: readonly WeightedField[],
  tieBreaker: number,
  place: Json,
  context: Context,
  compile: (field: Field) => Clause | undefined,
): Clause | undefined {
  context.clauses.take(place, Math.max(0, fields.length - 1));
  const clauses = fields.flatMap(({ field, boost, isLenient }) => {
    const clause = leniently(isLenient, () => compile(field));
    return clause ? boosted(clause, boost) : [];
  });
  return clauses.length === 0 && fields.length > 0 ? undefined : best(clauses, tieBreaker);
}

export const multiMatch: QueryCompiler = (body, context) => {
  const members = body.members([...MATCH_KEYS, 'fields', 'type', 'tie_breaker', 'slop', ...COMMON_KEYS]);
  const text = body.required('query', members.query);
  const fields = readFields(members.fields ?? body.holding('*'), context, members.lenient?.boolean());
  const name = members.type?.choice(Object.keys(TYPES) as (keyof typeof TYPES)[]) ?? 'best_fields';
  const [type, defaultTieBreaker] = TYPES[name];
  const tieBreaker = members.tie_breaker?.number(0) ?? defaultTieBreaker;
  const clause =
    name === 'cross_fields'
      ? acrossFields(fields, tieBreaker, text, members, context)
      : inFields(fields, tieBreaker, text, context, (field) => matchClause(type, field, text, members, context));
  return finished(orZeroTerms(clause, members), members, context);
};

/** Fields that analyze alike count as one, in which each word may be in any of them. */
function acrossFields(
  fields: readonly WeightedField[],
  tieBreaker: number,
  text: Json,
  options: MatchOptions,
  context: Context,
): Clause | undefined {
  const analyzerOf = ({ field }: WeightedField): string | undefined => field.words?.searchAnalyzer;
  const clauses = [...new Set(fields.map(analyzerOf))].flatMap((analyzer) => {
    const group = fields.filter((field) => analyzerOf(field) === analyzer);
    const inGroup = (compile: (field: Field) => Clause | undefined) =>
      inFields(group, tieBreaker, text, context, compile) ?? [];
    if (!analyzer) return inGroup((field) => matchClause('words', field, text, options, context));
    const should = tokensOf(group[0].field, text, options, context).flatMap(({ term }) =>
      inGroup((field) => wordClause(field, { kind: 'word', term, weight: 1 }, context)),
    );
    return should.length === 0 ? [] : combine({ should, minimum: minimumFor(options, should.length) });
  });
  return clauses.length === 0 ? undefined : best(clauses, tieBreaker);
}
