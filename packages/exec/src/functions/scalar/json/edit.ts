/** The functions that compare, describe or rebuild whole values. */

import { BOOLEAN, type DataType, flatten, JSON_TYPE, VARCHAR } from '@ordinaldb/columns';
import { cast, type Expression } from '../../../plan/expression.ts';
import { coercesTo } from '../../coercion.ts';
import { compiled, define, perCall } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import { MAX_TEXT_BYTES, type Text, type TextWriter } from '../text.ts';
import { writeRows } from './casts.ts';
import { documents, documentType, typeOfValue } from './extract.ts';
import { parseSimplePath } from './path.ts';
import {
  BACKSLASH,
  CLOSE_OBJECT,
  childrenOf,
  copyValue,
  keyOf,
  Members,
  type Node,
  OPEN_ARRAY,
  OPEN_OBJECT,
  rootOf,
  scalarAt,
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

export const copy = (out: TextWriter, { start, end }: Node): TextWriter => copyValue(out, start, end);
const isContainer = (out: Text, { start }: Node): boolean => (out.bytes[start] | 0x20) === OPEN_OBJECT;
const isNull = (out: Text, { start }: Node): boolean => sortOf(out.bytes, start) === 'NULL';
export const opening = (out: TextWriter, { start }: Node): TextWriter => out.appendByte(out.bytes[start]);
export const closing = (out: TextWriter, { end }: Node): TextWriter => out.appendByte(out.bytes[end - 1]);

/** A text that would need more room than this is not worth reserving that for. */
const MOST_ROOM = 2 ** 24;

/** Lets a kernel write at most `room` bytes. It gives their end, or 0 if it leaves the value to the functions here. */
function written(out: TextWriter, room: number, write: (to: number) => number): TextWriter | undefined {
  if (room > MOST_ROOM) return undefined;
  out.reserve(room);
  const end = write(out.end);
  return end === 0 ? undefined : out.narrow(out.start, end);
}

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
        if (!target) return copy(out, patch);
        const room = target.end - target.start + patch.end - patch.start;
        return (
          written(out, room, (to) =>
            out.kernels.mergeJsonPatch(target.start, target.end, patch.start, patch.end, to),
          ) ?? mergePatch(out, target, patch)
        );
      });
    });

/** The index that `editJson` takes for the place after an array's last item. */
const PAST_LAST = 2 ** 30;
const STEP_WORDS = 6;

/** A path as `editJson` takes it: its steps, and then their keys. The places of those count from the first step. */
interface PackedPath {
  readonly bytes: Buffer;
  readonly stepCount: number;
}

function packPath(path: string): PackedPath {
  const steps = parseSimplePath(path);
  const words = new Int32Array(STEP_WORDS * steps.length);
  const keys: Buffer[] = [];
  let offset = words.byteLength;
  for (const [place, { key, index }] of steps.entries()) {
    for (const [which, text] of (key === undefined ? [] : [key, JSON.stringify(key)]).entries()) {
      const bytes = Buffer.from(text);
      words.set([offset, bytes.length], STEP_WORDS * place + 2 * which);
      offset += bytes.length;
      keys.push(bytes);
    }
    const bounded =
      index === Number.POSITIVE_INFINITY ? PAST_LAST : Math.max(-PAST_LAST, Math.min(PAST_LAST - 1, index ?? 0));
    words.set([bounded, Number(index !== undefined)], STEP_WORDS * place + 4);
  }
  return { bytes: Buffer.concat([new Uint8Array(words.buffer), ...keys]), stepCount: steps.length };
}

