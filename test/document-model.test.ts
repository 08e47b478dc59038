/**
 * Clients write to one index at once. Replayed in the order of their sequence numbers, the answers
 * that they got must be those of a plain map, and must end in what the index holds.
 */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { times, using } from './support/databases.ts';
import { runs } from './support/seed.ts';

const single = fc.record({
  action: fc.constantFrom('index', 'create', 'update', 'delete', 'guarded'),
  id: fc.nat(3).map(String),
});
/** Large enough to be prepared beside another. Its ids may overlap another's, and it may bring a new field. */
const large = fc.record({ action: fc.constant('large'), first: fc.nat(3).map((n) => 400 * n), field: fc.nat(2) });
const clients = fc.array(fc.array(fc.oneof(single, single, large), { maxLength: 6 }), { minLength: 2, maxLength: 4 });

async function run(index, step, mark) {
  const { action, id } = step;
  if (action === 'large') {
    const lines = times(600, (n) => [{ index: { _id: `${step.first + n}` } }, { mark, [`f${step.field}`]: n }]);
    return (await index.bulk(lines.flat())).items.map((item) => ({ ...item.index, action: 'index', mark }));
  }
  const seen = action === 'guarded' ? await index.get(id) : undefined;
  const guard = seen && { if_seq_no: seen._seq_no, if_primary_term: seen._primary_term };
  const verb = action === 'guarded' ? 'index' : action;
  const document = action === 'delete' ? [] : [action === 'update' ? { doc: { mark } } : { mark }];
  const { items } = await index.bulk([{ [verb]: { _id: id, ...guard } }, ...document]);
  return [{ ...items[0][verb], action, mark, basis: seen?._seq_no }];
}

test(
  'every acknowledged write is accounted for',
  () =>
    using(':memory:', {}, (db) =>
      fc.assert(
        fc.asyncProperty(clients, fc.constantFrom(1, 3), async (plans, shards) => {
          const index = db.index('model');
          await db.request('DELETE', '/model?ignore_unavailable');
          await index.create({
            settings: { number_of_shards: shards },
            mappings: { properties: { mark: { type: 'long' } } },
          });
          let marks = 0;
          const answers = [];
          const client = async (steps) => {
            for (const step of steps) answers.push(...(await run(index, step, ++marks)));
          };
          await Promise.all(plans.map(client));

          const refused = answers.filter(({ error }) => error).map(({ action, status }) => `${action} ${status}`);
          expect(refused.filter((one) => !['create 409', 'guarded 409', 'update 404'].includes(one))).toEqual([]);
          const taken = answers.filter(({ error }) => !error).sort((a, b) => a._seq_no - b._seq_no);
          expect(new Set(taken.map(({ _seq_no }) => _seq_no)).size).toBe(taken.length);
          const model = new Map();
          const wrong = taken.filter((answer) => {
            const last = model.get(answer._id);
            const isLive = last !== undefined && last.action !== 'delete';
            const result =
              answer.action === 'delete' ? (isLive ? 'deleted' : 'not_found') : isLive ? 'updated' : 'created';
            model.set(answer._id, answer);
            const isStale = answer.basis !== undefined && answer.basis !== last?._seq_no;
            return isStale || answer.result !== result || answer._version !== (last?._version ?? 0) + 1;
          });
          expect(wrong).toEqual([]);
          const live = [...model.values()].filter(({ action }) => action !== 'delete');
          const tuples = (await db.sql('SELECT _id, _version, _seq_no, mark FROM model ORDER BY 3')).tuples();
          expect(tuples).toEqual(
            live.sort((a, b) => a._seq_no - b._seq_no).map((one) => [one._id, one._version, one._seq_no, one.mark]),
          );
        }),
        runs(20),
      ),
    ),
  120_000,
);
