import { findNamed, newPosition, type Sequence, type SequencePosition, type WriteTarget } from '@ordinaldb/storage';

/** What a session has of its own in the database, and shares with its transactions. */
export class SessionLocals {
  /** Whether it has ever made anything temporary. */
  hasTemporaries = false;
  readonly #seen = new Map<string, SequencePosition>();
  #temporaryPrefix: string | undefined;

  /** What the stored names of its temporary tables, views and sequences start with. */
  get temporaryPrefix(): string {
    this.#temporaryPrefix ??= `temp_${Math.floor(Math.random() * 2 ** 52).toString(36)}.`;
    return this.#temporaryPrefix;
  }

  /** Where it last left a sequence, for `currval`. */
  seenOf({ id }: Sequence): SequencePosition {
    const seen = this.#seen.get(id) ?? newPosition();
    this.#seen.set(id, seen);
    return seen;
  }

  /** Whether a table or another object is there for this session. */
  sees({ name, temporary }: { readonly name: string; readonly temporary?: boolean }): boolean {
    return !temporary || name.startsWith(this.temporaryPrefix);
  }

  /** The stored name of a table that the library was given: that of a temporary one, if there is such. */
  async tableName(name: string, target: WriteTarget): Promise<string> {
    return (this.hasTemporaries && findNamed(await target.tables(), this.temporaryPrefix + name)?.name) || name;
  }

  /** Drops all that is temporary, and forgets the numbers that it drew. */
  async clear(target: WriteTarget): Promise<void> {
    this.#seen.clear();
    if (this.hasTemporaries) await target.dropTemporaries(this.temporaryPrefix);
    this.hasTemporaries = false;
  }
}
