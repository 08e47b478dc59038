/** Numbers and booleans to and from the text that SQL casts use. */

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,4}))?$/i;
const NOT_FINITE = /^([+-]?)(?:(nan)|inf(?:inity)?)$/i;
const TRUE = /^(t|true|y|yes|on|1)$/i;
const FALSE = /^(f|false|n|no|off|0)$/i;

/** Moves an unscaled decimal by `places` digits; a dropped half goes away from zero. */
export function shiftDecimal(unscaled: bigint, places: number): bigint {
  if (places >= 0) return unscaled * 10n ** BigInt(places);
  const divisor = 10n ** BigInt(-places);
  return (unscaled + (unscaled < 0n ? -divisor : divisor) / 2n) / divisor;
}

/** Reads a number as an unscaled decimal with `scale` digits after the point. */
export function parseDecimal(text: string, scale: number): bigint | undefined {
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  return shiftDecimal(BigInt(sign + whole + fraction), scale - fraction.length + Number(exponent));
}

/** Reads a number, which is rounded, or one in hex or binary: `0xFF`, `0b101`. */
export function parseInteger(text: string): bigint | undefined {
  return /^0(x[\da-f](_?[\da-f])*|b[01](_?[01])*)$/i.test(text)
    ? BigInt(text.replaceAll('_', ''))
    : parseDecimal(text, 0);
}

export function parseDouble(text: string): number | undefined {
  if (NUMBER.test(text)) return Number(text);
  const match = NOT_FINITE.exec(text);
  if (!match) return undefined;
  return match[2] ? Number.NaN : Number(`${match[1]}Infinity`);
}

export function parseBoolean(text: string): boolean | undefined {
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : undefined;
}

export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** The double with the fewest digits that still rounds to the given FLOAT. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return value === 0 ? value : shorter;
  }
  return Number(value.toPrecision(9));
}

export function formatDouble(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value < 0 ? '-inf' : 'inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (Math.abs(value) >= 1e16 || Math.abs(value) < 1e-4) return value.toExponential().replace(/([+-])(\d)$/, '$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The nearest FLOAT, or `undefined` for a finite number that is too large for one. */
export function toFloat(double: number | undefined): number | undefined {
  if (double === undefined) return undefined;
  return Number.isFinite(double) && !Number.isFinite(Math.fround(double)) ? undefined : Math.fround(double);
}
