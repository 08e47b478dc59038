import { cancellation } from '@ordinaldb/runtime';
import { Json, LIMITS } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer } from '../call.ts';
import type { SqlRequest } from '../options.ts';

const TYPES = {
  json: 'application/json',
  csv: 'text/csv; charset=utf-8',
  tsv: 'text/tab-separated-values; charset=utf-8',
  ndjson: 'application/x-ndjson',
  arrow: 'application/vnd.apache.arrow.stream',
} as const;
/** An answer is held back until it is whole or this long, so that most failures still get a status of their own. */
const HELD_BYTES = 2 ** 20;

async function runSql(call: Call): Promise<Answer> {
  const body = new Json(call.body, { name: 'Request', errorType: 'illegal_argument_exception' });
  const members = body.members(['query', 'params', 'format', 'max_rows', 'spreadsheet_safe']);
  const format = (members.format ?? body.holding(call.parameters.format ?? 'json')).choice(
    Object.keys(TYPES) as SqlRequest['format'][],
  );
  const request = {
    query: body.required('query', members.query).string(),
    params: members.params?.items(LIMITS.listedValues).map(({ value }) => value) ?? [],
    format,
    maxRows: members.max_rows?.integer(0) ?? Number.POSITIVE_INFINITY,
    spreadsheetSafe: members.spreadsheet_safe?.boolean(),
  };
  const chunks = call.services.sql(request, call.signal)[Symbol.asyncIterator]();
  // A client that leaves before the answer has started never reads it to its end.
  call.signal.addEventListener('abort', () => void Promise.allSettled([chunks.return?.()]));
  const held: Uint8Array[] = [];
  for (let length = 0; length < HELD_BYTES; ) {
    const { done, value } = await chunks.next();
    if (call.signal.aborted) throw cancellation(call.signal.reason);
    if (done) return new Answer(200, Buffer.concat(held), TYPES[format]);
    held.push(Buffer.from(value));
    length += value.length;
  }
  async function* all(): AsyncIterable<string | Uint8Array> {
    yield* held;
    yield* { [Symbol.asyncIterator]: () => chunks };
    if (call.signal.aborted) throw cancellation(call.signal.reason);
  }
  return new Answer(200, all(), TYPES[format]);
}

export const SQL_ROUTES: readonly Route[] = [
  { methods: 'GET POST', paths: '/_sql', parameters: 'format', handle: runSql },
];
