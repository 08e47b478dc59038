/** The analyzers and normalizers that an index's `analysis` settings define, beside the built-in ones. */

import {
  ANALYZER_NAMES,
  analyzerOf,
  builtInChain,
  type Chain,
  type Component,
  normalize,
  normalizerOf,
} from '@ordinaldb/index';
import { OrdinalError } from '@ordinaldb/runtime';
import { RequestError } from '../request/errors.ts';
import { type Json, quote } from '../request/json.ts';

const SECTIONS = ['analyzer', 'normalizer', 'tokenizer', 'filter', 'char_filter'] as const;
type Section = (typeof SECTIONS)[number];

/** A definition's options, as settings have them. */
type Definition = Record<string, string | readonly string[]>;

const OLD_NAMES = new Map(Object.entries({ nGram: 'ngram', edgeNGram: 'edge_ngram', PathHierarchy: 'path_hierarchy' }));
/** For the types that make a token of each length in a range: the setting that bounds it, its default, and the ends. */
const RANGES = new Map([
  ['ngram', { setting: 'max_ngram_diff', widest: 1, ends: { min_gram: 1, max_gram: 2 } }],
  ['shingle', { setting: 'max_shingle_diff', widest: 3, ends: { min_shingle_size: 2, max_shingle_size: 2 } }],
]);

const refusal = (message: string): RequestError => new RequestError('illegal_argument_exception', message);
const namesIn = (list: Definition[string] | undefined): readonly string[] =>
  typeof list === 'string' ? list.split(',').map((name) => name.trim()) : (list ?? []);

export class Analysis {
  readonly #settings: Readonly<Record<string, unknown>>;
  readonly #defined = new Map(SECTIONS.map((section) => [section, new Map<string, Definition>()]));
  readonly #analyzers = new Map<string, string>();
  readonly #normalizers = new Map<string, string>();

  /** `settings` are by their dotted names, without `index.`. Refuses any definition that cannot be built. */
  constructor(settings: Readonly<Record<string, unknown>> = {}) {
    this.#settings = settings;
    for (const [key, value] of Object.entries(settings)) {
      if (!key.startsWith('analysis.')) continue;
      const [, section, name, option, item] = /^analysis\.(\w+)\.(.+?)\.([a-z_]+)(\.\d+)?$/.exec(key) ?? [];
      const definitions = this.#defined.get(section as Section);
      if (!definitions) throw refusal(`${quote(key)} is no option of a named ${SECTIONS.join(', ')}.`);
      const definition = definitions.get(name) ?? {};
      const given = Array.isArray(value) ? value.map(String) : String(value);
      definitions.set(name, { ...definition, [option]: item ? [definition[option] ?? [], given].flat() : given });
    }
    const tokenizer = { type: 'keyword' };
    this.#each('char_filter', (name) =>
      analyzerOf({ charFilters: [this.component('char_filter', name)], tokenizer, filters: [] }),
    );
    this.#each('tokenizer', (name) => analyzerOf({ tokenizer: this.component('tokenizer', name), filters: [] }));
    this.#each('filter', (name) => analyzerOf({ tokenizer, filters: [this.component('filter', name)] }));
    this.#each('analyzer', (name, definition) => this.#analyzers.set(name, analyzerOf(this.#chain(definition))));
    this.#normalizers.set('lowercase', normalizerOf({ filters: [{ type: 'lowercase' }] }));
    this.#each('normalizer', (name, definition) =>
      this.#normalizers.set(name, normalizerOf(this.#chain({ ...definition, tokenizer: 'keyword' }))),
    );
  }

  /** Of a text field that names none. */
  get defaultAnalyzer(): string {
    return this.#analyzers.get('default') ?? 'standard';
  }

  get defaultSearchAnalyzer(): string {
    return this.#analyzers.get('default_search') ?? this.defaultAnalyzer;
  }

  /** The text by which the analyzer of this name is known to `analyze` and to columns of tokens. */
  analyzer(json: Json): string {
    const name = json.string();
    const analyzer = name === 'default' ? this.defaultAnalyzer : this.#analyzers.get(name);
    if (analyzer || ANALYZER_NAMES.includes(name)) return analyzer ?? name;
    throw json.unknown('analyzer', name, [...this.#analyzers.keys(), ...ANALYZER_NAMES]);
  }

  /** The same, of a normalizer, which is an analyzer that gives one token. */
  normalizingAnalyzer(json: Json): string {
    const analyzer = this.#normalizers.get(json.string());
    if (!analyzer) throw json.unknown('normalizer', json.string(), [...this.#normalizers.keys()]);
    return analyzer;
  }

  normalizer(json: Json): (text: string) => string {
    const analyzer = this.normalizingAnalyzer(json);
    return (text) => normalize(analyzer, text);
  }

  /** A stage by its name, which the settings may define, or by its definition. */
  component(section: Section, given: string | Definition): Component {
    const definition = typeof given === 'string' ? (this.#defined.get(section)?.get(given) ?? { type: given }) : given;
    if (typeof definition.type !== 'string') throw refusal(`A ${section} needs a "type".`);
    const type = OLD_NAMES.get(definition.type) ?? definition.type;
    const range = RANGES.get(type);
    if (range) {
      const [least, most] = Object.entries(range.ends).map(([key, fallback]) => Number(definition[key] ?? fallback));
      const widest = Number(this.#settings[range.setting] ?? range.widest);
      if (most - least > widest)
        throw refusal(
          `The lengths of ${type} may differ by ${widest}, not ${most - least}. Raise index.${range.setting}.`,
        );
    }
    return { ...definition, type };
  }

  #chain(definition: Definition): Chain {
    const { type = 'custom', tokenizer, filter, char_filter: charFilter, ...rest } = definition;
    if (type !== 'custom') return builtInChain(definition as Component);
    const [stray] = Object.keys(rest);
    if (stray) throw refusal(`A custom analyzer takes "tokenizer", "filter" and "char_filter", not ${quote(stray)}.`);
    if (typeof tokenizer !== 'string') throw refusal('An analyzer needs a "type" or a "tokenizer".');
    return {
      charFilters: namesIn(charFilter).map((name) => this.component('char_filter', name)),
      tokenizer: this.component('tokenizer', tokenizer),
      filters: namesIn(filter).map((name) => this.component('filter', name)),
    };
  }

  #each(section: Section, build: (name: string, definition: Definition) => unknown): void {
    for (const [name, definition] of this.#defined.get(section) ?? []) {
      try {
        build(name, definition);
      } catch (error) {
        throw error instanceof OrdinalError
          ? refusal(`Settings, at analysis.${section}.${name}: ${error.message}`)
          : error;
      }
    }
  }
}

const analyses = new WeakMap<object, Analysis>();

/** Of settings that do not change. */
export function analysisOf(settings: Readonly<Record<string, unknown>>): Analysis {
  if (!analyses.has(settings)) analyses.set(settings, new Analysis(settings));
  return analyses.get(settings) as Analysis;
}
