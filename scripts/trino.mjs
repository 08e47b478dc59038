/** Installs Trino from conda-forge and runs a coordinator and two workers on loopback, until Ctrl-C. */
import { join } from 'node:path';
import { program } from 'commander';
import { startCluster } from '../benchmarks/engines/trino-cluster.mjs';
import { CACHE } from '../benchmarks/support/cache.mjs';

const flags = program
  .option('--folder <path>', 'for its metastore, settings and logs', join(CACHE, 'trino-cluster'))
  .option('--port <n>', "the coordinator's; the workers take the next two", Number, 8080)
  .parse()
  .opts();

const cluster = await startCluster(
  flags.folder,
  [0, 1, 2].map((index) => flags.port + index),
);
console.log(`Trino is ready: ${cluster.url('default')}`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, cluster.stop);
