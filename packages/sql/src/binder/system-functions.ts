/** PostgreSQL's functions that describe the session and the schema. */

import type { Scalar, ScalarType, Value } from '@ordinaldb/columns';
import { BIGINT, BOOLEAN, DOUBLE, INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, coerce, constant, type Expression, evaluateConstant } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { RESERVED } from '../parser/keywords.ts';
import { DATABASE, type Objects, OWNER, PUBLIC_NAMESPACE, qualifiedName, quoteName } from '../postgres/objects.ts';
import { PG_CATALOG } from '../postgres/pg-catalog.ts';
import { formatType, POSTGRES_TYPES, postgresTypeOf, typeModifierOf } from '../postgres/types.ts';
import { POSTGRES_VERSION, SETTING_NAMES, showSetting } from '../settings.ts';
import type { SessionCall } from './catalog.ts';
import type { Context } from './context.ts';
import { macro } from './macros.ts';
import { objectsOf } from './system-tables.ts';

type Lowering = (args: readonly Expression[], context: Context) => Expression;
export type Form = readonly [least: number, most: number, lower: Lowering];
type Pairs = readonly (readonly [Scalar, Scalar])[];

/** The value that goes with a key, or NULL. */
function lookUp(key: Expression, keyType: ScalarType, pairs: Pairs, type: ScalarType): Expression {
  const [keys, values] = [0, 1].map((side) =>
    constant(
      pairs.map((pair) => pair[side]),
      listOf(side ? type : keyType),
    ),
  );
  return call('list_extract', [values, call('list_position', [keys, coerce(key, keyType)])]);
}

const textByOid =
  (pairsOf: (objects: Objects) => Pairs): Lowering =>
  ([oid], context) =>
    lookUp(oid, INTEGER, pairsOf(objectsOf(context)), VARCHAR);

const always = (value: Scalar | null, type: ScalarType, least = 0, most = least): Form => [
  least,
  most,
  () => constant(value, type),
];
const joined = macro("a || ' ' || b");

/** A relation is given by its OID or by its name. */
const relationOid = (relation: Expression, context: Context): Expression =>
  objectCast(NAMED_OBJECTS.regclass, true)([relation, constant('oid', VARCHAR)], context);

function definitionOf(kind: string, relation: Expression, context: Context): Expression {
  const pairs = objectsOf(context).relations.flatMap((one) =>
    one.kind === kind ? [[one.oid, one.definition as string] as const] : [],
  );
  return lookUp(relationOid(relation, context), INTEGER, pairs, VARCHAR);
}

/** With a column's number other than 0, just that column. */
function indexDefinition([index, column]: readonly Expression[], context: Context): Expression {
  const whole = definitionOf('i', index, context);
  if (!column) return whole;
  const pairs = objectsOf(context).indexes.flatMap(({ relation: { oid, attributes } }) =>
    attributes.map(({ name }, at) => [`${oid} ${at + 1}`, quoteName(name)] as const),
  );
  const part = lookUp(joined([relationOid(index, context), column], context), VARCHAR, pairs, VARCHAR);
  return macro("CASE WHEN a = 0 THEN b WHEN b IS NOT NULL THEN coalesce(c, '') END")([column, whole, part], context);
}

/** Only tables take room: keys and indexes are part of their segments. */
const sizesOf = (context: Context): (readonly [number, bigint])[] =>
  objectsOf(context).relations.map(({ oid, stored }) => [oid, BigInt(stored ? context.catalog.bytesOf(stored) : 0)]);

const relationSize: Lowering = ([relation], context) =>
  lookUp(relationOid(relation, context), INTEGER, sizesOf(context), BIGINT);

const databaseSize: Lowering = (_, context) =>
  constant(
    sizesOf(context).reduce((sum, [, bytes]) => sum + bytes, 0n),
    BIGINT,
  );

/** The largest unit that leaves a number of 10 or more. */
const prettySize = macro(
  `CASE WHEN abs(a) < 10240 THEN a || ' bytes' ${['kB', 'MB', 'GB', 'TB']
    .map(
      (unit, at) =>
        `WHEN abs(a) < 10239.5 * pow(1024, ${at + 1}) THEN round(a / pow(1024, ${at + 1}))::BIGINT || ' ${unit}'`,
    )
    .join(' ')} ELSE round(a / pow(1024, 5))::BIGINT || ' PB' END`,
);

/** For each OID, the names that find it. The first is the one that it is shown by. */
type Names = (objects: Objects) => readonly (readonly [number, ...string[]])[];

const NAMED_OBJECTS: Record<string, Names> = {
  regclass: ({ relations }) => [
    ...relations.map((one) => {
      const names = [qualifiedName(one), `${one.namespace.name}.${one.name}`, `"${one.namespace.name}"."${one.name}"`];
      const bare = one.namespace === PUBLIC_NAMESPACE ? [quoteName(one.name), one.name, `"${one.name}"`] : [];
      return [one.oid, ...bare, ...names] as const;
    }),
    ...[...PG_CATALOG.keys()].map((name, index) => [1200 + index, name, `pg_catalog.${name}`] as const),
  ],
  regtype: () => POSTGRES_TYPES.map(({ oid, name, sqlName }) => [oid, sqlName, name, `pg_catalog.${name}`]),
  regnamespace: ({ namespaces }) => namespaces.map(({ oid, name }) => [oid, quoteName(name), name]),
  regrole: () => [[OWNER.oid, OWNER.name]],
};

