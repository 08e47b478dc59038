/** The controls for how a file is read. */

import { Select } from '../parts/controls.tsx';
import type { ReadOptions } from './upload.ts';

interface Option {
  readonly name: string;
  readonly label: string;
  readonly choices?: readonly (readonly [ReadOptions[string], string])[];
  /** Of one that is typed rather than chosen. */
  readonly type?: 'text' | 'number';
}

const same = (...values: string[]) => values.map((value) => [value, value] as const);

const OPTIONS: readonly Option[] = [
  { name: 'format', label: 'Format', choices: same('csv', 'xlsx', 'json', 'parquet', 'orc', 'arrow') },
  { name: 'sheet', label: 'Sheet', type: 'text' },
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
    name: 'dateOrder',
    label: 'Dates',
    choices: [
      ['dmy', 'Day first: 31/12/2024'],
      ['mdy', 'Month first: 12/31/2024'],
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

/** The options that a message asks the user to set. */
export function optionsNamedIn(message: string): Option[] {
  const advice = /\boptions? (.*)/s.exec(message)?.[1] ?? '';
  return OPTIONS.filter(({ name }) => new RegExp(`(^|or )${name}\\b`).test(advice));
}

interface Props {
  readonly shown?: readonly Option[];
  readonly values: ReadOptions;
  onChange(values: ReadOptions): void;
}

export function OptionFields({ shown = OPTIONS, values, onChange }: Props) {
  return (
    <div class="fields">
      {shown.map(({ name, label, choices, type }) => {
        const set = (value: ReadOptions[string]): void => onChange({ ...values, [name]: value });
        if (choices)
          return (
            <Select
              key={name}
              label={label}
              value={values[name]}
              options={[[undefined, 'Detect'], ...choices]}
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
