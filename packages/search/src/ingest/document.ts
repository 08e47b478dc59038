import { badArgument } from '../indices/names.ts';
import { isRecord, type Json, setMember } from '../request/json.ts';
import { writeJson } from '../request/json-text.ts';

const memberOf = (holder: unknown, step: string): unknown =>
  (isRecord(holder) || (Array.isArray(holder) && step !== 'length')) && Object.hasOwn(holder, step)
    ? (holder as Record<string, unknown>)[step]
    : undefined;

/** A document on its way through a pipeline. A path has dots between the keys of objects and the places of arrays. */
export class IngestDocument {
  /** The source, with `_index`, `_id` and `_routing` among its keys. A script has it as `ctx`. */
  readonly values: Record<string, unknown>;
  /** What paths that start with `_ingest.` reach. */
  readonly ingest: Record<string, unknown> = { timestamp: new Date().toISOString() };
  isDropped = false;

  constructor(values: Record<string, unknown>) {
    this.values = values;
  }

  /** Gives `undefined` if nothing is there. */
  get(path: string): unknown {
    const [root, steps] = this.#locate(path);
    return steps.reduce<unknown>(memberOf, root);
  }

  set(path: string, value: unknown): void {
    const [root, steps] = this.#locate(path);
    let holder: unknown = root;
    for (const [at, step] of steps.entries()) {
      const old = memberOf(holder, step);
      if (!isRecord(holder) && old === undefined) throw badArgument(`cannot set [${step}] as part of path [${path}]`);
      const next = at === steps.length - 1 ? value : (old ?? {});
      setMember(holder as object, step, next);
      holder = next;
    }
  }

  remove(path: string): void {
    const [root, steps] = this.#locate(path);
    const [last, holder] = [steps[steps.length - 1], steps.slice(0, -1).reduce<unknown>(memberOf, root)];
    if (Array.isArray(holder)) holder.splice(Number(last), 1);
    else delete (holder as Record<string, unknown>)[last];
  }

  #locate(path: string): [root: object, steps: string[]] {
    const [, prefix, rest] = /^(_ingest\.|_source\.)?(.*)$/s.exec(path) as string[];
    return [prefix === '_ingest.' ? this.ingest : this.values, rest.split('.')];
  }
}

const PLACEHOLDER = /\{\{\{?\s*([^{}\s]+)\s*\}?\}\}/g;

/** A value in which `{{path}}` stands for what the document has there. Each use gives a copy of its own. */
export function parseTemplated(json: Json): (document: IngestDocument) => unknown {
  if (/\{\{\s*[#^/!>&]/.test(writeJson(json.value)))
    throw json.refuse('of Mustache, only {{field}} is supported.', 'UNSUPPORTED');
  const fill = (value: unknown, document: IngestDocument): unknown => {
    if (Array.isArray(value)) return value.map((item) => fill(item, document));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, document)]));
    if (typeof value !== 'string') return value;
    return value.replace(PLACEHOLDER, (_, path) => {
      const found = document.get(path) ?? '';
      return isRecord(found) || Array.isArray(found) ? writeJson(found) : String(found);
    });
  };
  return (document) => fill(json.value, document);
}
