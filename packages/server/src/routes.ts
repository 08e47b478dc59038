/** Every route of the server. */

import type { Route } from './call.ts';
import { ALIAS_ROUTES } from './routes/aliases.ts';
import { BULK_ROUTES } from './routes/bulk.ts';
import { BY_QUERY_ROUTES } from './routes/by-query.ts';
import { CONSOLE_ROUTES } from './routes/console.ts';
import { DOCUMENT_ROUTES } from './routes/documents.ts';
import { IMPORT_ROUTES } from './routes/import.ts';
import { INDEX_ROUTES } from './routes/indices.ts';
import { PAGING_ROUTES } from './routes/paging.ts';
import { SEARCH_ROUTES } from './routes/search.ts';
import { SQL_ROUTES } from './routes/sql.ts';
import { STATUS_ROUTES } from './routes/status.ts';

export const ROUTES: readonly Route[] = [
  ...SEARCH_ROUTES,
  ...PAGING_ROUTES,
  ...DOCUMENT_ROUTES,
  ...BULK_ROUTES,
  ...BY_QUERY_ROUTES,
  ...INDEX_ROUTES,
  ...ALIAS_ROUTES,
  ...STATUS_ROUTES,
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
