import type { Engine } from '@ordinaldb/exec';
import type { Imported, ImportOptions, Input } from '@ordinaldb/io';
import type { SessionSettings } from '@ordinaldb/sql';
import type { WriteTarget } from '@ordinaldb/storage';
import type { SessionLocks } from './advisory-locks.ts';
import type { Environment } from './environment.ts';
import type { SessionLocals } from './locals.ts';
import type { TransactionStack } from './transactions.ts';

export interface SessionOptions {
  /** Whether its SQL comes from the network, and must keep to the store. */
  readonly isConfined?: boolean;
  /** Whether it refuses to write, even to a store that would let it. */
  readonly readOnly?: boolean;
  readonly dialect?: 'postgres';
  /** Of a server's connection: its number, and a way to cancel the query of another, which says whether that is there. */
  readonly backend?: { readonly id: number; cancel(id: number): boolean };
}

/** What a statement sees of the session that runs it. */
export interface SessionScope {
  readonly engine: Engine;
  readonly options: SessionOptions;
  readonly environment: Environment;
  readonly locals: SessionLocals;
  /** The environment's, with what the transaction has set for itself. */
  readonly settings: SessionSettings;
  /** Where reads start from and writes go. */
  readonly target: WriteTarget;
  readonly transactions: TransactionStack | undefined;
  /** Absent if many callers share the session, so that none could keep another out. */
  readonly locks: SessionLocks | undefined;
  set(changes: Partial<SessionSettings>, isLocal?: boolean): void;
  begin(readOnly?: boolean): Promise<void>;
  end(outcome: 'commit' | 'rollback'): Promise<void>;
  import(table: string, inputs: readonly Input[], options: ImportOptions): Promise<Imported>;
  checkWritable(): void;
  /** Refuses what would reach beyond the store, if the SQL comes from the network. */
  checkReach(what: string): void;
}
