/** SQL as it was written: names are not yet looked up, and nothing has a type. A span is where errors point. */

import type { Comparison } from '@ordinaldb/exec';
import type { ColumnDefinition, DataType } from '@ordinaldb/storage';
import type { Source, Span } from './source.ts';

export interface Name extends Span {
  readonly text: string;
}

export type Statement = StatementBody & { readonly source: Source };
export type StatementBody = Query | Explain | Insert | CreateTable | DropTable;

export interface Explain extends Span {
  readonly kind: 'explain';
  readonly query: Query;
}

export interface Insert extends Span {
  readonly kind: 'insert';
  readonly table: Name;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

export interface CreateTable extends Span {
  readonly kind: 'createTable';
  readonly table: Name;
  readonly ifNotExists: boolean;
  readonly columns: readonly (ColumnDefinition & Span)[];
  readonly options: readonly { readonly name: Name; readonly value: Node }[];
}

export interface DropTable extends Span {
  readonly kind: 'dropTable';
  readonly table: Name;
  readonly ifExists: boolean;
}

export type Query = Select | Values;

export interface Select extends Span, Modifiers {
  readonly kind: 'select';
  readonly distinct?: boolean;
  readonly items: readonly (SelectItem | Star)[];
  readonly from?: TableReference;
  readonly where?: Node;
  readonly groupBy?: readonly Node[] | 'all';
  readonly having?: Node;
}

/** What may follow any query. */
export interface Modifiers {
  readonly orderBy?: readonly Ordering[];
  readonly limit?: Node;
  readonly offset?: Node;
}

export interface Ordering {
  readonly key: Node | 'all';
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface SelectItem extends Span {
  readonly kind: 'item';
  readonly value: Node;
  readonly alias?: Name;
}

export interface Star extends Span {
  readonly kind: 'star';
  readonly table?: Name;
  readonly exclude: readonly Name[];
}

export interface Values extends Span {
  readonly kind: 'values';
  readonly rows: readonly (readonly Node[])[];
}

export type TableReference = (
  | { readonly kind: 'table'; readonly name: Name }
  | { readonly kind: 'subquery'; readonly query: Query }
) & {
  readonly alias?: Name;
  readonly columnAliases?: readonly Name[];
};

/** An expression. The span of an operator is the operator alone. */
export type Node = Span &
  (
    | { readonly kind: 'number' | 'string'; readonly text: string }
    | { readonly kind: 'boolean'; readonly value: boolean }
    | { readonly kind: 'null' }
    | { readonly kind: 'parameter'; readonly position: number }
    | { readonly kind: 'column'; readonly table?: Name; readonly name: Name }
    | { readonly kind: 'array'; readonly items: readonly Node[] }
    /** With no `unit`, the amount is text such as `'1 day 2 hours'`. */
    | { readonly kind: 'interval'; readonly amount: Node; readonly unit?: Name }
    | { readonly kind: 'cast'; readonly input: Node; readonly type: DataType; readonly orNull: boolean }
    | { readonly kind: 'prefix'; readonly operator: string; readonly input: Node }
    | { readonly kind: 'infix'; readonly operator: string; readonly left: Node; readonly right: Node }
    | { readonly kind: 'compare' | 'any'; readonly operator: Comparison; readonly left: Node; readonly right: Node }
    | { readonly kind: 'notDistinct'; readonly left: Node; readonly right: Node }
    | { readonly kind: 'and' | 'or'; readonly operands: readonly Node[] }
    | { readonly kind: 'not'; readonly input: Node }
    | { readonly kind: 'is'; readonly input: Node; readonly value: boolean | null }
    | { readonly kind: 'between'; readonly input: Node; readonly low: Node; readonly high: Node }
    | { readonly kind: 'in'; readonly input: Node; readonly items: readonly Node[] }
    | {
        readonly kind: 'case';
        readonly subject?: Node;
        readonly branches: readonly (readonly [Node, Node])[];
        readonly otherwise?: Node;
      }
    | {
        readonly kind: 'call';
        readonly name: string;
        readonly args: readonly Node[];
        readonly distinct?: boolean;
        readonly filter?: Node;
      }
  );

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };
