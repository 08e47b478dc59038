/**
 * The inputs of a `completion` field that start as a text does, heaviest first and one for each document.
 * The field's items are `weight:input`. Both the input and the text are analyzed, and their words joined again.
 * A `regex` is not analyzed, and must match the start of the input's joined words.
 */

import { BIGINT, compareScalars, VARCHAR } from '@ordinaldb/columns';
import { call, constant, newColumn, type Plan, TRUE, wordsOf } from '@ordinaldb/exec';
import { analyze, editDistance } from '@ordinaldb/index';
import { forEachRow } from '../aggregations/rows.ts';
import { isOneOf } from '../aggregations/scope.ts';
import { requireType } from '../fields/values.ts';
import { Fetcher } from '../hits/fetch.ts';
import { matchesPattern, translatePattern } from '../queries/pattern.ts';
import { nearTerms } from '../queries/term-sets.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

interface Option {
  readonly document: number;
  readonly text: string;
  readonly score: number;
}

/** How many of an input's first characters must be exact, and a test of the rest. */
function readFuzziness(
  json: Json | undefined,
  typed: string,
): { exact: string; fits(words: string): boolean } | undefined {
  if (!json || json.value === false) return undefined;
  const members =
    json.value === true
      ? {}
      : json.members(['fuzziness', 'transpositions', 'min_length', 'prefix_length', 'unicode_aware']);
  if (typed.length < (members.min_length?.integer(0) ?? 3)) return undefined;
  const query = nearTerms({
    fuzziness: members.fuzziness ?? json.holding(1),
    prefix_length: members.prefix_length ?? json.holding(1),
    fuzzy_transpositions: members.transpositions,
  })(typed);
  if (query.kind !== 'expansion' || !query.terms.near) return undefined;
  const { near, prefix = '' } = query.terms;
  const lengths = Array.from({ length: 2 * near.edits + 1 }, (_, index) => typed.length - near.edits + index);
  return {
    exact: prefix,
    fits: (words) => lengths.some((length) => editDistance(words.slice(0, length), near) <= near.edits),
  };
}

export function completionSuggester(
  body: Json,
  text: string,
  context: Context,
  source?: Json,
  regex?: Json,
): () => Promise<object[]> {
  const members = body.members(['field', 'size', 'shard_size', 'skip_duplicates', 'fuzzy', 'analyzer']);
  const name = body.required('field', members.field);
  const size = members.size?.integer(1) ?? 5;
  if (size > LIMITS.window) throw body.refuse(`"size" is above the limit of ${LIMITS.window}.`, 'LIMIT_EXCEEDED');
  if (regex && members.fuzzy?.value) throw members.fuzzy.refuse('this cannot go with a "regex".', 'BAD_VALUE');
  const pattern = regex && `(?:${translatePattern(regex)}).*`;
  const skipsDuplicates = members.skip_duplicates?.boolean();
  const { tables, query, mapping } = context;
  const fetcher = new Fetcher({ _source: source }, context.with(mapping));
  const finders = mapping.variants(name.string(), name).map((field) => {
    requireType(field, ['completion'], name, 'the completion suggester');
    const {
      analyzer = 'simple',
      search_analyzer: search = analyzer,
      preserve_separators: separates = true,
      max_input_length: longest = 50,
    } = field.definition;
    const { analysis } = field.indices[0];
    const separator = separates ? '\u001f' : '';
    const typed = regex
      ? text
      : analyze(analysis.analyzer(members.analyzer ?? name.holding(search)), text)
          .map(({ term }) => term)
          .join(separator);
    const fuzzy = readFuzziness(members.fuzzy, typed);
    const item = newColumn('item', VARCHAR);
    const input = call('substring', [
      item,
      call('add', [call('strpos', [item, constant(':', VARCHAR)]), constant(1n, BIGINT)]),
      constant(BigInt(longest), BIGINT),
    ]);
    const words = call('array_to_string', [
      wordsOf(input, analysis.analyzer(name.holding(analyzer)), true),
      constant(separator, VARCHAR),
    ]);
    const list = field.value.type.kind === 'list' ? field.value : call('list_value', [field.value]);
    const columns = { item, words: newColumn('words', VARCHAR) };

    // The distinct items are tried first, and only those that can win are traced to their documents.
    return async (): Promise<Option[]> => {
      const rows = await tables.match(context.bounds);
      const items = (reads = [list]): Plan => ({
        kind: 'unnest',
        input: tables.scan(reads, TRUE, rows),
        list,
        item,
        distinct: true,
        outer: false,
      });
      const distinct: Plan = { kind: 'aggregate', input: items(), keys: [{ column: item, value: item }], calls: [] };
      const analyzed: Plan = {
        kind: 'project',
        input: distinct,
        assignments: [
          { column: item, value: item },
          { column: columns.words, value: words },
        ],
      };
      const predicate = pattern
        ? matchesPattern(columns.words, pattern)
        : call('starts_with', [columns.words, constant(fuzzy?.exact ?? typed, VARCHAR)]);
      const found = new Map<string, Omit<Option, 'document'>>();
      await forEachRow(query, { kind: 'filter', input: analyzed, predicate }, (row) => {
        const [entry, joined] = [row(item) as string, row(columns.words) as string];
        if (typed === '' || fuzzy?.fits(joined) === false) return;
        // With fuzziness, an input weighs more for each character that it starts with as typed.
        const shared = fuzzy ? [...`${typed}\0`].findIndex((char, at) => char !== joined[at]) : 1;
        const boost = fuzzy ? Math.min(shared, typed.length - 1) || 1 : 1;
        found.set(entry, {
          text: entry.slice(entry.indexOf(':') + 1).slice(0, longest),
          score: Number.parseInt(entry, 10) * boost,
        });
      });
      const best = [...found].sort(([, left], [, right]) => byWeight(left, right)).slice(0, INPUTS_PER_OPTION * size);
      const options: Option[] = [];
      const plan: Plan = {
        kind: 'filter',
        input: items([list, tables.document]),
        predicate: isOneOf(
          item,
          best.map(([entry]) => entry),
        ),
      };
      const order = [{ column: tables.document, descending: false, nullsFirst: false }];
      await forEachRow(query, { kind: 'topN', input: plan, partition: [item], keys: order, count: size }, (row) =>
        options.push({ ...(found.get(row(item) as string) as Option), document: Number(row(tables.document)) }),
      );
      return options;
    };
  });
  if (finders.length === 0) throw name.refuse(`there is no field ${quote(name.string())}.`, 'BAD_VALUE');

  return async () => {
    const all: Option[] = [];
    for (const find of finders) all.push(...(await find()));
    const winners: Option[] = [];
    for (const option of all.sort((left, right) => byWeight(left, right) || left.document - right.document)) {
      const isRepeated = winners.some(
        (other) => other.document === option.document || (skipsDuplicates && other.text === option.text),
      );
      if (!isRepeated && winners.push(option) === size) break;
    }
    const hits = await fetcher.fetchAt(winners.map(({ document }) => [document]));
    const options = winners.map((option, index) => ({ text: option.text, ...hits[index], _score: option.score }));
    return [{ text, offset: 0, length: text.length, options }];
  };
}

/** A document may have many inputs that fit, and gives only its best. */
const INPUTS_PER_OPTION = 64;

const byWeight = (left: Omit<Option, 'document'>, right: Omit<Option, 'document'>): number =>
  right.score - left.score || compareScalars(left.text, right.text);
