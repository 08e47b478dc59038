/** CREATE SEQUENCE, and the functions that name a sequence. */

import { BIGINT, BOOLEAN, exactRange, isInteger, typeName, VARCHAR } from '@ordinaldb/columns';
import {
  coerce,
  currval,
  type Expression,
  evaluateConstant,
  isConstant,
  nextval,
  type SequenceAccess,
  setval,
  TRUE,
} from '@ordinaldb/exec';
import { nodeCrypto, OrdinalError, suggest } from '@ordinaldb/runtime';
import { findNamed, objectsOfKind, type Sequence } from '@ordinaldb/storage';
import type { Node, NodeOf, QualifiedName } from '../ast.ts';
import type { Step } from '../command.ts';
import type { CreateSequence, SequenceOptions } from '../definition-ast.ts';
import { Cursor } from '../parser/cursor.ts';
import { MAIN_SCHEMA, parseTableName } from '../parser/names.ts';
import { quoteName } from '../postgres/objects.ts';
import { Source } from '../source.ts';
import { explicitCast } from './casts.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Context } from './context.ts';
import { lifetimeOf, newName, placeOf, storedName } from './stored-names.ts';

export const SEQUENCE_FUNCTIONS: ReadonlyMap<string, readonly [least: number, most: number]> = new Map([
  ['nextval', [1, 1]],
  ['currval', [1, 1]],
  ['setval', [2, 3]],
]);

export const sequencesOf = ({ objects }: SqlCatalog): Sequence[] => objectsOfKind(objects, 'sequence');

export function defineSequence(name: string, options: SequenceOptions, catalog: SqlCatalog): Sequence {
  const { type = BIGINT, increment = 1n, cycles = false } = options;
  const refusal = (problem: string): OrdinalError => new OrdinalError('BAD_ARGUMENT', `A sequence ${problem}.`);
  if (!isInteger(type)) throw refusal(`gives integers, not ${typeName(type)}`);
  const [least, greatest] = exactRange(type).map((bound) => BigInt(bound));
  const { min = increment > 0 ? 1n : least, max = increment > 0 ? greatest : -1n } = options;
  const { start = increment > 0 ? min : max } = options;
  if (increment === 0n) throw refusal('cannot have an INCREMENT of 0');
  // A sequence that has given no number stands one step before its start.
  if (min < least || max > greatest || [increment, start - increment].some((one) => BigInt.asIntN(64, one) !== one))
    throw refusal(`must stay within the range of ${typeName(type)}`);
  if (min >= max) throw refusal(`needs a MINVALUE (${min}) below its MAXVALUE (${max})`);
  if (start < min || start > max) throw refusal(`cannot START at ${start}, as it runs from ${min} to ${max}`);
  const numbers = { start: `${start}`, increment: `${increment}`, min: `${min}`, max: `${max}` };
  return { kind: 'sequence', name, id: nodeCrypto().randomUUID(), ...numbers, cycles, ...lifetimeOf(name, catalog) };
}

export function bindCreateSequence(create: CreateSequence, context: Context): Step[] {
  const { catalog, source } = context;
  const name = newName(create, context);
  if (create.ifExists === 'ignore' && findNamed(sequencesOf(catalog), name)) return [];
  const object = source.blaming(create.name, () => defineSequence(name, create.options, catalog));
  return [{ kind: 'createObject', object, orReplace: create.ifExists === 'replace' }];
}

/** The SQL that draws from the sequence of a stored name. */
export function drawingFrom(stored: string, catalog: SqlCatalog): string {
  const { schema, name } = placeOf(stored, catalog);
  const parts = schema === MAIN_SCHEMA ? [name] : [schema, name];
  return `nextval('${parts.map(quoteName).join('.').replaceAll("'", "''")}')`;
}

export function sequenceNamed(name: QualifiedName, catalog: SqlCatalog): Sequence {
  const all = sequencesOf(catalog);
  const stored = storedName(name, [all], catalog);
  const sequence = findNamed(all, stored);
  if (sequence) return sequence;
  const names = all.map((other) => other.name);
  throw new OrdinalError('UNKNOWN_TABLE', `There is no sequence "${stored}".${suggest(stored, names)}`);
}

/** The text is a name as SQL writes it. One that is not is taken as it stands. */
function nameIn(text: string): QualifiedName {
  try {
    const cursor = new Cursor(new Source(text));
    const name = parseTableName(cursor);
    if (cursor.token.kind === 'end') return name;
  } catch (error) {
    if (!(error instanceof OrdinalError)) throw error;
  }
  return { text, start: 0, end: 0 };
}

export function bindSequenceCall(
  { name, args }: NodeOf<'call'>,
  context: Context,
  bind: (node: Node) => Expression,
): Expression {
  const [least, most] = SEQUENCE_FUNCTIONS.get(name) as readonly number[];
  if (args.length < least || args.length > most)
    throw new OrdinalError('TYPE_MISMATCH', `The function ${name} does not take ${args.length} arguments.`);
  const [first, ...rest] = args;
  const named = bind(first.kind === 'call' && first.name === 'regclass' ? first.args[0] : first);
  if (!isConstant(named)) throw new OrdinalError('UNSUPPORTED', `${name} needs the name of a sequence as a constant.`);
  const text = evaluateConstant(coerce(named, VARCHAR)) as string | null;
  if (text === null) return coerce(coerce(named, VARCHAR), BIGINT);
  context.parameters.noteClock();
  const { catalog } = context;
  const access: SequenceAccess = catalog.sequence(sequenceNamed(nameIn(text), catalog), name !== 'currval');
  if (name !== 'setval') return (name === 'nextval' ? nextval : currval)(access);
  const [number, isDrawn = TRUE] = rest.map((arg) => bind(arg));
  return setval(access, [explicitCast(number, BIGINT, false), explicitCast(isDrawn, BOOLEAN, false)]);
}
