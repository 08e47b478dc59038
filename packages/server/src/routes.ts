/** Every route of the server. */

import { suggest } from '@ordinaldb/runtime';
import { quote } from '@ordinaldb/search';
import { badArgument, type Call, type Route } from './call.ts';
import { ALIAS_ROUTES } from './routes/aliases.ts';
import { BULK_ROUTES } from './routes/bulk.ts';
import { BY_QUERY_ROUTES } from './routes/by-query.ts';
import { CAT_ROUTES } from './routes/cat.ts';
import { CONSOLE_ROUTES } from './routes/console.ts';
import { DATA_STREAM_ROUTES } from './routes/data-streams.ts';
import { DOCUMENT_ROUTES } from './routes/documents.ts';
import { IMPORT_ROUTES } from './routes/import.ts';
import { INDEX_ROUTES } from './routes/indices.ts';
import { INGEST_ROUTES } from './routes/ingest.ts';
import { NODE_ROUTES } from './routes/nodes.ts';
import { PAGING_ROUTES } from './routes/paging.ts';
import { SCRIPT_ROUTES } from './routes/scripts.ts';
import { SEARCH_ROUTES } from './routes/search.ts';
import { SQL_ROUTES } from './routes/sql.ts';
import { STATUS_ROUTES } from './routes/status.ts';
import { TASK_ROUTES } from './routes/tasks.ts';
import { TEMPLATE_ROUTES } from './routes/templates.ts';

export const ROUTES: readonly Route[] = [
  ...SEARCH_ROUTES,
  ...PAGING_ROUTES,
  ...DOCUMENT_ROUTES,
  ...BULK_ROUTES,
  ...BY_QUERY_ROUTES,
  ...INDEX_ROUTES,
  ...ALIAS_ROUTES,
  ...TEMPLATE_ROUTES,
  ...DATA_STREAM_ROUTES,
  ...TASK_ROUTES,
  ...SCRIPT_ROUTES,
  ...INGEST_ROUTES,
  ...STATUS_ROUTES,
  ...NODE_ROUTES,
  ...CAT_ROUTES,
  ...SQL_ROUTES,
  ...IMPORT_ROUTES,
  ...CONSOLE_ROUTES,
];

/** A route's paths, with and without each one's optional part. */
export function urlsOf({ paths }: Route): string[] {
  return paths
    .split(' ')
    .flatMap((path) => (path.includes('[') ? [path.replace(/\[.*?\]/, ''), path.replace(/[[\]]/g, '')] : path));
}

/** The last few say how long to wait for a cluster, and change nothing. */
const COMMON_PARAMETERS =
  'pretty filter_path human error_trace timeout master_timeout cluster_manager_timeout wait_for_active_shards';

/** Refuses any that the route does not take. Of one that is repeated, the last counts. */
export function parametersOf(route: Route, query: object): Call['parameters'] {
  const entries = Object.entries(query).map(([name, value]) => {
    const known = `${COMMON_PARAMETERS} ${route.parameters ?? ''}`.trim().split(/\s+/);
    if (!known.includes(name))
      throw badArgument(`The parameter ${quote(name)} is not supported here.${suggest(name, known)}`);
    return [name, [value].flat().at(-1)];
  });
  return Object.fromEntries(entries);
}
