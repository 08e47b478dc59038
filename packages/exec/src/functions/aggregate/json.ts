/** The aggregates that make JSON. Each is written with `list` or `string_agg`. */

import { JSON_TYPE, listOf, VARCHAR } from '@ordinaldb/columns';
import { cast, constant, type Expression } from '../../plan/expression.ts';
import { call } from '../scalar/catalog.ts';
import type { AggregateFunction } from './definition.ts';

const text = (value: string): Expression => constant(value, VARCHAR);
const joined = (...parts: Expression[]): Expression =>
  parts.reduce((left, right) => call('concat_text', [left, right]));

export const JSON_AGGREGATES: readonly AggregateFunction[] = [
  {
    names: ['json_group_array', 'json_agg', 'jsonb_agg'],
    signatures: [['any']],
    bind: (args, compute) =>
      args.length === 1 &&
      call('to_json', [compute({ name: 'list', args: [call('to_json', args)], type: listOf(JSON_TYPE) })]),
  },
  {
    names: ['json_group_object', 'json_object_agg', 'jsonb_object_agg'],
    signatures: [['text', 'any']],
    bind(args, compute) {
      if (args.length !== 2) return false;
      // A NULL key makes its member NULL, which is then left out.
      const value = call('coalesce', [cast(call('to_json', [args[1]]), VARCHAR), text('null')]);
      const member = joined(call('to_json', [cast(args[0], VARCHAR)]), text(':'), value);
      return cast(
        joined(text('{'), compute({ name: 'string_agg', args: [member, text(',')], type: VARCHAR }), text('}')),
        JSON_TYPE,
      );
    },
  },
];
