import { once } from 'node:events';
import { between, check, NAME } from '@ordinaldb/session';
import { type Command, Option } from 'commander';
import { print } from '../output.ts';
import type { GlobalFlags } from '../session.ts';
import { withDatabase } from '../session.ts';

interface Flags extends GlobalFlags {
  readonly host: string;
  readonly port: string;
  readonly token?: string;
  readonly auth: boolean;
  readonly allowHost?: string[];
  readonly timeout: string;
}

const EXAMPLES = `
Examples:
  ordinaldb serve ./data
  ORDINALDB_TOKEN=secret ordinaldb serve ./data --host 0.0.0.0 --read-only`;

export function addServe(program: Command): void {
  program
    .command('serve')
    .summary("serve Elasticsearch's API, SQL and a web console")
    .description("Serves Elasticsearch's API, SQL at /_sql, and a web console at /console.")
    .argument('<db>', 'the database folder, :memory: or a trino:// URL')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <number>', 'the port to listen on, or 0 for any', '9200')
    .addOption(
      new Option('--token <secret>', 'what clients must send as a password, Bearer token or API key').env(
        'ORDINALDB_TOKEN',
      ),
    )
    .option('--no-auth', 'listen beyond this machine with no token')
    .option('--allow-host <name...>', 'with no token: the domain names to answer to')
    .option('--timeout <seconds>', 'the longest that a query may take', '300')
    .addHelpText('after', EXAMPLES)
    .action((path, _, command) => runServer(path, program.version() as string, command.optsWithGlobals()));
}

async function runServer(path: string, version: string, flags: Flags): Promise<void> {
  const [port, seconds] = [Number(flags.port), Number(flags.timeout)];
  check('--port', port, between(0, 65_535));
  check('--timeout', seconds, between(1, 86_400));
  if (flags.token !== undefined) check('The token', flags.token, NAME);
  const { serveDatabase } = await import('../../serve.ts');
  await withDatabase(path, 'create', flags, async ({ db, signal }) => {
    const allowedHosts = flags.allowHost?.map((name) => name.toLowerCase());
    const server = await serveDatabase(db, version, {
      host: flags.host,
      port,
      token: flags.token,
      noAuth: !flags.auth,
      allowedHosts,
      readOnly: db.session.store.readOnly,
      timeout: seconds * 1000,
    });
    await print([`Listening on ${server.url}. The console is at ${server.url}/console.\n`]);
    if (!signal.aborted) await once(signal, 'abort');
    await server.close();
    process.exitCode = 0;
  });
}
