// Sends this machine's load and memory to a server. Usage: node examples/monitoring/feed.mjs [url] [number of samples]
import { freemem, hostname, loadavg, totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const [url = 'http://127.0.0.1:9200', count = Number.POSITIVE_INFINITY] = process.argv.slice(2);

async function send(method, path, body) {
  const response = await fetch(url + path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
}

if (!(await fetch(`${url}/metrics`, { method: 'HEAD' })).ok) {
  const properties = {
    '@timestamp': { type: 'date' },
    host: { type: 'keyword' },
    load: { type: 'double' },
    memory: { type: 'double' },
  };
  await send('PUT', '/metrics', { mappings: { properties } });
}
for (let sent = 0; sent < Number(count); sent++) {
  if (sent > 0) await sleep(5000);
  await send('POST', '/metrics/_doc', {
    '@timestamp': new Date(),
    host: hostname(),
    load: loadavg()[0],
    memory: 1 - freemem() / totalmem(),
  });
}
