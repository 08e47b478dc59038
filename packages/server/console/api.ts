import { element } from './dom.ts';

export interface Column {
  readonly name: string;
  readonly type: string;
}

export interface Result {
  readonly columns: readonly Column[];
  readonly rows: readonly unknown[][];
  readonly truncated?: boolean;
}

export type Schema = ReadonlyMap<string, readonly Column[]>;

export const isNumeric = ({ type }: Column): boolean => /^(\w*INT\w*|FLOAT|DOUBLE|DECIMAL.*\))$/.test(type);
export const isTemporal = ({ type }: Column): boolean => type === 'DATE' || type === 'TIMESTAMP';
export const quoted = (name: string): string =>
  /^[a-z_][a-z\d_]*$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

export async function post(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${sessionStorage.getItem('token')}` };
  const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(body), signal });
  if (response.ok) return response;
  if (response.status !== 401) throw new Error((await response.json()).error.reason);
  sessionStorage.setItem('token', await askForToken());
  return post(path, body, signal);
}

/** An integer that a double would round stays text. */
export async function postJson<Answer>(path: string, body: object, signal?: AbortSignal): Promise<Answer> {
  const text = await (await post(path, body, signal)).text();
  const exact = (_: string, value: unknown, context?: { source?: string }): unknown =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
  return JSON.parse(text, /\d{16}/.test(text) ? exact : undefined);
}

export async function loadSchema(): Promise<Schema> {
  const { rows } = await postJson<Result>('/_sql', {
    query: 'SELECT table_name, column_name, data_type FROM information_schema.columns',
  });
  const schema = new Map<string, Column[]>();
  for (const [table, name, type] of rows as string[][])
    schema.set(table, [...(schema.get(table) ?? []), { name, type }]);
  return schema;
}

function askForToken(): Promise<string> {
  const input = element('input', { type: 'password', required: true });
  const form = element(
    'form',
    { method: 'dialog' },
    element('label', {}, "The server's token", input),
    element('button', { className: 'primary' }, 'Connect'),
  );
  const dialog = document.body.appendChild(element('dialog', {}, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(input.value);
    };
  });
}
