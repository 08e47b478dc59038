// Imports the formats' public test files through the built library, and compares each table with the folder's
// manifest.json. Usage: node scripts/check-format-files.mjs <folder>
import { deepStrictEqual } from 'node:assert';
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { open } from '../dist/index.js';

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: node scripts/check-format-files.mjs <folder>');
  process.exit(2);
}

/** A cell of ours in the manifest's form. Timestamps are selected as text, which keeps their microseconds. */
function actualCell(value, type) {
  if (value === null) return null;
  if (type.endsWith('[]')) return value.map((item) => actualCell(item, type.slice(0, -2)));
  if (type === 'BIGINT' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (!type.startsWith('TIMESTAMP')) return value;
  const [, year, day, clock, fraction = ''] = /^(\d+)(-\d\d-\d\d) ([\d:]+)(?:\.(\d+))?(?:\+00)?$/.exec(value);
  return `${year.length > 4 ? `+${year.padStart(6, '0')}` : year}${day}T${clock}.${fraction.padEnd(6, '0')}Z`;
}

/** The manifest has a map as an array of pairs. The test files' maps hold only maps and scalars. */
function mapAsObject(value) {
  return Array.isArray(value) ? Object.fromEntries(value.map(([key, item]) => [key, mapAsObject(item)])) : value;
}

/** The manifest has no type for times of day. It calls an instant a TIMESTAMP, and so do we if only an old annotation marks it. */
function expectedType(type, arrowType, ours) {
  if (ours === 'TIMESTAMPTZ' && arrowType.includes('tz=')) return ours;
  return type ?? (/^time\d/.test(arrowType) ? 'TIME' : 'VARCHAR');
}

/** A cell of the manifest as we store it: what has no type of ours is text. */
function expectedCell(value, { type, arrowType }) {
  if (value === null || type !== null) return value;
  if (arrowType.includes('binary')) {
    const bytes = Buffer.from(value, 'hex');
    return isUtf8(bytes) ? bytes.toString() : value;
  }
  if (arrowType.startsWith('time')) return value.replace(/\.?0*$/, '');
  return JSON.stringify(arrowType.startsWith('map') ? mapAsObject(value) : value);
}

async function check(db, { file, rowCount, columns, first, last }) {
  const isCsv = extname(file) === '.csv';
  const report = await db.import('t', join(folder, file));
  deepStrictEqual(report.rowCount, rowCount);
  // The manifest gives CSV fields as text, from before any inference.
  const types = report.columns.map(({ type }) => (isCsv ? 'VARCHAR' : type));
  deepStrictEqual(
    report.columns.map(({ name }, index) => [name, types[index]]),
    columns.map(({ name, type, arrowType }, index) => [name, expectedType(type, arrowType, types[index])]),
  );

  const selected = columns.map(({ name }, index) => {
    const quoted = `"${name.replaceAll('"', '""')}"`;
    return isCsv || types[index].startsWith('TIMESTAMP') ? `CAST(${quoted} AS VARCHAR)` : quoted;
  });
  const rows = (await db.sql(`SELECT ${selected.join(', ')} FROM t`))
    .tuples()
    .map((row) => row.map((value, index) => actualCell(value, types[index]) ?? (isCsv ? '' : null)));
  const expected = (some) => some.map((row) => row.map((value, index) => expectedCell(value, columns[index])));
  deepStrictEqual(rows.length, rowCount);
  deepStrictEqual(rows.slice(0, first.length), expected(first));
  deepStrictEqual(rows.slice(rows.length - last.length), expected(last));
  deepStrictEqual(
    columns.map((_, index) => rows.filter((row) => row[index] === null).length),
    columns.map(({ nulls }) => nulls),
  );
}

const counts = { passed: 0, failed: 0 };
for (const entry of JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'))) {
  const db = await open(':memory:');
  try {
    await check(db, entry);
    counts.passed++;
  } catch (error) {
    counts.failed++;
    console.error(`${entry.file}: ${error.message}`);
  } finally {
    await db.close();
  }
}
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 || counts.passed === 0 ? 1 : 0;
