/** Log shippers, as they come from npm. */

import { once } from 'node:events';
import pino from 'pino';
import pinoElastic from 'pino-elasticsearch';
import { expect, test } from 'vitest';
import winston from 'winston';
import { ElasticsearchTransport } from 'winston-elasticsearch';
import { useServer } from './support/server.ts';

const server = useServer(':memory:', '--token', 'sesame');
const client = () => ({ node: server.url, auth: { username: 'shipper', password: 'sesame' } });

async function ask(method, path, body) {
  const headers = { authorization: 'Bearer sesame', 'content-type': 'application/json' };
  return (await fetch(server.url + path, { method, headers, body: JSON.stringify(body) })).json();
}

/** How many documents each index has of those that match. */
async function countsByIndex(names, q) {
  const body = { size: 0, aggs: { each: { terms: { field: '_index' } } } };
  const { aggregations } = await ask('POST', `/${names}/_search?q=${q}&ignore_unavailable`, body);
  return (aggregations?.each.buckets ?? []).map(({ key, doc_count }) => [key, doc_count]);
}

test.each([
  ['daily indices', { index: 'pino-%{DATE}' }, /^pino-\d{4}-\d\d-\d\d$/],
  ['a data stream', { index: 'pino-stream', opType: 'create' }, /^\.ds-pino-stream-000001$/],
])('pino-elasticsearch writes to %s', async (name, options, index) => {
  await ask('PUT', '/_index_template/pino', { index_patterns: ['pino-stream'], data_stream: {} });
  const stream = pinoElastic({ ...client(), ...options, flushBytes: 2000 });
  const logger = pino(stream);
  for (let n = 0; n < 100; n++) logger.info({ name, req: { n } }, n % 10 ? 'served' : 'timed out');
  stream.end();
  expect((await once(stream, 'insert'))[0]).toMatchObject({ successful: 100, failed: 0 });
  expect(await countsByIndex('pino-*', `msg:timed AND name:"${name}"`)).toEqual([[expect.stringMatching(index), 10]]);
});

test.each([
  ['daily indices', { indexPrefix: 'app' }, 'app-*', /^app-\d{4}\.\d\d\.\d\d$/],
  ['a data stream', { dataStream: true }, 'logs-app-default', /^\.ds-logs-app-default-000001$/],
])(
  'winston-elasticsearch writes to %s',
  async (_name, options, names, index) => {
    const { default: template } = await import('winston-elasticsearch/index-template-mapping.json');
    await ask('PUT', '/_index_template/template_logs-app-default', template);
    const transport = new ElasticsearchTransport({ clientOpts: client(), ...options, flushInterval: 20 });
    const faults = [];
    for (const event of ['error', 'warning']) transport.on(event, (fault) => faults.push(fault));
    const logger = winston.createLogger({ transports: [transport] });
    for (let n = 0; n < 100; n++) logger.log(n % 10 ? 'info' : 'error', 'served', { n });
    await expect
      .poll(() => countsByIndex(names, 'severity:error'), { timeout: 20_000 })
      .toEqual([[expect.stringMatching(index), 10]]);
    logger.end();
    expect(faults).toEqual([]);
  },
  30_000,
);
