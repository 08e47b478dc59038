/** Imports the request's body as a file. The answer is NDJSON: lines of `progress`, then a `report` or an `error`. */

import { PassThrough } from 'node:stream';
import { Answer, badArgument, type Call, errorBody, parseObject, type Route } from '../call.ts';
import type { ImportRequest } from '../host.ts';
import { SERVER_LIMITS } from '../options.ts';

async function importUpload(call: Call): Promise<Answer> {
  const { table, name = 'The upload', options = '{}' } = call.parameters;
  if (!table) throw badArgument('The parameter table must name the table to import into.');
  const request: ImportRequest = {
    table,
    file: Object.assign(call.upload as AsyncIterable<Uint8Array>, { name }),
    options: parseObject(options),
    isPreview: call.flag('preview'),
  };
  const lines = new PassThrough();
  const write = (line: object): unknown => lines.write(`${JSON.stringify(line)}\n`);
  const job = call.services.jobs.start(call.parameters.job, call.signal);
  // The answer waits for its first line, so that a failure before that has a status of its own.
  await new Promise<void>((start, refuse) => {
    const onProgress = (progress: object): void => {
      write({ progress });
      start();
    };
    const onFailure = (error: Error): void => {
      write(errorBody(error));
      job.end(error);
      refuse(error);
    };
    void call.services
      .import(request, job.signal, onProgress)
      .then((report) => write({ report }), onFailure)
      .finally(() => {
        lines.end();
        job.end();
        start();
      });
  });
  return new Answer(200, lines, 'application/x-ndjson');
}

export const IMPORT_ROUTES: readonly Route[] = [
  {
    methods: 'POST',
    paths: '/_import',
    parameters: 'table name options preview job',
    uploadBytes: SERVER_LIMITS.documentBytes,
    handle: importUpload,
  },
];
