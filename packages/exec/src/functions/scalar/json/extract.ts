/** The functions that find values by a path and then say something of each. */

import {
  BIGINT,
  BOOLEAN,
  between,
  type DataType,
  eitherNull,
  type Flat,
  flat,
  flatten,
  followJsonPath,
  gather,
  Interner,
  invert,
  isInteger,
  JSON_TYPE,
  type JsonStep,
  jsonChildrenOf,
  jsonTexts,
  jsonValues,
  list,
  listOf,
  type PathStep,
  parseJsonPath,
  type ScalarType,
  type ScalarVector,
  scatter,
  select,
  sequence,
  slice,
  unlessEmpty,
  VARCHAR,
  type Vector,
  valuesOf,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { I32, I64, OrdinalError, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { type Call, type Expression, newColumn } from '../../../plan/expression.ts';
import { coercesTo } from '../../coercion.ts';
import { constantOf, define } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation, Resolver, ScalarFunction, Traits } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import { checkJson } from './casts.ts';
import { hasNoWildcard, parseSimplePath } from './path.ts';
import { sortOf } from './walk.ts';

/** What a function gives for the values that it found, some of which are missing. */
type Finish = (space: Workspace, values: Flat) => Vector;

/** JSON, or a text that is checked to be. */
export function documentType(arg: Expression | undefined): ScalarType | undefined {
  if (arg?.type.kind === 'json') return JSON_TYPE;
  return arg && coercesTo(arg, VARCHAR) ? VARCHAR : undefined;
}

export function documents(space: Workspace, vector: Vector, type: DataType): Flat {
  const texts = flatten(space, vector);
  return jsonValues(space, type.kind === 'json' ? texts : checkJson(space, texts));
}

function lengthsOf(space: Workspace, { address, length }: Flat): Flat {
  const lengths = space.allocate(length * 8);
  space.kernels.spanLengths(address, length, lengths);
  return flat(I64, lengths, length);
}

const missingOf = (space: Workspace, values: Flat): number => between(space, lengthsOf(space, values), 0n, 0n);
const orNull = (space: Workspace, results: Flat, values: Flat): Flat =>
  withNulls(space, results, unlessEmpty(space, missingOf(space, values), values.length));

/** Each row has a path of its own. Those that share one are followed together. */
function followEach(space: Workspace, values: Flat, paths: Vector, type: ScalarType): Flat {
  const interner = new Interner(space, type);
  const codes = new Int32Array(
    space.heap.buffer,
    widen(space, interner.codesOf(paths as ScalarVector), I32).address,
    values.length,
  );
  const rowsOf = Array.from({ length: interner.termCount + 1 }, (): number[] => []);
  codes.forEach((code, row) => void rowsOf[code].push(row));
  const found = flat(SPAN, space.zeroed(values.length * 8), values.length);
  for (const [index, path] of valuesOf(space, slice(interner.entries, 1, interner.termCount), type).entries()) {
    space.scope(() => {
      const rows = flat(I32, space.store(Int32Array.from(rowsOf[index + 1])), rowsOf[index + 1].length);
      const steps = typeof path === 'string' ? parseSimplePath(path) : [{ index: Number(path) }];
      scatter(space, followJsonPath(space, gather(space, values, rows), steps), rows, found);
    });
  }
  return found;
}

/** All that a path with wildcards finds, and each row's span of them. */
function followAll(space: Workspace, roots: Flat, steps: readonly PathStep[]): { spans: number; values: Flat } {
  let [values, rows] = [roots, sequence(space, 0, roots.length)];
  for (const step of steps) {
    const children = typeof step === 'string' ? jsonChildrenOf(space, values, step) : undefined;
    values = children?.values ?? followJsonPath(space, values, [step as JsonStep]);
    if (children) rows = gather(space, rows, children.rows);
  }
  const present = select(space, invert(space, missingOf(space, values), values.length), values.length);
  const [counts, spans] = [space.zeroed(roots.length * 4), space.allocate(roots.length * 8)];
  space.kernels.countCodes(I32, gather(space, rows, present).address, present.length, counts);
  space.kernels.spansOfLengths(counts, roots.length, 0, spans);
  return { spans, values: gather(space, values, present) };
}

/** What each of several paths finds, a row at a time. */
function followSeveral(space: Workspace, roots: Flat, paths: readonly JsonStep[][]): { spans: number; values: Flat } {
  const { length } = roots;
  const values = flat(SPAN, space.allocate(length * paths.length * 8), length * paths.length);
  for (const [index, path] of paths.entries())
    scatter(space, followJsonPath(space, roots, path), sequence(space, index, length, paths.length), values);
  const spans = space.allocate(length * 8);
  space.kernels.spansOfLengths(sequence(space, paths.length, length, 0).address, length, 0, spans);
  return { spans, values };
}

function finding(finish: Finish): Implementation {
  return ({ args: [document, path] }) => {
    const known = path ? constantOf(path) : '$';
    if (path?.type.kind === 'list' && known === undefined)
      throw new OrdinalError('UNSUPPORTED', 'An array of JSON paths must be a constant.');
    const several = Array.isArray(known) ? known.map((text) => parseSimplePath(String(text))) : undefined;
    const steps = typeof known === 'string' ? parseJsonPath(known) : [{ index: Number(known) }];
    return (space, [texts, paths], length) => {
      const given = flatten(space, texts);
      const roots = documents(space, given, document.type);
      const noPath = paths && (paths.form === 'list' ? paths.spans : flatten(space, paths)).nulls;
      const nulls = eitherNull(space, given.nulls, noPath ?? 0, length);
      if (several || path?.type.kind === 'list' || !hasNoWildcard(steps)) {
        const { spans, values } =
          path.type.kind === 'list' ? followSeveral(space, roots, several ?? []) : followAll(space, roots, steps);
        return list(withNulls(space, flat(SPAN, spans, length), nulls), finish(space, values) as ScalarVector);
      }
      const values =
        known === undefined
          ? followEach(space, roots, paths, path.type as ScalarType)
          : followJsonPath(space, roots, steps);
      const results = finish(space, values);
      return results.form === 'list'
        ? list(withNulls(space, results.spans, nulls), results.items)
        : withNulls(space, results, nulls);
    };
  };
}

/** A function of (document, path). The path is a text, an index, or an array of texts. Without it, the root is meant. */
function byPath(
  returns: (document: ScalarType) => DataType,
  finish: Finish,
  needsPath: boolean,
  traits?: Traits,
): ScalarFunction {
  const resolve: Resolver = (args) => {
    const [document, path] = [documentType(args[0]), args.at(1)];
    if (!document || args.length > 2 || (!path && needsPath)) return undefined;
    const one = returns(document);
    if (!path) return { parameters: [document], returns: one };
    const isIndex = isInteger(path.type) && constantOf(path) !== null;
    const pathType = isIndex ? BIGINT : path.type.kind === 'list' ? listOf(VARCHAR) : VARCHAR;
    if (!coercesTo(path, pathType)) return undefined;
    const text = constantOf(path);
    const isMany = pathType.kind === 'list' || (typeof text === 'string' && !hasNoWildcard(parseJsonPath(text)));
    if (isMany && one.kind === 'list') throw new OrdinalError('UNSUPPORTED', 'An array of arrays is not supported.');
    return { parameters: [document, pathType], returns: isMany ? listOf(one as ScalarType) : one };
  };
  return define(resolve, finding(finish), traits);
}

/** A row function of the values that are there. */
function ofValues(implement: Implementation, type: DataType): Finish {
  const call: Call = { kind: 'call', name: 'json', type, args: [newColumn('value', JSON_TYPE)] };
  const apply = implement(call);
  return (space, values) => apply(space, [orNull(space, values, values)], values.length);
}

const MAX_UNSIGNED = 2n ** 64n - 1n;

/** DuckDB's names, which for numbers are those of the types that would hold them. */
export function typeOfValue(value: Text): string {
  const sort = sortOf(value.bytes, value.start);
  if (sort !== 'NUMBER') return sort;
  const { bytes, start, end } = value;
  for (let at = start + 1; at < end; at++) if (bytes[at] < 0x30 || bytes[at] > 0x39) return 'DOUBLE';
  const whole = end - start < 19 ? 0n : BigInt(value.toString());
  if (whole > MAX_UNSIGNED || whole < -(2n ** 63n)) return 'DOUBLE';
  return bytes[start] === 0x2d ? 'BIGINT' : 'UBIGINT';
}

const scalarsOnly = ofValues(
  eachRow((value: Text) => (['OBJECT', 'ARRAY', 'NULL'].includes(sortOf(value.bytes, value.start)) ? null : value)),
  VARCHAR,
);

const keysOf: Finish = (space, values) => {
  const { lists, keys } = jsonChildrenOf(space, values, 'objects');
  return list(orNull(space, lists, values), jsonTexts(space, keys, true));
};

const itemCount: Finish = (space, values) =>
  orNull(space, lengthsOf(space, jsonChildrenOf(space, values, 'arrays').lists), values);
const exists: Finish = (space, values) =>
  flat(U8, invert(space, missingOf(space, values), values.length), values.length);

export const JSON_EXTRACTION: Functions = {
  // Of JSON that is kept as VARCHAR, the part is a VARCHAR too.
  json_extract: byPath(
    (document) => document,
    (space, values) => jsonTexts(space, values, false),
    true,
    {
      aliases: ['json_extract_path'],
    },
  ),
  json_extract_string: byPath(
    () => VARCHAR,
    (space, values) => jsonTexts(space, values, true),
    true,
    {
      aliases: ['json_extract_path_text'],
    },
  ),
  json_value: byPath(() => VARCHAR, scalarsOnly, true),
  json_exists: byPath(() => BOOLEAN, exists, true),
  json_type: byPath(
    () => VARCHAR,
    ofValues(
      writing((out: TextWriter, value: Text) => out.appendString(typeOfValue(value))),
      VARCHAR,
    ),
    false,
  ),
  json_keys: byPath(() => listOf(VARCHAR), keysOf, false),
  json_array_length: byPath(() => BIGINT, itemCount, false, { aliases: ['jsonb_array_length'] }),
};
