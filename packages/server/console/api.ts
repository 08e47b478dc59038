/** Requests to the server, and the token that they carry. */

import { signal } from '@preact/signals';
import type { Result } from './result.ts';

/** Null until the user gives one. It lasts as long as the browser's tab. */
export const token = signal(sessionStorage.getItem('token'));
/** Whether the server has refused the last request for want of the right token. */
export const isLocked = signal(false);

export function signIn(secret: string): void {
  sessionStorage.setItem('token', secret);
  token.value = secret;
}

/** Reloading drops every result that the page holds. */
export function signOut(): void {
  sessionStorage.removeItem('token');
  location.reload();
}

/** A header cannot hold every letter, but a Basic password can. */
export function credentials(): Record<string, string> {
  if (token.peek() === null) return {};
  return { authorization: `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`:${token.peek()}`)))}` };
}

/** The error that an answer other than 200 stands for. */
export function refusal(status: number, body: string): Error {
  if (status === 401) {
    isLocked.value = true;
    return new Error('The server did not accept the token.');
  }
  // A proxy in between answers in its own way.
  return new Error(body.startsWith('{"error"') ? JSON.parse(body).error.reason : `The server answered ${status}.`);
}

export const connectionLost = (): Error =>
  new Error('The connection to the server was lost. A write that was under way may have committed.');

export async function request(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const headers = { 'content-type': 'application/json', ...credentials() };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch(() => {
    throw connectionLost();
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

/** `crypto.randomUUID` is missing from a page that came over plain HTTP. */
export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** Asks the server to stop a job. The job's own answer then says whether it stopped in time. */
export async function cancelJob(id: string): Promise<void> {
  await request('DELETE', `/_jobs/${id}`);
}

export interface SqlBody {
  readonly query: string;
  readonly job?: string;
  readonly max_rows?: number;
  /** Runs only the last query of the script, and nothing that writes. */
  readonly last_query?: 'rows' | 'plan';
}

/** The whole answer. One that breaks off has no room for its cause, so the server is asked for that. */
async function postSql(body: SqlBody, format: object, signal?: AbortSignal): Promise<Blob> {
  const { job = newId() } = body;
  const response = await request('POST', '/_sql', { ...body, ...format, job }, signal);
  try {
    return new Blob([await response.arrayBuffer()]);
  } catch {
    const { failure } = await (await request('GET', `/_jobs/${job}`, undefined, signal)).json();
    throw failure ? new Error(failure) : connectionLost();
  }
}

export async function runSql(body: SqlBody, signal?: AbortSignal): Promise<Result> {
  return JSON.parse(await (await postSql(body, { format: 'display' }, signal)).text());
}

export const readRows = (query: string, signal?: AbortSignal): Promise<Result> =>
  runSql({ query, last_query: 'rows' }, signal);

export const readCsv = (query: string, signal: AbortSignal): Promise<Blob> =>
  postSql({ query, last_query: 'rows' }, { format: 'csv', spreadsheet_safe: true }, signal);
