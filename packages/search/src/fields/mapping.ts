/**
 * The fields of one search, across its indices. Names match in their exact case.
 *
 * Each index is searched by its own mapping. So a name has a variant for each way in which the indices declare it, and
 * a query is compiled once for each. Sorts and aggregations need one column instead, and get the variants merged.
 */

import { BOOLEAN, INTEGER, itemType, typeKey } from '@ordinaldb/columns';
import { constant, type Expression, FALSE, nestedObjects, newColumn, TRUE } from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import { nestedAround } from '../mapping/definitions.ts';
import type { Index } from '../mapping/stored-index.ts';
import { type Json, quote } from '../request/json.ts';
import { writeJson } from '../request/json-text.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { columnOf, type Declared, fieldOf, isIn, normalizerOf, type View } from './declared-field.ts';
import { fieldIn, type IndexField } from './derived-fields.ts';
import type { Field } from './field.ts';
import { isMetadata, type MetadataName, metadataField } from './metadata.ts';
import { type NestedLevel, OBJECT_NUMBERS } from './nested.ts';
import { remembered } from './remembered.ts';
import type { Tables } from './tables.ts';

const signatures = new WeakMap<IndexField, string>();

/** Equal for fields that answer every query alike. */
function signatureOf(field: IndexField): string {
  const { definition, schema, analyzers, nested } = field;
  if (!signatures.has(field))
    signatures.set(field, writeJson([definition, typeKey(itemType(schema.type)), analyzers, nested]));
  return signatures.get(field) as string;
}

/** The declarations of a name, in groups that answer every query alike. */
function alike(declared: Declared): Declared[] {
  const groups = new Map<string, Map<Index, IndexField>>();
  for (const [index, field] of declared) {
    // A normalizer's name says nothing of what it does in another index.
    const signature = signatureOf(field) + (normalizerOf(index, field) ?? '');
    groups.set(signature, (groups.get(signature) ?? new Map()).set(index, field));
  }
  return [...groups.values()];
}

const analyses = new WeakMap<Index, string>();

/** Equal for indices that analyze the same names alike. */
function analysisIn(index: Index): string {
  if (!analyses.has(index))
    analyses.set(
      index,
      [...index.fields.values()]
        .flatMap(({ name, analyzers }) => (analyzers ? [name, analyzers.search] : []))
        .join('\n'),
    );
  return analyses.get(index) as string;
}

export class Mapping {
  /** What a row is: a document if there are none, and otherwise an object of the last. */
  readonly levels: readonly NestedLevel[];
  /** Those whose fields it has: all of the search's, unless it is one of the `parts` of another. */
  readonly indices: readonly Index[];
  readonly #tables: Tables;
  readonly #warn: (message: string) => void;
  readonly #view: View;
  readonly #variants = new Map<string, Field[]>();
  readonly #merged = new Map<string, Field>();
  readonly #warned = new Set<string>();

  constructor(
    tables: Tables,
    warn: (message: string) => void,
    levels: readonly NestedLevel[] = [],
    isFlat = false,
    indices = tables.indices,
  ) {
    this.indices = indices;
    this.#tables = tables;
    this.#warn = warn;
    this.levels = levels;
    this.#view = { tables, level: levels.at(-1), isFlat };
  }

  /** An unknown name is no error, as in Elasticsearch, but it is likely a mistake, so it gets a warning. */
  variants(name: string, place: Json): Field[] {
    const variants = this.#find(name);
    if (variants.length === 0) this.#warnOfUnknown(name, place);
    return variants;
  }

