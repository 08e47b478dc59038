/** What a database has beside its tables. Each kind has names of its own, but views share theirs with the tables. */

import type { DataType } from '@ordinaldb/columns';

export type CatalogObject = View | NamedType | Namespace | Sequence;

/** A query with a name. The store keeps its text, which is bound again at each use. */
export interface View {
  readonly kind?: undefined;
  readonly name: string;
  readonly sql: string;
  /** Names for its first columns. */
  readonly columnNames: readonly string[];
}

/** What CREATE TYPE makes. */
export interface NamedType {
  readonly kind: 'type';
  readonly name: string;
  readonly type: DataType;
}

/** What CREATE SCHEMA makes. It holds whatever has a name that starts with its own and a dot. */
export interface Namespace {
  readonly kind: 'schema';
  readonly name: string;
}

/** What CREATE SEQUENCE makes. Its numbers are 64-bit integers in decimal. */
export interface Sequence {
  readonly kind: 'sequence';
  readonly name: string;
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
