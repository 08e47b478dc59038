/** The routes that keep a snapshot between requests: scrolls and points in time. */

import { Json, REQUEST, RequestError } from '@ordinaldb/search';
import { Answer, type Call, INDEX_LIST, type Route } from '../call.ts';
import { SERVER_LIMITS } from '../options.ts';
import { keepAliveOf } from '../scrolls.ts';
import { shaped } from './search.ts';

const required = (name: string): RequestError =>
  new RequestError('action_request_validation_exception', `${name} is required.`);

function scrollIds(call: Call): string[] {
  const { scroll_id: inBody } = new Json(call.body, REQUEST).members(['scroll_id', 'scroll']);
  const ids = inBody?.strings(SERVER_LIMITS.scrolls) ?? (call.path.id ?? call.parameters.scroll_id)?.split(',');
  if (!ids?.length) throw required('scroll_id');
  return ids;
}

function openPoint(call: Call, breaksTies: boolean) {
  const { keep_alive: keep } = call.parameters;
  if (keep === undefined) throw required('keep_alive');
  new Json(call.body, REQUEST).members([]);
  return call.reading((query) => {
    const target = call.target(query);
    const total = target.tables.reduce((sum, name) => sum + query.table(name).shardCount, 0);
    const point = call.services.scrolls.points.open(query, target, keepAliveOf(keep), breaksTies);
    return { ...point, shards: { total, successful: total, skipped: 0, failed: 0 } };
  });
}

function pointIds(call: Call, key: string): string[] {
  const ids = new Json(call.body, REQUEST).members([key])[key]?.strings(SERVER_LIMITS.scrolls);
  if (!ids?.length) throw required(key);
  return ids;
}

const closed = (ids: readonly string[]): object => ({ pits: ids.map((id) => ({ pit_id: id, successful: true })) });
const OPEN_PARAMETERS = `${INDEX_LIST} keep_alive routing preference allow_partial_pit_creation allow_partial_search_results`;

export const PAGING_ROUTES: readonly Route[] = [
  {
    methods: 'GET POST',
    paths: '/_search/scroll[/:id]',
    parameters: 'scroll scroll_id rest_total_hits_as_int',
    async handle(call) {
      const keep = call.body.scroll === undefined ? call.parameters.scroll : String(call.body.scroll);
      return shaped(call, await call.services.scrolls.next(scrollIds(call)[0], keep, call.signal));
    },
  },
  {
    methods: 'DELETE',
    onlyReads: true,
    paths: '/_search/scroll[/:id]',
    parameters: 'scroll_id',
    async handle(call) {
      const ids = scrollIds(call);
      const freed = await call.services.scrolls.clear(ids.includes('_all') ? undefined : ids);
      return new Answer(freed > 0 || ids.includes('_all') ? 200 : 404, { succeeded: true, num_freed: freed });
    },
  },
  {
    methods: 'POST',
    onlyReads: true,
    paths: '/:index/_search/point_in_time',
    parameters: OPEN_PARAMETERS,
    async handle(call) {
      const { id, shards, createdAt } = await openPoint(call, false);
      return { pit_id: id, _shards: shards, creation_time: createdAt };
    },
  },
  {
    methods: 'DELETE',
    onlyReads: true,
    paths: '/_search/point_in_time',
    handle(call) {
      const ids = pointIds(call, 'pit_id');
      call.services.scrolls.points.close(ids);
      return closed(ids);
    },
  },
  {
    methods: 'GET',
    paths: '/_search/point_in_time/_all',
    handle: ({ services }) => ({
      pits: services.scrolls.points.all.map(({ id, createdAt, keepMillis }) => ({
        pit_id: id,
        creation_time: createdAt,
        keep_alive: keepMillis,
      })),
    }),
  },
  {
    methods: 'DELETE',
    onlyReads: true,
    paths: '/_search/point_in_time/_all',
    handle: ({ services }) => closed(services.scrolls.points.close()),
  },
  // The same two, as Elasticsearch has them.
  {
    methods: 'POST',
    onlyReads: true,
    paths: '/:index/_pit',
    parameters: OPEN_PARAMETERS,
    async handle(call) {
      const { id, shards } = await openPoint(call, true);
      return { id, _shards: shards };
    },
  },
  {
    methods: 'DELETE',
    onlyReads: true,
    paths: '/_pit',
    handle(call) {
      const { length } = call.services.scrolls.points.close(pointIds(call, 'id'));
      return new Answer(length > 0 ? 200 : 404, { succeeded: true, num_freed: length });
    },
  },
];
