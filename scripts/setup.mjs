// Makes a fresh clone ready to run with only Node and npm: installs with the pinned pnpm, then builds.
// Each step leaves a digest of its inputs beside its output, and is skipped while that still matches.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name !== 'node_modules' && name !== 'test')
    .flatMap((name) => filesUnder(join(path, name)));
}

function digestOf(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function step({ title, command, inputs, stamp }) {
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digestOf(inputs)) return;
  console.error(`${title}...`);
  try {
    execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
  } catch {
    console.error(`Set-up failed at: ${command}`);
    process.exit(1);
  }
  writeFileSync(stamp, digestOf(inputs));
}

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
const manifests = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml'];
// No dependency needs its install script, and pnpm would ask before replacing a node_modules that npm made.
const install = 'install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false';

step({
  title: `Installing dependencies with ${packageManager}`,
  command: `npm exec --yes --package=${packageManager} -- pnpm ${install}`,
  inputs: manifests,
  stamp: 'node_modules/.setup-digest',
});
step({
  title: 'Building',
  command: 'node scripts/build.mjs',
  inputs: [...manifests, 'tsconfig.json', 'scripts', 'src', 'packages'],
  stamp: 'dist/.setup-digest',
});
