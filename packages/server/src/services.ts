import { DocumentWriter } from '@ordinaldb/search';
import type { Services } from './call.ts';
import type { Host } from './host.ts';
import { Jobs } from './jobs.ts';
import { Lifecycles } from './lifecycles.ts';
import { Scrolls } from './scrolls.ts';
import { Tasks } from './tasks.ts';

export function startServices(host: Host): Services {
  const { engine, isReadOnly } = host;
  return {
    ...host,
    documents: new DocumentWriter(engine),
    scrolls: new Scrolls(engine),
    jobs: new Jobs(),
    tasks: new Tasks(),
    lifecycles: new Lifecycles(engine, isReadOnly),
  };
}

/** Comes after the last request has ended. */
export async function stopServices({ scrolls, tasks, lifecycles }: Services): Promise<void> {
  await Promise.all([scrolls.close(), tasks.close(), lifecycles.close()]);
}
