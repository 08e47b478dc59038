/**
 * A deterministic automaton that is built as texts need it, as in RE2 (Cox, "Regular Expression Matching in the Wild").
 *
 * A state is the list of the program's threads that are alive, most preferred first, and what kind of character came
 * before. A step that is known costs one lookup, and a new one costs a pass over the program, so time is linear in the text.
 *
 * Unlike RE2's, it also finds groups (Dubé and Feeley, 2000). Each step records, for every thread after it, which thread
 * that came from and which group ends it passed. Following those links back from a match gives the groups.
 */

import {
  ALT,
  ALT_MATCH,
  BEGIN_LINE,
  BEGIN_TEXT,
  CAPTURE,
  EMPTY_WIDTH,
  END_LINE,
  END_TEXT,
  FAIL,
  MATCH,
  NO_WORD_BOUNDARY,
  type Program,
  RUNE,
  WORD_BOUNDARY,
} from './program.ts';

/** A state is the index of its row in the table. A row has a column for each ASCII character, and these. */
export const ROW_WIDTH = 256;
export const END_COLUMN = 128;
/** The characters past ASCII that the program cannot tell apart share one of the columns from here on. */
const FIRST_CLASS_COLUMN = 129;

/** An entry of the table is the next state plus some of these flags. */
export const UNKNOWN = 1;
/** A match ends before this character. */
export const MATCHED = 2;
/** No thread is left. */
export const DEAD = 4;

/** What `learn` and `columnOf` give when there is no room for another state or class. */
export const FULL = -1;
/** The links have a bit for each end of the groups up to this one. */
export const MOST_GROUP = 14;

const MOST_STATES = 1024;
const MOST_LINKS = 2 ** 18;
const MOST_CHARACTERS = 2 ** 14;

/** The thread that starts a new attempt at each character. */
const RESTART = -1;

/** What came before a place. */
export const NOTHING = 0;
const NEWLINE = 1;
const WORD = 2;
const OTHER = 3;

export function kindOf(point: number): number {
  if (point === 10) return NEWLINE;
  const letter = point | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (point >= 0x30 && point <= 0x39) || point === 0x5f ? WORD : OTHER;
}

function conditionsBetween(before: number, after: number): number {
  const begins = before === NOTHING ? BEGIN_TEXT | BEGIN_LINE : before === NEWLINE ? BEGIN_LINE : 0;
  const ends = after === NOTHING ? END_TEXT | END_LINE : after === NEWLINE ? END_LINE : 0;
  return begins | ends | ((before === WORD) === (after === WORD) ? NO_WORD_BOUNDARY : WORD_BOUNDARY);
}

interface State {
  readonly threads: readonly number[];
  readonly before: number;
}

export class Automaton {
  readonly program: Program;
  table = new Int32Array(0);
  /** For each entry of the table, where its links start. */
  linkStarts = new Int32Array(0);
  /** Pairs of an earlier thread and a mask of slots: first for the match, then for each thread of the next state. */
  links = new Int32Array(64);
  #linkCount = 0;
  readonly #isWhole: boolean;
  readonly #looksBack: boolean;
  readonly #states: State[] = [];
  readonly #rows = new Map<string, number>();
  readonly #starts = new Int32Array(4).fill(-1);
  readonly #columns = new Map<number, number>();
  readonly #classes = new Map<string, number>();

  /** With `isWhole`, a match must be the whole text. */
  constructor(program: Program, isWhole: boolean) {
    this.program = program;
    this.#isWhole = isWhole;
    this.#looksBack = program.instructions.some(({ op }) => op === EMPTY_WIDTH);
  }

  /** Forgets every state and class, once it is full. */
  clear(): void {
    this.#states.length = 0;
    this.#linkCount = 0;
    this.#starts.fill(-1);
    for (const map of [this.#rows, this.#columns, this.#classes]) map.clear();
  }

  startAfter(before: number): number {
    if (this.#starts[before] < 0) this.#starts[before] = this.#rowOf([RESTART], before);
    return this.#starts[before];
  }

  /** The column of a character past ASCII. */
  columnOf(point: number): number {
    const known = this.#columns.get(point);
    if (known !== undefined) return known;
    const readers = this.program.instructions
      .map((instruction) => +(instruction.op >= RUNE && instruction.matchRune(point)))
      .join('');
    const column = this.#classes.get(readers) ?? FIRST_CLASS_COLUMN + this.#classes.size;
    if (column === ROW_WIDTH) return FULL;
    this.#classes.set(readers, column);
    if (this.#columns.size === MOST_CHARACTERS) this.#columns.clear();
    this.#columns.set(point, column);
    return column;
  }

  /** Fills in the entry for a state and a character, or the end of the text, and returns it. */
  learn(row: number, column: number, point: number): number {
    if (this.#states.length >= MOST_STATES || this.#linkCount >= MOST_LINKS) return FULL;
    const { instructions, start, isAnchored } = this.program;
    const { threads, before } = this.#states[row / ROW_WIDTH];
    const after = column === END_COLUMN ? NOTHING : kindOf(point);
    const conditions = conditionsBetween(before, after);
    const next: number[] = [];
    const links = [0, 0];
    const seen = new Uint8Array(instructions.length);
    let hasMatched = false;

    // A match cuts off the threads that it is preferred to.
    for (let source = 0; source < threads.length && !hasMatched; source++) {
      const isRestart = threads[source] === RESTART;
      const pending = isRestart ? [start, 1] : [threads[source], 0];
      while (pending.length > 0 && !hasMatched) {
        const slots = pending.pop() as number;
        const at = pending.pop() as number;
        const instruction = instructions[at];
        const { op, out, arg } = instruction;
        if (seen[at] || op === FAIL) continue;
        seen[at] = 1;
        if (op === MATCH) {
          hasMatched = !this.#isWhole || after === NOTHING;
          [links[0], links[1]] = [source, slots];
        } else if (op >= RUNE) {
          if (after === NOTHING || !instruction.matchRune(point)) continue;
          next.push(out);
          links.push(source, slots);
        } else if (op !== EMPTY_WIDTH || (arg & ~conditions) === 0) {
          if (op === ALT || op === ALT_MATCH) pending.push(arg, slots);
          pending.push(out, op === CAPTURE && arg >> 1 <= MOST_GROUP ? slots | (1 << arg) : slots);
        }
      }
      if (isRestart && !hasMatched && after !== NOTHING && !isAnchored && !this.#isWhole) {
        next.push(RESTART);
        links.push(source, 0);
      }
    }

    const entry = (next.length === 0 ? DEAD : this.#rowOf(next, after)) | (hasMatched ? MATCHED : 0);
    this.links = withRoom(this.links, this.#linkCount + links.length);
    this.links.set(links, this.#linkCount);
    this.linkStarts[row + column] = this.#linkCount;
    this.#linkCount += links.length;
    this.table[row + column] = entry;
    return entry;
  }

  #rowOf(threads: readonly number[], given: number): number {
    const before = this.#looksBack ? given : OTHER;
    const key = `${before} ${threads}`;
    const known = this.#rows.get(key);
    if (known !== undefined) return known;
    const row = (this.#states.push({ threads, before }) - 1) * ROW_WIDTH;
    this.#rows.set(key, row);
    this.table = withRoom(this.table, row + ROW_WIDTH).fill(UNKNOWN, row, row + ROW_WIDTH);
    this.linkStarts = withRoom(this.linkStarts, row + ROW_WIDTH);
    return row;
  }
}

function withRoom(array: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
