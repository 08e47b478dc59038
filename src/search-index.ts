import type { OrdinalError } from '@ordinaldb/runtime';
import type { AggregationResults, SearchBody, SearchResponse } from '@ordinaldb/search';
import { check, checkOptions, NAME } from '@ordinaldb/session';
import { type QueryOptions, SEARCH_RULES } from './options.ts';

export type RequestOptions = Pick<QueryOptions, 'signal' | 'timeout'>;

interface Requester {
  request<Answer>(method: string, path: string, body?: object, options?: RequestOptions): Promise<Answer>;
}

/** The guards of a write, by the names that Elasticsearch gives them. */
export interface WriteOptions {
  readonly routing?: string;
  readonly if_seq_no?: number;
  readonly if_primary_term?: number;
  readonly version?: number | bigint;
  readonly version_type?: 'external' | 'external_gte';
}

export interface WriteResponse {
  readonly _index: string;
  readonly _id: string;
  readonly _version: number;
  readonly _seq_no: number;
  readonly _primary_term: number;
  readonly result: 'created' | 'updated' | 'deleted' | 'noop' | 'not_found';
}

export interface StoredDocument<Source> extends Omit<WriteResponse, 'result'> {
  readonly _routing?: string;
  readonly _source: Source;
}

export interface BulkResponse {
  /** Whether any item has an `error`. The others were written. */
  readonly errors: boolean;
  readonly items: readonly Partial<
    Record<
      'index' | 'create' | 'update' | 'delete',
      Partial<WriteResponse> & { status: number; error?: { type: string; reason: string } }
    >
  >[];
}

/** An index by its name, or an alias or a data stream. To search, it may be a pattern or a list too. It need not exist yet. */
export class SearchIndex<Source extends object = Record<string, unknown>> {
  readonly name: string;
  readonly #db: Requester;

  /** @internal */
  constructor(db: Requester, name: string) {
    this.name = name;
    this.#db = db;
  }

  /**
   * Declares the index, with the `settings`, `mappings` and `aliases` that Elasticsearch takes.
   *
   *     await db.index('chat').create({ mappings: { properties: { body: { type: 'text', analyzer: 'pinyin' } } } });
   */
  async create(body: { settings?: object; mappings?: object; aliases?: object } = {}): Promise<void> {
    await this.#send('PUT', '', body);
  }

  exists(): Promise<boolean> {
    return this.#send('HEAD', '');
  }

  /** Deletes the index, or the data stream with all its backing indices. */
  async drop(): Promise<void> {
    try {
      await this.#send('DELETE', '');
    } catch (error) {
      if (!isMissing(error)) throw error;
      await this.#db.request('DELETE', `/_data_stream/${encodeURIComponent(this.name)}`).catch((ofStream) => {
        throw isMissing(ofStream) ? error : ofStream;
      });
    }
  }

  /**
   * Writes a document under an id, in place of any that has it.
   *
   *     await db.index('chat').put('m1', { body: '北京 is late' });
   */
  async put(id: string, document: Source, options: WriteOptions & { op_type?: 'create' } = {}): Promise<WriteResponse> {
    return this.#send('PUT', pathOf('_doc', id), document, options);
  }

  /** Writes a document under a new id. */
  add(document: Source, options: Pick<WriteOptions, 'routing'> = {}): Promise<WriteResponse> {
    return this.#send('POST', '/_doc', document, options);
  }

  /** Gives `undefined` if the index has no such document. */
  async get(id: string, options: Pick<WriteOptions, 'routing'> = {}): Promise<StoredDocument<Source> | undefined> {
    const answer = await this.#send<StoredDocument<Source> & { found: boolean }>(
      'GET',
      pathOf('_doc', id),
      undefined,
      options,
    );
    return answer.found ? answer : undefined;
  }

  /**
   * Changes a document by a `doc` or a `script`.
   *
   *     await db.index('chat').update('m1', { doc: { read: true } });
   */
  async update(id: string, body: object, options: WriteOptions = {}): Promise<WriteResponse> {
    return this.#send('POST', pathOf('_update', id), body, options);
  }

  async delete(id: string, options: WriteOptions = {}): Promise<WriteResponse> {
    return this.#send('DELETE', pathOf('_doc', id), undefined, options);
  }

  /**
   * Takes actions and documents in turns. Each item succeeds or fails by itself.
   *
   *     await db.index('chat').bulk([{ index: { _id: 'm2' } }, { body: 'on time' }, { delete: { _id: 'm1' } }]);
   */
  bulk(lines: readonly object[]): Promise<BulkResponse> {
    return this.#send('POST', '/_bulk', lines);
  }

  /**
   * Answers a search body.
   *
   *     await db.index('logs-*').search({ query: { match: { message: 'timeout' } } });
   */
  async search<Results = AggregationResults>(
    body: SearchBody = {},
    { routing, ...options }: RequestOptions & Pick<WriteOptions, 'routing'> = {},
  ): Promise<SearchResponse<Results>> {
    checkOptions('index.search()', options, { signal: SEARCH_RULES.signal, timeout: SEARCH_RULES.timeout });
    return this.#send('POST', '/_search', body, { routing }, options);
  }

  #send<Answer>(
    method: string,
    path: string,
    body?: object,
    parameters: object = {},
    options?: RequestOptions,
  ): Promise<Answer> {
    const given = Object.entries(parameters).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return this.#db.request(
      method,
      `/${encodeURIComponent(this.name)}${path}?${new URLSearchParams(given)}`,
      body,
      options,
    );
  }
}

const isMissing = (error: unknown): boolean => (error as OrdinalError).code === 'UNKNOWN_TABLE';

function pathOf(route: string, id: string): string {
  check('The id of a document', id, NAME);
  return `/${route}/${encodeURIComponent(id)}`;
}
