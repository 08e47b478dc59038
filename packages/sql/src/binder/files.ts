/** Files in FROM, and the paths and options of COPY. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Node, Option, Table } from '../ast.ts';
import type { OptionValues } from './catalog.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { constantScope } from './scope.ts';
import { readExternal } from './tables.ts';
import { bindConstant } from './values.ts';

/** Each function's format. Without one, the file's name and first bytes decide. */
export const FILE_FUNCTIONS = new Map<string, string | undefined>(
  Object.entries({
    read_files: undefined,
    read_csv: 'csv',
    read_csv_auto: 'csv',
    read_json: 'json',
    read_json_auto: 'json',
    read_ndjson: 'ndjson',
    read_parquet: 'parquet',
    read_orc: 'orc',
    read_arrow: 'arrow',
  }),
);

export function bindFiles(
  { name, args, options = [], ordinality }: Table & { kind: 'function' },
  context: Context,
): Relation {
  if (ordinality) throw new OrdinalError('UNSUPPORTED', 'WITH ORDINALITY is not supported on files.');
  const paths = args.length === 1 ? [bindConstant(args[0], constantScope(context, 'FROM')).value].flat() : [];
  if (paths.length === 0 || !paths.every((path) => typeof path === 'string')) {
    throw new OrdinalError(
      'TYPE_MISMATCH',
      `${name.text} takes a path or an array of paths, and then options by name.`,
    );
  }
  const format = FILE_FUNCTIONS.get(name.text.toLowerCase());
  return readExternal(
    context.catalog.external({ kind: 'files', paths, format, options: bindOptions(options, context) }),
    context.catalog.zone,
  );
}

export function bindText(node: Node, what: string, context: Context): string {
  const { value } = bindConstant(node, constantScope(context, what));
  if (typeof value === 'string') return value;
  throw context.source.error(node, 'TYPE_MISMATCH', `${what} needs a text in single quotes here.`);
}

/** A bare word stands for itself. */
export function bindOptions(options: readonly Option[], context: Context): OptionValues {
  return Object.fromEntries(
    options.map(({ name, value }) => [
      name.text.toLowerCase(),
      value.kind === 'column' ? value.name.text : bindConstant(value, constantScope(context, 'an option')).value,
    ]),
  );
}
