/** What the options of reading and writing files may be. */

import { DATE, VARCHAR, type Value } from '@ordinaldb/columns';
import { call, constant, evaluateConstant } from '@ordinaldb/exec';
import type { FileHost, ImportOptions, ReadOptions, WriteOptions } from '@ordinaldb/io';
import { OrdinalError, type Runtime, suggest } from '@ordinaldb/runtime';
import { type OptionValues, parseTypeName } from '@ordinaldb/sql';
import {
  between,
  CALLBACK,
  checkOptions,
  FLAG,
  NAME,
  oneOf,
  type Rule,
  type Rules,
  SIGNAL,
  TEXT,
} from './arguments.ts';

const DELIMITER: Rule = [
  'one ASCII character other than a quote or a line end',
  (value) => typeof value === 'string' && Buffer.byteLength(value) === 1 && !'"\r\n'.includes(value),
];

const QUOTE: Rule = ["one ASCII mark, or ''", (value) => typeof value === 'string' && /^[!-/:-@[-`{-~]?$/.test(value)];
const isNames = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(NAME[1]);
const NAMES: Rule = ['an array of names', isNames];

function isEncoding(name: unknown): boolean {
  try {
    return typeof name === 'string' && Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

export const READ_RULES: Rules<ReadOptions> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'orc', 'arrow', 'xlsx'),
  encoding: ["the name of an encoding, such as 'windows-1252'", isEncoding],
  partitions: FLAG,
  types: [
    "SQL types by column name, such as { zip: 'VARCHAR' }",
    (value) => typeof value === 'object' && isNames(Object.values(value ?? {})),
  ],
  allVarchar: FLAG,
  unionByName: FLAG,
  filename: ["true, false or a column's name", (value) => FLAG[1](value) || NAME[1](value)],
  sheet: NAME,
  quote: QUOTE,
  escape: QUOTE,
  names: NAMES,
  nullPadding: FLAG,
  dateFormat: NAME,
  timestampFormat: NAME,
  delimiter: DELIMITER,
  header: FLAG,
  skipLines: between(0, 1000),
  nullText: TEXT,
  decimalMark: oneOf('.', ','),
  dateOrder: oneOf('dmy', 'mdy', 'ymd'),
};

export const IMPORT_RULES: Rules<ImportOptions> = {
  ...READ_RULES,
  replace: FLAG,
  rejects: NAME,
  signal: SIGNAL,
  onProgress: CALLBACK,
  onWarning: CALLBACK,
};

export const WRITE_RULES: Rules<Omit<WriteOptions, 'onWarning' | 'dateFormat'>> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'arrow', 'arrows', 'xlsx'),
  compression: oneOf('none', 'snappy', 'gzip', 'zstd', 'brotli', 'lz4'),
  partitionBy: NAMES,
  sheet: NAME,
  delimiter: DELIMITER,
  header: FLAG,
  nullText: TEXT,
  rowGroupSize: between(1, 2 ** 30),
  spreadsheetSafe: FLAG,
};

/** DuckDB's names for our options. Ours are spelt in snake case. */
const SYNONYMS = new Map([
  ['delim', 'delimiter'],
  ['sep', 'delimiter'],
  ['skip', 'skip_lines'],
  ['null', 'null_text'],
  ['nullstr', 'null_text'],
  ['decimal_separator', 'decimal_mark'],
  ['dateformat', 'date_format'],
  ['timestampformat', 'timestamp_format'],
  ['codec', 'compression'],
  ['dtypes', 'types'],
  ['column_types', 'types'],
  ['column_names', 'names'],
  ['hive_partitioning', 'partitions'],
]);

/** What to do in place of some of DuckDB's options that we lack. */
const ALTERNATIVES = new Map(
  Object.entries({
    ignore_errors: 'An import can set bad rows aside, with its option rejects.',
    store_rejects: 'An import can set bad rows aside, with its option rejects.',
    comment: 'Lines that start with "# " above the header are skipped, and skip_lines skips any others.',
    thousands: 'Grouped thousands need no option, or decimal_mark where they are in doubt.',
    sample_size: 'Every row has a say in the types.',
    auto_detect: 'Whatever no option gives is detected.',
    array: 'FORMAT json writes an array, and FORMAT ndjson an object on each line.',
  }),
);

/** The options that a statement has, as the library takes them. */
export function optionsOf<Options>(
  subject: string,
  written: OptionValues,
  rules: Readonly<Record<string, Rule>>,
): Options {
  const names = new Map(Object.keys(rules).map((name) => [name.replace(/[A-Z]/g, '_$&').toLowerCase(), name]));
  const entries = Object.entries(written).flatMap(([key, value]): [string, unknown][] => {
    if (key.endsWith('.keys')) return [];
    const keys = written[`${key}.keys`] as readonly string[] | undefined;
    if (key === 'columns' && keys && names.has('names'))
      return [
        ['names', keys],
        ['types', value],
      ];
    const name = names.get(SYNONYMS.get(key) ?? key);
    if (!name)
      throw new OrdinalError(
        'UNSUPPORTED',
        `${subject} has no option "${key}".${ALTERNATIVES.has(key) ? ` ${ALTERNATIVES.get(key)}` : suggest(key, [...names.keys()])}`,
      );
    if (keys) return [[name, Object.fromEntries(keys.map((one, index) => [one, (value as readonly string[])[index]]))]];
    if (typeof value !== 'string') return [[name, typeof value === 'bigint' ? Number(value) : value]];
    if (name === 'compression' && /^(uncompressed|lz4_raw)$/i.test(value))
      return [[name, /^u/i.test(value) ? 'none' : 'lz4']];
    // The layout of JSON is found from its text.
    if (name === 'format' && subject.includes('json') && /^(auto|array|newline_delimited|unstructured)$/i.test(value))
      return [[name, 'json']];
    if (name === 'partitionBy') return [[name, [value]]];
    return [
      [
        name,
        name === 'format' || name === 'compression'
          ? value.toLowerCase()
          : name === 'delimiter' && value === '\\t'
            ? '\t'
            : value,
      ],
    ];
  });
  const options = Object.fromEntries(entries);
  checkOptions(subject, options, rules);
  return options as Options;
}

export function copyOptionsOf(written: OptionValues): WriteOptions {
  type Written = Omit<WriteOptions, 'dateFormat'> & { dateFormat?: string };
  const { dateFormat, ...options } = optionsOf<Written>('COPY TO', written, { ...WRITE_RULES, dateFormat: NAME });
  return dateFormat === undefined ? options : { ...options, dateFormat: dateFormatter(dateFormat) };
}

/** `strftime`, run once for each distinct date. */
function dateFormatter(format: string): (date: Value) => string {
  const texts = new Map<Value, string>();
  return (date) => {
    if (!texts.has(date))
      texts.set(date, evaluateConstant(call('strftime', [constant(date, DATE), constant(format, VARCHAR)])) as string);
    return texts.get(date) as string;
  };
}

export const fileHostOf = (runtime: Runtime): FileHost => ({ runtime, parseType: parseTypeName });
