/** The state of a call that wants only the few best rows of a group. It collects those that might be among them. */

import { flat, gather } from '@ordinaldb/columns';
import { I32, SPAN } from '@ordinaldb/runtime';
import type { Expression } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import type { State } from './definition.ts';
import { addressesAt, anyNull, without } from './states.ts';
import { ownTexts, stored, storedLane } from './stored-values.ts';

/** The layout of `findContenders`. */
const [BAR, WORST, BYTES] = [8, 24, 40];

/** A `sign` of 1 prefers the greater key, and -1 the lesser. Earlier rows win ties. */
export function contendersState(sign: number, { second, parameter }: AggregateCall, collected: State): State {
  const most = Number(parameter?.value);
  const lane = storedLane((second as Expression).type);
  const open: State['open'] = (space, target, start) => {
    const collector = collected.open(space, target, start);
    const offset = start + collected.bytes;
    return {
      ...collector,
      update(all, rowCount, operands) {
        const { groups, length, vectors } = without(
          space,
          { groups: all, length: rowCount, vectors: operands },
          anyNull(space, operands),
        );
        const [keys, out] = [stored(space, vectors[1], lane).address, space.allocate(length * 4)];
        const rows = flat(I32, out, space.kernels.findContenders(groups, offset, lane, keys, length, sign, most, out));
        if (rows.length === 0) return;
        const { address } = gather(space, flat(I32, groups, length), rows);
        // The bar may be a text that lies in the room of the worst, so it is copied first.
        if (lane === SPAN) {
          const changed = Uint32Array.from(new Set(addressesAt(space, address, rows.length)));
          const distinct = space.store(changed);
          for (const field of [BAR, WORST]) ownTexts(space, target, distinct, changed.length, offset + field);
        }
        collector.update(
          address,
          rows.length,
          vectors.map((vector) => gather(space, vector, rows)),
        );
      },
    };
  };
  return { ...collected, name: `best ${sign * most}`, bytes: collected.bytes + BYTES, open };
}
