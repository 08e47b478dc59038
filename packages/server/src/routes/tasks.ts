import { setTimeout } from 'node:timers/promises';
import { anyWildcard, RequestError, readDuration } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { NODE, type Task } from '../tasks.ts';
import { rateIn } from './by-query.ts';

function taskIn({ services, path }: Call): Task {
  const task = services.tasks.get(path.id as string);
  if (task) return task;
  throw new RequestError(
    'resource_not_found_exception',
    `task [${path.id}] isn't running and hasn't stored its results`,
    'NOT_FOUND',
  );
}

/** The one that the path names, or else those that are running and have one of the `actions`. */
export function tasksIn(call: Call): Task[] {
  const isWanted = anyWildcard(call.parameters.actions?.split(',') ?? ['*']);
  return call.path.id === undefined
    ? call.services.tasks.running.filter(({ action }) => isWanted(action))
    : [taskIn(call)];
}

async function waitIfAsked(call: Call, tasks: readonly Task[]): Promise<void> {
  if (!call.flag('wait_for_completion')) return;
  const limit = call.parameter('timeout');
  const late = setTimeout(limit ? readDuration(limit) : 30_000, 'late', { signal: call.signal }).catch(() => 'late');
  if ((await Promise.race([Promise.allSettled(tasks.map(({ done }) => done)), late])) !== 'late') return;
  throw new RequestError('timeout_exception', 'The task did not end in time, and goes on.', 'TIMEOUT', 408);
}

async function listed(call: Call, act: (task: Task) => void = () => {}): Promise<object> {
  const all = tasksIn(call);
  const grouping = call.parameter('group_by')?.choice(['nodes', 'parents', 'none']);
  for (const task of all) act(task);
  await waitIfAsked(call, all);
  const tasks = Object.fromEntries(all.map((task) => [task.name, task.describe()]));
  if (grouping === 'none') return { tasks: Object.values(tasks) };
  return grouping === 'parents' ? { tasks } : { nodes: all.length > 0 ? { [NODE]: { name: NODE, tasks } } : {} };
}

export const TASK_ROUTES: readonly Route[] = [
  {
    methods: 'GET',
    paths: '/_tasks',
    parameters: 'actions detailed group_by wait_for_completion',
    handle: (call) => listed(call),
  },
  {
    methods: 'GET',
    paths: '/_tasks/:id',
    parameters: 'wait_for_completion',
    async handle(call) {
      const task = taskIn(call);
      await waitIfAsked(call, [task]);
      return { completed: task.outcome !== undefined, task: task.describe(), ...task.outcome };
    },
  },
  {
    methods: 'POST',
    paths: '/_tasks[/:id]/_cancel',
    parameters: 'actions wait_for_completion',
    handle: (call) => listed(call, (task) => task.cancel()),
  },
  {
    methods: 'POST',
    paths: '/_reindex/:id/_rethrottle /_update_by_query/:id/_rethrottle /_delete_by_query/:id/_rethrottle',
    parameters: 'requests_per_second',
    handle: (call) =>
      listed(call, ({ progress }) => {
        progress.requests_per_second = rateIn(call);
      }),
  },
];
