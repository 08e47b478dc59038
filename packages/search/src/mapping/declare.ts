/** Reads Elasticsearch's `mappings` into the flat lists of an index's meta, and writes them back. */

import { compareScalars, VARCHAR } from '@ordinaldb/columns';
import { foldName } from '@ordinaldb/storage';
import { parseFormat } from '../dates/format.ts';
import type { Members } from '../queries/clause.ts';
import type { Json, Subject } from '../request/json.ts';
import { ownMember, quote, setMember } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { readAnalyzer } from '../text/match.ts';
import type { DeclaredField, DeclaredObject, Dynamic, FieldDefinition } from './definitions.ts';
import { COLUMN_TYPES, isText } from './definitions.ts';
import { parseTemplate } from './dynamic.ts';
import type { Index } from './stored-index.ts';
import { ID, SOURCE, VERSION } from './stored-index.ts';

const FIELD_OPTIONS = [
  'type',
  'fields',
  'analyzer',
  'search_analyzer',
  'format',
  'ignore_above',
  'ignore_malformed',
  'coerce',
  'null_value',
  'scaling_factor',
  'eager_global_ordinals',
  'copy_to',
] as const;
/** These say what Lucene need not store. Every field here can be searched, sorted and grouped whatever they say. */
const STORAGE_HINTS = ['index', 'doc_values', 'store', 'norms', 'index_options', 'term_vector', 'meta'] as const;
const OBJECT_OPTIONS = ['type', 'properties', 'dynamic', 'enabled'] as const;
const ROOT_OPTIONS = ['properties', 'dynamic', 'date_detection', 'dynamic_templates', '_meta'] as const;
/** What may differ from one declaration of a field to the next. */
const CHANGEABLE = [
  'ignore_above',
  'ignore_malformed',
  'coerce',
  'search_analyzer',
  'eager_global_ordinals',
  'copy_to',
];
export const RESERVED_FIELDS = [ID, SOURCE, VERSION, '_index', '_score', '_doc'];

export const MAPPING: Subject = { name: 'Mapping', errorType: 'mapper_parsing_exception' };

export type Declaration = Omit<DeclaredField, 'column'>;

export const childName = (parent: string, key: string): string => (parent === '' ? key : `${parent}.${key}`);

/** An index's fields and objects while more are declared. */
export class Declarations {
  readonly fields: Map<string, DeclaredField>;
  readonly objects: Map<string, DeclaredObject>;
  /** Folded, since columns match in any letter case and fields do not. */
  readonly #columns: Set<string>;

  constructor(fields: Iterable<DeclaredField>, objects: Iterable<DeclaredObject>, columns: Iterable<string>) {
    this.fields = new Map(
      [...fields].map(({ name, definition, parent, column }) => [
        name,
        { name, definition, column, ...(parent !== undefined && { parent }) },
      ]),
    );
    this.objects = new Map([...objects].map((object) => [object.name, object]));
    this.#columns = new Set([...columns, ...RESERVED_FIELDS].map(foldName));
  }

  static of(index: Index | undefined): Declarations {
    return new Declarations(
      index?.fields.values() ?? [],
      index?.meta.objects ?? [],
      index?.table.columns.map(({ name }) => name) ?? [],
    );
  }

