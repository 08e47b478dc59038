/** Numbers as text, as Java writes them. */

import type { Json } from '../request/json.ts';

/** A double as Java prints it, which is how Elasticsearch names some buckets and values. */
export function javaDouble(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  const [digits, exponent] = (isPlain ? String(value) : value.toExponential()).split('e');
  return `${digits}${digits.includes('.') ? '' : '.0'}${isPlain ? '' : `E${Number(exponent)}`}`;
}

const DECIMAL_PATTERN = /^([^#0,.]*)([#,]*[0,]*)(?:\.(0*)(#*))?([^#0,.;]*)$/;

/** Prints numbers by a pattern of Java's `DecimalFormat`, such as `#,##0.00` or `0.#%`. */
export function numberFormat(json: Json): (value: number | bigint) => string {
  const [pattern, prefix, whole, needed = '', optional = '', suffix] = DECIMAL_PATTERN.exec(json.string()) ?? [];
  if (!pattern || pattern.length > 20 || whole + needed + optional === '' || suffix.startsWith('E'))
    throw json.expected('a pattern of numbers such as "#,##0.00"', 'BAD_VALUE');
  const leastDigits = whole.replace(/[#,]/g, '').length;
  const format = new Intl.NumberFormat('en-US', {
    minimumIntegerDigits: Math.max(1, leastDigits),
    minimumFractionDigits: needed.length,
    maximumFractionDigits: needed.length + optional.length,
    useGrouping: whole.includes(','),
    roundingMode: 'halfEven',
  });
  const [before, after] = [prefix, suffix].map((text) => text.replaceAll("'", ''));
  return (value) => {
    const size = value < 0 ? -value : value;
    const scaled = `${prefix}${suffix}`.includes('%') ? Number(size) * 100 : size;
    // A tie is judged by the double's exact digits, as Java judges it.
    const digits = format.format((typeof scaled === 'number' && scaled < 1e21 ? scaled.toFixed(60) : scaled) as never);
    return `${value < 0 ? '-' : ''}${before}${leastDigits === 0 && needed ? digits.replace(/^0\./, '.') : digits}${after}`;
  };
}
