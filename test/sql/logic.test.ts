import { readdirSync, readFileSync } from 'node:fs';
import { OrdinalError, open } from 'ordinaldb';
import { describe, expect, test } from 'vitest';
import { LAYOUTS } from './support/layouts.ts';
import { formatRows, parseRecords } from './support/records.ts';

const FOLDER = new URL('.', import.meta.url);
const FILES = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.slt'));

async function check({ kind, code, sorted, expected = [] }, running, place) {
  const outcome = await running.catch((error) => error);
  if (kind === 'error') {
    expect.soft(outcome, place).toBeInstanceOf(OrdinalError);
    if (code) expect.soft(outcome.code, place).toBe(code);
    for (const part of expected) expect.soft(String(outcome.message), place).toContain(part);
  } else if (outcome instanceof Error) expect.soft(outcome, place).toBeUndefined();
  else if (kind === 'query') expect.soft(formatRows(outcome.tuples(), sorted), place).toEqual(expected);
}

describe.each(Object.entries(LAYOUTS))('%s', (_name, { options, rewrite }) => {
  test.each(FILES)('%s', async (file) => {
    const db = await open(':memory:', options);
    const connection = await db.connect();
    try {
      for (const record of parseRecords(readFileSync(new URL(file, FOLDER), 'utf8'))) {
        const sql = record.kind === 'ok' ? rewrite(record.sql) : record.sql;
        await check(record, connection.sql(sql), `${file}:${record.line}\n${sql}\n`);
      }
    } finally {
      await db.close();
    }
  });
});
