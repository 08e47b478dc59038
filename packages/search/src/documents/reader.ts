/** Reads documents into the values of columns, and declares the fields that are new. */

import type { Scalar, ScalarType } from '@ordinaldb/columns';
import { itemType } from '@ordinaldb/columns';
import { childName, Declarations } from '../mapping/declare.ts';
import type { DeclaredField, Dynamic } from '../mapping/definitions.ts';
import { COLUMN_TYPES } from '../mapping/definitions.ts';
import { dynamicMapping } from '../mapping/dynamic.ts';
import type { Index } from '../mapping/stored-index.ts';
import type { Subject } from '../request/json.ts';
import { isRecord, Json, quote } from '../request/json.ts';
import { parseJson } from '../request/json-text.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import type { Coercion } from './values.ts';
import { coercionOf } from './values.ts';

const DOCUMENT: Subject = { name: 'Document', errorType: 'mapper_parsing_exception' };
const PLACE = new Json(undefined, DOCUMENT);

/** By the name of their column. */
export type Values = Map<string, Scalar | Scalar[]>;

/** A column that a field's values go to. */
interface Destination {
  readonly field: DeclaredField;
  readonly coerce: Coercion;
}

export class DocumentReader {
  declarations: Declarations;
  /** The columns for which some document had an array. */
  readonly arrays = new Set<string>();
  readonly #index: Index;
  readonly #destinations = new Map<string, Destination[]>();
  #before: Declarations | undefined;
  #text = '';

  constructor(index: Index) {
    this.#index = index;
    this.declarations = Declarations.of(index);
  }

  /** A document that is refused declares nothing. */
  read(document: unknown, text: string): Values {
    const values: Values = new Map();
    [this.#before, this.#text] = [undefined, text];
    try {
      if (!isRecord(document)) throw PLACE.holding(document).expected('an object');
      this.#readObject(document, '', this.declarations.objects.get('')?.definition.dynamic ?? 'true', values, false, 0);
    } catch (error) {
      this.declarations = this.#before ?? this.declarations;
      this.#destinations.clear();
      throw error;
    }
    for (const [column, value] of values) if (Array.isArray(value)) this.arrays.add(column);
    return values;
  }

  #readObject(
    object: Record<string, unknown>,
    path: string,
    dynamic: Dynamic,
    values: Values,
    inArray: boolean,
    depth: number,
  ): void {
    for (const key of Object.keys(object))
      this.#readValue(object[key], childName(path, key), dynamic, values, inArray, depth + 1);
  }

  #readValue(value: unknown, name: string, dynamic: Dynamic, values: Values, inArray: boolean, depth: number): void {
    checkDepth(PLACE, depth, 2 * LIMITS.objectDepth);
    const { fields, objects } = this.declarations;
    const object = objects.get(name)?.definition;
    if (object?.enabled === false) return;
    if (Array.isArray(value)) {
      for (const item of value) this.#readValue(item, name, dynamic, values, true, depth + 1);
      return;
    }
    const field = fields.get(name);
    const given = value ?? field?.definition.null_value ?? null;
    if (!field && !object) {
      if (dynamic === 'strict')
        throw PLACE.as('strict_dynamic_mapping_exception').refuse(
          `the mapping is strict, and has no field ${quote(name)}.`,
        );
      if (dynamic === 'false' || given === null) return;
      this.#declare(name, given);
    }
    if (given === null) return;
    if (typeof given === 'object') {
      if (field)
        throw PLACE.refuse(
          `${quote(name)} is a field of type ${field.definition.type}, and cannot take an object.`,
          'BAD_VALUE',
        );
      this.#readObject(given as Record<string, unknown>, name, object?.dynamic ?? dynamic, values, inArray, depth);
    } else if (object) throw PLACE.refuse(`${quote(name)} is an object, and cannot take a value.`, 'BAD_VALUE');
    else {
      this.#store(given as string, name, values, inArray);
      for (const copy of field?.definition.copy_to ?? []) {
        if (!this.declarations.fields.has(copy)) this.#declare(copy, given);
        this.#store(given as string, copy, values, inArray);
      }
    }
  }

  #store(given: string | number | bigint | boolean, name: string, values: Values, inArray: boolean): void {
    for (const { field, coerce } of this.#destinationsOf(name)) {
      const value = coerce(given);
      if (value === undefined) {
        if (field.definition.ignore_malformed || given === '') continue;
        throw PLACE.refuse(
          `the field ${quote(field.name)} of type ${field.definition.type} cannot take ${quote(String(given))}.`,
          'BAD_VALUE',
        );
      }
      const old = values.get(field.column);
      if (Array.isArray(old)) old.push(value);
      else values.set(field.column, old !== undefined ? [old, value] : inArray ? [value] : value);
    }
  }

  #declare(name: string, value: unknown): void {
    if (!this.#before) [this.#before, this.declarations] = [this.declarations, this.declarations.copy()];
    const { declarations } = this;
    if (typeof value === 'object') declarations.declareObject(name, PLACE);
    else {
      const key = JSON.stringify(name.slice(name.lastIndexOf('.') + 1))
        .slice(1)
        .replace(/\W/g, '\\$&');
      const isFraction = typeof value === 'number' && new RegExp(`${key}\\s*:[\\s[]*-?\\d+[.eE]`).test(this.#text);
      declarations.addField(
        name,
        PLACE.holding(dynamicMapping(name, value, isFraction, declarations.objects.get('')?.definition)),
      );
    }
  }

  #destinationsOf(name: string): Destination[] {
    let destinations = this.#destinations.get(name);
    if (!destinations) {
      const own = this.declarations.fields.get(name) as DeclaredField;
      const others = [...this.declarations.fields.values()].filter(
        ({ parent, column }) => parent === name && column !== own.column,
      );
      destinations = [own, ...others].map((field) => {
        const stored =
          this.#index.fields.get(field.name)?.schema.type ?? (COLUMN_TYPES.get(field.definition.type) as ScalarType);
        return { field, coerce: coercionOf(field.definition, itemType(stored), PLACE) };
      });
      this.#destinations.set(name, destinations);
    }
    return destinations;
  }
}

export function parseDocument(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw PLACE.refuse(`it is not valid JSON: ${(error as Error).message}.`, 'SYNTAX');
  }
}