  copy(): Declarations {
    return new Declarations(this.fields.values(), this.objects.values(), this.#columns);
  }

  addObject(name: string, json: Json, depth = 0): void {
    checkDepth(json, depth, LIMITS.objectDepth);
    const {
      type,
      properties,
      dynamic,
      enabled,
      date_detection: dates,
      dynamic_templates: templates,
      _meta,
    }: Members<string[]> = json.members<string>(name === '' ? ROOT_OPTIONS : OBJECT_OPTIONS);
    type?.choice(['object']);
    for (const template of templates?.items(LIMITS.fields) ?? []) parseTemplate(template);
    this.declareObject(name, json, {
      ...(dynamic && { dynamic: json.holding(dynamic.text()).choice<Dynamic>(['true', 'false', 'strict']) }),
      ...(enabled && { enabled: enabled.boolean() }),
      ...(dates && { date_detection: dates.boolean() }),
      ...(templates && { dynamic_templates: templates.value as unknown[] }),
      ...(_meta && { _meta: _meta.value }),
    });
    for (const [key, member] of properties?.entries() ?? []) {
      const kind = ownMember(member.value, 'type') ?? 'object';
      if (kind === 'object') this.addObject(childName(name, key), member, depth + 1);
      else this.addField(childName(name, key), member);
    }
  }

  declareObject(name: string, place: Json, definition: DeclaredObject['definition'] = {}): void {
    if (this.fields.has(name)) throw changeRefused(place, `${quote(name)} is a field, and cannot become an object.`);
    if (name !== '' && !this.objects.has(name)) this.#declareParent(name, place);
    this.objects.set(name, { name, definition: { ...this.objects.get(name)?.definition, ...definition } });
  }

  addField(name: string, json: Json, parent?: DeclaredField): void {
    const { fields, ...members } = json.members([...FIELD_OPTIONS, ...STORAGE_HINTS]);
    const definition = parseDefinition(json, members);
    const old = this.fields.get(name);
    if (this.objects.has(name)) throw changeRefused(json, `${quote(name)} is an object, and cannot become a field.`);
    for (const key of Object.keys(old ? { ...old.definition, ...definition } : {}) as (keyof FieldDefinition)[]) {
      if (CHANGEABLE.includes(key) || old?.definition[key] === definition[key]) continue;
      throw changeRefused(
        json,
        `the ${key} of ${quote(name)} cannot change from ${old?.definition[key] ?? 'its default'}.`,
      );
    }
    if (!old && !parent) this.#declareParent(name, json);
    const sharesColumn =
      parent && [parent.definition, definition].every(({ type }) => COLUMN_TYPES.get(type) === VARCHAR);
    const field = {
      name,
      definition,
      column: old?.column ?? (sharesColumn ? parent.column : this.#newColumn(name)),
      ...(parent && { parent: parent.name }),
    };
    this.fields.set(name, field);
    if (this.fields.size > LIMITS.fields)
      throw changeRefused(json, `the index would have more than the limit of ${LIMITS.fields} fields.`);
    if (fields && parent) throw fields.refuse('a sub-field cannot have sub-fields.');
    for (const [key, member] of fields?.entries() ?? []) this.addField(childName(name, key), member, field);
  }

  #declareParent(name: string, place: Json): void {
    const steps = name.split('.');
    if (steps.some((step) => step.trim() === ''))
      throw place.refuse(`${quote(name)} cannot name a field: a part of it is empty.`);
    if (RESERVED_FIELDS.includes(name))
      throw place.refuse(`${quote(name)} is a metadata field, and cannot be in a document.`);
    checkDepth(place, steps.length, LIMITS.objectDepth);
    if (steps.length > 1) this.declareObject(steps.slice(0, -1).join('.'), place);
  }

  #newColumn(name: string): string {
    let column = name;
    for (let count = 2; this.#columns.has(foldName(column)); count++) column = `${name}_${count}`;
    this.#columns.add(foldName(column));
    return column;
  }

  /** As `GET _mapping` has them. */
  render(): object {
    const nodes = new Map<string, Record<string, unknown>>([['', { ...this.objects.get('')?.definition }]]);
    const attach = (name: string, node: object, owner: Record<string, unknown>, list: string, key: string): void => {
      nodes.set(name, { ...node });
      owner[list] ??= {};
      setMember(owner[list] as object, key, nodes.get(name));
    };
    // A column that SQL made may have a dotted name with no object declared above it.
    const place = (name: string, node: object): void => {
      const dot = name.lastIndexOf('.');
      const above = dot <= 0 || this.fields.has(name.slice(0, dot)) ? '' : name.slice(0, dot);
      if (!nodes.has(above)) place(above, {});
      attach(
        name,
        node,
        nodes.get(above) as Record<string, unknown>,
        'properties',
        above === '' ? name : name.slice(dot + 1),
      );
    };
    const all = [...this.objects.values(), ...this.fields.values()]
      .filter(({ name }) => name !== '')
      .sort((a, b) => compareScalars(a.name, b.name));
    for (const { name, definition, parent } of all as Declaration[]) {
      if (parent === undefined) place(name, definition);
      else
        attach(name, definition, nodes.get(parent) as Record<string, unknown>, 'fields', name.slice(parent.length + 1));
    }
    for (const [name, node] of nodes) if (name !== '' && !node.properties) node.type ??= 'object';
    return nodes.get('') as object;
  }
}

const changeRefused = (place: Json, problem: string): Error =>
  (place.isOf(MAPPING) ? place.as('illegal_argument_exception') : place).refuse(problem);

function parseDefinition(json: Json, members: Members<typeof FIELD_OPTIONS>): FieldDefinition {
  const {
    analyzer,
    search_analyzer: search,
    format,
    ignore_above: longest,
    ignore_malformed: forgives,
    coerce,
    null_value: stand,
    scaling_factor: factor,
    eager_global_ordinals: eager,
    copy_to: copies,
  } = members;
  const type = json.required('type', members.type).string();
  if (!COLUMN_TYPES.has(type)) throw json.unknown('field type', type, [...COLUMN_TYPES.keys()]);
  const only = (option: Json | undefined, isAllowed: boolean): void => {
    if (option && !isAllowed) throw option.refuse(`a field of type ${type} has no such option.`);
  };
  for (const option of [analyzer, search]) only(option, isText({ type }));
  only(format, type === 'date');
  only(factor, type === 'scaled_float');
  for (const option of [longest, eager]) only(option, COLUMN_TYPES.get(type) === VARCHAR);
  if (format) parseFormat(format);
  return {
    type,
    ...(analyzer && { analyzer: readAnalyzer(analyzer) }),
    ...(search && { search_analyzer: readAnalyzer(search) }),
    ...(format && { format: format.string() }),
    ...(longest && { ignore_above: longest.integer(0) }),
    ...(forgives && { ignore_malformed: forgives.boolean() }),
    ...(coerce && { coerce: coerce.boolean() }),
    ...(stand && stand.value !== null && { null_value: stand.value }),
    ...(type === 'scaled_float' && {
      scaling_factor: json.required('scaling_factor', factor).number(Number.MIN_VALUE),
    }),
    ...(eager?.boolean() && { eager_global_ordinals: true }),
    ...(copies && { copy_to: copies.strings(LIMITS.listedFields) }),
  };
}
