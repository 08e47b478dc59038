/** `s3://bucket/key`. The client finds credentials, a profile and an endpoint as AWS's own tools do, and retries. */

import { Readable } from 'node:stream';
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { cancellation, OrdinalError } from '@ordinaldb/runtime';
import type { ByteRange, Chunks, FileEntry, FileSystem, RemoteFiles } from './file-system.ts';
import { displayName } from './paths.ts';

// Otherwise the client prints a notice about its own future on Node 20, which our users cannot act on.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

/** S3 takes 10,000 parts, so a file can have 160 GB. */
const PART_BYTES = 16 * 2 ** 20;

export class S3Files implements FileSystem, RemoteFiles {
  readonly #client: S3Client;
  readonly #options: { readonly abortSignal?: AbortSignal };

  constructor(signal?: AbortSignal) {
    const { AWS_REGION, AWS_DEFAULT_REGION, AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_MAX_ATTEMPTS } = process.env;
    this.#options = { abortSignal: signal };
    this.#client = new S3Client({
      region: AWS_REGION || AWS_DEFAULT_REGION || 'us-east-1',
      followRegionRedirects: true,
      // Other servers than Amazon's seldom have a host name for each bucket, or its newer checksums.
      ...((AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL) && {
        forcePathStyle: true,
        requestChecksumCalculation: 'WHEN_REQUIRED',
      }),
      maxAttempts: Number(AWS_MAX_ATTEMPTS) || 5,
      requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
    });
  }

  async stat(url: string): Promise<FileEntry | undefined> {
    const object = objectOf(url);
    if (object.Key === '' || object.Key.endsWith('/')) return undefined;
    try {
      const {
        ContentLength = 0,
        LastModified,
        ETag,
      } = await this.#client.send(new HeadObjectCommand(object), this.#options);
      return { path: url, sizeBytes: ContentLength, modifiedMs: Number(LastModified), version: ETag };
    } catch (error) {
      if (statusOf(error) === 404) return undefined;
      throw this.#failure('read', url, error);
    }
  }

  read({ path, version }: Pick<FileEntry, 'path' | 'version'>, range?: ByteRange): Promise<AsyncIterable<Uint8Array>> {
    const request = { ...objectOf(path), IfMatch: version, Range: range && `bytes=${range[0]}-${range[1] - 1}` };
    return this.#attempt('read', path, async () => {
      const { Body } = await this.#client.send(new GetObjectCommand(request), this.#options);
      return Body as Readable;
    });
  }

  list(folder: string, namePrefix = ''): Promise<FileEntry[]> {
    const { Bucket, Key } = objectOf(folder);
    const Prefix = Key.replace(/(?<=[^/])$/, '/') + namePrefix;
    return this.#attempt('list', folder, async () => {
      const entries: FileEntry[] = [];
      for await (const page of paginateListObjectsV2({ client: this.#client }, { Bucket, Prefix }, this.#options)) {
        for (const { Key: key = '', Size = 0, LastModified, ETag } of page.Contents ?? []) {
          // Consoles and Hadoop mark a folder with an empty object.
          if (key.endsWith('/') || key.endsWith('_$folder$')) continue;
          entries.push({
            path: `s3://${Bucket}/${key}`,
            sizeBytes: Size,
            modifiedMs: Number(LastModified),
            version: ETag,
          });
        }
      }
      return entries;
    });
  }

  async makeFolder(): Promise<void> {}

  async write(url: string, chunks: Chunks): Promise<void> {
    const object = objectOf(url);
    if (object.Key === '' || object.Key.endsWith('/')) {
      throw new OrdinalError('BAD_ARGUMENT', `Cannot write ${url}: it names a folder, not a file.`);
    }
    const Body = Readable.from(chunks, { objectMode: false });
    const upload = new Upload({
      client: this.#client,
      params: { ...object, Body },
      partSize: PART_BYTES,
      queueSize: 2,
    });
    await this.#attempt('write', url, () => upload.done()).finally(() => Body.destroy());
  }

  async copy(from: string, to: string): Promise<void> {
    const { Bucket, Key } = objectOf(from);
    const CopySource = [Bucket, ...Key.split('/')].map(encodeURIComponent).join('/');
    await this.#attempt('write', to, () =>
      this.#client.send(new CopyObjectCommand({ ...objectOf(to), CopySource }), this.#options),
    );
  }

  async removeFolder(folder: string): Promise<void> {
    const remove = ({ path }: FileEntry): Promise<unknown> =>
      this.#attempt('remove', path, () => this.#client.send(new DeleteObjectCommand(objectOf(path)), this.#options));
    await Promise.all((await this.list(folder)).map(remove));
  }

  #attempt<Result>(verb: string, url: string, work: () => Promise<Result>): Promise<Result> {
    return work().catch((error) => Promise.reject(this.#failure(verb, url, error)));
  }

  /** The server's own words and the client's error can both repeat a key or a signature, so neither is passed on. */
  #failure(verb: string, url: string, error: unknown): unknown {
    const { abortSignal } = this.#options;
    if (abortSignal?.aborted) return cancellation(abortSignal.reason);
    if (error instanceof OrdinalError) return error;
    const code = statusOf(error) === 404 ? 'NOT_FOUND' : 'IO';
    return new OrdinalError(code, `Cannot ${verb} ${url}: ${problemOf(error as NodeJS.ErrnoException)}.`);
  }
}

function objectOf(url: string): { Bucket: string; Key: string } {
  const [, Bucket, Key = ''] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/is.exec(url) ?? [];
  if (Bucket) return { Bucket, Key };
  const form = 'Its form is s3://bucket/key, and credentials come from the environment';
  throw new OrdinalError('BAD_ARGUMENT', `The URL ${displayName(url)} cannot be read. ${form}.`);
}

const statusOf = (error: unknown): number | undefined => (error as S3ServiceException).$metadata?.httpStatusCode;

function problemOf(error: NodeJS.ErrnoException): string {
  const status = statusOf(error);
  if (error.name === 'CredentialsProviderError') {
    return 'there are no credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE';
  }
  if (status === 412) return 'it was replaced while it was being read';
  if (status === undefined) return `S3 gave no answer (${error.code ?? error.name})`;
  const name = error instanceof S3ServiceException && !error.name.startsWith('Unknown') ? ` (${error.name})` : '';
  return `S3 answered with status ${status}${name}${status === 403 ? '. Check the credentials and their rights' : ''}`;
}