  /** The values of all the variants as one field. */
  field(name: string, place: Json): Field | undefined {
    const all = this.variants(name, place);
    if (all.length <= 1) return all[0];
    const own = new Map([...this.#declared(name)].filter(([, field]) => isIn(this.#view, field)));
    const variants = all.filter(({ indices }) => own.has(indices[0]));
    if (variants.length <= 1) return variants[0] ?? all[0];
    const text = variants.find(({ type }) => type.name === 'text');
    if (text) return { ...text, aggregated: undefined };
    if (variants.some(({ type }) => type.name !== variants[0].type.name))
      throw place.refuse(`the field ${quote(name)} has different types in these indices.`, 'TYPE_MISMATCH');
    if (!this.#merged.has(name)) this.#merged.set(name, fieldOf(this.#view, name, own, true));
    return this.#merged.get(name);
  }

  /** The variants of this name, and of all those that it stands for as an object or with its `*`s. */
  fieldsUnder(name: string, place: Json): Field[] {
    const own = this.#find(name);
    const covered = new Set(own.flatMap(({ indices }) => indices));
    if (own.length > 0 && covered.size === this.indices.length) return own;
    const others = this.#names()
      .filter(anyWildcard([name, `${name}.*`]))
      .flatMap((each) => this.#find(each))
      .filter(({ indices }) => indices.some((index) => !covered.has(index)));
    if (own.length + others.length === 0) this.#warnOfUnknown(name, place);
    return [...own, ...others];
  }

  metadata(name: MetadataName): Expression {
    const key = `${name} (metadata)`;
    if (!this.#merged.has(key)) this.#merged.set(key, metadataField(name, this.#tables));
    return (this.#merged.get(key) as Field).value;
  }

  /** The fields that are no sub-fields, so that each value comes once. */
  columnFields(): Field[] {
    const names = this.#tables.indices.flatMap(({ fields }) =>
      [...fields.values()].filter(({ parent }) => !parent).map(({ name }) => name),
    );
    return [...new Set(names)].flatMap((name) => this.#find(name));
  }

  /** A mapping for each group of indices in which no name is analyzed in two ways. Nearly always that is this one. */
  parts(): Mapping[] {
    const distinct = remembered(
      this.indices,
      'analyses',
      () => new Map(this.indices.map((index) => [analysisIn(index), index])),
    );
    if (distinct.size <= 1) return [this];
    const seen = new Map<string, string | undefined>();
    const disputed = new Set<string>();
    for (const { fields } of distinct.values()) {
      for (const { name, analyzers } of fields.values()) {
        if (seen.has(name) && seen.get(name) !== analyzers?.search) disputed.add(name);
        seen.set(name, analyzers?.search);
      }
    }
    if (disputed.size === 0) return [this];
    const groups = new Map<string, Index[]>();
    for (const index of this.indices) {
      const key = [...disputed].map((name) => index.fields.get(name)?.analyzers?.search).join('\n');
      groups.set(key, [...(groups.get(key) ?? []), index]);
    }
    return [...groups.values()].map(
      (indices) => new Mapping(this.#tables, () => {}, this.levels, this.#view.isFlat, indices),
    );
  }

  /** Whether a row is of one of some indices. */
  isOf(indices: readonly Index[]): Expression {
    if (indices.length === this.#tables.indices.length) return TRUE;
    const wanted = new Set(indices);
    return this.#tables.computed('index', BOOLEAN, (index) => (wanted.has(index) ? TRUE : FALSE));
  }

  /** The same documents, with the values of their nested objects as their own. */
  flattened(): Mapping {
    return this.levels.length > 0 ? this : new Mapping(this.#tables, this.#warn, [], true);
  }

  /** The fields of the objects of a nested path below ours, if any index has that path. */
  inside(path: string): Mapping | undefined {
    const { indices } = this.#tables;
    const isNested = (name: string): boolean => indices.some(({ nested }) => nested.has(name));
    const around = nestedAround(path, isNested);
    const outer = around === this.levels.at(-1)?.path ? this : around === undefined ? undefined : this.inside(around);
    if (!outer || !isNested(path)) return undefined;
    const owners = columnOf(this.#tables, path, OBJECT_NUMBERS, ({ nested }) => nested.get(path));
    const objects = nestedObjects(owners, outer.levels.at(-1)?.object ?? constant(0, INTEGER));
    return new Mapping(this.#tables, this.#warn, [
      ...outer.levels,
      { path, object: newColumn(path, INTEGER), objects },
    ]);
  }

  /** The fields of the first so many of our levels. */
  above(levelCount: number): Mapping {
    return new Mapping(this.#tables, this.#warn, this.levels.slice(0, levelCount));
  }

  #names(): string[] {
    const names = new Set<string>();
    for (const { fields } of this.indices) for (const name of fields.keys()) names.add(name);
    return [...names];
  }

  #declared(name: string): Declared {
    const declared = new Map<Index, IndexField>();
    for (const index of this.indices) {
      const field = fieldIn(index, name);
      if (field) declared.set(index, field);
    }
    return declared;
  }

  #find(name: string): Field[] {
    const known = this.#variants.get(name);
    if (known) return known;
    const groups = remembered(this.indices, `variants ${name}`, () => alike(this.#declared(name)));
    const variants = groups.map((declared) => fieldOf(this.#view, name, declared));
    if (variants.length === 0 && isMetadata(name) && name !== '_source')
      variants.push(metadataField(name, this.#tables));
    this.#variants.set(name, variants);
    return variants;
  }

  #warnOfUnknown(name: string, place: Json): void {
    if (this.#warned.has(name)) return;
    this.#warned.add(name);
    const tables = quote(this.#tables.indices.map((index) => index.name).join());
    const near = suggest(name, this.#names());
    this.#warn(place.remark(`table ${tables} has no field ${quote(name)}, so no row has a value for it.${near}`));
  }
}
