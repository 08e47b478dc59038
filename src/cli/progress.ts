import type { ImportOptions } from '../index.ts';

export interface Progress {
  readonly onProgress?: ImportOptions['onProgress'];
  /** Takes the bar off the screen. The next progress puts it back. */
  clear(): void;
}

/** A bar on standard error, with the rate and the time left. A pipe gets none. */
export async function importProgress(): Promise<Progress> {
  if (!process.stderr.isTTY) return { clear() {} };
  const { Presets, SingleBar } = (await import('cli-progress')).default;
  const format = '{bar} {percentage}% | {rows} rows | {rate} MB/s | {eta_formatted} left';
  const bar = new SingleBar(
    { format, barsize: 24, clearOnComplete: true, gracefulExit: false },
    Presets.shades_classic,
  );
  let startedAt = performance.now();
  let bytesBefore = 0;
  return {
    onProgress({ rowCount, bytesRead, totalBytes }) {
      if (bytesRead < bytesBefore) startedAt = performance.now(); // The files are being read again.
      bytesBefore = bytesRead;
      const rate = (bytesRead / 1000 / (performance.now() - startedAt)).toFixed(1);
      const payload = { rows: rowCount.toLocaleString('en-US'), rate };
      if (bar.isActive) bar.update(bytesRead, payload);
      else bar.start(totalBytes, bytesRead, payload);
    },
    clear: () => bar.stop(),
  };
}
