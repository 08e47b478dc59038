/** SQL writes a date into a source as ISO 8601. The source must have it in its field's format, or it could not be read again. */

import type { Value } from '@ordinaldb/columns';
import type { ColumnSchema } from '@ordinaldb/storage';
import { DEFAULT_FORMAT, parseFormat } from '../dates/format.ts';
import { UTC } from '../dates/instant.ts';
import { badArgument } from '../indices/names.ts';
import type { FieldDefinition } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { isRecord, Json, quote, setMember } from '../request/json.ts';
import { Numeral, parseNumerals, writeJson } from '../request/json-text.ts';

const FINER_THAN_MILLIS = /\.\d{3}0*[1-9]/;

/** Gives nothing for an index whose dates have no formats of their own. */
export function dateRespeller(
  index: Index,
  valuesOf: (column: ColumnSchema) => Value[],
): ((source: string, row: number) => string) | undefined {
  const fields = index.declared.flatMap(({ name, column, parent, definition }) => {
    const schema = index.table.columns.find((one) => one.name === column);
    if (!schema || parent !== undefined || definition.format === undefined) return [];
    return [{ name, values: valuesOf(schema), respell: respeller(name, definition) }];
  });
  if (fields.length === 0) return undefined;
  return (source, row) => {
    if (source === '') return source;
    const document = parseNumerals(source);
    let isChanged = false;
    for (const { name, values, respell } of fields) {
      // What `ignore_malformed` let in has no value in the column, and stays as it was sent.
      if ([values[row]].flat().every((value) => value === null)) continue;
      replaceAt(document, name, (value) => {
        const spelt = typeof value === 'string' ? respell(value) : value;
        isChanged ||= spelt !== value;
        return spelt;
      });
    }
    return isChanged ? writeJson(document) : source;
  };
}

/** Takes the first of the field's formats that holds the whole instant. */
function respeller(name: string, { type, format = '' }: FieldDefinition): (text: string) => unknown {
  const formats = format.split('||').map((each) => parseFormat(new Json(each)));
  return (text) => {
    const instant = text.endsWith('Z') ? DEFAULT_FORMAT.parse(text, false, UTC) : undefined;
    if (instant === undefined || formats.some((each) => each.parse(text, false, UTC) !== undefined)) return text;
    for (const each of type === 'date_nanos' && FINER_THAN_MILLIS.test(text) ? [] : formats) {
      const spelt = each.print(BigInt(instant), UTC);
      if (formats.map(({ parse }) => parse(spelt, false, UTC)).find((read) => read !== undefined) === instant)
        return each.name.startsWith('epoch_') ? new Numeral(spelt) : spelt;
    }
    throw badArgument(
      `The field ${quote(name)} has the format ${quote(format)}, which cannot hold ${text}. Round it with date_trunc.`,
    );
  };
}

/** Changes the values at a dotted path, through arrays. A key may have dots of its own. */
function replaceAt(value: unknown, path: string, replace: (value: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => replaceAt(item, path, replace));
  if (path === '') return replace(value);
  if (!isRecord(value)) return value;
  for (const [key, item] of Object.entries(value)) {
    if (path === key || path.startsWith(`${key}.`))
      setMember(value, key, replaceAt(item, path.slice(key.length + 1), replace));
  }
  return value;
}
