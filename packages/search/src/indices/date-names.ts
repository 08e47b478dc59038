/** Names with date math in them: `<logs-{now/d}>` is `logs-2024.03.22`, and `<logs-{now/M{yyyy.MM|+01:00}}>` says how. */

import { dateNotation, readInstant } from '../dates/notation.ts';
import { RequestError } from '../request/errors.ts';
import { Json, quote } from '../request/json.ts';

const PART = /\\(.)|\{([^{}]*)(?:\{([^{}|]*)(?:\|([^{}]*))?\})?\}|[{}]/g;
const NAME = { name: 'Index name', errorType: 'parse_exception' } as const;

/** Any other name stays as it is. */
export function withDates(name: string, now = Date.now()): string {
  if (!name.startsWith('<') || !name.endsWith('>')) return name;
  return name.slice(1, -1).replace(PART, (_, escaped, math, format = 'yyyy.MM.dd', zone) => {
    if (escaped !== undefined) return escaped;
    if (math === undefined) throw new RequestError('parse_exception', `${quote(name)} has a brace with no partner.`);
    const options = { format: new Json(format, NAME), ...(zone && { time_zone: new Json(zone, NAME) }) };
    const dates = dateNotation(now, undefined, options);
    return dates.format.print(BigInt(readInstant(new Json(math, NAME), dates, false)), dates.zone);
  });
}
