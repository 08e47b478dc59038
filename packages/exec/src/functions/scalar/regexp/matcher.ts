/** Runs a pattern over UTF-8 bytes. A text that would overflow the automaton goes to re2js, which is slower but as linear. */

import type { RowKernel } from '../by-kernel.ts';
import type { Text } from '../text.ts';
import {
  Automaton,
  DEAD,
  END_COLUMN,
  FULL,
  kindOf,
  MATCHED,
  MOST_GROUP,
  NOTHING,
  ROW_WIDTH,
  UNKNOWN,
} from './automaton.ts';
import { compileProgram } from './program.ts';

/** A thread keeps the automata of this many patterns, each of a few megabytes at most, for later tasks. */
const KEPT_AUTOMATA = 8;
const BYTES_PER_CHECK = 2 ** 20;
const FLAGS = ROW_WIDTH - 1;

/** The step that was taken at each byte of a search, or `INSIDE` for the later bytes of a character. */
const TRAIL = new Int32Array(2 ** 18);
const INSIDE = -1;

const NO_MATCH = -1;
const GAVE_UP = -2;

const automata = new Map<string, Automaton>();

function automatonOf(pattern: string, options: string, isWhole: boolean): Automaton {
  const key = `${isWhole} ${options} ${pattern}`;
  const automaton = automata.get(key) ?? new Automaton(compileProgram(pattern, options), isWhole);
  automata.delete(key);
  automata.set(key, automaton);
  if (automata.size > KEPT_AUTOMATA) automata.delete(automata.keys().next().value as string);
  return automaton;
}

export interface MatcherOptions {
  /** Whether a match must be the whole text. */
  readonly isWhole: boolean;
  /** Whether it will serve many rows, so that putting its literal in the workspace pays. */
  readonly isLasting: boolean;
}

export class Matcher {
  readonly groupCount: number;
  /** After `find`, the addresses at which each group starts and ends, or 0 for one that took no part. */
  readonly slots: Uint32Array;
  readonly #automaton: Automaton;
  readonly #isWhole: boolean;
  /** Text that every match contains, which is searched for first, 16 bytes at a time. */
  readonly #literal: Buffer;
  readonly #literalIsPrefix: boolean;
  #literalAddress = 0;
  #bytesSinceCheck = 0;

  constructor(pattern: string, options: string, { isWhole, isLasting }: MatcherOptions) {
    this.#automaton = automatonOf(pattern, options, isWhole);
    this.#isWhole = isWhole;
    const { groupCount, prefix, required, isAnchored } = this.#automaton.program;
    this.groupCount = groupCount;
    this.slots = new Uint32Array(2 * groupCount + 2);
    this.#literalIsPrefix = prefix !== '' && !isWhole;
    this.#literal = Buffer.from(!isLasting || isAnchored ? '' : this.#literalIsPrefix ? prefix : required);
  }

  test(text: Text): boolean {
    const from = this.#firstCandidate(text, text.start);
    if (from < 0) return false;
    const end = this.#run(text, from, false);
    if (end !== GAVE_UP) return end !== NO_MATCH;
    const { source } = this.#automaton.program;
    return this.#isWhole ? source.testExact(text.toString()) : source.test(text.toString());
  }

