/** Ingest pipelines: processors that change a document before it is indexed. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Cluster } from '../indices/cluster.ts';
import { badArgument } from '../indices/names.ts';
import { RequestError } from '../request/errors.ts';
import { isRecord, Json, type Subject } from '../request/json.ts';
import { parseJson, parseNumerals, writeJson } from '../request/json-text.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { interpret } from '../scripts/interpreter.ts';
import { readScript } from '../scripts/script.ts';
import { IngestDocument } from './document.ts';
import { PROCESSORS, type Step } from './processors.ts';

const PIPELINE: Subject = { name: 'Pipeline', errorType: 'parse_exception' };
const COMMON_KEYS = ['if', 'ignore_failure', 'on_failure', 'tag', 'description'];

/** Runs `handler` if the step fails. */
const guarded = (step: Step, handler: Step | undefined): Step =>
  handler
    ? (document) => {
        try {
          step(document);
        } catch (error) {
          if (!(error instanceof OrdinalError)) throw error;
          document.ingest.on_failure_message = error.message;
          handler(document);
        }
      }
    : step;

function parseProcessor(item: Json, depth: number): Step {
  const [name, json] = item.only('processor');
  if (!Object.hasOwn(PROCESSORS, name)) throw item.unknown('processor', name, Object.keys(PROCESSORS));
  const keys = PROCESSORS[name].keys.split(' ').filter(Boolean);
  const options = json.members([...COMMON_KEYS, ...keys.map((key) => key.replace('!', ''))]);
  for (const key of keys.filter((one) => one.endsWith('!')).map((one) => one.slice(0, -1)))
    json.required(key, options[key]);
  const step = PROCESSORS[name].compile(options as Record<string, Json>, json);
  const condition = options.if && readScript(options.if);
  const test = condition && interpret(condition.block, ['ctx', 'params'], condition.source);
  const handler = options.ignore_failure?.boolean()
    ? () => {}
    : options.on_failure && parseSteps(options.on_failure, depth + 1);
  return guarded((document) => {
    if (!test || test({ ctx: document.values, params: condition.params }) === true) step(document);
  }, handler);
}

function parseSteps(json: Json, depth: number): Step {
  checkDepth(json, depth, LIMITS.objectDepth);
  const steps = json.items(LIMITS.listedFields).map((item) => parseProcessor(item, depth));
  return (document) => {
    for (const step of steps) if (!document.isDropped) step(document);
  };
}

const compiled = new WeakMap<object, Step>();

/** The body of `PUT _ingest/pipeline`. */
export function parsePipeline(body: unknown): Step {
  const json = new Json(body, PIPELINE);
  const { processors, on_failure: handler } = json.members([
    'processors',
    'on_failure',
    'description',
    'version',
    '_meta',
  ]);
  const step =
    compiled.get(body as object) ??
    guarded(parseSteps(json.required('processors', processors), 0), handler && parseSteps(handler, 0));
  compiled.set(body as object, step);
  return step;
}

export function pipelineNamed({ pipelines }: Cluster, name: string): Step {
  const found = pipelines.find((one) => one.name === name);
  if (!found) throw badArgument(`pipeline with id [${name}] does not exist`);
  return parsePipeline(found.body);
}

/** What a pipeline sees of a write, and may change. */
export interface Piped {
  readonly index: string;
  readonly id?: string;
  readonly routing?: string;
  readonly text?: string;
}

/** Gives `undefined` if the pipeline drops the document. */
export function runPipeline(step: Step, { index, id, routing, text = '' }: Piped): Piped | undefined {
  let source: unknown;
  try {
    source = isRecord(parseJson(text)) && parseNumerals(text);
  } catch (error) {
    throw new RequestError(
      'mapper_parsing_exception',
      `Document: it is not valid JSON: ${(error as Error).message}.`,
      'SYNTAX',
    );
  }
  if (!isRecord(source) || ['_index', '_id', '_routing'].some((name) => Object.hasOwn(source, name)))
    throw new RequestError('mapper_parsing_exception', 'Document: expected an object with no metadata field in it.');
  const document = new IngestDocument({ ...source, _index: index, _id: id, _routing: routing });
  try {
    step(document);
    const { _index, _id, _routing, ...rest } = document.values;
    return document.isDropped
      ? undefined
      : { index: String(_index), id: _id?.toString(), routing: _routing?.toString(), text: writeJson(rest) };
  } catch (error) {
    throw error instanceof OrdinalError ? error : badArgument(`The pipeline failed: ${(error as Error).message}`);
  }
}
