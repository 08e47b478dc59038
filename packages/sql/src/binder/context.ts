import type { Catalog } from '@ordinaldb/exec';
import { MAX_DEPTH, tooDeep } from '../limits.ts';
import type { Source, Span } from '../source.ts';
import { Shapes } from './shapes.ts';

/** What all the parts of one statement share. */
interface Shared {
  readonly shapes: Shapes;
  /** The clock is read once, so that a statement happens at one time. */
  readonly now: Date;
  depth: number;
}

/** What a part of a statement is bound against. */
export class Context {
  readonly source: Source;
  readonly catalog: Catalog;
  readonly parameters: readonly unknown[];
  readonly #shared: Shared;

  constructor(source: Source, catalog: Catalog, parameters: readonly unknown[], shared?: Shared) {
    this.source = source;
    this.catalog = catalog;
    this.parameters = parameters;
    this.#shared = shared ?? { shapes: new Shapes(source.text.length), now: new Date(), depth: 0 };
  }

  get shapes(): Shapes {
    return this.#shared.shapes;
  }

  get now(): Date {
    return this.#shared.now;
  }

  /** For a query of another text, such as a view's. It counts against this statement's limits, and sees none of its names. */
  ofText(source: Source): Context {
    return new Context(source, this.catalog, [], this.#shared);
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
