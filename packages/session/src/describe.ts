/** What a statement takes and gives, found without running it. */

import { type DataType, VARCHAR } from '@ordinaldb/columns';
import type { OutputField } from '@ordinaldb/io';
import { bind, type Command, Parameters, type Statement, TypedParameter, UntypedParameter } from '@ordinaldb/sql';
import { Externals } from './externals.ts';
import type { SessionScope } from './scope.ts';
import { fieldsOf } from './statement.ts';

export interface Description {
  readonly kind: Command['kind'];
  readonly parameterTypes: readonly DataType[];
  /** Those of its output, when it runs with a `TypedParameter` of each of those types. */
  readonly fields: readonly OutputField[];
}

/** A parameter with no declared type gets the one that its place calls for, or else VARCHAR. */
export async function describeStatement(
  session: SessionScope,
  statement: Statement,
  declared: readonly (DataType | undefined)[],
  signal?: AbortSignal,
): Promise<Description> {
  await using externals = new Externals(session, signal, 'skip');
  await using query = await session.engine.begin(signal, session.target);
  const bindWith = (values: readonly unknown[]): Promise<Command> =>
    externals.bind(query, (catalog) => bind(statement, catalog, new Parameters(values)));
  const unknowns = Array.from({ length: statement.source.parameterCount }, (_, index) => {
    const type = declared[index];
    return type ? new TypedParameter(null, type) : new UntypedParameter();
  });
  if (unknowns.some(({ type }) => !type)) await bindWith(unknowns);
  const parameterTypes = unknowns.map(({ type }) => type ?? VARCHAR);
  const command = await bindWith(parameterTypes.map((type) => new TypedParameter(null, type)));
  return { kind: command.kind, parameterTypes, fields: fieldsOf(command, query) };
}
