/**
 * What an entry's key is made of. Invariant: two computations that could give different states have different keys.
 * So a plan is written out whole, with no list of the fields that matter, and data is named by the identity of objects
 * that never change, not by numbers that a rollback or a rebuilt folder could give out again.
 */

import type { TextQuery } from '@ordinaldb/index';
import { BLOCK_ROWS, columnsWithIds, type Deletions, type Segment, type Snapshot } from '@ordinaldb/storage';
import type { Column, ColumnId } from '../plan/expression.ts';
import type { Plan, Scan } from '../plan/plan.ts';

/** A longer key would crowd out the history of many others. */
const LONGEST_KEY = 2 ** 16;

const identities = new WeakMap<object, number>();
let lastIdentity = 0;

export function identityOf(immutable: object): number {
  if (!identities.has(immutable)) identities.set(immutable, ++lastIdentity);
  return identities.get(immutable) as number;
}

/** Tells apart all values, -0 and 0 too. */
export function scalarKey(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : Object.is(value, -0) ? '-0' : String(value);
}

/**
 * Equal for plans that differ only in the ids and names of their columns. A scan of `spine`'s table stands for any of its
 * segments, and one of another table for that table as it is now. A plan that holds more than plain data has no key.
 */
export function planKey(plan: Plan, spine: Scan, snapshot: Snapshot): string | undefined {
  const numbers = new Map<ColumnId, number>();
  let isPlain = true;
  const write = (value: unknown): string => {
    if (typeof value === 'function') isPlain = false;
    if (typeof value !== 'object' || value === null) return scalarKey(value);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value as unknown[], write)}]`;
    isPlain &&= Object.getPrototypeOf(value) === Object.prototype;
    const fields = value as Record<string, unknown>;
    if (fields.kind === 'column') {
      const { id, type } = value as Column;
      if (numbers.has(id)) return `#${numbers.get(id)}`;
      numbers.set(id, numbers.size);
      return `#${write(type)}`;
    }
    let text = fields.kind === 'scan' ? sourcesOf(value as Scan) : '';
    for (const name in fields) if (fields[name] !== undefined && isPlain) text += `${name}:${write(fields[name])},`;
    return `{${text}}`;
  };
  // A column that was added later has its values in the schema.
  const sourcesOf = (scan: Scan): string => {
    const table = snapshot.table(scan.table);
    if (scan.table !== spine.table) return `${identityOf(table)} `;
    const searched = scan.words?.flat().map(({ column }) => column.id) ?? [];
    return write(columnsWithIds(table.schema, [...scan.columns.map(({ source }) => source), ...searched]));
  };
  const key = write(plan);
  return isPlain && key.length <= LONGEST_KEY ? key : undefined;
}

/** Whether a row's own words decide if it matches. Those that expand to the best few terms depend on all the rows. */
export function isOfOwnWords(query: TextQuery): boolean {
  switch (query.kind) {
    case 'word':
    case 'any':
      return true;
    case 'phrase':
      return query.expansions === undefined;
    case 'combination':
      return query.clauses.every(isOfOwnWords);
    default:
      return false;
  }
}

interface Versions {
  readonly deletions: Deletions;
  readonly ofBlock: readonly number[];
}

const versions = new WeakMap<Deletions, Versions>();
const latest = new WeakMap<Segment, Versions>();

/** For each block, a number that stands for its deleted rows: 0 for none. It changes only where they do. */
export function deletionVersions(segment: Segment, deletions: Deletions): readonly number[] {
  const known = versions.get(deletions);
  if (known) return known.ofBlock;
  const before = latest.get(segment);
  const ofBlock = Array.from({ length: segment.reader.blockCount }, (_, block) => {
    if (deletions.countIn(block) === 0) return 0;
    const isSame = before && deletedBits(before.deletions, block).equals(deletedBits(deletions, block));
    return isSame ? before.ofBlock[block] : ++lastIdentity;
  });
  versions.set(deletions, { deletions, ofBlock });
  latest.set(segment, { deletions, ofBlock });
  return ofBlock;
}

export function deletedBits({ rows }: Deletions, block: number): Buffer {
  const bytes = BLOCK_ROWS / 8;
  return Buffer.from(rows.buffer, rows.byteOffset, rows.byteLength).subarray(block * bytes, (block + 1) * bytes);
}
