import { type DataType, isNumeric, isTemporal, itemType, sameType, typeName, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { findNamed, foldName, MAX_COLUMNS, type TableSchema } from '@ordinaldb/storage';
import { type InputBatch, isAbsentParent, type Layout } from '../batch.ts';
import {
  addEvidence,
  BOTH_NOTATIONS,
  type Evidence,
  inferType,
  type Notation,
  NUMBERS,
  Seen,
  TIMES,
} from './evidence.ts';

export interface Finding extends Evidence {
  readonly name: string;
}

export function findingsOf(batch: InputBatch): Finding[] {
  return batch.columns.map((column) => ({ name: column.name, ...column.evidence() }));
}

/** What is known of the columns of files before they are read. Their values are never changed to fit, unless a type was chosen. */
export interface Declarations {
  /** The user's types, by a column's name or position. */
  readonly chosen: readonly { readonly key: string | number; readonly type: DataType }[];
  readonly allVarchar?: boolean;
  /** The columns that a table's log gives, in their order. */
  readonly schema: readonly { readonly name: string; readonly type?: DataType }[];
}

/** The evidence of all the batches so far, by column, and the layout that follows from it. */
export class Survey {
  readonly #table: string;
  readonly #existing: TableSchema | undefined;
  readonly #declarations: Declarations | undefined;
  readonly #findings = new Map<string, Finding>();

  /** An existing table has its types already, and leaves only notations to find. */
  constructor(table: string, existing?: TableSchema, declarations?: Declarations) {
    this.#table = existing?.name ?? table;
    this.#existing = existing;
    this.#declarations = declarations;
    this.add(declarations?.schema.map(({ name }) => ({ name, seen: 0 })) ?? []);
  }

  add(findings: readonly Finding[]): void {
    for (const finding of findings) {
      const known = this.#findings.get(foldName(finding.name));
      this.#findings.set(foldName(finding.name), known ? { ...known, ...addEvidence(known, finding) } : finding);
    }
    if (this.#findings.size > MAX_COLUMNS) throw tooManyColumns(`The data for table "${this.#table}"`);
  }

  evidenceOf(name: string): Evidence {
    return this.#findings.get(foldName(name)) ?? { seen: 0 };
  }

  layout(): Layout {
    const numbers = this.#consensus(NUMBERS);
    const times = this.#consensus(TIMES);
    const notationOf = (seen = 0): Notation | undefined => {
      if (seen & Seen.MAY_START_WITH_YEAR && !(seen & Seen.ENDS_WITH_YEAR)) return undefined;
      const shared = (seen & TIMES ? times : numbers) ?? (seen & Seen.LEANS_US ? 'us' : undefined);
      return provenNotation(seen) ?? (seen & Seen.DOUBT ? shared : undefined);
    };
    const { chosen = [], allVarchar, schema = [] } = this.#declarations ?? {};
    const chosenType = (name: string, index: number): DataType | undefined =>
      chosen.find(({ key }) => (typeof key === 'number' ? key === index : foldName(key) === foldName(name)))?.type;
    const declared = new Map(schema.map(({ name, type }) => [foldName(name), type]));
    const findings = [...this.#findings.values()];
    const names = findings.map(({ name }) => name);
    const fields =
      this.#existing?.columns ??
      findings
        .filter((finding) => !isAbsentParent(finding.name, finding, names))
        .map((finding, index) => {
          const given =
            chosenType(finding.name, index) ?? (allVarchar ? VARCHAR : declared.get(foldName(finding.name)));
          return { name: finding.name, type: given ?? inferType(finding, notationOf(finding.seen)) };
        });
    const columns = fields.map(({ name, type }, index) => {
      const hasNotation = isNumeric(itemType(type)) || isTemporal(itemType(type));
      const isExact = this.#declarations !== undefined && !chosenType(name, index);
      return { name, type, notation: hasNotation ? notationOf(this.#seen(name)) : undefined, isExact };
    });
    return { name: this.#table, columns };
  }

  /** Once every file has been surveyed, refuses a chosen type that is for no column, or is not its column's. */
  checkChosenTypes(): void {
    const { columns } = this.layout();
    for (const { key, type } of this.#declarations?.chosen ?? []) {
      const column = typeof key === 'number' ? columns[key] : findNamed(columns, key);
      if (column && sameType(column.type, type)) continue;
      const problem = column
        ? `gives "${column.name}" the type ${typeName(type)}, but in the table it is ${typeName(column.type)}.`
        : typeof key === 'number'
          ? `has more types than the ${columns.length} columns.`
          : `names "${key}", but there is no such column.${suggest(
              key,
              columns.map(({ name }) => name),
            )}`;
      throw new OrdinalError('BAD_ARGUMENT', `The option types ${problem}`);
    }
  }

  /** Whether a value can be read in two ways, and nothing so far says which. */
  hasDoubt(): boolean {
    return this.layout().columns.some(
      ({ name, type, notation }) => !notation && itemType(type).kind !== 'varchar' && this.#seen(name) & Seen.DOUBT,
    );
  }

  /** What the user may not expect of the layout. */
  *warnings(): Iterable<string> {
    for (const { name, type, isExact } of this.layout().columns) {
      const isInferred = !this.#existing && isExact && !this.#declarations?.allVarchar;
      const { seen = 0, stray } = this.#findings.get(foldName(name)) ?? {};
      if (itemType(type).kind !== 'varchar') {
        if (seen & Seen.SHORT_YEAR) yield `Column "${name}" has years of two digits, which were read as 1969 to 2068.`;
      } else if (seen & Seen.NESTED) {
        yield `Column "${name}" has nested values, so it is stored as JSON text.`;
      } else if (isInferred && stray && !(seen & Seen.PROSE)) {
        yield `Column "${name}" is stored as text because of ${stray}.`;
      } else if (isInferred && !(seen & Seen.TEXT) && seen & (NUMBERS | TIMES) & ~Seen.NOT_FINITE) {
        yield `Column "${name}" mixes values that no one type or notation holds exactly, so it is stored as text.`;
      }
    }
  }

  #seen(name: string): number {
    return this.#findings.get(foldName(name))?.seen ?? 0;
  }

  /** The notation of all the columns of a family that prove one, if they agree. */
  #consensus(family: number): Notation | undefined {
    let seen = 0;
    for (const finding of this.#findings.values()) {
      if (finding.seen & family && !(finding.seen & Seen.TEXT)) seen |= finding.seen;
    }
    return (seen & BOTH_NOTATIONS) === BOTH_NOTATIONS ? undefined : provenNotation(seen);
  }
}

function provenNotation(seen: number): Notation | undefined {
  if (seen & Seen.US_ONLY) return 'us';
  return seen & Seen.EUROPEAN_ONLY ? 'european' : undefined;
}

export function tooManyColumns(subject: string): OrdinalError {
  return new OrdinalError('LIMIT_EXCEEDED', `${subject} has more than the limit of ${MAX_COLUMNS} columns.`);
}
