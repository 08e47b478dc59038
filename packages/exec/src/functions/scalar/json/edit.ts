/** The functions that compare, describe or rebuild whole values. */

import { BOOLEAN, type DataType, flatten, JSON_TYPE, type JsonStep, VARCHAR } from '@ordinaldb/columns';
import { cast, type Expression } from '../../../plan/expression.ts';
import { coercesTo } from '../../coercion.ts';
import { compiled, define, perCall } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import { writeRows } from './casts.ts';
import { documents, documentType, typeOfValue } from './extract.ts';
import { parseSimplePath } from './path.ts';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  childrenOf,
  copyValue,
  keyOf,
  Members,
  type Node,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  rootOf,
  scalarAt,
  separate,
  sortOf,
  startChild,
} from './walk.ts';

/** A function of documents and paths. Its row function gets the documents checked, and with no space around them. */
export function ofDocuments(
  parameters: readonly ('document' | 'path')[],
  returns: DataType,
  implement: Implementation,
  aliases?: string[],
): ScalarFunction {
  return define(
    (args) => {
      const types = args.map((arg, index) =>
        parameters[index] === 'document' ? documentType(arg) : coercesTo(arg, VARCHAR) && VARCHAR,
      );
      return args.length === parameters.length && types.every(Boolean)
        ? { parameters: types as DataType[], returns }
        : undefined;
    },
    (call) => {
      const apply = implement(call);
      return (space, args, length) => {
        const checked = args.map((arg, index) => {
          const texts = flatten(space, arg);
          return parameters[index] === 'path'
            ? texts
            : { ...documents(space, texts, call.args[index].type), nulls: texts.nulls };
        });
        return apply(space, checked, length);
      };
    },
    { aliases },
  );
}

const [LINE_FEED, SPACE] = Buffer.from('\n ');

export const copy = (out: TextWriter, { start, end }: Node): TextWriter => copyValue(out, start, end);
const isContainer = (out: Text, { start }: Node): boolean => (out.bytes[start] | 0x20) === OPEN_OBJECT;
const isNull = (out: Text, { start }: Node): boolean => sortOf(out.bytes, start) === 'NULL';
export const opening = (out: TextWriter, { start }: Node): TextWriter => out.appendByte(out.bytes[start]);
export const closing = (out: TextWriter, { end }: Node): TextWriter => out.appendByte(out.bytes[end - 1]);

/** RFC 7396. As in DuckDB, the members that the patch names come last. */
function mergePatch(out: TextWriter, target: Node | undefined, patch: Node): TextWriter {
  if (out.bytes[patch.start] !== OPEN_OBJECT) return copy(out, patch);
  const [old, changes] = [new Members(out, target), new Members(out, patch)];
  out.appendByte(OPEN_OBJECT);
  for (const member of old.all) if (!changes.find(member)) copy(startChild(out, member), member);
  for (const change of changes.all)
    if (!isNull(out, change)) mergePatch(startChild(out, change), old.find(change), change);
  return out.appendByte(CLOSE_OBJECT);
}

/** A NULL target gives way to the patch, and a NULL patch gives NULL. */
const mergingPatches: Implementation = (call) => (space, args, length) =>
  args
    .map((arg) => flatten(space, arg))
    .map((texts, index) => ({ ...documents(space, texts, call.args[index].type), nulls: texts.nulls }))
    .reduce((targets, patches) => {
      const nodeAt = (address: number, row: number): Node | undefined => {
        const start = space.heap.u32[(address >>> 2) + 2 * row];
        const size = space.heap.u32[(address >>> 2) + 2 * row + 1];
        return size > 0 ? { start, end: start + size, keyStart: 0, keyEnd: 0, depth: 0 } : undefined;
      };
      return writeRows(space, length, patches.nulls, (out, row) => {
        const [target, patch] = [nodeAt(targets.address, row), nodeAt(patches.address, row) as Node];
        if (target) mergePatch(out, target, patch);
        else copy(out, patch);
      });
    });

interface Edit {
  /** None removes what is there. */
  readonly value: Node | undefined;
  readonly replaces: boolean;
  readonly creates: boolean;
}

/** Writes the objects and arrays that the rest of a path goes through, around the new value. */
function create(out: TextWriter, steps: readonly JsonStep[], value: Node): TextWriter {
  for (const { key } of steps) out.appendString(key === undefined ? '[' : `{${JSON.stringify(key)}:`);
  copy(out, value);
  for (const { key } of steps.toReversed()) out.appendByte(key === undefined ? CLOSE_ARRAY : CLOSE_OBJECT);
  return out;
}

