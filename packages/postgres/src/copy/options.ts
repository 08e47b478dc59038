import { OrdinalError, suggest } from '@ordinaldb/runtime';
import type { ClientCopy } from '@ordinaldb/sql';

export interface CopyOptions {
  readonly format: 'text' | 'csv' | 'binary';
  readonly header: boolean;
  /** These three are bytes. */
  readonly delimiter: number;
  readonly quote: number;
  readonly escape: number;
  readonly nullText: Buffer;
}

/** Opens data in the binary format, and is followed by its flags and the length of its extensions. */
export const BINARY_SIGNATURE = Buffer.from('PGCOPY\n\xff\r\n\0', 'latin1');

const NAMES = ['format', 'header', 'delimiter', 'quote', 'escape', 'null', 'encoding'];

const refusal = (problem: string): OrdinalError => new OrdinalError('BAD_ARGUMENT', `COPY ${problem}.`);

function byteOf(name: string, text: string): number {
  if (Buffer.byteLength(text) === 1 && !'\r\n'.includes(text)) return text.charCodeAt(0);
  throw refusal(`needs one ASCII character as its ${name}, other than a line end`);
}

export function copyOptionsOf({ options }: ClientCopy): CopyOptions {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown) throw new OrdinalError('UNSUPPORTED', `COPY has no option "${unknown}" here.${suggest(unknown, NAMES)}`);
  const format = (['text', 'csv', 'binary'] as const).find((name) => name === (options.format ?? 'text').toLowerCase());
  if (!format) throw refusal('to or from the client has the formats text, csv and binary');
  if (!/^utf-?8$/i.test(options.encoding ?? 'utf8')) throw new OrdinalError('UNSUPPORTED', 'COPY takes only UTF8.');
  const idle = { text: ['quote', 'escape'], csv: [], binary: NAMES.slice(1, -1) }[format].find(
    (name) => name in options,
  );
  if (idle) throw refusal(`takes no ${idle} in the ${format} format`);
  const { header = 'false', delimiter = format === 'csv' ? ',' : '\t', quote = '"' } = options;
  if (!/^(true|on|1|false|off|0)$/i.test(header)) throw refusal('needs true or false as its header');
  if (format === 'csv' ? delimiter === quote : /[\\.a-z\d]/.test(delimiter))
    throw refusal(`cannot have ${delimiter} as its delimiter`);
  return {
    format,
    header: /^(true|on|1)$/i.test(header),
    delimiter: byteOf('delimiter', delimiter),
    quote: byteOf('quote', quote),
    escape: byteOf('escape', options.escape ?? quote),
    nullText: Buffer.from(options.null ?? (format === 'csv' ? '' : '\\N')),
  };
}
