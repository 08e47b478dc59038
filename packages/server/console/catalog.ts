/** What the server has: its tables, and the words of its SQL. */

import { signal } from '@preact/signals';
import { isLocked, readRows, request } from './api.ts';
import type { Column } from './result.ts';

export interface Table {
  readonly name: string;
  readonly columns: readonly Column[];
}

export interface ServerInfo {
  readonly functions: readonly string[];
  readonly keywords: { readonly reserved: readonly string[]; readonly unreserved: readonly string[] };
  readonly isReadOnly: boolean;
  readonly uploadBytes: number;
}

export const server = signal<ServerInfo | undefined>();
export const tables = signal<readonly Table[] | undefined>();
export const catalogError = signal<Error | undefined>();

const COLUMNS = `SELECT table_name, column_name, data_type FROM information_schema.columns
ORDER BY lower(table_name), ordinal_position`;
let latestLoad = 0;

export async function loadCatalog(): Promise<void> {
  const load = ++latestLoad;
  try {
    server.value ??= await (await request('GET', '/_console')).json();
    const { rows } = await readRows(COLUMNS);
    if (load !== latestLoad) return;
    const byName = new Map<string, Column[]>();
    for (const [table, name, type] of rows as string[][]) {
      if (!byName.has(table)) byName.set(table, []);
      byName.get(table)?.push({ name, type });
    }
    const loaded = [...byName].map(([name, columns]) => ({ name, columns }));
    // A new list would make the explorer run its queries again.
    if (JSON.stringify(loaded) !== JSON.stringify(tables.value)) tables.value = loaded;
    isLocked.value = false;
    catalogError.value = undefined;
  } catch (error) {
    catalogError.value = error as Error;
  }
}

/** Names match in any letter case. */
export const findTable = (name: string): Table | undefined =>
  tables.value?.find((table) => table.name.toLowerCase() === name.toLowerCase());
