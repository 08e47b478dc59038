import type { ExternalSource } from '@ordinaldb/exec';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { DEFAULT_SESSION_SETTINGS, type SessionSettings } from '@ordinaldb/sql';

/** Somewhere else that has tables. */
export interface Attached {
  table(name: string, signal?: AbortSignal): Promise<ExternalSource>;
}

const BUILT_IN_SCHEMAS = ['main', 'public', 'information_schema', 'pg_catalog'];

/** What SET and ATTACH change. Neither is undone by a rollback. */
export class Environment {
  settings: SessionSettings = DEFAULT_SESSION_SETTINGS;
  /** What RESET goes back to. */
  defaults: SessionSettings = DEFAULT_SESSION_SETTINGS;
  #attached = new Map<string, Attached>();

  copy(): Environment {
    const copy = Object.assign(new Environment(), this);
    copy.#attached = new Map(this.#attached);
    return copy;
  }

  attached(name: string): Attached {
    const source = this.#attached.get(name);
    if (source) return source;
    throw new OrdinalError('UNKNOWN_TABLE', `There is no schema "${name}".${suggest(name, this.#attached.keys())}`);
  }

  attach(name: string, source: Attached): void {
    if (this.#attached.has(name) || BUILT_IN_SCHEMAS.includes(name))
      throw new OrdinalError('ALREADY_EXISTS', `The name "${name}" is taken.`);
    this.#attached.set(name, source);
  }

  detach(name: string): void {
    this.attached(name);
    this.#attached.delete(name);
  }
}
