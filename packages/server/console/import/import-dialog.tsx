/** Shows how a file reads, asks what is in doubt, and imports it. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { findTable, loadCatalog, type ServerInfo, server } from '../catalog.ts';
import { counted } from '../format.ts';
import { Failure, Notice } from '../parts/controls.tsx';
import { Grid } from '../parts/grid.tsx';
import { useLoaded } from '../parts/hooks.ts';
import { exploreTable } from '../route.ts';
import { queue } from './intake.tsx';
import { OptionFields, optionsFor, optionsNamedIn, sheetsNamedIn, TypeFields } from './options.tsx';
import { type Progress, type ReadOptions, type Report, upload } from './upload.ts';

export function ImportDialog() {
  const [file, ...rest] = queue.value;
  return file ? <FileDialog key={file} file={file} onDone={() => (queue.value = rest)} /> : null;
}

/** From the file's name, and free, so that rows go into a table that exists only if the user names it. */
function suggestedName({ name }: File): string {
  const stem =
    name
      .replace(/\.\w+(\.gz)?$/i, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, '') || 'imported';
  let number = 1;
  const candidate = (): string => (number === 1 ? stem : `${stem}_${number}`);
  while (findTable(candidate())) number++;
  return candidate();
}

function checkUploadable(file: File): void {
  const { isReadOnly, uploadBytes } = server.value as ServerInfo;
  if (isReadOnly) throw new Error('The server is read-only, so it imports nothing.');
  if (file.size <= uploadBytes) return;
  throw new Error(
    `The file is larger than the limit of ${uploadBytes / 2 ** 20} MB for an upload. Compress a CSV or JSON file with gzip, or use the command ordinaldb import.`,
  );
}

function FileDialog({ file, onDone }: { file: File; onDone(): void }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  const [firstName] = useState(() => suggestedName(file));
  const [name, setName] = useState(firstName);
  const [options, setOptions] = useState<ReadOptions>({});
  const [progress, setProgress] = useState<Progress>();
  const [importing, setImporting] = useState<AbortController>();
  const [failure, setFailure] = useState<Error>();
  // Fixed while the dialog is open, so that the table that it makes does not start another preview.
  const [existing, setExisting] = useState<string>();
  // These outlast the preview that told of them, since their controls start the next one.
  const [sheets, setSheets] = useState<readonly string[]>([]);
  const [columns, setColumns] = useState<readonly string[]>([]);
  const table = name.trim();

  const send = (into: string, isPreview: boolean, signal: AbortSignal): Promise<Report> => {
    setFailure(undefined);
    return upload({ file, table: into, options, isPreview }, setProgress, signal);
  };
  const preview = useLoaded(
    async (signal) => {
      checkUploadable(file);
      return send(existing ?? firstName, true, signal);
    },
    [options, existing],
  );
  const run = async (): Promise<void> => {
    const controller = new AbortController();
    setImporting(controller);
    try {
      await send(table, false, controller.signal);
      await loadCatalog();
      exploreTable(table);
      onDone();
    } catch (error) {
      setFailure(error as Error);
      setImporting(undefined);
    }
  };
  const cancel = (event: Event): void => {
    event.preventDefault();
    if (importing) importing.abort();
    else onDone();
  };
  const rename = (next: string): void => {
    setName(next);
    setExisting(findTable(next.trim())?.name);
  };

  const error = failure ?? preview.error;
  useLayoutEffect(() => {
    const named = sheetsNamedIn(preview.error?.message ?? '');
    if (named.length > 0) setSheets(named);
    if (preview.value?.sample) setColumns(preview.value.sample.columns.map((column) => column.name));
  }, [preview]);
  const offered = optionsFor(sheets);
  const asked = optionsNamedIn(error?.message ?? '', offered);
  const isBusy = Boolean(importing) || !(preview.value || preview.error);
  return (
    <dialog class="import" ref={ref} aria-label="Import a file" onCancel={cancel}>
      <h2>Import {file.name}</h2>
      <fieldset disabled={Boolean(importing)}>
        <label class="field">
          <span>{existing ? 'Table (it exists, so the rows are added to it)' : 'Table'}</span>
          <input value={name} onInput={({ currentTarget }) => rename(currentTarget.value)} />
        </label>
        <details open={offered.some((option) => option.name in options)}>
          <summary>How to read the file</summary>
          <OptionFields shown={offered} values={options} onChange={setOptions} />
        </details>
        {columns.length > 0 && (
          <details>
            <summary>Column types</summary>
            <TypeFields columns={columns} values={options} onChange={setOptions} />
          </details>
        )}
        {error && asked.length === 0 && <Failure error={error} />}
        {error && asked.length > 0 && (
          <section class="notice" aria-label="Question">
            <p>{error.message}</p>
            <OptionFields shown={asked} values={options} onChange={setOptions} />
          </section>
        )}
      </fieldset>
      {preview.value && <Preview report={preview.value} />}
      <footer>
        {isBusy && <progress value={progress?.share || undefined} />}
        <span class="faint spacer" role="status">
          {isBusy && progress && `${progress.step}… ${progress.rowCount ? counted(progress.rowCount, 'row') : ''}`}
        </span>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={isBusy || !preview.value || table === ''} onClick={run}>
          {preview.value ? `Import ${counted(preview.value.rowCount, 'row')}` : 'Import'}
        </button>
      </footer>
    </dialog>
  );
}

function Preview({ report: { warnings, sample } }: { report: Report }) {
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      <div class="sample card">{sample && <Grid result={sample} />}</div>
    </>
  );
}
