import { type Assignment, type Column, type Expression, newColumn } from '@ordinaldb/exec';
import type { Shapes } from './shapes.ts';

/** The columns that a plan node computes, with one column for equal expressions. */
export class Assignments {
  readonly #shapes: Shapes;
  readonly #byShape = new Map<number, Assignment>();

  constructor(shapes: Shapes) {
    this.#shapes = shapes;
  }

  get all(): Assignment[] {
    return [...this.#byShape.values()];
  }

  find(value: Expression): Column | undefined {
    return this.#byShape.get(this.#shapes.of(value).id)?.column;
  }

  add(value: Expression, name: string): Column {
    const column = this.find(value) ?? newColumn(value.kind === 'column' ? value.name : name, value.type);
    this.#byShape.set(this.#shapes.of(value).id, { column, value });
    return column;
  }
}
