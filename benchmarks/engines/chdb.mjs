import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tableToIPC } from 'apache-arrow';
import { commitsOf } from '../data/ranges.mjs';
import { inScratch, requirePeer } from '../support/cache.mjs';
import { THREADS } from '../support/limits.mjs';
import { toAnswer, toSql } from './sql-text.mjs';

/** Beyond this many terms LowCardinality makes ClickHouse slower than plain strings do. */
const MAX_LOW_CARDINALITY_TERMS = 10_000;
const TYPES = { INTEGER: 'Int32', BIGINT: 'Int64', TIMESTAMP: 'DateTime64(6)' };
const PROMPT_CLEANUP = 'old_parts_lifetime = 0, cleanup_delay_period = 1, max_cleanup_delay_period = 1';
const DIALECT = {
  unnest: (field) => `t ARRAY JOIN ${field}`,
  countDistinct: (field) => `uniqExact(${field})`,
  pairs: (key, count) => `groupArray((${key}, ${count}))`,
};

const library = () => requirePeer('chdb', 'chdb', '3.4.0');

function typeOf({ type, termCount }) {
  const text = termCount <= MAX_LOW_CARDINALITY_TERMS ? 'LowCardinality(String)' : 'String';
  return TYPES[type] ?? (type.endsWith('[]') ? `Array(${text})` : text);
}

export async function connect(folder) {
  const session = new (await library()).Session(folder);
  session.query(
    `SET max_threads = ${THREADS}, use_query_cache = 0, use_query_condition_cache = 0, session_timezone = 'UTC'`,
  );
  return session;
}

/** Leaves one part, so that no merge runs beside the queries. */
async function load(folder, dataset) {
  const session = await connect(folder);
  const columns = dataset.columns.map((column) => `${column.name} ${typeOf(column)}`);
  const insert = (file) => session.queryBind('INSERT INTO t SELECT * FROM file({file:String})', { file });
  session.query(`CREATE TABLE t (${columns}) ENGINE = MergeTree ORDER BY tuple() SETTINGS ${PROMPT_CLEANUP}`);
  session.query('SYSTEM STOP MERGES t');
  if (dataset.file) insert(dataset.file);
  else {
    await inScratch((scratch) => {
      const file = join(scratch, 'rows.arrow');
      for (const commit of commitsOf(dataset)) {
        writeFileSync(file, tableToIPC(dataset.arrow(commit), 'file'));
        insert(file);
      }
    });
  }
  session.query('SYSTEM START MERGES t');
  session.query('OPTIMIZE TABLE t FINAL');
  while (Number(session.query("SELECT count() FROM system.parts WHERE table = 't'")) > 1) await sleep(500);
  session.close();
}

async function open(folder, dataset) {
  const session = await connect(folder);
  const run = (sql) => JSON.parse(session.query(sql, 'JSONCompact')).data;
  return {
    ask: async (question) => toAnswer(question, run(toSql(question, dataset, DIALECT))),
    run,
    async footprint() {
      const [[bytes]] = run("SELECT sum(bytes_on_disk) FROM system.parts WHERE active AND table = 't'");
      return { bytes: Number(bytes) };
    },
    close: () => session.close(),
  };
}

async function version() {
  const { chdb, libchdb } = (await library()).version();
  return `chDB ${chdb} (ClickHouse ${libchdb.replaceAll('"', '')})`;
}

export const chdb = { name: 'chdb', version, load, open };
