/** The entry of every worker thread. */

import { QUERY_TASKS } from '@ordinaldb/exec';
import {
  analyzeTask,
  buildBaseTask,
  evaluateTask,
  extendTailTask,
  loadBaseTask,
  matchBaseTask,
  transientIndexTask,
  weighTask,
} from '@ordinaldb/index';
import { decodePiece, encodeRowGroup } from '@ordinaldb/io';
import { serveTasks } from '@ordinaldb/runtime';
import { encodeTask, matchKeysTask, mergeTask, verifyTask } from '@ordinaldb/storage';

await serveTasks([
  encodeTask,
  mergeTask,
  matchKeysTask,
  verifyTask,
  decodePiece,
  encodeRowGroup,
  buildBaseTask,
  loadBaseTask,
  matchBaseTask,
  extendTailTask,
  ...QUERY_TASKS,
  analyzeTask,
  transientIndexTask,
  weighTask,
  evaluateTask,
]);
