/** Finds the mistakes in a script before any of it runs, since there is no transaction to roll back. */

import { bind, type Statement } from '@ordinaldb/sql';
import { defineTable, findNamed, type TableSchema, tableExists, tableNamed } from '@ordinaldb/storage';

/** Binds each statement against the tables as those before it would leave them. */
export function rehearse(statements: readonly Statement[], existing: readonly TableSchema[]): void {
  let tables = existing;
  const catalog = { table: (name: string) => tableNamed(tables, name), distinctBound: () => Number.POSITIVE_INFINITY };
  for (const statement of statements) {
    const command = bind(statement, { ...catalog, schemas: tables }, []);
    if (command.kind === 'dropTable') {
      const dropped = findNamed(tables, command.name);
      tables = tables.filter((table) => table !== dropped);
    } else if (command.kind === 'createTable') {
      const { definition, ifNotExists } = command;
      if (!findNamed(tables, definition.name)) tables = [...tables, defineTable(0, definition)];
      else if (!ifNotExists) throw statement.source.locate(tableExists(definition.name), statement);
    }
  }
}