  /** The kernel for `test` of many texts. It takes the steps that are known by now, and lists the texts that need others. */
  readonly testAll: RowKernel = (space, [texts], ...rows) => {
    const first = this.#automaton.startAfter(NOTHING);
    const literal = this.#literal;
    return space.kernels.runAutomaton(
      texts,
      ...rows,
      space.store(this.#automaton.table),
      first,
      space.store(literal),
      literal.length,
    );
  };

  /** Finds the first match from the address `start` on, and sets `slots` for the groups up to `lastGroup`. */
  find(text: Text, start: number, lastGroup: number): boolean {
    const from = this.#firstCandidate(text, start);
    if (from < 0) return false;
    const end = lastGroup > MOST_GROUP ? GAVE_UP : this.#run(text, from, true);
    if (end === GAVE_UP) return this.#findSlowly(text, from);
    if (end === NO_MATCH) return false;
    this.#followLinks(from, end, 2 * Math.min(lastGroup, this.groupCount) + 2);
    return true;
  }

  /** Where the search for the match after the last one starts. It is past the text's end if there can be none. */
  resumeAt(text: Text): number {
    const end = this.slots[1];
    return end > this.slots[0] ? end : end < text.end ? text.next(end) : end + 1;
  }

  #firstCandidate(text: Text, from: number): number {
    const { length } = this.#literal;
    if (from > text.end) return -1;
    if (length === 0 || (!this.#literalIsPrefix && from > text.start)) return from;
    this.#literalAddress ||= text.space.arena.store(this.#literal);
    const offset = text.kernels.findBytes(from, text.end - from, this.#literalAddress, length);
    return offset < 0 ? -1 : this.#literalIsPrefix ? from + offset : from;
  }

  /** Where the preferred match ends. With no trail to leave, any match will do. */
  #run(text: Text, from: number, leavesTrail: boolean): number {
    const automaton = this.#automaton;
    const { bytes, end } = text;
    const stop = leavesTrail ? Math.min(end, from + TRAIL.length - 4) : end;
    let state = automaton.startAfter(from === text.start ? NOTHING : kindOf(bytes[from - 1]));
    let matchEnd = NO_MATCH;
    let at = from;
    for (;;) {
      const { table } = automaton;
      for (; at < stop; at++) {
        const byte = bytes[at];
        const entry = table[state + byte];
        if (byte >= 0x80 || (entry & (UNKNOWN | DEAD)) !== 0) break;
        if (leavesTrail) TRAIL[at - from] = state + byte;
        if ((entry & MATCHED) === 0) {
          state = entry;
        } else {
          if (!leavesTrail) return at;
          matchEnd = at;
          state = entry - MATCHED;
        }
      }
      if (at >= stop && at < end) return GAVE_UP;

      const point = at < end ? text.codePointAt(at) : -1;
      const column = point < 0 ? END_COLUMN : point < 0x80 ? point : automaton.columnOf(point);
      let entry = column === FULL ? FULL : table[state + column];
      if (entry === UNKNOWN) entry = automaton.learn(state, column, point);
      if (entry === FULL) {
        automaton.clear();
        return GAVE_UP;
      }
      if (leavesTrail) TRAIL[at - from] = state + column;
      if ((entry & MATCHED) !== 0) matchEnd = at;
      if ((entry & DEAD) !== 0 || (matchEnd !== NO_MATCH && !leavesTrail)) break;
      state = entry & ~FLAGS;
      const next = text.next(at);
      for (at++; at < next; at++) if (leavesTrail) TRAIL[at - from] = INSIDE;
    }
    this.#bytesSinceCheck += at - from;
    if (this.#bytesSinceCheck > BYTES_PER_CHECK) {
      this.#bytesSinceCheck = 0;
      text.space.checkStop();
    }
    return matchEnd;
  }

  /** A group that is repeated has the ends of its last turn, which are met first. */
  #followLinks(from: number, end: number, slotCount: number): void {
    const { links, linkStarts } = this.#automaton;
    const { slots } = this;
    for (let slot = 2; slot < slotCount; slot++) slots[slot] = 0;
    slots[1] = end;
    let unset = (1 << slotCount) - 1;
    for (let index = end - from, pair = 0; (unset & 1) !== 0; index--) {
      const step = TRAIL[index];
      if (step === INSIDE) continue;
      const link = linkStarts[step] + pair;
      for (let passed = links[link + 1] & unset; passed !== 0; passed &= passed - 1)
        slots[31 - Math.clz32(passed & -passed)] = from + index;
      unset &= ~links[link + 1];
      pair = 2 * links[link] + 2;
    }
  }

  #findSlowly(text: Text, from: number): boolean {
    text.space.checkStop();
    const match = this.#automaton.program.source.matcher(text.bytes.subarray(text.start, text.end));
    if (!match.find(from - text.start)) return false;
    for (let group = 0; group <= this.groupCount; group++) {
      const tookPart = match.start(group) >= 0;
      this.slots[2 * group] = tookPart ? text.start + match.start(group) : 0;
      this.slots[2 * group + 1] = tookPart ? text.start + match.end(group) : 0;
    }
    return true;
  }
}
