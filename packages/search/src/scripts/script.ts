/** A request's `script`: its text, or `{ source, params, lang }`. No script is ever run as JavaScript. */

import type { Json } from '../request/json.ts';
import { isRecord } from '../request/json.ts';
import { parseNumerals, writeJson } from '../request/json-text.ts';
import { interpret } from './interpreter.ts';
import { type Block, parseScript } from './syntax.ts';

export interface Script {
  readonly block: Block;
  readonly params: Readonly<Record<string, unknown>>;
  /** Where refusals point. */
  readonly source: Json;
}

export function readScript(json: Json): Script {
  const { id, lang, params, ...texts } = json.isObject
    ? json.members(['source', 'inline', 'params', 'lang', 'id'])
    : { source: json };
  if (id) throw id.refuse('stored scripts are not supported. Give the "source".', 'UNSUPPORTED');
  lang?.choice(['painless', 'expression']);
  if (params && params.value !== null && !isRecord(params.value)) throw params.expected('an object');
  const source = json.required('source', texts.source ?? texts.inline).as('illegal_argument_exception');
  return { block: parseScript(source), params: (params?.value ?? {}) as Script['params'], source };
}

const UPDATE_STEPS = ['index', 'create', 'noop', 'none', 'delete'];
/** About those of the document that a script has left. Shared values count each time, as writing it would. */
const MOST_CHARACTERS = 2 ** 27;
const VALUE_CHARACTERS = 16;
const MOST_DEPTH = 100;

/** A script that changes `ctx._source` in place, and may set `ctx.op`. Numbers keep their kind as `parseNumerals` has it. */
export function updateScript(json: Json): (ctx: Record<string, unknown>) => void {
  const { block, params, source } = readScript(json);
  const run = interpret(block, ['ctx', 'params'], source);
  // A document may take a list of the parameters and then change it, so each run gets its own.
  const text = writeJson(params);
  return (ctx) => {
    run({ ctx, params: parseNumerals(text) });
    if (ctx.op !== undefined && !UPDATE_STEPS.includes(ctx.op as string))
      throw source.refuse(`the script must leave one of ${UPDATE_STEPS.join(', ')} in ctx.op.`, 'BAD_VALUE');
    let count = 0;
    const fits = (value: unknown, depth: number): boolean => {
      count += typeof value === 'string' ? VALUE_CHARACTERS + value.length : VALUE_CHARACTERS;
      if (count > MOST_CHARACTERS || depth > MOST_DEPTH) return false;
      return (
        typeof value !== 'object' ||
        value === null ||
        Object.entries(value).every(([key, item]) => fits(key, 0) && fits(item, depth + 1))
      );
    };
    if (!fits(ctx._source, 0))
      throw source.refuse('the script leaves a document that holds itself, or is too large.', 'LIMIT_EXCEEDED');
  };
}
