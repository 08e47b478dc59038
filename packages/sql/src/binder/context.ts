import type { Column, ColumnId } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { MAX_DEPTH, MAX_PARTS, tooDeep } from '../limits.ts';
import type { Source, Span } from '../source.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Parameters } from './parameters.ts';
import type { Relation } from './relation.ts';
import type { Scope } from './scope.ts';
import { Shapes } from './shapes.ts';
import type { NamedQuery } from './with.ts';

/** What all the parts of one statement share. */
interface Shared {
  readonly shapes: Shapes;
  /** The clock is read once, so that a statement happens at one time. */
  readonly now: Date;
  readonly analyzers: Map<ColumnId, string>;
  readonly primaryKeys: Map<ColumnId, readonly Column[]>;
  depth: number;
  partCount: number;
}

/** What a part of a statement is bound against. */
export class Context {
  readonly source: Source;
  readonly catalog: SqlCatalog;
  readonly parameters: Parameters;
  readonly #shared: Shared;
  #outer: Scope | undefined;
  #namedQuery: NamedQuery | undefined;

  constructor(source: Source, catalog: SqlCatalog, parameters: Parameters, shared?: Shared) {
    this.source = source;
    this.catalog = catalog;
    this.parameters = parameters;
    this.#shared = shared ?? {
      shapes: new Shapes(source.text.length),
      now: new Date(),
      analyzers: new Map(),
      primaryKeys: new Map(),
      depth: 0,
      partCount: 0,
    };
  }

  get shapes(): Shapes {
    return this.#shared.shapes;
  }

  get now(): Date {
    this.parameters.noteClock();
    return this.#shared.now;
  }

  /** Of each column that a scan emits: the columns of that scan that are its table's primary key, if it has one. */
  get primaryKeys(): Map<ColumnId, readonly Column[]> {
    return this.#shared.primaryKeys;
  }

  /** Of each column that a scan emits: how `match` cuts its words. */
  get analyzers(): Map<ColumnId, string> {
    return this.#shared.analyzers;
  }

  get partCount(): number {
    return this.#shared.partCount;
  }

  /** Where the query stands in the one around it. */
  get outer(): Scope | undefined {
    return this.#outer;
  }

  /** The innermost WITH query. */
  get namedQuery(): NamedQuery | undefined {
    return this.#namedQuery;
  }

  inside(outer: Scope | undefined): Context {
    return this.#with(outer, this.#namedQuery);
  }

  defining(name: string, read: () => Relation, around?: NamedQuery['around']): Context {
    return this.#with(this.#outer, { name, read, around, earlier: this.#namedQuery });
  }

  #with(outer: Scope | undefined, namedQuery: NamedQuery | undefined): Context {
    const context = new Context(this.source, this.catalog, this.parameters, this.#shared);
    context.#outer = outer;
    context.#namedQuery = namedQuery;
    return context;
  }

  addParts(count: number): void {
    this.#shared.partCount += count;
    if (this.#shared.partCount <= MAX_PARTS) return;
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `The statement has more than the limit of ${MAX_PARTS} joins, subqueries, WITH queries, windows and set operations.`,
    );
  }

  /** For a query of another text, such as a view's. It counts against this statement's limits, and sees none of its names. */
  ofText(source: Source): Context {
    return new Context(source, this.catalog, this.parameters, this.#shared);
  }

  /** Binds one level further in. An error that points nowhere yet is blamed on `span`. */
  within<Result>(span: Span, bind: () => Result): Result {
    try {
      if (++this.#shared.depth > MAX_DEPTH) throw tooDeep();
      return bind();
    } catch (error) {
      throw this.source.locate(error, span);
    } finally {
      this.#shared.depth--;
    }
  }
}
