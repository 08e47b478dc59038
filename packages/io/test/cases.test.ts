/** Small files that are easy to misread. Each must give its rows or, where two readings fit, an error with certain words. */

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { database, folder } from './support.ts';

const CASES = join(import.meta.dirname, 'cases');

test.each(JSON.parse(readFileSync(join(CASES, 'cases.json'), 'utf8')))(
  '$name',
  async ({ file, setup = [], query, expected, error }) => {
    const [db, root] = [await database(), folder({})];
    cpSync(join(CASES, 'files'), root, { recursive: true });
    const run = async () => {
      if (file) await db.import('t', join(root, file));
      for (const statement of setup) await db.sql(statement.replace(/(?<=(?:FROM|TO) ')/g, `${root}/`));
      return (await db.sql(query)).tuples().map((row) => row.map((cell) => (cell === null ? null : String(cell))));
    };
    const outcome = await run().catch(({ message }) => message.replace(`${root}/`, ''));
    if (typeof outcome === 'string' && error) expect(outcome).toContain(error);
    else expect(outcome).toEqual(expected);
  },
);
