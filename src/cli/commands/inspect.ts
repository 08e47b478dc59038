import { visible } from '@ordinaldb/io';
import { type Command, Option } from 'commander';
import type { TableReport } from '../../index.ts';
import { type Heading, openGrid } from '../formats/grid.ts';
import { counted, print, visibleLines } from '../output.ts';
import { type GlobalFlags, withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly format: 'table' | 'json';
}

/** One column of a listing. */
interface Detail<Item> extends Heading {
  readonly show: (item: Item) => string;
}

type Column = TableReport['columns'][number];
type Ordinals = Pick<Column, 'name'> & NonNullable<Column['ordinals']>;

const EXAMPLES = `
Examples:
  ordinaldb inspect ./data
  ordinaldb inspect ./data flights --format json`;

const COLUMNS: readonly Detail<Column>[] = [
  word('column', (column) => column.name),
  word('type', (column) => column.type),
  word('encoding', (column) => column.encoding),
  size('size', (column) => column.bytes),
  count('nulls', (column) => column.nullCount),
  count('largest dictionary', (column) => column.largestDictionary),
  count('all dictionaries', (column) => column.segmentTerms),
];

const ORDINALS: readonly Detail<Ordinals>[] = [
  word('global ordinals', (ordinals) => ordinals.name),
  word('mode', (ordinals) => ordinals.mode),
  word('state', (ordinals) => ordinals.state),
  count('base terms', (ordinals) => ordinals.baseTerms),
  count('tail terms', (ordinals) => ordinals.tailTerms),
  size('saved', (ordinals) => ordinals.savedBytes),
];

const SEGMENTS: readonly Detail<TableReport['segments'][number]>[] = [
  count('segment', (segment) => segment.id),
  count('shard', (segment) => segment.shard),
  count('rows', (segment) => segment.rowCount),
  size('size', (segment) => segment.bytes),
  word('kept in', (segment) => (segment.inLog ? 'log' : 'file')),
];

const AGGREGATE_CACHE: readonly Detail<TableReport['aggregateCache']>[] = [
  word('aggregate cache', () => 'of this process'),
  count('entries', (cache) => cache.entryCount),
  size('size', (cache) => cache.bytes),
  count('hits', (cache) => cache.hits),
  count('misses', (cache) => cache.misses),
];

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .summary('show how tables are stored')
    .description(
      "Shows each column's encoding, size, dictionaries and global ordinals, and the table's segments and aggregate cache.",
    )
    .argument('<db>', 'the database folder')
    .argument('[table]', 'a table (default: all of them)')
    .addOption(new Option('--format <format>', 'how to print it').choices(['table', 'json']).default('table'))
    .addHelpText('after', EXAMPLES)
    .action((path, table, _, command) => inspect(path, table, command.optsWithGlobals()));
}

async function inspect(path: string, table: string | undefined, flags: Flags): Promise<void> {
  // It builds no ordinals, so it has no use for the lock.
  const reports = await withDatabase(path, 'read', { ...flags, readOnly: true }, async ({ db }) => {
    const names = table === undefined ? await db.tables() : [table];
    return Promise.all(names.map((name) => db.table(name).inspect()));
  });
  if (flags.format === 'json') {
    return print([visibleLines(`${JSON.stringify(table === undefined ? reports : reports[0], null, 2)}\n`)]);
  }
  const pages = await Promise.all(reports.map(describe));
  return print([pages.join('\n') || 'The database has no tables.\n']);
}

async function describe({
  name,
  rowCount,
  shardCount,
  columns,
  segments,
  aggregateCache,
}: TableReport): Promise<string> {
  const bytes = segments.reduce((sum, segment) => sum + segment.bytes, 0);
  const totals = [counted(rowCount, 'row'), counted(shardCount, 'shard'), counted(segments.length, 'segment')];
  const ordinals = columns.flatMap((column) => (column.ordinals ? [{ name: column.name, ...column.ordinals }] : []));
  const parts = [
    `Table ${visible(name)}: ${totals.join(', ')}, ${formatBytes(bytes)}\n`,
    await list(COLUMNS, columns),
    await list(ORDINALS, ordinals),
    await list(SEGMENTS, segments),
    await list(AGGREGATE_CACHE, [aggregateCache]),
  ];
  return parts.filter(Boolean).join('\n');
}

async function list<Item>(details: readonly Detail<Item>[], items: readonly Item[]): Promise<string> {
  if (items.length === 0) return '';
  const { draw } = openGrid(details);
  return draw(items.map((item) => details.map(({ show }) => show(item))));
}

function word<Item>(name: string, show: (item: Item) => string): Detail<Item> {
  return { name, isNumeric: false, show };
}

function count<Item>(name: string, read: (item: Item) => number): Detail<Item> {
  return { name, isNumeric: true, show: (item) => read(item).toLocaleString('en-US') };
}

function size<Item>(name: string, read: (item: Item) => number): Detail<Item> {
  return { name, isNumeric: true, show: (item) => formatBytes(read(item)) };
}

function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const power = Math.min(4, Math.floor(Math.log2(bytes) / 10));
  return `${(bytes / 1024 ** power).toFixed(1)} ${'KMGT'[power - 1]}B`;
}
