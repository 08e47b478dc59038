import { Kysely, Migrator, sql } from 'kysely';

const MIGRATIONS = {
  '1 people': {
    up: (db) =>
      db.schema
        .createTable('people')
        .addColumn('id', 'serial', (column) => column.primaryKey())
        .addColumn('name', 'varchar(40)', (column) => column.notNull().unique())
        .addColumn('visits', 'integer', (column) => column.notNull().defaultTo(0))
        .addColumn('seen', 'timestamptz', (column) => column.defaultTo(sql`now()`))
        .execute(),
    down: (db) => db.schema.dropTable('people').execute(),
  },
  '2 cities': {
    async up(db) {
      await db.schema.alterTable('people').addColumn('city', 'text').execute();
      await db.schema.createIndex('people_by_city').on('people').column('city').execute();
    },
    async down(db) {
      await db.schema.dropIndex('people_by_city').execute();
      await db.schema.alterTable('people').dropColumn('city').execute();
    },
  },
};

/** The same cases for any dialect. Counts are made numbers, since drivers differ in how they give a BIGINT. */
export async function kyselyCases(dialect) {
  const db = new Kysely({ dialect });
  const migrator = () => new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const outcome = ({ error, results }) =>
    error?.message ?? results.map(({ migrationName, status }) => `${migrationName}: ${status}`);
  const seen = {};
  try {
    await migrator().migrateTo('1 people');
    // Two processes that start together run each migration once.
    seen.migrated = (await Promise.all([migrator().migrateToLatest(), migrator().migrateToLatest()])).flatMap(outcome);
    seen.tables = (await db.introspection.getTables()).map(({ name, schema, isView, columns }) => ({
      name,
      schema,
      isView,
      columns: columns.map(({ dataType, ...column }) => ({ ...column, dataType: dataType.replace('varchar', 'text') })),
    }));
    const people = [{ name: 'Ann', city: 'Oslo' }, { name: 'Bo', city: 'Oslo', visits: 2 }, { name: 'Cy' }];
    seen.added = await db.insertInto('people').values(people).returning(['id', 'name', 'visits']).execute();
    seen.upserted = await db
      .insertInto('people')
      .values({ name: 'Bo', visits: 5 })
      .onConflict((conflict) =>
        conflict.column('name').doUpdateSet((eb) => ({ visits: eb('people.visits', '+', eb.ref('excluded.visits')) })),
      )
      .execute();
    seen.updated = await db.updateTable('people').set({ city: 'Lima' }).where('city', 'is', null).execute();
    await db
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute((tx) =>
        tx
          .deleteFrom('people')
          .execute()
          .then(() => Promise.reject(new Error('second thoughts'))),
      )
      .catch(() => {});
    const tx = await db.startTransaction().execute();
    const saved = await tx.savepoint('before').execute();
    await saved.deleteFrom('people').execute();
    await saved.rollbackToSavepoint('before').execute();
    seen.deleted = await tx.deleteFrom('people').where('name', 'like', 'A%').execute();
    await tx.commit().execute();
    const cities = await db
      .with('busy', (inner) => inner.selectFrom('people').selectAll().where('visits', '>=', 0))
      .selectFrom('busy')
      .select(({ fn }) => ['city', sql`count(*)`, fn.sum('visits').as('visits')])
      .groupBy('city')
      .orderBy('city')
      .limit(5)
      .execute();
    seen.cities = cities.map(({ city, count, visits }) => [city, Number(count), Number(visits)]);
    seen.undone = [outcome(await migrator().migrateDown()), outcome(await migrator().migrateDown())];
    for (const table of ['kysely_migration', 'kysely_migration_lock']) await db.schema.dropTable(table).execute();
    return seen;
  } finally {
    await db.destroy();
  }
}
