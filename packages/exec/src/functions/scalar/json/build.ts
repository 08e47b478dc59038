/** JSON from SQL's values. */

import {
  BOOLEAN,
  type DataType,
  type Flat,
  flat,
  flatten,
  invalidJson,
  invert,
  JSON_TYPE,
  jsonTexts,
  repeat,
  VARCHAR,
  vectorOf,
} from '@ordinaldb/columns';
import { OrdinalError, U8 } from '@ordinaldb/runtime';
import { choose } from '../../../expression/choose.ts';
import type { Expression } from '../../../plan/expression.ts';
import { coercesTo } from '../../coercion.ts';
import { castFunction } from '../casts.ts';
import { define, fixed } from '../define.ts';
import type { Functions, Implementation } from '../function.ts';
import { joinTexts } from '../text/building.ts';
import { jsonWriter } from './casts.ts';
import { documents, documentType } from './extract.ts';

/** What `->` takes out of a VARCHAR is a VARCHAR, but goes into new JSON as the JSON that it is. */
export function embeddedType(arg: Expression): DataType {
  return arg.kind === 'call' && arg.name === 'json_extract' && arg.type.kind === 'varchar' ? JSON_TYPE : arg.type;
}

function container(isObject: boolean): Implementation {
  return ({ args }) => {
    const writers = args.map(({ type }) => jsonWriter(type, castFunction));
    return (space, vectors, length) => {
      const parts = writers.map((write, index) => flatten(space, write(space, [vectors[index]], length)));
      if (
        isObject &&
        parts.some(({ nulls }, index) => index % 2 === 0 && nulls && space.kernels.countMask(nulls, length) > 0)
      )
        throw new OrdinalError('BAD_VALUE', 'A key of json_object cannot be NULL.');
      const text = (value: string): Flat => repeat(space, vectorOf(space, [value], VARCHAR), length) as Flat;
      const [opening, closing] = isObject ? '{}' : '[]';
      const pieces = parts.flatMap((part, index) => [
        text(index === 0 ? opening : isObject && index % 2 === 1 ? ':' : ','),
        part.nulls ? flatten(space, choose(space, part.nulls, text('null'), part)) : part,
      ]);
      return joinTexts(space, [...pieces, text(parts.length > 0 ? closing : opening + closing)], 0);
    };
  };
}

export const JSON_BUILDING: Functions = {
  to_json: define(
    (args) => (args.length === 1 ? { parameters: [embeddedType(args[0])], returns: JSON_TYPE } : undefined),
    ({ args }) => jsonWriter(args[0].type, castFunction),
    { aliases: ['json_quote', 'array_to_json', 'to_jsonb', 'row_to_json'] },
  ),
  json_array: define((args) => ({ parameters: args.map(embeddedType), returns: JSON_TYPE }), container(false), {
    takesNulls: true,
    aliases: ['json_build_array', 'jsonb_build_array'],
  }),
  json_object: define(
    (args) =>
      args.length % 2 === 0 && args.every((arg, index) => index % 2 === 1 || coercesTo(arg, VARCHAR))
        ? { parameters: args.map((arg, index) => (index % 2 === 0 ? VARCHAR : embeddedType(arg))), returns: JSON_TYPE }
        : undefined,
    container(true),
    { takesNulls: true, aliases: ['json_build_object', 'jsonb_build_object'] },
  ),
  /** Checks a text, and takes the space out. */
  json: define(
    (args) => {
      const document = args.length === 1 && documentType(args[0]);
      return document ? { parameters: [document], returns: JSON_TYPE } : undefined;
    },
    ({ args }) =>
      (space, [texts]) =>
        jsonTexts(space, documents(space, texts, args[0].type), false),
  ),
  json_valid: fixed([VARCHAR], BOOLEAN, () => (space, [vector], length) => {
    const texts = flatten(space, vector);
    return flat(U8, invert(space, invalidJson(space, texts) || space.zeroed(length), length), length, texts.nulls);
  }),
};
