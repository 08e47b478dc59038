import type { Engine } from '@ordinaldb/exec';
import { applyLifecycles, clusterOf, clusterSetting, parseDuration } from '@ordinaldb/search';

const TICK_MILLIS = 1000;
const USUAL_INTERVAL = '1m';

/** Rolls over and deletes the indices that are due, at the start and then every `indices.lifecycle.poll_interval`. */
export class Lifecycles {
  /** By index: why the last round could not do what was due. */
  failures: ReadonlyMap<string, Error> = new Map();
  readonly #engine: Engine;
  readonly #timer: NodeJS.Timeout | undefined;
  #round: Promise<void> | undefined;
  #lastRound = Number.NEGATIVE_INFINITY;

  constructor(engine: Engine, isReadOnly: boolean) {
    this.#engine = engine;
    const tick = (): void => {
      this.#round ??= this.#runIfDue()
        .catch((error) => process.emitWarning(error))
        .finally(() => (this.#round = undefined));
    };
    this.#timer = isReadOnly ? undefined : setInterval(tick, TICK_MILLIS).unref();
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#round;
  }

  async #runIfDue(): Promise<void> {
    const interval = clusterSetting(clusterOf(await this.#engine.store.tables()), 'indices.lifecycle.poll_interval');
    if (performance.now() - this.#lastRound < (parseDuration(interval ?? USUAL_INTERVAL) ?? 0)) return;
    this.#lastRound = performance.now();
    const failures = await applyLifecycles(this.#engine);
    for (const [name, { message }] of failures)
      if (!this.failures.has(name)) process.emitWarning(`The lifecycle of "${name}" is held up: ${message}`);
    this.failures = failures;
  }
}
