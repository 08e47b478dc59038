/** Functions that choose among their arguments, all of which are evaluated. What must be lazy is a CASE. */

import { compareScalars, type Scalar, VARCHAR, type Value } from '@ordinaldb/columns';
import { commonType } from '../coercion.ts';
import { aliased, defineBoxed, internal } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';

function choosing(choose: (...values: (Scalar | null)[]) => Value, takesLists = false): ScalarFunction {
  return defineBoxed(
    (args) => {
      const type = commonType(args);
      return type && (takesLists || type.kind !== 'list')
        ? { parameters: args.map(() => type), returns: type }
        : undefined;
    },
    () => choose,
    { takesNulls: true },
  );
}

function extreme(sign: number): ScalarFunction {
  return choosing((...values) =>
    values.reduce((best, value) =>
      best === null || (value !== null && sign * compareScalars(value, best) > 0) ? value : best,
    ),
  );
}

export const CONDITIONALS: Functions = {
  greatest: extreme(1),
  least: extreme(-1),
  nullif: choosing((value, unwanted) =>
    value !== null && unwanted !== null && compareScalars(value, unwanted) === 0 ? null : value,
  ),
  /** A text that is equal for rows that are not distinct. */
  row_key: internal(
    defineBoxed(
      (args) => ({ parameters: args.map(({ type }) => type), returns: VARCHAR }),
      () =>
        (...values: Value[]) =>
          JSON.stringify(values, (_, value) =>
            typeof value === 'bigint' || typeof value === 'number' ? String(value) : value,
          ),
      { takesNulls: true },
    ),
  ),
  coalesce: aliased(
    ['ifnull'],
    choosing((...values) => values.find((value) => value !== null) ?? null, true),
  ),
};
