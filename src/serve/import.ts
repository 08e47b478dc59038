/** A file that comes over HTTP. Its name is only a label, and no option may name a file of the server's. */

import { type ImportOptions, pagesOf } from '@ordinaldb/io';
import type { ImportRequest } from '@ordinaldb/server';
import type { Session } from '@ordinaldb/session';
import { check, checkOptions, NAME, READ_RULES } from '@ordinaldb/session';
import { parse } from '@ordinaldb/sql';
import { findNamed } from '@ordinaldb/storage';
import { describeColumns } from '../result.ts';
import { displayed } from './json.ts';

const SAMPLE_ROWS = 100;

/**
 * Closes the session. A preview is the same import in a transaction that is never committed, so it meets the
 * file's every error and warning, however late they come.
 */
export async function importUpload(
  session: Session,
  { table, file, options, isPreview }: ImportRequest,
  signal: AbortSignal,
  onProgress: ImportOptions['onProgress'],
): Promise<object> {
  try {
    check('The name of a table', table, NAME);
    checkOptions('An upload', options, READ_RULES);
    if (isPreview) await beginPreview(session, table, signal);
    const warnings: string[] = [];
    const onWarning = (warning: string): unknown => warnings.push(warning);
    const all = { ...options, partitions: false, signal, onProgress, onWarning };
    const { rowCount, fields } = await session.import(table, [file], all);
    const sample = isPreview ? await sampleOf(session, table, signal) : undefined;
    return { rowCount, columns: describeColumns(fields), warnings, sample };
  } finally {
    await session.close();
  }
}

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Empties the transaction's copy of the table, if there is one, so that the sample is of the file's rows. */
async function beginPreview(session: Session, table: string, signal: AbortSignal): Promise<void> {
  await session.begin();
  if (await session.reading(signal, async ({ schemas }) => findNamed(schemas, table)))
    for await (const _ of session.execute(parse(`TRUNCATE ${identifier(table)}`), [], signal));
}

/** The table's first rows, as the format `display` gives them. */
async function sampleOf(session: Session, table: string, signal: AbortSignal): Promise<object | undefined> {
  const statements = parse(`FROM ${identifier(table)} LIMIT ${SAMPLE_ROWS}`);
  for await (const output of session.execute(statements, [], signal)) {
    for await (const rows of pagesOf(output, displayed))
      return { statement: output.kind, columns: describeColumns(output.fields), rows };
  }
  return undefined;
}
