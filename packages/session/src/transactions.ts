import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, type Transaction, type WriteTarget } from '@ordinaldb/storage';

interface Level {
  /** Of a savepoint. */
  readonly name?: string;
  readonly transaction: Transaction;
}

const MOST_SAVEPOINTS = 1000;

/** An open transaction and its savepoints. Each savepoint is a transaction inside the one before it. */
export class TransactionStack {
  /** `now()` stands still within a transaction. */
  readonly startedAt: Date;
  readonly #parent: WriteTarget;
  readonly #levels: Level[];

  constructor(parent: WriteTarget, startedAt = new Date()) {
    this.startedAt = startedAt;
    this.#parent = parent;
    this.#levels = [{ transaction: parent.begin() }];
  }

  /** Where reads start from and writes go. */
  get innermost(): Transaction {
    return (this.#levels.at(-1) as Level).transaction;
  }

  /** Moves on to the latest commit, unless it has written something or has savepoints. */
  async refresh(): Promise<void> {
    const [{ transaction }] = this.#levels;
    if (this.#levels.length > 1 || transaction.hasWritten) return;
    this.#levels[0] = { transaction: this.#parent.begin() };
    await transaction.rollBack();
  }

  save(name: string): void {
    if (this.#levels.length > MOST_SAVEPOINTS)
      throw new OrdinalError('LIMIT_EXCEEDED', `A transaction may have at most ${MOST_SAVEPOINTS} savepoints at once.`);
    this.#levels.push({ name: foldName(name), transaction: this.innermost.begin() });
  }

  /** Keeps what was done since the savepoint, and forgets it and the later ones. */
  async release(name: string): Promise<void> {
    await this.#commitDownTo(this.#depthOf(name));
  }

  async rollBackTo(name: string): Promise<void> {
    const [{ transaction }] = this.#levels.splice(this.#depthOf(name));
    await transaction.rollBack();
    this.save(name);
  }

  async commit(): Promise<void> {
    await this.#commitDownTo(1);
    await this.innermost.commit();
  }

  /** Does nothing if it has ended. */
  rollBack(): Promise<void> {
    return this.#levels[0].transaction.rollBack();
  }

  async #commitDownTo(depth: number): Promise<void> {
    for (const { transaction } of this.#levels.splice(depth).reverse()) await transaction.commit();
  }

  #depthOf(name: string): number {
    const depth = this.#levels.findLastIndex((level) => level.name === foldName(name));
    if (depth < 0) throw new OrdinalError('NOT_FOUND', `There is no savepoint "${name}".`);
    return depth;
  }
}
