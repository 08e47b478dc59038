/** A map that forgets what was used longest ago, once its entries weigh too much together. */
export class Recent<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #mostWeight: number;
  readonly #weigh: (key: string, value: Value) => number;
  readonly #onForget: (value: Value) => void;
  #weight = 0;

  constructor(
    mostWeight: number,
    weigh: (key: string, value: Value) => number,
    onForget: (value: Value) => void = () => {},
  ) {
    this.#mostWeight = mostWeight;
    this.#weigh = weigh;
    this.#onForget = onForget;
  }

  get(key: string): Value | undefined {
    const value = this.#entries.get(key);
    if (value === undefined) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, value);
    return value;
  }

  set(key: string, value: Value): Value {
    this.delete(key);
    this.#weight += this.#weigh(key, value);
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.#mostWeight) break;
      this.delete(oldest);
    }
    this.#entries.set(key, value);
    return value;
  }

  delete(key: string): void {
    const value = this.#entries.get(key);
    if (value === undefined) return;
    this.#entries.delete(key);
    this.#weight -= this.#weigh(key, value);
    this.#onForget(value);
  }

  entries(): Iterable<[string, Value]> {
    return this.#entries;
  }
}
