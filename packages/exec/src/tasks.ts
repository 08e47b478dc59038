import { buildTask } from './operators/join/build.ts';
import { rangeIndexTask } from './operators/join/range-index.ts';
import { keyLookupTask } from './operators/scan/key-lookup.ts';
import { matchTask } from './operators/scan/match.ts';
import { outputTask } from './pipeline/output.ts';
import { sinkTask } from './pipeline/tasks.ts';

/** What a worker must be able to run for a query. */
export const QUERY_TASKS = [sinkTask, outputTask, matchTask, keyLookupTask, buildTask, rangeIndexTask];
