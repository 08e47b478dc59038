/** Reads Elasticsearch's `mappings` into the flat lists of an index's meta. */

import { isDeepStrictEqual } from 'node:util';
import { foldName } from '@ordinaldb/storage';
import type { Json } from '../request/json.ts';
import { ownMember, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import type { DeclaredField, DeclaredObject, FieldDefinition, ObjectDefinition } from './definitions.ts';
import { childName, encodedColumn, isText, nestedAround, ownersColumn, parentName } from './definitions.ts';
import { MAPPING } from './dynamic.ts';
import { canChange, parseField } from './field-options.ts';
import { FIXED_OPTIONS, parseObject } from './object-options.ts';
import { type Index, METADATA } from './stored-index.ts';

const RESERVED = [...Object.keys(METADATA), '_index', '_score', '_doc', '_field_names', '_nested_path'];
/** Format 1 did not keep these, so an index of that format cannot tell a change of one from its first declaration. */
const UNRECORDED = ['index', 'doc_values', 'store', 'index_options', 'term_vector'];
/** How the names of hidden columns end. */
const HIDDEN_SUFFIX = / \((encoded|owners|metadata|.* tokens)\)$/i;

const isPlainString = (definition: FieldDefinition): boolean =>
  (isText(definition) || definition.type === 'keyword' || definition.type === 'wildcard') &&
  definition.normalizer === undefined &&
  definition.null_value === undefined;

const changeRefused = (place: Json, problem: string): Error =>
  (place.isOf(MAPPING) ? place.as('illegal_argument_exception') : place).refuse(problem);

/** An index's fields and objects while more are declared. */
export class Declarations {
  readonly fields: Map<string, DeclaredField>;
  readonly objects: Map<string, DeclaredObject>;
  readonly #index: Index;
  /** Folded, since columns match in any letter case and fields do not. */
  readonly #columns: Set<string>;

  constructor(index: Index, from?: Declarations) {
    this.#index = index;
    this.fields = new Map(from?.fields ?? index.declared.map((field) => [field.name, field]));
    this.objects = new Map(from?.objects ?? index.meta.objects.map((object) => [object.name, object]));
    this.#columns = new Set(
      from ? from.#columns : [...index.table.columns.map(({ name }) => name), ...RESERVED].map(foldName),
    );
  }

  /** Adds the body of `PUT _mapping`. */
  addMappings(json: Json): void {
    this.#addObject('', json, 0);
    for (const field of this.fields.values()) this.#checkReferences(field, json);
  }

  /** Adds the mapping of a field or of an object. */
  add(name: string, json: Json, depth = 0): void {
    const type = ownMember(json.value, 'type') ?? 'object';
    if (type === 'object' || type === 'nested') this.#addObject(name, json, depth + 1);
    else this.#addField(name, json);
  }

  nestedAround(name: string): string | undefined {
    return nestedAround(name, (path) => this.objects.get(path)?.definition.type === 'nested');
  }

  #addObject(name: string, json: Json, depth: number): void {
    checkDepth(json, depth, this.#limit('depth', LIMITS.objectDepth));
    const { definition, properties } = parseObject(json, name === '', this.#index.analysis);
    const old = this.objects.get(name)?.definition;
    const isTyped = ownMember(json.value, 'type') !== undefined;
    if (old && isTyped && old.type !== definition.type)
      throw changeRefused(
        json,
        `${quote(name)} cannot change from ${old.type ?? 'object'} to ${definition.type ?? 'object'}.`,
      );
    this.#declareObject(name, json, definition);
    for (const [key, member] of properties?.entries() ?? []) {
      if (key === '') throw member.refuse('a field needs a name.');
      this.add(childName(name, key), member, depth);
    }
  }

  #declareObject(name: string, place: Json, given: ObjectDefinition = {}): void {
    if (this.fields.has(name)) throw changeRefused(place, `${quote(name)} is a field, and cannot become an object.`);
    const old = this.objects.get(name);
    const definition: Record<string, unknown> = { ...old?.definition, ...given };
    const isFirst = name === '' ? this.fields.size === 0 : !old;
    for (const [key, usual] of Object.entries(FIXED_OPTIONS)) {
      if (!isFirst && !isDeepStrictEqual(ownMember(old?.definition, key) ?? usual, definition[key] ?? usual))
        throw changeRefused(place, `the option ${key} of ${name ? quote(name) : 'the mapping'} cannot change.`);
      if (isDeepStrictEqual(definition[key], usual)) delete definition[key];
    }
    if (name !== '' && !old) this.#admit(name, place);
    const column = old?.column ?? (given.type === 'nested' ? this.#newColumn(`${name} (nested)`) : undefined);
    this.objects.set(name, { name, definition, ...(column && { column }) });
    if (old || !column) return;
    const limit = this.#limit('nested_fields', 50);
    if ([...this.objects.values()].filter((object) => object.column).length > limit)
      throw changeRefused(place, `the index would have more than its limit of ${limit} nested fields.`);
  }

  #addField(name: string, json: Json, parent?: DeclaredField): void {
    const { definition, fields } = parseField(json, this.#index.analysis);
    const old = this.fields.get(name);
    if (this.objects.has(name)) throw changeRefused(json, `${quote(name)} is an object, and cannot become a field.`);
    if (parent && (fields || definition.copy_to || definition.type === 'alias'))
      throw json.refuse('a sub-field cannot be an alias, nor have sub-fields or copy_to.');
    if (old) this.#checkChange(old, definition, json);
    else this.#admit(name, json, parent);
    const sharesColumn = parent && isPlainString(parent.definition) && isPlainString(definition);
    const newColumn = (): string => (definition.type === 'alias' ? '' : this.#newColumn(name));
    const column = old?.column ?? (sharesColumn ? parent.column : newColumn());
    const field = { name, definition, column, ...(parent && { parent: parent.name }) };
    this.fields.set(name, field);
    for (const [key, member] of fields?.entries() ?? []) this.#addField(childName(name, key), member, field);
  }

  #checkChange({ name, definition: old }: DeclaredField, definition: FieldDefinition, place: Json): void {
    for (const key of Object.keys({ ...old, ...definition }) as (keyof FieldDefinition)[]) {
      if (canChange(key) || isDeepStrictEqual(old[key], definition[key])) continue;
      if (this.#index.isOfFormat1 && UNRECORDED.includes(key)) continue;
      throw changeRefused(place, `the ${key} of ${quote(name)} cannot change from ${old[key] ?? 'its default'}.`);
    }
  }

  #checkReferences({ name, definition: { copy_to: copies = [], path } }: DeclaredField, place: Json): void {
    const nested = this.nestedAround(name);
    for (const copy of copies) {
      const target = this.fields.get(copy);
      if (this.objects.has(copy) || target?.parent || target?.definition.type === 'alias')
        throw changeRefused(place, `${quote(name)} cannot copy to ${quote(copy)}: an object, a sub-field or an alias.`);
      const around = this.nestedAround(copy);
      if (around !== undefined && !name.startsWith(`${around}.`))
        throw changeRefused(place, `${quote(name)} cannot copy into the nested object ${quote(around)} from outside.`);
    }
    if (path === undefined) return;
    if ((this.fields.get(path)?.definition.type ?? 'alias') === 'alias' || this.nestedAround(path) !== nested)
      throw place.refuse(
        `the alias ${quote(name)} needs the path of a field in the same nested object, not ${quote(path)}.`,
      );
  }

  /** Checks the name of a new field or object, and declares the objects above it. */
  #admit(name: string, place: Json, parent?: DeclaredField): void {
    const steps = name.split('.');
    if (steps.some((step) => step.trim() === ''))
      throw place.refuse(`${quote(name)} cannot name a field: a part of it is empty.`);
    if (RESERVED.includes(name)) throw place.refuse(`${quote(name)} is a metadata field, and cannot be in a document.`);
    const longest = this.#limit('field_name_length', Number.POSITIVE_INFINITY);
    if (steps[steps.length - 1].length > longest)
      throw changeRefused(place, `the name ${quote(name)} is longer than the index's limit of ${longest} characters.`);
    if (!parent) checkDepth(place, steps.length, this.#limit('depth', LIMITS.objectDepth));
    if (!parent && steps.length > 1) this.#declareObject(parentName(name), place);
    const limit = this.#limit('total_fields', LIMITS.fields);
    if (this.fields.size + this.objects.size - Number(this.objects.has('')) >= limit)
      throw changeRefused(
        place.as('illegal_argument_exception'),
        `the index would have more than the limit of ${limit} fields. Raise index.mapping.total_fields.limit.`,
      );
  }

  #limit(name: string, usual: number): number {
    return Number(this.#index.setting(`mapping.${name}.limit`) ?? usual);
  }

  #newColumn(name: string): string {
    const isTaken = (column: string): boolean =>
      HIDDEN_SUFFIX.test(column) ||
      [column, encodedColumn(column), ownersColumn(column)].some((one) => this.#columns.has(foldName(one)));
    let column = name;
    for (let count = 2; isTaken(column); count++) column = `${name}_${count}`;
    this.#columns.add(foldName(column));
    return column;
  }
}