/** Of a document, a path and a value. Without a value, it removes what is there. */
function editing(replaces: boolean, creates: boolean): Implementation {
  return perCall(({ args }) => {
    const pathOf = compiled(args[1], packPath);
    // Each batch has a writer of its own, and memory of its own for the path.
    let stored: { out: TextWriter; path: PackedPath; address: number } | undefined;
    return writing((out: TextWriter, { start, end }: Text, text: Text, value?: Text) => {
      const path = pathOf(text);
      if (!value && path.stepCount === 0) return null;
      if (stored?.out !== out || stored.path !== path) stored = { out, path, address: out.space.store(path.bytes) };
      const from = value ? value.start : 0;
      const to = value ? value.end : 0;
      out.reserve(end - start + to - from + path.bytes.length);
      out.end = out.kernels.editJson(start, end, stored.address, path.stepCount, from, to, replaces, creates, out.end);
      return out;
    });
  });
}

/** (document, path, value). As in DuckDB, a text for the value is JSON, and any other value is made JSON. */
function setting(replaces: boolean, creates: boolean): ScalarFunction {
  const definition = ofDocuments(['document', 'path', 'document'], JSON_TYPE, editing(replaces, creates));
  const asJson = (arg: Expression, index: number): Expression =>
    index === 2 && !documentType(arg) ? cast(arg, JSON_TYPE) : arg;
  return { ...definition, resolve: (args) => definition.resolve(args.map(asJson)) };
}

function withoutNulls(out: TextWriter, { start, end }: Text): TextWriter {
  out.reserve(end - start);
  out.end = out.kernels.stripJsonNulls(start, end, out.end);
  return out;
}

function withSortedKeys(out: TextWriter, node: Node): TextWriter {
  if (!isContainer(out, node)) return copy(out, node);
  const children = out.bytes[node.start] === OPEN_ARRAY ? childrenOf(out, node) : new Members(out, node).sorted();
  opening(out, node);
  for (const child of children) withSortedKeys(startChild(out, child), child);
  return closing(out, node);
}

/** What `sortJsonKeys` works in. */
const SORTING_BYTES = 8256;

function normalized(out: TextWriter, text: Text): TextWriter {
  const { start, end } = text;
  return (
    written(out, end - start + SORTING_BYTES, (to) => out.kernels.sortJsonKeys(start, end, to)) ??
    withSortedKeys(out, rootOf(text))
  );
}

function indented(out: TextWriter, { start, end }: Text): TextWriter {
  for (
    let room = Math.min(3 * (end - start), MAX_TEXT_BYTES);
    ;
    room = room < MAX_TEXT_BYTES ? Math.min(4 * room, MAX_TEXT_BYTES) : room + 1
  ) {
    out.reserve(room);
    const last = out.kernels.indentJson(start, end, out.end, out.end + room);
    if (last > 0) return out.narrow(out.start, last);
  }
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

function covering(atAnyDepth: boolean): Implementation {
  return eachRow((whole: Text, part: Text) => {
    const answer = whole.kernels.jsonCovers(whole.start, whole.end, part.start, part.end, atAnyDepth);
    return answer >= 0 ? answer : (atAnyDepth ? contains : covers)(whole, rootOf(whole), rootOf(part));
  });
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

function described(out: TextWriter, text: Text): TextWriter {
  const { start, end } = text;
  return (
    written(out, 10 * (end - start), (to) => out.kernels.describeJson(start, end, to)) ??
    structure(out, [rootOf(text)], text)
  );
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
  json_remove: ofDocuments(['document', 'path'], JSON_TYPE, editing(true, false)),
  json_strip_nulls: ofDocuments(['document'], JSON_TYPE, writing(withoutNulls), ['jsonb_strip_nulls']),
  json_normalize: ofDocuments(['document'], VARCHAR, writing(normalized)),
  json_pretty: ofDocuments(['document'], VARCHAR, writing(indented), ['jsonb_pretty']),
  json_structure: ofDocuments(['document'], JSON_TYPE, writing(described)),
  json_contains: ofDocuments(['document', 'document'], BOOLEAN, covering(true)),
  /** PostgreSQL's `@>`, which looks only at the root. */
  json_covers: {
    ...ofDocuments(['document', 'document'], BOOLEAN, covering(false)),
    internal: true,
  },
};
