/** The processors of an ingest pipeline. */

import { parseDouble } from '@ordinaldb/columns';
import { RE2JS } from 're2js';
import { parseFormat } from '../dates/format.ts';
import { dateNotation, printInstant } from '../dates/notation.ts';
import { badArgument } from '../indices/names.ts';
import { isRecord, type Json, setMember } from '../request/json.ts';
import { Numeral, parseJson, parseNumerals, writeJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { interpret } from '../scripts/interpreter.ts';
import { readScript } from '../scripts/script.ts';
import { type IngestDocument, parseTemplated } from './document.ts';

export type Step = (document: IngestDocument) => void;
type Options = Partial<Record<string, Json>>;

interface Processor {
  /** Beside those that every processor takes. A `!` after one says that it is required. */
  readonly keys: string;
  compile(options: Record<string, Json>, json: Json): Step;
}

const missing = (path: string): Error => badArgument(`field [${path}] not present as part of path [${path}]`);
const copyOf = (value: unknown): unknown => parseNumerals(writeJson(value));

function stringOf(value: unknown): string {
  if (typeof value !== 'string') throw badArgument(`${writeJson(value).slice(0, 60)} is not a string`);
  return value;
}

/** A processor that makes one field's value of another's. */
const mapping = (
  keys: string,
  compile: (options: Record<string, Json>) => (value: unknown) => unknown,
  usualTarget?: string,
): Processor => ({
  keys: `field! target_field ignore_missing ${keys}`,
  compile(options) {
    const { target_field: target, ignore_missing: ignores }: Options = options;
    const [from, map, mayLack] = [options.field.string(), compile(options), ignores?.boolean()];
    const to = target?.string() ?? usualTarget ?? from;
    return (document) => {
      const value = document.get(from) ?? null;
      if (value !== null) document.set(to, map(value));
      else if (!mayLack) throw missing(from);
    };
  },
});

const eachItem = (map: (value: unknown) => unknown) => (value: unknown) =>
  Array.isArray(value) ? value.map(map) : map(value);
const ofStrings = (map: (text: string) => string): Processor =>
  mapping('', () => eachItem((value) => map(stringOf(value))));

function regexOf(json: Json): RE2JS {
  const pattern = json.string();
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw json.refuse(`this regular expression is not supported: ${(error as Error).message}.`, 'UNSUPPORTED');
  }
}

const whole = (bits: number) => (text: string) =>
  /^[-+]?\d{1,19}$/.test(text) && BigInt.asIntN(bits, BigInt(text)) === BigInt(text)
    ? parseJson(String(BigInt(text)))
    : undefined;
function fraction(text: string): unknown {
  const number = parseDouble(text);
  if (!Number.isFinite(number)) return undefined;
  return /^-?\d+$/.test(String(number)) ? new Numeral(`${number}.0`) : number;
}
const truth = (text: string): unknown => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined);
const CONVERSIONS = {
  integer: whole(32),
  long: whole(64),
  float: fraction,
  double: fraction,
  boolean: truth,
  string: (text: string) => text,
  auto: (text: string) => truth(text) ?? whole(64)(text) ?? fraction(text) ?? text,
};

const DATE_FORMATS = new Map(
  Object.entries({ ISO8601: 'strict_date_optional_time', UNIX: 'epoch_second', UNIX_MS: 'epoch_millis' }),
);