/**
 * A cast such as `::regclass`, which has no type of its own here: a name gives its OID, and an OID its name. A second
 * argument, 'oid' or 'name', says what a further cast wants.
 */
function objectCast(namesOf: Names, isStrict: boolean): Lowering {
  return ([given, wanted], context) => {
    // A parameter that has no type yet is a name.
    const input = 'onCoerce' in given ? coerce(given, VARCHAR) : given;
    const named = namesOf(objectsOf(context));
    const text = input.kind === 'constant' && typeof input.value === 'string' ? input.value : undefined;
    const isName = input.type.kind === 'varchar' && !/^\d+$/.test(text ?? '');
    const oids = named.flatMap(([oid, ...names]) => names.map((name) => [name, oid] as const));
    if (isStrict && isName && text !== undefined && !oids.some(([name]) => name === text))
      throw new OrdinalError('UNKNOWN_TABLE', `There is nothing named "${text}".`);
    const oid = isName ? lookUp(input, VARCHAR, oids, INTEGER) : coerce(input, INTEGER);
    const givesOid = wanted?.kind === 'constant' ? wanted.value === 'oid' : input.type.kind === 'varchar';
    return givesOid
      ? oid
      : lookUp(
          oid,
          INTEGER,
          named.map(([id, name]) => [id, name]),
          VARCHAR,
        );
  };
}

function formatTypeOf([oid, modifier]: readonly Expression[], context: Context): Expression {
  const types = objectsOf(context).relations.flatMap(({ attributes }) => attributes.map(({ type }) => type));
  const sized = new Map(types.map((type) => [`${postgresTypeOf(type).oid} ${typeModifierOf(type)}`, formatType(type)]));
  return call('coalesce', [
    lookUp(joined([oid, modifier], context), VARCHAR, [...sized], VARCHAR),
    lookUp(
      oid,
      INTEGER,
      POSTGRES_TYPES.map((one) => [one.oid, one.sqlName]),
      VARCHAR,
    ),
  ]);
}

function serialSequence([table, column]: readonly Expression[], context: Context): Expression {
  const pairs = objectsOf(context).relations.flatMap(({ oid, attributes }) =>
    attributes.flatMap(({ name, sequence }) => (sequence ? [[`${oid} ${name}`, sequence] as const] : [])),
  );
  const oid = objectCast(NAMED_OBJECTS.regclass, false)([table], context);
  return lookUp(joined([oid, column], context), VARCHAR, pairs, VARCHAR);
}

function currentSetting([name, mayBeMissing]: readonly Expression[], { catalog }: Context): Expression {
  if (name.kind === 'constant' && !(mayBeMissing?.kind === 'constant' && mayBeMissing.value) && name.value !== null)
    return constant(showSetting(catalog.settings, String(name.value)), VARCHAR);
  const pairs = SETTING_NAMES.map((known) => [known, showSetting(catalog.settings, known)] as const);
  return lookUp(call('lower', [name]), VARCHAR, pairs, VARCHAR);
}

/** It acts once, before its statement runs, so its arguments are constants. */
function sessionCall(name: SessionCall['name'], parameters: readonly ScalarType[], type: ScalarType): [string, Form] {
  const lower: Lowering = (args, { catalog }) => {
    // An advisory lock's key may also be given as two halves.
    const types = args.length > parameters.length ? [INTEGER, INTEGER] : parameters;
    const values = args.map((arg, index) => constantOf(coerce(arg, types[index]), name));
    return constant(catalog.perform({ name, args: values }), type);
  };
  return [name, [parameters.length, parameters[0] === BIGINT ? 2 : parameters.length, lower]];
}

const KEYWORD = `^(${[...RESERVED].join('|').toLowerCase()})$`;
const visible = (kind: string): [string, Form] => [`pg_${kind}_is_visible`, always(true, BOOLEAN, 1)];
const privilege = (kind: string): [string, Form] => [`has_${kind}_privilege`, always(true, BOOLEAN, 2, 4)];

/** These may also be written with no parentheses, where no column has the name. */
export const BARE_FUNCTIONS: ReadonlyMap<string, Form> = new Map([
  ['current_catalog', always(DATABASE, VARCHAR)],
  ['current_schema', always(PUBLIC_NAMESPACE.name, VARCHAR)],
  ...['current_user', 'current_role', 'session_user', 'user'].map((name): [string, Form] => [
    name,
    always(OWNER.name, VARCHAR),
  ]),
]);

