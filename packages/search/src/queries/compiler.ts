/** What the compilers of all kinds of query share. */

import { and, caseOf, isNull, not, or, TRUE } from '@ordinaldb/exec';
import type { TextQuery } from '@ordinaldb/index';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Field, Words } from '../fields/field.ts';
import { ofObject } from '../fields/nested.ts';
import type { Index } from '../mapping/stored-index.ts';
import type { Context } from '../request/context.ts';
import { type Json, type Members, quote } from '../request/json.ts';
import { boosted, type Clause, NOTHING, scoreOf } from './clause.ts';

/** Compiles the body of one kind of query. `inner` compiles a query that this one contains. */
export type QueryCompiler = (body: Json, context: Context, inner: (query: Json, context?: Context) => Clause) => Clause;

/** Every query takes these. */
export const COMMON_KEYS = ['boost', '_name'] as const;

/** Applies the keys that every query takes. */
export function finished(clause: Clause, members: Members<typeof COMMON_KEYS>, { named }: Context): Clause {
  if (members._name) named.set(members._name.string(), clause.test);
  return boosted(clause, members.boost?.number(0) ?? 1);
}

/** Whether a failure says that a value or a query does not suit a field. */
export const isUnsuited = (error: unknown): boolean =>
  error instanceof OrdinalError && ['BAD_VALUE', 'TYPE_MISMATCH'].includes(error.code);

export function checkSearchable({ name, type, definition }: Field, place: Json): void {
  if (definition.index === false && (type.name === 'text' || definition.doc_values === false))
    throw place.refuse(`${quote(name)} is mapped with "index": false, so it cannot be searched.`, 'TYPE_MISMATCH');
}

/** Compiles a query for each of some groups of indices. One that it does not suit matches nothing, if another is suited. */
function inGroups<Group extends { readonly indices: readonly Index[] }>(
  groups: readonly Group[],
  { mapping, warn }: Context,
  compile: (group: Group) => Clause,
): Clause {
  const failures: Error[] = [];
  const clauses = groups.flatMap((group) => {
    try {
      const clause = compile(group);
      const bounds = mapping.isOf(group.indices);
      return bounds === TRUE ? clause : { ...clause, test: and([bounds, clause.test]) };
    } catch (error) {
      if (!isUnsuited(error)) throw error;
      failures.push(error as Error);
      return [];
    }
  });
  if (clauses.length === 0 && failures.length > 0) throw failures[0];
  for (const { message } of failures) warn(message);
  if (clauses.length <= 1) return clauses[0] ?? NOTHING;
  return {
    test: or(clauses.map(({ test }) => test)),
    score: caseOf(
      clauses.map(({ test, score }) => [test, score]),
      scoreOf(0),
    ),
    marks: clauses.flatMap(({ marks }) => marks),
  };
}

/** Compiles a query for each variant of a field. */
export function inVariants(name: string, place: Json, context: Context, compile: (field: Field) => Clause): Clause {
  return inGroups(context.mapping.variants(name, place), context, (field) => {
    checkSearchable(field, place);
    return compile(field);
  });
}

/** For a query of a text in several fields, whose very shape depends on the words that each analyzer keeps. */
export function perAnalysis(compile: QueryCompiler): QueryCompiler {
  return (body, context, inner) => {
    const parts = context.mapping.parts();
    if (parts.length === 1) return compile(body, context, inner);
    const clause = inGroups(parts, context, (mapping) => compile(body, context.with(mapping), inner));
    return finished(clause, { _name: new Map(body.entries()).get('_name') }, context);
  };
}

/** A query of the form `{ field: value }` or `{ field: { [keys[0]]: value, ... } }`. An unknown field matches nothing. */
export function fieldQuery<const Keys extends readonly string[]>(
  keys: Keys,
  compile: (field: Field, value: Json, members: Members<Keys>, context: Context) => Clause,
): QueryCompiler {
  return (body, context) => {
    const [name, options] = body.only('field');
    const members: Members<string[]> = options.isObject
      ? options.members([...keys, ...COMMON_KEYS])
      : { [keys[0]]: options };
    const value = options.required(keys[0], members[keys[0]]);
    const clause = inVariants(name, options, context, (field) => compile(field, value, members, context));
    return finished(clause, members, context);
  };
}

/** A query of the words of a field that has `words`. */
export function wordClause(field: Field, given: TextQuery, { tables, mapping }: Context): Clause {
  const { analyzer, columnIn } = field.words as Words;
  const { type, norms = type !== 'keyword' || analyzer !== 'keyword' } = field.definition;
  const query = norms ? given : { ...given, ignoresLength: true };
  const object = field.isNested ? mapping.levels.at(-1)?.object : undefined;
  const found = tables.text(query, columnIn, object !== undefined);
  const score = object ? ofObject(found, object) : found;
  // The first test is of the document, so those that fail it are never unnested.
  const tests = [...new Set([found, score])].map((value) => not(isNull(value)));
  return { test: and(tests), score: type === 'match_only_text' ? scoreOf(1) : score, marks: [{ field, query }] };
}
