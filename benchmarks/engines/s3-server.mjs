/** A real S3 server on loopback: SeaweedFS from conda-forge, with one bucket and one user. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { installed } from '../support/cache.mjs';
import { freePorts } from '../support/ports.mjs';

const START_MS = 120_000;
const [ACCESS_KEY, SECRET_KEY, BUCKET] = ['loopback-key', 'loopback-secret', 'lake'];

/** Also points this process's AWS settings at it, and at nothing else. */
export async function startS3(folder) {
  const install = (home) => [
    'micromamba',
    'create',
    '-yq',
    '-p',
    join(home, 'env'),
    '-c',
    'conda-forge',
    '--override-channels',
    'seaweedfs',
  ];
  const software = await installed('seaweedfs', install);
  mkdirSync(folder, { recursive: true });
  const user = {
    name: 'user',
    credentials: [{ accessKey: ACCESS_KEY, secretKey: SECRET_KEY }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [user] }));
  const ports = await freePorts(8);
  const portFlags = ['s3', 'master', 'volume', 'filer'].flatMap((part, index) => [
    `-${part}.port=${ports[2 * index]}`,
    `-${part}.port.grpc=${ports[2 * index + 1]}`,
  ]);
  const flags = [
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    '-dir=.',
    '-s3',
    '-s3.config=s3.json',
    '-master.volumeSizeLimitMB=256',
    '-volume.max=32',
    '-s3.port.iceberg=0',
    '-master.telemetry=false',
  ];
  const log = openSync(join(folder, 'server.log'), 'w');
  const child = spawn(join(software, 'env/bin/weed'), ['server', ...flags, ...portFlags], {
    cwd: folder,
    stdio: ['ignore', log, log],
  });
  const exited = once(child, 'exit');
  const stop = () => {
    child.kill('SIGKILL');
    return exited;
  };
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) delete process.env[name];
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: ACCESS_KEY,
    AWS_SECRET_ACCESS_KEY: SECRET_KEY,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  const credentials = { accessKeyId: ACCESS_KEY, secretAccessKey: SECRET_KEY };
  const client = new S3Client({ endpoint, credentials, forcePathStyle: true, maxAttempts: 1 });
  const put = (Key, Body) => client.send(new PutObjectCommand({ Bucket: BUCKET, Key, Body }));
  for (const deadline = Date.now() + START_MS; ; await sleep(500)) {
    await client.send(new CreateBucketCommand({ Bucket: BUCKET })).catch(() => {});
    if (await put('ready', 'yes').catch(() => undefined)) break;
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`SeaweedFS did not start. See ${join(folder, 'server.log')}.`);
  }
  const catalogProperties = {
    'fs.native-s3.enabled': true,
    's3.endpoint': endpoint,
    's3.region': 'us-east-1',
    's3.path-style-access': true,
    's3.aws-access-key': ACCESS_KEY,
    's3.aws-secret-key': SECRET_KEY,
  };
  return { url: `s3://${BUCKET}`, bucket: BUCKET, client, put, catalogProperties, stop };
}
