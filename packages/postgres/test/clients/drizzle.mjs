import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, desc, eq, gt, inArray, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import { boolean, integer, jsonb, numeric, pgTable, serial, text, timestamp } from 'drizzle-orm/pg-core';

const users = pgTable('users', { id: serial().primaryKey(), name: text().notNull(), active: boolean().default(true) });
const orders = pgTable('orders', {
  id: serial().primaryKey(),
  userId: integer('user_id'),
  total: numeric({ precision: 8, scale: 2 }),
  at: timestamp(),
  notes: jsonb(),
});

const MIGRATION = `
  CREATE TABLE "users" ("id" serial PRIMARY KEY NOT NULL, "name" text NOT NULL, "active" boolean DEFAULT true, CONSTRAINT "users_name_unique" UNIQUE("name"));
  --> statement-breakpoint
  CREATE TABLE "orders" ("id" serial PRIMARY KEY NOT NULL, "user_id" integer, "total" numeric(8, 2), "at" timestamp, "notes" jsonb);
  --> statement-breakpoint
  CREATE INDEX "orders_by_user" ON "orders" USING btree ("user_id");`;

export async function drizzleCases(url, { folder }) {
  mkdirSync(join(folder, 'meta'), { recursive: true });
  writeFileSync(
    join(folder, 'meta/_journal.json'),
    JSON.stringify({ entries: [{ tag: 'first', when: 1, breakpoints: true }] }),
  );
  writeFileSync(join(folder, 'first.sql'), MIGRATION);
  const db = drizzle(url);
  try {
    for (const _ of [1, 2]) await migrate(db, { migrationsFolder: folder });
    const added = await db
      .insert(users)
      .values([{ name: 'Ann' }, { name: 'Bo', active: false }])
      .returning();
    await db.insert(orders).values([
      { userId: 1, total: '12.50', at: new Date(0), notes: { gift: true } },
      { userId: 1, total: '3' },
    ]);
    await db
      .insert(users)
      .values({ name: 'Bo' })
      .onConflictDoUpdate({ target: users.name, set: { active: true } });
    await db.transaction(async (tx) => {
      await tx
        .update(orders)
        .set({ total: sql`${orders.total} + 1` })
        .where(gt(orders.total, '10'));
      await tx.transaction((inner) => inner.delete(orders).then(() => inner.rollback())).catch(() => {});
    });
    const totals = await db
      .select({ name: users.name, active: users.active, orders: count(orders.id), total: sql`sum(${orders.total})` })
      .from(users)
      .leftJoin(orders, eq(orders.userId, users.id))
      .groupBy(users.name, users.active)
      .orderBy(desc(users.name));
    const deleted = await db
      .delete(orders)
      .where(inArray(orders.id, [1, 9]))
      .returning();
    await db.execute('DROP TABLE users; DROP TABLE orders; DROP SCHEMA drizzle CASCADE');
    return { added, totals, deleted };
  } finally {
    await db.$client.end();
  }
}
