/** The statements that a client has prepared, and the binding of their parameters. */

import type { DataType, Field } from '@ordinaldb/columns';
import { VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Session } from '@ordinaldb/session';
import { givesRows, postgresTypeOf, type Statement, typeOfOid } from '@ordinaldb/sql';
import { PostgresError } from './errors.ts';
import { POSTGRES_LIMITS } from './options.ts';
import { Portal } from './portal.ts';
import { formatAt } from './rows.ts';
import { parameterOf } from './values/parameters.ts';
import type { Message } from './wire/message.ts';

/** With either, the client leaves a parameter's type to the server. */
const UNDECLARED_OIDS = [0, 705];

export interface Prepared {
  readonly statement: Statement | undefined;
  readonly parameters: readonly { readonly type: DataType; readonly oid: number }[];
  /** Absent if it gives no rows. */
  readonly fields: readonly Field[] | undefined;
  /** The tables that it was last found to give those fields for. */
  schemas: object;
}

export async function prepare(
  session: Session,
  statement: Statement | undefined,
  oids: readonly number[],
): Promise<Prepared> {
  const declared = oids.map((oid, index) => {
    const type = typeOfOid(oid);
    if (type || UNDECLARED_OIDS.includes(oid)) return type;
    throw new OrdinalError(
      'UNSUPPORTED',
      `Parameter $${index + 1} has the type with OID ${oid}, which is not supported.`,
    );
  });
  const count = statement?.source.parameterCount ?? 0;
  if (count > 0xffff)
    throw new OrdinalError('LIMIT_EXCEEDED', 'A statement has more than the limit of 65535 parameters.');
  const schemas = await session.target.tables();
  const hasRows = statement !== undefined && givesRows(statement);
  const description =
    statement && (hasRows || count > 0) ? await session.describe(statement, declared.slice(0, count)) : undefined;
  const parameters = Array.from({ length: Math.max(count, oids.length) }, (_, index) => {
    const type = declared[index] ?? description?.parameterTypes[index] ?? VARCHAR;
    return { type, oid: declared[index] ? oids[index] : postgresTypeOf(type).oid };
  });
  return { statement, parameters, fields: hasRows ? description?.fields : undefined, schemas };
}

/** Drivers prepare a statement again by themselves only if this is found at Bind, as PostgreSQL finds it. */
export async function revalidate(session: Session, prepared: Prepared): Promise<void> {
  const { statement, parameters, fields } = prepared;
  const schemas = await session.target.tables();
  if (!statement || !fields || schemas === prepared.schemas) return;
  const types = parameters.map(({ type }) => type);
  expectSameColumns(fields, (await session.describe(statement, types)).fields);
  prepared.schemas = schemas;
}

export function expectSameColumns(described: readonly Field[], fields: readonly Field[]): void {
  const isSame = ({ name, type }: Field, index: number): boolean =>
    name === fields[index].name && postgresTypeOf(type).oid === postgresTypeOf(fields[index].type).oid;
  if (described.length === fields.length && described.every(isSame)) return;
  const message = 'The columns of this statement have changed since it was prepared. Prepare it again.';
  throw new PostgresError('0A000', message, { routine: 'RevalidateCachedQuery' });
}

export function onlyStatement([first, second]: readonly Statement[]): Statement | undefined {
  if (second) throw second.source.error(second, 'SYNTAX', 'A prepared statement cannot have several statements.');
  return first;
}

/** Reads the rest of a Bind message. */
export function bindPortal({ statement, parameters, fields }: Prepared, message: Message): Portal {
  const codes = message.list(() => message.uint16());
  const values = message.list(() => message.value());
  const formatCodes = message.list(() => message.uint16());
  const fits = (list: readonly number[], count: number): boolean =>
    (list.length <= 1 || list.length === count) && list.every((code) => code <= 1);
  if (values.length !== parameters.length)
    throw new PostgresError(
      '08P01',
      `The statement takes ${parameters.length} parameters, but ${values.length} were sent.`,
    );
  if (!fits(codes, values.length) || (fields && !fits(formatCodes, fields.length)))
    throw new PostgresError('08P01', 'The formats do not match the parameters or the columns.');
  const bound = values
    .slice(0, statement?.source.parameterCount ?? 0)
    .map((bytes, index) => parameterOf(bytes, formatAt(codes, index), parameters[index].type, index + 1));
  return new Portal(statement, bound, formatCodes, fields);
}

export class PreparedStatements {
  readonly #byName = new Map<string, Prepared>();
  #bytes = 0;

  get(name: string): Prepared {
    const prepared = this.#byName.get(name);
    if (prepared) return prepared;
    throw new PostgresError('26000', `There is no prepared statement "${name}".`, {
      routine: 'FetchPreparedStatement',
    });
  }

  /** The one with no name is replaced by the next. */
  set(name: string, prepared: Prepared): void {
    if (name !== '') {
      if (this.#byName.has(name)) throw new PostgresError('42P05', `The prepared statement "${name}" exists already.`);
      const { statements, statementBytes } = POSTGRES_LIMITS;
      if (this.#byName.size >= statements || this.#bytes + bytesOf(name, prepared) > statementBytes) {
        const limits = `${statements} prepared statements, or ${statementBytes / 2 ** 20} MB of them`;
        throw new OrdinalError('LIMIT_EXCEEDED', `The connection has its limit of ${limits}.`);
      }
      this.#bytes += bytesOf(name, prepared);
    }
    this.#byName.set(name, prepared);
  }

  delete(name: string): void {
    const prepared = this.#byName.get(name);
    if (prepared && name !== '') this.#bytes -= bytesOf(name, prepared);
    this.#byName.delete(name);
  }

  clear(): void {
    this.#byName.clear();
    this.#bytes = 0;
  }
}

const bytesOf = (name: string, { statement, parameters }: Prepared): number =>
  name.length + (statement?.source.text.length ?? 0) + 16 * parameters.length;
