import { and, type Expression } from '@ordinaldb/exec';
import type { Field } from '../fields/field.ts';
import type { Index } from '../mapping/stored-index.ts';
import { best, combine } from '../queries/bool.ts';
import { boosted, type Clause } from '../queries/clause.ts';
import { COMMON_KEYS, checkSearchable, finished, type QueryCompiler, wordClause } from '../queries/compiler.ts';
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
  queriesOfWords,
  tokensOf,
} from './match.ts';

/** What each type asks of a field, and how much the fields that are not the best add to a score. */
export const TYPES = {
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
  /** A field that only a `*` named, or one variant of several, may well be of the wrong type for the text. */
  readonly isLenient: boolean;
  /** Of a default field that only some indices have as one: the test of their rows. */
  readonly bounds?: Expression;
}

/** Reads names such as `subject^2` and `body.*`. With none, each index has those of its `query.default_field`. */
export function readFields(
  list: Json | undefined,
  place: Json,
  context: Context,
  isLenient?: boolean,
): WeightedField[] {
  const { mapping } = context;
  const items = list?.oneOrMany(LIMITS.listedFields) ?? [];
  if (items.length === 0) {
    const defaultsOf = (index: Index): string => index.setting('query.default_field') ?? '*';
    const defaults = [...new Set(mapping.indices.map(defaultsOf))];
    return defaults.flatMap((names) => {
      const owners = mapping.indices.filter((index) => defaultsOf(index) === names);
      const bounds = defaults.length > 1 ? mapping.isOf(owners) : undefined;
      return readFields(place.holding(names.split(',')), place, context, isLenient).map((each) => ({
        ...each,
        bounds,
      }));
    });
  }
  const found = new Map<Field, WeightedField>();
  for (const item of items) {
    const [name, weight] = item.string().split('^');
    const isPattern = name.includes('*');
    const fields = isPattern
      ? mapping.fieldsUnder(name, item).filter(isSearchedByPattern)
      : mapping.variants(name, item);
    for (const field of fields) {
      const boost = (weight === undefined ? 1 : item.holding(weight).number(0)) * (found.get(field)?.boost ?? 1);
      found.set(field, { field, boost, isLenient: (isLenient ?? name === '*') || (!isPattern && fields.length > 1) });
    }
  }
  return [...found.values()];
}

const isSearchedByPattern = ({ type, definition }: Field): boolean =>
  !['geo_point', 'binary', 'completion'].includes(type.name) && !(definition.index === false && type.name === 'text');

/** The fields in which a phrase is searched: each with the suffix, if there is such a field. */
export function quotedIn(
  fields: readonly WeightedField[],
  suffix: Json | undefined,
  { mapping }: Context,
): WeightedField[] {
  return fields.flatMap((each) => {
    const name = each.field.name + (suffix?.string() ?? '');
    const others = suffix && each.field.indices[0]?.field(name) ? mapping.variants(name, suffix) : [each.field];
    return others
      .filter(
        ({ indices }) => indices === each.field.indices || indices.some((index) => each.field.indices.includes(index)),
      )
      .map((field) => ({ ...each, field }));
  });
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
  const clauses = fields.flatMap(({ field, boost, isLenient, bounds }) => {
    const clause = leniently(isLenient, () => {
      checkSearchable(field, place);
      return compile(field);
    });
    return clause ? boosted(bounds ? { ...clause, test: and([clause.test, bounds]) } : clause, boost) : [];
  });
  return clauses.length === 0 && fields.length > 0 ? undefined : best(clauses, tieBreaker);
}

export const multiMatch: QueryCompiler = (body, context) => {
  const members = body.members([...MATCH_KEYS, 'fields', 'type', 'tie_breaker', 'slop', ...COMMON_KEYS]);
  const text = body.required('query', members.query);
  const fields = readFields(members.fields, body, context, members.lenient?.boolean());
  const name = members.type?.choice(Object.keys(TYPES) as (keyof typeof TYPES)[]) ?? 'best_fields';
  const stray =
    name === 'bool_prefix'
      ? members.slop?.integer(0) && members.slop
      : name.endsWith('_fields') && name !== 'cross_fields'
        ? undefined
        : members.fuzziness;
  if (stray) throw stray.refuse(`the type ${name} does not take this.`);
  const [type, defaultTieBreaker] = TYPES[name];
  const tieBreaker = members.tie_breaker?.number(0) ?? defaultTieBreaker;
  const clause =
    name === 'cross_fields'
      ? acrossFields(fields, tieBreaker, text, members, context)
      : inFields(fields, tieBreaker, text, context, (field) => matchClause(type, field, text, members, context));
  return finished(orZeroTerms(clause, members), members, context);
};

/** Fields that analyze alike count as one, in which each word may be in any of them. */
export function acrossFields(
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
    const should = queriesOfWords(tokensOf(group[0].field, text, options, context), options).flatMap((word) =>
      inGroup((field) => wordClause(field, word, context)),
    );
    return should.length === 0 ? [] : combine({ should, minimum: minimumFor(options, should.length) });
  });
  return clauses.length === 0 ? undefined : best(clauses, tieBreaker);
}
