import type { Workspace } from '@ordinaldb/runtime';
import { doubles, integers } from './arrays.ts';

/** The few ids with the least keys, and of equal keys the least ids. They lie in a heap, whose root is the worst. */
export class Leaders {
  count = 0;
  readonly ids: Int32Array;
  readonly #keys: Float64Array;

  constructor(space: Workspace, most: number) {
    this.ids = integers(space, most);
    this.#keys = doubles(space, most);
  }

  offer(key: number, id: number): void {
    if (this.count === this.ids.length) {
      if (!this.#isBefore(0, key, id)) this.#sink(key, id, this.count);
      return;
    }
    let place = this.count++;
    for (; place > 0 && this.#isBefore((place - 1) >> 1, key, id); place = (place - 1) >> 1)
      this.#put(place, this.#keys[(place - 1) >> 1], this.ids[(place - 1) >> 1]);
    this.#put(place, key, id);
  }

  /** Writes the ids, the best first. More can then be offered. */
  write(into: Int32Array, at: number): void {
    const [keys, { ids, count }] = [this.#keys, this];
    for (let last = count - 1; last > 0; last--) {
      const key = keys[last];
      const id = ids[last];
      this.#put(last, keys[0], ids[0]);
      this.#sink(key, id, last);
    }
    for (let place = 0; place < count; place++) into[at + place] = ids[place];
    // Sorted from the worst on, they are a heap again.
    for (let low = 0, high = count - 1; low < high; low++, high--) {
      const key = keys[low];
      const id = ids[low];
      this.#put(low, keys[high], ids[high]);
      this.#put(high, key, id);
    }
  }

  #isBefore(place: number, key: number, id: number): boolean {
    return this.#keys[place] < key || (this.#keys[place] === key && this.ids[place] < id);
  }

  #put(place: number, key: number, id: number): void {
    this.#keys[place] = key;
    this.ids[place] = id;
  }

  /** Replaces the root of the heap's first `count` places. */
  #sink(key: number, id: number, count: number): void {
    let place = 0;
    for (let child = 1; child < count; place = child, child = 2 * child + 1) {
      if (child + 1 < count && this.#isBefore(child, this.#keys[child + 1], this.ids[child + 1])) child++;
      if (this.#isBefore(child, key, id)) break;
      this.#put(place, this.#keys[child], this.ids[child]);
    }
    this.#put(place, key, id);
  }
}
