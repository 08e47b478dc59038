/** The controls for how a file is read. */

import { Select } from '../parts/controls.tsx';
import type { ReadOptions } from './upload.ts';

interface Option {
  readonly name: string;
  readonly label: string;
  readonly choices?: readonly (readonly [ReadOptions[string], string])[];
  /** The label for leaving it unset, where that is not to detect it. */
  readonly unset?: string;
  /** Of one that is typed rather than chosen. */
  readonly type?: 'text' | 'number';
}

const same = (...values: string[]) => values.map((value) => [value, value] as const);

const OPTIONS: readonly Option[] = [
  { name: 'format', label: 'Format', choices: same('csv', 'xlsx', 'json', 'parquet', 'orc', 'arrow') },
  {
    name: 'header',
    label: 'First row',
    choices: [
      [true, 'Names the columns'],
      [false, 'Is data'],
    ],
  },
  { name: 'skipLines', label: 'Lines above the header', type: 'number' },
  {
    name: 'delimiter',
    label: 'Delimiter',
    choices: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['\t', 'Tab'],
      ['|', 'Bar'],
      [' ', 'Space'],
    ],
  },
  {
    name: 'quote',
    label: 'Quotes',
    choices: [
      ['"', 'Double'],
      ["'", 'Single'],
      ['', 'Are plain text'],
    ],
  },
  { name: 'escape', label: 'A quote inside quotes', unset: 'Is doubled', choices: [['\\', 'Follows a backslash']] },
  { name: 'nullPadding', label: 'Short rows', unset: 'Are refused', choices: [[true, 'End in NULLs']] },
  {
    name: 'dateOrder',
    label: 'Dates',
    choices: [
      ['dmy', 'Day first: 31/12/2024'],
      ['mdy', 'Month first: 12/31/2024'],
      ['ymd', 'Year first: 24/12/31'],
    ],
  },
  {
    name: 'decimalMark',
    label: 'Decimal mark',
    choices: [
      ['.', 'Point: 1,234.5'],
      [',', 'Comma: 1.234,5'],
    ],
  },
  { name: 'nullText', label: 'Text for NULL', type: 'text' },
  {
    name: 'encoding',
    label: 'Encoding',
    choices: same(
      'utf-8',
      'windows-1252',
      'windows-1250',
      'windows-1251',
      'utf-16le',
      'utf-16be',
      'gbk',
      'big5',
      'shift_jis',
      'euc-kr',
    ),
  },
];

const TYPES = same(
  'VARCHAR',
  'BIGINT',
  'DOUBLE',
  'DECIMAL(18,2)',
  'BOOLEAN',
  'DATE',
  'TIMESTAMP',
  'TIMESTAMPTZ',
  'JSON',
);

/** The controls for a file. A workbook's sheets are known once a message has listed them. */
export const optionsFor = (sheets: readonly string[]): readonly Option[] =>
  sheets.length > 0
    ? [{ name: 'sheet', label: 'Sheet', unset: 'Choose…', choices: same(...sheets) }, ...OPTIONS]
    : OPTIONS;

/** Those of `options` that a message asks the user to set. */
export function optionsNamedIn(message: string, options: readonly Option[]): Option[] {
  const advice = /\b[Ss]et the options? (.*)/s.exec(message)?.[1] ?? '';
  return options.filter(({ name }) => new RegExp(`(^|or |the option )${name}\\b`).test(advice));
}

export function sheetsNamedIn(message: string): string[] {
  const list = /the option sheet to one of (.*)/s.exec(message)?.[1] ?? '';
  return [...list.matchAll(/'((?:[^']|'')*)'/g)].map(([, name]) => name.replaceAll("''", "'"));
}

interface Props {
  readonly shown: readonly Option[];
  readonly values: ReadOptions;
  onChange(values: ReadOptions): void;
}

export function OptionFields({ shown, values, onChange }: Props) {
  return (
    <div class="fields">
      {shown.map(({ name, label, choices, type, unset = 'Detect' }) => {
        const set = (value: ReadOptions[string]): void => onChange({ ...values, [name]: value });
        if (choices)
          return (
            <Select
              key={name}
              label={label}
              value={values[name]}
              options={[[undefined, unset], ...choices]}
              onChange={set}
            />
          );
        return (
          <label key={name} class="field">
            <span>{label}</span>
            <input
              inputMode={type === 'number' ? 'numeric' : 'text'}
              key={values[name]}
              defaultValue={String(values[name] ?? '')}
              onChange={({ currentTarget: { value } }) =>
                set(value === '' ? undefined : type === 'number' ? Number(value) : value)
              }
            />
          </label>
        );
      })}
    </div>
  );
}

/** A column keeps its control while it has a type, so that a choice that fails can be undone. */
export function TypeFields({ columns, values, onChange }: Omit<Props, 'shown'> & { columns: readonly string[] }) {
  const types = new Map(Object.entries(values.types ?? {}));
  const set = (column: string, type: string | undefined): void => {
    if (type) types.set(column, type);
    else types.delete(column);
    onChange({ ...values, types: Object.fromEntries(types) });
  };
  return (
    <div class="fields">
      {[...new Set([...columns, ...types.keys()])].map((column) => (
        <Select<string | undefined>
          key={column}
          label={column}
          value={types.get(column)}
          options={[[undefined, 'Detect'], ...TYPES]}
          onChange={(type) => set(column, type)}
        />
      ))}
    </div>
  );
}
