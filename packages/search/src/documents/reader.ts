/** Reads documents into the values of columns, and declares the fields that are new. */

import type { Scalar } from '@ordinaldb/columns';
import { Declarations } from '../mapping/declare.ts';
import { childName, parentName, takesObjects } from '../mapping/definitions.ts';
import { DynamicMapping } from '../mapping/dynamic.ts';
import type { Index } from '../mapping/stored-index.ts';
import type { Subject } from '../request/json.ts';
import { isRecord, Json, quote } from '../request/json.ts';
import { Numeral, parseJson, parseNumerals, writeJson } from '../request/json-text.ts';
import { checkDepth } from '../request/limits.ts';
import type { Destination, FieldTarget, ObjectTarget, Target } from './targets.ts';
import { objectTarget, targetAt } from './targets.ts';

const DOCUMENT: Subject = { name: 'Document', errorType: 'mapper_parsing_exception' };
const PLACE = new Json(undefined, DOCUMENT);
const MAY_HAVE_NUMERAL = /(?:"\s*:|[,[])\s*(?:-?\d+[.eE]|-0|-?\d{40})/;
/** Of arrays and objects together. */
const MOST_DEPTH = 200;

/** What a document gives its columns: the name of a column, then a value for it, and so on. A name may come again. */
export type Cells = Scalar[];

export interface ReadDocument {
  readonly cells: Cells;
  /** The fields whose malformed values were passed over. */
  readonly ignored: readonly string[] | undefined;
}

/** What is known while one document is read. */
class Pass {
  readonly cells: Cells = [];
  ignored: string[] | undefined;
  /** The columns that got a value from an array. */
  arrays: string[] | undefined;
  /** Whether a column may have got several values in another way. */
  mayRepeat = false;
  /** Whether the spelling of some number mattered. */
  needsSpelling = false;
  /** The fields that this document declared. */
  declared: Set<string> | undefined;
  /** By path: how many nested objects have begun. */
  nestedCounts: Map<string, number> | undefined;
  nestedTotal = 0;
}

export class DocumentReader {
  declarations: Declarations;
  /** The columns for which some document had an array. */
  readonly arrays = new Set<string>();
  hasDeclared = false;
  readonly #index: Index;
  readonly #only: ReadonlySet<string> | undefined;
  readonly #constants: Cells;
  readonly #mostNested: number;
  #dynamic: DynamicMapping | undefined;
  #root: ObjectTarget;
  /** By path, as the children of a target are by key. */
  readonly #targets = new Map<string, Target>();
  #pass = new Pass();

  /** Given `only` some columns, it passes over the rest, and declares nothing. */
  constructor(index: Index, only?: ReadonlySet<string>) {
    this.#only = only;
    this.#index = index;
    this.declarations = new Declarations(index);
    this.#root = objectTarget('', this.declarations);
    this.#mostNested = Number(index.setting('mapping.nested_objects.limit') ?? 10_000);
    this.#constants = [...index.fields.values()].flatMap(({ column, definition: { value }, nested, parent }) =>
      value === undefined || nested || parent ? [] : [column, value],
    );
  }

  /** A document that is refused declares nothing. `check` may refuse it too. */
  read(text: string, check?: (cells: Cells) => void): ReadDocument {
    const document = parseDocument(text);
    if (!isRecord(document)) throw PLACE.holding(document).expected('an object');
    const before = this.declarations;
    const isRedone = (): boolean => this.#pass.needsSpelling && MAY_HAVE_NUMERAL.test(text);
    try {
      try {
        this.#readDocument(document, before);
      } catch (error) {
        if (!isRedone()) throw error;
      }
      if (isRedone()) this.#readDocument(parseNumerals(text) as Record<string, unknown>, before);
      check?.(this.#pass.cells);
    } catch (error) {
      this.#restore(before);
      throw error;
    }
    const { cells, ignored, arrays, mayRepeat } = this.#pass;
    this.hasDeclared ||= this.declarations !== before;
    if (arrays) for (const column of arrays) this.arrays.add(column);
    if (mayRepeat) this.#noteRepeats(cells);
    return { cells: this.#constants.length > 0 ? [...cells, ...this.#constants] : cells, ignored };
  }

  #readDocument(document: Record<string, unknown>, before: Declarations): void {
    this.#restore(before);
    this.#pass = new Pass();
    this.#readObject(document, this.#root, false, 0);
  }

  #restore(declarations: Declarations): void {
    if (this.declarations === declarations) return;
    this.declarations = declarations;
    this.#root = objectTarget('', declarations);
    this.#targets.clear();
  }

  #noteRepeats(cells: Cells): void {
    const seen = new Set<Scalar>();
    for (let at = 0; at < cells.length; at += 2) {
      if (seen.has(cells[at])) this.arrays.add(cells[at] as string);
      seen.add(cells[at]);
    }
  }

  #readObject(object: Record<string, unknown>, target: ObjectTarget, inArray: boolean, depth: number): void {
    if (target.definition.enabled === false) return;
    if (target.nested) this.#beginNested(target.name, target.nested);
    for (const key in object) this.#readMember(key, object[key], target, inArray, depth + 1);
  }

  #beginNested(path: string, { column, around }: NonNullable<ObjectTarget['nested']>): void {
    const pass = this.#pass;
    if (++pass.nestedTotal > this.#mostNested)
      throw PLACE.refuse(`it has more than the index's limit of ${this.#mostNested} nested objects.`);
    pass.nestedCounts ??= new Map();
    pass.nestedCounts.set(path, (pass.nestedCounts.get(path) ?? 0) + 1);
    pass.cells.push(column, around === undefined ? 0 : this.#objectNumber(around));
  }

  #objectNumber(path: string): number {
    return (this.#pass.nestedCounts?.get(path) as number) - 1;
  }

  #readMember(key: string, value: unknown, parent: ObjectTarget, inArray: boolean, depth: number): void {
    const target = parent.children.get(key) ?? this.#findChild(key, parent);
    if (target) this.#readValue(value, target, inArray, depth);
    else if (!key.includes('.')) this.#readUnknown(key, value, parent, inArray, depth);
    else {
      const [first, ...rest] = key.split('.');
      if (first === '' || rest.includes(''))
        throw PLACE.refuse(`${quote(key)} cannot name a field: a part of it is empty.`);
      this.#pass.mayRepeat = true;
      this.#readMember(first, { [rest.join('.')]: value }, parent, inArray, depth);
    }
  }

  /** A dotted key stands for objects, unless SQL made a column of just that name. */
  #findChild(key: string, parent: ObjectTarget): Target | undefined {
    const name = childName(parent.name, key);
    const target =
      key.includes('.') && this.declarations.objects.has(parentName(name)) ? undefined : this.#targetAt(name);
    if (target) parent.children.set(key, target);
    return target;
  }

  #targetAt(name: string): Target | undefined {
    const target = this.#targets.get(name) ?? targetAt(name, this.declarations, this.#index);
    if (target) this.#targets.set(name, target);
    return target;
  }

  #readValue(value: unknown, target: Target, inArray: boolean, depth: number): void {
    const isScalar = typeof value !== 'object' || value === null || value instanceof Numeral;
    if (!isScalar) checkDepth(PLACE, depth, MOST_DEPTH);
    if (!isScalar && Array.isArray(value) && !(target.kind === 'field' && isPoint(value, target))) {
      for (const item of value) this.#readValue(item, target, true, depth + 1);
    } else if (target.kind === 'field') this.#readField(value, target, isScalar, inArray);
    else if (!isScalar) this.#readObject(value as Record<string, unknown>, target, inArray, depth);
    else if (value !== null && target.definition.enabled !== false)
      throw PLACE.refuse(`${quote(target.name)} is an object, and cannot take a value.`, 'BAD_VALUE');
  }

  #readField(value: unknown, target: FieldTarget, isScalar: boolean, inArray: boolean): void {
    if (value !== null && isScalar && this.#pass.declared?.has(target.name)) this.#checkSameType(target, value);
    this.#store(value, target, isScalar, inArray);
    const copies = target.field.definition.copy_to;
    if (!copies) return;
    this.#pass.mayRepeat = true;
    for (const name of copies) {
      const copy =
        this.#targetAt(name) ?? this.#declare(name, value, objectTarget(parentName(name), this.declarations));
      if (copy?.kind === 'object')
        throw PLACE.refuse(`${quote(name)} is an object, and cannot take a copy.`, 'BAD_VALUE');
      if (copy) this.#store(value, copy, isScalar, inArray);
    }
  }

  #store(given: unknown, { name, destinations, takesObjects }: FieldTarget, isScalar: boolean, inArray: boolean): void {
    if (destinations.length === 0) throw PLACE.refuse(`${quote(name)} is an alias, and cannot take a value.`);
    const pass = this.#pass;
    for (const destination of destinations) {
      const { definition } = destination.field;
      const value = given ?? definition.null_value;
      if (value === undefined || this.#only?.has(destination.column) === false) continue;
      if (destination.keepsSpelling && typeof value !== 'string') pass.needsSpelling = true;
      const stored = isScalar || takesObjects ? destination.coerce(value) : undefined;
      if (stored === undefined) this.#malformed(destination, value);
      else if (definition.value !== undefined && !destination.owners && !destination.field.parent) continue;
      else if (typeof stored !== 'object') this.#add(destination, stored, inArray);
      else for (const item of stored) this.#add(destination, item, true);
    }
  }

  #add({ column, owners }: Destination, value: Scalar, inArray: boolean): void {
    const pass = this.#pass;
    pass.cells.push(column, value);
    if (owners) pass.cells.push(owners.column, this.#objectNumber(owners.path));
    if (!inArray || this.arrays.has(column)) return;
    pass.arrays ??= [];
    pass.arrays.push(column);
  }

  #malformed({ field: { name, definition }, ignoresMalformed }: Destination, value: unknown): void {
    const pass = this.#pass;
    if (!ignoresMalformed) {
      const what = isRecord(value) ? 'an object' : quote(Array.isArray(value) ? writeJson(value) : String(value));
      throw PLACE.refuse(`the field ${quote(name)} of type ${definition.type} cannot take ${what}.`, 'BAD_VALUE');
    }
    if (!pass.ignored?.includes(name)) pass.ignored = [...(pass.ignored ?? []), name];
  }

  /** The first item of an array declares the field, unless a template takes the array whole. */
  #readUnknown(key: string, value: unknown, parent: ObjectTarget, inArray: boolean, depth: number): void {
    const name = childName(parent.name, key);
    const isWhole = (): boolean => takesObjects({ type: this.#mappingOf(name, value).mapping.type as string });
    if (!Array.isArray(value) || (value.length === 0 && parent.dynamic.startsWith('strict')) || isWhole()) {
      const target = this.#declare(name, value, parent);
      if (target) this.#readValue(value, target, inArray, depth);
      return;
    }
    checkDepth(PLACE, depth, MOST_DEPTH);
    for (const item of value) this.#readMember(key, item, parent, true, depth + 1);
  }

  #mappingOf(name: string, value: unknown): ReturnType<DynamicMapping['of']> {
    this.#dynamic ??= new DynamicMapping(this.#index.root);
    return this.#dynamic.of(name, value);
  }

  /** Gives `undefined` if the value stays unmapped. */
  #declare(name: string, value: unknown, { dynamic }: ObjectTarget): Target | undefined {
    if (this.#only || dynamic === 'false' || (value === null && !dynamic.startsWith('strict'))) return undefined;
    const pass = this.#pass;
    pass.needsSpelling ||= typeof value === 'number';
    const { mapping, isOfTemplate } = this.#mappingOf(name, value);
    if (dynamic === 'false_allow_templates' && !isOfTemplate) return undefined;
    if (dynamic === 'strict' || (dynamic === 'strict_allow_templates' && !isOfTemplate)) {
      const refused = PLACE.as('strict_dynamic_mapping_exception');
      throw refused.refuse(`the mapping is strict, and has no field ${quote(name)}.`);
    }
    if (value === null || (Array.isArray(value) && value.length === 0)) return undefined;
    if (!pass.declared) this.declarations = new Declarations(this.#index, this.declarations);
    pass.declared = (pass.declared ?? new Set<string>()).add(name);
    this.declarations.add(name, PLACE.holding(mapping));
    return this.#targetAt(name);
  }

  /** In `[1, 2.5]` the second would lose its fraction to a type that the first chose. */
  #checkSameType({ name, field: { definition }, takesObjects }: FieldTarget, value: unknown): void {
    const { type } = this.#mappingOf(name, value).mapping;
    if (type === definition.type || takesObjects) return;
    const refused = PLACE.as('illegal_argument_exception');
    throw refused.refuse(`the new field ${quote(name)} has values of two types, ${definition.type} and ${type}.`);
  }
}

/** `[lon, lat]` is one value. */
const isPoint = ([first]: readonly unknown[], { field }: FieldTarget): boolean =>
  field.definition.type === 'geo_point' && (typeof first === 'number' || first instanceof Numeral);

function parseDocument(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw PLACE.refuse(`it is not valid JSON: ${(error as Error).message}.`, 'SYNTAX');
  }
}