export const PROCESSORS: Readonly<Record<string, Processor>> = {
  set: {
    keys: 'field! value copy_from override ignore_empty_value',
    compile({ field, value, copy_from: source, override, ignore_empty_value: skipsEmpty }, json) {
      const [path, from] = [parseTemplated(field.holding(field.string())), source?.string()];
      const valueIn =
        from === undefined
          ? parseTemplated(json.required('value', value))
          : (document: IngestDocument) => copyOf(document.get(from) ?? null);
      const [overrides, skips] = [override?.boolean() ?? true, skipsEmpty?.boolean()];
      return (document) => {
        const [to, given] = [path(document) as string, valueIn(document)];
        if ((overrides || (document.get(to) ?? null) === null) && !(skips && (given ?? '') === ''))
          document.set(to, given);
      };
    },
  },
  append: {
    keys: 'field! value! allow_duplicates',
    compile({ field, value, allow_duplicates: duplicates }) {
      const [path, valueIn, repeats] = [field.string(), parseTemplated(value), duplicates?.boolean() ?? true];
      return (document) => {
        const old: unknown[] = [document.get(path) ?? []].flat();
        document.set(path, [...old, ...[valueIn(document)].flat().filter((item) => repeats || !old.includes(item))]);
      };
    },
  },
  remove: {
    keys: 'field! ignore_missing',
    compile({ field, ignore_missing: ignores }) {
      const [paths, mayLack] = [field.strings(LIMITS.listedFields), ignores?.boolean()];
      return (document) => {
        for (const path of paths) {
          if (document.get(path) !== undefined) document.remove(path);
          else if (!mayLack) throw missing(path);
        }
      };
    },
  },
  rename: {
    keys: 'field! target_field! ignore_missing',
    compile({ field, target_field: target, ignore_missing: ignores }) {
      const [from, to, mayLack] = [field.string(), target.string(), ignores?.boolean()];
      return (document) => {
        const value = document.get(from);
        if (value === undefined && mayLack) return;
        if (value === undefined) throw missing(from);
        if (document.get(to) !== undefined) throw badArgument(`field [${to}] already exists`);
        document.remove(from);
        try {
          document.set(to, value);
        } catch (error) {
          document.set(from, value);
          throw error;
        }
      };
    },
  },
  lowercase: ofStrings((text) => text.toLowerCase()),
  uppercase: ofStrings((text) => text.toUpperCase()),
  trim: ofStrings((text) => text.trim()),
  gsub: mapping('pattern! replacement!', ({ pattern, replacement }) => {
    const [regex, text] = [regexOf(pattern), replacement.string()];
    return eachItem((value) => regex.matcher(stringOf(value)).replaceAll(text));
  }),
  split: mapping('separator!', ({ separator }) => {
    const regex = regexOf(separator);
    return (value) => regex.split(stringOf(value));
  }),
  join: mapping('separator!', ({ separator }) => {
    const text = separator.string();
    return (value) => [value].flat().join(text);
  }),
  convert: mapping('type!', ({ type }) => {
    const name = type.choice(Object.keys(CONVERSIONS) as (keyof typeof CONVERSIONS)[]);
    return eachItem((value) => {
      const text = isRecord(value) ? writeJson(value) : String(value);
      const converted = name === 'auto' && typeof value !== 'string' ? value : CONVERSIONS[name](text);
      if (converted === undefined) throw badArgument(`unable to convert [${text.slice(0, 60)}] to ${name}`);
      return converted;
    });
  }),
  date: mapping(
    'formats! timezone output_format',
    ({ formats, timezone, output_format: output }) => {
      const readers = formats
        .items(LIMITS.listedFields)
        .map((one) => parseFormat(one.holding(DATE_FORMATS.get(one.string()) ?? one.value)));
      const notation = dateNotation(0, undefined, { format: output, time_zone: timezone });
      return (value) => {
        const instant = readers
          .map((format) => format.parse(String(value), false, notation.zone))
          .find(Number.isSafeInteger);
        if (instant === undefined) throw badArgument(`unable to parse date [${String(value).slice(0, 60)}]`);
        return printInstant(instant, notation);
      };
    },
    '@timestamp',
  ),
  json: {
    keys: 'field! target_field add_to_root',
    compile({ field, target_field: target = field, add_to_root: toRoot }) {
      const [from, to, merges] = [field.string(), target.string(), toRoot?.boolean()];
      return (document) => {
        const text = stringOf(document.get(from) ?? null);
        try {
          parseJson(text);
        } catch (error) {
          throw badArgument(`field [${from}] is not JSON: ${(error as Error).message}`);
        }
        const value = parseNumerals(text);
        if (!merges) document.set(to, value);
        else if (!isRecord(value)) throw badArgument('cannot add non-map fields to root of document');
        else for (const [key, item] of Object.entries(value)) setMember(document.values, key, item);
      };
    },
  },
  script: {
    keys: 'source! params lang',
    compile({ source: text, params: given, lang }, json) {
      const { block, params, source } = readScript(
        json.holding({ source: text.value, params: given?.value, lang: lang?.value }),
      );
      const run = interpret(block, ['ctx', 'params'], source);
      return ({ values }) => void run({ ctx: values, params: copyOf(params) });
    },
  },
  drop: { keys: '', compile: () => (document) => void Object.assign(document, { isDropped: true }) },
  fail: {
    keys: 'message!',
    compile({ message }) {
      const textIn = parseTemplated(message.holding(message.string()));
      return (document) => {
        throw badArgument(textIn(document) as string);
      };
    },
  },
};
