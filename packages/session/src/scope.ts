import type { Engine, ExternalSource, Settings } from '@ordinaldb/exec';
import type { Imported, ImportOptions, Input } from '@ordinaldb/io';
import type { WriteTarget } from '@ordinaldb/storage';

/** Somewhere else that has tables. */
export interface Attached {
  table(name: string, signal?: AbortSignal): Promise<ExternalSource>;
}

/** What a statement sees of the session that runs it. */
export interface SessionScope {
  readonly engine: Engine;
  settings: Settings;
  /** Where reads start from and writes go. */
  readonly target: WriteTarget;
  readonly isInTransaction: boolean;
  readonly transactionStart: Date | undefined;
  begin(): Promise<void>;
  end(outcome: 'commit' | 'rollback'): Promise<void>;
  import(table: string, inputs: readonly Input[], options: ImportOptions): Promise<Imported>;
  attached(name: string): Attached;
  /** With no URL, detaches. */
  attach(name: string, url: string | undefined): Promise<void>;
  /** Refuses what would reach beyond the store, if the SQL comes from the network. */
  checkReach(what: string): void;
}
