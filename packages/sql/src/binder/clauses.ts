/**
 * What names mean in each clause of one SELECT. As in DuckDB, any clause may use the aliases of the select list, and an
 * item may use those before it. A column of FROM wins over an alias of the same name, except:
 *
 *   - in HAVING, where it must also be a group key to win;
 *   - as a whole key of ORDER BY.
 */

import { type Column, columnsOf, type Expression } from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Name, Node, NodeOf, Select, SelectItem, Star } from '../ast.ts';
import type { Span } from '../source.ts';
import { Aggregation } from './aggregation.ts';
import type { Context } from './context.ts';
import { bindCondition, bindExpression, noAggregates, type Scope } from './expression.ts';
import { checkWidth, type Namespace, type Output } from './relation.ts';

/** An expression of the select list, or one that stands in a place where such an item may. */
export interface Item extends Output {
  readonly span: Span;
}

export class Clauses {
  readonly items: Item[] = [];
  readonly aggregation: Aggregation;
  readonly #context: Context;
  readonly #from: Namespace;
  readonly #aliases = new Map<string, Item>();
  /** Each mention of a column is an object of its own, so that an error can point at it. */
  readonly #mentions = new Map<Expression, Span>();

  constructor(select: Select, from: Namespace, context: Context) {
    this.#context = context;
    this.#from = from;
    this.aggregation = new Aggregation(context);
    for (const item of select.items) {
      if (item.kind === 'star') this.items.push(...context.source.blaming(item, () => this.#expand(item)));
      else this.items.push(this.#bindItem(item));
      checkWidth(this.items.length);
    }
  }

  /** For a clause that is evaluated before there are groups. */
  rowScope(place: string): Scope {
    const aggregate = noAggregates(place);
    const column = (reference: NodeOf<'column'>): Expression => {
      const value = this.#column(reference);
      if (value) return value;
      const alias = this.#alias(reference);
      return this.isAggregated(alias) ? aggregate() : alias;
    };
    return { context: this.#context, column, aggregate };
  }

  /** For the select list and ORDER BY. */
  get groupScope(): Scope {
    return {
      context: this.#context,
      column: (reference) => this.#column(reference) ?? this.#alias(reference),
      aggregate: (call) => {
        const inner = this.rowScope('another aggregate');
        const args = call.args.map((arg) => bindExpression(arg, inner));
        return this.aggregation.call(call, args, call.filter && bindCondition(call.filter, this.rowScope('FILTER')));
      },
    };
  }

  get havingScope(): Scope {
    const column = (reference: NodeOf<'column'>): Expression => {
      const value = this.#column(reference);
      if (value && this.aggregation.keys.find(value)) return value;
      return this.#findAlias(reference)?.value ?? value ?? this.#alias(reference);
    };
    return { ...this.groupScope, column };
  }

  isAggregated(value: Expression): boolean {
    return columnsOf([value]).some((column) => this.aggregation.isResult(column));
  }

  /** A key of GROUP BY: a position in the select list, or an expression. */
  groupKey(node: Node): Item {
    return this.#atPosition(node, 'GROUP BY') ?? this.#bindKey(node, this.rowScope('GROUP BY'));
  }

  /** A key of ORDER BY: a position, an alias, or an expression. */
  sortKey(node: Node): Item {
    if (node.kind === 'string') {
      throw this.#context.source.error(
        node,
        'SYNTAX',
        'Ordering by constant text does nothing. Names go in double quotes.',
      );
    }
    const item = node.kind === 'column' ? this.#findAlias(node) : this.#atPosition(node, 'ORDER BY');
    return item ? { ...item, span: node } : this.#bindKey(node, this.groupScope);
  }

  /** Where a column was named. */
  mentionOf(column: Column): Span | undefined {
    return this.#mentions.get(column);
  }

  #bindKey(node: Node, scope: Scope): Item {
    const value = bindExpression(node, scope);
    const alias = node.kind === 'column' ? node.name.text : undefined;
    return { name: alias ?? 'key', value, span: node };
  }

  #atPosition(node: Node, clause: string): Item | undefined {
    if (node.kind !== 'number') return undefined;
    const item = /^\d+$/.test(node.text) ? this.items[Number(node.text) - 1] : undefined;
    if (item) return { ...item, span: node };
    throw this.#context.source.error(node, 'SYNTAX', `A position in ${clause} must be from 1 to ${this.items.length}.`);
  }

  #bindItem(written: SelectItem): Item {
    const { value: node, alias } = written;
    const value = bindExpression(node, this.groupScope);
    const ownName = node.kind === 'column' ? (this.#from.find(node)?.name ?? node.name.text) : undefined;
    const item = { name: alias?.text ?? ownName ?? this.#context.source.excerpt(written), value, span: written };
    if (alias) this.#aliases.set(foldName(alias.text), item);
    return item;
  }

  #expand(star: Star): Item[] {
    const all = this.#from.outputs(star.table);
    if (all.length === 0) throw new OrdinalError('SYNTAX', 'SELECT * needs a FROM.');
    const excluded = new Set((star.exclude ?? []).map((name) => this.#from.find({ name }) ?? this.#unknown(name)));
    if (excluded.size === all.length) throw new OrdinalError('SYNTAX', 'EXCLUDE leaves no column.');
    return all.filter((output) => !excluded.has(output)).map((output) => ({ ...output, span: star }));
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

  #alias(reference: NodeOf<'column'>): Expression {
    return (this.#findAlias(reference) ?? this.#unknown(reference.name)).value;
  }

  #unknown(name: Name): never {
    const known = [...this.#from.outputs(), ...this.#aliases.values()].map((output) => output.name);
    const { source } = this.#context;
    const hint = suggest(name.text, known) || (source.text[name.start] === '"' ? ' Text goes in single quotes.' : '');
    throw source.error(name, 'UNKNOWN_COLUMN', `There is no column "${name.text}".${hint}`);
  }
}