export const SYSTEM_FUNCTIONS: ReadonlyMap<string, Form> = new Map<string, Form>([
  ...BARE_FUNCTIONS,
  ['current_database', always(DATABASE, VARCHAR)],
  ['current_schemas', [1, 1, macro("CASE WHEN a THEN ['pg_catalog', 'public'] ELSE ['public'] END")]],
  ['current_setting', [1, 2, currentSetting]],
  ['version', always(`PostgreSQL ${POSTGRES_VERSION}.0 (ordinaldb)`, VARCHAR)],
  ['pg_is_in_recovery', always(false, BOOLEAN)],
  ['pg_encoding_to_char', always('UTF8', VARCHAR, 1)],
  ['pg_get_userbyid', always(OWNER.name, VARCHAR, 1)],
  ...['table', 'type', 'function', 'collation'].map(visible),
  ...['schema', 'table', 'column', 'any_column', 'database', 'sequence'].map(privilege),

  ...Object.entries(NAMED_OBJECTS).flatMap(([name, namesOf]): [string, Form][] => [
    [name, [1, 2, objectCast(namesOf, true)]],
    [`to_${name}`, [1, 2, objectCast(namesOf, false)]],
  ]),
  ['format_type', [2, 2, formatTypeOf]],
  ['pg_get_expr', [2, 3, ([sql]) => sql]],
  ['pg_get_viewdef', [1, 2, ([view], context) => definitionOf('v', view, context)]],
  ['pg_get_indexdef', [1, 3, indexDefinition]],
  ['pg_get_constraintdef', [1, 2, textByOid(({ constraints }) => constraints.map((one) => [one.oid, one.definition]))]],
  ['pg_get_serial_sequence', [2, 2, serialSequence]],
  ['pg_typeof', [1, 1, ([{ type }]) => constant(postgresTypeOf(type).sqlName, VARCHAR)]],
  ...['table', 'relation', 'total_relation'].map((kind): [string, Form] => [`pg_${kind}_size`, [1, 1, relationSize]]),
  ['pg_indexes_size', always(0n, BIGINT, 1)],
  ['pg_database_size', [1, 1, databaseSize]],
  ['pg_size_pretty', [1, 1, ([bytes], context) => prettySize([coerce(bytes, BIGINT)], context)]],
  // There are no comments, stored functions, rules, triggers, partitions, statistics objects or publications.
  ...[
    'obj_description',
    'col_description',
    'shobj_description',
    'pg_get_function_arguments',
    'pg_get_function_result',
    'pg_get_ruledef',
    'pg_get_triggerdef',
    'pg_get_statisticsobjdef_columns',
  ].map((name): [string, Form] => [name, always(null, VARCHAR, 1, 2)]),
  ['pg_partition_ancestors', always(null, INTEGER, 1)],
  ['pg_relation_is_publishable', always(false, BOOLEAN, 1)],

  [
    'quote_ident',
    [
      1,
      1,
      macro(
        `CASE WHEN regexp_full_match(a, '[a-z_][a-z0-9_$]*') AND NOT regexp_matches(a, '${KEYWORD}') THEN a ELSE '"' || replace(a, '"', '""') || '"' END`,
      ),
    ],
  ],
  ['quote_literal', [1, 1, macro("'''' || replace(a::VARCHAR, '''', '''''') || ''''")]],
  ['parse_ident', [1, 1, parseIdentifier]],
  ['array_remove', [2, 2, macro('list_filter(a, item -> item IS DISTINCT FROM b)')]],
  ['array_lower', [2, 2, macro('CASE WHEN b = 1 AND len(a) > 0 THEN 1 END')]],
  ['array_upper', [2, 2, macro('CASE WHEN b = 1 AND len(a) > 0 THEN len(a)::INTEGER END')]],

  sessionCall('set_config', [VARCHAR, VARCHAR, BOOLEAN], VARCHAR),
  sessionCall('pg_sleep', [DOUBLE], VARCHAR),
  sessionCall('pg_backend_pid', [], INTEGER),
  sessionCall('pg_cancel_backend', [INTEGER], BOOLEAN),
  sessionCall('pg_advisory_lock', [BIGINT], VARCHAR),
  sessionCall('pg_advisory_xact_lock', [BIGINT], VARCHAR),
  sessionCall('pg_try_advisory_lock', [BIGINT], BOOLEAN),
  sessionCall('pg_try_advisory_xact_lock', [BIGINT], BOOLEAN),
  sessionCall('pg_advisory_unlock', [BIGINT], BOOLEAN),
  sessionCall('pg_advisory_unlock_all', [], VARCHAR),
]);

function parseIdentifier([argument]: readonly Expression[]): Expression {
  const text = constantOf(coerce(argument, VARCHAR), 'parse_ident');
  const parts = String(text).match(/"(?:[^"]|"")*"|[^.\s"]+/g) ?? [];
  const names = parts.map((part) => (part[0] === '"' ? part.slice(1, -1).replaceAll('""', '"') : part.toLowerCase()));
  return constant(text === null ? null : names, listOf(VARCHAR));
}

function constantOf(argument: Expression, name: string): Value {
  const isConstant = ({ kind, args }: Expression): boolean =>
    !['column', 'subquery', 'parameter'].includes(kind) && args.every(isConstant);
  if (isConstant(argument)) return evaluateConstant(argument);
  throw new OrdinalError('UNSUPPORTED', `${name} is supported only with constant arguments.`);
}
