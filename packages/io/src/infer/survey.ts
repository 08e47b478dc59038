import { isNumeric, isTemporal, itemType } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS, type TableSchema } from '@ordinaldb/storage';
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

/** The evidence of all the batches so far, by column, and the layout that follows from it. */
export class Survey {
  readonly #table: string;
  readonly #existing: TableSchema | undefined;
  readonly #findings = new Map<string, Finding>();

  /** An existing table has its types already, and leaves only notations to find. */
  constructor(table: string, existing?: TableSchema) {
    this.#table = existing?.name ?? table;
    this.#existing = existing;
  }

  add(findings: readonly Finding[]): void {
    for (const finding of findings) {
      const known = this.#findings.get(foldName(finding.name));
      this.#findings.set(foldName(finding.name), known ? { ...known, ...addEvidence(known, finding) } : finding);
    }
    if (this.#findings.size > MAX_COLUMNS) throw tooManyColumns(`The data for table "${this.#table}"`);
  }

  layout(): Layout {
    const numbers = this.#consensus(NUMBERS);
    const times = this.#consensus(TIMES);
    const notationOf = (seen = 0): Notation | undefined =>
      provenNotation(seen) ?? (seen & Seen.DOUBT ? (seen & TIMES ? times : numbers) : undefined);
    const findings = [...this.#findings.values()];
    const names = findings.map(({ name }) => name);
    const fields =
      this.#existing?.columns ??
      findings
        .filter((finding) => !isAbsentParent(finding.name, finding, names))
        .map((finding) => ({ name: finding.name, type: inferType(finding, notationOf(finding.seen)) }));
    const columns = fields.map(({ name, type }) => {
      const hasNotation = isNumeric(itemType(type)) || isTemporal(itemType(type));
      return { name, type, notation: hasNotation ? notationOf(this.#seen(name)) : undefined };
    });
    return { name: this.#table, columns };
  }

  /** Whether a value can be read in two ways, and nothing so far says which. */
  hasDoubt(): boolean {
    return this.layout().columns.some(
      ({ name, type, notation }) => !notation && itemType(type).kind !== 'varchar' && this.#seen(name) & Seen.DOUBT,
    );
  }

  /** What the user may not expect of the layout. */
  *warnings(): Iterable<string> {
    for (const { name, type } of this.layout().columns) {
      const { seen = 0, stray } = this.#findings.get(foldName(name)) ?? {};
      if (itemType(type).kind !== 'varchar') {
        if (seen & Seen.SHORT_YEAR) yield `Column "${name}" has years of two digits, which were read as 1969 to 2068.`;
      } else if (seen & Seen.NESTED) {
        yield `Column "${name}" has nested values, so it is stored as JSON text.`;
      } else if (!this.#existing && stray && !(seen & Seen.PROSE)) {
        yield `Column "${name}" is stored as text because of ${stray}.`;
      } else if (!this.#existing && !(seen & Seen.TEXT) && seen & (NUMBERS | TIMES) & ~Seen.NOT_FINITE) {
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
