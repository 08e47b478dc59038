/**
 * What names mean in each clause of one SELECT. As in DuckDB, any clause may use the aliases of the select list, and an
 * item may use those before it. A column of FROM wins over an alias of the same name, except:
 *
 *   - in HAVING, where it must also be a group key to win;
 *   - as a whole key of ORDER BY or DISTINCT ON.
 */

import {
  bindAggregate,
  type Column,
  type ColumnId,
  columnsOf,
  type Expression,
  type Ordering,
  outputOf,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Node, NodeOf, Select, SelectItem } from '../ast.ts';
import { postgresColumnName } from '../postgres/column-names.ts';
import type { Span } from '../source.ts';
import { Aggregation } from './aggregation.ts';
import type { Context } from './context.ts';
import { Draws } from './draws.ts';
import { bindArguments, bindCondition, bindExpression, bindOrdering, isGrouping } from './expression.ts';
import type { From } from './from.ts';
import type { Namespace } from './namespace.ts';
import { checkWidth, type Output, orderOf } from './relation.ts';
import { misplaced, type Scope } from './scope.ts';
import { expandStar } from './star.ts';
import { Unnests } from './unnests.ts';
import { bindWindowCall, type NamedWindows, namedWindows } from './window-calls.ts';
import { Windows } from './windows.ts';

/** An expression of the select list, or one that stands in a place where such an item may. */
export interface Item extends Output {
  readonly span: Span;
}

/** When a clause is evaluated. It may use what the steps up to its own have made. */
const STEPS = { rows: 0, groups: 1, windows: 2, items: 3 };
type Step = keyof typeof STEPS;

export class Clauses {
  readonly items: Item[] = [];
  readonly aggregation: Aggregation;
  readonly windows: Windows;
  readonly unnests = new Unnests();
  readonly draws = new Draws<Step>();
  readonly #context: Context;
  readonly #from: Namespace;
  readonly #inputIds: ReadonlySet<ColumnId>;
  /** A correlated subquery is planned as a join, which loses the order of its FROM, so its aggregates sort for themselves. */
  readonly #inputOrder: readonly Ordering[] | undefined;
  readonly #namedWindows: NamedWindows;
  readonly #aliases = new Map<string, Item>();
  /** The subqueries of the select list by their text, so that GROUP BY can repeat one. */
  readonly #subqueries = new Map<string, Expression>();
  /** Each mention of a column is an object of its own, so that an error can point at it. */
  readonly #mentions = new Map<Expression, Span>();