function edit(out: TextWriter, node: Node, steps: readonly JsonStep[], change: Edit): TextWriter {
  if (steps.length === 0) return copy(out, change.replaces ? (change.value as Node) : node);
  const [{ key, index }, ...rest] = steps;
  const isObject = out.bytes[node.start] === OPEN_OBJECT;
  if (isObject ? key === undefined : index === undefined || out.bytes[node.start] !== OPEN_ARRAY)
    return copy(out, node);
  const children = childrenOf(out, node);
  const target = isObject ? children.find((child) => keyOf(out, child) === key) : children.at(index as number);
  opening(out, node);
  for (const child of children) {
    if (child !== target) copy(startChild(out, child), child);
    else if (rest.length > 0 || change.value) edit(startChild(out, child), child, rest, change);
  }
  const isNext = isObject || index === children.length || index === Number.POSITIVE_INFINITY;
  if (!target && change.creates && isNext)
    create(
      isObject ? separate(out).appendString(JSON.stringify(key)).appendByte(COLON) : separate(out),
      rest,
      change.value as Node,
    );
  return closing(out, node);
}

/** (document, path, value). As in DuckDB, a text for the value is JSON, and any other value is made JSON. */
function setting(replaces: boolean, creates: boolean): ScalarFunction {
  const implement = perCall(({ args }) => {
    const stepsOf = compiled(args[1], parseSimplePath);
    return writing((out: TextWriter, document: Text, path: Text, value: Text) =>
      edit(out, rootOf(document), stepsOf(path), { value: rootOf(value), replaces, creates }),
    );
  });
  const definition = ofDocuments(['document', 'path', 'document'], JSON_TYPE, implement);
  const asJson = (arg: Expression, index: number): Expression =>
    index === 2 && !documentType(arg) ? cast(arg, JSON_TYPE) : arg;
  return { ...definition, resolve: (args) => definition.resolve(args.map(asJson)) };
}

const removing = perCall(({ args }) => {
  const stepsOf = compiled(args[1], parseSimplePath);
  return writing((out: TextWriter, document: Text, path: Text) => {
    const steps = stepsOf(path);
    return steps.length === 0
      ? null
      : edit(out, rootOf(document), steps, { value: undefined, replaces: true, creates: false });
  });
});

function withoutNulls(out: TextWriter, node: Node): TextWriter {
  if (!isContainer(out, node)) return copy(out, node);
  opening(out, node);
  for (const child of childrenOf(out, node))
    if (child.keyEnd === child.keyStart || !isNull(out, child)) withoutNulls(startChild(out, child), child);
  return closing(out, node);
}

function withSortedKeys(out: TextWriter, node: Node): TextWriter {
  if (!isContainer(out, node)) return copy(out, node);
  const children = out.bytes[node.start] === OPEN_ARRAY ? childrenOf(out, node) : new Members(out, node).sorted();
  opening(out, node);
  for (const child of children) withSortedKeys(startChild(out, child), child);
  return closing(out, node);
}

const INDENT = 4;

function indented(out: TextWriter, { bytes, kernels, start, end }: Text): TextWriter {
  for (let at = start, depth = 0, breaks = false; at < end; at++) {
    const byte = bytes[at];
    if (byte <= SPACE) continue;
    const closes = (byte | 0x20) === CLOSE_OBJECT;
    if (closes) depth--;
    // An empty object or array stays on one line.
    if (closes !== breaks) {
      out.reserve(1 + INDENT * depth);
      bytes[out.end++] = LINE_FEED;
      for (let count = INDENT * depth; count > 0; count--) bytes[out.end++] = SPACE;
    }
    const after = byte === QUOTE ? kernels.jsonValueEnd(at, end) : at + 1;
    out.appendRange(at, after);
    at = after - 1;
    if (byte === COLON) out.appendByte(SPACE);
    if ((byte | 0x20) === OPEN_OBJECT) depth++;
    breaks = byte === COMMA || (byte | 0x20) === OPEN_OBJECT;
  }
  return out;
}

/** Whether `part` is `whole`, but for members and items that it leaves out. */
function covers(memory: Text, whole: Node, part: Node): boolean {
  const sort = sortOf(memory.bytes, part.start);
  if (sort !== sortOf(memory.bytes, whole.start)) return false;
  if (sort === 'ARRAY') {
    const items = childrenOf(memory, whole);
    return childrenOf(memory, part).every((wanted) => items.some((item) => covers(memory, item, wanted)));
  }
  if (sort === 'OBJECT') {
    const members = new Members(memory, whole);
    return childrenOf(memory, part).every((wanted) => {
      const member = members.find(wanted);
      return member !== undefined && covers(memory, member, wanted);
    });
  }
  const [length, { bytes }] = [part.end - part.start, memory];
  if (length === whole.end - whole.start && memory.kernels.sameBytes(whole.start, part.start, length)) return true;
  // Only an escape, or a number that is short enough to parse exactly, gives one value two spellings.
  const isRespelt = ({ start, end }: Node): boolean =>
    sort === 'NUMBER' ? length < 16 : bytes.subarray(start, end).includes(BACKSLASH);
  return (
    (isRespelt(whole) || isRespelt(part)) &&
    scalarAt(memory, whole.start, whole.end) === scalarAt(memory, part.start, part.end)
  );
}

function contains(memory: Text, whole: Node, part: Node): boolean {
  return covers(memory, whole, part) || childrenOf(memory, whole).some((child) => contains(memory, child, part));
}

const NUMBER_TYPES = ['UBIGINT', 'BIGINT', 'DOUBLE'];

/** The one structure that all of these values have. `null` goes with any other, and values that differ are "JSON". */
function structure(out: TextWriter, all: readonly Node[], cursor: Text): TextWriter {
  const nodes = all.filter((node) => !isNull(out, node));
  const types = [...new Set(nodes.map(({ start, end }) => typeOfValue(cursor.narrow(start, end))))];
  if (types.length > 1) {
    const widest =
      types.every((type) => NUMBER_TYPES.includes(type)) && NUMBER_TYPES.findLast((type) => types.includes(type));
    return out.appendString(`"${widest || 'JSON'}"`);
  }
  if (types[0] !== 'ARRAY' && types[0] !== 'OBJECT') return out.appendString(`"${types[0] ?? 'NULL'}"`);
  const groups = new Map<string, Node[]>();
  for (const child of nodes.flatMap((node) => childrenOf(out, node))) {
    const key = keyOf(out, child);
    groups.get(key)?.push(child) ?? groups.set(key, [child]);
  }
  if (groups.size === 0) return out.appendString(types[0] === 'ARRAY' ? '["NULL"]' : '"JSON"');
  opening(out, nodes[0]);
  for (const group of groups.values()) structure(startChild(out, group[0]), group, cursor);
  return closing(out, nodes[0]);
}

export const JSON_EDITING: Functions = {
  json_merge_patch: define(
    (args) => {
      const parameters = args.map(documentType);
      return args.length >= 2 && parameters.every((type) => type !== undefined)
        ? { parameters, returns: JSON_TYPE }
        : undefined;
    },
    mergingPatches,
    { takesNulls: true },
  ),
  json_set: setting(true, true),
  json_insert: setting(false, true),
  json_replace: setting(true, false),
  json_remove: ofDocuments(['document', 'path'], JSON_TYPE, removing),
  json_strip_nulls: ofDocuments(
    ['document'],
    JSON_TYPE,
    writing((out: TextWriter, text: Text) => withoutNulls(out, rootOf(text))),
    ['jsonb_strip_nulls'],
  ),
  json_normalize: ofDocuments(
    ['document'],
    VARCHAR,
    writing((out: TextWriter, text: Text) => withSortedKeys(out, rootOf(text))),
  ),
  json_pretty: ofDocuments(['document'], VARCHAR, writing(indented), ['jsonb_pretty']),
  json_structure: ofDocuments(
    ['document'],
    JSON_TYPE,
    writing((out: TextWriter, text: Text) => structure(out, [rootOf(text)], text)),
  ),
  json_contains: ofDocuments(
    ['document', 'document'],
    BOOLEAN,
    eachRow((whole: Text, part: Text) => contains(whole, rootOf(whole), rootOf(part))),
  ),
  /** PostgreSQL's `@>`, which looks only at the root. */
  json_covers: {
    ...ofDocuments(
      ['document', 'document'],
      BOOLEAN,
      eachRow((whole: Text, part: Text) => covers(whole, rootOf(whole), rootOf(part))),
    ),
    internal: true,
  },
};
