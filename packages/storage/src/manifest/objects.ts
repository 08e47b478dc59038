/** What a database has beside its tables. Each kind has names of its own, but views share theirs with the tables. */

import type { DataType } from '@ordinaldb/columns';

export type CatalogObject = View | NamedType | Namespace | Sequence;

interface Named {
  readonly name: string;
  /** Whether it belongs to one session, so that a writer who finds it at its start drops it. */
  readonly temporary?: boolean;
}

/** A query with a name. The store keeps its text, which is bound again at each use. */
export interface View extends Named {
  readonly kind?: undefined;
  readonly sql: string;
  /** Names for its first columns. */
  readonly columnNames: readonly string[];
}

/** What CREATE TYPE makes. */
export interface NamedType extends Named {
  readonly kind: 'type';
  readonly type: DataType;
}

/** What CREATE SCHEMA makes. It holds whatever has a name that starts with its own and a dot. */
export interface Namespace extends Named {
  readonly kind: 'schema';
}

/** What CREATE SEQUENCE makes. Its numbers are 64-bit integers in decimal. */
export interface Sequence extends Named {
  readonly kind: 'sequence';
  /** What its position is stored under. No other sequence has ever had it. */
  readonly id: string;
  readonly start: string;
  readonly increment: string;
  readonly min: string;
  readonly max: string;
  readonly cycles: boolean;
}

export function objectsOfKind<Kind extends CatalogObject['kind']>(objects: readonly CatalogObject[], kind: Kind) {
  return objects.filter(
    (object): object is Kind extends string ? Extract<CatalogObject, { kind: Kind }> : View => object.kind === kind,
  );
}
