/** A file that comes over HTTP. Its name is only a label, and no option may name a file of the server's. */

import { type ImportOptions, pagesOf } from '@ordinaldb/io';
import type { ImportRequest } from '@ordinaldb/server';
import type { Session } from '@ordinaldb/session';
import { check, checkOptions, NAME, READ_RULES } from '@ordinaldb/session';
import { parse } from '@ordinaldb/sql';
import { describeColumns } from '../result.ts';
import { displayed } from './json.ts';

const SAMPLE_ROWS = 100;

/**
 * Closes the session. A preview is the same import in a transaction that is never committed, so it meets every
 * error and warning that the import would, however late in the file.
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
    if (isPreview) await session.begin();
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

/** The table's first rows, as the format `display` gives them. */
async function sampleOf(session: Session, table: string, signal: AbortSignal): Promise<object | undefined> {
  const statements = parse(`FROM "${table.replaceAll('"', '""')}" LIMIT ${SAMPLE_ROWS}`);
  for await (const output of session.execute(statements, [], signal)) {
    for await (const rows of pagesOf(output, displayed))
      return { statement: output.kind, columns: describeColumns(output.fields), rows };
  }
  return undefined;
}
