/** Writes and administration get the answers that OpenSearch gave. */

import { afterEach, describe, expect, test } from 'vitest';
import { answerTo, readScenarios, scenarioFiles, wipe } from './support/scenarios.mjs';
import { useServer } from './support/server.ts';

const server = useServer();
afterEach(() => wipe(server.url));

describe.each(scenarioFiles())('%s', (file) => {
  test.each(readScenarios(file).map(({ name, steps }) => [name, steps]))('%s', async (_name, steps) => {
    for (const [line, recorded] of steps) expect.soft(await answerTo(server.url, line, recorded), line).toBe(recorded);
  });
});
