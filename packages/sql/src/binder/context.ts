import type { Catalog } from '@ordinaldb/exec';
import { MAX_DEPTH, tooDeep } from '../limits.ts';
import type { Source, Span } from '../source.ts';
import { Shapes } from './shapes.ts';

/** What all the parts of one statement are bound against. */
export class Context {
  readonly source: Source;
  readonly catalog: Catalog;
  readonly parameters: readonly unknown[];
  readonly shapes: Shapes;
  /** The clock is read once, so that a statement happens at one time. */
  readonly now = new Date();
  #depth = 0;

  constructor(source: Source, catalog: Catalog, parameters: readonly unknown[]) {
    this.source = source;
    this.shapes = new Shapes(source.text.length);
    this.catalog = catalog;
    this.parameters = parameters;
  }

  /** Binds one level further in. An error that points nowhere yet is blamed on `span`. */
  within<Result>(span: Span, bind: () => Result): Result {
    try {
      if (++this.#depth > MAX_DEPTH) throw tooDeep();
      return bind();
    } catch (error) {
      throw this.source.locate(error, span);
    } finally {
      this.#depth--;
    }
  }
}
