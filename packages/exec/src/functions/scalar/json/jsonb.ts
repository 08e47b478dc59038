/**
 * PostgreSQL's operators and functions on `jsonb`. They look only at the root, or down a path of steps that are each a
 * key and, if they spell a number, a position too. The binder passes such a path as a JSON array of texts.
 */

import { BOOLEAN, JSON_TYPE, type JsonStep } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { compiled, perCall } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, ScalarFunction } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import { closing, copy, ofDocuments, opening } from './edit.ts';
import {
  CLOSE_ARRAY,
  COLON,
  childrenOf,
  keyOf,
  Members,
  type Node,
  OPEN_ARRAY,
  rootOf,
  scalarAt,
  separate,
  sortOf,
  startChild,
} from './walk.ts';

const sortAt = ({ bytes }: Text, { start }: Node): string => sortOf(bytes, start);
const isScalar = (memory: Text, node: Node): boolean => !['OBJECT', 'ARRAY'].includes(sortAt(memory, node));
const internal = (definition: ScalarFunction): ScalarFunction => ({ ...definition, internal: true });

function parseSteps(path: string): JsonStep[] {
  const keys: (string | null)[] = JSON.parse(path);
  return keys.map((key) => (key === null ? {} : { key, index: /^-?\d+$/.test(key) ? Number(key) : undefined }));
}

function childAt(memory: Text, node: Node, children: readonly Node[], { key, index }: JsonStep): Node | undefined {
  if (sortAt(memory, node) === 'OBJECT') return children.find((child) => keyOf(memory, child) === key);
  return index === undefined ? undefined : children.at(index);
}

/** A member goes by its key, and a string by itself. */
function nameOf(memory: Text, node: Node): unknown {
  if (node.keyEnd > node.keyStart) return keyOf(memory, node);
  return sortAt(memory, node) === 'VARCHAR' ? scalarAt(memory, node.start, node.end) : undefined;
}

/** Two objects give the members of both, the right's winning. Otherwise, what is no array counts as an array of one. */
function concatenate(out: TextWriter, left: Node, right: Node): TextWriter {
  if (sortAt(out, left) === 'OBJECT' && sortAt(out, right) === 'OBJECT') {
    const [old, added] = [new Members(out, left), new Members(out, right)];
    opening(out, left);
    for (const member of old.all) copy(startChild(out, member), added.find(member) ?? member);
    for (const member of added.all) if (!old.find(member)) copy(startChild(out, member), member);
    return closing(out, left);
  }
  out.appendByte(OPEN_ARRAY);
  for (const side of [left, right])
    for (const item of sortAt(out, side) === 'ARRAY' ? childrenOf(out, side) : [side]) copy(separate(out), item);
  return out.appendByte(CLOSE_ARRAY);
}

/** Only the last step is created. A position beyond either end of an array adds an item at that end. */
function set(out: TextWriter, node: Node, [step, ...rest]: readonly JsonStep[], value: Node): TextWriter {
  if (!step || isScalar(out, node)) return copy(out, node);
  const isObject = sortAt(out, node) === 'OBJECT';
  if ((isObject ? step.key : step.index) === undefined)
    throw new OrdinalError(
      'BAD_VALUE',
      `jsonb_set cannot go into an ${isObject ? 'object' : 'array'} by ${JSON.stringify(step.key ?? null)}.`,
    );
  const children = childrenOf(out, node);
  const target = childAt(out, node, children, step);
  const isNew = !target && rest.length === 0;
  const isFirst = !isObject && (step.index as number) < 0;
  opening(out, node);
  if (isNew && isFirst) copy(out, value);
  for (const child of children) {
    if (child === target && rest.length > 0) set(startChild(out, child), child, rest, value);
    else copy(startChild(out, child), child === target ? value : child);
  }
  if (isNew && isObject) copy(separate(out).appendString(JSON.stringify(step.key)).appendByte(COLON), value);
  else if (isNew && !isFirst) copy(separate(out), value);
  return closing(out, node);
}

function without(out: TextWriter, node: Node, name: string): TextWriter {
  if (isScalar(out, node)) throw new OrdinalError('BAD_VALUE', 'Only an object or an array has a key to remove.');
  opening(out, node);
  for (const child of childrenOf(out, node)) if (nameOf(out, child) !== name) copy(startChild(out, child), child);
  return closing(out, node);
}

export const JSONB: Functions = {
  /** `||` */
  jsonb_concat: ofDocuments(
    ['document', 'document'],
    JSON_TYPE,
    writing((out: TextWriter, left: Text, right: Text) => concatenate(out, rootOf(left), rootOf(right))),
  ),
  /** `-` */
  jsonb_delete: ofDocuments(
    ['document', 'path'],
    JSON_TYPE,
    writing((out: TextWriter, document: Text, name: Text) => without(out, rootOf(document), name.toString())),
  ),
  /** `?` */
  jsonb_exists: ofDocuments(
    ['document', 'path'],
    BOOLEAN,
    eachRow((document: Text, name: Text) => {
      const [root, wanted] = [rootOf(document), name.toString()];
      const candidates = isScalar(document, root) ? [root] : childrenOf(document, root);
      return candidates.some((node) => nameOf(document, node) === wanted);
    }),
  ),
  /** `#>` */
  jsonb_at_steps: internal(
    ofDocuments(
      ['document', 'path'],
      JSON_TYPE,
      perCall(({ args }) => {
        const stepsOf = compiled(args[1], parseSteps);
        return writing((out: TextWriter, document: Text, path: Text) => {
          let node: Node | undefined = rootOf(document);
          for (const step of stepsOf(path)) node &&= childAt(out, node, childrenOf(out, node), step);
          return node ? copy(out, node) : null;
        });
      }),
    ),
  ),
  jsonb_set_at_steps: internal(
    ofDocuments(
      ['document', 'path', 'document'],
      JSON_TYPE,
      perCall(({ args }) => {
        const stepsOf = compiled(args[1], parseSteps);
        return writing((out: TextWriter, document: Text, path: Text, value: Text) =>
          set(out, rootOf(document), stepsOf(path), rootOf(value)),
        );
      }),
    ),
  ),
};
