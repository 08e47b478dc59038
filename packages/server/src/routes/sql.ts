import { cancellation } from '@ordinaldb/runtime';
import { Json, LIMITS } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer } from '../call.ts';
import type { SqlRequest } from '../host.ts';
import type { Job } from '../jobs.ts';

const TYPES = {
  json: 'application/json',
  display: 'application/json',
  csv: 'text/csv; charset=utf-8',
  tsv: 'text/tab-separated-values; charset=utf-8',
  ndjson: 'application/x-ndjson',
  arrow: 'application/vnd.apache.arrow.stream',
} as const;
/** An answer is held back until it is whole or this long, so that most failures still get a status of their own. */
const HELD_BYTES = 2 ** 20;

type Chunks = AsyncGenerator<string | Uint8Array, void>;

async function runSql(call: Call): Promise<Answer> {
  const body = new Json(call.body, { name: 'Request', errorType: 'illegal_argument_exception' });
  const members = body.members(['query', 'params', 'format', 'max_rows', 'spreadsheet_safe', 'last_query', 'job']);
  const format = (members.format ?? body.holding(call.parameters.format ?? 'json')).choice(
    Object.keys(TYPES) as SqlRequest['format'][],
  );
  const mayWarn = (format === 'csv' || format === 'tsv') && !members.spreadsheet_safe;
  const warnings: string[] | undefined = mayWarn ? [] : undefined;
  const request = {
    onWarning: (message: string) => warnings?.push(message),
    query: body.required('query', members.query).string(),
    params: members.params?.items(LIMITS.listedValues).map(({ value }) => value) ?? [],
    format,
    maxRows: members.max_rows?.integer(0) ?? Number.POSITIVE_INFINITY,
    spreadsheetSafe: members.spreadsheet_safe?.boolean(),
    lastQuery: members.last_query?.choice(['rows', 'plan'] as const),
  };
  const job = call.services.jobs.start(members.job?.string(), call.signal);
  const chunks = ending(job, call.services.sql(request, job.signal));
  const held: Uint8Array[] = [];
  for (let length = 0; length < HELD_BYTES; ) {
    const { done, value } = await chunks.next();
    // Even if it was cancelled since: its writes have committed, and the client must hear that.
    if (done) return new Answer(200, Buffer.concat(held), TYPES[format], warnings);
    held.push(Buffer.from(value));
    length += value.length;
  }
  return new Answer(200, streamed(held, chunks, job), TYPES[format], warnings);
}

async function* ending(job: Job, chunks: AsyncIterable<string | Uint8Array>): Chunks {
  try {
    yield* chunks;
  } catch (error) {
    job.end(error as Error);
    throw error;
  } finally {
    job.end();
  }
}

function streamed(held: readonly Uint8Array[], rest: Chunks, job: Job): Chunks {
  const { signal } = job;
  // A client that leaves before the answer has started never reads it to its end.
  const stop = (): void => {
    job.end(cancellation(signal.reason));
    void Promise.allSettled([rest.return()]);
  };
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  return (async function* () {
    yield* held;
    yield* rest;
    if (signal.aborted) throw cancellation(signal.reason);
  })();
}

function cancelJob({ services: { jobs }, path: { job = '' } }: Call): object {
  jobs.cancel(job);
  return jobs.status(job);
}

export const SQL_ROUTES: readonly Route[] = [
  { methods: 'GET POST', paths: '/_sql', parameters: 'format', handle: runSql },
  { methods: 'GET', paths: '/_jobs/:job', handle: ({ services, path: { job = '' } }) => services.jobs.status(job) },
  { methods: 'DELETE', paths: '/_jobs/:job', onlyReads: true, handle: cancelJob },
];
