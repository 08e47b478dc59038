import { parseDouble } from '@ordinaldb/columns';
import { type ErrorCode, suggest } from '@ordinaldb/runtime';
import { type ErrorType, RequestError } from './errors.ts';

const LONGEST_QUOTE = 60;

/** Text from the body as it appears in a message: escaped, and cut if long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return 'an array';
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'an invalid Date' : 'a Date';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** What a body is called in messages, and the type that Elasticsearch gives to errors in it. */
export interface Subject {
  readonly name: string;
  readonly errorType: ErrorType;
}

const SEARCH_BODY: Subject = { name: 'Search body', errorType: 'parsing_exception' };
/** In a search, Elasticsearch finds these only once it has reached a shard. */
const SHARD_CODES: readonly ErrorCode[] = ['BAD_VALUE', 'TYPE_MISMATCH', 'LIMIT_EXCEEDED'];

/**
 * A value of a body that knows where it stands, so that every refusal names its place.
 * As in Elasticsearch, numbers and booleans may be written as strings. As in JSON, `undefined` members are absent.
 */
export class Json {
  readonly value: unknown;
  readonly #parent: Json | undefined;
  readonly #step: string | number;
  readonly #subject: Subject;

  constructor(value: unknown, subject = SEARCH_BODY, parent?: Json, step: string | number = '') {
    this.value = value;
    this.#subject = subject;
    this.#parent = parent;
    this.#step = step;
  }

  /** The same value, with another type for the errors in it. */
  as(errorType: ErrorType): Json {
    return new Json(this.value, { ...this.#subject, errorType }, this.#parent, this.#step);
  }

  isOf(subject: Subject): boolean {
    return this.#subject.name === subject.name;
  }

  /** A value that was read out of this one, such as a word of a query string, in this one's place. */
  holding(value: unknown): Json {
    return new Json(value, this.#subject, this.#parent, this.#step);
  }

  /** Such as `query.bool.must[0].term["geo.city"]`. */
  get path(): string {
    if (!this.#parent) return '';
    const above = this.#parent.path;
    if (typeof this.#step === 'number') return `${above}[${this.#step}]`;
    if (!/^[\w@-]{1,60}$/.test(this.#step)) return `${above}[${quote(this.#step)}]`;
    return above === '' ? this.#step : `${above}.${this.#step}`;
  }

  get isObject(): boolean {
    return isRecord(this.value);
  }

  /** A sentence about this value, led by its place. */
  remark(sentence: string): string {
    return `${this.#subject.name}${this.#parent ? `, at ${this.path}` : ''}: ${sentence}`;
  }

  refuse(sentence: string, code: ErrorCode = 'BAD_REQUEST'): RequestError {
    const isOfShard = this.#subject.name === SEARCH_BODY.name && SHARD_CODES.includes(code);
    const type = isOfShard ? 'search_phase_execution_exception' : this.#subject.errorType;
    return new RequestError(type, this.remark(sentence), code);
  }

  expected(what: string, code?: ErrorCode): RequestError {
    return this.refuse(`expected ${what}, but found ${describe(this.value)}.`, code);
  }

  /** Refuses a name that is not among those known here. */
  unknown(noun: string, name: string, known: readonly string[]): RequestError {
    const cure = suggest(name, known) || ` Supported here: ${known.join(', ')}.`;
    return this.refuse(`the ${noun} ${quote(name)} is not supported.${cure}`, 'UNSUPPORTED');
  }

  entries(): [string, Json][] {
    if (!this.isObject) throw this.expected('an object');
    return Object.entries(this.value as object)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [key, new Json(value, this.#subject, this, key)]);
  }

  /** The members of an object that may have only these keys. They keep the order in which they were written. */
  members<Key extends string>(keys: readonly Key[]): Partial<Record<Key, Json>> {
    const members: Partial<Record<Key, Json>> = {};
    for (const [key, member] of this.entries()) {
      if (!keys.includes(key as Key)) throw member.unknown('key', key, keys);
      members[key as Key] = member;
    }
    return members;
  }

  /** The one member of an object, apart from those named `beside` it. */
  only(noun: string, beside: readonly string[] = []): [string, Json] {
    const entries = this.entries().filter(([key]) => !beside.includes(key));
    if (entries.length === 1) return entries[0];
    const found = entries.slice(0, 2).map(([key]) => quote(key));
    throw this.refuse(`expected one ${noun}, but found ${found.join(' and ') || 'none'}.`);
  }

  /** Insists on a member that `members` gave. */
  required(key: string, member: Json | undefined): Json {
    if (!member) throw this.refuse(`"${key}" is required.`);
    return member;
  }

  items(limit: number): Json[] {
    if (!Array.isArray(this.value)) throw this.expected('an array');
    if (this.value.length > limit) {
      throw this.refuse(`${this.value.length} items are more than the limit of ${limit}.`, 'LIMIT_EXCEEDED');
    }
    return Array.from(this.value, (item, index) => new Json(item, this.#subject, this, index));
  }

  /** The items of an array, or any other value as the only item. */
  oneOrMany(limit: number): Json[] {
    return Array.isArray(this.value) ? this.items(limit) : [this];
  }

  string(): string {
    if (typeof this.value !== 'string') throw this.expected('a string');
    return this.value;
  }

  /** A string, a number or a boolean, as text. */
  text(): string {
    if (!['string', 'number', 'bigint', 'boolean'].includes(typeof this.value)) {
      throw this.expected('a string, a number or a boolean');
    }
    return String(this.value).toWellFormed();
  }

  /** One of `choices`, in any letter case. */
  choice<Choice extends string>(choices: readonly Choice[]): Choice {
    const choice = this.string().toLowerCase() as Choice;
    if (!choices.includes(choice)) throw this.expected(choices.map(quote).join(' or '));
    return choice;
  }

  boolean(code?: ErrorCode): boolean {
    if (this.value === true || this.value === 'true') return true;
    if (this.value === false || this.value === 'false') return false;
    throw this.expected('true or false', code);
  }

  number(least = Number.NEGATIVE_INFINITY): number {
    const number = ['string', 'number', 'bigint'].includes(typeof this.value) ? parseDouble(this.text()) : undefined;
    if (number !== undefined && Number.isFinite(number) && number >= least) return number;
    throw this.expected(Number.isFinite(least) ? `a number of at least ${least}` : 'a number');
  }

  /** A string or a list of them. */
  strings(limit: number): string[] {
    return this.oneOrMany(limit).map((item) => item.string());
  }

  integer(least: number): number {
    const { value } = this;
    const isWhole =
      typeof value === 'string' ? /^-?\d+$/.test(value) : typeof value === 'bigint' || Number.isInteger(value);
    if (!isWhole || Number(value) < least) throw this.expected(`a whole number of at least ${least}`);
    return Number(value);
  }
}

/** Sets a member by a name that the user chose: assignment would take `__proto__` for the prototype. */
export function setMember(object: object, name: string, value: unknown): void {
  if (name !== '__proto__') (object as Record<string, unknown>)[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

export function ownMember(object: unknown, name: string): unknown {
  return isRecord(object) && Object.hasOwn(object, name) ? object[name] : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** What `members` gives for a list of keys. */
export type Members<Keys extends readonly string[]> = Partial<Record<Keys[number], Json>>;
