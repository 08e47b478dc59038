/** SQL from a tagged template. Its values are always parameters, whatever they hold. */

import { check, NAME } from '@ordinaldb/session';

/** A piece of SQL with its values. It can be run, or be a value of another template. */
export class Sql {
  /** One more than there are values. */
  readonly #texts: readonly string[];
  readonly #values: readonly unknown[];

  /** @internal */
  constructor(texts: readonly string[], values: readonly unknown[]) {
    this.#texts = texts;
    this.#values = values;
  }

  /** @internal Its text. The values are added to `parameters`, and stand there as `$1` and so on. */
  render(parameters: unknown[]): string {
    return this.#values.reduce<string>((text, value, index) => {
      const part = value instanceof Sql ? value.render(parameters) : `$${parameters.push(value)} `;
      return text + part + this.#texts[index + 1];
    }, this.#texts[0]);
  }
}

export const isTemplate = (value: unknown): value is TemplateStringsArray => Array.isArray(value) && 'raw' in value;

/**
 * Makes SQL to run later, or to put inside other SQL. A backslash stays as it is written.
 *
 *     const late = sql`delay > ${60}`;
 *     await db.sql`SELECT ${sql.identifier('origin')} FROM flights WHERE ${late}`;
 */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  check('The first argument of sql', texts, ['a template, as in sql`...`', isTemplate]);
  return new Sql(texts.raw, values);
}

/** The name of a table or a column, in quotes. */
sql.identifier = (name: string): Sql => {
  check('An identifier', name, NAME);
  return new Sql([`"${name.replaceAll('"', '""')}"`], []);
};

/** Values or pieces of SQL, with commas between. */
sql.list = (items: readonly unknown[]): Sql =>
  new Sql([...items.map((_, index) => (index === 0 ? '' : ', ')), ''], items);