  constructor(select: Select, from: From, context: Context) {
    this.#context = context;
    this.#from = from.names;
    this.#inputIds = new Set(outputOf(from.plan).map(({ id }) => id));
    this.#inputOrder = context.outer && orderOf(from.plan);
    this.#namedWindows = namedWindows(select, context);
    this.aggregation = new Aggregation(context);
    this.windows = new Windows(context);
    const scope = this.scope('the select list', 'items');
    if (select.groupBy) scope.subquery = (node, bind) => this.#remember(node, bind());
    for (const item of select.items) {
      if (item.kind === 'item') this.items.push(this.#bindItem(item, scope));
      else
        this.items.push(
          ...context.source.blaming(item, () => expandStar(item, scope)).map((output) => ({ ...output, span: item })),
        );
      checkWidth(this.items.length);
    }
    if (this.items.length === 0) throw new OrdinalError('SYNTAX', 'EXCLUDE leaves no column.');
  }

  scope(place: string, step: Step): Scope {
    const scope: Scope = {
      context: this.#context,
      place,
      from: this.#from,
      find: (reference) => this.#column(reference) ?? this.#aliasValue(reference, place, step),
      aliases: () => [...this.#aliases.values()].map(({ name }) => name),
      aggregate: (call) => this.#aggregate(call, place, step),
    };
    if (STEPS[step] >= STEPS.windows) {
      scope.window = (call) =>
        bindWindowCall(call, this.#namedWindows, this.windows, this.scope('another window function', 'groups'));
    }
    if (step === 'items') {
      scope.unnest = (list) => this.unnests.add(this.#checked(list, 'another unnest', 'windows'));
    }
    return scope;
  }

  get havingScope(): Scope {
    const find = (reference: NodeOf<'column'>): Expression | undefined => {
      const value = this.#column(reference);
      return value && this.aggregation.keys.find(value)
        ? value
        : (this.#aliasValue(reference, 'HAVING', 'groups') ?? value);
    };
    return { ...this.scope('HAVING', 'groups'), find };
  }

  /** Whether the column is one of FROM, rather than of an outer query or a later step. */
  isInput(column: Column): boolean {
    return this.#inputIds.has(column.id) || this.draws.isReadAt(column, 'rows');
  }

  /** The keys of GROUP BY ALL: the items that read a row and nothing that is made later. */
  get rowItems(): Item[] {
    const items = this.items.filter(({ value }) => {
      const columns = columnsOf([value]);
      return (
        columns.some((column) => this.isInput(column)) && !columns.some((column) => this.#madeAfter(column, 'rows'))
      );
    });
    return items.map((item) => ({ ...item, value: this.#checked(item.value, 'GROUP BY', 'rows') }));
  }

  /** A key of GROUP BY: a position in the select list, or an expression. */
  groupKey(node: Node): Item {
    const item = this.#atPosition(node, 'GROUP BY');
    if (item) return { ...item, value: this.#checked(item.value, 'GROUP BY', 'rows') };
    const subquery: Scope['subquery'] = (written, bind) =>
      this.#subqueries.get(this.#context.source.excerpt(written)) ?? bind();
    return this.#bindKey(node, { ...this.scope('GROUP BY', 'rows'), subquery });
  }

  /** A key of ORDER BY or DISTINCT ON: a position, the name of an item, or an expression. */
  sortKey(node: Node, place: string): Item {
    if (node.kind === 'string') {
      throw this.#context.source.error(
        node,
        'SYNTAX',
        'Ordering by constant text does nothing. Names go in double quotes.',
      );
    }
    const item =
      node.kind === 'column' ? (this.#findAlias(node) ?? this.#soleItemNamed(node)) : this.#atPosition(node, place);
    return item ? { ...item, span: node } : this.#bindKey(node, this.scope(place, 'items'));
  }

  /** Where a column was named. */
  mentionOf(column: Column): Span | undefined {
    return this.#mentions.get(column);
  }

  /** An aggregate that reads only the columns of an outer query is one of that query's. */
  #aggregate(call: NodeOf<'call'>, place: string, step: Step): Expression {
    const { outer } = this.#context;
    if (step === 'rows' && !outer) throw misplaced('An aggregate', place);
    const inner = this.scope('another aggregate', 'rows');
    const args = bindArguments(call, inner);
    const filter = call.filter && bindCondition(call.filter, this.scope('FILTER', 'rows'));
    const order = call.orderBy?.map((key) => bindOrdering(key, inner));
    const columns = columnsOf([...args, ...(filter ? [filter] : []), ...(order ?? []).map(({ value }) => value)]);
    if (outer && columns.length > 0 && !columns.some((column) => this.isInput(column))) {
      if (outer.aggregate) return outer.aggregate(call);
      throw misplaced('An aggregate', outer.place);
    }
    if (step === 'rows') throw misplaced('An aggregate', place);
    if (isGrouping(call)) return this.aggregation.grouping(args);
    return bindAggregate(
      call.name,
      args,
      { distinct: call.distinct, filter, order: order ?? (call.distinct ? undefined : this.#inputOrder) },
      (primitive) => this.aggregation.call(primitive),
    );
  }

  #madeAfter(column: Column, step: Step): Parameters<typeof misplaced>[0] | undefined {
    if (STEPS[step] < STEPS.groups && this.aggregation.isResult(column)) return 'An aggregate';
    if (STEPS[step] < STEPS.windows && this.windows.isResult(column)) return 'A window function';
    return STEPS[step] < STEPS.items && this.unnests.isResult(column) ? 'unnest' : undefined;
  }

  /** Passes on a value that can be computed at this step. */
  #checked(value: Expression, place: string, step: Step): Expression {
    if (step === 'items') return value;
    for (const column of columnsOf([value])) {
      const what = this.#madeAfter(column, step);
      if (what) throw misplaced(what, place);
      this.draws.readAt(column, step);
    }
    return value;
  }

  #remember(node: Node, bound: Expression): Expression {
    this.#subqueries.set(this.#context.source.excerpt(node), bound);
    return bound;
  }

  #bindKey(node: Node, scope: Scope): Item {
    return { name: node.kind === 'column' ? node.name.text : 'key', value: bindExpression(node, scope), span: node };
  }

  #atPosition(node: Node, clause: string): Item | undefined {
    if (node.kind !== 'number') return undefined;
    const item = /^\d+$/.test(node.text) ? this.items[Number(node.text) - 1] : undefined;
    if (item) return { ...item, span: node };
    throw this.#context.source.error(node, 'SYNTAX', `A position in ${clause} must be from 1 to ${this.items.length}.`);
  }

  /** A column's name as its table spells it, or the last name of a path. */
  #ownName(node: NodeOf<'column' | 'member'>, value: Expression): string {
    const isDotted = value.kind === 'column' && foldName(value.name).endsWith(`.${foldName(node.name.text)}`);
    return (node.kind === 'column' && this.#from.find(node)?.name) || (isDotted ? value.name : node.name.text);
  }

  #bindItem(written: SelectItem, scope: Scope): Item {
    const { value: node, alias } = written;
    const bound = bindExpression(node, scope);
    const value = alias ? this.draws.hoist(bound) : bound;
    const ownName = node.kind === 'column' || node.kind === 'member' ? this.#ownName(node, value) : undefined;
    const { source, catalog } = this.#context;
    const item = {
      name: alias?.text ?? ownName ?? (catalog.dialect ? postgresColumnName(node, source) : source.excerpt(written)),
      value,
      span: written,
    };
    if (alias) this.#aliases.set(foldName(alias.text), item);
    return item;
  }

  #column(reference: NodeOf<'column'>): Expression | undefined {
    const output = this.#from.find(reference);
    if (output?.value.kind !== 'column') return output?.value;
    const mention = { ...output.value, name: output.name };
    this.#mentions.set(mention, reference);
    return mention;
  }

  #findAlias({ table, name }: NodeOf<'column'>): Item | undefined {
    return table ? undefined : this.#aliases.get(foldName(name.text));
  }

  /** `SELECT a.id FROM a, b ORDER BY id` is not ambiguous. */
  #soleItemNamed({ table, name }: NodeOf<'column'>): Item | undefined {
    const found = table ? [] : this.items.filter((item) => foldName(item.name) === foldName(name.text));
    return found.length === 1 ? found[0] : undefined;
  }

  #aliasValue(reference: NodeOf<'column'>, place: string, step: Step): Expression | undefined {
    const item = this.#findAlias(reference);
    if (!item) return undefined;
    this.#context.addParts(this.#context.shapes.of(item.value).parts);
    return this.#checked(item.value, place, step);
  }
}
