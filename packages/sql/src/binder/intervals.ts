import { BIGINT, DOUBLE, INTERVAL, isInteger, isNumeric, type TimeUnit, timeUnitNamed } from '@ordinaldb/columns';
import { call, coerce, type Expression, intervalFunction, isNullLiteral, typeNames } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';

/** `INTERVAL '3 days'`, or `INTERVAL 3 DAY`. As in DuckDB, a fraction of a unit longer than a second is cut off. */
export function intervalOf(amount: Expression, written: string | undefined): Expression {
  const isText = amount.type.kind === 'varchar' || isNullLiteral(amount);
  if (written === undefined) {
    if (isText) return coerce(amount, INTERVAL);
    throw new OrdinalError('SYNTAX', "An INTERVAL needs a unit, as in INTERVAL 3 DAY or INTERVAL '3 days'.");
  }
  if (!isNumeric(amount.type) && !isText)
    throw new OrdinalError('TYPE_MISMATCH', `An INTERVAL counts with a number, not ${typeNames([amount])}.`);
  const unit = timeUnitNamed(written) as TimeUnit;
  if (isInteger(amount.type)) return call(intervalFunction(unit), [amount]);
  const count = coerce(amount, DOUBLE);
  const keepsFraction = unit === 'second' || unit === 'millisecond';
  return call(intervalFunction(unit), [keepsFraction ? count : coerce(call('trunc', [count]), BIGINT)]);
}
