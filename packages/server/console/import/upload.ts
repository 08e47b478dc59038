/** Sends a file to the server, to preview or to import. */

import { cancelJob, connectionLost, credentials, newId, refusal } from '../api.ts';
import type { Result } from '../result.ts';

/** The options of an import, by their names in the library. */
export interface ReadOptions {
  readonly [name: string]: string | number | boolean | ColumnTypes | undefined;
  readonly types?: ColumnTypes;
}

export type ColumnTypes = Readonly<Record<string, string>>;

export interface UploadRequest {
  readonly file: File;
  readonly table: string;
  readonly options: ReadOptions;
  readonly isPreview: boolean;
}

export interface Progress {
  readonly step: 'Uploading' | 'Reading';
  readonly share: number;
  readonly rowCount?: number;
}

export interface Report {
  readonly rowCount: number;
  readonly warnings: readonly string[];
  /** Of a preview: the table's columns, and its first rows. */
  readonly sample?: Result;
}

/** After `signal` fires, the outcome is still the server's: an import that had committed by then is reported. */
export function upload(
  { file, table, options, isPreview }: UploadRequest,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Report> {
  const job = newId();
  const query = new URLSearchParams({
    table,
    name: file.name,
    options: JSON.stringify(options),
    preview: String(isPreview),
    job,
  });
  // `fetch` does not tell how much of a body it has sent.
  const request = new XMLHttpRequest();
  request.open('POST', `/_import?${query}`);
  const headers = { 'content-type': 'application/octet-stream', ...credentials() };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  const lastLine = () => JSON.parse(request.responseText.split('\n').at(-2) ?? '{}');

  return new Promise((resolve, reject) => {
    let isSent = false;
    request.upload.onprogress = ({ loaded, total }) => {
      isSent = loaded === total;
      onProgress({ step: isSent ? 'Reading' : 'Uploading', share: isSent ? 0 : loaded / total });
    };
    request.onprogress = () => {
      const { progress } = request.status === 200 && lastLine();
      if (progress)
        onProgress({ step: 'Reading', share: progress.bytesRead / progress.totalBytes, rowCount: progress.rowCount });
    };
    request.onload = () => {
      if (request.status !== 200) return reject(refusal(request.status, request.responseText));
      const { report, error } = lastLine();
      return report ? resolve(report) : reject(error ? new Error(error.reason) : connectionLost());
    };
    request.onerror = () => reject(connectionLost());
    request.onabort = () => reject(new Error('The upload was cancelled, and nothing was imported.'));
    signal.onabort = () => (isSent && !isPreview ? cancelJob(job).catch(reject) : request.abort());
    onProgress({ step: 'Uploading', share: 0 });
    request.send(file);
  });
}
