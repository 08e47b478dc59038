import type { DataType, Field, Value } from '@ordinaldb/columns';
import { BIGINT, BOOLEAN, FLOAT, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import type { SessionSettings } from '../settings.ts';
import type { Objects } from './objects.ts';

export type SystemRow = Readonly<Record<string, Value | undefined>>;

/** A table whose rows are worked out from the schema. */
export interface SystemTable {
  /**
   * Their names, each with a mark for its type: none for INTEGER, `$` text, `?` BOOLEAN, `#` BIGINT or `~` FLOAT, and
   * then `[]` for an array. What a row leaves out is 0, false, or else NULL.
   */
  readonly columns: string;
  rows?(objects: Objects, settings: SessionSettings): readonly SystemRow[];
}

const TYPES = { '': INTEGER, $: VARCHAR, '?': BOOLEAN, '#': BIGINT, '~': FLOAT };

export function systemFields({ columns }: SystemTable): Field[] {
  return [...columns.matchAll(/(\w+)([$?#~]?)(\[\])?/g)].map(([, name, mark, isList]) => {
    const type = TYPES[mark as keyof typeof TYPES];
    return { name, type: isList ? listOf(type) : type };
  });
}

export function absentValue({ kind }: DataType): Value {
  return kind === 'boolean' ? false : kind === 'integer' ? 0 : null;
}
