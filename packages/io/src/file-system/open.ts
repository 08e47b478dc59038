import type { FileSystem, RemoteFiles } from './file-system.ts';
import { localFiles } from './local.ts';
import { schemeOf, unsupportedScheme } from './paths.ts';

/** The S3 client takes a fifth of a second to load, so it waits until a URL needs it. */
export async function fileSystemOf(path: string, signal?: AbortSignal): Promise<FileSystem> {
  if (!schemeOf(path)) return localFiles;
  if (schemeOf(path) === 's3') return new (await import('./s3.ts')).S3Files(signal);
  throw unsupportedScheme(path, 'write');
}

export async function remoteFilesOf(url: string, signal?: AbortSignal): Promise<RemoteFiles> {
  const scheme = schemeOf(url);
  if (scheme === 's3') return new (await import('./s3.ts')).S3Files(signal);
  if (scheme === 'https' || scheme === 'http') return new (await import('./web.ts')).WebFiles(signal);
  throw unsupportedScheme(url, 'read');
}
