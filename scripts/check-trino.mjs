/** Starts a real Trino cluster, and checks that what is published to it gives the embedded answers. */
import { join } from 'node:path';
import { program } from 'commander';
import { startS3 } from '../benchmarks/engines/s3-server.mjs';
import { startCluster } from '../benchmarks/engines/trino-cluster.mjs';
import { inScratch } from '../benchmarks/support/cache.mjs';
import { freePorts } from '../benchmarks/support/ports.mjs';
import {
  checkAttach,
  checkFlights,
  checkLostWorker,
  checkPublishingToS3,
  checkRepublishing,
  checkStores,
  checkTypes,
} from '../packages/trino/test/cluster/publishing.mjs';
import { checkDialect, checkSearches, checkTpcds } from '../packages/trino/test/cluster/same-answers.mjs';

const CHECKS = {
  checkRepublishing,
  checkPublishingToS3,
  checkStores,
  checkTypes,
  checkAttach,
  checkDialect,
  checkSearches,
  checkTpcds,
  checkFlights,
  checkLostWorker,
};

const flags = program
  .option('--every <n>', 'take only each nth search case and TPC-DS query, and that share of the flights', Number, 1)
  .option('--only <regex>', 'run only the checks that match, such as "Dialect"', (text) => new RegExp(text), /./)
  .parse()
  .opts();

await inScratch(async (folder) => {
  const s3 = await startS3(join(folder, 's3'));
  let cluster;
  try {
    cluster = await startCluster(join(folder, 'cluster'), await freePorts(3), s3);
    for (const [name, check] of Object.entries(CHECKS).filter(([name]) => flags.only.test(name))) {
      console.log(
        `${name}: ${await check({ cluster, s3, folder: join(folder, name), schema: name.toLowerCase(), every: flags.every })}`,
      );
    }
  } finally {
    await Promise.all([cluster?.stop(), s3.stop()]);
  }
});
