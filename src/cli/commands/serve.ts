import { once } from 'node:events';
import { between, check, NAME } from '@ordinaldb/session';
import { type Command, Option } from 'commander';
import { OrdinalError, type ServeOptions } from '../../index.ts';
import { readText } from '../input.ts';
import { print } from '../output.ts';
import type { GlobalFlags } from '../session.ts';
import { withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly host: string;
  readonly port: string;
  readonly pgPort?: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly token?: string;
  readonly auth: boolean;
  readonly allowHost?: string[];
  readonly timeout: string;
}

const EXAMPLES = `
Examples:
  ordinaldb serve ./data
  ordinaldb serve ./data --pg-port 5432
  ORDINALDB_TOKEN=secret ordinaldb serve ./data --host 0.0.0.0 --read-only`;

export function addServe(program: Command): void {
  program
    .command('serve')
    .summary("serve Elasticsearch's API, SQL and a web console")
    .description(
      "Serves Elasticsearch's API, SQL at /_sql, and a web console at /console. With --pg-port, also PostgreSQL's protocol.",
    )
    .argument('<db>', 'the database folder, :memory: or a trino:// URL')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <number>', 'the port to listen on, or 0 for any', '9200')
    .option('--pg-port <number>', "also serve PostgreSQL's protocol, on this port")
    .option('--tls-cert <file>', 'a certificate chain, as PEM: the servers then take only TLS')
    .option('--tls-key <file>', 'its private key')
    .addOption(
      new Option('--token <secret>', 'what clients must send as a password, Bearer token or API key').env(
        'ORDINALDB_TOKEN',
      ),
    )
    .option('--no-auth', 'listen beyond this machine with no token')
    .option('--allow-host <name...>', 'with no token: the domain names to answer to')
    .option('--timeout <seconds>', 'the longest that a query may take', '300')
    .addHelpText('after', EXAMPLES)
    .action((path, _, command) => runServer(path, command.optsWithGlobals()));
}

async function runServer(path: string, flags: Flags): Promise<void> {
  const [port, seconds] = [Number(flags.port), Number(flags.timeout)];
  check('--port', port, between(0, 65_535));
  check('--timeout', seconds, between(1, 86_400));
  if (flags.token !== undefined) check('The token', flags.token, NAME);
  const pgPort = flags.pgPort === undefined ? undefined : Number(flags.pgPort);
  if (pgPort !== undefined) check('--pg-port', pgPort, between(0, 65_535));
  const tls = await certificateOf(flags);
  await withDatabase(path, 'create', flags, async ({ db, signal }) => {
    const { host, token, auth, allowHost: allowedHosts } = flags;
    const server = await db.serve({
      host,
      port,
      pgPort,
      token,
      tls,
      noAuth: !auth,
      allowedHosts,
      timeout: seconds * 1000,
    });
    const postgres = server.pgUrl ? `PostgreSQL's clients connect to ${server.pgUrl}\n` : '';
    await print([`Listening on ${server.url}. The console is at ${server.url}/console.\n${postgres}`]);
    if (!signal.aborted) await once(signal, 'abort');
    await server.close();
    process.exitCode = 0;
  });
}

async function certificateOf({ tlsCert, tlsKey }: Flags): Promise<ServeOptions['tls']> {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (!tlsCert || !tlsKey) throw new OrdinalError('BAD_ARGUMENT', '--tls-cert and --tls-key go together.');
  const [cert, key] = await Promise.all([tlsCert, tlsKey].map((file) => readText(undefined, file)));
  return { cert: cert as string, key: key as string };
}
