/**
 * `_bulk`. The body stays in its bytes, and is read twice: once to check every action, so that a malformed request
 * changes nothing, and then a commit's worth at a time. So the heap holds one commit, whatever the request's size.
 */

import { isUtf8 } from 'node:buffer';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Cluster, Outcome } from '@ordinaldb/search';
import { COMMIT_OPERATIONS, failureOf, Json, parseUpdate, REQUEST, RequestError, writeJson } from '@ordinaldb/search';
import type { Call, Route } from '../call.ts';
import { Answer, badArgument, parseObject } from '../call.ts';
import { filterResponse } from '../filter-path.ts';
import { SOURCE_PARAMETERS, sourceIn } from './search.ts';
import type { RequestedWrite, WriteOptions } from './writes.ts';
import { changeBody, forcesRefresh, parseWrite, scriptsOf, statusOf, WRITE_KEYS } from './writes.ts';

const ACTIONS = ['index', 'create', 'update', 'delete'] as const;
/** Shippers that also serve Elasticsearch 6 send `_type`, and keys such as `_routing`. */
const ACTION_KEYS = [
  '_index',
  '_id',
  '_type',
  'op_type',
  'pipeline',
  'require_alias',
  '_source',
  'dynamic_templates',
  'retry_on_conflict',
  ...WRITE_KEYS,
];
const OLD_KEY = /^_(routing|version|version_type|retry_on_conflict)$/;
/** An action that ends in an id with no escape in it. */
const ENDS_IN_ID = /^(\{[^{}]*\{(?:[^{}]*, ?)?"_id": ?")([^"\\\p{Cc}]*)"\}\}$/u;
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;
const COMMIT_BYTES = 16 * 2 ** 20;
const JSON_TYPE = 'application/json; charset=utf-8';
const NEWLINE = 0x0a;

/** A write that is refused before it is tried has the reason. */
type Item = RequestedWrite & { readonly refusal?: Error };

function parseAction(text: string, number: number, call: Call, readUpdate: () => Item['update']): Item {
  const line = new Json(parseObject(text, 'illegal_argument_exception'), { ...REQUEST, name: `Line ${number}` });
  if (line.entries().length === 0)
    throw badArgument(`Malformed action/metadata line [${number}], expected FIELD_NAME but found [END_OBJECT]`);
  // Elasticsearch reads no further than the action, and winston-elasticsearch keeps a count of its own after it.
  const others = line
    .entries()
    .flatMap(([key], at) => (at > 0 && !(ACTIONS as readonly string[]).includes(key) ? key : []));
  const [verb, json] = line.only('action', others);
  const action = line.holding(verb).choice(ACTIONS);
  const given = json
    .entries()
    .flatMap(([key, { value }]) => (value === null ? [] : [[key.replace(OLD_KEY, '$1'), value]]));
  const {
    _index,
    _id,
    _type,
    dynamic_templates: templates,
    ...options
  } = json.holding(Object.fromEntries(given)).members(ACTION_KEYS);
  if (templates?.entries().length)
    throw templates.refuse('naming dynamic templates here is not supported.', 'UNSUPPORTED');
  const index = _index?.text() ?? call.path.index;
  if (index === undefined) throw line.as('action_request_validation_exception').refuse('"_index" is required.');
  const names = { action, index, id: _id?.text() };
  const all = { ...defaultsOf(call), ...options };
  if (action !== 'update') return parseWrite(line, names, all);
  try {
    return parseWrite(line, names, all, readUpdate());
  } catch (error) {
    // The action is checked as that of any update would be. A fault in the body is the item's own.
    return { ...parseWrite(line, names, all), refusal: error as Error };
  }
}

function defaultsOf(call: Call): WriteOptions {
  const { _source: source } = sourceIn(call) as { _source?: unknown };
  const [routing, pipeline, required] = ['routing', 'pipeline', 'require_alias'].map((name) => call.parameter(name));
  return { routing, pipeline, require_alias: required, _source: source === undefined ? undefined : new Json(source) };
}

/** The items, a commit's worth at a time. To check them only, it leaves the documents unread. */
function* commitsOf(call: Call, scripts: Cluster['scripts'], readsDocuments: boolean): Generator<Item[]> {
  const { bytes } = call;
  const isValid = isUtf8(bytes);
  let [start, end, number] = [0, -1, 0];
  const nextLine = (): boolean => {
    start = end + 1;
    end = bytes.indexOf(NEWLINE, start);
    number++;
    return end >= 0;
  };
  const lineText = (): string => {
    if (isValid || isUtf8(bytes.subarray(start, end)))
      return bytes.toString('utf8', start, bytes[end - 1] === 0x0d ? end - 1 : end);
    throw new RequestError('parse_exception', `Line ${number} is not valid UTF-8.`);
  };
  // The actions of a request are mostly one text, but for their ids.
  let last: { shape: string; item: Item } | undefined;
  let [items, first]: [Item[], number] = [[], 0];
  while (nextLine()) {
    const text = lineText();
    if (text.trim() === '') continue;
    const [, shape = text, id] = (text !== last?.shape && ENDS_IN_ID.exec(text)) || [];
    const actionNumber = number;
    const toDocument = (): void => {
      if (number === actionNumber && !nextLine())
        throw badArgument(`No document follows the action on line ${actionNumber}.`);
    };
    const readUpdate = (): Item['update'] => {
      toDocument();
      return parseUpdate(lineText(), scripts);
    };
    if (shape !== last?.shape || last.item.action === 'update')
      last = { shape, item: parseAction(text, number, call, readUpdate) };
    const item = { ...last.item, id: id ?? last.item.id };
    if (item.action !== 'delete') toDocument();
    if (end < 0) throw item.refusal;
    try {
      if (readsDocuments && item.action !== 'delete' && item.action !== 'update') item.text = lineText();
    } catch (error) {
      item.refusal = error as Error;
    }
    if (items.push(item) < COMMIT_OPERATIONS && end - first < COMMIT_BYTES) continue;
    yield items;
    [items, first] = [[], end];
  }
  if (items.length > 0) yield items;
}

function answerTo(item: Item, { index, change }: Outcome, isRefreshed: boolean): object {
  if (change instanceof Error) return { [item.action]: { _index: index, _id: item.id ?? null, ...failureOf(change) } };
  const body = changeBody(index, change, item, isRefreshed);
  body.status = statusOf(change);
  return { [item.action]: body };
}

/** The answers as JSON, with commas between. Most differ from the one before only in their ids and numbers. */
function answersText(items: readonly Item[], outcomes: readonly Outcome[], isRefreshed: boolean): Buffer {
  const [ID, VERSION, SEQUENCE] = ['"_id":"', '","_version":', ',"_seq_no":'];
  let last: { action: string; index: string; result: string; version: unknown; parts: string[] } | undefined;
  const pieces: string[] = [];
  for (const [at, item] of items.entries()) {
    const outcome = outcomes[at];
    const { index, change } = outcome;
    if (at > 0) pieces.push(',');
    if (change instanceof Error || item.source !== undefined || change.seqNo < 0 || !NEEDS_NO_ESCAPE.test(change.id)) {
      pieces.push(writeJson(answerTo(item, outcome, isRefreshed)));
      continue;
    }
    const { result, version } = change;
    if (last?.action !== item.action || last.index !== index || last.result !== result || last.version !== version) {
      const model = writeJson(answerTo(item, { index, change: { ...change, id: '', seqNo: 0 } }, isRefreshed));
      const [id, sequence] = [
        model.lastIndexOf(ID + VERSION) + ID.length,
        model.lastIndexOf(SEQUENCE) + SEQUENCE.length,
      ];
      last = {
        action: item.action,
        index,
        result,
        version,
        parts: [model.slice(0, id), model.slice(id, sequence), model.slice(sequence + 1)],
      };
    }
    pieces.push(last.parts[0], change.id, last.parts[1], String(change.seqNo), last.parts[2]);
  }
  return Buffer.from(pieces.join(''));
}

async function bulk(call: Call): Promise<object> {
  const started = performance.now();
  const { bytes, parameters } = call;
  const isRefreshed = forcesRefresh(call);
  if (bytes.length > 0 && bytes.at(-1) !== NEWLINE) throw badArgument('The body must end with a newline.');
  const scripts = await scriptsOf(call);
  const commits = commitsOf(call, scripts, true);
  let next = commits.next();
  if (next.done) throw new RequestError('action_request_validation_exception', 'The request has no action.');
  const isLong = next.value.length === COMMIT_OPERATIONS || bytes.length > COMMIT_BYTES;
  if (isLong) for (const _ of commitsOf(call, scripts, false)) await call.services.engine.runtime.pause();

  const filtered = (response: object) =>
    (parameters.filter_path ? filterResponse(response, parameters.filter_path) : response) as { items?: object[] };
  const parts: Buffer[] = [];
  let errors = false;
  for (; !next.done; next = commits.next()) {
    const items: Item[] = next.value;
    const written = await call.services.documents.write(items.filter(({ refusal }) => !refusal));
    let at = 0;
    const outcomes = items.map(({ index, refusal }) => (refusal ? { index, change: refusal } : written[at++]));
    errors ||= outcomes.some(({ change }) => change instanceof Error);
    const answers = (): object[] => items.map((item, place) => answerTo(item, outcomes[place], isRefreshed));
    if (!isLong && (parameters.filter_path || call.flag('pretty')))
      return { took: Math.round(performance.now() - started), errors, items: answers() };
    const shown = parameters.filter_path && filtered({ items: answers() }).items;
    if (parameters.filter_path && !shown) continue;
    const text = shown ? Buffer.from(writeJson(shown).slice(1, -1)) : answersText(items, outcomes, isRefreshed);
    // An answer can be ten times its request, and is so repetitive that it deflates to less than that.
    parts.push(isLong ? deflateRawSync(text, { level: 1 }) : text);
  }
  const head = writeJson(filtered({ took: Math.round(performance.now() - started), errors }));
  const opening = `${head.slice(0, -1)}${head === '{}' ? '' : ','}"items":[`;
  if (!isLong) return new Answer(200, Buffer.concat([Buffer.from(opening), ...parts, Buffer.from(']}')]), JSON_TYPE);
  async function* whole(): AsyncIterable<string | Buffer> {
    if (parts.length === 0) return yield head;
    for (const [at, part] of parts.entries()) {
      yield at > 0 ? ',' : opening;
      yield inflateRawSync(part);
    }
    yield ']}';
  }
  return new Answer(200, whole(), JSON_TYPE);
}

export const BULK_ROUTES: readonly Route[] = [
  {
    methods: 'PUT POST',
    paths: '[/:index]/_bulk',
    parameters: `refresh routing pipeline require_alias ${SOURCE_PARAMETERS}`,
    takesDocuments: true,
    handle: bulk,
  },
];
