/** A query that runs again is not bound again, and keeps the pure phase of its planning. */

import { type Plan, type PreparedPlan, prepare, type Settings, withParameters } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { bind, type Command, Parameters, type QueryCommand, type SqlCatalog, type Statement } from '@ordinaldb/sql';

export interface ReusedQuery extends QueryCommand {
  /** What to run in place of `plan`, which has placeholders for parameters. */
  readonly prepared?: Plan;
}

interface Prepared {
  readonly command: QueryCommand;
  readonly plan: PreparedPlan;
  readonly parameters: Parameters;
  /** What it was bound against. */
  readonly schemas: SqlCatalog['schemas'];
  readonly objects: readonly object[];
  readonly settings: Settings;
}

const QUERIES: ReadonlySet<string> = new Set<Statement['kind']>(['select', 'setOperation', 'with']);

/** The statements that have run, and what is kept of them. Most run just once, so the first run keeps nothing. */
const known = new WeakMap<Statement, Prepared | undefined>();

const areSame = (a: readonly object[], b: readonly object[]): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

function commandOf({ command, plan, parameters }: Prepared, values: readonly unknown[]): ReusedQuery | undefined {
  const constants = parameters.constantsFor(values);
  return constants && { ...command, prepared: withParameters(plan, constants) };
}

export function bindOrReuse(
  statement: Statement,
  catalog: SqlCatalog,
  values: readonly unknown[],
  settings: Settings,
): Command {
  const bindOnce = (): Command => bind(statement, catalog, new Parameters(values));
  // The pure phase makes cached CTEs, so an engine that has none plans each run itself.
  if (!QUERIES.has(statement.kind) || catalog.groupingSets) return bindOnce();
  const [hasRun, kept] = [known.has(statement), known.get(statement)];
  const { schemas, objects } = catalog;
  const isCurrent = kept?.settings === settings && areSame(kept.schemas, schemas) && areSame(kept.objects, objects);
  const reused = isCurrent && commandOf(kept, values);
  if (reused) return reused;
  known.set(statement, undefined);
  if (!hasRun) return bindOnce();

  let readsOutside = false;
  const external: SqlCatalog['external'] = (request) => {
    readsOutside = true;
    return catalog.external(request);
  };
  const perform: SqlCatalog['perform'] = (call) => {
    readsOutside = true;
    return catalog.perform(call);
  };
  const bytesOf: SqlCatalog['bytesOf'] = (table) => {
    readsOutside = true;
    return catalog.bytesOf(table);
  };
  const parameters = new Parameters(values, true);
  let command: Command;
  try {
    command = bind(statement, { ...catalog, external, perform, bytesOf }, parameters);
  } catch (error) {
    // A placeholder may stand where only a value will do.
    if (error instanceof OrdinalError) return bindOnce();
    throw error;
  }
  if (command.kind !== 'query') return bindOnce();
  const prepared = { command, plan: prepare(command.plan, settings), parameters, schemas, objects, settings };
  if (parameters.isReusable && !readsOutside) known.set(statement, prepared);
  return commandOf(prepared, values) ?? bindOnce();
}
