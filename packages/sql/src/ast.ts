/** A query as it was written: names are not yet looked up, and nothing has a type. A span is where errors point. */

import type { DataType } from '@ordinaldb/columns';
import type { Comparison, Expression } from '@ordinaldb/exec';
import type { Span } from './source.ts';

export interface Name extends Span {
  readonly text: string;
}

/** The name of something that is stored. Its span is that of its last part. */
export interface QualifiedName extends Name {
  readonly schema?: Name;
}

/** `name = value`, in a list of options or of assignments. */
export interface Option {
  readonly name: Name;
  readonly value: Node;
}

export type Query = Select | Values | SetOperation | With;

/** A run of one operator, which is applied from the left. */
export interface SetOperation extends Span {
  readonly kind: 'setOperation';
  readonly operator: 'union' | 'intersect' | 'except';
  readonly all: boolean;
  readonly byName?: boolean;
  readonly operands: readonly Query[];
}

export interface WithClause {
  readonly recursive: boolean;
  readonly definitions: readonly Definition[];
}

export interface With extends Span, WithClause {
  readonly kind: 'with';
  readonly query: Query;
}

export interface Definition {
  readonly name: Name;
  readonly columns?: readonly Name[];
  readonly materialized?: boolean;
  readonly query: Query;
}

export interface Select extends Span, Modifiers {
  readonly kind: 'select';
  readonly distinct?: boolean;
  readonly distinctOn?: readonly Node[];
  readonly items: readonly (SelectItem | Star)[];
  readonly from?: TableReference;
  readonly where?: Node;
  /** ROLLUP and CUBE are written out, and a plain GROUP BY is one set. Sets share the nodes of their keys. */
  readonly groupBy?: readonly GroupingSet[] | 'all';
  readonly having?: Node;
  readonly windows?: readonly { readonly name: Name; readonly window: Window }[];
  readonly qualify?: Node;
}

export type GroupingSet = readonly Node[];

/** What follows OVER. It may add to the named window `base`. */
export interface Window {
  readonly base?: Name;
  readonly partition?: readonly Node[];
  readonly orderBy?: readonly Ordering[];
  readonly frame?: Frame;
}

export interface Frame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: Bound;
  readonly end: Bound;
  readonly exclude?: 'current row' | 'group' | 'ties';
}

export type Bound =
  { readonly kind: 'unbounded' | 'current' } | { readonly kind: 'preceding' | 'following'; readonly distance: Node };

/** What may follow any query. */
export interface Modifiers {
  readonly orderBy?: readonly Ordering<Node | 'all'>[];
  readonly limit?: Node;
  readonly offset?: Node;
}

export interface Ordering<Key = Node> {
  readonly key: Key;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface SelectItem extends Span {
  readonly kind: 'item';
  readonly value: Node;
  readonly alias?: Name;
}

export interface ColumnName {
  readonly table?: Name;
  readonly name: Name;
}

export interface Star extends Span {
  readonly kind: 'star';
  readonly table?: Name;
  readonly exclude?: readonly ColumnName[];
  readonly rename?: readonly { readonly column: ColumnName; readonly name: Name }[];
  readonly replace?: readonly { readonly value: Node; readonly name: Name }[];
}

export interface Values extends Span {
  readonly kind: 'values';
  readonly rows: readonly (readonly Node[])[];
}

export type TableReference = Table | Join;

export type Table = (
  | { readonly kind: 'table'; readonly name: QualifiedName }
  | {
      readonly kind: 'function';
      readonly name: Name;
      readonly args: readonly Node[];
      readonly options?: readonly Option[];
      readonly ordinality?: boolean;
    }
  /** `width` is the number of columns that it must have. */
  | { readonly kind: 'subquery'; readonly query: Query; readonly width?: number }
  /** A join in parentheses that has an alias. */
  | { readonly kind: 'nested'; readonly from: TableReference }
  | Pivot
  | Unpivot
  | Sample
  | Describe
) & {
  readonly alias?: Name;
  readonly columnAliases?: readonly Name[];
};

export interface Describe extends Span {
  readonly kind: 'describe' | 'summarize';
  readonly subject: Query | { readonly kind: 'table'; readonly name: QualifiedName };
}

export interface Pivot extends Span {
  readonly kind: 'pivot';
  readonly from: TableReference;
  readonly keys: readonly PivotKey[];
  readonly aggregates: readonly SelectItem[];
  /** By default, all the columns that the rest does not read. */
  readonly groups?: readonly Name[];
}

/** Its values are `listed`, those of a `query`, or else all that it has. */
export interface PivotKey {
  readonly value: Node;
  readonly listed?: readonly SelectItem[];
  readonly query?: Query;
}

export interface Unpivot extends Span {
  readonly kind: 'unpivot';
  readonly from: TableReference;
  readonly items: readonly (SelectItem | Star)[];
  /** The names of the new columns: that of the items' names, and those of their values. */
  readonly label?: Name;
  readonly values?: readonly Name[];
  readonly keepsNulls: boolean;
}

/** `size` is a number of rows, the share of them to take, or the chance that each has. */
export interface Sample extends Span {
  readonly kind: 'sample';
  readonly from: TableReference;
  readonly form: 'rows' | 'share' | 'chance';
  readonly size: number;
  readonly seed?: number;
}

/** With neither `on` nor `using`, every pair of rows matches. Its span is its first keyword. */
export interface Join extends Span {
  readonly kind: 'join';
  readonly type: 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';
  readonly left: TableReference;
  readonly right: TableReference;
  readonly isAsOf?: boolean;
  readonly on?: Node;
  readonly using?: readonly Name[] | 'natural';
}

/** An expression. The span of an operator is the operator alone. */
export type Node = Span &
  (
    | { readonly kind: 'number' | 'string'; readonly text: string }
    | { readonly kind: 'boolean'; readonly value: boolean }
    | { readonly kind: 'null' }
    /** Stands only as the value that a write gives to a column. */
    | { readonly kind: 'default' }
    /** `COLUMNS(choice)`. With a `*` before it, it `unpacks` into a list. */
    | { readonly kind: 'columns'; readonly choice: Node | Star; readonly unpacks: boolean }
    /** Made by the binder, where it writes syntax out around what it has bound. */
    | { readonly kind: 'bound'; readonly value: Expression }
    | { readonly kind: 'parameter'; readonly position: number }
    | { readonly kind: 'column'; readonly table?: Name; readonly name: Name }
    /** A name after a dot, other than that of a column after its table's. */
    | { readonly kind: 'member'; readonly input: Node; readonly name: Name }
    | { readonly kind: 'array' | 'row'; readonly items: readonly Node[] }
    /** Stands only as an argument of a call. */
    | { readonly kind: 'lambda'; readonly parameters: readonly Name[]; readonly body: Node }
    | { readonly kind: 'subquery' | 'exists'; readonly query: Query }
    /** `left = ANY (query)`, which is also IN. */
    | { readonly kind: 'anyRow'; readonly operator: Comparison; readonly left: Node; readonly query: Query }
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
        readonly orderBy?: readonly Ordering[];
        readonly ignoreNulls?: boolean;
        readonly filter?: Node;
        readonly over?: Window;
      }
  );

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };
