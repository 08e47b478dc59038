/** The tables of pg_catalog, with the columns of PostgreSQL 15. Those of features that are not here have no rows. */

import { BIGINT, itemType } from '@ordinaldb/columns';
import { SETTING_NAMES, showSetting } from '../settings.ts';
import { CATALOG_NAMESPACE, DATABASE, OWNER, type Relation } from './objects.ts';
import type { SystemTable } from './system-table.ts';
import { POSTGRES_TYPES, postgresTypeOf, typeModifierOf } from './types.ts';

const ACCESS_METHODS = { r: 2, i: 403, v: 0, S: 0 } as const;
const IDENTITIES = { always: 'a', byDefault: 'd' } as const;
const UTF8 = 6;

const storageOf = (length: number): string => (length < 0 ? 'x' : 'p');
const ofKind = (relations: readonly Relation[], kind: Relation['kind']): Relation[] =>
  relations.filter((relation) => relation.kind === kind);

const DESCRIBED: Record<string, SystemTable> = {
  pg_namespace: {
    columns: 'oid nspname$ nspowner nspacl$[]',
    rows: ({ namespaces }) => namespaces.map(({ oid, name }) => ({ oid, nspname: name, nspowner: OWNER.oid })),
  },
  pg_class: {
    columns: `oid relname$ relnamespace reltype reloftype relowner relam relfilenode reltablespace relpages reltuples~
      relallvisible reltoastrelid relhasindex? relisshared? relpersistence$ relkind$ relnatts relchecks relhasrules?
      relhastriggers? relhassubclass? relrowsecurity? relforcerowsecurity? relispopulated? relreplident$ relispartition?
      relrewrite relacl$[] reloptions$[] relpartbound$`,
    rows({ relations, indexes, constraints }) {
      const indexed = new Set(indexes.map(({ table }) => table));
      const checked = constraints.filter(({ kind }) => kind === 'c');
      return relations.map((relation) => ({
        oid: relation.oid,
        relname: relation.name,
        relnamespace: relation.namespace.oid,
        relowner: OWNER.oid,
        relam: ACCESS_METHODS[relation.kind],
        reltuples: -1,
        relhasindex: indexed.has(relation),
        relpersistence: 'p',
        relkind: relation.kind,
        relnatts: relation.attributes.length,
        relchecks: checked.filter(({ table }) => table === relation).length,
        relispopulated: true,
        relreplident: relation.kind === 'r' ? 'd' : 'n',
      }));
    },
  },
  pg_attribute: {
    columns: `attrelid attname$ atttypid attstattarget attlen attnum attndims atttypmod attbyval? attalign$ attstorage$
      attcompression$ attnotnull? atthasdef? atthasmissing? attidentity$ attgenerated$ attisdropped? attislocal?
      attinhcount attcollation attacl$[] attoptions$[] attfdwoptions$[]`,
    rows: ({ relations }) =>
      relations.flatMap(({ oid, kind, attributes }) =>
        attributes.map(({ name, type, notNull, default: sql, identity }, index) => ({
          attrelid: oid,
          attname: name,
          atttypid: postgresTypeOf(type).oid,
          attstattarget: -1,
          attlen: postgresTypeOf(type).length,
          attnum: index + 1,
          attndims: Number(type !== itemType(type)),
          atttypmod: typeModifierOf(type),
          attstorage: storageOf(postgresTypeOf(type).length),
          attcompression: '',
          attnotnull: kind === 'r' && notNull,
          atthasdef: kind === 'r' && sql !== undefined,
          attidentity: kind === 'r' && identity ? IDENTITIES[identity] : '',
          attgenerated: '',
          attislocal: true,
        })),
      ),
  },
  pg_attrdef: {
    columns: 'oid adrelid adnum adbin$',
    rows: ({ relations }) =>
      ofKind(relations, 'r').flatMap(({ oid, attributes }) =>
        attributes.flatMap(({ default: adbin }, index) =>
          adbin === undefined ? [] : { adrelid: oid, adnum: index + 1, adbin },
        ),
      ),
  },
  pg_type: {
    columns: `oid typname$ typnamespace typowner typlen typbyval? typtype$ typcategory$ typispreferred? typisdefined?
      typdelim$ typrelid typelem typarray typinput$ typoutput$ typreceive$ typsend$ typalign$ typstorage$ typnotnull?
      typbasetype typtypmod typndims typcollation typdefault$ typacl$[]`,
    rows: () =>
      POSTGRES_TYPES.map(({ oid, name, length, category, relatedOid }) => ({
        oid,
        typname: name,
        typnamespace: CATALOG_NAMESPACE.oid,
        typowner: OWNER.oid,
        typlen: length,
        typtype: 'b',
        typcategory: category,
        typisdefined: true,
        typdelim: ',',
        [category === 'A' ? 'typelem' : 'typarray']: relatedOid,
        typinput: category === 'A' ? 'array_in' : `${name}in`,
        typstorage: storageOf(length),
        typtypmod: -1,
      })),
  },
  pg_index: {
    columns: `indexrelid indrelid indnatts indnkeyatts indisunique? indnullsnotdistinct? indisprimary? indisexclusion?
      indimmediate? indisclustered? indisvalid? indcheckxmin? indisready? indislive? indisreplident? indkey[]
      indcollation[] indclass[] indoption$ indexprs$ indpred$`,
    rows: ({ indexes }) =>
      indexes.map(({ relation, table, key, isUnique, isPrimary }) => ({
        indexrelid: relation.oid,
        indrelid: table.oid,
        indnatts: key.length,
        indnkeyatts: key.length,
        indisunique: isUnique,
        indisprimary: isPrimary,
        indimmediate: true,
        indisvalid: true,
        indisready: true,
        indislive: true,
        indkey: key,
        indcollation: key.map(() => 0),
        indclass: key.map(() => 0),
        // Clients read this one as an `int2vector` is written, and the others through `unnest`.
        indoption: key.map(() => 0).join(' '),
      })),
  },
  pg_constraint: {
    columns: `oid conname$ connamespace contype$ condeferrable? condeferred? convalidated? conrelid contypid conindid
      conparentid confrelid confupdtype$ confdeltype$ confmatchtype$ conislocal? coninhcount connoinherit? conkey[]
      confkey[] conbin$`,
    rows: ({ constraints }) =>
      constraints.map(({ oid, name, kind, table, index, key }) => ({
        oid,
        conname: name,
        connamespace: table.namespace.oid,
        contype: kind,
        convalidated: true,
        conrelid: table.oid,
        conindid: index?.relation.oid,
        conislocal: true,
        conkey: key,
      })),
  },
  pg_sequence: {
    columns: 'seqrelid seqtypid seqstart# seqincrement# seqmax# seqmin# seqcache# seqcycle?',
    rows: ({ relations }) =>
      relations.flatMap(({ oid, sequence }) =>
        sequence
          ? {
              seqrelid: oid,
              seqtypid: postgresTypeOf(BIGINT).oid,
              seqstart: BigInt(sequence.start),
              seqincrement: BigInt(sequence.increment),
              seqmax: BigInt(sequence.max),
              seqmin: BigInt(sequence.min),
              seqcache: 1n,
              seqcycle: sequence.cycles,
            }
          : [],
      ),
  },
  pg_am: {
    columns: 'oid amname$ amtype$',
    rows: () => [
      { oid: ACCESS_METHODS.r, amname: 'columnar', amtype: 't' },
      { oid: ACCESS_METHODS.i, amname: 'btree', amtype: 'i' },
    ],
  },
  pg_database: {
    columns: `oid datname$ datdba encoding datlocprovider$ datistemplate? datallowconn? datconnlimit dattablespace
      datcollate$ datctype$ daticulocale$ datacl$[]`,
    rows: () => [
      {
        oid: 1,
        datname: DATABASE,
        datdba: OWNER.oid,
        encoding: UTF8,
        datlocprovider: 'c',
        datallowconn: true,
        datconnlimit: -1,
        datcollate: 'C',
        datctype: 'C',
      },
    ],
  },
  pg_roles: {
    columns: `rolname$ rolsuper? rolinherit? rolcreaterole? rolcreatedb? rolcanlogin? rolreplication? rolconnlimit
      rolvaliduntil$ rolbypassrls? rolconfig$[] oid`,
    rows: () => [{ oid: OWNER.oid, rolname: OWNER.name, rolinherit: true, rolcanlogin: true, rolconnlimit: -1 }],
  },
  pg_settings: {
    columns: 'name$ setting$ unit$ short_desc$',
    rows: (_, settings) => SETTING_NAMES.map((name) => ({ name, setting: showSetting(settings, name) })),
  },
  pg_tables: {
    columns: 'schemaname$ tablename$ tableowner$ tablespace$ hasindexes? hasrules? hastriggers? rowsecurity?',
    rows({ relations, indexes }) {
      const indexed = new Set(indexes.map(({ table }) => table));
      return ofKind(relations, 'r').map((table) => ({
        schemaname: table.namespace.name,
        tablename: table.name,
        tableowner: OWNER.name,
        hasindexes: indexed.has(table),
      }));
    },
  },
  pg_views: {
    columns: 'schemaname$ viewname$ viewowner$ definition$',
    rows: ({ relations }) =>
      ofKind(relations, 'v').map(({ namespace, name, definition }) => ({
        schemaname: namespace.name,
        viewname: name,
        viewowner: OWNER.name,
        definition,
      })),
  },
  pg_indexes: {
    columns: 'schemaname$ tablename$ indexname$ tablespace$ indexdef$',
    rows: ({ indexes }) =>
      indexes.map(({ relation, table }) => ({
        schemaname: table.namespace.name,
        tablename: table.name,
        indexname: relation.name,
        indexdef: relation.definition,
      })),
  },
};

const EMPTY: Record<string, string> = {
  pg_auth_members: 'roleid member grantor admin_option?',
  pg_collation: 'oid collname$ collnamespace collowner collprovider$ collencoding collcollate$ collctype$',
  pg_depend: 'classid objid objsubid refclassid refobjid refobjsubid deptype$',
  pg_description: 'objoid classoid objsubid description$',
  pg_enum: 'oid enumtypid enumsortorder~ enumlabel$',
  pg_extension: 'oid extname$ extowner extnamespace extrelocatable? extversion$',
  pg_foreign_table: 'ftrelid ftserver ftoptions$[]',
  pg_inherits: 'inhrelid inhparent inhseqno inhdetachpending?',
  pg_matviews: 'schemaname$ matviewname$ matviewowner$ tablespace$ hasindexes? ispopulated? definition$',
  pg_opclass: 'oid opcmethod opcname$ opcnamespace opcowner opcfamily opcintype opcdefault? opckeytype',
  pg_partitioned_table: 'partrelid partstrat$ partnatts partdefid partattrs[]',
  pg_policy: 'oid polname$ polrelid polcmd$ polpermissive? polroles[] polqual$ polwithcheck$',
  pg_proc:
    'oid proname$ pronamespace proowner prolang prokind$ proretset? prorettype proargtypes[] proargnames$[] prosrc$',
  pg_publication: 'oid pubname$ pubowner puballtables? pubinsert? pubupdate? pubdelete? pubtruncate? pubviaroot?',
  pg_publication_namespace: 'oid pnpubid pnnspid',
  pg_publication_rel: 'oid prpubid prrelid prqual$ prattrs[]',
  pg_range: 'rngtypid rngsubtype rngmultitypid rngcollation',
  pg_rewrite: 'oid rulename$ ev_class ev_type$ ev_enabled$ is_instead?',
  pg_shdescription: 'objoid classoid description$',
  pg_statistic_ext: 'oid stxrelid stxname$ stxnamespace stxowner stxstattarget stxkeys[] stxkind$[]',
  pg_tablespace: 'oid spcname$ spcowner spcacl$[] spcoptions$[]',
  pg_trigger: 'oid tgrelid tgparentid tgname$ tgfoid tgtype tgenabled$ tgisinternal? tgconstraint',
};

export const PG_CATALOG: ReadonlyMap<string, SystemTable> = new Map([
  ...Object.entries(DESCRIBED),
  ...Object.entries(EMPTY).map(([name, columns]) => [name, { columns }] as const),
]);
